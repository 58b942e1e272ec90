"""What each check measured. The values are plain, so that they can be written as JSON."""

from typing import NotRequired, TypedDict


class Copies(TypedDict):
    copies: int  # rows that repeat an earlier one, target included
    conflicts: int  # rows whose twin has another target
    by_chance: float  # repeats that remain when each column is shuffled by itself
    only_class: str | None
    overruled: bool
    apart_from: list[str]  # dates in which the copies differ
    text: str | None  # the one column that was compared, if the copies are of its text
    near_copies: int
    examples: list[list[int]]  # pairs of rows, counted from 1
    across: NotRequired[bool]  # each pair is a training row and a test row


class Groups(TypedDict, total=False):
    groups: int
    largest: int
    stem: list[str]  # an id, and the part of it that names the group
    is_place: bool  # the groups are regions of two coordinates
    shuffled: float
    grouped: float | None
    named: str  # the column that the user gave, if none of its values repeats


class Order(TypedDict, total=False):
    out_of_order: int
    ties: int
    steps: int  # different times


class Sorted(TypedDict, total=False):
    by_time: bool  # the order is that of a time column, or the user has named one


class Answered(TypedDict):
    suspects: NotRequired[list[str]]  # in doubt, and not yet answered for
    overruled: list[str]
    answered: list[str]  # those that the check flagged and the user called not yet known


class Giveaways(Answered):
    strength: dict[str, float]
    how: dict[str, str]  # "alone", "cut", "band", "sum", "product" or "late"


class Blanks(Answered):
    filled: dict[str, list[float]]  # the lowest and the highest share, over the classes


class Ids(Answered):
    strength: dict[str, float]
    telling: list[str]  # those whose order follows the target


class Rare(TypedDict, total=False):
    rare: dict[str, int]
    dropped: list[str]
    folds: int


class Majority(TypedDict, total=False):
    majority: str
    share: float


class TestSet(TypedDict):
    n_test: int
    points: float
    is_given: bool  # the rows are those of a test file
