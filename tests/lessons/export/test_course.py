"""An export that follows a course file."""

import json
import re
from html import unescape

import pytest

from lessons.courses.reading import load
from lessons.export.files import course_files, file_names
from lessons.export.notebooks import notebook
from lessons.export.packing import MARKDOWN, Packer
from lessons.export.variants import ExportResults
from lessons.kit.steps import TRY
from tests.courses import MARKUP, lessons_text, write_course

pytestmark = pytest.mark.usefixtures("short_studies")

LOTTERY = lessons_text("seed-lottery")


def cells_of(course, scheduler, kind):
    book = json.loads(notebook(course.taught[0], ExportResults(course, "en", scheduler)))
    return [cell["source"] for cell in book["cells"] if cell["cell_type"] == kind]


def test_the_notebooks_are_numbered_in_the_courses_order(tmp_path):
    course = load(write_course(tmp_path, lessons_text("folds", "your-data", "split")))
    assert file_names(course)[4:] == ["notebooks/01-folds.ipynb", "notebooks/02-split.ipynb"]


def test_a_notebook_has_the_courses_settings_and_its_words_as_text(tmp_path, scheduler):
    note = f"{MARKUP} [a link](seed-lottery)"
    text = f"{LOTTERY}settings = {{ model = 'knn' }}\nnote = '{note}'"
    course = load(write_course(tmp_path, text))
    script = cells_of(course, scheduler, "code")[-1]
    assert "KNeighborsClassifier()" in script
    first = cells_of(course, scheduler, "markdown")[1]
    assert f"Week 7\n  {note}" in unescape(re.sub("<[^>]+>", "", MARKDOWN.render(first)))
    assert "$" not in first


@pytest.mark.verify
def test_the_page_holds_the_opening_and_the_way_from_there_to_the_answer(tmp_path, scheduler):
    course = load(write_course(tmp_path, LOTTERY + "settings = { model = 'knn', draws = 10 }"))
    export = ExportResults(course, "en", scheduler)
    export.compute(course.taught[0])
    packed = Packer(export).lesson(course.taught[0])
    assert packed["opening"]["draws"] == "10"
    held = [variant["when"] for variant in packed["sections"]["see"]]
    held = [when for when in held if when["slide"] == TRY]
    assert {when["model"] for when in held} == {"knn"}
    assert any(when["draws"] == "200" for when in held)
    assert any(when["draws"] == "10" and when["seed"] != "0" for when in held)  # a clicked dot


@pytest.mark.verify
def test_no_link_leads_to_a_lesson_that_was_left_out(tmp_path, scheduler):
    course = load(write_course(tmp_path, lessons_text("reference", "seed-lottery")))
    files = course_files(course, "en", scheduler, print)
    books = "".join(text for name, text in files.items() if name.endswith(".ipynb"))
    assert set(re.findall(r"index\.html#([a-z-]+)", books)) == {"reference", "seed-lottery"}
    assert set(re.findall(r'href=\\"#?([a-z-]+)[?\\]', files["index.html"])) == set(course.order)
    assert "See it (in the splitlab app)" in files["index.html"]
