"""What a leak's scores mean, in words."""

from core.leaks.runs import LeakRuns
from lessons.kit.gaps import as_printed, points_above
from lessons.kit.text import Words

# A harm to the model of less than a point can be measured, but no learner should worry about it.
_HARM_IN_POINTS = 1


def printed_mean(runs: LeakRuns, which: str) -> float:
    return as_printed(runs.mean(which))


def points_between(runs: LeakRuns, first: str = "leaky", second: str = "honest") -> float:
    return points_above(runs.mean(first), runs.mean(second))


def signed(points: float) -> str:
    return f"{points:+.1f}".replace("-", "−") if points else "0.0"


def sentence(runs: LeakRuns, is_leaky: bool, t: Words) -> str:
    if not is_leaky:
        return _comparison("sentence.off", runs, "honest", "truth", t)
    lines = [_comparison("sentence.on", runs, "leaky", "honest", t)]
    if runs.has_shipped and runs.gap("shipped", "truth").direction == "below":
        harm = points_between(runs, "truth", "shipped")
        if harm >= _HARM_IN_POINTS:
            lines.append(t("sentence.harm", score=printed_mean(runs, "shipped"), gap=harm))
    return t.join(lines)


def _comparison(key: str, runs: LeakRuns, first: str, second: str, t: Words) -> str:
    gap = points_between(runs, first, second)
    case = runs.gap(first, second).direction if gap else "level"
    return t(f"{key}.{case}", gap=abs(gap), score=printed_mean(runs, first))
