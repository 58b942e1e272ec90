"""Two leaks that a Pipeline does not stop: one person on both sides, and a late feature."""

from random import Random

from lessons.kit.checks import Check
from lessons.kit.sections import Facts


def _coughs(random: Random) -> Facts:
    return {
        "people": 5 * random.randint(8, 18),
        "each": random.randint(8, 15),
        "score": random.randint(93, 98) / 100,
    }


def _returns(random: Random) -> Facts:
    return {"orders": 1000 * random.randint(12, 40), "score": random.randint(96, 99) / 100}


CHECKS = (
    Check("people", "grouped", ("stratified", "more-folds", "nothing"), _coughs, "slide=5"),
    Check("late", "drop", ("price", "pipeline", "date"), _returns, "slide=6"),
)
