"""What the presenter is shown, and may download, of the votes and the class's scores."""

import pytest

from core.datasets import Setup
from core.lottery import lottery
from lessons.kit.text import LANGUAGES, Words
from pages.room import FOLDER, counts, figures, tickets
from pages.room.polls import Poll
from tests.charts import assert_chart_is_sound
from tests.helpers import LESSONS

TWO_VOTES = Poll(({"a": "all", "b": "all", "c": "most"}, {"a": "most", "b": "most"}))


def test_the_download_counts_both_votes_and_names_no_student():
    polls = {LESSONS["split"]: TWO_VOTES, LESSONS["folds"]: Poll()}
    table = counts.table(polls, Words(FOLDER, "en"))
    assert set(table["Lesson"]) == {"Why hold rows back?"}
    assert table.iloc[:, 2:].to_csv(index=False).splitlines() == [
        "Number,Guess,First vote,Second vote",
        "1,Always,2,0",
        "2,About 95%,0,0",
        "3,About 85%,1,2",
        "4,About half,0,0",
    ]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_second_vote_stands_beside_the_first_with_shares_of_its_own(lang):
    chart = figures.votes({"all": "A", "most": "B"}, TWO_VOTES.tallies, Words(FOLDER, lang))
    assert_chart_is_sound(chart)
    bars = chart.data["votes"]
    assert list(bars["share"]) == [2 / 3, 1 / 3, 0, 1]
    assert list(bars["label"].str.extract(r"(\d+)%")[0]) == ["67", "33", "0", "100"]


@pytest.mark.parametrize("dataset", ["breast-cancer", "diabetes"])
def test_luckiest_and_unluckiest_stand_at_their_dots(run, dataset):
    everything = run(lottery(Setup(dataset), seeds=range(20)))
    chart = figures.class_pile(everything.first(5), Words(FOLDER, "en"))
    assert_chart_is_sound(chart)
    dots = chart.data["seeds"]["score"]
    assert list(chart.data["ends"]["score"]) == [dots.min(), dots.max()]


def test_the_first_students_differ_and_their_axis_tells_nothing_of_the_other_seeds(run):
    lesson, t = LESSONS["seed-lottery"], Words(FOLDER, "en")
    everything = run(tickets.tickets(lesson, 2))
    _, chart = tickets.class_scores(lesson, 2, everything, t)
    assert list(chart.table["seed"]) == [1, 2]
    assert chart.table["score"].nunique() == 2
    assert chart.spec["layer"][1]["encoding"]["x"]["scale"]["domain"][0] > everything.scores.min()
