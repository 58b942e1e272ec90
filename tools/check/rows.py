"""Which rows a value holds: of which table, and on which side of which splits."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .results import Place

_MOST_PARTS = 16


@dataclass(frozen=True)
class Split:
    """Two splits with one key deal the rows alike. A filter is keyed by what it tests."""

    kind: Literal["holdout", "folds", "position", "filter"]
    key: Hashable
    place: Place = field(compare=False)
    is_shuffled: bool = field(default=False, compare=False)
    varies: bool = field(default=False, compare=False)  # with the turns of a loop
    is_grouped: bool = field(default=False, compare=False)


Step = tuple[Split, str]  # and the side


class Part(NamedTuple):
    table: int
    steps: frozenset[Step] = frozenset()


Rows = frozenset[Part]


def taking(rows: Rows, *steps: Step) -> Rows:
    return frozenset(Part(part.table, part.steps | {*steps}) for part in list(rows)[:_MOST_PARTS])


def steps_of(rows: Rows) -> set[Step]:
    return {step for part in rows for step in part.steps}


def splits_of(rows: Rows) -> list[Split]:
    """Without the filters, and the last in the code first."""
    splits = {split for split, _ in steps_of(rows) if split.kind != "filter"}
    return sorted(splits, key=lambda each: (each.kind != "position", each.place), reverse=True)


def may_share(a: Rows, b: Rows) -> bool:
    """Whether no split keeps some of them apart."""
    return any(_meet(one, other) for one in a for other in b)


def share(a: Rows, b: Rows) -> bool:
    """Whether some of one lie within the other, filters aside."""

    def nested(one: Part, other: Part) -> bool:
        x, y = ({s for s in each.steps if s[0].kind != "filter"} for each in (one, other))
        return x <= y or y <= x

    return any(_meet(one, other) and nested(one, other) for one in a for other in b)


def lie_within(a: Rows, b: Rows) -> bool:
    """Whether all of `a` are certainly among `b`."""
    return bool(a) and all(any(p.table == q.table and q.steps <= p.steps for q in b) for p in a)


def _meet(one: Part, other: Part) -> bool:
    sides = dict(one.steps)
    return one.table == other.table and all(sides.get(s, side) == side for s, side in other.steps)
