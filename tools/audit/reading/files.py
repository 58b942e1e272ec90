"""A table from a path."""

from collections.abc import Mapping
from pathlib import Path

from ...from_core import InputError
from .limits import MAX_BYTES
from .read import read_table
from .table import Dialect, Kind, Table


def read_file(
    path: Path,
    hints: Dialect | None = None,
    kinds: Mapping[str, Kind] | None = None,
    *,
    like: Table | None = None,
) -> Table:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)  # enough to refuse a larger one
    except OSError as error:
        raise InputError(f"Cannot read {str(path)!r}: {error.strerror}. Check the path.") from error
    return read_table(data, path.name, hints or Dialect(), kinds, like=like)
