"""The presenter's view, sharing, saving and progress."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from lessons.kit.text import LANGUAGES
from tests.browser.steps import expect_address, open_menu, settle
from tests.helpers import LESSONS

SMALLEST_LABEL = """() => Math.min(...[...document.querySelectorAll('.st-key-see svg.marks text')]
    .map(label => parseFloat(getComputedStyle(label).fontSize)))"""
CLEAR_OF_THE_KEYS = """() => document.querySelector('.st-key-see').getBoundingClientRect().bottom
    <= document.querySelector('.st-key-keys').getBoundingClientRect().top"""
CHARTS_FILL_THEIR_COLUMNS = """() => [...document.querySelectorAll('svg.marks')].every(chart => {
    const column = chart.closest('[data-testid=stElementContainer]');
    return Math.abs(chart.getBoundingClientRect().width - column.getBoundingClientRect().width) < 9;
})"""

# For each lesson: a key, and what it puts in the link.
LECTURE = {
    "split": ("a", "splits=1"),
    "seed-lottery": ("ArrowDown", "draws=50"),
    "one-sample": ("ArrowUp", "size=0.35"),
    "test-size": ("ArrowUp", "size=0.1"),
    "folds": ("2", "shuffled=0"),
    "compare-models": ("a", "seed=1"),
    "error-bars": ("ArrowUp", "rule=corrected"),
    "first-leak": ("1", "copy=1"),
    "leakage": ("2", "select=1"),
    "leak-catalogue": ("1", "leaky=0"),
    "nested-cv": ("ArrowUp", "method=nested"),
    "winners-curse": ("Shift+ArrowDown", "tries=30"),
    "metrics": ("ArrowUp", "tune=balanced"),
}


def press(page, key):
    expect(page.locator(".st-key-keys")).to_be_visible()
    page.keyboard.press(key)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.verify
def test_the_lecture_by_keyboard_alone(visit, lang):
    page = visit(f"split?present=1&lang={lang}")
    settle(page)
    for path in list(LESSONS)[list(LESSONS).index("split") : list(LESSONS).index("metrics") + 1]:
        expect(page.locator("h1")).to_have_text(LESSONS[path].words(lang)("title"))
        if path not in LECTURE:
            press(page, "ArrowRight")
            continue
        key, effect = LECTURE[path]
        if LESSONS[path].branches:
            press(page, "n")
        expect(page.locator(".lab-question")).to_be_in_viewport(ratio=0.99)
        press(page, "Space")
        press(page, "t")
        expect(page.locator(".st-key-see")).to_be_visible()
        press(page, key)
        expect(page).to_have_url(re.compile(effect))
        expect(page.locator(".lab-sentence")).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".st-key-see svg.marks text").first).to_be_attached()
        assert page.evaluate(SMALLEST_LABEL) >= 18, path
        assert page.evaluate(CLEAR_OF_THE_KEYS), path
        expect(page.locator(".st-key-why")).to_have_count(0)
        if path != "metrics":
            press(page, "ArrowRight")

    press(page, "0")
    expect(page).to_have_url(re.compile("tune=accuracy"))
    press(page, "1")
    expect(page.locator(".st-key-verdict")).not_to_be_empty()
    for _ in range(list(LESSONS).index("metrics") - list(LESSONS).index("winners-curse")):
        press(page, "ArrowLeft")
    expect(page).to_have_url(re.compile("winners-curse.*tries=30"))
    expect(page.locator(".lab-sentence")).to_contain_text("30 ")
    press(page, "Escape")
    expect(page.locator(".st-key-why")).to_be_attached()


@pytest.mark.verify
def test_share_a_link_and_save_a_chart_and_its_table(visit, server):
    page = visit("seed-lottery?reveal=1&draws=10&lang=zh", color_scheme="dark")
    open_menu(page, "分享")
    expect(page.get_by_alt_text("链接的二维码")).to_be_visible()
    link = page.get_by_test_id("stPopoverBody").get_by_test_id("stCode").inner_text()
    expect(page).to_have_url(link)
    assert "splitlab-id" not in page.evaluate("document.cookie")
    expect(page.get_by_text("这个链接只能在本机打开")).to_be_visible()
    page.keyboard.press("Escape")

    page.locator(".st-key-see svg.marks").first.hover()
    with page.expect_download() as saved:
        page.locator(".st-key-see").get_by_role("button", name="Download as PNG").first.click()
    picture = Image.open(saved.value.path()).convert("L")
    assert picture.getpixel((0, 0)) == 255
    assert picture.getextrema()[0] < 40  # dark labels on white, though the page is dark

    page.get_by_text("用表格查看图中数据").first.click()
    with page.expect_download() as saved:
        page.get_by_role("button", name="seed_lottery-seeds.csv").click()
    assert saved.value.path().read_text("utf-8-sig").startswith("种子,错误数,分数\n0,7,0.959")

    page.goto(server.url)
    expect(page.get_by_text("2 · 种子抽奖")).to_be_visible()  # only its check ticks it


@pytest.mark.verify
def test_the_clicker_takes_quick_presses_and_goes_on_from_a_change_by_hand(visit):
    page = visit("first-leak?present=1")
    settle(page)
    for _ in range(8):  # to the next lesson's second switch
        page.keyboard.press("PageDown")
    expect_address(page, "leakage", scale=0, select=1)
    page.keyboard.press("5")
    expect_address(page, "leakage", select=1, followup=1)
    page.keyboard.press("PageDown")
    expect_address(page, "leakage", select=0, oversample=1, followup=0)
    page.reload()
    settle(page)
    page.keyboard.press("PageUp")
    expect_address(page, "leakage", select=1, oversample=0)


@pytest.mark.verify
def test_the_lecture_ends_on_its_closing_slide_and_the_audit_has_keys(visit, server):
    page = visit("metrics?present=1", viewport={"width": 1920, "height": 1080})
    settle(page)
    assert page.locator(".st-key-options").bounding_box()["width"] > 1700
    page.keyboard.press("PageDown")
    expect(page.locator(".lab-caption")).to_be_in_viewport(ratio=0.99)
    settle(page)
    assert page.evaluate(CHARTS_FILL_THEIR_COLUMNS)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".closing")).to_be_in_viewport(ratio=0.99)
    page.reload()
    settle(page)
    expect(page.locator(".closing")).to_be_visible()
    page.keyboard.press("PageUp")
    expect(page.locator(".lab-takeaway")).to_be_visible()
    page.reload()
    expect(page.locator(".lab-takeaway")).to_be_visible()

    page.goto(f"{server.url}/your-data?present=1")
    settle(page)
    page.keyboard.press("PageDown")
    expect_address(page, "reference")


@pytest.mark.verify
def test_the_clicker_never_gives_away_a_question_that_was_not_asked(visit):
    page = visit("cases?case=honey&reveal=1&present=1")
    settle(page)
    page.keyboard.press("PageDown")
    expect(page.locator(".st-key-takeaway .lab-code")).to_contain_text("make_pipeline")
    page.get_by_role("button", name="All cases").click()
    page.get_by_role("link", name="A diagnosis by voice").click()
    expect(page.locator(".lab-question")).to_be_visible()
    page.keyboard.press("Space")
    expect(page.locator(".st-key-step")).to_be_visible()

    page = visit("leakage?present=1")
    settle(page)
    page.keyboard.press("PageUp")
    expect_address(page, "first-leak", reveal=0)
    expect(page.locator(".lab-question")).to_be_visible()
