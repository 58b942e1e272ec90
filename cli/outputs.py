"""What `audit` and `check` share: where they may write, and how they report a leak."""

import os
from collections.abc import Sequence
from pathlib import Path

LEAK_FOUND = 1


def check(outputs: Sequence[Path | None], inputs: Sequence[Path | None], called: str) -> None:
    """Before the work, so that a slip in a path costs no waiting."""
    taken = {path.resolve(): called for path in inputs if path}
    for out in filter(None, outputs):
        if out.resolve() in taken:
            raise OSError(f"{out} is {taken[out.resolve()]}. Give the output another name.")
        if out.is_dir():
            raise OSError(f"{out} is a folder. Name a file inside it.")
        if not out.parent.is_dir():
            raise OSError(f"The folder {out.parent} does not exist. Create it, or name another.")
        if not os.access(out if out.exists() else out.parent, os.W_OK):
            raise OSError(f"{out} cannot be written. Name another place.")
        taken[out.resolve()] = "named for both the report and the script"
