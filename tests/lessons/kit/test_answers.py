import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessons.kit.answers import Answers
from lessons.kit.terms import with_terms

IDS = st.from_regex(r"[a-z0-9-]{1,8}", fullmatch=True)
COOKIE_BYTES = 4096


@given(st.integers(0, 999), st.dictionaries(IDS.map("folds/{}".format), IDS))
def test_answers_come_back_as_they_were_stored(edition, chosen):
    assert Answers.parse(Answers(edition, chosen).spell()) == Answers(edition, chosen)


@pytest.mark.parametrize("stored", ["", "2.0", "1.", "1.x", "1.0.a", "1.0.a:b:c", "1.0.a:<b>"])
def test_a_damaged_record_is_not_read(stored):
    assert Answers.parse(stored) is None


def test_the_first_answer_stands():
    first = Answers(3).adding("a", "x")
    assert first.adding("a", "y") == first


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("A seed, and another seed.", 1),
        ("A **seed** is explained here, so this seed is left alone.", 0),
        ("Not `seed` in code, nor [a seed](seed-lottery) in a link.", 0),
        ("Feature selection is one term.", 1),
    ],
)
def test_a_term_is_marked_once_and_only_in_prose(text, marked):
    assert with_terms(text, "en").count('class="term"') == marked
