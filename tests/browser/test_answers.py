"""Checks, ticks and stored answers, in the app and in the export."""

from urllib.parse import urldefrag

import pandas as pd
import pytest
from playwright.sync_api import expect

from lessons.kit.answers import Answers
from tests.browser.steps import settle, stored_in, until_stored
from tests.courses import course_of
from tests.helpers import LESSONS
from tests.shortening import shortened

SPLIT = LESSONS["split"]


def choose(page, problem, option):
    page.get_by_role("button", name=problem.options[option], exact=True).click()


def expect_the_report(page, second):
    """After a wrong answer to the first check, and a right one to the second."""
    expect(page.locator(".lab-cards a", has_text="Why hold rows back?")).to_contain_text("✓")
    expect(page.locator(".lab-revisit li")).to_have_text(
        "Why hold rows back? (which score to report)"
    )
    with page.expect_download() as download:
        page.get_by_text("Download your answers").click()
    rows = pd.read_csv(download.value.path()).set_index("Id")
    assert list(rows["Result"][:2]) == ["wrong", "right"]
    assert list(rows.loc[second.key, ["Question", "First answer"]]) == [second.text, "Model A"]


@pytest.mark.verify
def test_a_lesson_is_ticked_by_its_check_and_answers_outlive_the_browser(visit):
    page = visit("split?reveal=1")
    settle(page)
    first, second = (
        each.problem for each in SPLIT.exercises(stored_in(page).answers.edition, "en")
    )
    choose(page, first, "train")
    expect(page.locator(".st-key-check .lab-wrong")).to_contain_text("part of that score is memory")
    choose(page, first, "test")
    expect(page.locator(".st-key-check .lab-right")).to_be_visible()
    chosen = page.get_by_role("button", name=first.options["test"])
    expect(chosen).to_have_css("border-top-color", "rgb(0, 158, 115)")
    until_stored(page, f"{first.key}:train")
    page.reload()
    expect(page.locator(".st-key-check .lab-wrong")).to_be_visible()

    home = page.context.new_page()
    home.goto(page.url.partition("/split")[0])
    expect(home.get_by_text("You have answered 1 of")).to_be_visible()
    expect(home.locator(".lab-cards a", has_text="Why hold rows back?")).not_to_contain_text("✓")
    choose(page, second, "a")
    until_stored(page, f"{second.key}:a")

    later = visit("", storage_state=page.context.storage_state())
    expect_the_report(later, second)
    expect(later.get_by_role("link", name="Carry on: The seed lottery")).to_be_visible()


@pytest.mark.verify
def test_two_tabs_keep_each_others_answers_and_starting_again_removes_them(visit):
    page = visit("split?reveal=1")
    edition = stored_in(page).answers.edition
    other = page.context.new_page()
    other.goto(page.url)
    settle(other)
    first, second = (each.problem for each in SPLIT.exercises(edition, "en"))
    choose(page, first, "train")
    until_stored(page, f"{first.key}")
    choose(other, second, "a")
    until_stored(other, f"{second.key}")
    assert stored_in(other).answers.chosen == {first.key: "train", second.key: "a"}

    other.get_by_role("link", name="splitlab").click()
    other.locator("summary", has_text="Start again").click()
    other.get_by_role("button", name="Remove my answers").click()
    until_stored(other, '"restarts": 1')
    page.get_by_role("button", name="Split", exact=True).click()
    expect(page.locator(".st-key-check .lab-wrong")).to_have_count(0)
    assert stored_in(page).answers == Answers(edition + 1)


@pytest.mark.verify
@pytest.mark.parametrize("host", ["direct", "proxy"])
def test_what_earlier_releases_stored_opens_whole(visit, hosts, host):
    stored = {
        "splitlab-done": "seed-lottery.folds",
        "splitlab-answers": "1.7.split/report:train.split/overfit:a",
    }
    scope = {"domain": "127.0.0.1", "path": "/"}
    cookies = [{"name": name, "value": value, **scope} for name, value in stored.items()]
    page = visit("", at=hosts[host], storage_state={"cookies": cookies})
    expect(page.locator(".lab-cards a", has_text="✓")).to_have_count(3)
    assert stored_in(page).answers == Answers(7, {"split/report": "train", "split/overfit": "a"})
    page.locator(".lab-cards a", has_text="Why hold rows back?").click()
    expect(page.locator(".st-key-check .lab-wrong")).to_be_attached()  # and not "Guess first"


@pytest.mark.verify
def test_what_an_earlier_export_stored_opens_whole(visit_export):
    script = "localStorage['splitlab-answers'] = '1.7.split/report:train.split/overfit:a'"
    with shortened(1):
        page = visit_export(course_of("split"), "#split", script=script)
    expect(page.locator("#lesson .check .lab-wrong")).to_be_visible()
    assert stored_in(page).answers == Answers(7, {"split/report": "train", "split/overfit": "a"})


@pytest.mark.verify
def test_a_term_opens_its_meaning_on_a_tap_and_with_the_keyboard(visit):
    page = visit("split?reveal=1", has_touch=True, viewport={"width": 390, "height": 844})
    settle(page)
    term = page.locator(".st-key-do .term", has_text="baseline")
    meaning = "each => getComputedStyle(each, '::after').content"
    assert "ignores the features" not in term.evaluate(meaning)
    term.tap()
    assert "ignores the features" in term.evaluate(meaning)
    page.keyboard.press("Tab")
    assert "before" in page.locator(".term:focus").evaluate(meaning)


@pytest.mark.verify
def test_the_export_keeps_answers_too(visit_export):
    with shortened(1):
        page = visit_export(course_of("split"), "#split?reveal=1")
    edition = stored_in(page).answers.edition
    first, second = (each.problem for each in SPLIT.exercises(edition, "en"))
    choose(page, first, "train")
    choose(page, second, "a")
    page.reload()
    expect(page.locator("#lesson .check .lab-wrong")).to_contain_text("score is memory")
    page.goto(urldefrag(page.url).url)
    expect_the_report(page, second)
