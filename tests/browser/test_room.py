"""A presenter and three students, each in a browser of their own."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.rig import PHONE, PROJECTOR
from core.datasets import Setup
from core.lottery import lottery
from lessons.courses.definition import WHOLE
from lessons.kit.blocks import without_pictures
from lessons.kit.report import without_markdown
from lessons.kit.text import percent
from tests.browser.steps import open_menu, open_room, present, settle, try_it


def option(page, label):
    return page.locator(".st-key-options button", has_text=label)


def vote(page, label):
    option(page, label).click()
    expect(option(page, label)).to_contain_text(re.compile("your vote|你的选择"))


@pytest.mark.verify
def test_a_class_votes_and_draws_seeds(visit, server, run):
    teacher = visit("seed-lottery")
    open_menu(teacher, "Room")
    expect(teacher.locator(".st-key-room-panel")).to_contain_text("splitlab --classroom")
    teacher.get_by_role("button", name="Open a room").click()
    board = teacher.locator(".st-key-room-board")
    code = board.locator(".room-invitation b").inner_text()
    link = board.locator(".room-invitation a").get_attribute("href")
    assert link == f"{server.url}/room?code={code}"

    first = visit(f"room?code={code}")
    vote(first, "Under 1")
    vote(first, "About 2")
    phone = visit(f"room?code={code}", locale="zh-CN", viewport=PHONE)
    vote(phone, "约 6 个")
    assert phone.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")

    # The presenter's own address gives a student the lesson, and no control of the room.
    third = visit(teacher.url.removeprefix(f"{server.url}/"))
    expect(option(third, "About 2")).to_be_visible()
    expect(third.locator(".st-key-room-board")).to_have_count(0)
    settle(third)
    for key in "vpx":
        third.keyboard.press(key)
    option(third, "About 2").click()
    try_it(third)
    third.locator(".st-key-onward a").last.click()
    expect(option(third, "0.2 points")).to_be_visible()

    third.goto(f"{server.url}/room")
    for typed, reply in ("oops", "No room has this code"), (code.lower(), "Tap your guess"):
        third.get_by_role("textbox").fill(typed)
        third.keyboard.press("Enter")
        expect(third.get_by_text(reply)).to_be_visible()
    vote(third, "About 2")
    open_menu(teacher)
    expect(teacher.locator(".st-key-room-panel")).to_contain_text("3 students have joined")

    phone.reload()
    teacher.reload()
    settle(teacher)  # the board is drawn a moment before the page takes keys
    expect(option(phone, "约 6 个")).to_contain_text("你的选择")
    expect(board).to_contain_text("3 of 3 voted")
    expect(board.locator("svg.marks")).to_have_count(0)
    expect(phone.locator(".lab-stats b")).to_have_text(["2", "?"])

    expect(board.get_by_role("button", name="Show votes")).to_be_enabled()
    teacher.keyboard.press("v")
    expect(board.locator(".mark-text.role-mark text")).to_have_text(
        ["0 (0%)", "1 (33%)", "2 (67%)", "0 (0%)"]
    )
    expect(board).to_be_in_viewport(ratio=1)
    expect(option(first, "Under 1")).to_be_disabled()
    scores = run(lottery(Setup(), seeds=range(10))).scores[1:4]
    for seed, student, score in zip("123", [first, phone, third], scores, strict=True):
        expect(student.locator(".lab-stats b")).to_have_text([seed, percent(score)])

    teacher.keyboard.press("p")
    expect(board).to_contain_text(f"from {percent(scores.min())} to {percent(scores.max())}")
    expect(board.locator(".mark-symbol path")).to_have_count(3)
    expect(board).to_be_in_viewport(ratio=1)

    teacher.keyboard.press("x")
    expect(board).to_contain_text("0 of 3 voted")
    vote(first, "Over 20")
    expect(board).to_contain_text("1 of 3 voted")

    teacher.get_by_role("button", name="Skip the guess").click()
    expect(option(first, "Under 1")).to_be_disabled()
    try_it(teacher)
    teacher.locator(".st-key-onward a").last.click()
    vote(first, "3 points")
    teacher.goto(f"{server.url}/reference")
    expect(phone.get_by_text("下一道题会显示在这里")).to_be_visible()
    open_menu(teacher)
    teacher.get_by_role("button", name="Close the room").click()
    expect(teacher.get_by_text("This discards all the votes")).to_be_visible()
    expect(teacher.get_by_role("button", name="Download the votes")).to_be_enabled()
    teacher.get_by_role("button", name="Cancel").click()
    teacher.get_by_role("button", name="Close the room").click()
    expect(phone.get_by_text("下一道题会显示在这里")).to_be_visible()
    teacher.get_by_role("button", name="Yes, close it").click()
    expect(phone.get_by_text("房间已关闭")).to_be_visible()


@pytest.mark.verify
def test_only_one_tab_leads_and_the_first_vote_stands(visit, server):
    teacher = visit("split?present=1")
    settle(teacher)
    phone = visit(f"room?code={open_room(teacher)}", viewport=PHONE)
    board = teacher.locator(".st-key-room-board")
    vote(phone, "Always")
    expect(phone.get_by_test_id("stExpandSidebarButton")).to_be_hidden()
    phone.set_viewport_size(PROJECTOR)
    expect(phone.locator("a:visible", has_text="splitlab")).to_have_count(0)
    expect(phone.get_by_text("Core path")).to_be_hidden()

    second = teacher.context.new_page()
    for link in "split?reveal=1", "folds?present=1":
        second.goto(f"{server.url}/{link}")
        settle(second)
    expect(second.get_by_text("follows another tab")).to_be_visible()
    settle(teacher)
    teacher.keyboard.press("Escape")  # and still the other tab does not take over
    expect(teacher.locator(".key-bar")).to_have_count(0)
    second.wait_for_timeout(1500)
    vote(phone, "About 95%")
    present(teacher)
    second.get_by_role("button", name="Lead from this tab").click()
    expect(option(phone, "Far more")).to_be_enabled()
    second.close()
    expect(board).to_contain_text("1 of 1 voted")
    expect(option(phone, "About 95%")).to_be_enabled()

    for key in "Space", "0":
        teacher.keyboard.press(key)
    expect(board).to_contain_text("1 of 1 voted (closed)")
    expect(option(phone, "About 85%")).to_be_disabled()
    teacher.keyboard.press("r")
    vote(phone, "About 85%")
    teacher.keyboard.press("PageDown")
    expect(board.locator(".mark-text.role-mark text", has_text="100%")).to_have_text(
        ["First vote: 1 (100%)", "Second vote: 1 (100%)"]
    )
    open_menu(teacher)
    with teacher.expect_download() as saved:
        teacher.get_by_role("button", name="Download the votes").click()
    lines = saved.value.path().read_text("utf-8-sig").splitlines()
    assert [line[-3:] for line in lines[1:]] == ["0,0", "1,0", "0,1", "0,0"]

    teacher.goto(f"{server.url}/cases?case=honey&present=1")
    expect(phone.locator(".lab-code")).to_contain_text("fit_transform")
    expect(phone.get_by_text("honey").first).to_be_visible()


@pytest.mark.verify
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_question_keeps_its_scene_and_fits_beside_the_votes(visit, server, lang):
    teacher = visit("split?present=1")
    settle(teacher)
    phone = visit(f"room?code={open_room(teacher)}&lang={lang}", viewport=PHONE)
    for root in WHOLE.taught:
        for lesson in root.branches.lessons.values() if root.branches else [root]:
            if lesson.guess is None:
                continue
            chosen = f"&{root.branches.chooser.id}={lesson.scope}" if root.branches else ""
            teacher.evaluate("link => splitlabTab.press(link)", f"/{root.path}?lang={lang}{chosen}")
            t = lesson.words(lang)
            for block in without_pictures(lesson.guess.scene(t)):
                for page in teacher, phone:
                    expect(page.locator("body")).to_contain_text(without_markdown(block.markdown))
            expect(teacher.locator(".lab-question")).to_have_text(
                without_markdown(lesson.guess.question(t).text)
            )
            settle(teacher)
            board = teacher.locator(".st-key-room-board").bounding_box()
            keys = teacher.locator(".key-bar").bounding_box()
            assert board["y"] + board["height"] <= keys["y"], (lesson.path, lesson.scope)


@pytest.mark.verify
def test_a_question_that_was_never_asked_is_not_said_to_have_ended(visit):
    teacher = visit("split?reveal=1&present=1")
    settle(teacher)
    open_menu(teacher, "Room")
    teacher.get_by_role("button", name="Open a room").click()
    expect(teacher.get_by_role("button", name="Menu · Room")).to_be_visible()
    settle(teacher)
    open_menu(teacher)
    code = teacher.locator(".room-invitation b").inner_text()
    phone = visit(f"room?code={code}", viewport=PHONE)
    expect(phone.get_by_text("The next question will appear here")).to_be_visible()

    teacher.keyboard.press("Escape")  # closes the menu, and no more
    expect(teacher.get_by_test_id("stPopoverBody")).to_have_count(0)
    teacher.keyboard.press("0")
    vote(phone, "Always")
    expect(teacher.locator(".key-bar")).to_be_visible()
