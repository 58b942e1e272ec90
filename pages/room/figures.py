"""The class's votes, and its pile of seeds."""

from collections import Counter
from collections.abc import Mapping, Sequence

import altair as alt
import pandas as pd
from altair import ExprRef

from core.lottery import Lottery
from lessons.kit.blocks import Figure
from lessons.kit.charts import HONEST, TRAIN, Domain, Layers, Look, over, themed, with_font
from lessons.kit.pile import pile, pile_dots, score_axis
from lessons.kit.text import Words
from lessons.kit.units import Unit, domain_around, unit_of

_FONT = "22"
_LABEL_WIDTH = "11 * font"
_ROUNDS = ("first", "second")
_CIRCLED = "①②③④⑤⑥⑦⑧⑨"


def votes(options: Mapping[str, str], tallies: Sequence[Counter[str]], t: Words) -> Figure:
    """A bar for each option. After a second vote, each has the first vote's bar above it."""
    names = [f"{number} {label}" for number, label in zip(_CIRCLED, options.values(), strict=False)]
    table, bars = pd.DataFrame({"option": names}), []
    for which, tally in zip(_ROUNDS, tallies, strict=False):
        table[which] = counts = [tally[option] for option in options]
        form = f"chart.{which}" if len(tallies) > 1 else "chart.count"
        shares = [count / max(sum(counts), 1) for count in counts]
        labels = [
            t(form, count=count, share=share) for count, share in zip(counts, shares, strict=True)
        ]
        values = {"share": shares, "label": labels, "is_latest": tally is tallies[-1]}
        bars.append(pd.DataFrame({"option": names, "round": which, **values}))
    rows = pd.concat(bars, ignore_index=True)
    words = t("chart.votes_alt", counts=t.listing(rows["option"] + ": " + rows["label"]))
    return Figure("votes", with_font(_votes_spec(), _FONT), {"votes": rows}, words, table)


@themed
def _votes_spec() -> Layers:
    room_for_labels = [ExprRef("0"), ExprRef(f"max(width - {_LABEL_WIDTH}, 0.3 * width)")]
    votes = over("votes").encode(
        alt.X("share:Q")
        .scale(range=room_for_labels, nice=False, domain={"unionWith": [0, 0.01]})
        .axis(None),
        alt.Y("option:N")
        .sort(None)
        .scale(paddingInner=0.25, paddingOuter=0)
        .axis(title=None, ticks=False, labelPadding=10),
        alt.YOffset("round:N"),
    )
    return alt.layer(
        votes.mark_bar(color=ExprRef(f"datum.is_latest ? '{HONEST}' : '{TRAIN}'")),
        votes.mark_text(
            align="left", dx=8, fontWeight=ExprRef("datum.is_latest ? 'bold' : 'normal'")
        ).encode(text="label:N"),
    ).properties(height=240)


def class_pile(run: Lottery, t: Words) -> Figure:
    """The axis fits only these seeds, since one that fitted all would give the answer away."""
    unit = unit_of(run)
    domain = domain_around(run.summary.lowest, run.summary.highest, unit)
    dots, ends = pile(run, domain), []
    if has_spread(run):
        ends = [
            (dots["score"][place], line, t(f"chart.{name}", who=_holder(run, place, t)))
            for line, (name, place) in enumerate(
                [("unluckiest", run.worst), ("luckiest", run.best)]
            )
        ]
    data = {"seeds": dots, "ends": pd.DataFrame(ends, columns=["score", "line", "label"])}
    spec = with_font(_class_spec(t("chart.axis"), domain, unit), _FONT)
    return Figure("class", spec, data, t("chart.pile_alt", all=run.summary), run.frame())


def has_spread(run: Lottery) -> bool:
    """Whether the scores differ as they are printed."""
    unit = unit_of(run)
    return unit.shown(run.summary.lowest) < unit.shown(run.summary.highest)


@themed
def _class_spec(title: str, domain: Domain, unit: Unit) -> Layers:
    """Each label has a line of its own, and hangs on a thread that runs down to its dot."""
    x, top = score_axis(title, domain, unit.ticks), ExprRef("datum.line * 1.2 * font")
    # The labels point away from each other, unless the chart's edge is in the way.
    is_left = f"scale('x', datum.score) > (datum.line ? width - {_LABEL_WIDTH} : {_LABEL_WIDTH})"
    outward: Look = {
        "align": ExprRef(f"{is_left} ? 'right' : 'left'"),
        "dx": ExprRef(f"{is_left} ? -6 : 6"),
    }
    return alt.layer(
        over("ends").mark_rule(y=top, y2=ExprRef("height"), opacity=0.45).encode(x),
        pile_dots(over("seeds"), "height - 2.5 * font").encode(x),
        over("ends").mark_text(y=top, baseline="top", **outward).encode(x, text="label:N"),
    ).properties(height=210)


def _holder(run: Lottery, place: int, t: Words) -> str:
    tied = int((run.scores == run.scores[place]).sum())
    return t("chart.tie", count=tied) if tied > 1 else t("chart.seed", seed=run.seeds[place])
