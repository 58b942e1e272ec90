"""The numbers of the lesson's two closing questions."""

import math
from random import Random

from core.stats import t_quantile, wilson
from lessons.kit.checks import Check
from lessons.kit.sections import Facts

_FOLDS = 10


def _more_repeats(random: Random) -> Facts:
    sd, few, many = random.randint(50, 80) / 1000, random.randint(2, 4), 10 * random.randint(3, 6)

    def plain(repeats: int) -> float:
        return 100 * t_quantile(repeats * _FOLDS) * sd / math.sqrt(repeats * _FOLDS)

    return {"folds": _FOLDS, "few": few, "many": many, "wide": plain(few), "narrow": plain(many)}


def _one_test_set(random: Random) -> Facts:
    rows = random.choice([40, 50, 60, 80])
    right = round(rows * random.randint(78, 92) / 100)
    low, high = wilson(right, rows)
    return {"rows": rows, "right": right, "score": right / rows, "low": low, "high": high}


CHECKS = (
    Check("repeats", "nothing", ("surer", "better", "leak"), _more_repeats, "slide=2"),
    Check("narrower", "rows", ("rerun", "seed", "lower"), _one_test_set, "slide=3"),
)
