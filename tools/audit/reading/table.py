"""A user's table, and how their file was understood."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import pandas as pd

from ...from_core import InputError

Kind = Literal["number", "category", "date", "id", "text"]
KINDS: tuple[Kind, ...] = ("number", "category", "date", "id", "text")
_LONGEST_SHOWN = 40  # characters of a name or a value in a message
_LONGEST_LIST = 200  # characters


@dataclass(frozen=True)
class Dialect:
    """How a file is written. As a hint, None means "detect it"; as a result, "does not apply"."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None  # "." or ","
    date_order: str | None = None  # "dmy" or "mdy"
    sheet: str | None = None
    header_row: int | None = None  # counted from 1


@dataclass(frozen=True)
class Note:
    """Something that was assumed, changed or left out, for the user to see."""

    code: str
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Table:
    """Rows count from 0. Numbers are floats, dates are datetimes, and all else is text or NaN."""

    frame: pd.DataFrame
    kinds: dict[str, Kind]
    dialect: Dialect = Dialect()
    sheets: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    code: str = ""  # statements that, given `pd`, `np` and `path`, read the file into `table`
    packages: tuple[str, ...] = ()  # what `code` needs installed, besides pandas
    declared: frozenset[str] = frozenset()  # the columns whose type the user gave

    def column(self, name: object) -> str:
        """The column that a user means, whatever its case and spacing."""
        if name in self.kinds:
            return str(name)
        by_key = {_key(column): column for column in reversed(self.kinds)}
        if _key(name) not in by_key:
            shown = listed([repr(shortened(column)) for column in self.kinds])
            raise InputError(
                f"There is no column {name!r}. Choose from: {shown}.",
                "no_column",
                name=str(name),
                columns=shown,
            )
        return by_key[_key(name)]


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else text[: _LONGEST_SHOWN - 1] + "…"


def listed(items: Sequence[str]) -> str:
    """As many of the items as fit in a message."""
    text = ", ".join(items)
    if len(text) <= _LONGEST_LIST:
        return text
    start = text[:_LONGEST_LIST]
    return f"{start.rpartition(', ')[0] or start}, …"


def written_like(table: Table, hints: Dialect) -> Dialect:
    """Hints for a test file, so that 01/02 and 1,234 mean in it what they mean in `table`."""
    return replace(hints, decimal=table.dialect.decimal, date_order=table.dialect.date_order)


def _key(name: object) -> str:
    return " ".join(str(name).split()).casefold()
