"""What the checker says of one file."""

import math
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Any, Literal, NamedTuple

Level = Literal["inflates", "small", "question", "advice"]

LEVELS: dict[str, Level] = {
    "target-in-features": "inflates",
    "no-test-set": "inflates",
    "oversampling": "inflates",
    "selection": "inflates",
    "target-encoding": "inflates",
    "test-tuning": "inflates",
    "seed-picking": "inflates",
    "best-score": "inflates",
    "refit-on-test": "small",
    "preprocessing": "small",
    "time": "question",
    "one-split": "advice",
}


class Place(NamedTuple):
    cell: int  # among the code cells, from 1. A script is one cell
    line: int


@dataclass(frozen=True)
class Finding:
    code: str
    way: str  # in which the mistake was made, if its code has several
    places: list[Place]  # where the mistake is made; the first is the line to change
    split: Place | None
    scores: list[Place]
    names: dict[str, str]  # the user's own, for a sentence

    @property
    def level(self) -> Level:
        return LEVELS[self.code]


class Tested(NamedTuple):
    """The accuracies that a notebook has saved for one test set, the best first."""

    cell: int  # that shows the first
    rows: int
    right: list[int]
    doubt: int  # by how many rows the best count may be out, if it comes from a rounded score

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, for the best. Importing SciPy's would take longer than the whole check."""
        z2 = NormalDist().inv_cdf(0.975) ** 2 / self.rows

        def end(side: int) -> float:
            share = min(max((self.right[0] + side * self.doubt) / self.rows, 0), 1)
            half = math.sqrt(z2 * (share * (1 - share) + z2 / 4))
            return min(max((share + z2 / 2 + side * half) / (1 + z2), 0), 1)

        return end(-1), end(1)


@dataclass(frozen=True)
class Report:
    path: str
    cells: list[list[str]] = field(default_factory=list)  # the lines of each
    is_notebook: bool = False
    findings: list[Finding] = field(default_factory=list)
    scores: list[Place] = field(default_factory=list)  # those that were followed
    unread: list[Place] = field(default_factory=list)  # what is not Python, or is past a limit
    unknown: list[str] = field(default_factory=list)  # functions that took rows out of sight
    tested: list[Tested] = field(default_factory=list)
    is_reordered: bool = False  # the cells were read in the order that they were run in
    refusal: str = ""  # why the file was not read at all

    @property
    def inflates(self) -> bool:
        return any(each.level == "inflates" for each in self.findings)

    def to_json(self) -> dict[str, Any]:
        findings = [
            {
                "code": each.code,
                "level": each.level,
                "cell": each.places[0].cell if self.is_notebook else None,
                "line": each.places[0].line,
            }
            for each in self.findings
        ]
        return {"path": self.path, "followed": bool(self.scores), "findings": findings}
