"""Writing a file so that it is whole, or not there at all."""

import os
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """The draft lies beside the file, since on Windows one from a private folder stays private.

    It has a fixed name, so the next attempt removes one that a killed process has left.
    """
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            file.write(content)
        draft.replace(path)
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def probe(folder: Path) -> None:
    """Raise OSError if nothing can be written there.

    On Windows, `tempfile` would try name after name in a folder that is denied.
    """
    path = folder / f".splitlab-probe-{os.getpid()}"
    write_whole(path, b"A full disk takes an empty file.")
    path.unlink()
