import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import try_it
from tests.courses import course_of
from tests.shortening import shortened

PIXELS = '.mark-rect path[fill="currentColor"]'


@pytest.mark.verify
def test_click_a_card_guess_flip_the_leak_and_go_back(visit):
    page = visit("leak-catalogue")
    page.get_by_role("link", name="A feature from the future").click()
    expect(page.locator("h1")).not_to_have_text("The leak catalogue")
    expect(page).to_have_url(re.compile("leak=proxy"))
    page.get_by_role("button", name="3 to 25").click()
    try_it(page)
    sentence = page.locator(".lab-sentence")
    expect(sentence).to_contain_text("the leaky model scores")
    page.get_by_text("Add the leak").click()
    expect(sentence).to_contain_text("Without the leak")
    page.reload()
    expect(sentence).to_contain_text("Without the leak")
    page.get_by_role("button", name="All leaks").click()
    expect(page.locator("h1")).to_have_text("The leak catalogue")
    expect(page.locator("svg.marks")).to_have_count(0)
    page.get_by_text("The league table").click()
    expect(page.locator("svg.marks")).to_contain_text("Selecting features first")
    page.go_back()
    expect(sentence).to_contain_text("Without the leak")


@pytest.mark.verify
def test_the_digits_are_drawn_in_the_colour_of_the_text_and_follow_the_switch(visit):
    page = visit("leak-catalogue?leak=augmentation&reveal=1")
    chart = page.locator("svg.marks").first
    expect(chart).to_contain_text("Matched to its twin")
    assert chart.locator(PIXELS).count() > 20 * 20
    page.get_by_text("Add the leak").click()
    expect(chart).to_contain_text("0 of 12 test images")


@pytest.mark.verify
def test_the_export_draws_the_digits_offline(visit_export):
    with shortened(2):
        link = "#leak-catalogue?leak=augmentation"
        page = visit_export(course_of("leak-catalogue"), link, color_scheme="dark")
    chart = page.locator("#lesson svg.marks:visible").first
    expect(chart.locator(PIXELS).nth(60 * 20)).to_be_attached()
    page.locator("button[value=some]").click()
    expect(chart).to_contain_text("Matched to its twin")
    expect(chart.locator(PIXELS).nth(20 * 20)).to_be_attached()
