"""One check, behind the page and the command alike: a file is read, traced and judged."""

import ast
from collections.abc import Iterator
from pathlib import Path

from . import rules, source, worth
from .interpreter import Function, Interpreter, Object
from .results import Place, Report
from .source import Cell
from .trace import Trace
from .values import Value

_BUDGET, _BUDGET_PER_LINE = 20_000, 20  # expressions


def check_file(path: Path) -> Report:
    try:
        with path.open("rb") as file:
            return check(file.read(source.MAX_BYTES + 1), str(path))  # enough to refuse a larger
    except OSError:
        return Report(str(path), refusal="unopened")


def check(data: bytes, path: str) -> Report:
    try:
        cells, is_notebook = source.read(data, path)
    except source.Refused as refusal:
        return Report(path, refusal=str(refusal))
    reader, is_reordered = _in_order(cells)
    traces = [reader.trace] if reader.trace.scores else [reader.trace, *_functions(reader)]
    traces = [each for each in traces if each.scores] or traces[:1]
    scores = {score.place for each in traces for score in each.scores}
    unread = {Place(cell.number, line) for cell in cells for line in cell.unread}
    return Report(
        path,
        [cell.lines for cell in cells],
        is_notebook,
        rules.findings([fault for each in traces for fault in rules.faults(each)], scores),
        sorted(scores),
        sorted(unread.union(*(each.unread for each in traces))),
        sorted({name for each in traces for name in each.unknown}),
        worth.tested(cells, traces[0]),
        is_reordered,
    )


def _in_order(cells: list[Cell]) -> tuple[Interpreter, bool]:
    """As they were run, if that is known. A gap in the counts means that a cell was run again."""
    written = _read(cells)
    counts = [cell.count for cell in cells if cell.count is not None]
    if counts == sorted(counts):
        return written, False
    last, when = 0, {}
    for cell in cells:  # one that was never run follows its neighbour
        when[cell] = last = cell.count or last
    run = _read(sorted(cells, key=when.__getitem__))
    has_no_gap = len(set(counts)) == len(counts) == max(counts) - min(counts) + 1
    is_better = run.trace.undefined < written.trace.undefined + has_no_gap
    return (run, True) if is_better else (written, False)


def _read(cells: list[Cell]) -> Interpreter:
    reader = Interpreter(_BUDGET + _BUDGET_PER_LINE * sum(len(cell.lines) for cell in cells))
    for cell in cells:
        reader.run_cell(cell.number, cell.body)
    return reader


def _functions(reader: Interpreter) -> Iterator[Trace]:
    """In a file that only defines things, each function that no other calls is a program.

    So is each class, with its methods in the order that they are written.
    """
    own = [each for each in reader.defined if each not in reader.entered]
    calls = (node for each in own for node in ast.walk(each.node) if isinstance(node, ast.Call))
    called = {getattr(node.func, "id", "") for node in calls}
    for function in own:
        if getattr(function.node, "name", "") not in called:
            reader.trace = reader.trace.afresh()
            with reader.passing_over(Place(function.cell, function.node.lineno)):
                reader.enter(Value(thing=function), [], {})
            yield reader.trace
    for each in [each for each in reader.names.values() if isinstance(each.thing, Object)]:
        reader.trace, instance = reader.trace.afresh(), Value(thing=Object({**each.thing.members}))
        for method in each.thing.members.values() if each.thing.is_class else ():
            if isinstance(function := method.thing, Function) and function not in reader.entered:
                with reader.passing_over(Place(function.cell, function.node.lineno)):
                    reader.enter(method, [instance], {})
        yield reader.trace
