"""The cases in the app. `test_export.py` takes the same steps in the exported page."""

import pytest
from playwright.sync_api import expect

from benchmarks.rig import PHONE
from tests.browser import repairing
from tests.browser.repairing import LEAKING_LINE, LINE_QUESTION, REPAIR_QUESTION, choose, shown
from tests.browser.steps import open_room, settle, stored_in


@pytest.mark.verify
def test_a_whole_repair(visit):
    page = visit("cases", viewport=PHONE)
    repairing.repair_the_honey_detector(page)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


@pytest.mark.verify
def test_answers_outlive_a_reload_back_and_the_browser(visit):
    page = visit("cases")
    repairing.reload_and_go_back_midway(page)
    repairing.expect_the_tally_of_that(visit("cases", storage_state=page.context.storage_state()))


@pytest.mark.verify
def test_a_skipped_case_is_answered_later(visit):
    repairing.skip_a_case_and_answer_it_later(visit("cases"))


@pytest.mark.verify
def test_a_class_votes_on_a_case_and_repairs_it_on_the_projector(visit):
    teacher = visit("cases?case=honey&present=1")
    settle(teacher)
    expect(teacher.locator(".st-key-options")).to_be_in_viewport(ratio=1)
    student = visit(f"room?code={open_room(teacher)}", viewport=PHONE)
    choose(student, "Test labels chose features")
    expect(teacher.locator(".st-key-room-board")).to_contain_text("1 of 1 voted")
    teacher.reload()  # which closes the menu
    settle(teacher)
    board, keys = (
        teacher.locator(each).bounding_box() for each in (".st-key-room-board", ".st-key-keys")
    )
    assert board["y"] + board["height"] <= keys["y"]

    teacher.keyboard.press("Space")
    expect(shown(teacher, "Answer: Test labels chose features")).to_be_visible()
    expect(student.get_by_role("button", name="Nothing")).to_be_disabled()
    expect(student.locator(".lab-right")).to_contain_text("Test labels chose features")
    teacher.keyboard.press("PageDown")
    choose(teacher, LEAKING_LINE)
    expect(shown(teacher, "reads the labels of all the jars")).to_be_visible()
    teacher.keyboard.press("PageDown")
    teacher.wait_for_timeout(700)  # or the next click, on the same spot, counts as a double tap
    choose(teacher, "Move the selector into a Pipeline")
    expect(shown(teacher, "turns out to be guessing")).to_be_in_viewport(ratio=1)

    teacher.keyboard.press("0")
    expect(teacher.locator(".st-key-room-board")).to_be_visible()
    for key in "Space", "t":
        teacher.keyboard.press(key)
    expect(shown(teacher, LINE_QUESTION)).to_be_visible()
    expect(shown(teacher, REPAIR_QUESTION)).to_have_count(0)

    # What was clicked for the class is not the teacher's own answer.
    choose(teacher, LEAKING_LINE)
    expect(shown(teacher, REPAIR_QUESTION)).to_be_visible()
    teacher.keyboard.press("Escape")
    expect(shown(teacher, "You skipped this question")).to_be_visible()
    expect(shown(teacher, REPAIR_QUESTION)).to_have_count(0)
    assert not stored_in(teacher).answers.chosen
