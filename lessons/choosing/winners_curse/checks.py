"""The numbers of the lesson's two closing questions."""

from random import Random

from lessons.kit.checks import Check
from lessons.kit.sections import Facts


def _tuned_model(random: Random) -> Facts:
    mean = random.randint(76, 84) / 100
    test = mean + random.randint(1, 3) / 100
    best = test + random.randint(3, 5) / 100
    return {"tries": 10 * random.randint(4, 9), "mean": mean, "test": test, "best": best}


def _shop_pages(random: Random) -> Facts:
    mean = random.randint(5, 8) / 100
    best = mean + random.randint(4, 5) / 100
    return {"tries": 10 * random.randint(3, 6), "mean": mean, "best": best}


CHECKS = (
    Check("report", "test", ("best", "mean", "retry"), _tuned_model, "slide=2"),
    Check("forecast", "between", ("same", "more", "below"), _shop_pages, "slide=1"),
)
