import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessons.course import COURSE
from lessons.export.variants import with_branches
from lessons.kit.answers import Answers
from lessons.kit.checks import exercises
from lessons.kit.hand_in import GUESS, QUESTIONS, code_of, restored
from lessons.kit.memory import Memory
from lessons.luck.one_sample.squared_errors import SHARE_STARTS

EMPTY = Memory(Answers(3))
WORK = Memory(
    Answers(31, {"split/report": "train", "honey/line": "select", "metrics/recall": "recall"}),
    guesses=("split:half", "leak-catalogue/time:most", "split:most"),
)
CODE = "SL1375351558415F85526FE95DD961D5E399B92B6001CFDA3AZ"


def test_every_option_of_the_course_can_be_handed_in():
    wanted = {("one-sample" + GUESS, option) for option in SHARE_STARTS}
    for lesson in (each for root in COURSE for each in with_branches(root)):
        if guess := lesson.guess:
            wanted |= {(guess.key or lesson.name + GUESS, option) for option in guess.options}
        others = exercises(lesson.regression_checks, lesson.path, 0, lesson.words("en"))
        problems = [each for topic in lesson.topics(0, "en") for each in topic.problems]
        problems += [each.problem for each in others]
        problems += [each.replaces for each in problems if each.replaces]
        wanted |= {(each.key, option) for each in problems for option in each.options}
    known = {(key, option) for key, *options in QUESTIONS for option in options}
    assert wanted - known == set(), "Add a line for these at the end of lessons/kit/hand_in.txt."


def test_a_code_means_what_it_always_has():
    assert code_of(WORK) == CODE
    back = restored(EMPTY, CODE)
    assert back.answers == Answers(7, WORK.answers.chosen)
    assert back.guesses == ("split:half", "leak-catalogue/time:most")


@given(st.tuples(*(st.sampled_from([None, *options]) for _, *options in QUESTIONS)), st.randoms())
def test_any_work_survives_what_a_form_does_to_its_code(options, random):
    chosen = {key: each for (key, *_), each in zip(QUESTIONS, options, strict=True) if each}
    code = code_of(Memory(Answers(5, chosen)))
    noise = ["", "", "", " ", "\r\n", '"', "“", "\u00a0", "-"]
    mangled = "".join(letter + random.choice(noise) for letter in code.lower())
    assert len(code) <= 70
    assert code_of(restored(EMPTY, f"Ada, 2B: {mangled} thanks")) == code


@pytest.mark.parametrize("place", range(len(CODE)))
def test_a_changed_or_lost_letter_is_noticed(place):
    for letter in "", "7" if CODE[place] != "7" else "8":
        assert restored(EMPTY, CODE[:place] + letter + CODE[place + 1 :]) is None


def test_a_code_adds_to_the_work_that_is_there():
    own = Memory(Answers(2, {"split/report": "test"}), guesses=("split:all",))
    both = restored(own, CODE)
    assert both.answers == Answers(2, {**WORK.answers.chosen, "split/report": "test"})
    assert both.guessed("split") == ["all"]
