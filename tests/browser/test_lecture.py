"""The whole lecture with a clicker's two keys, a room, two students and a restart."""

import pytest
from playwright.sync_api import expect

from benchmarks import rig
from lessons.courses.reading import load
from lessons.kit.report import without_markdown
from lessons.kit.slides import forward
from lessons.kit.steps import TAKEAWAY
from tests.browser.conftest import COMMAND
from tests.browser.steps import CONNECTED, expect_address, open_room, settle

pytestmark = pytest.mark.verify

SERVE = [*COMMAND[:-1], "--course", "lecture", "--port"]
LESSONS = load("lecture").taught
RESTART_BEFORE = "first-leak"
SHOWN = {
    "overview": ".st-key-see .lab-cards",
    "question": ".st-key-room-board .room-options",
    "step": ".st-key-step :is(.lab-caption, .lab-asked)",
    "takeaway": ".lab-takeaway",
}


def expect_slide(teacher, selector):
    settle(teacher)
    expect(teacher.locator(selector)).to_be_in_viewport()
    expect(teacher.locator(".key-bar")).to_be_in_viewport()
    expect(teacher.get_by_test_id("stAlert")).to_have_count(0)


def slides_of(root):
    """The settings of each slide, as the clicker comes to them."""
    s = root.start()
    yield s
    while changes := forward(root, s):
        yield (s := s.changed(changes))


def kind_of(root, s):
    lesson = root.branch(s)
    if lesson.open_question(s):
        return "question"
    return "step" if lesson.step(s) else "takeaway" if s[lesson.slide] == TAKEAWAY else "overview"


def expect_at(teacher, root, s):
    lesson = root.branch(s)
    place = {"slide": s[lesson.slide]} if s[lesson.slide] else {}
    expect_address(teacher, root.path, **place)
    expect_slide(teacher, SHOWN[kind_of(root, s)])


def take_the_vote(teacher, students, lesson):
    for student, option in zip(students, lesson.guess.options, strict=False):
        button = student.locator(f".st-key-vote-{lesson.path}-{lesson.scope}-{option} button")
        button.click()
        expect(button).to_contain_text("(your vote)")
    board = teacher.locator(".st-key-room-board")
    expect(board).to_contain_text("2 of 2 voted")
    teacher.keyboard.press("PageDown")
    expect(board.locator(".mark-text.role-mark text")).to_have_text(
        ["1 (50%)", "1 (50%)", "0 (0%)", "0 (0%)"]
    )
    expect(students[0].locator(".st-key-options button").first).to_be_disabled()
    if lesson.path == "seed-lottery":
        teacher.keyboard.press("PageDown")
        expect(board.locator(".mark-symbol path")).to_have_count(2)
    expect(board).to_be_in_viewport(ratio=0.99)


def teach(teacher, students, lessons):
    for root in lessons:
        for s in slides_of(root):
            expect_at(teacher, root, s)
            if kind_of(root, s) == "question":
                take_the_vote(teacher, students, root.branch(s))
            elif kind_of(root, s) == "takeaway":
                said = without_markdown(root.takeaway("en"))
                expect(teacher.locator(".lab-takeaway")).to_have_text(said)
                expect(teacher.locator(".lab-right")).to_contain_text("Answer:")
            teacher.keyboard.press("PageDown")


def test_the_whole_lecture_with_two_keys_through_a_restart(visit, cache_folder):
    half = [lesson.path for lesson in LESSONS].index(RESTART_BEFORE)
    port = rig.free_port()
    with rig.serving(cache_folder, SERVE, port) as server:
        teacher = visit("split?present=1", at=server.url)
        settle(teacher)
        code = open_room(teacher)
        students = [visit(f"room?code={code}", at=server.url, viewport=rig.PHONE) for _ in "ab"]
        teach(teacher, students, LESSONS[:half])
        expect_slide(teacher, SHOWN["question"])
    assert "Traceback" not in server.log.read_text()
    expect(teacher.locator(CONNECTED)).to_have_count(0)

    with rig.serving(cache_folder, SERVE, port) as server:
        for page in teacher, *students:  # Streamlit tries less and less often
            expect(page.get_by_text("The server restarted")).to_be_visible()
        stranger = visit(teacher.url.removeprefix(f"{server.url}/"), at=server.url)
        settle(stranger)
        expect(stranger.get_by_text("Reopen the room")).to_have_count(0)
        stranger.close()

        teacher.keyboard.press("PageDown")
        expect(teacher.locator(".st-key-room-board .room-invitation b")).to_have_text(code)
        teach(teacher, students, LESSONS[half:])

        expect_slide(teacher, ".closing")
        expect(teacher.locator(".closing li")).to_have_count(3)
        expect(teacher.locator(".closing a")).to_have_attribute("href", f"{server.url}/?lang=en")
        expect(students[1].get_by_role("link", name="Study on your own")).to_be_visible()
        for student in students:
            student.close()

        for root in reversed(LESSONS[half:]):
            for s in reversed(list(slides_of(root))):
                teacher.keyboard.press("PageUp")
                if kind_of(root, s) == "question":
                    expect_slide(teacher, ".st-key-room-board svg.marks")  # its votes come first
                    teacher.keyboard.press("PageUp")
                expect_at(teacher, root, s)
        teacher.keyboard.press("PageUp")  # the new server has not seen this lesson's answer shown
        expect_address(teacher, LESSONS[half - 1].path, reveal=0)
        expect_slide(teacher, SHOWN["question"])
        teacher.close()
    assert "Traceback" not in server.log.read_text()
