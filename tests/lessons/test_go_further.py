"""The lessons after the core path, which can be taken in any order."""

import pytest

from lessons.kit.terms import occurrences
from lessons.kit.text import LANGUAGES
from tests.helpers import LESSONS
from tests.lessons.test_shape import ADVANCED, reading_order

NEW_TERMS = {
    "compare-models": {"forest", "svm", "p_value", "interval", "corrected_t"},
    "error-bars": {"interval", "corrected_t", "coverage", "wilson"},
    "winners-curse": {"winners_curse"},
    "metrics": {"recall", "precision", "auc", "baseline"},
}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("path", NEW_TERMS)
def test_a_term_from_beyond_the_core_path_is_explained_where_it_is_first_used(
    scheduler, path, lang
):
    is_bold = {}
    for text in reading_order(scheduler, LESSONS[path], lang):
        for term, in_bold, _ in occurrences(text, lang):
            is_bold.setdefault(term, in_bold)
    used = ADVANCED.union(*NEW_TERMS.values()) & is_bold.keys()
    assert {term: is_bold[term] for term in used} == dict.fromkeys(NEW_TERMS[path], True)


@pytest.mark.claims
def test_the_right_guess_has_another_place_in_each(scheduler):
    guesses = [LESSONS[path].guess for path in NEW_TERMS]
    places = {each.options.index(scheduler.finish(each.judge)[0]) for each in guesses}
    assert len(places) == len(guesses)
