"""How to mend repeated rows, and what the lower score then means."""

from random import Random

from lessons.kit.checks import Check
from lessons.kit.sections import Facts


def _merged_files(random: Random) -> Facts:
    return {"rows": 100 * random.randint(40, 60), "repeats": random.randint(1100, 1900)}


def _plant_photos(random: Random) -> Facts:
    return {"before": random.randint(93, 97) / 100, "after": random.randint(76, 84) / 100}


CHECKS = (
    Check("repair", "before", ("each-side", "folds"), _merged_files, "slide=2"),
    Check("expect", "after", ("before", "worse", "unknown"), _plant_photos, "slide=3"),
)
