"""Finds the encoding and the separator of a text file."""

import codecs
import csv
import io
import re
from collections import Counter
from itertools import islice
from math import inf

import charset_normalizer

from ...from_core import InputError
from .table import Note

SEPARATORS = ("\t", ";", "|", ",")  # ties go to the first, since commas also occur in numbers
SEPARATOR_LINE = r'(?i)"?sep=(.)"?[,;\t]*\s*$'
# Each encoding's handicap, added to the library's measure of mess. Ties go to the first.
# A table has few words, so several encodings often read it equally well.
_ENCODINGS = {
    **dict.fromkeys(["ascii", "utf_8"], -1.0),
    **dict.fromkeys(["gb18030", "cp1252"], 0.0),
    **dict.fromkeys(["big5", "cp932", "cp1251"], 0.1),
    **dict.fromkeys(["utf_16", "utf_32", "utf_16_le", "utf_16_be"], 0.1),
}
_MEASURED = 2**16  # bytes
_ENDS = 4096  # characters at each end of the file that are searched for control characters
_MOST_CONTROLS = 0.02
_SAMPLE = 2**20  # characters
_SAMPLE_LINES = 200
_LEAST_EVEN = 0.2  # the share of rows that a separator must cut alike


def decoded(data: bytes, hint: str | None, notes: list[Note]) -> tuple[str, str]:
    """The file's text, and its encoding."""
    encoding = hint or _find_encoding(data)
    try:
        text = codecs.getincrementaldecoder(encoding)().decode(data, final=True)  # as pandas does
    except UnicodeError:
        _check_text(data[:_ENDS].decode(encoding, "replace"))
        raise InputError(
            f"The file is not valid {encoding} text. Choose another encoding, or save it as UTF-8.",
            "wrong_encoding",
            encoding=encoding,
        ) from None
    _check_text(text[:_ENDS])
    _check_text(text[-_ENDS:])
    if not hint and not encoding.startswith("utf"):
        notes.append(Note("encoding-guessed", {"encoding": encoding}))
    return text, encoding


def _find_encoding(data: bytes) -> str:
    handicaps = _ENCODINGS
    if b"\0" not in data[:_MEASURED]:  # so it is not UTF-16, which can pass for UTF-8
        handicaps = handicaps | {"utf_8": -inf}
        # A few telling lines would be drowned by the numbers, so they are measured alone.
        data = b"".join(line for line in io.BytesIO(data) if not line.isascii())
        data *= _ENDS // max(len(data), 1) + 1
    # The usual threshold suits prose, and refuses a table that is full of signs.
    matches = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=_MEASURED, threshold=inf, cp_isolation=list(handicaps)
    )
    found = {name: match for match in matches for name in match.could_be_from_charset}
    best = min(
        (name for name in handicaps if name in found),
        key=lambda name: (found[name].chaos + handicaps[name], -found[name].coherence),
        default="ascii",
    )
    return "utf-8" if best == "ascii" else codecs.lookup(best).name


def _check_text(text: str) -> None:
    if len(re.findall("[\0-\x08\x0e-\x19]", text)) > len(text) * _MOST_CONTROLS:
        raise binary_file()


def binary_file() -> InputError:
    return InputError(
        "The file is binary, and is not a table. Save it as CSV, TSV, Excel or Parquet.", "binary"
    )


def find_separator(text: str) -> str:
    """The one that a `sep=` line names, or else the one that gives the most even rows."""
    text = text[:_SAMPLE].lstrip("\ufeff")
    lines = list(islice(io.StringIO(text, newline=None), _SAMPLE_LINES))
    if lines and (declared := re.match(SEPARATOR_LINE, lines[0])):
        return declared[1]
    if re.match(r'\s*(<[?!]|<html|<table|\[?\s*\{\s*")', text, re.IGNORECASE):
        raise InputError(
            "The file holds JSON, XML or a web page. Save it as CSV, TSV, Excel or Parquet.",
            "not_a_table",
        )
    csv.field_size_limit(2**30)

    def evenness(separator: str) -> float:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in rows if row)
        even = max((count for width, count in widths.items() if width > 1), default=0)
        return even / max(widths.total(), 1)

    best = max(SEPARATORS, key=evenness)
    return best if evenness(best) > _LEAST_EVEN else ","
