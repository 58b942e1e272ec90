"""All that a browser keeps of a learner's work in one course.

It is one JSON object in local storage, which `storage.js` reads and writes for the app and the
export alike. Later releases must keep reading it.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from .answers import Answers

VERSION = 1


@dataclass(frozen=True)
class Memory:
    answers: Answers
    restarts: int = 0  # how often the learner has started again
    done: tuple[str, ...] = ()  # the pages that are ticked whatever the answers
    guesses: tuple[str, ...] = ()  # each that this browser has made, as "<lesson>:<option>"
    places: Mapping[str, str] = field(default_factory=dict)  # by lesson, as the query of a link
    lang: str = ""

    def spell(self) -> str:
        return json.dumps({"version": VERSION, **vars(self), "answers": self.answers.spell()})

    def read(self, stored: str) -> "Memory":
        """What a browser has stored. A damaged part is left out, so that the rest is not lost."""
        try:
            found = json.loads(stored)
        except (ValueError, RecursionError):
            found = None
        parts = found if isinstance(found, dict) else {}
        restarts, places = parts.get("restarts"), parts.get("places")
        return Memory(
            Answers.parse(str(parts.get("answers"))) or Answers(self.answers.edition),
            restarts if isinstance(restarts, int) else 0,
            _texts(parts.get("done")),
            _texts(parts.get("guesses")),
            {name: str(each) for name, each in places.items()} if isinstance(places, dict) else {},
            str(parts.get("lang", "")),
        )

    def merged(self, stored: "Memory") -> "Memory":
        """This, and what another tab has stored since. Only starting again takes anything away."""
        if stored.restarts != self.restarts:
            return max(self, stored, key=lambda each: each.restarts)
        return replace(
            stored,
            answers=Answers(
                stored.answers.edition, {**self.answers.chosen, **stored.answers.chosen}
            ),
            done=_each_once(*stored.done, *self.done),
            guesses=_each_once(*stored.guesses, *self.guesses),
            places={**self.places, **stored.places},
        )

    def ticking(self, path: str) -> "Memory":
        return replace(self, done=_each_once(*self.done, path))

    def guessing(self, lesson: str, option: str) -> "Memory":
        return replace(self, guesses=_each_once(*self.guesses, f"{lesson}:{option}"))

    def guessed(self, lesson: str) -> list[str]:
        """The options that this browser has chosen there, in order."""
        pairs = (each.partition(":") for each in self.guesses)
        return [option for name, _, option in pairs if name == lesson]

    def cleared(self) -> "Memory":
        """The next edition gives the questions new numbers."""
        return Memory(Answers(self.answers.edition + 1), self.restarts + 1, lang=self.lang)


def _texts(value: object) -> tuple[str, ...]:
    return tuple(map(str, value)) if isinstance(value, list) else ()


def _each_once(*texts: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))
