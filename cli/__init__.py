"""The `splitlab` command. This imports next to nothing, so that Ctrl+C is quiet from the start."""

import os
import signal
import sys
import threading

INTERRUPTED = 130
_PATIENCE_SECONDS = 10


def main() -> None:
    signal.signal(signal.SIGINT, _stop)
    signal.signal(signal.SIGTERM, _stop)

    from pathlib import Path

    from .commands import run

    # Installed, our folders lie inside splitlab/. They go on the path for this process only.
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    run()


def _stop(*_: object) -> None:
    """A library that is being imported may turn the exit into a traceback, or swallow it."""
    last_resort = threading.Timer(_PATIENCE_SECONDS, os._exit, [INTERRUPTED])
    last_resort.daemon = True
    last_resort.start()
    sys.excepthook = lambda *_: os._exit(INTERRUPTED)
    sys.unraisablehook = lambda _: os._exit(INTERRUPTED)
    sys.exit(INTERRUPTED)
