"""What is known of a value without computing it: its rows, and the rows that it has learnt from."""

import ast
from dataclasses import dataclass, field, replace
from itertools import count
from operator import attrgetter
from typing import Any, Literal

from .results import Place
from .rows import Rows, lie_within, steps_of

Mark = Literal[
    "varies",  # with the turns of a loop
    "vague",  # its rows were picked in a way that was not followed
    "dated",
    "lagged",  # its rows are a series in time
    "listed",  # a collection, as of several scores
    "compared",  # predictions beside the truth, whose mean is a score
    "cut",  # predictions at a threshold that varies
    "element",  # one row or cell
    # These do not spread to what is computed from the value.
    "mask",
    "names",
    "positions",
    "sorted",
    "window",
]
_LOCAL: frozenset[Mark] = frozenset({"mask", "names", "positions", "sorted", "window"})
_ORDER = attrgetter("order")
ANY_TARGET = "*"


@dataclass(frozen=True)
class Learning:
    """A step that learnt from some rows.

    Its `kind` is a role in `libraries.toml`, "statistic" or "copies". A "ranking" of the columns
    is harmless until it picks some, which are then "ranked".
    """

    kind: str
    rows: Rows
    place: Place
    step: str  # the function, or what the code calls the estimator
    source: ast.AST | None = field(compare=False)
    by: frozenset[str] = frozenset()  # the columns by which it grouped, picked or ranked
    into: frozenset[str] | None = None  # the only columns that it has changed


@dataclass(frozen=True, eq=False)
class Choice:
    """Some rows picked one of several candidates."""

    how: Literal["code", "search", "stopping"]
    rows: Rows
    place: Place
    time: int  # how many scores came before it
    among: frozenset["Score"] = frozenset()
    source: ast.AST | None = None


@dataclass(frozen=True, eq=False)
class Fit:
    model: "Estimator"
    features: "Value"
    target: "Value"
    place: Place
    source: ast.AST | None
    in_loop: bool = False


@dataclass(frozen=True, eq=False)
class Prediction:
    fit: Fit | None
    features: "Value"
    source: ast.AST | None
    order: int = field(default_factory=count().__next__)  # of several in a value, the last counts


@dataclass(frozen=True, eq=False)
class Score:
    kind: Literal["held", "folds", "best", "watched"]
    prediction: Prediction
    place: Place
    time: int
    in_loop: bool
    is_table: bool = False  # a report or a confusion matrix
    is_cut: bool = False

    @property
    def rows(self) -> Rows:
        return self.prediction.features.rows

    @property
    def learnt(self) -> frozenset[Learning | Choice]:
        fit, own = self.prediction.fit, self.prediction.features.learnt
        return own | fit.features.learnt | fit.model.learnt if fit else own

    @property
    def varied(self) -> set[str]:
        """The settings of its model that change with the turns of a loop."""
        settings = self.prediction.fit.model.settings if self.prediction.fit else {}
        return {name for name, each in settings.items() if "varies" in each.marks}

    @property
    def is_of_a_sweep(self) -> bool:
        return self.in_loop and bool(self.varied)

    @property
    def is_on_training_rows(self) -> bool:
        if (fit := self.prediction.fit) is None:
            return False
        return lie_within(self.rows, fit.features.rows) or lie_within(fit.features.rows, self.rows)

    @property
    def is_of_test_rows(self) -> bool:
        """Whether its rows were set aside, though the model was then fitted on all of them."""
        if (fit := self.prediction.fit) is None or not lie_within(self.rows, fit.features.rows):
            return False
        sides = steps_of(self.rows) - steps_of(fit.features.rows)
        return any(split.kind == "holdout" and side == "test" for split, side in sides)


@dataclass(eq=False)
class Estimator:
    """Anything that is fitted. Unlike a value, it changes in place."""

    name: str
    roles: frozenset[str]
    settings: dict[str, "Value"] = field(default_factory=dict)
    learnt: frozenset[Learning | Choice] = frozenset()
    fit: Fit | None = None


@dataclass(frozen=True, eq=False)
class Value:
    rows: Rows = frozenset()
    learnt: frozenset[Learning | Choice] = frozenset()
    scores: frozenset[Score] = frozenset()
    marks: frozenset[Mark] = frozenset()
    prediction: Prediction | None = None
    thing: Any = None  # an estimator, or the user's own function, class or object
    # The rest is forgotten by any operation that is not known to keep it.
    constant: object = ...
    items: tuple["Value", ...] | None = None
    keys: tuple["Value", ...] | None = None  # of a dictionary
    path: str = ""  # of something imported
    column: str = ""  # the one column that it is
    only: frozenset[str] | None = None  # all its columns
    without: frozenset[str] | None = None  # it has all of a file's columns but these
    by: frozenset[str] = frozenset()
    made_at: Place | None = None  # where its columns were last picked

    def marked(self, *marks: Mark) -> "Value":
        return replace(self, marks=self.marks | {*marks})

    def unmarked(self, *marks: Mark) -> "Value":
        return replace(self, marks=self.marks - {*marks})

    def learning(self, *more: Learning | Choice) -> "Value":
        return replace(self, learnt=self.learnt | {*more})

    @property
    def names(self) -> frozenset[str] | None:
        """The columns that it spells out, if that is all that it does."""
        if isinstance(self.constant, str):
            return frozenset({self.constant})
        spelt = [each.names for each in self.items or ()]
        return frozenset().union(*filter(None, spelt)) if spelt and all(spelt) else None

    def has_column(self, name: str) -> bool:
        """False if that is not certain."""
        return (
            name in self.only
            if self.only
            else self.without is not None and name not in self.without
        )


def join(*values: Value) -> Value:
    """Something that is made from all of these."""
    return Value(
        frozenset().union(*(each.rows for each in values)),
        frozenset().union(*(each.learnt for each in values)),
        frozenset().union(*(each.scores for each in values)),
        frozenset().union(*(each.marks for each in values)) - _LOCAL,
        max(filter(None, (each.prediction for each in values)), key=_ORDER, default=None),
        next((each.thing for each in reversed(values) if each.thing), None),
    )


def derived(*values: Value) -> Value:
    """The same, row by row, so it has the rows of the first that has any."""
    return replace(
        join(*values), rows=next((each.rows for each in values if each.rows), frozenset())
    )


def listing(*items: Value) -> Value:
    return replace(join(*items).marked("listed").unmarked("element"), items=items)
