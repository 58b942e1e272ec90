"""One worker process, which is replaced if it dies and never outlives its server."""

import gc
import os
import signal
import threading
import time
from concurrent.futures import BrokenExecutor, Future
from importlib import import_module
from typing import Any

import psutil
from joblib.externals.loky import ProcessPoolExecutor

from .tasks import Task

_ATTEMPTS = 3
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


class Worker:
    def __init__(self) -> None:
        self._executor: ProcessPoolExecutor | None = None
        self._closed = False
        self._lock = threading.Lock()

    def start(self) -> Future[None]:
        """The future ends once the process has imported the numeric libraries."""
        with self._lock:
            started: Future[None] = self._started().submit(_import_libraries)
        return started

    def run(self, task: Task) -> Any:
        for _ in range(_ATTEMPTS):
            try:
                with self._lock:
                    future = self._started().submit(task.run)
                return future.result()
            except BrokenExecutor:
                self._executor = None
        raise RuntimeError(f"The worker process died {_ATTEMPTS} times while running {task}.")

    def close(self) -> None:
        with self._lock:
            self._closed = True
            executor = self._executor
        if executor:
            executor.shutdown(kill_workers=True)

    def _started(self) -> ProcessPoolExecutor:
        if self._closed:
            raise RuntimeError("The worker is closed.")
        if self._executor is None:
            self._executor = ProcessPoolExecutor(
                1, initializer=_prepare, initargs=(os.getpid(),), env=_ONE_THREAD
            )
        return self._executor


def _prepare(server: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl+C the server ends us, in silence
    if hasattr(os, "nice"):
        os.nice(10)  # redrawing a page matters more than any fit
    threading.Thread(target=_exit_after, args=(server,), daemon=True).start()


def _import_libraries() -> None:
    import_module("..lottery", __package__)
    gc.freeze()  # they live for ever, so no collection need walk them again


def _exit_after(server: int) -> None:
    """A server that is killed cannot end its workers, so they watch for it."""
    while psutil.pid_exists(server) and (os.name == "nt" or os.getppid() == server):
        time.sleep(0.5)
    os._exit(0)
