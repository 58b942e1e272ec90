"""Cleans a column in small pandas steps. A step is code, so the user's script shows what ran."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .cells import INVISIBLE, text_of

_LONGEST_LIST = 70  # characters


@dataclass(frozen=True, eq=False)
class Cleaned:
    """A column, and the method calls that made it from the file's cells."""

    values: pd.Series
    steps: tuple[str, ...] = ()

    def then(self, step: str) -> "Cleaned":
        """Text from the file may enter a step only through `literal`."""
        values = eval(f"column{step}", {"pd": pd, "np": np, "column": self.values})
        return Cleaned(values, (*self.steps, step))

    def if_needed(self, *steps: str) -> "Cleaned":
        """Takes each step in turn, unless it changes nothing."""
        column = self
        for step in steps:
            after = column.then(step)
            if not after.values.equals(column.values):
                column = after
        return column

    def keeping(self, good: pd.Series, rule: str) -> "Cleaned":
        """Blanks all other cells, by name if they are few, or else by the rule."""
        others = sorted(self.values[~good].dropna().unique())
        if not others:
            return self
        return self.then(blanking(others) if are_few(others) else rule)


def are_few(words: Sequence[str]) -> bool:
    """Whether a step can list them. Otherwise it gives a rule."""
    return sum(len(word) + len('"", ') for word in words) <= _LONGEST_LIST


def literal(value: object) -> str:
    """Code for a value. It goes through `repr`, so text from the file stays text."""
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    code = repr(value)
    return f'"{code[1:-1]}"' if isinstance(value, str) and '"' not in code else code


def blanking(words: list[str]) -> str:
    return f".replace({literal(words)}, np.nan)"


def removing(text: str) -> str:
    return f'.str.replace({literal(text)}, "")'


def natural(cells: pd.Series) -> Cleaned:
    """The cells in the type that they share, if they share one."""
    column = Cleaned(cells)
    if cells.dtype == object or isinstance(cells.dtype, pd.CategoricalDtype):
        inferred = column.then(".astype(object).infer_objects()")
        return column if inferred.values.dtype == cells.dtype else inferred
    return column


def as_text(column: Cleaned) -> Cleaned:
    dtype = column.values.dtype
    if dtype == "str":
        return column
    if dtype.kind in "Omc":
        spell = "str"
        if any(isinstance(cell, float) and cell.is_integer() for cell in column.values):
            spell = 'lambda x: x if isinstance(x, str) else str(x).removesuffix(".0")'
        column = column.then(f'.astype(object).map({spell}, na_action="ignore")')
    column = column.then('.astype("str")')
    return column.if_needed('.str.removesuffix(".0")') if dtype.kind == "f" else column


def trimmed(column: Cleaned) -> Cleaned:
    """Text that looks the same becomes the same, and an empty cell is missing."""
    text = as_text(column)
    cells = text.values.dropna().unique().tolist()
    untidy = [cell for cell in cells if (text_of(cell) or None) != cell]
    if not untidy:
        return text
    needed = Cleaned(pd.Series(untidy, dtype="str")).if_needed(
        *map(removing, INVISIBLE),
        '.str.normalize("NFC")',
        ".str.strip()",
        '.map(lambda cell: " ".join(cell.split()), na_action="ignore").astype("str")',
        '.replace("", np.nan)',
    )
    return text.if_needed(*needed.steps)
