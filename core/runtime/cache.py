"""Finished tasks, in memory and on disk. Both are bounded, and either may be lost at any time."""

import hashlib
import os
import pickle
import threading
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

from cachetools import LRUCache
from platformdirs import user_cache_path

from .files import probe
from .fingerprint import fingerprint
from .tasks import Task

MEMORY_BYTES = 64 * 2**20
DISK_BYTES = 256 * 2**20
MISSING: Any = object()

_SUFFIX = ".splitlab"  # pruning touches nothing else, whatever folder it is given
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_ENTRY_OVERHEAD = 4096  # a disk block, and about what Python adds to a small result


def default_folder() -> Path:
    return Path(os.environ.get("SPLITLAB_CACHE_DIR") or user_cache_path("splitlab")).expanduser()


def folder_fault(folder: Path) -> str:
    """Why results cannot be kept in the folder, as one line. It is empty if they can."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        probe(folder)
    except OSError as error:
        return _fault(folder, error)
    return ""


def _fault(folder: Path, error: OSError) -> str:
    return (
        f"results cannot be kept in {folder} ({error.strerror}). "
        "Make room there, or set SPLITLAB_CACHE_DIR to a folder that you can write to."
    )


class Cache:
    def __init__(
        self, folder: Path, *, memory_bytes: int = MEMORY_BYTES, disk_bytes: int = DISK_BYTES
    ) -> None:
        self.fault = ""  # why a result could not be written, if one could not
        self._folder = folder
        self._disk_bytes = disk_bytes
        self._memory: LRUCache[Task, tuple[Any, int]] = LRUCache(memory_bytes, lambda e: e[1])
        self._lock = threading.Lock()
        self._room = 0  # bytes that may be written before the folder is measured again

    def get(self, task: Task) -> Any:
        """The task's result, or MISSING."""
        with self._lock:
            entry = self._memory.get(task)
        if entry is not None:
            return entry[0]
        path = self._path(task)
        try:
            stored = path.read_bytes()
        except OSError:
            return MISSING
        payload = stored[_CHECKSUM_BYTES:]
        if stored[:_CHECKSUM_BYTES] != hashlib.sha256(payload).digest():
            return MISSING
        with suppress(OSError):
            os.utime(path)  # what is in use is pruned last
        result = pickle.loads(payload)
        self._remember(task, result, len(payload))
        return result

    def put(self, task: Task, result: Any) -> None:
        payload = pickle.dumps(result)
        self._remember(task, result, len(payload))
        draft = self._folder / f"{uuid.uuid4().hex}.draft{_SUFFIX}"
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft.write_bytes(hashlib.sha256(payload).digest() + payload)
            draft.replace(self._path(task))  # atomic: a reader never sees half an entry
            self._room -= len(payload) + _ENTRY_OVERHEAD
            if self._room < 0:
                self._prune()
        except OSError as error:  # a read-only or full disk means memory only
            self.fault = _fault(self._folder, error)
            with suppress(OSError):
                draft.unlink()

    def _remember(self, task: Task, result: Any, size: int) -> None:
        with self._lock:
            self._memory[task] = result, min(size + _ENTRY_OVERHEAD, int(self._memory.maxsize))

    def _path(self, task: Task) -> Path:
        key = f"{fingerprint(task.function.__module__)}{task}"
        return self._folder / (hashlib.sha256(key.encode()).hexdigest() + _SUFFIX)

    def _prune(self) -> None:
        """Delete the least recently used entries, until a tenth of the allowance is free."""
        entries = []
        for path in self._folder.glob(f"*{_SUFFIX}"):
            with suppress(OSError):  # another server may be pruning too
                status = path.stat()
                entries.append((status.st_mtime_ns, status.st_size + _ENTRY_OVERHEAD, path))
        used = sum(size for _, size, _ in entries)
        for _, size, path in sorted(entries):
            if used <= 0.9 * self._disk_bytes:
                break
            with suppress(OSError):  # one that cannot be deleted must not shield the rest
                path.unlink()
            used -= size
        self._room = self._disk_bytes // 10
