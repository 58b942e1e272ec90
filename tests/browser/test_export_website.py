"""An exported course on a teacher's website: in frames, and on paper."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from benchmarks.rig import PROJECTOR
from lessons.courses.reading import load
from lessons.export.files import course_files
from lessons.export.guide.embedding import embedding
from tests.browser import repairing
from tests.browser.steps import try_it
from tests.courses import MARKUP, write_course
from tests.helpers import captions_of, view_of
from tests.shortening import shortened

pytestmark = pytest.mark.verify

TASKS = 4
LESSONS = f"""
[[lesson]]
page = "cases"
settings = {{ case = "voices" }}

[[lesson]]
page = "seed-lottery"
settings = {{ model = "knn" }}
note = '{MARKUP}'

[[lesson]]
page = "error-bars"
"""


@pytest.fixture(scope="module")
def folder(scheduler, tmp_path_factory):
    folder = tmp_path_factory.mktemp("website")
    course = load(write_course(folder, LESSONS, title=f"</title></script>{MARKUP}"))
    with shortened(TASKS):
        page = course_files(course, "en", scheduler, print)["index.html"]
    (folder / "index.html").write_text(page, "utf-8")
    return folder


@pytest.fixture(scope="module")
def site(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def page(browser):
    with browser.new_context(viewport=PROJECTOR, reduced_motion="reduce") as context:
        page, problems = context.new_page(), []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("dialog", lambda dialog: problems.append(dialog.message))
        yield page
    assert problems == []


@pytest.fixture
def embed(page, folder, site):
    """Puts an iframe far down a page, in a sandbox that has another origin and no storage."""

    def show(snippet, sandbox="allow-scripts"):
        frame = snippet.replace('loading="lazy"', f'sandbox="{sandbox}"')
        name = f"{uuid4()}.html"  # a page that changed within the second would come from the cache
        (folder / name).write_text(f'<div style="height: 2000px"></div>{frame}', "utf-8")
        page.goto(f"{site}/{name}")
        expect(page.frames[1].locator("h1:visible")).to_have_count(1)
        assert page.evaluate("scrollY") == 0
        page.locator("iframe").scroll_into_view_if_needed()
        return page.frames[1]

    return show


def frame_of(address):
    return f'<iframe src="index.html{address}" width="100%" height="700" loading="lazy"></iframe>'


def snippets(folder, path):
    _, table = embedding(load(folder / "course.toml"), "en", "index.html")
    return re.findall(rf'`(<iframe src="index.html#{path}.+?)`', table)


def test_the_page_follows_the_course_and_shows_its_words_as_text(page, site, scheduler):
    page.goto(f"{site}/index.html")
    expect(page.locator("h1:visible")).to_have_text(f"</title></script>{MARKUP}")
    expect(page.locator(".lab-cards .note")).to_have_text(MARKUP)
    page.get_by_role("link", name="Start the course").click()
    expect(page.locator("h1:visible")).to_have_text("A diagnosis by voice")
    repairing.to_overview(page)
    page.get_by_role("link", name="Next: The seed lottery").click()
    expect(page).to_have_title(f"The seed lottery · </title></script>{MARKUP}")
    expect(page.locator("#lesson .lab-plain")).to_have_text(MARKUP)
    page.locator(".options button").first.click()
    for _ in range(2):
        page.locator("button[name=next]").click()
    (caption,) = captions_of(view_of(scheduler, "seed-lottery?model=knn&slide=3", tasks=TASKS))
    expect(page.locator(".lab-caption:visible")).to_have_text(caption.replace("**", ""))


def test_the_guides_snippet_shows_a_lesson_with_no_way_out(embed, folder):
    frame = embed(snippets(folder, "seed-lottery")[0])
    frame.locator("button[name=reveal]").click()
    expect(frame.locator(".see svg.marks").first).to_be_visible()
    try_it(frame)
    frame.get_by_text("Go deeper").click()
    expect(frame.locator(".why")).to_contain_text("error bar")  # a link, outside a frame
    expect(frame.locator("a:visible:not([download])")).to_have_count(0)
    frame.locator(".check .choices button").first.click()
    expect(frame.locator(".check :is(.lab-right, .lab-wrong)")).to_have_count(1)


def test_the_guides_other_snippet_shows_the_figure_alone(embed, folder):
    frame = embed(snippets(folder, "seed-lottery")[1])
    expect(frame.locator(".see svg.marks")).to_have_count(2)
    frame.locator("button[name=draws][value='10']").click()
    frame.goto(frame.url)
    expect(frame.locator(".lab-sentence:visible")).to_contain_text("From 94.15% to")
    expect(frame.locator(":is(h2, a, .lab-stats, .lab-note, .lab-plain):visible")).to_have_count(0)
    assert frame.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_an_overview_brings_its_branches_but_a_branch_comes_alone(embed):
    frame = embed(frame_of("#cases?case=all"))
    repairing.open_case(frame, "The honey detector")
    repairing.to_overview(frame)

    frame = embed(frame_of("#cases?case=honey&reveal=1"))
    expect(repairing.shown(frame, repairing.LINE_QUESTION)).to_be_visible()
    expect(frame.locator("a:visible:not([download])")).to_have_count(0)


def test_a_frame_of_the_whole_course_keeps_its_menu_after_a_reload(embed, page):
    frame = embed(frame_of(""), "allow-scripts allow-same-origin")  # or it has no history
    repairing.card(frame, "The seed lottery").click()
    frame.locator("button[name=reveal]").click()
    try_it(frame)
    with page.expect_event("framenavigated"):
        frame.evaluate("location.reload()")
    expect(frame.locator(".see svg.marks").first).to_be_visible()
    expect(frame.locator("a:visible", has_text=re.compile("All lessons|Next"))).to_have_count(2)


def printed(page):
    """The number of sheets. The page then looks as it did on them."""
    page.emulate_media(media="print")
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf()))


def test_a_lesson_prints_alone_with_only_the_answers_that_were_given(page, site):
    page.goto(f"{site}/index.html#seed-lottery")
    assert printed(page) == 1
    expect(page.locator(".options button:visible")).to_have_count(4)
    expect(page.locator(":is(.lab-sentence, .lab-right):visible")).to_have_count(0)

    page.emulate_media(media="screen")
    page.locator("#lesson button[name=reveal]").click()
    try_it(page)
    page.locator("#lesson button[name=draws][value='10']").click()
    page.locator("#lesson .check .choices button").first.click()
    sentence = page.locator("#lesson .lab-sentence").inner_text()
    assert 2 <= printed(page) <= 7
    expect(page.locator("h1:visible")).to_have_text("The seed lottery")
    expect(page.locator(".lab-sentence:visible")).to_have_text(sentence)
    expect(page.locator(".lab-caption:visible")).to_have_count(6)
    expect(page.locator(".figure:visible:not(:has(svg))")).to_have_count(0)
    expect(page.locator(".exercise:visible")).to_have_count(2)
    expect(page.locator(":is(.lab-right, .lab-wrong):visible")).to_have_count(1)
    expect(page.locator("button:is(.right, .wrong):visible")).to_have_count(1)
