"""A presenter at the switchboard."""

import re

import pytest
from playwright.sync_api import expect

from lessons.leaks.leakage.lesson import SWITCHES
from tests.browser.steps import choose_language, settle, switch

NOTE_GLIDES = """window.glided = new Set();
addEventListener('transitionrun', event => glided.add(event.target.parentNode.classList[2]))"""
NAMES = [switch.id for switch in SWITCHES]


def expect_on(page, names):
    expect(page).to_have_url(re.compile("&".join(f"{n}={int(n in names)}" for n in NAMES)))
    expect(page.locator(".st-key-why .lab-code .leaky")).to_have_count(len(names))
    settle(page)
    for name in NAMES:
        expect(switch(page, name).locator("input")).to_be_checked(checked=name in names)


@pytest.mark.verify
def test_follow_a_link_flip_every_switch_and_draw_new_patients(visit):
    page = visit("leakage?guess=scale&visits=1&followup=1")
    numbers = page.locator(".gliding_values_marks text")
    sentence = page.locator(".lab-sentence")
    on = {"visits", "followup"}
    page.get_by_text("Go deeper").click()
    expect_on(page, on)
    # Mostly through combinations that the guess has computed already.
    for name in "followup", "visits", "scale", "scale", "select", "select", "oversample":
        before = numbers.first.text_content()
        switch(page, name).click()
        on ^= {name}
        expect_on(page, on)
        expect(numbers.first).not_to_have_text(before)

    page.evaluate(NOTE_GLIDES)
    page.get_by_role("button", name="All on").click()
    page.wait_for_function(
        "['steps', 'visits', 'bars'].every(e => glided.has(`gliding_${e}_marks`))"
    )
    expect_on(page, NAMES)
    for language, harmed in ("中文", "变差了"), ("English", "points worse"):
        choose_language(page, language)
        expect(sentence).to_contain_text(harmed)
        chart = page.locator(".st-key-see svg.marks").first
        for part in *(switch(page, name) for name in NAMES), *numbers.all(), chart, sentence:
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
    expect(sentence).to_contain_text("only an estimate")
