import html
import re

import pytest

from lessons.courses.reading import SHIPPED, load
from lessons.export.guide import ADDRESS, guide_markdown
from lessons.export.site import guide_html
from lessons.kit.text import LANGUAGES
from pages.shell.course import serve
from tests.courses import MARKUP, birds, houses, lessons_text, write_course
from tests.helpers import follow, mostly_verified, numbers_in, view_of, words_of

pytestmark = pytest.mark.usefixtures("short_studies")


def without_code(markdown):
    return re.sub("(?s)```.*?```", "", markdown)


def sections(scheduler, lang):
    guide = scheduler.finish(lambda fetch: guide_markdown(lang, fetch))
    assert not re.search(r"\bnan\b|[{}]", without_code(guide))
    names = (
        "title",
        "before",
        "homework",
        "keys",
        *SHIPPED,
        "myths",
        "worksheet",
        "key",
        "solutions",
        "website",
    )
    return dict(zip(names, guide.split("\n## "), strict=True))


def links_in(markdown):
    return re.findall(rf"\]\({re.escape(ADDRESS)}(.+?)\)", markdown)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("name", "minutes"), [("lecture", 50), ("workshop", 180)])
def test_a_run_sheet_fills_its_time_and_links_every_step(scheduler, lang, name, minutes):
    sheet = sections(scheduler, lang)[name]
    starts, ends = zip(*re.findall(r"^\| (\d+)–(\d+) ", sheet, re.MULTILINE), strict=True)
    assert (*starts, str(minutes)) == ("0", *ends)
    assert len(links_in(sheet)) == len(starts)
    for link in links_in(sheet):
        assert f"?lang={lang}&present=1" in link
        if not link.startswith("your-"):
            follow(link.replace(f"lang={lang}&present=1", ""))
    assert [link.partition("?")[0] for link in links_in(sheet)] == load(name).order
    assert f"`splitlab --course {name}`" in sheet


@pytest.mark.parametrize(
    ("number", "link"),
    [
        (1, "seed-lottery?draws=200"),
        (2, "one-sample"),
        pytest.param(5, "nested-cv", marks=pytest.mark.verify),
    ],
)
def test_the_key_gives_the_numbers_on_the_page(scheduler, number, link):
    (answer,) = re.findall(rf"^{number}\. (.+)", sections(scheduler, "en")["key"], re.MULTILINE)
    scores = {each for each in numbers_in(answer) if "." in each}
    assert scores
    assert scores <= numbers_in(words_of(view_of(scheduler, link).see))


def guide_of(scheduler, path, lang="en"):
    course = load(path)
    return scheduler.finish(lambda fetch: guide_markdown(lang, fetch, course))


def test_a_course_has_its_own_run_sheet_on_which_the_teachers_words_stay_text(scheduler, tmp_path):
    text = lessons_text("leak-catalogue") + f"settings = {{ leak = 'time' }}\nnote = '{MARKUP}'\n"
    text += lessons_text("test-size") + "settings = { reveal = true }\nminutes = 7"
    guide = guide_of(scheduler, write_course(tmp_path, text, table=birds(), title=MARKUP))
    (sheet,) = re.findall(r"<h2>Run sheet.*?</table>", guide_html(guide, "en"), re.DOTALL)
    assert html.unescape(sheet).count(MARKUP) == 2
    assert not re.search("<img|<strong>bold", sheet)
    first, second = re.findall(r"^\|.*&present=1.*", guide, re.MULTILINE)
    assert re.search("leak=time.*Take the guess. The steps show the leak", first)
    assert re.search(r"^\| 7 \|.*dataset=course.*\| Move the slider", second)
    assert "Worksheet" not in guide  # neither lesson has an exercise


@pytest.mark.parametrize("table", mostly_verified([houses, birds], houses))
def test_the_worksheet_follows_a_course_and_its_key_gives_that_courses_numbers(
    scheduler, tmp_path, table
):
    text = lessons_text("folds", "split", "one-sample", "seed-lottery")
    path = write_course(tmp_path, text + "settings = { model = 'tree', draws = 1 }", table=table())
    for lang in LANGUAGES:
        assert not re.search(r"\bnan\b|[{}]", without_code(guide_of(scheduler, path, lang)))
    worksheet, key = re.search(
        r"## Worksheet(.*)## Key to the worksheet(.*?)(?:\n## |\Z)", guide_of(scheduler, path), re.S
    ).groups()
    links, answers = links_in(worksheet), re.findall(r"^\d\. (.+)", key, re.MULTILINE)
    assert [link.partition("?")[0] for link in links] == ["folds", "one-sample", "seed-lottery"]
    assert re.search("draws=200.*dataset=course&model=tree", links[2])
    serve(load(path))
    for link, answer in list(zip(links, answers, strict=True))[1:]:
        view = view_of(scheduler, link.replace("lang=en&present=0", ""))
        scores = {each for each in numbers_in(answer) if "." in each}
        assert scores
        assert scores <= numbers_in(words_of(view.see))
    said_of_classes = re.search("accuracy|points|stratified", worksheet.replace(links[0], "") + key)
    assert bool(said_of_classes) == (table is birds)
