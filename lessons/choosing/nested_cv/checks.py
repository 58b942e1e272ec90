"""Choosing on the test rows, and which of a search's scores to report."""

from random import Random

from lessons.kit.checks import Check
from lessons.kit.sections import Facts


def _loans(random: Random) -> Facts:
    return {"depths": random.randint(15, 30), "score": random.randint(78, 89) / 100}


def _soil_samples(random: Random) -> Facts:
    nested = random.randint(66, 76) / 100
    best_score = nested + random.randint(4, 7) / 100
    return {
        "rows": 10 * random.randint(9, 15),
        "nested": nested,
        "best_score": best_score,
        "best_fold": best_score + random.randint(2, 4) / 100,
    }


CHECKS = (
    Check("choose", "search", ("nothing", "refit"), _loans, "slide=3"),
    Check("report", "nested", ("best-score", "best-fold"), _soil_samples, "slide=5"),
)
