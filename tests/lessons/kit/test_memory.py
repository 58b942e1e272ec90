import pytest

from lessons.kit.answers import Answers
from lessons.kit.memory import Memory

STORED = (
    '{"version": 1, "answers": "1.7.split/report:train", "restarts": 2, "done": ["your-data"], '
    '"guesses": ["cases/honey:sound"], "places": {"folds": "k=5&slide=2"}, "lang": "zh"}'
)
FRESH = Memory(Answers(20))


def test_the_stored_form_is_read_whole_and_written_back():
    memory = FRESH.read(STORED)
    assert memory.answers == Answers(7, {"split/report": "train"})
    assert (memory.guessed("cases/honey"), memory.guessed("cases")) == (["sound"], [])
    assert memory.spell() == STORED


@pytest.mark.parametrize("stored", ["", "[]", "{", "[" * 5000, '{"places": 3, "done": "x"}'])
def test_nothing_readable_is_an_empty_memory(stored):
    assert FRESH.read(stored) == FRESH


def test_a_damaged_part_costs_no_other():
    assert FRESH.read(STORED.replace('["your-data"]', "7")).answers.chosen


def test_a_higher_edition_never_replaces_stored_answers():
    mine, stored = Memory(Answers(20, {"a": "y", "b": "z"})), Memory(Answers(3, {"a": "x"}))
    assert mine.merged(stored).answers == Answers(3, {"a": "x", "b": "z"})


def test_starting_again_in_either_tab_clears_both():
    full = FRESH.read(STORED)
    assert (
        full.merged(full.cleared())
        == full.cleared().merged(full)
        == Memory(Answers(8), 3, lang="zh")
    )
