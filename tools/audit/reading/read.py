"""Turns a file's bytes, or a data frame, into a `Table`.

How the file is written is detected first. `Table.code` then says the same in pandas.
"""

import csv
import hashlib
import io
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pyarrow
from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

from ...from_core import InputError
from ..refusals import refusal
from . import limits
from .cells import filled, names_of
from .columns import read_columns
from .layout import Layout, Rows, find_layout
from .pandas_code import csv_code, excel_code, mended, parquet_code
from .sniffing import SEPARATOR_LINE, decoded, find_separator
from .steps import Cleaned
from .table import KINDS, Dialect, Kind, Note, Table, listed, matching

_ZIP, _OLD_EXCEL, _PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1\x15"
_PACKED = (b"\x1f\x8b", b"BZh91AY", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!\x1a", b"\x28\xb5\x2f\xfd")
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "space": " "}
_TIMES = ("datetime64", "datetime", "date", "period", "timedelta64")
_TEST_SHEET = re.compile("(?i)(?<!la)test|测试")
_DETECT = Dialect()
_Typed = Callable[[dict[str, pd.Series], Dialect, list[Note]], tuple[Table, dict[str, Cleaned]]]


def read_table(
    data: bytes,
    name: str,
    hints: Dialect = _DETECT,
    kinds: Mapping[str, Kind] | None = None,
    *,
    like: Table | None = None,
    ignore_absent: bool = False,
) -> Table:
    """The format is told from the content. `name` is only for messages.

    A test file is read `like` its training table. With `ignore_absent`, `kinds` may name columns
    that the file lacks.
    """
    limits.check_bytes(len(data))
    hints, typed = _checked(hints), partial(_typed, kinds or {}, like, ignore_absent)
    if data.startswith(_PARQUET):
        return _parquet(data, name, hints, typed)
    if data.startswith((_ZIP, _OLD_EXCEL)):
        return _workbook(data, name, hints, typed, like)
    if data.startswith(_PACKED):
        raise refusal("packed")
    if data.startswith(b"%PDF"):
        raise refusal("binary")
    if data.startswith(b"version https://git-lfs"):
        raise refusal("lfs_pointer")
    return _text(data, hints, typed)


def from_frame(
    frame: object, kinds: Mapping[str, Kind] | None = None, *, like: Table | None = None
) -> Table:
    """Takes a DataFrame of pandas, or of any library that speaks Arrow, such as polars."""
    if not isinstance(frame, pd.DataFrame):
        try:
            frame = pd.DataFrame.from_arrow(frame)
        except (TypeError, ValueError, pyarrow.ArrowException) as error:
            raise InputError(
                f"table must be a path or a DataFrame, not {type(frame).__name__}. "
                "Convert it with pandas.DataFrame first."
            ) from error
    assert isinstance(frame, pd.DataFrame)
    limits.check_shape(*frame.shape)
    return _typed(kinds or {}, like, False, _frame_cells(frame), _DETECT, [])[0]


def _checked(hints: Dialect) -> Dialect:
    separator = _SEPARATOR_NAMES.get(hints.separator or "", hints.separator)
    try:
        "a".encode(hints.encoding or "utf-8").decode(hints.encoding or "utf-8", "replace")
    except (LookupError, ValueError):
        raise _bad_option("encoding", hints.encoding, "utf-8, utf-16, gb18030, cp1252, …") from None
    if separator and (len(separator) > 1 or separator in '"\r\n'):
        raise _bad_option("separator", separator, "comma, semicolon, tab, space, |")
    if hints.decimal not in (None, ".", ","):
        raise _bad_option("decimal", hints.decimal, "'.', ','")
    if hints.date_order not in (None, "dmy", "mdy"):
        raise _bad_option("date-order", hints.date_order, "dmy, mdy")
    if (hints.header_row or 0) < 0:
        raise _bad_option("header-row", hints.header_row, "0, 1, 2, …")
    return replace(hints, separator=separator)


def _bad_option(option: str, value: object, allowed: str) -> InputError:
    return refusal("bad_option", option=option, value=str(value), allowed=allowed)


@contextmanager
def _unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # zip, XML and Parquet readers each fail in many ways
        raise refusal("damaged", name=name) from error


def _parquet(data: bytes, name: str, hints: Dialect, typed: _Typed) -> Table:
    with _unpacking(name):
        limits.check_parquet(data)
        stored = pd.read_parquet(io.BytesIO(data))
    cells = _frame_cells(stored)
    conventions = Dialect(decimal=hints.decimal, date_order=hints.date_order)
    table, cleaned = typed(cells, conventions, [])
    code = parquet_code(_index_levels(stored), list(cells), cleaned)
    return replace(table, code=code, packages=("pyarrow",))


def _index_levels(frame: pd.DataFrame) -> list[int]:
    """The parts of the index that are data: those with a name of their own, and times."""
    levels = map(frame.index.get_level_values, range(frame.index.nlevels))
    return [
        position
        for position, level in enumerate(levels)
        if (level.inferred_type in _TIMES if level.name is None else level.name not in frame)
    ]


def _frame_cells(frame: pd.DataFrame) -> dict[str, pd.Series]:
    columns = [frame.index.get_level_values(level).to_series() for level in _index_levels(frame)]
    columns += [column for _, column in frame.items()]
    names = names_of([column.name for column in columns])
    return {name: each.reset_index(drop=True) for name, each in zip(names, columns, strict=True)}


def _workbook(data: bytes, name: str, hints: Dialect, typed: _Typed, like: Table | None) -> Table:
    with _unpacking(name):
        if data.startswith(_ZIP):
            archive = zipfile.ZipFile(io.BytesIO(data))
            if not any(member.startswith("xl/") for member in archive.namelist()):
                is_document = {"[Content_Types].xml", "mimetype"} & set(archive.namelist())
                raise refusal("binary") if is_document else refusal("packed")
            limits.check_workbook(archive)
        book = load_workbook(io.BytesIO(data))
        tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
        heights = {tab.name: book.get_sheet_by_name(tab.name).height for tab in tabs}
        sheets = tuple(sheet for sheet, height in heights.items() if height)
        if not sheets:
            raise refusal("empty")
        if hints.sheet is not None and hints.sheet not in sheets:
            raise _bad_option("sheet", hints.sheet, listed(sheets))
        visible = [tab.name for tab in tabs if tab.visible == SheetVisibleEnum.Visible]
        digest = hashlib.sha256(data).hexdigest()
        # The first sheet is often a cover or a codebook.
        ranks = {tab: (_fit(tab, digest, like), tab in visible, heights[tab]) for tab in sheets}
        sheet = hints.sheet or max(sheets, key=ranks.__getitem__)
        limits.check_shape(heights[sheet] - limits.MARGIN, 1)
        grid = pd.read_excel(
            io.BytesIO(data), sheet, header=None, dtype=object, na_filter=False, engine="calamine"
        )
    notes = []
    if len(sheets) > 1 and not hints.sheet:
        notes.append(Note("several-sheets", {"sheet": sheet, "sheets": listed(sheets)}))
    layout = find_layout(grid.to_numpy().tolist(), hints.header_row, notes)
    dialect = replace(
        hints, encoding=None, separator=None, sheet=sheet, header_row=layout.header_row
    )
    table, cleaned = typed(_body_cells(layout), dialect, notes)
    code = excel_code(sheet, layout, cleaned)
    return replace(table, sheets=sheets, code=code, packages=("python-calamine",), digest=digest)


def _fit(sheet: str, digest: str, like: Table | None) -> tuple[bool, ...]:
    """How well a sheet suits as the training rows, or as the test rows for `like`."""
    is_test = bool(_TEST_SHEET.search(sheet))
    if like is None:
        return (not is_test,)
    is_namesake = sheet == like.dialect.sheet
    return not (is_namesake and digest == like.digest), is_test, is_namesake


def _text(data: bytes, hints: Dialect, typed: _Typed) -> Table:
    notes: list[Note] = []
    text, encoding = decoded(data, hints.encoding, notes)
    separator = hints.separator or find_separator(text)
    rows = _text_rows(mended(text).removeprefix("\ufeff"), separator)
    _check_quotes(rows, text)
    layout = find_layout(rows, hints.header_row, notes)
    cells = {name: column.astype("str") for name, column in _body_cells(layout).items()}
    dialect = replace(hints, encoding=encoding, separator=separator, sheet=None)
    table, cleaned = typed(cells, replace(dialect, header_row=layout.header_row), notes)
    return replace(table, code=csv_code(text, dialect, layout, cleaned))


def _text_rows(text: str, separator: str) -> Rows:
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")  # leaner than StringIO
    rows: Rows = []
    count = width = 0
    csv.field_size_limit(2**30)
    for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
        rows.append(row if any(row) else row[:1])
        count, width = count + any(row), max(width, len(row))
        # Empty rows are cheap, and a spreadsheet may write a million of them.
        limits.check_shape(max(count - limits.MARGIN, len(rows) // 10), width)
    if re.match(SEPARATOR_LINE, text[:100].partition("\n")[0]):
        rows[0] = [""]
    return rows


def _check_quotes(rows: Rows, text: str) -> None:
    """A quote that is never closed swallows the rest of the file into one cell."""
    last = rows[-1][-1] if rows and rows[-1] else ""
    if re.search("[\r\n]", last) and not text[-100:].rstrip("\0\r\n\x1a ").endswith('"'):
        raise refusal("open_quote", row=len(rows))


def _body_cells(layout: Layout) -> dict[str, pd.Series]:
    width = max(layout.widths)
    rows = [row if len(row) == width else row + [""] * (width - len(row)) for row in layout.body]
    grid = np.array(rows, dtype=object)
    grid[grid == ""] = np.nan
    return {name: pd.Series(grid[:, at], dtype=object) for name, at in layout.positions.items()}


def _typed(
    kinds: Mapping[str, Kind],
    like: Table | None,
    ignore_absent: bool,
    cells: Mapping[str, pd.Series],
    dialect: Dialect,
    notes: list[Note],
) -> tuple[Table, dict[str, Cleaned]]:
    """`cells` are as they were written. The table has no code yet."""
    limits.check_shape(max(map(len, cells.values()), default=0), len(cells))
    for name, kind in kinds.items():
        if kind not in KINDS:
            raise _bad_option("type", kind, ", ".join(KINDS))
        if not ignore_absent:
            Table(pd.DataFrame(), dict.fromkeys(cells, "text")).column(name)
    used = {name: column for name, column in cells.items() if filled(column)}
    if not used:
        raise refusal("no_rows")
    if empty := [name for name in cells if name not in used]:
        notes.append(Note("empty-columns", {"columns": listed(empty)}))
    declared = {column: kinds[name] for name, column in matching(kinds, used).items()}
    return read_columns(used, dialect, declared, like, notes)
