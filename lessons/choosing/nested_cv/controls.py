"""The controls of the first screen, which the topics may follow."""

from lessons.kit.controls import Choice, Settings

from .experiments.search import GRIDS

METHOD = Choice("method", "leaky", ("leaky", "nested"), "large")
CANDIDATES = Choice("candidates", 24, tuple(GRIDS))
PRESET = Choice("preset", "best-score", ("best-score", "breast-cancer"))


def is_generated(s: Settings) -> bool:
    return s[PRESET] == "best-score"
