"""The lesson for a numeric target: how much of the squared error the worst rows carry."""

import altair as alt
import numpy as np
import pandas as pd
from altair import ExprRef

from core.datasets import Setup
from core.lottery import SEEDS, Lottery
from lessons.kit.blocks import Figure
from lessons.kit.charts import HONEST, INK, TEST, Layers, Look, over, themed
from lessons.kit.grid import in_grid
from lessons.kit.scripts import setup_code
from lessons.kit.sections import Facts
from lessons.kit.text import Words
from lessons.luck.shared import worst_tenth

# The options of the guess. With normally distributed errors, the share is about 0.44.
SHARE_STARTS = {"even": 0.0, "some": 0.2, "much": 0.35, "most": 0.6}


def _shares(run: Lottery) -> np.ndarray:
    """Seed by test row: its share of that split's squared error. A perfect split has none."""
    return np.asarray(run.losses / np.where(run.errors > 0, run.errors, 1)[:, None])


def facts(run: Lottery) -> Facts:
    is_worst = worst_tenth(run)
    share = (_shares(run) * is_worst).sum(axis=1).mean()
    return {"run": run, "few": int(is_worst[0].sum()), "share": float(share)}


def squares(
    run: Lottery, end: str, t: Words, height: int = 330, *, flipped: bool = False
) -> Figure:
    """Each test row's squared error as a square, on one scale for the worst and the best seed.

    If `flipped`, the largest error begins as mended.
    """
    position = run.worst if end == "worst" else run.best
    seed, score, is_worst = run.seeds[position], run.scores[position], worst_tenth(run)[position]
    rows = pd.DataFrame(
        {"row": run.tested[position], "miss": run.misses[position], "share": _shares(run)[position]}
    )
    largest = run.losses[[run.worst, run.best]].max() or 1
    grid = rows[["share"]].assign(
        # An id that names the split, so that a click does not carry over to another.
        id=[f"{run.n_rows}-{run.n_test}-{seed}-{flipped}-{row}" for row in rows["row"]],
        area=run.losses[position] / largest,
        is_worst=is_worst,
        place=rows["share"].rank(method="first", ascending=False).astype(int) - 1,
        count=run.n_test,
        score=score,
        starts_mended=flipped & (rows.index == rows["share"].idxmax()),
    )
    title = t(f"chart.{end}", seed=seed, score=score)
    carried = t("chart.carried", few=is_worst.sum(), share=rows["share"][is_worst].sum())
    data = {"grid": grid, "title": pd.DataFrame({"label": [title], "carried": [carried]})}
    spec = _squares_spec(t("chart.square"), t("chart.what_if"), height)
    return Figure(end, spec, data, t(f"chart.{end}_alt"), rows)


@themed
def _squares_spec(square: str, what_if: str, height: int) -> Layers:
    mend = alt.selection_point("mend", fields=["id"], toggle="true", clear=False)

    def rows() -> alt.Chart:
        return over("grid").transform_calculate(
            is_mended="(isValid(mend.id) && indexof(mend.id, datum.id) >= 0) != datum.starts_mended"
        )

    box = "width", "height - 5.6 * font"
    at: Look = {"x": ExprRef("datum.left"), "y": ExprRef("1.7 * font + datum.top"), "opacity": 1}
    return alt.layer(
        in_grid(rows(), *box).mark_square(
            size=ExprRef("datum.is_mended ? 0 : datum.area * pow(0.92 * datum.side, 2)"),
            color=ExprRef(f"datum.is_worst ? '{INK}' : '{TEST}'"),
            **at,
        ),
        # The whole cell takes the click, since a small error's square is too small to hit.
        in_grid(rows(), *box)
        .transform_calculate(words=f"{square!r} + format(datum.share, '.1%')")
        .mark_square(
            size=ExprRef("pow(0.92 * datum.side, 2)"),
            color=TEST,
            fillOpacity=0.1,
            stroke=HONEST,
            strokeWidth=ExprRef("datum.is_mended ? 3 : 0"),
            cursor="pointer",
            aria=True,
            ariaRole="button",
            **at,
        )
        .encode(key="id:N", description="words:N")
        .add_params(mend),
        over("title")
        .mark_text(x=0, y=0, align="left", baseline="top", fontWeight="bold")
        .encode(text="label:N"),
        over("title")
        .mark_text(x=0, y=ExprRef("height - 3.5 * font"), align="left", baseline="top")
        .encode(text="carried:N"),
        rows()
        .transform_calculate(gone="datum.is_mended * datum.share")
        .transform_aggregate(score="max(score)", gone="sum(gone)", clicks="sum(is_mended)")
        .transform_calculate(
            words=f"(datum.clicks ? {what_if!r} : '') + 'R² = '"
            " + format(datum.score + (1 - datum.score) * datum.gone, '.3f')"
        )
        .mark_text(
            x="width",
            y="height",
            align="right",
            baseline="bottom",
            color=HONEST,
            fontSize=ExprRef("1.6 * font"),
            fontWeight="bold",
        )
        .encode(text="words:N"),
    ).properties(height=height)


def hard_rows(rows: pd.DataFrame, total: float, t: Words) -> Figure:
    table = rows[["row", "tested"]].assign(share=rows["errors"] / total)
    shown = table.assign(name=[t("hard.row", row=row) for row in table["row"]])
    return Figure(
        "hard-rows", _hard_rows_spec(t("hard.axis")), {"rows": shown}, t("hard.alt"), table
    )


@themed
def _hard_rows_spec(title: str) -> Layers:
    rows = over("rows").encode(
        alt.X("share:Q")
        .scale(range=[0, ExprRef("width - 3 * font")])
        .axis(title=title, format="~%", tickCount=4),
        alt.Y("name:N").sort(None).axis(title=None, ticks=False),
    )
    return alt.layer(
        rows.mark_bar(color=INK, opacity=0.75),
        rows.mark_text(align="left", dx=6).encode(text=alt.Text("share:Q", format=".1%")),
    ).properties(height=290)


def code(setup: Setup, size: float) -> str:
    return f"""\
{setup_code(setup)}

scores, shares = [], []
for seed in range({len(SEEDS)}):
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size={size}, random_state=seed)
    scores.append(model.fit(X_train, y_train).score(X_test, y_test))
    squares = np.sort((model.predict(X_test) - y_test) ** 2)
    few = max(1, round(len(squares) / 10))
    shares.append(squares[-few:].sum() / squares.sum() if squares.any() else 0)

print(f"the worst {{few}} of {{len(y_test)}} test rows carry {{np.mean(shares):.0%}} on average")
print(f"R² from {{min(scores):.3f}} to {{max(scores):.3f}}")"""
