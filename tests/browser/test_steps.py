"""Every step fits its screen and can be read from the back row."""

import json

import pytest
from playwright.sync_api import expect

from benchmarks.rig import PHONE, PROJECTOR
from lessons.courses.definition import WHOLE
from lessons.kit.text import LANGUAGES
from tests.browser.steps import expect_address, expect_no_sideways_scrolling, settle
from tests.helpers import LESSONS, follow, starts, step_links

pytestmark = pytest.mark.verify

LAPTOP = {"width": 1366, "height": 657}
TOLD = [path for path, each in LESSONS.items() if each.steps or each.branches]
MEASURES = """() => {
    const box = (each) => document.querySelector(each).getBoundingClientRect();
    const smallest = (each) => Math.min(99, ...[...document.querySelectorAll(each)]
        .filter(text => text.textContent.trim())
        .map(text => parseFloat(getComputedStyle(text).fontSize)));
    return {
        room: box('.st-key-keys, .st-key-step-bar').top - box('.st-key-step').bottom,
        caption: smallest('.lab-caption p, .lab-asked p'),
        label: smallest('.st-key-step svg.marks text'),
    };
}"""


def open_step(page, link, lang="en"):
    """Without loading the app again."""
    page.evaluate("link => splitlabTab.press(link)", f"/{link}&lang={lang}")
    lesson, s = follow(link)
    expect_address(page, lesson.path, slide=s[lesson.slide], lang=lang)
    page.wait_for_function("splitlabTab.waiting.length == 0")
    settle(page)


def guessed_steps(path):
    for start in starts(LESSONS[path]):
        if guess := follow(start)[0].guess:
            yield from (f"{link}&guess={guess.options[0]}" for link in step_links(start))


def having_guessed(path):
    """A script that stores those guesses, so that they count as this browser's."""
    lessons = [follow(start)[0] for start in starts(LESSONS[path])]
    guesses = [f"{each.name}:{each.guess.options[0]}" for each in lessons if each.guess]
    return f"localStorage['splitlab:/'] ??= {json.dumps({'guesses': guesses})!r}"


@pytest.mark.parametrize("path", TOLD)
def test_every_slide_fits_a_laptop_and_is_large_enough(visit, path):
    page, faults = (
        visit(
            f"{path}?present=1",
            viewport=LAPTOP,
            reduced_motion="reduce",
            script=having_guessed(path),
        ),
        {},
    )
    settle(page)
    for lang in LANGUAGES:
        for link in guessed_steps(path):
            open_step(page, link, lang)
            found = page.evaluate(MEASURES)
            if found["room"] < 0 or found["caption"] < 28 or found["label"] < 19:
                faults[link, lang] = found
    assert faults == {}


@pytest.mark.parametrize("path", [path for path in WHOLE.parts["core"] if LESSONS[path].steps])
def test_a_learner_sees_a_whole_step_with_no_scrolling(visit, path):
    page = visit(path, viewport=PROJECTOR, reduced_motion="reduce", script=having_guessed(path))
    settle(page)
    for link in guessed_steps(path):
        open_step(page, link)
        assert page.evaluate(MEASURES)["room"] >= -16, link  # its padding


def test_back_next_the_history_and_a_reload_keep_the_place(visit):
    page = visit("seed-lottery", viewport=PHONE, has_touch=True)
    page.get_by_role("button", name="About 2").tap()
    for _ in range(2):
        page.get_by_role("button", name="Next").tap()
    expect_address(page, "seed-lottery", slide=3)
    expect(page.locator(".lab-wrong")).to_be_in_viewport(ratio=1)
    expect_no_sideways_scrolling(page)
    page.reload()
    page.get_by_role("button", name="Back").tap()
    expect(page.locator(".lab-place")).to_have_text("Step 2 of 6")
    page.go_back()
    expect(page.locator(".lab-place")).to_have_text("Step 3 of 6")


def test_on_a_phone_the_averages_keep_their_heading_above_them(visit):
    page = visit("leak-catalogue?leak=time&slide=2&reveal=1", viewport=PHONE)
    settle(page)
    heading, bars = page.get_by_text("Averages over"), page.locator(".gliding_bars_marks")
    assert heading.bounding_box()["y"] < bars.bounding_box()["y"]
    expect(bars).to_be_in_viewport(ratio=0.99)
