"""A presenter at the switchboard."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.rig import PHONE
from lessons.leaks.leakage.controls import SWITCHES
from tests.browser.steps import choose_language, settle, switch

NOTE_GLIDES = """window.glided = new Set();
addEventListener('transitionrun', event => glided.add(event.target.parentNode.classList[2]))"""
NUMBERS = r".st-key-see svg.marks text:text-matches('^[\\d.]+%$') >> visible=true"
NAMES = list(SWITCHES)


def expect_on(page, names):
    expect(page).to_have_url(re.compile("&".join(f"{n}={int(n in names)}" for n in NAMES)))
    expect(page.locator(".gliding_lines_marks text", has_text="▲")).to_have_count(len(names))
    settle(page)
    for name in NAMES:
        expect(switch(page, name).locator("input")).to_be_checked(checked=name in names)


@pytest.mark.verify
def test_follow_a_link_flip_every_switch_and_draw_new_patients(visit):
    # A bar glides only to a result that is ready, and this server has no warm-up.
    settle(visit("leakage?reveal=1&" + "&".join(f"{name}=1" for name in NAMES)))
    page = visit("leakage?reveal=1&visits=1&followup=1")
    numbers, sentence = page.locator(NUMBERS), page.locator(".lab-sentence")
    on = {"visits", "followup"}
    expect_on(page, on)
    for name in "followup", "visits", "select", "select", "oversample":
        before = numbers.first.text_content()
        switch(page, name).click()
        on ^= {name}
        expect_on(page, on)
        expect(numbers.first).not_to_have_text(before)

    page.evaluate(NOTE_GLIDES)
    page.get_by_role("button", name="All on").click()
    page.wait_for_function("['lines', 'bars'].every(e => glided.has(`gliding_${e}_marks`))")
    expect_on(page, NAMES)
    for language, said in ("中文", "百分点"), ("English", "points too high"):
        choose_language(page, language)
        expect(sentence).to_contain_text(said)
        for part in *(switch(page, name) for name in NAMES), *numbers.all(), sentence:
            expect(part).to_be_in_viewport(ratio=0.99)

    page.get_by_role("button", name="All off").click()
    expect_on(page, [])
    page.get_by_text("Each clinic's own scores").click()
    honest = page.locator(".lab-stats b").nth(1).inner_text()
    expect(numbers.first).to_have_text(honest)

    page.get_by_role("button", name="Other clinics").click()
    expect(page).to_have_url(re.compile("batch=1"))
    page.get_by_text("How this was computed").click()
    expect(page.get_by_text("seeds 20 to 39")).to_be_visible()
    expect(numbers.first).not_to_have_text(honest)


@pytest.mark.verify
def test_on_a_phone_both_scores_are_in_view_with_any_switch(visit):
    page = visit("leakage?reveal=1", viewport=PHONE, has_touch=True)
    for on, name in enumerate(NAMES, 1):
        switch(page, name).tap()
        expect_on(page, NAMES[:on])
        expect(page.locator(".gliding_bars_marks")).to_be_in_viewport(ratio=0.99)
    for number, name in enumerate(NAMES, 2):
        page = visit(f"leakage?reveal=1&slide={number}", viewport=PHONE)
        for part in page.locator(".gliding_bars_marks"), switch(page, name):
            expect(part).to_be_in_viewport(ratio=0.99)
