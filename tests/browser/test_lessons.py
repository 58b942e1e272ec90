"""What a person does, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.rig import PHONE, PROJECTOR
from tests.browser.steps import choose_language, expect_no_sideways_scrolling, settle, try_it
from tests.helpers import LESSONS

CHART = ".st-key-see svg.marks"


def sentence(page):
    return page.locator(".st-key-see .lab-sentence").first


def assert_first_screen_holds_the_lesson(page):
    control = ", ".join(f'[class*="st-key-{kind}"]' for kind in ("control", "large", "action"))
    for selector in f".st-key-see :is({control})", CHART:
        expect(page.locator(selector).first).to_be_in_viewport(ratio=0.99)
    expect(sentence(page)).to_be_in_viewport(ratio=0.99)


@pytest.mark.verify
@pytest.mark.parametrize("path", [path for path, each in LESSONS.items() if each.guess])
def test_deep_link_guess_language_reload_and_phone(visit, path):
    page = visit(path)
    page.locator(".st-key-options button").first.click()
    try_it(page)
    expect(page.locator(".st-key-verdict")).to_contain_text("Your guess")
    assert_first_screen_holds_the_lesson(page)

    choose_language(page, "中文")
    expect(page).to_have_url(re.compile("lang=zh"))
    page.reload()
    expect(page.locator("h1")).to_have_text(LESSONS[path].words("zh")("title"))
    expect(page.locator(".st-key-verdict")).to_contain_text("你猜的是")
    assert_first_screen_holds_the_lesson(page)
    assert "**" not in page.locator("body").inner_text().replace(" ** ", "")

    page.set_viewport_size(PHONE)
    expect_no_sideways_scrolling(page)


@pytest.mark.verify
def test_draw_seeds_then_type_a_seed(visit):
    page = visit("seed-lottery?reveal=1&draws=1")
    expect(sentence(page)).to_contain_text("This seed gives 95.91%")
    page.get_by_text("All 200").click()
    expect(page.locator(CHART).first).to_contain_text("6.43 points = 11 rows")
    page.get_by_label("Type a seed").fill("125")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Our model is 100.00% accurate")).to_be_visible()


@pytest.mark.verify
def test_the_slider_survives_language_page_change_reload_and_back(visit):
    page = visit("test-size?reveal=1&size=0.85")
    expect(sentence(page)).to_contain_text("Testing on 85%")
    page.get_by_role("slider").press("ArrowRight")
    expect(sentence(page)).to_contain_text("95.63%")
    choose_language(page, "中文")
    expect(sentence(page)).to_contain_text("测试集占 90%")
    page.get_by_role("link", name="下一课").click()
    expect(page.locator("h1")).to_have_text("交叉验证")
    page.get_by_role("link", name="splitlab").click()
    page.locator(".st-key-course").get_by_text("测试集该多大").click()
    expect(sentence(page)).to_contain_text("测试集占 90%")
    page.reload()
    settle(page)  # until then it is hidden, and nobody can move its slider
    expect(sentence(page)).to_contain_text("95.63%")
    page.get_by_role("slider").press("ArrowLeft")
    expect(page).to_have_url(re.compile("size=0.85"))
    page.go_back()
    expect(sentence(page)).to_contain_text("测试集占 90%")


@pytest.mark.verify
def test_the_switch_flips_between_leaky_and_nested(visit):
    page = visit("nested-cv?reveal=1", viewport=PROJECTOR, color_scheme="dark")
    expect(sentence(page)).to_contain_text("too high")
    expect(page.get_by_text("Inner fold 1")).to_have_count(0)
    page.locator('[class*="st-key-large-method"]').get_by_text("Nested").click()
    expect(sentence(page)).to_contain_text("The nested score shows no clear gap")
    expect(page.get_by_text("Inner fold 1")).to_be_visible()
    page.reload()
    expect(sentence(page)).to_contain_text("The nested score")


@pytest.mark.verify
def test_slow_work_shows_progress_and_partial_results(visit):
    page = visit("seed-lottery?reveal=1&draws=200&model=forest&dataset=wine")
    expect(page.locator(".st-key-progress")).to_contain_text("of 20 batches")
    expect(page.locator(".falling_seeds_marks path").first).to_be_attached()
    assert page.locator(".falling_seeds_marks path").count() < 200


@pytest.mark.verify
def test_a_links_values_hold_when_widgets_load_late(visit):
    page = visit("")
    late = []
    page.route(re.compile(r"static/js/(Checkbox|Toggle|Slider)"), lambda route: late.append(route))
    page.goto(page.url.partition("?")[0] + "folds?reveal=1&k=19&shuffled=0&model=tree")
    expect(sentence(page)).to_contain_text("The 19 folds")
    page.get_by_text("The charts as tables").first.click()  # a rerun, with widgets on their way
    expect(page.locator('[data-testid="stDataFrame"]').first).to_be_attached()
    assert late
    page.unroute_all()
    expect(page.get_by_role("slider").first).to_have_attribute("aria-valuetext", "19")
    expect(page.get_by_label("Shuffled", exact=True)).not_to_be_checked()


@pytest.mark.verify
def test_a_myth_leads_to_the_setting_that_refutes_it_and_the_podium_changes(visit):
    page = visit("reference")
    myth = page.get_by_role("row").filter(has_text="so models do not matter")
    with page.context.expect_page() as opened:
        myth.get_by_role("link").click()
    lesson = opened.value
    expect(lesson.get_by_text("Logistic regression against Decision tree")).to_be_visible()
    expect(lesson.locator("[class*=st-key-folded-pair] summary")).to_be_in_viewport()
    expect(sentence(lesson)).to_contain_text("First on seed 0: Logistic regression")
    lesson.get_by_role("button", name="Next seed").click()
    expect(sentence(lesson)).to_contain_text("on seed 1")
    expect(lesson).to_have_url(re.compile("seed=1&a=logistic&b=tree"))
