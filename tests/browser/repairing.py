"""A learner's ways through the cases, which are the same in the app and in the export.

Each begins on the overview, with nothing answered.
"""

import re

from playwright.sync_api import expect

from tests.browser.steps import try_it, until_stored

FLAW_QUESTION = "What is wrong, if anything"
LINE_QUESTION = "Which line causes the flaw?"
REPAIR_QUESTION = "Which repair makes the score trustworthy?"
LEAKING_LINE = "X = selector.fit_transform(X, y)"


def shown(page, text):
    return page.get_by_text(text).filter(visible=True)


def choose(page, label):
    page.get_by_role("button", name=label).click()


def card(page, title):
    return page.locator(".lab-cards a:visible", has_text=title)


def open_case(page, title):
    card(page, title).click()
    expect(page.locator("h1:visible")).to_have_text(title)


def to_overview(page):
    shown(page, "← All cases").click()
    expect(page.locator("h1:visible")).to_have_text("Cases")


def repair_the_honey_detector(page):
    open_case(page, "The honey detector")
    expect(page.locator(".lab-code:visible")).to_contain_text(LEAKING_LINE)
    expect(shown(page, re.compile("new data|Which line"))).to_have_count(0)
    choose(page, "Test labels chose features")
    expect(shown(page, "The reported score does not hold")).to_be_visible()
    choose(page, "Next →")
    expect(shown(page, LINE_QUESTION)).to_be_visible()
    expect(shown(page, re.compile("Which repair|Pipeline"))).to_have_count(0)

    choose(page, LEAKING_LINE)
    expect(page.locator(".lab-right:visible")).to_contain_text("labels of all the jars")
    choose(page, "Next →")
    expect(shown(page, REPAIR_QUESTION)).to_be_visible()
    expect(shown(page, re.compile("Now reports|nothing to do with the honey"))).to_have_count(0)
    choose(page, "Use cross-validation")
    expect(page.locator(".lab-wrong:visible")).to_contain_text(re.compile("any fold.*points less"))
    reported = page.locator(".lab-stats :is(.leaky, .honest) b:visible")
    still_leaky = float(reported.inner_text()[:-1])
    choose(page, "Move the selector into a Pipeline")
    expect(shown(page, "turns out to be guessing")).to_be_visible()
    expect(page.locator(".lab-stats .honest:visible")).to_be_visible()
    assert float(reported.inner_text()[:-1]) < still_leaky - 15

    try_it(page)
    card(page, "Next case").click()
    expect(shown(page, FLAW_QUESTION)).to_be_visible()
    to_overview(page)
    expect(shown(page, "answered 3 of 20 questions, and got 2 right")).to_be_visible()
    revisit = page.locator(".lab-revisit li:visible")
    expect(revisit).to_have_text("The honey detector (choosing a repair)")
    expect(card(page, "✓")).to_contain_text("The honey detector")


def reload_and_go_back_midway(page):
    def expect_two_steps_done():
        expect(shown(page, "Your guess: Nothing")).to_be_visible()
        expect(shown(page, "reads the labels of all the jars")).to_be_visible()
        expect(shown(page, REPAIR_QUESTION)).to_be_visible()
        expect(shown(page, "Now reports")).to_have_count(0)

    open_case(page, "The honey detector")
    choose(page, "Nothing")
    try_it(page)
    choose(page, LEAKING_LINE)
    until_stored(page, "honey/line")
    page.reload()
    expect_two_steps_done()

    card(page, "Next case").click()
    expect(page.locator("h1:visible")).to_have_text("A diagnosis by voice")
    choose(page, "Related rows on both sides")
    expect(shown(page, "The reported score does not hold")).to_be_visible()
    until_stored(page, "voices/flaw")
    page.go_back()
    expect_two_steps_done()
    to_overview(page)
    expect_the_tally_of_that(page)
    page.reload()
    expect_the_tally_of_that(page)


def expect_the_tally_of_that(page):
    expect(shown(page, "answered 3 of 20 questions, and got 2 right")).to_be_visible()
    expect(page.locator(".lab-revisit li:visible")).to_have_text(
        "The honey detector (naming the flaw)"
    )
    expect(card(page, "✓")).to_have_count(0)


def skip_a_case_and_answer_it_later(page):
    open_case(page, "Will the seedling survive?")
    choose(page, "Skip the guess")
    try_it(page)
    expect(shown(page, "You skipped this question")).to_be_visible()
    to_overview(page)
    expect(shown(page, "You have answered")).to_have_count(0)
    open_case(page, "Will the seedling survive?")
    choose(page, "Nothing")
    try_it(page)
    expect(shown(page, "There is nothing to repair")).to_be_visible()
    to_overview(page)
    expect(shown(page, "answered 1 of 20 questions, and got 1 right")).to_be_visible()
    expect(card(page, "✓")).to_contain_text("Will the seedling survive?")
