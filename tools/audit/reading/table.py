"""A user's table, and how their file was understood."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd

from ..refusals import refusal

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
    digest: str = ""  # of a workbook's bytes, to tell when it is given again as the test file

    def column(self, name: object) -> str:
        """The column that a user means, whatever its case and spacing."""
        if not (found := matching([name], self.kinds)):
            shown = listed([repr(shortened(column)) for column in self.kinds])
            raise refusal("no_column", name=str(name), columns=shown)
        return found[name]


def matching(names: Iterable[Any], columns: Collection[str]) -> dict[Any, str]:
    """The column that each name means. Names that mean none are passed over."""
    by_key = {_key(column): column for column in reversed(list(columns))}
    found = {name: name if name in columns else by_key.get(_key(name)) for name in names}
    return {name: column for name, column in found.items() if column}


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else text[: _LONGEST_SHOWN - 1] + "…"


def listed(items: Sequence[str]) -> str:
    """As many of the items as fit in a message."""
    text = ", ".join(items)
    if len(text) <= _LONGEST_LIST:
        return text
    start = text[:_LONGEST_LIST]
    return f"{start.rpartition(', ')[0] or start}, …"


def _key(name: object) -> str:
    return " ".join(str(name).split()).casefold()
