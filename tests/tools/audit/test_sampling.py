"""The part of a large table that is scored keeps what the leaks need."""

import numpy as np
import pandas as pd
import pytest

from tests.tables import (
    noise,
    visits,
)
from tests.tools.audit.planning import final, plan


def test_a_sample_keeps_suspected_groups_whole_whatever_the_answer():
    table = visits(1200, 5)
    plans = [plan(table, group=answer) for answer in (None, False, "subject")]
    assert len({made.plan.naive for made in plans}) == 1
    rows = plans[0].plan.trials[plans[0].plan.naive].rows
    assert len(rows) < plans[0].unscored.rows == len(table)
    assert set(rows["subject"].value_counts()) == {5}
    assert [note.code for note in plans[2].unscored.notes] == ["sampled"]


def test_a_sample_keeps_the_rare_rows_unless_the_metric_counts_shares():
    table = noise(20_000, 2).assign(y=np.arange(20_000) % 200 == 0)
    assert np.bincount(final(table).y).min() == 100
    assert np.bincount(final(table, metric="accuracy").y).min() < 40


@pytest.mark.parametrize("has_dates", [True, False])
def test_a_sample_keeps_time_in_stretches_and_the_gap_counts_the_tables_steps(has_dates):
    table = noise(20_000, 3).cumsum().rename(columns={"y": "n", "x2": "y"}).drop(columns="n")
    if has_dates:
        table["when"] = pd.date_range("2020-01-01", periods=len(table), freq="h")
    made = final(table, gap=7, **({"time": "when"} if has_dates else {"order_is_time": True}))
    assert made.procedure.sample == final(table).procedure.sample
    assert np.mean(np.diff(made.rows.index) == 1) > 0.98
    assert min(made.step[test].min() - made.step[train].max() for train, test in made.splits) == 8
    assert (made.step == made.rows.index).all()
