"""Decides what each column holds, and how its numbers and dates are written."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..refusals import refusal
from .cells import text_of
from .dates import DATE, SAMPLE, SERIAL, digit_forms, read_dates, settled_form
from .numbers import (
    DURATION,
    MEASURE,
    TO_SECONDS,
    missing_code,
    mixed_signs,
    read_durations,
    read_numbers,
)
from .steps import Cleaned, as_text, natural, removing, respelled, trimmed
from .table import Dialect, Kind, Note, Table, listed, matching, shortened

# These mean "missing" among numbers and dates. Among labels they are labels.
MISSING_WORDS = {
    *("", "na", "n/a", "n.a.", "nan", "nat", "null", "none", "<na>", "missing", "\\n", "缺失"),
    *("-", "--", "–", "—", "?", ".", "#n/a", "#div/0!", "#value!", "#num!"),
    *("inf", "+inf", "-inf", "infinity", "+infinity", "-infinity"),
}
_NUMBER_LIKE = r"[^a-df-z]*\d\W*[A-Z元]*"
_DATE_NAME = re.compile(r"(?<![a-z])date|日期|时间", re.IGNORECASE)
_ID_NAME = re.compile(
    r"(?i:(?<![a-z])(?:id|uuid|key|identifier)(?![a-z])|^(?:index|row|no\.?|#|unnamed: 0)$)"
    r"|[a-z]I[dD]$|编号|序号|学号|工号"
)
_WORDS: tuple[Kind, ...] = ("category", "id", "text")
_MOSTLY = 0.95  # the share of cells that must fit for the rest to count as slips
_FEW_VALUES = 10  # among so few distinct numbers, a word such as "3+" is one more label
_LONGEST_LABEL = 40  # characters; a longer value is free text
_SPACES_OF_A_SENTENCE = 4
_FEWEST_IDS = 3
_LONG_COUNTER = 20  # rows; from this length on, a counter may have gaps
_COUNTER_SPAN = 1.5  # numbers for each row, in a counter with gaps


@dataclass
class _Reading:
    """A column as numbers or as dates, under each convention that fits it best."""

    kind: Kind
    ways: dict[str, Cleaned]
    misfits: list[str]  # cells that are not empty, yet come out missing
    ambiguous: bool

    @property
    def known(self) -> pd.Series:
        return next(iter(self.ways.values())).values.dropna()


def read_columns(
    cells: Mapping[str, pd.Series],
    hints: Dialect,
    declared: Mapping[str, Kind],
    like: Table | None,
    notes: list[Note],
) -> tuple[Table, dict[str, Cleaned]]:
    """The table, and how each column was made. `models` are the training file's columns."""
    wanted, models = dict(declared), {}
    if like:
        hints = replace(hints, decimal=like.dialect.decimal, date_order=like.dialect.date_order)
        for theirs, name in matching(like.kinds, cells).items():
            models[name] = like.frame[theirs]
            if theirs in like.declared or models[name].dtype != float:
                wanted.setdefault(name, like.kinds[theirs])
        declared = {
            name: wanted[name] for name in [*declared, *matching(like.declared, cells).values()]
        }
    columns = {name: natural(column) for name, column in cells.items()}
    readings = {
        name: _read(name, column, wanted.get(name), models.get(name), notes)
        for name, column in columns.items()
    }
    usual = ",." if hints.separator == ";" else ".,"
    decimal = _settle(readings, "number", hints.decimal, list(usual), notes)
    date_order = _settle(readings, "date", hints.date_order, ["dmy", "mdy"], notes)

    kinds: dict[str, Kind] = {}
    for name, reading in readings.items():
        if reading is None:
            text, kind = trimmed(columns[name]), wanted.get(name)
            kinds[name] = kind if kind in _WORDS else _kind_of_words(name, text.values)
            if kinds[name] == "category":
                text = _labels(name, columns[name], name in declared, models.get(name), notes)
            columns[name] = text
            continue
        way = (decimal if reading.kind == "number" else date_order) or ""
        column = columns[name] = reading.ways.get(way) or next(iter(reading.ways.values()))
        is_id = reading.kind == "number" and _is_id(name, column)
        kinds[name] = wanted.get(name, "id" if is_id else reading.kind)
        notes += _remarks(name, reading, cells[name], column)
    notes += _number_remarks(
        columns, [n for n in cells if kinds[n] == "number" and n not in declared]
    )
    frame = pd.DataFrame({name: column.values for name, column in columns.items()})
    dialect = replace(hints, decimal=decimal, date_order=date_order)
    return Table(frame, kinds, dialect, notes=tuple(notes), declared=frozenset(declared)), columns


def _number_remarks(columns: dict[str, Cleaned], undeclared: list[str]) -> Iterator[Note]:
    if durations := [name for name, column in columns.items() if TO_SECONDS in column.steps]:
        yield Note("durations", {"columns": listed(durations)})
    codes = {name: missing_code(columns[name].values) for name in undeclared}
    for code in dict.fromkeys(filter(None, codes.values())):
        names = [name for name in codes if codes[name] == code]
        yield Note("far-code", {"columns": listed(names), "value": text_of(code)})


def _remarks(name: str, reading: _Reading, cells: pd.Series, column: Cleaned) -> list[Note]:
    notes, row = [], column.values.first_valid_index()
    if "serial" in reading.ways:
        notes.append(Note("serial-dates", {"column": name}))
    elif reading.kind == "date" and text_of(cells[row]).removesuffix(".0").isdecimal():
        details = {"example": text_of(cells[row]), "date": text_of(column.values[row])}
        notes.append(Note("digit-dates", {"column": name} | details))
    if signs := mixed_signs(column):
        notes.append(Note("mixed-units", {"column": name, "units": listed(signs)}))
    if reading.misfits:
        lost = {"cells": len(reading.misfits), "example": shortened(reading.misfits[0])}
        notes.append(Note("read-as-missing", {"column": name} | lost))
    return notes


def _settle(
    readings: dict[str, _Reading | None],
    kind: Kind,
    hint: str | None,
    ways: list[str],
    notes: list[Note],
) -> str | None:
    """The file's convention. Columns that fit one way only decide for those that fit both."""
    found = {name: r for name, r in readings.items() if r and r.kind == kind}
    proven = {way for r in found.values() if len(r.ways) == 1 for way in r.ways} & set(ways)
    unsure = [name for name, reading in found.items() if reading.ambiguous]
    if hint or len(proven) == 1:
        return hint or proven.pop()
    if unsure:
        code = {".": "decimal-point", ",": "decimal-comma", "dmy": "day-first"}[ways[0]]
        notes.append(Note(code, {"columns": listed(unsure)}))
    return ways[0] if unsure or proven else None


def _read(
    name: str, column: Cleaned, wanted: Kind | None, model: pd.Series | None, notes: list[Note]
) -> _Reading | None:
    """None for a column of labels or text."""
    if wanted in ("category", "text") or (model is not None and model.dtype == "str"):
        return None
    sample = _sample(column.values)
    if wanted in ("number", "date"):
        reading = _try(column, wanted, sample, model)
        if reading.known.empty and model is None:
            raise refusal(f"not_{wanted}s", name=name)
        return None if reading.known.empty else reading
    if _mostly(sample, MEASURE) and len(units := _measures(column)) > 1:
        notes.append(Note("mixed-measures", {"column": name, "units": listed(units)}))
        return None
    likely = _likely_kinds(name, column, sample)
    if "number" in likely and (model is not None or wanted):  # so digits are not dates
        likely = ["number"]
    for kind in likely:
        reading = _try(column, kind, sample)
        good = reading.known
        slips = [text for text in reading.misfits if text.casefold() not in MISSING_WORDS]
        mostly = len(good) >= _MOSTLY * (len(good) + len(slips))
        if not slips or (mostly and good.nunique() > _FEW_VALUES):
            return reading if wanted is None or (kind == "number" and not slips) else None
        if len(good) > len(slips) and wanted is None and kind == likely[-1]:
            details = {"column": name, "example": shortened(slips[0]), "kind": kind}
            notes.append(Note("mixed-column", details))
    return None


def _sample(cells: pd.Series) -> list[str]:
    def known(part: pd.Series) -> list[str]:
        return [text for text in map(text_of, part) if text.casefold() not in MISSING_WORDS]

    return known(cells.iloc[:: len(cells) // SAMPLE + 1]) or known(cells)  # it may be sparse


def _mostly(sample: list[str], pattern: str) -> bool:
    return sum(map(bool, map(re.compile(pattern).search, sample))) > len(sample) / 2


def _likely_kinds(name: str, column: Cleaned, sample: list[str]) -> list[Kind]:
    """What a sample of the cells looks like, in the order to try."""
    stored = column.values.dtype.kind
    if stored in "mM":
        return ["number" if stored == "m" else "date"]
    if stored == "b" or not sample or all(map(_is_long_code, sample)):
        return []
    kinds: list[Kind] = []
    if _DATE_NAME.search(name):
        are_digits = any(digit_forms(sample)) or all(re.fullmatch(SERIAL, text) for text in sample)
    else:
        are_digits = not _ID_NAME.search(name) and bool(
            digit_forms(sample) and settled_form(column)
        )
    if are_digits:
        kinds.append("date")
    if _mostly(sample, rf"^(?:{_NUMBER_LIKE}|{DURATION})$|{MEASURE}"):
        kinds.append("number")
    if sum(bool(DATE.match(text)) for text in sample) > len(sample) / 2:
        kinds.append("date")
    return kinds


def _is_long_code(text: str) -> bool:
    """Floats cannot tell such whole numbers apart."""
    return text.isdecimal() and float(text) > 2**53


def _measures(column: Cleaned) -> list[str]:
    return sorted(as_text(column).values.str.extract(MEASURE)[0].dropna().unique())


def _try(column: Cleaned, kind: Kind, sample: list[str], near: pd.Series | None = None) -> _Reading:
    if kind == "date":
        ways = read_dates(column, near)
    elif column.values.dtype.kind == "O" and _mostly(sample, f"^(?:{DURATION})$"):
        ways = {"": read_durations(trimmed(column))}
    elif _mostly(sample, MEASURE) and len(units := _measures(column)) == 1:
        ways = read_numbers(as_text(column).if_needed(removing(units[0])))
    else:
        ways = read_numbers(column)
    most = max(each.values.count() for each in ways.values())
    ways = {way: each for way, each in ways.items() if each.values.count() == most}
    first, *others = (each.values for each in ways.values())
    lost = column.values[first.isna() & column.values.notna()] if first.hasnans else []
    misfits = [text for text in map(text_of, lost) if text]
    return _Reading(kind, ways, misfits, any(not first.equals(other) for other in others))


def _is_id(name: str, column: Cleaned) -> bool:
    values = column.values.to_numpy()
    known = values[~np.isnan(values)]
    count = len(known)
    if TO_SECONDS in column.steps or count < max(_FEWEST_IDS, _MOSTLY * len(values)):
        return False
    if (known % 1).any() or len(np.unique(known)) < count:
        return False
    span = float(known.max()) - float(known.min()) + 1
    counter = span == count or (count >= _LONG_COUNTER and span <= _COUNTER_SPAN * count)
    unnamed = name == "column 1" and known.min() >= 0
    return bool(counter or unnamed or _ID_NAME.search(name))


def _labels(
    name: str, column: Cleaned, is_declared: bool, model: pd.Series | None, notes: list[Note]
) -> Cleaned:
    """Labels that differ only in case become the model's, or the last, unless that leaves one."""
    text = trimmed(column)
    labels = sorted(text.values.dropna().unique())
    taught = [] if model is None else model.dropna().unique().tolist()
    last = {str(label).casefold(): str(label) for label in [*labels, *taught]}
    old = tuple(label for label in labels if last[label.casefold()] != label)
    if old and len(last) > 1 and not is_declared:
        new = tuple(last[label.casefold()] for label in old)
        example = listed([f"“{shortened(label)}”" for label in (old[0], new[0])])
        notes.append(Note("labels-merged", {"column": name, "example": example}))
        return text.then("pipe", respelled, old, new)
    if len(labels) < as_text(column).values[text.values.notna()].nunique():
        notes.append(Note("labels-trimmed", {"column": name}))
    return text


def _kind_of_words(name: str, cells: pd.Series) -> Kind:
    distinct, count = cells.dropna().unique().tolist(), cells.count()
    long = np.mean([len(text) for text in distinct]) > _LONGEST_LABEL
    wordy = np.mean([text.count(" ") for text in distinct]) >= _SPACES_OF_A_SENTENCE
    if (long or wordy) and len(distinct) > count / 2 and not _ID_NAME.search(name):
        return "text"
    if len({text.casefold() for text in distinct}) == count >= max(_FEWEST_IDS, len(cells) / 2):
        return "id"
    return "category"
