"""The text of single cells, and the names of columns."""

from collections.abc import Iterable, Sequence
from unicodedata import normalize

import pandas as pd

INVISIBLE = "\u200b\ufeff\0\x1a"  # the last one ends an old DOS file
_WITHOUT_INVISIBLE = dict.fromkeys(map(ord, INVISIBLE))


def text_of(cell: object) -> str:
    """A cell without stray spaces. A missing one is empty."""
    if isinstance(cell, str):
        return " ".join(normalize("NFC", cell).translate(_WITHOUT_INVISIBLE).split())
    if pd.isna(cell) is True:
        return ""
    return str(cell).removesuffix(".0").removesuffix(" 00:00:00")


def filled(row: Iterable[object]) -> bool:
    return any(map(text_of, row))


def names_of(header: Sequence[object]) -> list[str]:
    """A name of its own for each column."""
    given = [
        " ".join(map(text_of, name if isinstance(name, tuple) else [name])).strip()
        for name in header
    ]
    names: list[str] = []
    taken, reserved = set(), set(given)
    for position, wanted in enumerate(given, 1):
        name = stem = wanted or f"column {position}"
        copy = 1
        while name in taken or (name != wanted and name in reserved):
            copy += 1
            name = f"{stem} ({copy})"
        names.append(name)
        taken.add(name)
    return names
