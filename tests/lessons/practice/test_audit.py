import io
import tomllib
from dataclasses import replace
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest

from core.errors import InputError
from core.leaks import LEAKS
from lessons.kit.text import LANGUAGES
from lessons.practice.audit import conclusions, view, wording, words
from lessons.practice.audit.figures import padded
from lessons.practice.audit.findings import cards
from lessons.practice.audit.report import html_report
from lessons.practice.audit.summary import explain, text_summary
from tests.helpers import LESSONS, mostly_verified
from tests.tables import jittered, messages, noise, recordings, visits
from tools.audit.questions import default_target
from tools.audit.reading.limits import MAX_BYTES
from tools.audit.reading.read import from_frame, read_table
from tools.audit.results import CODES, AuditAnswers, Estimate
from tools.audit.run import audit_table
from tools.audit.samples import sample_csv

AWKWARD = {"written_off": "![x](y)", "late_fee": "<b>", "income": "a.b[0]", "outcome": "=1+1"}


@cache
def audited(name):
    frame = pd.read_csv(io.BytesIO(sample_csv(name))).rename(columns=AWKWARD)
    table = read_table(frame.to_csv(index=False).encode(), "table.csv")
    group = "patient_id" if name == "patients" else None
    with patch("tools.audit.score.LOTTERY_SEEDS", range(4)):
        return audit_table(table, AuditAnswers(default_target(table), group))


@pytest.mark.parametrize(
    ("name", "leaks"),
    [
        ("patients", {"repeated-groups"}),
        ("loans", {"duplicate-rows", "target-copy", "missingness"}),
        ("seedlings", set()),
    ],
)
def test_each_sample_shows_the_leaks_that_were_put_in(name, leaks):
    audit = audited(name)
    assert {each.code for each in audit.findings[:6] if each.status == "found"} == leaks
    said = conclusions.verdict(audit, words("en"))
    assert ("falls to" if leaks else "does not prove") in said


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.attributes, self.tags, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= dict(attributes).keys()

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("lang", LANGUAGES)
def test_names_stay_text_in_a_report_that_needs_nothing_else(lang):
    audit = audited("loans")
    page = Page(html_report(audit, "<i>.csv", lang))
    assert not {"script", "img", "link", "i"} & set(page.tags)
    assert not {"src", "href"} & page.attributes
    assert (page.tags.count("b"), page.tags.count("svg")) == (3, 2)  # the three large numbers
    for text in page.text, text_summary(audit, lang):
        for expected in "“![x](y)”", "“<b>”", f"{audit.honest.mean:.2%}", "SMOTE":
            assert expected in text
    assert "<i>.csv" in page.text
    assert audit.script in page.text


DAYS = pd.date_range("2020-01-01", periods=60)
SMALL, PEOPLE = noise(60), visits(12, 5)
COPIED = SMALL.assign(c=SMALL["y"])
STRONG = SMALL.assign(c=1.6 * SMALL["y"] + np.arange(60) * 0.37 % 1)
TEXT_COPIES = pd.concat([messages(50), messages(10)])
SITUATIONS = [
    (COPIED, {"unknown": ("c",)}, "▲ Leak found: A column that gives"),
    (COPIED, {"keep": ("c",)}, "“c” stayed in the model as legitimate"),
    (COPIED, {"keep": ("c",)}, "close to perfect"),
    (STRONG, {}, "add --unknown c"),
    (STRONG, {"unknown": ("c",)}, "the score depends on them"),
    (STRONG.assign(d=SMALL["y"]), {}, "perhaps legitimate, and kept: “c”"),
    (STRONG.assign(d=SMALL["y"]), {}, "The score leans most on “c”"),
    (STRONG.assign(d=STRONG["c"] ** 3), {"unknown": ("c",)}, "add --unknown d"),
    (STRONG.assign(d=STRONG["c"] ** 3), {"unknown": ("c",), "keep": ("d",)}, "In doubt, and left"),
    (STRONG, {"time": "c", "gap": 0, "metric": "accuracy"}, "add --unknown c"),
    (STRONG.sort_values("y").assign(n=np.arange(60)), {}, "● No leak shown: An id"),
    (SMALL.assign(n=np.arange(60)), {"group": "n"}, "none of its values repeats"),
    (SMALL.assign(n=np.arange(60)), {"group": "n"}, "Columns left out (an id): “n”"),
    (PEOPLE.assign(n=np.arange(60)), {"group": "n"}, "add --group subject"),
    (SMALL, {"gap": 3}, "The gap was not used"),
    (SMALL.assign(day=DAYS[::-1]), {}, "one of 60 different times"),
    (SMALL, {}, "With no fix applied: "),
    (SMALL, {}, "Each trains on about 70% of the rows and a fold on about 80%"),
    (PEOPLE, {}, "Until you answer below: "),
    (PEOPLE, {"group": False}, "holds only for people or things already in the table"),
    (COPIED.assign(n=np.arange(60)), {"keep": ("c",)}, "can hide what the other fixes do"),
    (COPIED.assign(n=np.arange(60)), {"keep": ("c",)}, "with and without the fixes"),
    (recordings(), {}, "If the repeating part of “file” (such as “clips_000”) marks"),
    (SMALL.assign(y=SMALL["x0"] + SMALL["x1"]), {}, "weighted sum of"),
    (SMALL.assign(y=SMALL["x0"] > 0), {}, "ranges of “x0” that touch"),
    (SMALL.sort_values("y").assign(n=np.arange(60)), {}, "neighbouring ids"),
    (SMALL.sort_values("y"), {}, "add --order-is-time"),
    (SMALL.sort_values("y"), {"time": False}, "≠ Overruled: Rows in the order"),
    (SMALL, {"order_is_time": True}, "● No leak shown: Time order"),
    (SMALL.assign(day=DAYS), {}, "If you will predict the future by “day”, the score is"),
    (SMALL.assign(day=DAYS), {"time": "day"}, "shuffled splits of the same sizes score"),
    (SMALL.assign(day=DAYS), {"time": False}, "≠ Overruled: Time order"),
    (PEOPLE, {}, "For yes, add --group subject. For no, add --no-group."),
    (PEOPLE, {"group": False}, "≠ Overruled: The same person"),
    (recordings(), {}, "such as “clips_000” in “clips/000-take0.wav”"),
    (pd.concat([SMALL[:30]] * 2).assign(day=DAYS), {}, "They differ only in “day”"),
    (pd.concat([SMALL] * 2), {"keep_duplicates": True}, "≠ Overruled: Duplicate rows"),
    (jittered(pd.concat([SMALL] * 2), 0.01), {}, "see rows 1 and 61"),
    (pd.concat([noise(40, 12).gt(0)] * 2), {}, "add --keep-duplicates"),
    (SMALL.assign(y=["a", "b", "NA"] * 19 + ["c", "d", "d"]), {}, "Is “NA” a real value of “y”"),
    (messages(), {}, "There is no score"),
    (TEXT_COPIES, {}, "● Found, effect not measured: Duplicate rows"),
    (TEXT_COPIES.assign(x=SMALL["x0"].to_numpy()), {}, "● Found, effect not measured"),
]
PLACES = range(len(SITUATIONS))


@pytest.mark.parametrize("place", mostly_verified(PLACES, *PLACES[::3]))
def test_every_situation_is_worded_and_never_denied(place, monkeypatch):
    table, answers, expected = SITUATIONS[place]
    monkeypatch.setattr("tools.audit.procedure.TREES", 5)
    monkeypatch.setattr("tools.audit.score.LOTTERY_SEEDS", range(2))
    audit, t = audit_table(from_frame(table), AuditAnswers("y", **answers)), words("en")
    said = text_summary(audit, "en")
    assert expected in said
    assert (
        "honest" not in (said + Page(html_report(audit, "t.csv", "en")).text.split("}")[-1]).lower()
    )
    assert "诚实" not in text_summary(audit, "zh") + html_report(audit, "t.csv", "zh")
    every = cards(audit, t)
    if {"leak", "overruled"} & {card.tone for card in every} or "falls to" in said:
        assert "found no leak" not in said
    for card in every:
        if card.tone in ("ask", "overruled"):
            key = "if_yes" if card.tone == "ask" else "overruled"
            named = wording.about(card.finding, key, card.columns or card.finding.columns, t)
            assert named in conclusions.paper_sentence(audit, t)


@pytest.mark.parametrize(
    ("metric", "before", "after", "shown"),
    [
        ("r2", 0.9734, 0.9736, "0.974 (+0.001)"),
        ("accuracy", 0.80004, 0.70006, "70.01% (−9.99 points)"),
        ("neg_mean_absolute_error", -1200.4, -2500.6, "−2,501 (−1,301)"),
    ],
)
def test_a_difference_is_that_of_the_two_numbers_shown(metric, before, after, shown):
    naive, fixed = Estimate(before, (0, 1)), Estimate(after, (0, 1))
    audit = replace(audited("loans"), metric=metric, naive=naive, fixes={"identifier": fixed})
    assert wording.steps(audit, words("en"))["label"].iloc[-1].endswith(shown)


def test_a_clear_fall_is_not_played_down_by_a_wide_interval():
    audit = replace(audited("loans"), naive=Estimate(0.99, (0, 1)), honest=Estimate(0.75, (0, 1)))
    assert "99.00% falls to 75.00%" in conclusions.verdict(audit, words("en"))


def test_a_trend_that_is_filed_by_date_gets_one_question(quickly):
    trend = SMALL.assign(y=np.arange(60) + SMALL["x0"], day=DAYS)[::-1]
    audit = audit_table(from_frame(trend), AuditAnswers("y"))
    assert [each.code for each in audit.questions] == ["time-order"]
    assert "order of the target" not in text_summary(audit, "en")


def test_the_cards_follow_the_fixes_and_no_axis_passes_a_perfect_score():
    audit = audited("loans")
    leaks = [card.finding.code for card in cards(audit, words("en")) if card.tone == "leak"]
    assert leaks == list(audit.fixes)
    assert padded(1.0, 1.0) == (0.99, 1.0)


def test_a_table_of_one_column_points_to_the_separator():
    with pytest.raises(InputError, match="separator"):
        audit_table(from_frame(SMALL[["y"]]), AuditAnswers("y"))


def test_advice_does_not_look_like_a_leak_and_passed_checks_take_one_line():
    said = text_summary(audited("seedlings"), "en")
    assert "▲" not in said
    assert said.count("✓") == 1
    assert "Predicting “survived” in 500 rows. Its classes are “no” (" in said


def test_every_check_links_to_a_lesson_that_exists():
    every = cards(audited("loans"), words("zh"))
    assert {card.finding.code for card in every} == set(CODES)
    for card in every:
        path, _, query = card.link.partition("?")
        values = dict(pair.split("=") for pair in query.split("&"))
        assert path in LESSONS
        assert values["lang"] == "zh"
        assert values.get("leak", "time") in LEAKS


@pytest.mark.parametrize(
    ("naive", "expected"),
    [(0.9, "falls"), (0.72, "within"), (0.7, "No fix was applied"), (0.5, "rises")],
)
def test_the_sentence_follows_the_scores(naive, expected):
    audit = replace(
        audited("seedlings"), naive=Estimate(naive, (0, 1)), honest=Estimate(0.7, (0.65, 0.75))
    )
    assert expected in conclusions.verdict(audit, words("en"))
    for baseline in 0.6, 0.66:
        said = conclusions.verdict(replace(audit, baseline=baseline), words("en"))
        assert ("In cross-validation, the model is not" in said) == (baseline > 0.65)


def test_a_table_with_no_usable_single_split_still_gets_its_report():
    audit = audited("loans")
    audit = replace(audit, luck=replace(audit.luck, scores=audit.luck.scores[:0]))
    assert "No single split" in html_report(audit, "table.csv", "en")
    assert len(next(view.details(audit, words("en"))).columns[1]) == 2


def test_dropped_rows_are_listed_in_a_line_that_stays_short():
    audit = replace(audited("loans"), dropped_rows={"blank-target": [2, 3, 4, 9]})
    assert "first row of data: 2–4, 9." in text_summary(audit, "en")
    audit = replace(audit, dropped_rows={"blank-target": list(range(1, 2000, 2))})
    assert "17, 19 and 990 more." in text_summary(audit, "en")


def test_the_chart_runs_from_the_naive_score_to_the_honest_one():
    audit = audited("loans")
    fixes = next(view.details(audit, words("en"))).columns[0][1]
    assert fixes.table["score"].iloc[[0, -1]].tolist() == [audit.naive.mean, audit.honest.mean]


def test_errors_are_explained_in_the_visitors_language():
    with pytest.raises(InputError) as empty:
        read_table(b"", "empty.csv")
    assert "空" in explain(empty.value, "zh")
    assert "“<b>”只有一组" in explain(InputError("", "one_group", name="<b>"), "zh")
    assert explain(InputError("Only in English."), "zh") == "Only in English."


def test_the_server_takes_what_the_reader_takes():
    config = tomllib.loads((Path(__file__).parents[3] / ".streamlit/config.toml").read_text())
    assert config["server"]["maxUploadSize"] * 2**20 == MAX_BYTES
