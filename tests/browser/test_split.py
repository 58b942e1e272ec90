"""The rows really move, in the app and in the export."""

import pytest
from playwright.sync_api import expect

from benchmarks import rig
from tests.browser.steps import expect_address, query_of, settle
from tests.courses import course_of

ROWS, SCORES = ".gliding_rows_marks path", ".falling_scores_marks path"
COUNT_GLIDES = """() => {
    window.glides = 0;
    addEventListener('transitionrun', event => {
        const isRow = event.target.matches('[class*=_rows_marks] *');
        if (isRow && event.propertyName == 'transform') glides++;
    });
}"""


def split_then_play(page):
    expect(page.locator(ROWS)).to_have_count(80)
    page.evaluate(COUNT_GLIDES)
    page.get_by_role("button", name="Split", exact=True).click()
    expect(page.locator(".late_crosses_marks path")).to_have_count(3)
    expect(page.locator(SCORES)).to_have_count(1)
    page.wait_for_function("glides >= 80")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(SCORES).nth(3)).to_be_attached()
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_role("button", name="Play")).to_be_visible()


@pytest.mark.verify
def test_split_play_and_go_back(visit):
    page = visit("split?reveal=1")
    settle(page)
    split_then_play(page)
    expect_address(page, "split", play=0)
    expect(page.locator(SCORES)).to_have_count(int(query_of(page)["splits"]))
    assert page.evaluate("navigation.entries().length") == 4  # the link, Split, Play and Pause
    page.go_back()
    page.go_back()
    expect_address(page, "split", splits=1, play=0)
    expect(page.locator(SCORES)).to_have_count(1)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
@pytest.mark.verify
def test_the_copies_glide_to_their_sides_unless_motion_is_reduced(visit, motion):
    page = visit("first-leak?reveal=1", reduced_motion=motion, viewport=rig.PHONE, has_touch=True)
    settle(page)
    page.evaluate(COUNT_GLIDES)
    page.get_by_text("Copy the rows before splitting").tap()
    expect(page.get_by_text("34 of 48 test rows have a copy")).to_be_visible()
    page.wait_for_timeout(300)
    assert (page.evaluate("glides") > 0) == (motion != "reduce")


@pytest.mark.verify
def test_the_scene_moves_in_the_export_too(visit_export):
    page = visit_export(course_of("split"), "#split?reveal=1")
    split_then_play(page)
    expect(page.locator(".shading_marks image")).to_have_count(2)
