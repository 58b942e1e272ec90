"""Finds the encoding and the separator of a text file."""

import codecs
import csv
import io
import re
from collections import Counter
from itertools import islice
from math import inf

import charset_normalizer

from ..refusals import refusal
from .table import Note

SEPARATORS = ("\t", ";", "|", ",")  # ties go to the first, since commas also occur in numbers
SEPARATOR_LINE = r'(?i)"?sep=(.)"?[,;\t]*\s*$'
# With more to choose from, the library mistakes one for another: cp949 would take Chinese files.
_ENCODINGS = [
    *("utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be"),
    *("gb18030", "cp1252", "big5", "cp932", "cp1251"),
]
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
        raise refusal("wrong_encoding", encoding=encoding) from None
    _check_text(text[:_ENDS])
    _check_text(text[-_ENDS:])
    if not hint and encoding not in ("utf-8", "utf-16", "utf-32"):
        notes.append(Note("encoding-guessed", {"encoding": encoding}))
    return text, encoding


def _find_encoding(data: bytes) -> str:
    # The usual threshold suits prose, and refuses a table that is full of signs.
    best = charset_normalizer.from_bytes(data, threshold=inf, cp_isolation=_ENCODINGS).best()
    return codecs.lookup(best.encoding).name if best else "utf-8"


def _check_text(text: str) -> None:
    if len(re.findall("[\0-\x08\x0e-\x19]", text)) > len(text) * _MOST_CONTROLS:
        raise refusal("binary")


def find_separator(text: str) -> str:
    """The one that a `sep=` line names, or else the one that gives the most even rows."""
    text = text[:_SAMPLE].lstrip("\ufeff")
    lines = list(islice(io.StringIO(text, newline=None), _SAMPLE_LINES))
    if lines and (declared := re.match(SEPARATOR_LINE, lines[0])):
        return declared[1]
    if re.match(r'\s*(<[?!]|<html|<table|\[?\s*\{\s*")', text, re.IGNORECASE):
        raise refusal("not_a_table")
    csv.field_size_limit(2**30)

    def evenness(separator: str) -> float:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in rows if row)
        even = max((count for width, count in widths.items() if width > 1), default=0)
        return even / max(widths.total(), 1)

    best = max(SEPARATORS, key=evenness)
    return best if evenness(best) > _LEAST_EVEN else ","
