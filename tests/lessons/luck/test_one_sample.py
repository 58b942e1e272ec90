import re

import pytest
from scipy import stats

from lessons.kit import report
from lessons.kit.answers import EDITIONS, Answers
from lessons.kit.blocks import Folded, Recipe, Report, walk
from lessons.luck.one_sample.calculator import ROWS, SCORE_A, SCORE_B, calculator
from tests.helpers import LESSONS, figure, follow, view_of, words_of
from tests.scripts import output_of

LESSON = LESSONS["one-sample"]


def calculated(query):
    return words_of(calculator(follow(f"one-sample?{query}")[1], LESSON.words("en")))


def test_the_calculator_is_folded_away_with_its_controls(scheduler):
    (fold,) = (b for b in view_of(scheduler, "one-sample", tasks=1).do if isinstance(b, Folded))
    assert fold.controls == [SCORE_A, SCORE_B, ROWS]


@pytest.mark.parametrize(
    ("a", "b", "rows", "verdict"),
    [
        (95, 96, 500, "could be luck"),
        (96, 95, 6800, "hard to explain by luck"),
        (80, 90, 100, "could be luck"),
        (80, 90, 150, "hard to explain by luck"),
        (0, 100, 3, "could be luck"),
        (0, 100, 4, "hard to explain by luck"),
    ],
)
def test_the_calculator_says_whether_the_gap_could_be_luck(a, b, rows, verdict):
    right = a * rows // 100, b * rows // 100
    p = 2 * stats.hypergeom.cdf(min(right), 2 * rows, sum(right), rows)
    assert f"{verdict}** (p = {p:.3f})" in calculated(f"a={a}&b={b}&rows={rows}")


@pytest.mark.parametrize(
    ("query", "phrase"),
    [
        ("a=95&b=95", "no gap to explain"),
        ("a=95&b=96&rows=10", "no gap to explain"),
        ("a=100&b=100&rows=1", "no gap to explain"),
        ("a=50&b=51&rows=10000000", "hard to explain by luck** (p < 0.001)"),
    ],
)
def test_the_calculator_at_its_edges(query, phrase):
    assert phrase in calculated(query)


def test_the_recipe_gives_wilsons_interval(scheduler, tmp_path):
    view = view_of(scheduler, "one-sample", tasks=1)
    (code,) = (block.code for block in walk(view.do) if isinstance(block, Recipe))
    assert output_of(code, tmp_path).splitlines()[0] == "A: 162 of 171 right, 90.3% to 97.2%"


@pytest.mark.parametrize("edition", range(EDITIONS))
def test_the_right_options_follow_from_the_questions(edition):
    gap, lead = (each.problem for each in LESSON.exercises(edition, "en"))
    step, (_, only_a, only_b) = lead.replaces, map(int, re.findall(r"\d+", lead.text))
    assert 2 * stats.binom.cdf(only_b, only_a + only_b, 0.5) < 0.01
    rows, share, low, high = map(int, re.findall(r"\d+", gap.text.replace(",", "")))
    assert int(gap.options[min(gap.right)].split()[0]) == rows * share * (high - low) / 100**2
    right, rows = map(int, re.findall(r"\d+", step.text)[:2])
    assert step.options[min(step.right)] == f"{(right + 1) / rows:.2%}"


@pytest.mark.verify
@pytest.mark.parametrize(
    ("query", "phrase"),
    [
        ("dataset=imbalanced&model=knn", "**99% fall on the 10 rows**"),  # an eleventh has the rest
        ("size=0.9", "explains little of its score"),
    ],
)
def test_the_hard_rows_get_no_more_blame_than_is_theirs(scheduler, query, phrase):
    assert phrase in words_of(view_of(scheduler, f"one-sample?{query}").why)


def test_the_yardstick_is_mcnemars_and_the_rule_of_thumb_agrees_with_it(scheduler):
    lanes = figure(view_of(scheduler, "one-sample?slide=4"), "leads").data["lanes"]
    assert list(lanes["luck"]) == pytest.approx([0.5, 2 / 64, 0.263], abs=0.001)
    lead, disagreements = lanes["only_a"] - lanes["only_b"], lanes["only_a"] + lanes["only_b"]
    assert list(lanes["is_real"]) == list(lead > 2 * disagreements**0.5) == [False, True, False]


@pytest.mark.parametrize(
    ("stored", "is_ticked", "keys"),
    [
        ("", False, "gap lead"),
        (".one-sample/step:row", True, "gap step"),
        (".one-sample/lead:real", True, "gap lead"),
        (".one-sample/step:row.one-sample/lead:real", True, "gap step lead"),
    ],
)
def test_an_answer_to_the_replaced_check_still_counts(stored, is_ticked, keys):
    answers = Answers.parse(f"1.3.one-sample/gap:all{stored}")
    assert answers.has_all(LESSON.problem_keys) == is_ticked
    table = report.as_table(Report(LESSON.topics(3, "en")), answers, LESSON.words("en"))
    assert [each.split("/")[1] for each in table["Id"]] == keys.split()
