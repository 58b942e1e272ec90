"""A learner's answers, in the form that a browser stores.

The form is `1.<edition>.<key>:<option>.<key>:<option>`, where 1 is its version. Later releases must
keep reading it. `lessons/export/answers.js` reads and writes the same.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # it brings pandas, which the server does without until it is listening
    from .blocks import Problem

EDITIONS = 24  # of the checks' numbers: few enough to export, and neighbours rarely share one
_STORED = re.compile(r"1\.(\d{1,6})((?:\.[\w/-]+:[\w-]+)*)", re.ASCII)


@dataclass(frozen=True)
class Answers:
    edition: int  # chooses the checks' numbers, and goes up by one when the learner starts again
    chosen: Mapping[str, str] = field(default_factory=dict)  # the first option, by problem's key

    @staticmethod
    def parse(stored: str) -> "Answers | None":
        if not (found := _STORED.fullmatch(stored)):
            return None
        return Answers(int(found[1]), dict(pair.split(":") for pair in found[2].split(".")[1:]))

    def spell(self) -> str:
        return ".".join(["1", str(self.edition), *map(":".join, self.chosen.items())])

    def to(self, problem: "Problem") -> str | None:
        chosen = self.chosen.get(problem.key)
        return chosen if chosen in problem.options else None

    def has_all(self, keys: Iterable[str]) -> bool:
        """Whether there are such problems, and each has been answered. "a|b" is either."""
        answered = [not self.chosen.keys().isdisjoint(each.split("|")) for each in keys]
        return bool(answered) and all(answered)

    def adding(self, key: str, option: str) -> "Answers":
        """The first answer stands."""
        return Answers(self.edition, {key: option, **self.chosen})
