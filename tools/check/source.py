"""Turns a file into cells of Python, leaving out what only Jupyter understands."""

import ast
import json
import re
import textwrap
import warnings
from dataclasses import dataclass
from typing import Any

MAX_BYTES = 50 * 2**20
MAX_CODE = 10**6  # letters
MAX_DEPTH = 200
_MOST_REPARSED = 2 * MAX_CODE
_MAGIC = re.compile(r"\s*(?:[\w, ]+=\s*)?[%!?]|.*\?\s*$|(?:pip3?|conda|cd|ls|cat|mkdir|wget) ")
_TIMED = re.compile(r"%%?(?:time|timeit|capture|prun)\b")
_OLD_PRINT = re.compile(r"(\s*print) +([^(#][^#]*)")


class Refused(Exception):
    """The file is not read at all. The argument is the reason's key."""


@dataclass(eq=False)
class Cell:
    number: int
    lines: list[str]
    count: int | None  # when it was last run
    output: str
    body: list[ast.stmt]
    unread: list[int]  # lines, or 0 for the whole cell


def read(data: bytes, name: str) -> tuple[list[Cell], bool]:
    """The code cells, and whether they are a notebook's."""
    if len(data) > MAX_BYTES:
        raise Refused("too_large")
    text = data.decode(json.detect_encoding(data), "replace")
    if "\0" in text:
        raise Refused("binary")
    is_notebook = name.lower().endswith(".ipynb") or bool(
        re.match(r'\s*\{\s*"(cells|metadata)"', text)
    )
    found = _code_cells(text) if is_notebook else [(text, None, "")]
    if sum(len(code) for code, _, _ in found) > MAX_CODE:
        raise Refused("too_long")
    cells = []
    for number, (code, count, output) in enumerate(found, 1):
        lines = re.split("\r\n?|\n", code)
        cells.append(Cell(number, lines, count, output, *_parsed(lines)))
    if not is_notebook and cells[0].unread == [0]:
        raise Refused("unreadable")
    return cells, is_notebook


def _code_cells(text: str) -> list[tuple[str, int | None, str]]:
    def printed(output: Any) -> str:
        return "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))

    try:
        book = json.loads(text)
        cells = book["cells"] if "cells" in book else book["worksheets"][0]["cells"]
        return [
            (
                "".join(cell.get("source") or cell.get("input") or ""),
                count if isinstance(count := cell.get("execution_count"), int) else None,
                "".join(map(printed, cell.get("outputs") or [])),
            )
            for cell in cells
            if cell["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Refused("damaged") from None


def _parsed(original: list[str]) -> tuple[list[ast.stmt], list[int]]:
    """The statements, and the lines that were passed over. Each line keeps its number."""
    code = "\n".join(original)
    if code.lstrip().startswith("%%") and not _TIMED.match(code.lstrip()):
        return [], []  # a cell in another language
    lines, unread = textwrap.dedent(code).split("\n"), []
    for _ in range(min(len(lines) + 1, 1 + _MOST_REPARSED // (len(code) + 1))):
        try:
            with warnings.catch_warnings(action="ignore"):
                body = ast.parse("\n".join(lines)).body
        except SyntaxError as error:
            number = min(error.lineno or 1, len(lines))
            if (line := _mended(lines[number - 1])) is None:
                unread.append(number)
                line = _blank(lines[number - 1])
            lines[number - 1] = line
        except (RecursionError, MemoryError, ValueError):
            break
        else:
            deep = [each for each in body if _depth(each) > MAX_DEPTH]
            kept = [each for each in body if each not in deep]
            return kept, sorted({*unread, *(each.lineno for each in deep)})
    return [], [0]


def _mended(line: str) -> str | None:
    if _TIMED.match(line.lstrip()) and not line.lstrip().startswith("%%"):
        return re.sub(r"%\w+\s*", "", line, count=1)
    if _MAGIC.match(line):
        return _blank(line)
    return f"{old[1]}({old[2]})" if (old := _OLD_PRINT.match(line)) else None


def _blank(line: str) -> str:
    """It may be a block's only statement. If even `pass` is out of place there, nothing is left."""
    return "" if line.strip() == "pass" else line[: len(line) - len(line.lstrip())] + "pass"


def _depth(statement: ast.AST) -> int:
    depth, level = 0, [statement]
    while level and depth <= MAX_DEPTH:
        depth, level = depth + 1, [each for node in level for each in ast.iter_child_nodes(node)]
    return depth
