import pytest
from playwright.sync_api import expect

from benchmarks.rig import PHONE, find_chromium
from lessons.export.files import course_files
from lessons.kit.text import LANGUAGES
from tests.browser import repairing
from tests.courses import course_of
from tests.helpers import LESSONS, sentence_of, view_of
from tests.shortening import shortened

COURSE = course_of("test-size", "leakage")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.verify
def test_the_exported_file_works_offline(visit_export, scheduler, lang):
    with shortened(1):
        page = visit_export(COURSE, lang=lang, viewport=PHONE)

    def expect_the_app_at(link):
        sentence = sentence_of(view_of(scheduler, link, lang, tasks=1)).replace("**", "")
        expect(page.locator("#lesson .lab-sentence")).to_have_text(sentence)
        expect(page.locator("#lesson .see svg.marks").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    page.get_by_role("link", name=LESSONS["test-size"].words(lang)("title")).click()
    expect(page.locator("#lesson .see")).to_be_hidden()
    page.locator("button[value=tenth]").click()
    for number in "12":
        expect(page.locator(".step-bar span")).to_contain_text(number)
        expect(page.locator("#lesson .see svg.marks").first).to_be_visible()
        page.reload()
        page.locator("button[name=next]").click()
    expect(page.locator(".verdict .lab-right")).to_contain_text("10%")
    page.locator("button[name=next]").click()
    page.get_by_role("slider").press("End")
    expect_the_app_at("test-size?size=0.9")
    page.keyboard.press("ArrowLeft")
    page.reload()
    expect_the_app_at("test-size?size=0.85")

    page.locator("nav a").last.click()
    page.locator("button[name=reveal]").click()
    page.locator("button[name=try]").click()
    page.locator("input[name=followup]").check()
    expect_the_app_at("leakage?followup=1")
    page.locator("button[name=all-on]").click()
    expect(page.get_by_role("switch", checked=True)).to_have_count(5)
    expect(page.locator("button[name=new-patients]")).to_be_hidden()
    page.locator("button[name=all-off]").click()
    expect_the_app_at("leakage?")

    page.locator("header a").first.click()  # the home page prints every lesson
    expect(page.locator("#home")).to_be_visible()
    page.pdf()
    page.emulate_media(media="print")
    expect(page.locator("#paper .lab-caption:visible")).to_have_count(3 + 6)
    expect(page.locator(".figure:visible:not(:has(svg)), input:visible")).to_have_count(0)


@pytest.fixture
def open_cases(browser, scheduler, tmp_path):
    """Opens the exported cases in a browser whose profile outlasts it, and closes the last one."""
    file, contexts, problems = tmp_path / "index.html", [], []
    with shortened(4):
        files = course_files(course_of("cases"), "en", scheduler, print)
    file.write_text(files["index.html"], "utf-8")

    def start():
        if contexts:
            contexts.pop().close()
        launch = browser.browser_type.launch_persistent_context
        contexts.append(launch(tmp_path / "profile", executable_path=find_chromium(), offline=True))
        page = contexts[0].new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.goto(f"{file.as_uri()}#cases")
        return page

    yield start
    contexts.pop().close()
    assert problems == []


@pytest.mark.verify
def test_a_whole_repair_offline(open_cases):
    page = open_cases()
    repairing.repair_the_honey_detector(page)
    repairing.open_case(page, "The honey detector")
    expect(page.locator("#lesson h2:visible")).to_have_count(0)  # no heading over an empty section


@pytest.mark.verify
def test_exported_answers_outlive_a_reload_back_and_the_browser(open_cases):
    repairing.reload_and_go_back_midway(open_cases())
    repairing.expect_the_tally_of_that(open_cases())


@pytest.mark.verify
def test_a_skipped_case_is_answered_later_offline(open_cases):
    repairing.skip_a_case_and_answer_it_later(open_cases())
