"""Reads numbers as people write them."""

import re

import numpy as np
import pandas as pd

from .cells import INVISIBLE
from .steps import Cleaned, as_text, decimal_comma, removing, rewriting, step

TO_SECONDS = step("dt.total_seconds")
DURATION = r"-?[0-9]+ days?|(?:-?[0-9]+ days?,? \+?)?[0-9]+:[0-5][0-9]:[0-5][0-9](?:\.[0-9]+)?"
MEASURE = r"^ *[-+]?[0-9][0-9.,]* ?(kg|mg|g|lbs?|oz|km|cm|mm|m|ft|mi|ml|mL|L|ms|min|°C|°F)\s*$"
# Each sign, and its unit. Signs are dropped, so 12% is 12.
_SIGNS = {sign: sign for sign in ("%", "$", "€", "£", "¥", "₹", "₩", "CHF")}
_SIGNS |= {"USD": "$", "EUR": "€", "GBP": "£", "CNY": "¥", "RMB": "¥", "元": "¥"}
_TIDYING = (
    step("str.normalize", "NFKC"),
    *map(removing, [*INVISIBLE, *_SIGNS]),
    step("str.strip"),
    rewriting("− ?|- ", "-"),
    rewriting(r"^\(\s*(.*?)\s*\)$", r"-\1"),
    rewriting(r"^(.*[0-9]) ?-$", r"-\1"),
)
_BARE = r"[+-]?[0-9.,]+(?:[eE][+-]?[0-9]+)?"
_PLAIN = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_CLEARLY_A_POINT = r"\.(?!\d{3}(?!\d))|\b0\."
_GROUPING = " '’"
_HIGHEST_NEGATIVE_CODE = -9
_FEWEST_CODES = 3
_FEWEST_OTHERS = 10  # different values
_FAR = 3  # interquartile ranges


def read_numbers(column: Cleaned) -> dict[str, Cleaned]:
    """The column under each decimal mark that may apply. The key is empty if none matters."""
    if column.values.dtype.kind == "m":
        return {"": column.if_needed(TO_SECONDS)}
    if column.values.dtype.kind in "biuf":
        return {"": _finite(column)}
    text = as_text(column)
    written = "\n".join([cell for cell in column.values.tolist() if isinstance(cell, str)])
    # Without a comma, only the likes of 1.234 could mean something else.
    if "," not in written and ("." not in written or re.search(_CLEARLY_A_POINT, written)):
        return {"." if "." in written else "": _parsed(text, ".")}
    respelled = text
    if column.values.dtype == object:  # a workbook's real numbers among its text
        respelled = as_text(column.then("map", decimal_comma, na_action="ignore"))
    return {".": _parsed(text, "."), ",": _parsed(respelled, ",")}


def read_durations(text: Cleaned) -> Cleaned:
    return (
        text.keeping(DURATION).then("pipe", pd.to_timedelta, errors="coerce").if_needed(TO_SECONDS)
    )


def mixed_signs(column: Cleaned) -> list[str]:
    """The signs that were dropped, if they stand for several units."""
    dropped = [sign for sign in _SIGNS if removing(sign) in column.steps]
    return dropped if len({_SIGNS[sign] for sign in dropped}) > 1 else []


def missing_code(values: pd.Series) -> float | None:
    """A repeated value such as -200 or 999 that lies far from the rest, so may mean "missing"."""
    known = values.dropna().to_numpy()
    if known.dtype.kind not in "if" or not len(known):
        return None
    for code in map(float, (known.min(), known.max())):
        others = known[known != code]
        is_usual = code % 1 == 0 and (code <= _HIGHEST_NEGATIVE_CODE or set(f"{code:.0f}") == {"9"})
        repeats = len(known) - len(others) >= _FEWEST_CODES
        if is_usual and repeats and len(np.unique(others)) >= _FEWEST_OTHERS:
            low, first, third, high = np.quantile(others, [0, 0.25, 0.75, 1])
            if max(low - code, code - high) > _FAR * (third - first) or code < 0 <= low:
                return code
    return None


def _finite(column: Cleaned) -> Cleaned:
    column = column.then("astype", float)
    has_infinity = np.isinf(column.values.to_numpy()).any()
    return column.then("replace", (np.inf, -np.inf), np.nan) if has_infinity else column


def _pattern(decimal: str) -> str:
    point, group = re.escape(decimal), re.escape("," if decimal == "." else ".")
    grouped = rf"[1-9]\d{{0,2}}(?:{group}\d{{2,3}})*{group}\d{{3}}"  # in India, by twos
    spaced = rf"\d+(?:[{_GROUPING}]\d{{3}})*"
    number = rf"[+-]?(?:(?:{grouped}|{spaced})(?:{point}\d*)?|{point}\d+)(?:[eE][+-]?\d+)?"
    return number.replace(r"\d", "[0-9]")  # \d means more in Python than in Arrow


def _parsed(text: Cleaned, decimal: str) -> Cleaned:
    cells = text.values
    if decimal == "." and cells.str.fullmatch(_PLAIN, na=True).all():
        return _finite(text)
    odd = cells[~cells.str.fullmatch(_BARE) & cells.str.contains(r"[0-9０-９]")]
    if len(odd):  # the steps are chosen on these alone, which is faster
        text = text.if_needed(*Cleaned(odd).if_needed(*_TIDYING).steps)
    marks = map(removing, _GROUPING + ("," if decimal == "." else "."))
    return _finite(text.keeping(_pattern(decimal)).if_needed(*marks, step("str.replace", ",", ".")))
