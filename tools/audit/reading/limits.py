"""How large a table may be, checked before the memory is spent."""

import io
import re
import zipfile

from ...from_core import InputError

MEGABYTE = 2**20
MAX_BYTES = 100 * MEGABYTE
MAX_UNPACKED = 500 * MEGABYTE
MAX_ROWS = 500_000
MAX_COLUMNS = 10_000
MAX_CELLS = 30_000_000
MARGIN = 100  # rows for titles, the header and footnotes


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        limit = MAX_BYTES // MEGABYTE
        raise InputError(
            f"The file is larger than {limit} MB. Save fewer rows or columns.",
            "too_large",
            limit=limit,
        )


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED:
        limit = MAX_UNPACKED // MEGABYTE
        raise InputError(
            f"The file unpacks to more than {limit} MB. Save only the table that you need, as CSV.",
            "unpacks_too_large",
            limit=limit,
        )


def check_shape(rows: int, columns: int) -> None:
    for unit, count, limit in (
        ("rows", rows, MAX_ROWS),
        ("columns", columns, MAX_COLUMNS),
        ("cells", rows * columns, MAX_CELLS),
    ):
        if count > limit:
            raise InputError(
                f"The table has more than {limit:,} {unit}. Save a part of it.",
                f"too_many_{unit}",
                limit=limit,
            )


def check_workbook(data: bytes) -> None:
    """A sheet is loaded as a full rectangle, so one far-off cell costs as much as a full sheet."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_unpacked(sum(member.file_size for member in archive.infolist()))
        for name in archive.namelist():
            if "worksheets/" in name and name.endswith(".xml"):
                rows, columns = _extent(archive.read(name))
                if rows * columns > MAX_CELLS:
                    check_shape(rows, columns)


def _extent(sheet: bytes) -> tuple[int, int]:
    """The last row and column that hold a value. Cells that are only formatted do not count."""
    rows, letters = 0, set()
    for cell in re.finditer(rb""" r=["']([A-Z]{1,3})(\d{1,9})["'][^>/]*>(?!</)""", sheet):
        letters.add(cell[1])
        rows = max(rows, int(cell[2]))
    last = max(letters, key=lambda name: (len(name), name), default=b"")
    return rows, sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
