"""What the findings and the user's answers make of the rows, the columns and the splits."""

import numpy as np
import pandas as pd
import pytest

from tests.tables import (
    plain,
    visits,
    walk,
)
from tests.tools.audit.planning import NOISE, TABLE, final, finding, plan, with_ids


@pytest.mark.parametrize(
    ("table", "answers", "same"),
    [
        (with_ids(pd.concat([TABLE, TABLE])), {}, "x0"),
        (visits(), {"group": "subject"}, "subject"),
        (visits(4, 30), {"group": "subject"}, "subject"),
        (visits().assign(day=np.arange(400) // 8), {"group": "subject", "time": "day"}, "subject"),
        (walk(), {"time": "when"}, "when"),
    ],
)
def test_related_rows_stay_on_one_side(table, answers, same):
    made = final(table, **answers)
    assert len(made.splits) > 1
    for train, test in made.splits:
        assert not set(made.rows[same].iloc[train]) & set(made.rows[same].iloc[test])
    assert ("subject" in made.procedure.left_out) == ("group" in answers)


def test_an_open_question_changes_nothing():
    made = plan(visits()).plan
    assert (made.fixes, made.left_out, list(made.questions)) == ({}, {}, ["repeated-groups"])


def test_labels_that_mean_missing_are_no_class_unless_declared():
    words = TABLE["y"].map({0: "no", 1: "yes"})
    table = TABLE.assign(y=words.mask(NOISE < 0.15, "n/a"), c=TABLE["y"] ^ (NOISE > 0.97))
    made = plan(table)
    assert list(made.unscored.classes) == ["no", "yes"]
    assert [note.code for note in made.unscored.notes] == ["missing-labels"]
    assert made.findings.giveaways.status == "found"
    assert "n/a" in plan(table, {"y": "category"}).unscored.classes
    for labels in ["NA", "EU", "AS", "AF"], ["None", "Mild", "Severe"], ["+", "-", "0"]:
        assert len(plan(TABLE.assign(y=np.resize(labels, 160))).unscored.classes) == len(labels)


def test_a_forward_split_leaves_its_gap():
    made = final(walk(), time="when", gap=3)
    for train, test in made.splits:
        when = made.rows["when"]
        assert when.iloc[test].min() - when.iloc[train].max() == pd.Timedelta(days=4)
    assert finding(walk(), "time-order", time="when").evidence["ties"] == 300


def test_a_class_of_one_is_named_and_dropped_and_three_positives_cap_the_folds():
    made = plan(TABLE[:60].assign(y=["a"] * 30 + ["b"] * 29 + ["c"]))
    assert made.findings.rare.evidence["dropped"] == ["c"]
    assert made.unscored.dropped_rows == {"rare-class": [60]}
    assert final(plain(100, share=0.03)).folds == 3


def test_overruling_keeps_a_column_and_unknown_removes_one():
    made = plan(TABLE.assign(c=TABLE["y"]), keep=("C ",), unknown=("x1",))
    assert made.plan.left_out == {"x1": "unknown"}
    assert made.findings.giveaways.evidence["overruled"] == ["c"]
    copies = finding(pd.concat([TABLE] * 2), "duplicate-rows", keep_duplicates=True)
    for each in made.findings.giveaways, copies:
        assert (each.status, each.overruled, each.is_leak) == ("found", True, False)


def test_the_kind_of_target():
    assert plan(walk()).unscored.task == "regression"
    huge = TABLE.assign(y=np.resize([0, 1, 10**12], len(TABLE)))
    assert plan(huge).unscored.task == "classification"


@pytest.mark.parametrize(
    ("table", "answers", "message"),
    [
        (TABLE.assign(y=[f"row {n}" for n in range(160)]), {}, "Choose another column"),
        (TABLE.assign(y=1), {}, "from 2 to 200"),
        (TABLE.assign(y=1e160 * NOISE), {}, "target “y” holds values as large as"),
        (TABLE.drop(columns="y"), {}, "no column “y”. Choose from: 'x0'"),
        (TABLE[:6], {}, "needs at least 10"),
        (pd.concat([TABLE[["y"]], TABLE[["x0"]][:3]]), {}, "No column is left"),
        (TABLE.assign(g="one"), {"group": "g"}, "one group"),
        (TABLE.assign(t=1), {"time": "t"}, "cannot order the rows"),
        (TABLE.assign(t=TABLE["x0"].where(TABLE["y"] == 1)), {"time": "t"}, "few blanks"),
        (TABLE, {"group": "y"}, "is the target"),
        (TABLE, {"metric": "r2"}, "Choose from: accuracy"),
        (TABLE.sort_values("y"), {"order_is_time": True, "metric": "roc_auc"}, "undefined"),
    ],
)
def test_what_cannot_be_audited_says_why(table, answers, message):
    with pytest.raises(ValueError, match=message):
        plan(table, **answers)
