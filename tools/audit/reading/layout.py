"""Finds the table among title rows, empty rows and footnotes."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import pandas as pd

from ..refusals import refusal
from .cells import filled, names_of, text_of
from .columns import MISSING_WORDS
from .limits import MARGIN
from .numbers import read_numbers
from .steps import Cleaned
from .table import Note

Rows = list[list[Any]]
_TOTALS = {"total", "totals", "grand total", "sum", "合计", "总计"}
_VALUE = re.compile(r"[<>]?\d(?!\d*[.)] \D)")  # but "1. How old are you?" is a description
_ROWS_COMPARED = 3  # with a row that may be a header or units
_MANY_RISING = 5  # more fractions than this do not rise by chance


@dataclass(frozen=True)
class Layout:
    """Where the table lies in the file's rows."""

    header_row: int  # counted from 1; 0 for none
    header: list[Any]
    has_row_names: bool
    body: Rows
    positions: dict[str, int]  # of each column that has a name or a value
    widths: set[int]  # of the header and the body's rows
    skipped: list[int]  # the other rows down to the body's last, counted from 0
    below: Rows


def find_layout(rows: Rows, header_row: int | None, notes: list[Note]) -> Layout:
    """A row of no cells is a blank line, which pandas passes over by itself."""
    lines = {line: row for line, row in enumerate(rows, 1) if filled(row)}
    if not lines:
        raise refusal("empty")
    if header_row is None:
        header_row = _find_header(lines, notes)
    elif header_row and header_row not in lines:
        raise refusal("bad_header_row", row=header_row)
    header = lines.get(header_row, [])
    body = {line: row for line, row in lines.items() if line > header_row and row != header}
    if not body:
        raise refusal("no_rows")
    if empty := max(body) - header_row - len(body):
        notes.append(Note("empty-rows", {"rows": empty}))
    top = list(body.values())[:MARGIN]
    if header and _is_units(top[0], top[1:]):
        notes.append(Note("units-row", {"row": min(body)}))
        del body[min(body)]
    elif header and all(_is_units(row, top[2:]) for row in top[:2]):
        first, second = list(body)[:2]
        notes.append(Note("description-rows", {"first": first, "last": second}))
        del body[first], body[second]
    if footer := _find_footer(body):
        notes.append(Note("footer", {"row": footer[-1]}))
        body = {line: row for line, row in body.items() if line < footer[-1]}
    data, last = list(body.values()), max(body)
    has_row_names = bool(header) and _has_row_names(header, data)
    above = [""] * has_row_names + header
    _check_even(above or data[0], body)
    skipped = [
        line - 1
        for line, row in enumerate(rows[:last], 1)
        if line < header_row or (row and line != header_row and line not in body)
    ]
    widths = {len(row) for row in [above, *data] if row}
    positions = _find_columns(above, data)
    return Layout(header_row, header, has_row_names, data, positions, widths, skipped, rows[last:])


def _find_columns(header: list[Any], body: Rows) -> dict[str, int]:
    width = max(map(len, body))
    header = header + [""] * width
    used = [
        position
        for position in range(width)
        if text_of(header[position]) or filled(row[position] for row in body if position < len(row))
    ]
    return dict(zip(names_of([header[position] for position in used]), used, strict=True))


def _count(row: list[Any]) -> int:
    return sum(bool(text_of(cell)) for cell in row)


def _numbers(row: list[Any]) -> dict[int, float]:
    """The row's numbers, by position."""
    texts = {i: text for i, text in enumerate(map(text_of, row)) if re.search(r"\d", text)}
    if not texts:
        return {}
    ways = [way.values for way in read_numbers(Cleaned(pd.Series(texts, dtype="str"))).values()]
    return dict(ways[0].fillna(ways[-1]).dropna().items())


def _find_header(lines: dict[int, list[Any]], notes: list[Note]) -> int:
    """The first row that is about as wide as the table, unless a fuller row of words follows."""
    top = list(lines)[:MARGIN]
    counts = {line: _count(lines[line]) for line in top}
    lower = sorted(counts[line] for line in top[len(top) // 2 :])
    width = lower[len(lower) * 3 // 4]
    wide = [
        line
        for line in top
        if counts[line] > width / 2 or (width == 2 and not text_of(lines[line][0]))
    ]
    header = wide[0]
    for line in wide[1:-1]:
        if counts[header] >= width:
            break
        if counts[line] >= width:
            if not _numbers(lines[line]) and _numbers(lines[wide[-1]]):
                header = line
            break
    if header == top[0] and _is_data(lines[header], [lines[line] for line in top[1:]]):
        notes.append(Note("no-header"))
        return 0
    if header != top[0]:
        notes.append(Note("title-rows", {"row": header}))
    return header


def _is_data(row: list[Any], below: Rows) -> bool:
    """Numbers can be names too, but then they rise: 0, 1, 2, or years, or wavelengths."""
    numbers, below = _numbers(row), below[:_ROWS_COMPARED]
    if not numbers or not below or any(_numbers(other).keys() - numbers for other in below):
        return False
    values = list(numbers.values())
    rising = all(a < b for a, b in pairwise(values))
    return not (rising and (len(values) > _MANY_RISING or all(map(float.is_integer, values))))


def _is_units(row: list[Any], below: Rows) -> bool:
    """A row of words over columns of numbers, which shares no value with the rows below."""
    if len(below) < _ROWS_COMPARED or _numbers(row):
        return False
    numeric = set(range(len(row))).intersection(*map(_numbers, below[:_ROWS_COMPARED]))
    words = [i for i in numeric if text_of(row[i]).casefold() not in MISSING_WORDS]
    if numeric and set(map(text_of, row)) <= {"", "-"}:
        return True
    shared = any(text_of(a) and a == b for other in below for a, b in zip(row, other, strict=False))
    return bool(words) and not shared and not any(_VALUE.match(text_of(c)) for c in row)


def _find_footer(body: dict[int, list[Any]]) -> list[int]:
    """The lines of footnotes and of a row of totals, from the last up."""
    lines = list(body)
    width = max(_count(body[line]) for line in lines[:MARGIN])
    footer: list[int] = []
    for above, line in reversed(list(pairwise(lines[-MARGIN:]))):
        row = body[line]
        first = next(text for text in map(text_of, row) if text)
        apart = line - above > 1 or _count(body[above]) == 1 or len(row) == 1
        remark = _count(row) == 1 < width and not _numbers(row) and (apart or " " in first)
        total = first.casefold().rstrip(":：") in _TOTALS and not any(
            first in body[other] for other in lines if other != line
        )
        if not (remark or total):
            break
        footer.append(line)
    return footer


def _has_row_names(header: list[Any], body: Rows) -> bool:
    """R writes no header cell above its row names."""
    return (
        all(len(row) == len(header) + 1 for row in body)
        and any(text_of(row[-1]) for row in body)
        and len({row[0] for row in body}) == len(body) > 1
    )


def _check_even(header: list[Any], body: dict[int, list[Any]]) -> None:
    least = max(position for position, name in enumerate(header, 1) if text_of(name))
    usual = Counter(map(len, body.values())).most_common(1)[0][0]
    for line, row in body.items():
        if len(row) < least or filled(row[min(len(header), max(usual, least)) :]):
            raise refusal("ragged", row=line, cells=len(row), expected=least)
