"""What the reading of one program records, and one call as the libraries' rules see it."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal

from .results import Place
from .rows import Part
from .values import Choice, Learning, Prediction, Score, Value

Scope = dict[str, Value]


@dataclass(eq=False)
class Trace:
    scores: list[Score] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    described: set[Score] = field(default_factory=set)  # by their mean, or by both extremes
    extremes: dict[Score, bool] = field(default_factory=dict)  # whether it was the maximum
    predictions: list[Score] = field(default_factory=list)  # a stand-in for each, scored or not
    set_aside: list[Score] = field(default_factory=list)  # a stand-in for each split's test rows
    shown: dict[int, list[Score]] = field(default_factory=lambda: defaultdict(list))  # by cell
    origins: dict[int, str] = field(default_factory=dict)  # of tables, if a call was not followed
    unread: list[Place] = field(default_factory=list)
    undefined: int = 0  # names that were used before they had a value
    scopes: list[Scope] = field(default_factory=lambda: [{}])  # all that are alive
    loops: int = 0
    is_plotting: bool = False
    _tables: Iterator[int] = field(default_factory=count)

    def afresh(self) -> "Trace":
        """With the same names, and nothing else recorded."""
        return Trace(scopes=self.scopes, _tables=self._tables)

    def table(self) -> Value:
        """Rows that have not been seen before."""
        number = next(self._tables)
        return Value(frozenset({Part(number)}), column=f"#{number}")

    def lost(self, name: str) -> Value:
        """What a call gives that cannot be followed."""
        table = self.table().marked("vague")
        self.origins[min(table.rows).table] = name
        return table

    @property
    def unknown(self) -> set[str]:
        """The calls that were not followed, but for those that no score depends on."""
        used = {part.table for each in self.scores for part in each.rows}
        return {name for table, name in self.origins.items() if table in used or not used}

    def with_rows(self, value: Value) -> Value:
        """What is split or fitted is a table, however it was made."""
        if value.rows:
            return value
        return self.change(value, replace(value, rows=self.table().rows))

    def change(self, old: Value, new: Value) -> Value:
        """In place, so under every name that it has, and in every list."""
        for scope in self.scopes:
            for name, each in scope.items():
                if each is old:
                    scope[name] = new
                elif each.items and old in each.items:
                    items = tuple(new if item is old else item for item in each.items)
                    scope[name] = replace(each, items=items)
        return new

    def score(
        self,
        kind: Literal["held", "folds", "best", "watched"],
        prediction: Prediction,
        place: Place,
        **facts: bool,
    ) -> Value:
        score = Score(kind, prediction, place, len(self.scores), self.loops > 0, **facts)
        self.scores.append(score)
        return Value(scores=frozenset({score}))

    def choose(self, among: Value, place: Place) -> list[Choice]:
        """The choice that picking from these scores makes, if they are of several candidates."""
        scores = frozenset(s for s in among.scores if not (s.is_table or s.is_on_training_rows))
        fits = {each.prediction.fit for each in scores}
        is_several = len(fits) > 1 or any(each and each.in_loop for each in fits)
        if self.is_plotting or not (is_several or any(each.is_cut for each in scores)):
            return []
        rows = frozenset(part for each in scores for part in each.rows)
        self.choices.append(Choice("code", rows, place, len(self.scores), scores))
        return self.choices[-1:]


@dataclass(frozen=True)
class Call:
    name: str
    args: list[Value]
    keywords: dict[str, Value]
    node: ast.Call
    place: Place
    trace: Trace
    enter: Callable[[Value, list[Value], Scope], Value]  # one of the user's functions

    @property
    def given(self) -> list[Value]:
        return [*self.args, *self.keywords.values()]

    def arg(self, position: int, *names: str) -> Value | None:
        """A negative position is for an argument that is only given by name."""
        named = (self.keywords[name] for name in names if name in self.keywords)
        return self.args[position] if 0 <= position < len(self.args) else next(named, None)

    def constant(self, position: int, name: str, default: object = None) -> object:
        return each.constant if (each := self.arg(position, name)) else default

    def source(self, position: int = 0) -> ast.AST | None:
        """The code of an argument."""
        nodes = [*self.node.args, *(each.value for each in self.node.keywords)]
        return nodes[position] if position < len(nodes) else None

    def learning(
        self, kind: str, data: Value, step: str = "", source: ast.AST | None = None
    ) -> Learning:
        return Learning(
            kind, data.rows, self.place, step or self.name, source or self.source(), data.by
        )
