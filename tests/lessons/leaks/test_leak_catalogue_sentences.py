"""What the catalogue says must agree with the numbers beside it, wherever the dial stands."""

import re

import numpy as np
import pytest

from core.leaks import LEAKS, LeakScores
from core.leaks.runs import LeakRuns
from lessons.kit.blocks import Stats, walk
from lessons.kit.text import LANGUAGES
from lessons.leaks.leak_catalogue.entry import ENTRIES
from lessons.leaks.leak_catalogue.sentences import sentence
from tests.helpers import mostly_verified, sentence_of, view_of, words_of

T = ENTRIES["proxy"].lesson().words("en")


def runs_of(leaky, honest, truth=0.7, shipped=None):
    """Three datasets. A single score stands for all three."""
    columns = np.broadcast_arrays(leaky, honest, truth, shipped, range(3))[:-1]
    return LeakRuns([LeakScores(*row) for row in zip(*columns, strict=True)])


@pytest.mark.parametrize(
    ("runs", "said"),
    [
        (runs_of(0.9004, 0.7006), r"The leak adds \*\*19.9 points\*\*[^.]*\."),
        (runs_of(0.68, 0.7), r".*\*\*2.0 points lower\*\*[^.]*\."),
        (runs_of([0.6, 0.7, 0.83], 0.7), r".*no clear difference.* 1.0 points apart[^.]*\."),
        (runs_of(0.7, 0.7), r".*adds nothing.* 70.0%\."),
        (runs_of(0.7002, 0.7), r".*adds nothing.* 70.0%\."),
        (runs_of(0.7, 0.7, shipped=0.6991), r".*adds nothing.* 70.0%\."),
        (runs_of(0.7, 0.7, shipped=[0.5, 0.7, 0.8]), r".*adds nothing.* 70.0%\."),
        (runs_of(0.9, 0.7, shipped=0.55), r".*20.0 points.* scores 55.0%.*15.0 points below.*"),
    ],
)
def test_the_sentence_with_the_leak(runs, said):
    assert re.fullmatch(said, sentence(runs, True, T))


@pytest.mark.parametrize(
    ("honest", "said"),
    [
        (0.72, "2.0 points above"),
        (0.68, "2.0 points below"),
        ([0.6, 0.7, 0.83], "1.0 points from"),
        (0.7003, "matches"),
    ],
)
def test_the_sentence_without_the_leak(honest, said):
    assert f"**{said}**" in sentence(runs_of(0.9, honest, shipped=0.5), False, T)


@pytest.mark.parametrize(
    ("query", "phrase"),
    [
        ("leak=proxy", "the leaky model scores"),
        ("leak=imputation&missing=0", "adds nothing"),
        ("leak=selection&columns=100", "adds nothing"),
        ("leak=augmentation&copies=0", "adds nothing"),
    ],
)
def test_the_sentence_follows_the_result(scheduler, query, phrase):
    assert phrase in sentence_of(view_of(scheduler, f"leak-catalogue?{query}", tasks=3))


@pytest.mark.claims
@pytest.mark.parametrize("query", ["scaling", "proxy&agreement=0.5"])
def test_a_leak_with_no_effect_is_blamed_for_nothing(scheduler, query):
    said = sentence_of(view_of(scheduler, f"leak-catalogue?leak={query}"))
    assert re.search("no clear difference|adds nothing", said)
    assert "model" not in said


@pytest.mark.parametrize("name", mostly_verified(LEAKS, "proxy"))
def test_each_difference_is_that_of_the_scores_shown_at_every_stop(scheduler, name):
    dial = LEAKS[name].dial
    for stop in dial.stops:
        for lang, is_leaky in ((lang, is_leaky) for lang in LANGUAGES for is_leaky in (1, 0)):
            link = f"leak-catalogue?leak={name}&{dial.name}={stop}&leaky={is_leaky}"
            view = view_of(scheduler, link, lang, tasks=3)
            (stats,) = (block for block in walk(view.see) if isinstance(block, Stats))
            leaky, honest, new = (float(each.value[:-1]) for each in stats.items)
            gap = abs(leaky - honest if is_leaky else honest - new)
            first, *harm = map(float, re.findall(r"\d+\.\d+", sentence_of(view)))
            assert first == pytest.approx(gap or honest), link
            assert not harm or new - harm[0] == pytest.approx(harm[1]), link
            assert 0 not in (first, *harm), link


def test_the_verdict_gives_both_scores_and_their_difference(scheduler):
    view = view_of(scheduler, "leak-catalogue?leak=proxy&guess=some", tasks=3)
    honest, leaky, added = map(float, re.findall(r"\d+\.\d", words_of(view.verdict)))
    assert added == pytest.approx(leaky - honest)
    assert f"adds **{added} points" in sentence_of(view)
