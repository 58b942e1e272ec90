"""A check's findings, and its limits, as plain sentences."""

import tomllib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from lessons.kit.text import Words, printable
from tools.check import libraries
from tools.check.results import LEVELS, Finding, Place, Report, Tested
from tools.check.source import MAX_BYTES, MAX_CODE, MAX_DEPTH

from . import FOLDER
from .costs import LEAKS, Cost

Role = Literal["mistake", "split", "score"]
Costs = Callable[[str], Cost | None]  # None while it is being computed

LIMITS = {"megabytes": MAX_BYTES >> 20, "letters": MAX_CODE, "depth": MAX_DEPTH}
_REPAIRS = tomllib.loads((FOLDER / "repairs.toml").read_text(encoding="utf-8"))
_USUAL_STEPS = {
    "oversampling": "RandomOverSampler()",
    "selection": "SelectKBest()",
    "target-encoding": "TargetEncoder()",
}
_OTHER_STEPS = {"one-split": "seed-lottery?slide=3", "refit-on-test": "leakage?slide=2"}
_MOST_LINES, _MOST_NAMED, _LONGEST_LINE = 3, 6, 200


@dataclass(frozen=True)
class Card:
    title: str
    sentence: str
    lines: list[tuple[Role, str]]  # of the user's code
    cost: str
    advice: str
    repair: str
    link: str


def card(finding: Finding, report: Report, costs: Costs, t: Words) -> Card:
    code, names = finding.code, finding.names
    way = "statistic" if finding.way == "scaling" else finding.way
    key = f"{code}.by.{way}" if f"{code}.by.{way}" in t else f"{code}.sentence"
    quoted = {
        name: t("quoted", name=each) if each else t(f"unnamed.{name}")
        for name, each in names.items()
    }
    leak = LEAKS.get(code)
    return Card(
        t("card", level=t(f"levels.{finding.level}"), name=t(f"{code}.name")),
        t(key, **quoted),
        [
            (role, line_of(place, role, report, t))
            for place, role in marks(finding, _MOST_LINES).items()
        ],
        _cost(leak, costs, t) if leak else "",
        t(f"{code}.advice"),
        repair(finding),
        (f"leak-catalogue?leak={leak}&slide=1" if leak else _OTHER_STEPS[code])
        + f"&reveal=1&lang={t.lang}",
    )


def marks(finding: Finding, most: int | None = None) -> dict[Place, Role]:
    """In the order of the file."""
    found: dict[Place, Role] = dict.fromkeys(finding.scores[:most], "score")
    if finding.split:
        found[finding.split] = "split"
    for place in finding.places[:most]:
        found[place] = "split" if finding.code in ("one-split", "time") else "mistake"
    return dict(sorted(found.items()))


def line_of(place: Place, role: Role | None, report: Report, t: Words) -> str:
    code = report.cells[place.cell - 1][place.line - 1].rstrip().expandtabs(4)
    code = printable(code[:_LONGEST_LINE]) + "…" * (len(code) > _LONGEST_LINE)
    number = f"{place.cell}:{place.line}" if report.is_notebook else place.line
    return f"{number:<5} {code}" + (f"  ◀\N{NO-BREAK SPACE}{t(f'roles.{role}')}" if role else "")


def repair(finding: Finding) -> str:
    """With the user's own step, if that is an estimator that can go into a Pipeline."""
    code, way, own = finding.code, finding.way, finding.names["step"]
    usual = _USUAL_STEPS.get(code, "SimpleImputer()" if way == "statistic" else "StandardScaler()")
    is_own = way == code or (way in ("imputation", "preprocessing") and finding.level == "small")
    is_own = (
        is_own
        and not own.endswith("…")
        and own != "sample"
        and not libraries.role("functions", own)
    )
    text: str = _REPAIRS["stopping" if way == "stopping" else code]
    return text.format(step=own if is_own else usual, column=repr(finding.names["data"]))


def _cost(leak: str, costs: Costs, t: Words) -> str:
    if (cost := costs(leak)) is None:
        return t("cost.waiting")
    gap = f"{cost.leaky - cost.honest:+z.1f}".replace("-", "−")
    return t("cost.known", example=t(f"examples.{leak}"), cost=cost, gap=gap)


def verdict(report: Report, t: Words) -> str:
    if report.refusal:
        return t(f"refusals.{report.refusal}", **LIMITS)
    levels = Counter(each.level for each in report.findings)
    said = [
        t(f"verdict.{level}", count=levels[level])
        for level in ("inflates", "small")
        if levels[level]
    ]
    if not report.scores:
        return t.join([t("verdict.unfollowed"), *said])
    return t.join(said or [t("verdict.question" if levels["question"] else "verdict.none")])


def followed(report: Report, t: Words) -> Iterator[str]:
    """What was followed, and what was not."""

    def few(items: Sequence[str]) -> str:
        return t.listing([*items[:_MOST_NAMED], *["…"] * (len(items) > _MOST_NAMED)])

    def where(places: list[Place]) -> str:
        keys = (
            "line" if not report.is_notebook else "both" if each.line else "cell" for each in places
        )
        return few([t(f"places.{key}", place=each) for key, each in zip(keys, places, strict=True)])

    if report.scores:
        yield t("followed.scores", places=where(report.scores))
    if report.is_notebook and (report.scores or report.findings or report.unread):
        yield t("followed.numbering")
    if report.is_reordered:
        yield t("followed.reordered")
    if report.unread:
        yield t("followed.unread", places=where(report.unread), **LIMITS)
    if report.unknown:
        yield t("followed.unknown", names=few([t("quoted", name=n[:60]) for n in report.unknown]))


def worth(tested: Tested, report: Report, t: Words) -> str:
    (best, *others), (low, high), rows = tested.right, tested.interval, tested.rows
    count = t("worth.rough" if tested.doubt else "worth.exact", right=best, rows=rows)
    said = [
        t(
            "worth.best" if others else "worth.only",
            count=count,
            score=best / rows,
            cell=tested.cell,
        )
    ]
    said.append(t("worth.range", points=100 / rows, low=low, high=high))
    for key, is_inside in ("worth.within", True), ("worth.below", False):
        if scores := [f"{each / rows:.1%}" for each in others if (each / rows >= low) == is_inside]:
            said.append(t(key, scores=t.listing(scores)))
    return t.join([*said, t("worth.leaky")] if report.inflates else said)


def tally(reports: Sequence[Report], t: Words) -> list[str]:
    """How many files have each mistake, the commonest first."""
    counts = Counter(code for each in reports for code in {f.code for f in each.findings})
    ranked = sorted(counts, key=lambda code: (-counts[code], list(LEVELS).index(code)))
    lines = [
        t(
            "tally.line",
            count=counts[code],
            level=t(f"levels.{LEVELS[code]}"),
            name=t(f"{code}.name"),
        )
        for code in ranked
    ]
    lost = sum(not each.scores for each in reports)
    return [*lines, t("tally.unfollowed", count=lost)] if lost else lines
