import pytest
from playwright.sync_api import expect

from tests.browser.steps import settle


@pytest.mark.verify
def test_the_calculator_is_folded_until_a_link_sets_one_of_its_controls(visit):
    page = visit("one-sample?reveal=1")
    settle(page)
    expect(page.get_by_label("Rows in each test set")).to_have_count(0)

    page = visit("one-sample?reveal=1&rows=7000")
    expect(page.get_by_text("This gap is hard to explain by luck")).to_be_in_viewport()
    page.get_by_label("Rows in each test set").fill("500")
    page.keyboard.press("Enter")
    expect(page.get_by_text("This gap could be luck")).to_be_visible()

    page.get_by_label("Accuracy of A (0 to 100%)").fill("150")
    page.keyboard.press("Enter")
    expect(page.get_by_text("This gap could be luck")).to_be_hidden()
