"""The scene of a lesson with a menu of datasets: whose rows these are, and what is predicted."""

import altair as alt
import numpy as np
import pandas as pd

from core.datasets import Setup
from core.own_table import OwnTable
from core.patients import MALIGNANT
from lessons.kit.blocks import Block, Columns, Figure, Plain, Text
from lessons.kit.charts import TRAIN, Layers, over, themed
from lessons.kit.population import introduction
from lessons.kit.setups import DATASET, names_of, scopes_of
from lessons.kit.text import Words
from tools.audit.reading.table import shortened

_BINS = 24
_HEIGHT = 170


def opening(setup: Setup, t: Words) -> list[Block]:
    """The lesson's `opening` beside a picture of the target."""
    (X, y), t = setup.rows(), t.within(*scopes_of(setup))
    facts = {"rows": len(y), "features": X.shape[1]}
    if setup == Setup():
        malignant = int((y == MALIGNANT).sum())
        classes = {t("scene.malignant"): malignant, t("scene.benign"): len(y) - malignant}
        return introduction(t("opening", **facts), classes, t)
    words = [_table(setup, facts, t), Text(t("opening", **names_of(setup, t)))]
    if not setup.has_classes:
        words.append(Text(t("r2_briefly")))
    picture = _classes(setup, t) if setup.has_classes else _histogram(y, t)
    return [Columns([3, 2], [words, [picture]])]


def _table(setup: Setup, facts: dict[str, int], t: Words) -> Block:
    if not isinstance(setup.dataset, OwnTable):
        return Text(t(f"tables.{DATASET.spell(setup.dataset)}", **facts))
    origin = setup.dataset.origin
    sentences = [t("tables.course", target=shortened(origin.target), **facts)]
    if origin.usable_rows > facts["rows"]:
        sentences.append(t("tables.sample", of=origin.usable_rows))
    return Plain([t.join(sentences)])


def _classes(setup: Setup, t: Words) -> Figure:
    counts = np.bincount(setup.rows()[1])
    if isinstance(setup.dataset, OwnTable):
        names = list(setup.dataset.origin.labels)
    else:
        names = [t("target.class", number=number) for number in range(len(counts))]
    table = pd.DataFrame({"class": names, "count": counts})
    return Figure("target", _classes_spec(), {"classes": table}, t("target.classes_alt"), table)


@themed
def _classes_spec() -> Layers:
    classes = over("classes").encode(
        alt.X("count:Q").scale(range=[0, alt.ExprRef("width - 3 * font")], nice=False).axis(None),
        alt.Y("class:N").sort(None).axis(title=None, ticks=False, labelPadding=8, labelLimit=130),
    )
    return alt.layer(
        classes.mark_bar(color=TRAIN),
        classes.mark_text(align="left", dx=6).encode(text=alt.Text("count:Q", format=",")),
    ).properties(height=_HEIGHT)


def _histogram(y: np.ndarray, t: Words) -> Figure:
    counts, edges = np.histogram(y, _BINS)
    table = pd.DataFrame({"low": edges[:-1], "high": edges[1:], "count": counts})
    spec = _histogram_spec(t("target.axis"), t("columns.count"))
    return Figure("target", spec, {"bins": table}, t("target.values_alt"), table)


@themed
def _histogram_spec(target: str, rows: str) -> Layers:
    bars = over("bins").encode(
        alt.X("low:Q").scale(zero=False, nice=False).axis(title=target, tickCount=3),
        alt.Y("count:Q").axis(title=rows, tickCount=3),
        x2="high:Q",
        y2=alt.datum(0),
    )
    return alt.layer(bars.mark_rect(color=TRAIN, x2Offset=-1)).properties(height=_HEIGHT)
