"""Parses Python source on any thread."""

import ast
import gc
import threading

_LOCK = threading.Lock()


def parse(source: str | bytes) -> ast.Module:
    """`ast.parse`, with the garbage collector paused.

    Python 3.11.7 keeps one count of a parse's depth for all threads. If a collection runs a
    finalizer in mid-parse, another thread may get its turn and parse too, and the first then fails
    with "AST constructor recursion depth mismatch". A lock alone would not keep libraries out.
    """
    with _LOCK:
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return ast.parse(source)
        finally:
            if was_collecting:
                gc.enable()
