"""How large a table may be, checked before the memory is spent."""

import io
import re
import zipfile

import pyarrow as pa
import pyarrow.compute
import pyarrow.parquet

from ..refusals import refusal

MEGABYTE = 2**20
MAX_BYTES = 100 * MEGABYTE
MAX_UNPACKED = 500 * MEGABYTE
MAX_ROWS = 500_000
MAX_COLUMNS = 10_000
MAX_CELLS = 30_000_000
MARGIN = 100  # rows for titles, the header and footnotes
_SHARED_STRING = re.compile(rb"<(?:\w+:)?si\b[^<>]*>")
_SHARED_CELL = re.compile(rb"""\st\s*=\s*["']s["'][^<>]*>\s*<(?:\w+:)?v\b[^<>]*>(\d+)""")


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        limit = MAX_BYTES // MEGABYTE
        raise refusal("too_large", limit=limit)


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED:
        limit = MAX_UNPACKED // MEGABYTE
        raise refusal("unpacks_too_large", limit=limit)


def check_shape(rows: int, columns: int) -> None:
    for unit, count, limit in (
        ("rows", rows, MAX_ROWS),
        ("columns", columns, MAX_COLUMNS),
        ("cells", rows * columns, MAX_CELLS),
    ):
        if count > limit:
            raise refusal(f"too_many_{unit}", limit=limit)


def check_parquet(data: bytes) -> None:
    """A repeated string is stored once, so the file's own sizes do not tell what it will take."""
    about = pyarrow.parquet.read_metadata(io.BytesIO(data))
    check_shape(about.num_rows, about.num_columns)
    groups = [about.row_group(number) for number in range(about.num_row_groups)]
    check_unpacked(sum(group.total_byte_size for group in groups))
    size = 0
    for number, group in enumerate(groups):
        chunks = [group.column(position) for position in range(group.num_columns)]
        size += sum(
            c.num_values * max(f.length, 8) for c, f in zip(chunks, about.schema, strict=True)
        )
        check_unpacked(size)
        texts = [chunk for chunk in chunks if chunk.physical_type == "BYTE_ARRAY"]
        # Delta encodings cannot be read as a dictionary, but no string is longer than its chunk.
        deltas = [chunk for chunk in texts if "DELTA" in "".join(chunk.encodings)]
        rows = MAX_UNPACKED // (1 + sum(chunk.total_uncompressed_size for chunk in deltas))
        packed = [chunk.path_in_schema for chunk in texts if chunk not in deltas]
        file = pyarrow.parquet.ParquetFile(io.BytesIO(data), metadata=about, read_dictionary=packed)
        names = [chunk.path_in_schema for chunk in texts]
        for batch in file.iter_batches(min(max(rows, 1), MAX_ROWS), [number], names):
            size += sum(map(_expanded_size, batch.columns))
            check_unpacked(size)


def _expanded_size(cells: pa.Array) -> int:
    if isinstance(cells, pa.DictionaryArray):
        lengths = pyarrow.compute.binary_length(cells.dictionary).take(cells.indices)
        return int(lengths.sum().as_py() or 0)
    if isinstance(cells, pa.StructArray):
        return sum(map(_expanded_size, cells.flatten()))
    return _expanded_size(cells.values) if pa.types.is_nested(cells.type) else int(cells.nbytes)


def check_workbook(archive: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full rectangle, with a shared string copied into each cell."""
    check_unpacked(sum(member.file_size for member in archive.infolist()))
    shared = [name for name in archive.namelist() if name.lower().endswith("sharedstrings.xml")]
    strings = _SHARED_STRING.split(b"".join(map(archive.read, shared)))[1:]
    lengths = [len(re.sub(rb"<[^<>]*>", b"", string)) for string in strings]
    size = 0
    for name in archive.namelist():
        if "worksheets/" in name and name.endswith(".xml"):
            sheet = archive.read(name)
            rows, columns = _extent(sheet)
            if rows * columns > MAX_CELLS:
                check_shape(rows, columns)
            size += sum(lengths[int(cell[1])] for cell in _SHARED_CELL.finditer(sheet))
            check_unpacked(size)


def _extent(sheet: bytes) -> tuple[int, int]:
    """The last row and column that hold a value. Cells that are only formatted do not count."""
    rows, letters = 0, set()
    for cell in re.finditer(rb""" r=["']([A-Z]{1,3})(\d{1,9})["'][^>/]*>(?!</)""", sheet):
        letters.add(cell[1])
        rows = max(rows, int(cell[2]))
    last = max(letters, key=lambda name: (len(name), name), default=b"")
    return rows, sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
