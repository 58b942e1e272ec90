import contextlib
import json
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_score

from core.errors import InputError
from lessons.practice.audit.summary import text_summary
from tests.helpers import mostly_verified
from tests.scripts import output_of
from tests.tables import jittered, messages, noise, plain, visits, walk
from tools.audit.reading.read import from_frame
from tools.audit.results import CODES, AuditAnswers
from tools.audit.run import audit, audit_table


def test_a_clean_table_scores_as_plain_scikit_learn_does(monkeypatch):
    monkeypatch.setattr("tools.audit.score.LOTTERY_SEEDS", range(2))
    table = plain().set_index(np.arange(160)[::-1] // 2)
    X, y = table.drop(columns="y"), pd.factorize(table["y"])[0]
    forest = ExtraTreesClassifier(60, max_features=6, random_state=0)
    folds = [StratifiedKFold(5, shuffle=True, random_state=seed) for seed in (0, 1)]
    scores = np.concatenate([cross_val_score(forest, X, y, cv=cv) for cv in folds])
    reach = 2.262157 * scores.std(ddof=1) * np.sqrt(1 / 10 + 1 / 4)

    result = audit(table, "y")
    assert result.naive == result.honest
    assert result.honest.mean == pytest.approx(scores.mean())
    wilson = binomtest(round(160 * scores.mean()), 160).proportion_ci(method="wilson")
    ends = min(scores.mean() - reach, wilson.low), max(scores.mean() + reach, wilson.high)
    assert result.honest.interval == pytest.approx(ends)
    assert (result.baseline, result.classes, result.has_leak) == (0.5, {"0": 80, "1": 80}, False)


def audited(table, **answers):
    return audit_table(from_frame(table), AuditAnswers("y", **answers))


def finding(result, code):
    return result.findings[CODES.index(code)]


def test_an_open_question_about_groups_takes_the_cautious_answer(quickly):
    result, answered = (audit(visits(each=5), "y", group=each) for each in (None, "subject"))
    evidence = result.frame().set_index("code").loc["repeated-groups", "evidence"]
    assert evidence["shuffled"] == result.if_no.mean > 0.95
    assert evidence["grouped"] == result.honest.mean < 0.75
    for name in "honest", "baseline", "fixes", "split", "left_out", "script":
        assert getattr(result, name) == getattr(answered, name)
    assert (result.assumed, answered.assumed, result.has_leak) == ("repeated-groups", None, False)
    assert f"The score of {result.honest.mean:.2%} assumes that “subject”" in text_summary(
        result, "en"
    )


DAYS = pd.date_range("2020-01-01", periods=160)
EASY = plain(delta=6).sort_values("y")


@pytest.mark.parametrize(
    ("table", "answers", "code"),
    [
        (plain().assign(day=DAYS), {"time": "day"}, "time-order"),
        (plain(columns=30, delta=0.4).assign(day=DAYS), {"time": "day"}, "time-order"),
        (plain().assign(ward=np.arange(160) % 20), {"group": "ward"}, "repeated-groups"),
        (EASY.assign(id=np.arange(160)), {"keep": tuple(EASY.columns[:-1])}, "identifier"),
        (pd.concat([plain(), plain()[:1]]), {}, "duplicate-rows"),
    ],
)
def test_a_fix_that_changes_little_is_applied_and_is_no_leak(table, answers, code, quickly):
    result = audited(table, **answers)
    assert list(result.fixes) == [code]
    assert not finding(result, code).effect.is_clear
    assert not result.has_leak


def test_an_id_inflates_the_score_alike_as_text_and_as_a_number(quickly):
    table = plain(delta=0.3).sort_values("y")
    ids = np.arange(160) + 1.0, [f"P{number:03}" for number in range(160)]
    numbers, texts = (audited(table.assign(id=each)) for each in ids)
    assert numbers.naive == texts.naive
    assert finding(texts, "identifier").is_leak


def test_a_column_that_is_not_yet_known_is_a_leak_only_if_the_score_depends_on_it(quickly):
    table = noise(200).assign(late=lambda rows: rows["y"] + 0.4 * noise(200, seed=1)["x0"])
    assert not audited(table, unknown=("x0",)).has_leak
    assert finding(audited(table, unknown=("late",)), "target-copy").is_leak


def test_free_text_is_checked_but_not_scored():
    result = audit(pd.concat([messages(), messages()[:20]]), "y")
    copies = finding(result, "duplicate-rows")
    assert (copies.status, copies.evidence["copies"], result.is_scored) == ("found", 20, False)
    assert json.loads(json.dumps(result.to_json(), allow_nan=False))["honest"] is None
    assert "only free text" in text_summary(result, "en")


@pytest.mark.parametrize(
    ("table", "group", "rows"),
    [
        (plain(20, delta=20), None, [20]),
        (plain(200, delta=20, share=0.05), None, [10, 190]),
        (jittered(pd.concat([plain(12, delta=20)] * 9), 0.5).rename_axis("who"), "who", [12]),
    ],
)
def test_a_perfect_score_is_no_surer_than_its_rows_allow(table, group, rows, quickly):
    result = audited(table, group=group, keep=tuple(table.columns[:-1]))
    lowest = [binomtest(n, n).proportion_ci(method="wilson").low for n in rows]
    assert result.honest.mean == 1
    assert result.honest.interval == pytest.approx((np.mean(lowest), 1))


def messy():
    """Copies under new ids, a recoded target, a category seen once, gaps and awkward names."""
    table = plain(70, delta=0.5).rename(columns={"x0": 'a"\nimport os #', "x1": "b.c[0]"})
    table = table.assign(town=["once"] + ["north", "south", None] * 23, copy=table["y"] * 2.5)
    table.loc[::9, "x2"] = np.nan
    table.loc[3, "y"] = np.nan
    return pd.concat([table, table]).assign(id=np.arange(140))


@pytest.mark.parametrize(
    ("table", "answers", "fixes"),
    [
        (messy(), {}, ["target-copy", "identifier", "duplicate-rows"]),
        (visits(each=4), {"group": "subject"}, ["repeated-groups"]),
        (walk(120), {"time": "when"}, ["time-order"]),
    ],
)
def test_fixes_lower_the_score_and_the_script_reproduces_it(
    table, answers, fixes, tmp_path, monkeypatch
):
    monkeypatch.setattr("tools.audit.procedure.TREES", 15)
    table.to_csv(tmp_path / "my 'data'.csv", index=False, sep=";", decimal=",")
    result = audit(tmp_path / "my 'data'.csv", "y", **answers)
    assert list(result.fixes) == fixes
    assert result.has_leak
    assert result.honest.mean < result.naive.mean - 0.2
    assert len(result.luck.scores) == 20
    json.dumps(result.to_json(), allow_nan=False)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["script.py"])
    assert output_of(result.script, tmp_path).split()[-1] == f"{result.honest.mean:.4f}"


@pytest.mark.parametrize("seed", mostly_verified(range(40), *range(12)))
def test_any_awkward_table_gives_finite_scores_or_a_plain_message(seed, monkeypatch):
    monkeypatch.setattr("tools.audit.procedure.TREES", 1)
    monkeypatch.setattr("tools.audit.score.LOTTERY_SEEDS", range(2))
    monkeypatch.setattr("tools.audit.trial.FOLDS", 3)
    rng = np.random.default_rng(seed)
    rows = int(rng.choice([10, 13, 40]))
    columns = [
        rng.normal(size=rows),
        rng.choice([1e300, -np.inf, 0, np.nan], rows),
        rng.integers(rng.integers(1, 6), size=rows),
        rng.choice(["a", "b", None, "c"], rows, p=[0.7, 0.15, 0.1, 0.05]),
        np.arange(rows) // 3,
        np.full(rows, np.nan),
        pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(9, size=rows), "D"),
    ]
    table = pd.DataFrame(dict(enumerate(columns))).add_prefix("c")
    target = f"c{rng.choice([0, 2, 3, 4])}"
    group, time = rng.choice([None, None, "c1", "c3", "c4"]), rng.choice([None, None, "c6", "c1"])
    with contextlib.suppress(InputError):
        assert json.dumps(audit(table, target, group=group, time=time).to_json(), allow_nan=False)
