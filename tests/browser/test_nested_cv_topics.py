import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import expect_address, settle

FOLD = '[class*="st-key-folded-topics"]'
# What a released link adds to the address, and words that only its topic has.
TOPIC_LINKS = {
    "topic=steps": "Follow one outer fold",
    "topic=loop": "scores are identical",
    "topic=ship": "Deploy none of them",
    "topic=splitters&structure=time": "Train on the past",
    "topic=cost": "Count the fits",
    "topic=tutorial": "Many tutorials use",
    "present=0&topic=steps&fold=2&step=tune&run=0": "Score the candidates",
}


@pytest.mark.verify
@pytest.mark.parametrize("query", TOPIC_LINKS)
def test_a_link_to_a_topic_opens_the_fold_and_scrolls_there(visit, query):
    page = visit(f"nested-cv?reveal=1&preset=breast-cancer&{query}")
    settle(page)
    expect(page.locator(FOLD).get_by_text(TOPIC_LINKS[query])).to_be_visible()
    expect(page.locator(FOLD).get_by_text("Loop or one call")).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".lab-sentence")).not_to_be_in_viewport()


@pytest.mark.verify
def test_without_such_a_link_the_topics_stay_folded_even_after_a_reload(visit):
    page = visit("nested-cv?reveal=1&preset=breast-cancer")
    expect_address(page, "nested-cv", topic="steps")
    page.reload()
    settle(page)
    expect(page.locator(".lab-sentence")).to_be_in_viewport()
    expect(page.get_by_text("Loop or one call")).to_have_count(0)
    page.locator(FOLD).locator("summary").click()
    expect(page.get_by_text(TOPIC_LINKS["topic=steps"])).to_be_visible()


@pytest.mark.verify
def test_step_through_a_fold_flip_the_switch_and_open_another_topic(visit):
    # A topic is computed after the first screen, and this preset's is the quicker one.
    page = visit("nested-cv?reveal=1&preset=breast-cancer&step=refit")
    why = page.locator(".st-key-why")
    expect(why.locator(".lab-stats b")).to_have_text("200")
    why.get_by_text("Show nested").click()
    expect(why.locator(".lab-stats b")).to_have_text("0")
    expect(why.locator("svg.marks")).to_contain_text("533 train, 267 validate")
    why.get_by_text("Next step").click()
    why.get_by_text("Next fold").click()
    expect(page).to_have_url(re.compile("fold=2"))
    expect(why).to_contain_text("Lock the test rows away")

    why.get_by_text("Tutorial setting").click()
    expect(why.locator(".lab-stats", has_text="185")).to_be_visible()
    expect(page).to_have_url(re.compile("topic=tutorial"))
