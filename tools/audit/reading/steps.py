"""Cleans a column in small pandas steps. A step prints itself, so the script shows what ran."""

from dataclasses import dataclass, field
from operator import attrgetter
from types import FunctionType

import pandas as pd

from .cells import INVISIBLE, text_of


@dataclass(frozen=True)
class Step:
    """A call of a column's method, such as `str.replace`. Its arguments may be a file's text."""

    method: str
    arguments: tuple[object, ...]
    options: dict[str, object] = field(hash=False)

    def __call__(self, cells: pd.Series) -> pd.Series:
        return attrgetter(self.method)(cells)(*self.arguments, **self.options)

    def __str__(self) -> str:
        options = [f"{name}={literal(value)}" for name, value in self.options.items()]
        return f".{self.method}({', '.join([*map(literal, self.arguments), *options])})"


def step(method: str, *arguments: object, **options: object) -> Step:
    return Step(method, arguments, options)


def literal(value: object) -> str:
    """Code for a value. Text goes through `repr`, so it stays text."""
    if isinstance(value, Step):
        return f"lambda cells: cells{value}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, type | FunctionType):
        return f"pd.{value.__name__}" if value.__module__.startswith("pandas") else value.__name__
    code = repr(value)
    if isinstance(value, float):
        return code.replace("nan", "np.nan").replace("inf", "np.inf")
    return f'"{code[1:-1]}"' if isinstance(value, str) and '"' not in code else code


@dataclass(frozen=True, eq=False)
class Cleaned:
    """A column, and the method calls that made it from the file's cells."""

    values: pd.Series
    steps: tuple[Step, ...] = ()

    def then(self, method: str, *arguments: object, **options: object) -> "Cleaned":
        taken = Step(method, arguments, options)
        return Cleaned(taken(self.values), (*self.steps, taken))

    def if_needed(self, *steps: Step) -> "Cleaned":
        """Takes each step in turn, unless it changes nothing."""
        column = self
        for each in steps:
            if not (values := each(column.values)).equals(column.values):
                column = Cleaned(values, (*column.steps, each))
        return column

    def keeping(self, pattern: str) -> "Cleaned":
        """Blanks the cells that do not match."""
        return self.if_needed(step("where", step("str.fullmatch", pattern, na=False)))


def removing(text: str) -> Step:
    return step("str.replace", text, "")


def rewriting(pattern: str, replacement: str) -> Step:
    return step("str.replace", pattern, replacement, regex=True)


def natural(cells: pd.Series) -> Cleaned:
    """The cells in the type that they share, if they share one."""
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return Cleaned(cells).then("astype", object).then("infer_objects")
    return Cleaned(cells).if_needed(step("infer_objects"))


def as_text(column: Cleaned) -> Cleaned:
    return column if column.values.dtype == "str" else column.then("pipe", spelled)


def trimmed(column: Cleaned) -> Cleaned:
    """Text that looks the same becomes the same, and an empty cell is missing."""
    text = as_text(column)
    if all((text_of(cell) or None) == cell for cell in text.values.dropna().unique().tolist()):
        return text
    tidying = step("str.normalize", "NFC"), step("str.strip"), step("pipe", single_spaced)
    return text.if_needed(*map(removing, INVISIBLE), *tidying, step("mask", step("eq", "")))


# The script holds the source of those below that it uses, so they may use only pandas.


def spelled(cells: pd.Series) -> pd.Series:
    text = [
        x if isinstance(x, str) else str(x).removesuffix(".0").removesuffix(" 00:00:00")
        for x in cells.array
    ]
    return pd.Series(text, cells.index, dtype="str").where(cells.notna())


def single_spaced(cells: pd.Series) -> pd.Series:
    return cells.str.split().str.join(" ").astype(cells.dtype)


def decimal_comma(cell: object) -> object:
    return str(cell).replace(".", ",") if isinstance(cell, float) else cell


def respelled(cells: pd.Series, old: tuple[str, ...], new: tuple[str, ...]) -> pd.Series:
    return cells.map(dict(zip(old, new, strict=True))).fillna(cells)


HELPERS = spelled, single_spaced, decimal_comma, respelled
