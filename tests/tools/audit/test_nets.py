"""What the score leans on, the order of the rows, relatives, and numbers that are fair."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import r2_score

from lessons.practice.audit import conclusions, wording, words
from lessons.practice.audit.notices import for_shell
from tests.tables import noise, plain, visits
from tests.tools.audit.planning import final, finding, plan
from tools.audit.procedure import make_model
from tools.audit.run import audit

pytestmark = pytest.mark.usefixtures("quickly")

RNG = np.random.default_rng(0)
BASE, FLAGS = plain(400, delta=0.8), RNG.random((3, 400)) < 0.15
WALKS = pd.DataFrame(RNG.normal(size=(300, 3)).cumsum(axis=0), columns=["a", "b", "y"])
DAYS = pd.date_range("2022-01-01", periods=300)
T = words("en")


@pytest.mark.parametrize(
    ("table", "named"),
    [
        (BASE.assign(paid=BASE["y"] * ~FLAGS[0] * RNG.lognormal(4, 1, 400)), {"paid"}),
        (BASE.assign(a=FLAGS[0], b=FLAGS[1], c=FLAGS[2], y=FLAGS.any(axis=0)), {"a", "b", "c"}),
        (
            BASE.assign(a=BASE.index % 2, b=FLAGS[0] ^ (BASE.index % 4 < 2)).eval("y = a == b"),
            {"a", "b"},
        ),
    ],
    ids=["zero until the outcome", "any of three flags", "two columns only together"],
)
def test_the_score_names_what_it_leans_on_and_is_not_lowered_for_that(table, named):
    result = audit(table, "y")
    assert set(result.leans_on[: len(named)]) == named
    assert result.to_json()["leans_on"] == result.leans_on
    assert result.honest == result.naive
    assert result.without_them.mean < result.honest.mean - 0.15
    assert result.without_them.mean == audit(table.drop(columns=result.leans_on), "y").honest.mean
    if result.honest.mean >= 0.95:
        assert "found no leak" not in conclusions.verdict(result, T)


@pytest.mark.parametrize("table", [visits(40, 3), WALKS, WALKS.assign(day=DAYS), BASE])
def test_an_open_question_takes_the_cautious_answer_and_tiles_differ(table):
    result = audit(table, "y")
    tiles = wording.headline(result, T)
    assert len({tile.label for tile in tiles}) == len(tiles)
    assert ("leaky" in {tile.tone for tile in tiles}) == bool(result.assumed) == (table is not BASE)
    if result.assumed:
        assert result.honest.mean < result.if_no.mean - 0.2


@pytest.mark.parametrize(
    ("table", "status"),
    [
        (WALKS, "ask"),
        (WALKS.assign(y=noise(300)["y"]), "ask"),
        (WALKS.sample(frac=1, random_state=0), "not-checked"),
        (plain(300, delta=4).sort_values("y"), "not-checked"),
        (pd.concat([WALKS[n::3].sort_values("y") for n in range(3)]), "not-checked"),
        (visits().sort_values("subject"), "not-checked"),
    ],
)
def test_neighbours_that_are_alike_raise_the_question_of_time(table, status):
    assert finding(table, "time-order").status == status


def test_digits_order_rows_as_the_dates_that_they_spell_or_not_at_all():
    digits = DAYS.strftime("%d%m%Y").astype(int)
    assert final(WALKS.assign(d=digits), time="d").step.tolist() == list(range(300))
    with pytest.raises(ValueError, match="cannot order"):
        plan(WALKS.assign(d=np.where(np.arange(300) % 5, digits, 99992022)), time="d")


def sites(spread, names=("u", "v")):
    rng, site = np.random.default_rng(1), np.arange(360) % 30
    points = rng.uniform(0, 5, (30, 2))[site] + rng.normal(0, spread, (360, 2))
    y = rng.normal(size=30)[site] + rng.normal(0, 0.3, 360)
    return pd.DataFrame(points, columns=list(names)).assign(y=y).sample(frac=1, random_state=0)


def markets():
    rng = np.random.default_rng(2)
    keys = [[f"r{n}" for n in range(12)], ["plain", "organic"], DAYS[::7][:20]]
    table = pd.MultiIndex.from_product(keys, names=["area", "kind", "week"]).to_frame(index=False)
    return table.assign(y=rng.normal(size=12).repeat(40) + rng.normal(0, 0.2, 480))


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        (sites(0.03), ["u", "v"]),
        (sites(0.1, ("lat", "long")), ["lat", "long"]),
        (sites(5, ("lat", "long")), []),
        (BASE.assign(new_customer=FLAGS[0].astype(int)), []),
        (markets(), ["area"]),
        (BASE.assign(**{"number of persons": RNG.choice(["2", "4", "more"], 400)}), []),
    ],
)
def test_relatives_are_asked_about(table, columns):
    assert finding(table, "repeated-groups").columns == columns


def test_a_law_with_a_rising_input_is_no_leak_and_its_r2_is_pooled():
    size = np.linspace(10, 50, 300) + RNG.normal(0, 1.5, 300)
    table = pd.DataFrame({"day": DAYS, "size": size, "y": 2 * size + RNG.normal(0, 9, 300)})
    result, trial = audit(table, "y", time="day"), final(table, time="day")
    model, X, y = make_model(False, 2), trial.X, trial.y
    said = [model.fit(X.iloc[a], y[a]).predict(X.iloc[b]) for a, b in trial.splits]
    true = np.concatenate([y[test] for _, test in trial.splits])
    assert result.honest.mean == pytest.approx(r2_score(true, np.concatenate(said)))
    assert not result.has_leak
    assert audit(WALKS.assign(day=DAYS), "y", time="day").has_leak


def test_a_sample_of_a_panel_keeps_every_time_step():
    table = noise(12_000, 2).assign(shop=np.arange(12_000) // 300, day=np.tile(DAYS, 40))
    trial = final(table, time="day")
    assert len(trial.y) < 6000
    assert set(trial.rows["day"].value_counts()) == {trial.rows["shop"].nunique()}
    assert trial.rows["day"].nunique() == 300


def test_a_far_code_in_the_target_is_no_value():
    table = noise(200).assign(y=np.where(np.arange(200) % 20, RNG.normal(15, 5, 200), -200))
    assert plan(table).unscored.dropped_rows == {"missing-label": list(range(1, 200, 20))}


def test_a_suggested_flag_can_be_pasted_into_a_shell():
    assert for_shell("visit $date") == "'visit $date'"


def test_a_score_that_is_no_better_than_the_baseline_leans_on_nothing():
    result = audit(noise(200).assign(y=np.sin(np.arange(200) ** 2)), "y")
    assert (result.honest.mean < result.baseline, result.leans_on) == (True, [])
