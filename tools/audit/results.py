"""What the user tells an audit, and what it tells them."""

import math
from dataclasses import asdict, dataclass, field
from typing import Any, Generic, Literal, TypeVar

import numpy as np
import pandas as pd

from .reading.table import Kind, Note

Status = Literal["found", "ask", "clear", "not-checked"]
Goal = Literal["classification", "regression"]
Evidence = TypeVar("Evidence")

COLUMN_CODES = ("target-copy", "missingness", "identifier")
SPLIT_CODES = ("duplicate-rows", "repeated-groups", "time-order")
LEAK_CODES = (*SPLIT_CODES, *COLUMN_CODES)
ADVICE_CODES = ("rare-class", "imbalance", "small-test-set")
CODES = (*LEAK_CODES, "sorted-rows", *ADVICE_CODES)
METRICS: dict[Goal, tuple[str, ...]] = {
    "classification": ("accuracy", "balanced_accuracy", "f1_macro", "roc_auc"),
    "regression": ("r2", "neg_mean_absolute_error", "neg_root_mean_squared_error"),
}


@dataclass(frozen=True)
class AuditAnswers:
    """For `group` and `time`: a column, False for "no", or None if the user has not said."""

    target: str
    group: str | Literal[False] | None = None
    time: str | Literal[False] | None = None
    order_is_time: bool = False  # in place of a time column
    gap: int | None = None  # time steps left out before each test block
    unknown: tuple[str, ...] = ()  # columns that are not known when predicting
    keep: tuple[str, ...] = ()  # columns that are legitimate, whatever a check says
    keep_duplicates: bool = False  # identical rows are separate cases
    task: Goal | None = None
    metric: str | None = None


@dataclass(frozen=True)
class Effect:
    """The score with a fix, and that of a fair comparison without it."""

    without: float
    fixed: float
    is_clear: bool  # the fix lowers the score by more than chance explains
    linear: float | None = None  # if only the trees fall, a linear model's score with the fix
    # If `without` is a test file's score, `fixed` is that of its other rows or of training folds.
    against: Literal["other_rows", "folds"] | None = None


@dataclass(frozen=True)
class Finding(Generic[Evidence]):
    """One check's verdict. Each code has exactly one, so silence never passes for "clear"."""

    code: str
    status: Status
    columns: list[str]
    evidence: Evidence
    overruled: bool = False  # the user called legitimate what the check saw
    effect: Effect | None = None  # of the fix, or of a "yes" while the question is open
    test_rows: int | None = None  # of a test file, those that cross the split in this way

    @property
    def is_leak(self) -> bool:
        """Whether there is evidence that this inflates the score."""
        if self.status != "found" or self.overruled or self.code not in LEAK_CODES:
            return False
        if self.code in COLUMN_CODES:
            return True
        return self.effect is not None and self.effect.is_clear and self.test_rows != 0


@dataclass(frozen=True)
class Estimate:
    mean: float
    interval: tuple[float, float]  # 95%

    def __float__(self) -> float:
        return self.mean


UNSCORED = Estimate(math.nan, (math.nan, math.nan))


@dataclass(frozen=True, eq=False)
class Luck:
    """The fixed table on single random splits."""

    scores: np.ndarray
    n_test: int
    points: float  # of accuracy, for one test row


@dataclass(frozen=True)
class Crossing:
    """What a test file shares with the training file. The counts are of test rows."""

    name: str
    rows: int
    copies: int
    near_copies: int
    group: str | None
    groups: int  # in a group that the training file has too
    time: str | None
    times: int  # no later than the last training row
    earlier: int  # of those, before the first training row
    crossing: int  # in any of these ways that was not overruled
    overruled: int  # only in ways that were
    unlabelled: int
    labels: list[list[str]]  # of the training file and of the test file, if they differ
    unseen: int  # with a label that the training file lacks
    notes: tuple[Note, ...]  # on how the file was read
    all_rows: Estimate | None = None  # unless the score is undefined, or the file has no target
    other_rows: Estimate | None = None  # without the rows that cross, if there are any
    trained_on: int = 0


@dataclass(frozen=True, eq=False, repr=False)
class Audit:
    target: str
    task: Goal
    metric: str
    rows: int  # of the table that can be used; a note says if a sample of them was scored
    classes: dict[str, int]
    columns: dict[str, Kind]
    left_out: dict[str, str]  # column to the reason: a code, "unknown", "text" or "empty"
    dropped_rows: dict[str, list[int]]  # by the reason, counted from 1
    split: Note  # how the score after the fixes was split
    notes: list[Note]
    script: str
    findings: list[Finding[Any]] = field(default_factory=list)
    baseline: float = math.nan
    naive: Estimate = UNSCORED
    honest: Estimate = UNSCORED  # the score after the fixes
    fixes: dict[str, Estimate] = field(default_factory=dict)  # after each, by its code or "unknown"
    luck: Luck = field(default_factory=lambda: Luck(np.array([]), 0, 0.0))
    leans_on: list[str] = field(default_factory=list)  # what `honest` depends on most
    without_them: Estimate | None = None
    test: Crossing | None = None
    assumed: str | None = None  # the code of the open question whose "yes" `honest` takes
    if_no: Estimate | None = None  # in that case, the score with a "no" to every open question

    @property
    def has_leak(self) -> bool:
        return any(each.is_leak for each in self.findings)

    @property
    def is_inflated(self) -> bool:
        """Whether a fix that `honest` has taken shows the naive score to be too high."""
        fixed = (each for each in self.findings if each.code in self.fixes or each.is_leak)
        return any(
            each.effect and each.effect.is_clear and not each.effect.against for each in fixed
        )

    @property
    def questions(self) -> list[Finding[Any]]:
        return [each for each in self.findings if each.status == "ask"]

    @property
    def is_scored(self) -> bool:
        """A table of nothing but free text is checked, and its scores are NaN."""
        return not math.isnan(self.honest.mean)

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.findings)

    def to_json(self) -> dict[str, Any]:
        fields = {**asdict(self), "luck": {**vars(self.luck), "scores": self.luck.scores.tolist()}}
        del fields["script"]
        return fields | ({} if self.is_scored else dict.fromkeys(["naive", "honest", "baseline"]))

    def __repr__(self) -> str:
        leaks = [each.code for each in self.findings if each.is_leak]
        questions = [each.code for each in self.questions]
        return (
            f"Audit({self.rows} rows, {self.metric}: naive {self.naive.mean:.4f}, "
            f"after fixes {self.honest.mean:.4f}, baseline {self.baseline:.4f}; "
            f"leaks {leaks}, open questions {questions})"
        )
