"""The app's pages while a course file is served."""

import html
import json

import pytest

from lessons.courses.reading import load
from pages.shell import course
from tests.courses import MARKUP, birds, lessons_text, write_course
from tests.pages.driving import address, go, markdown_of, page_at, recalling

TEXT = f"""{lessons_text("reference", "seed-lottery")}
settings = {{ model = "tree", draws = 10 }}
note = '{MARKUP}'
{lessons_text("your-data")}
note = "Bring a table."
{lessons_text("split")}"""


@pytest.fixture(autouse=True)
def served(tmp_path):
    course.serve(load(write_course(tmp_path, TEXT, table=birds(), title=MARKUP)))


def links(page):
    return [each.proto.label for each in page.get("page_link")]


def plain(page):
    return "".join(each.proto.body for each in page.get("html"))


def test_home_has_the_title_the_cards_in_order_and_the_notes_all_as_text():
    page = go(page_at(""), {})
    shown = plain(page)
    assert html.unescape(shown).count(MARKUP) == 2
    assert "<img src=x" not in shown
    assert "onerror" not in markdown_of(page)
    places = [shown.index(f'<a href="{path}"') for path in course.current().order]
    assert places == sorted(places)
    assert 'href="folds"' not in shown
    assert "This course has 4 lessons." in markdown_of(page)


def test_progress_counts_the_course_and_passes_a_page_with_nothing_to_answer():
    page = recalling(go(page_at(""), {}), done=["seed-lottery", "folds"])
    assert "1 of 3 lessons done" in markdown_of(page)
    assert links(page)[0] == "Carry on: Your own data →"


def test_a_lesson_opens_as_the_course_says_with_its_note_and_its_neighbours():
    page = go(page_at("seed-lottery"), {})
    assert {"dataset": "course", "model": "tree", "draws": "10"}.items() <= address(page).items()
    assert MARKUP in html.unescape(plain(page))
    assert "<img src=x" not in plain(page)
    assert links(page) == ["← Previous: Reference", "Next: Your own data →"]
    assert "Bring a table." in plain(go(page_at("your-data"), {}))


def test_a_link_overrules_the_course_and_a_bad_value_falls_back_to_it():
    page = go(page_at("seed-lottery"), {"dataset": "wine", "model": "oracle"})
    assert (address(page)["dataset"], address(page)["model"]) == ("wine", "tree")


def test_a_page_that_is_left_out_opens_by_link_on_the_table_and_leads_nowhere():
    page = go(page_at("one-sample"), {})
    assert address(page)["dataset"] == "course"
    assert links(page) == []


def test_a_slide_has_no_note_and_its_keys_follow_the_course():
    def press(number, key):
        page.session_state["browser-tab"]._queue([(number, key)])
        assert not page.run().exception
        return json.loads(page.get("bidi_component")[0].proto.json)

    page = go(page_at("seed-lottery"), {"present": "1", "dataset": "wine", "model": "knn"})
    assert "onerror" not in plain(page)
    reset = press(1, "0")["query"]
    assert (reset["dataset"], reset["model"], reset["draws"]) == ("course", "tree", "10")
    assert press(2, "ArrowRight")["goTo"].startswith("./your-data?")
