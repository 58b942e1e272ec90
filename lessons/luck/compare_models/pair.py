"""Models in pairs, and whether the gap between two is more than luck."""

from collections.abc import Sequence

from core.comparison import Pair
from core.lottery import neighbours
from core.runtime.fetch import Fetch
from core.splits import TEST_SIZE
from core.stats import CONFIDENCE, ROUNDING
from lessons.kit.blocks import Blocks, Controls, Text, table
from lessons.kit.controls import Settings
from lessons.kit.setups import DATASET, MODEL
from lessons.kit.text import Words
from lessons.kit.units import unit_of

from . import figures
from .controls import FIRST, SECOND, SEED
from .experiment import SharedSplits, shared_splits

ALARM = 1 - CONFIDENCE


def logistic_against(rivals: Sequence[str], every: SharedSplits, t: Words) -> Text:
    results = {rival: every.comparison().pair("logistic", rival) for rival in rivals}
    return table(
        [t(f"table.{name}") for name in ("rival", "lead", "interval", "p", "verdict")],
        [
            (
                MODEL.option_label(rival, t),
                t("stats.bare_gap", value=_gap(every, "logistic", rival)),
                _interval(result, t),
                _p(result.p).removeprefix("= "),
                _differ(result.p, t),
            )
            for rival, result in results.items()
        ],
    )


def head_to_head(every: SharedSplits, s: Settings, t: Words, fetch: Fetch) -> Blocks:
    a, b = s[FIRST], s[SECOND]
    yield Controls([FIRST, SECOND], words=t)
    names = MODEL.option_label(a, t), MODEL.option_label(b, t)
    ahead = every.ahead(a, b)
    tally = {"wins": (ahead > 0).sum(), "ties": (ahead == 0).sum(), "losses": (ahead < 0).sum()}
    yield figures.differences(every, a, b, t)
    yield Text(t("pair.tally", a=names[0], b=names[1], gap=_gap(every, a, b), **tally))
    yield _three_rules(every, s, t, fetch)
    yield _for_a_paper(every, a, b, t)


def _three_rules(every: SharedSplits, s: Settings, t: Words, fetch: Fetch) -> Text:
    a, b, seed = s[FIRST], s[SECOND], int(s[SEED])

    def verdict(lead: float, is_clear: bool) -> str:
        if is_clear:
            return t("pair.better", model="A" if lead > 0 else "B")
        return t("pair.unclear" if every.ahead(a, b).any() else "pair.same")

    near = neighbours(seed)
    lead = fetch(shared_splits(s[DATASET], near)).ahead(a, b)[near.index(seed)]
    result, gap = every.comparison().pair(a, b), _gap(every, a, b)
    sd = unit_of(every.runs[a]).shown(max(every.runs[model].summary.sd for model in (a, b)))
    on_seed = "tie" if lead == 0 else "ahead" if lead > 0 else "behind"
    evidence = {
        "split": t(f"rules.split.{on_seed}", seed=seed, span=abs(lead)),
        "sd": t("rules.sd.saw", gap=gap, sd=sd),
        "t": t("rules.t.saw", interval=_interval(result, t), p=_p(result.p)),
    }
    verdicts = {
        "split": verdict(lead, lead != 0),
        "sd": verdict(gap, abs(gap) > sd + ROUNDING),
        "t": verdict(gap, result.p < ALARM),
    }
    return table(
        ["", *(t(f"rules.{rule}.name") for rule in evidence)],
        [
            [t("pair.evidence"), *evidence.values()],
            [t("table.verdict"), *(f"**{verdicts[rule]}**" for rule in evidence)],
            [t("pair.trust"), *(t(f"rules.{rule}.trust") for rule in evidence)],
        ],
    )


def _for_a_paper(every: SharedSplits, a: str, b: str, t: Words) -> Text:
    result = every.comparison().pair(a, b)
    case = "same" if not every.ahead(a, b).any() else "clear" if result.p < ALARM else "unclear"
    claim = t(
        "paper.scores",
        a=MODEL.option_label(a, t),
        b=MODEL.option_label(b, t),
        first=every.runs[a].summary,
        second=every.runs[b].summary,
        size=TEST_SIZE,
    )
    finding = t(
        f"paper.{case}", gap=_gap(every, a, b), interval=_interval(result, t), p=_p(result.p)
    )
    return Text(t("paper.frame", sentence=t.join([claim, finding])), "honest")


def all_pairs(every: SharedSplits, t: Words) -> Blocks:
    pairs = every.comparison().pairs().sort_values("p")
    yield Text(t("all_pairs", count=len(pairs)))
    yield table(
        [t(f"table.{name}") for name in ("pair", "difference", "p", "holm", "verdict")],
        [
            (
                f"{MODEL.option_label(row.a, t)} − {MODEL.option_label(row.b, t)}",
                t("stats.bare_gap", value=_gap(every, row.a, row.b)),
                _p(row.p).removeprefix("= "),
                _p(row.p_holm).removeprefix("= "),
                _differ(row.p_holm, t),
            )
            for row in pairs.itertuples()
        ],
    )


def _gap(every: SharedSplits, a: str, b: str) -> float:
    """The difference of two means as they are printed, so that a reader can check it."""
    first, second = every.runs[a], every.runs[b]
    return unit_of(first).shown(first.summary.mean) - unit_of(second).shown(second.summary.mean)


def _p(value: float) -> str:
    return "< 0.001" if value < 0.001 else f"= {value:.3f}"


def _interval(result: Pair, t: Words) -> str:
    low, high = result.interval
    return t("pair.interval", low=low, high=high)


def _differ(p: float, t: Words) -> str:
    return t("pair.differ" if p < ALARM else "pair.unclear")
