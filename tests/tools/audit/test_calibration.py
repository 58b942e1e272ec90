"""Over many generated tables: intervals cover the truth, and harmless answers claim no leak."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import get_scorer

from tools.audit import score
from tools.audit.prepare import prepare
from tools.audit.procedure import make_model
from tools.audit.reading.read import from_frame
from tools.audit.results import AuditAnswers

pytestmark = pytest.mark.claims
TABLES = 60


def draw(rng, people, share=0.5, visits=1):
    y = rng.permutation(np.arange(people) < share * people)
    X = rng.normal(size=(people, 4)) + 0.9 * y[:, None]
    who = np.repeat(np.arange(people), visits)
    measured = X[who] + rng.normal(0, 0.4, (len(who), 4))
    table = pd.DataFrame(measured).add_prefix("x").assign(y=y[who].astype(int))
    return table.assign(who=who) if visits > 1 else table


def planned(table, **answers):
    answers = AuditAnswers("y", keep=("x0", "x1", "x2", "x3"), **answers)
    return prepare(from_frame(table), answers, "", None, "").plan


@pytest.mark.parametrize(
    ("people", "world"),
    [(200, {}), (300, {"share": 1 / 30}), (20, {}), (24, {"visits": 8})],
    ids=["balanced", "rare", "tiny", "grouped"],
)
def test_the_interval_covers_the_score_on_new_rows(people, world):
    covered = 0
    for seed in range(TABLES):
        rng = np.random.default_rng(seed)
        table, new = draw(rng, people, **world), draw(rng, 6000, **world)[:12_000]
        plan = planned(table, group="who" if "who" in table else None)
        trial = plan.trials[plan.final]
        model = make_model(True, 4).fit(trial.X, table["y"])
        truth = get_scorer(trial.scoring)(model, new[trial.X.columns], new["y"])
        low, high = score.score(trial).estimate.interval
        covered += low <= truth <= high
    print(f"covered {covered} of {TABLES}")
    assert covered >= 0.9 * TABLES


@pytest.mark.parametrize("answer", ["group", "time"])
def test_a_harmless_group_or_date_is_hardly_ever_called_a_leak(answer):
    alarms = 0
    for seed in range(TABLES):
        rng = np.random.default_rng(seed)
        plan = planned(draw(rng, 200).assign(other=rng.integers(40, size=200)), **{answer: "other"})
        scores = (score.score(plan.trials[procedure]) for procedure in [*plan.fixes.values()][-1])
        alarms += score.effect("accuracy", *scores).is_clear
    print(f"{alarms} false alarms in {TABLES}")
    assert alarms <= 0.05 * TABLES
