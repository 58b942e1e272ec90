"""The scenes move as they should, by mouse, keyboard and touch, in the app and in the export."""

import pytest
from playwright.sync_api import expect

from benchmarks import rig
from tests.browser.steps import expect_address, settle
from tests.courses import course_of

SEEDS = ".falling_seeds_marks path"
# At each frame, notes a new number of marks.
WATCH = """window.seen = [];
requestAnimationFrame(function look() {
    const count = document.querySelectorAll(%r).length;
    if (count && count != seen.at(-1)) seen.push(count);
    requestAnimationFrame(look);
})"""
# The marks that arrive in turn, and how many there are at the start and at the end.
ARRIVALS = {
    "folds?slide=2": (".st-key-step .mark-rect path[fill='#009e73']", 1, 10),
    "error-bars?slide=1": (".falling_means_marks path", 1, 8),  # the tests' server has few datasets
}


@pytest.mark.parametrize("link", ARRIVALS)
@pytest.mark.verify
def test_marks_arrive_in_turn_unless_motion_is_reduced(visit, link):
    marks, first, total = ARRIVALS[link]
    settle(visit(link, reduced_motion="reduce"))  # so that all is computed
    page = visit(link, script=WATCH % marks)
    page.wait_for_function(f"seen.length > 2 && seen.at(-1) == {total} && seen.at(-2) < {total}")
    page.get_by_role("slider", name="Replay").press("Home")
    expect(page.locator(marks)).to_have_count(first)
    page.get_by_role("button", name="Replay").click()
    expect(page.locator(marks)).to_have_count(total)

    page = visit(link, script=WATCH % marks, reduced_motion="reduce")
    settle(page)
    assert page.evaluate("seen") == [total]
    assert (
        page.evaluate("document.getAnimations().filter(a => a.effect.target.closest('svg'))") == []
    )


def click_a_dot(page):
    expect(page.locator(SEEDS)).to_have_count(200)
    page.locator(SEEDS).nth(22).click()
    expect(page.get_by_text("Seed 22: 11 of 171 test rows wrong")).to_be_visible()
    expect(page.get_by_text("Our model is 93.57% accurate")).to_be_visible()


def flip_rows(page, press):
    squares = page.locator("svg.marks:visible").first.get_by_role("button")
    expect(page.get_by_text("160 ÷ 171 = 93.57%")).to_be_visible()
    press(squares.first)
    expect(page.get_by_text("What if: 159 ÷ 171 = 92.98%")).to_be_visible()
    expect(squares.first).to_have_attribute("aria-label", "A test row that is wrong")
    squares.first.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_text("What if: 158 ÷ 171 = 92.40%")).to_be_visible()
    page.keyboard.press("Space")
    press(squares.first)
    expect(page.get_by_text("160 ÷ 171 = 93.57%", exact=True)).to_be_visible()


def hold_the_slider(page, thumb, pixels):
    """Drags it to the right, and does not let go."""
    expect(page.get_by_text("Training: 398 rows")).to_be_visible()
    expect(page.get_by_text("Mean 97.58%, SD 1.09 points")).to_be_visible()
    page.evaluate("window.row = document.querySelector('.quick_rows_marks').children[60]")
    page.mouse.move(*thumb)
    page.mouse.down()
    page.mouse.move(thumb[0] + pixels, thumb[1], steps=12)
    expect(page.get_by_text("Test: 513 rows, 0.19 points each")).to_be_visible()
    expect(page.get_by_text("Mean 95.63%, SD 1.13")).to_be_visible()
    assert page.evaluate("row.isConnected && row.getAttribute('fill')") == "#009e73"


@pytest.mark.verify
def test_a_dot_opens_its_split(visit):
    page = visit("seed-lottery?reveal=1")
    click_a_dot(page)
    expect_address(page, "seed-lottery", seed=22)


@pytest.mark.verify
def test_a_row_flips_by_touch_and_by_key(visit):
    page = visit("one-sample?reveal=1", viewport=rig.PHONE, has_touch=True)
    settle(page)
    flip_rows(page, lambda square: square.tap())


@pytest.mark.verify
def test_the_charts_follow_the_slider_while_it_is_held(visit):
    page = visit("test-size?reveal=1")
    settle(page)
    hold_the_slider(page, rig.slider_thumb(page), 850)
    expect_address(page, "test-size", size=0.3)
    page.mouse.up()
    expect(page.locator(".lab-sentence")).to_contain_text("Testing on 90%")
    page.go_back()
    expect(page.get_by_text("Training: 398 rows")).to_be_visible()


@pytest.mark.verify
def test_the_scenes_move_in_the_export_too(visit_export):
    course = course_of("seed-lottery", "one-sample", "test-size", "folds")
    page = visit_export(course)
    home = page.url
    expect(page.get_by_text("24 to test on")).to_be_visible()
    page.goto(f"{home}#seed-lottery?reveal=1")
    click_a_dot(page)

    page.goto(f"{home}#one-sample?reveal=1")
    flip_rows(page, lambda square: square.click())

    page.goto(f"{home}#test-size?reveal=1")
    expect(page.locator("h1:visible")).to_have_text("How large a test set?")
    box = page.locator("input[name=size]").bounding_box()
    hold_the_slider(page, (box["x"] + box["width"] * 5 / 17, box["y"] + box["height"] / 2), 850)
    page.mouse.up()

    page.goto(f"{home}#folds?slide=2")
    for heading in "Fold 2 is tested", "Fold 10 is tested":
        expect(page.get_by_text(heading)).to_be_visible()
