"""Reads numbers as people write them."""

import re

import numpy as np

from .cells import INVISIBLE
from .steps import Cleaned, are_few, as_text, removing

TO_FLOAT = ".astype(float)"
COMMA_TO_POINT = '.str.replace(",", ".")'
TO_SECONDS = ".dt.total_seconds()"
DURATION = r"-?[0-9]+ days?|(?:-?[0-9]+ days?,? \+?)?[0-9]+:[0-5][0-9]:[0-5][0-9](?:\.[0-9]+)?"
MEASURE = r"^ *[-+]?[0-9][0-9.,]* ?(kg|mg|g|lbs?|oz|km|cm|mm|m|ft|mi|ml|mL|L|ms|min|°C|°F)\s*$"
# Each sign, and its unit. Signs are dropped, so 12% is 12.
_SIGNS = {sign: sign for sign in ("%", "$", "€", "£", "¥", "₹", "₩", "CHF")}
_SIGNS |= {"USD": "$", "EUR": "€", "GBP": "£", "CNY": "¥", "RMB": "¥", "元": "¥"}
_TIDYING = (
    '.str.normalize("NFKC")',
    *map(removing, [*INVISIBLE, *_SIGNS]),
    ".str.strip()",
    '.str.replace("−", "-")',
    '.str.replace("- ", "-")',
    r'.str.replace(r"^\(\s*(.*?)\s*\)$", r"-\1", regex=True)',
    r'.str.replace(r"^(.*[0-9]) ?-$", r"-\1", regex=True)',
)
_BARE = r"[+-]?[0-9.,]+(?:[eE][+-]?[0-9]+)?"
_PLAIN = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_CLEARLY_A_POINT = r"\.(?!\d{3}(?!\d))|\b0\."
_GROUPING = " '’"


def read_numbers(column: Cleaned) -> dict[str, Cleaned]:
    """The column under each decimal mark that may apply. The key is empty if none matters."""
    if column.values.dtype.kind == "m":
        return {"": column.then(TO_SECONDS)}
    if column.values.dtype.kind in "biuf":
        return {"": _finite(column)}
    text = as_text(column)
    written = "\n".join([cell for cell in column.values.tolist() if isinstance(cell, str)])
    # Without a comma, only the likes of 1.234 could mean something else.
    if "," not in written and ("." not in written or re.search(_CLEARLY_A_POINT, written)):
        return {"." if "." in written else "": _parsed(text, ".")}
    respelled = text
    if column.values.dtype == object:  # a workbook's real numbers among its text
        commas = '.map(lambda x: str(x).replace(".", ",") if isinstance(x, float) else x)'
        respelled = as_text(column.then(f'{commas}.replace("nan", np.nan)'))
    return {".": _parsed(text, "."), ",": _parsed(respelled, ",")}


def read_durations(text: Cleaned) -> Cleaned:
    rule = '.where(lambda cells: cells.str.contains(":|day"))'
    text = text.keeping(text.values.str.fullmatch(DURATION), rule)
    return text.then('.pipe(pd.to_timedelta, errors="coerce")').then(TO_SECONDS)


def mixed_signs(column: Cleaned) -> list[str]:
    """The signs that were dropped, if they stand for several units."""
    dropped = [sign for sign in _SIGNS if removing(sign) in column.steps]
    return dropped if len({_SIGNS[sign] for sign in dropped}) > 1 else []


def _finite(column: Cleaned) -> Cleaned:
    dtype = column.values.dtype
    if isinstance(dtype, np.dtype) and dtype.kind in "iu":  # a script may keep whole numbers
        column = Cleaned(column.values.astype(float), column.steps)
    elif dtype != "float64":
        column = column.then(TO_FLOAT)
    has_infinity = np.isinf(column.values.to_numpy()).any()
    return column.then(".replace([np.inf, -np.inf], np.nan)") if has_infinity else column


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
    pattern = _pattern(decimal)
    good = cells.str.fullmatch(pattern)
    odd = cells[~cells.str.fullmatch(_BARE) & cells.str.contains(r"[0-9０-９]")]
    tidying: tuple[str, ...] = ()
    if len(odd):
        tidied = Cleaned(odd).if_needed(*_TIDYING)
        mended = tidied.values.str.fullmatch(pattern)
        good[odd.index] = mended
        tidying = tidied.steps
        if not mended.all():  # a step that only alters slips is not needed
            tidying = Cleaned(odd[mended]).if_needed(*tidying).steps
    rule = f'.where(lambda cells: cells.str.fullmatch(r"{pattern}"))'
    if are_few(cells[~good].dropna().unique().tolist()):
        text = text.keeping(good, rule).if_needed(*tidying)
    else:
        text = text.if_needed(*tidying, rule)
    marks = _GROUPING + ("," if decimal == "." else ".")
    return _finite(text.if_needed(*map(removing, marks), COMMA_TO_POINT))
