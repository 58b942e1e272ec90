"""An audit of a training file and a test file."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import ExtraTreesClassifier

from lessons.kit.text import LANGUAGES
from lessons.practice.audit import words
from lessons.practice.audit.conclusions import paper_sentence, verdict
from lessons.practice.audit.report import html_report
from lessons.practice.audit.summary import text_summary
from tests.tables import jittered, messages, noise, plain, visits, walk
from tools.audit.reading.read import from_frame
from tools.audit.results import AuditAnswers
from tools.audit.run import audit, audit_table

TRAIN, NEW = noise(150), noise(60, seed=1)


pytestmark = pytest.mark.usefixtures("quickly")


def told(train, test, **answers):
    result = audit(train, "y", test=test, **answers)
    json.dumps(result.to_json(), allow_nan=False)
    assert all(html_report(result, "train.csv", lang) for lang in LANGUAGES)
    return result, text_summary(result, "en")


def test_a_sound_split_scores_as_plain_scikit_learn_does():
    train, test = plain(), plain(80, seed=1)
    forest = ExtraTreesClassifier(10, max_features=6, random_state=0)
    y = pd.factorize(pd.concat([train, test])["y"])[0]
    forest.fit(train.drop(columns="y"), y[:160])
    result, said = told(train, test[test.columns[::-1]])
    assert result.test.all_rows.mean == forest.score(test.drop(columns="y"), y[160:])
    assert (result.test.crossing, result.has_leak) == (0, False)
    assert "none of the 80 test rows" in said


@pytest.mark.parametrize(("by", "way"), [(0, "copies"), (0.005, "near_copies")])
def test_twins_that_each_file_holds_once_are_a_leak(by, way):
    result, said = told(TRAIN, pd.concat([NEW, jittered(TRAIN[:40], by)]))
    assert getattr(result.test, way) == result.test.crossing == 40
    assert result.test.other_rows.mean == audit(TRAIN, "y", test=NEW).test.all_rows.mean
    assert result.test.all_rows.mean > result.test.other_rows.mean + 0.1
    assert result.has_leak
    assert "40 of 100" in said
    assert "training row 1 with test row 61" in said
    assert "Your test file has 100 rows" in said
    both = f"{result.test.all_rows.mean:.2%}, or {result.test.other_rows.mean:.2%} without the 40"
    assert both in verdict(result, words("en"))
    assert both in paper_sentence(result, words("en"))


@pytest.mark.parametrize(
    ("train", "test", "answer", "rows"),
    [
        (TRAIN, pd.concat([NEW, TRAIN[:40]]), {"keep_duplicates": True}, "40 of 100"),
        (visits(each=5)[:150], visits(each=5)[150:], {"group": False}, "50 of 50"),
    ],
)
def test_rows_that_cross_are_still_counted_when_overruled(train, test, answer, rows):
    result = audit_table(from_frame(train), AuditAnswers("y", **answer), test=from_frame(test))
    said = text_summary(result, "en")
    assert (result.test.crossing, result.has_leak) == (0, False)
    assert f"so count as sound: {rows}" in said
    assert "≠ Overruled" in said
    assert "found no" not in said


def test_a_handful_of_other_rows_gets_no_score():
    result, said = told(TRAIN, pd.concat([NEW[:6], TRAIN[:40]]))
    assert (result.test.crossing, result.test.other_rows) == (40, None)
    assert "too few" in said


def test_a_test_file_without_its_target_is_checked_but_not_scored():
    result, said = told(TRAIN, pd.concat([NEW, TRAIN[:9]]).drop(columns="y"))
    assert (result.test.copies, result.test.all_rows, result.has_leak) == (9, None, False)
    assert "The test file has no score" in said
    assert told(messages(), messages()[:7])[0].test.copies == 7


def test_groups_leak_only_if_the_users_own_split_lets_them():
    table = visits(each=5)
    result, _ = told(table[:150], table[150:], group="subject")
    assert (result.test.groups, result.test.other_rows, result.has_leak) == (50, None, True)
    is_test = table["subject"] > 300
    result, said = told(table[~is_test], table[is_test], group="subject")
    assert (result.test.groups, result.has_leak) == (0, False)
    assert "your own split does not let that through" in said
    assert "Leaks in shuffled folds, but not in your split: The same person" in said


def test_times_cross_when_the_test_rows_are_not_the_latest():
    result, _ = told(walk()[:200], walk()[200:], time="when")
    assert result.test.times > 95
    assert result.has_leak
    in_order = walk().sort_values("when")
    result, _ = told(in_order[:200], in_order[200:], time="when")
    low, high = result.test.all_rows.interval
    assert (result.test.times, result.has_leak) == (0, False)
    assert low < result.test.all_rows.mean < high


@pytest.mark.parametrize(
    ("test", "message"),
    [
        (NEW.drop(columns="x1"), "has no column “x1”"),
        (NEW.assign(x1=np.resize(["low", "high"], 60)), "“x1” holds another type"),
    ],
)
def test_files_that_do_not_match_say_where(test, message):
    with pytest.raises(ValueError, match=message):
        audit(TRAIN, "y", test=test)


CLINIC = plain(300, delta=2).round().assign(patient_id=np.arange(1000, 1300))


def test_a_few_identical_lines_count():
    result, _ = told(CLINIC[:220], pd.concat([CLINIC[220:], CLINIC[:5]]))
    assert (result.test.rows, result.test.crossing) == (85, 5)
    assert result.test.other_rows is not None


def test_two_files_that_each_count_their_rows_share_no_id():
    train = TRAIN.assign(id=range(150))
    assert told(train, NEW.assign(id=range(60))[::-1])[0].test.crossing == 0
    assert told(train, jittered(train[:60], 0.3))[0].test.crossing == 60  # second visits


def test_ids_match_whatever_each_file_would_make_of_them(tmp_path):
    table = noise(90).assign(who=[f"{n // 3:05}" + "A" * (n < 15) for n in range(90)])
    is_test = (table.index % 3 == 0) & (table.index >= 30)
    table[~is_test].to_csv(tmp_path / "train.csv", index=False)
    table[is_test].to_csv(tmp_path / "test.csv", index=False)
    assert told(tmp_path / "train.csv", tmp_path / "test.csv", group="who")[0].test.groups == 20


def test_unseen_labels_are_wrong_and_blank_ones_are_named():
    train, test = (
        each.assign(y=each["y"].map({0: "a", 1: "b"})) for each in (plain(), plain(60, 1))
    )
    right = told(train, test[:40])[0].test.all_rows.mean * 40
    result, said = told(train, test.assign(y=[*test["y"][:40], *["c"] * 15, *[None] * 5]))
    assert result.test.all_rows.mean == pytest.approx(right / 55)
    assert "The training file has “a”, “b”, and the test file has “a”, “b”, “c”" in said
    assert "cannot be scored: 5" in said
    result, said = told(train, test.assign(y=test["y"] + "."))
    assert result.test.all_rows is None
    assert "could not be scored" in said


def test_a_test_file_with_no_target_changes_no_count_of_copies():
    train = pd.concat([TRAIN, TRAIN[:20]])
    result, _ = told(train, NEW.drop(columns="y"))
    assert (result.findings[0].evidence["copies"], result.test.crossing) == (20, 0)


def test_earlier_days_are_called_earlier_and_no_other_rows_are_invented():
    table = plain(200).assign(day=pd.date_range("2020-01-01", periods=200))
    result, said = told(table[60:], table[:60])
    assert (result.test.earlier, result.test.other_rows) == (60, None)
    assert "earlier than every training row" in said
    assert "found no leak" not in said
