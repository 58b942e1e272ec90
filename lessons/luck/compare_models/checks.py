"""The numbers of the lesson's two closing questions."""

from random import Random

from scipy import stats

from core.stats import t_quantile
from lessons.kit.checks import Check
from lessons.kit.sections import Facts

_SCORES = 100  # ten repeats of ten folds


def _two_splits(random: Random) -> Facts:
    theirs = random.randint(81, 89) / 100
    return {"theirs": theirs, "yours": theirs + random.randint(1, 2) / 100}


def _gap_within_luck(random: Random) -> Facts:
    gap = random.randint(8, 15) / 10
    reach = gap + random.randint(6, 14) / 10
    p = 2 * stats.t.sf(t_quantile(_SCORES) * gap / reach, _SCORES - 1)
    return {"gap": gap, "behind": reach - gap, "ahead": gap + reach, "p": p}


CHECKS = (
    Check("two-splits", "folds", ("higher", "same-seed", "own-seeds"), _two_splits, "slide=2"),
    Check("p-value", "luck", ("better", "equal", "chance"), _gap_within_luck, "slide=3"),
)
