"""The accuracies in a notebook's saved output, where the size of the test set is certain."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .results import Tested
from .rows import Rows, splits_of
from .source import Cell
from .trace import Trace

_REPORT = re.compile(r"^ *accuracy +([01]\.\d{1,9}) +(\d{1,9}) *$", re.MULTILINE)
_MATRIX = re.compile(r"\[(\[[\d\s,]+\](?:[\s,]*\[[\d\s,]+\])+)\]")
_LONGEST_OUTPUT = 100_000  # letters


class Count(NamedTuple):
    cell: int
    rows: int
    right: range  # a report's rounded accuracy may fit several counts


def tested(cells: list[Cell], trace: Trace) -> list[Tested]:
    """A cell counts only if every report or matrix that it shows is known to be of test rows."""
    by_rows: dict[Rows, list[Count]] = {}
    for cell in cells:
        shown, counts = (
            trace.shown.get(cell.number, []),
            list(_counts(cell)),
        )
        if len({each.rows for each in shown}) == 1:
            shown = shown[:1] * len(counts)
        for score, count in zip(shown, counts, strict=True) if len(shown) == len(counts) else ():
            is_repeated = any(each.varies for each in splits_of(score.rows))
            if score.prediction.fit and not (score.is_on_training_rows or is_repeated):
                by_rows.setdefault(score.rows, []).append(count)
    return [_summed_up(each) for each in by_rows.values() if len({c.rows for c in each}) == 1]


def _counts(cell: Cell) -> Iterator[Count]:
    output = cell.output[:_LONGEST_OUTPUT]
    for found in sorted([*_REPORT.finditer(output), *_MATRIX.finditer(output)], key=re.Match.start):
        if found.re is _REPORT:
            rows, half = int(found[2]), 0.5 * 10 ** (2 - len(found[1])) + 1e-12
            low, high = (float(found[1]) + side * half for side in (-1, 1))
            right = range(max(0, -int(-low * rows // 1)), min(rows, int(high * rows)) + 1)
        else:
            matrix = [re.findall(r"\d{1,9}", line) for line in found[1].split("]")[:-1]]
            if any(len(line) != len(matrix) for line in matrix):
                continue
            rows = sum(int(each) for line in matrix for each in line)
            right = range(hits := sum(int(line[n]) for n, line in enumerate(matrix)), hits + 1)
        if rows and right:
            yield Count(cell.number, rows, right)


def _summed_up(counts: list[Count]) -> Tested:
    """A report and a matrix that agree are taken for one model."""
    exact = {each.right[0] for each in counts if len(each.right) == 1}
    rough = (each.right for each in counts if not any(known in each.right for known in exact))
    doubts = dict.fromkeys(exact, 0) | {each[len(each) // 2]: len(each) // 2 for each in rough}
    return Tested(counts[0].cell, counts[0].rows, sorted(doubts, reverse=True), doubts[max(doubts)])
