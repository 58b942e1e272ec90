"""What users depend on, from end to end. The other browser tests go into each part's detail."""

from playwright.sync_api import expect

from benchmarks.rig import PHONE
from tests.browser.steps import (
    choose_language,
    expect_address,
    open_room,
    settle,
    switch,
    until_stored,
)
from tests.helpers import LESSONS
from tests.tables import plain


def test_a_learner_guesses_answers_a_check_and_finds_both_after_a_reload(visit):
    page, lesson = visit("", locale="zh-CN", viewport=PHONE, has_touch=True), LESSONS["split"]
    page.locator(".st-key-start a").tap()
    expect(page.locator("h1")).to_have_text(lesson.words("zh")("title"))
    page.locator(".st-key-option-all button").tap()
    for number in lesson.numbered_steps:
        expect_address(page, "split", lang="zh", guess="all", slide=number)
        page.locator(".st-key-step-next button").tap()
    page.locator('[class*="st-key-answer-split-report-train"] button').tap()
    until_stored(page, "split/report:train")
    page.reload()
    expect(page.locator(".st-key-check .lab-wrong")).to_be_visible()
    choose_language(page, "English")
    expect(page.locator(".st-key-verdict")).to_contain_text(
        lesson.guess.question(lesson.words("en")).options["all"]
    )


def test_a_presenter_flips_a_leak_by_click_and_by_key_and_back_undoes_it(visit):
    page = visit("first-leak?present=1&slide=2&copy=0")
    settle(page)
    leaked = page.get_by_text("34 of 48 test rows have a copy")
    switch(page, "copy").click()
    expect(leaked).to_be_visible()
    page.keyboard.press("1")
    expect(leaked).to_have_count(0)
    expect_address(page, "first-leak", copy=0, slide=2)
    page.go_back()
    expect(leaked).to_be_visible()


def test_a_student_votes_and_the_presenter_shows_the_votes(visit):
    teacher = visit("split?present=1")
    settle(teacher)
    phone = visit(f"room?code={open_room(teacher)}", viewport=PHONE)
    options, board = phone.locator(".st-key-options button"), teacher.locator(".st-key-room-board")
    options.nth(1).click()
    expect(board).to_contain_text("1 of 1")
    teacher.keyboard.press("PageDown")
    expect(board.locator(".mark-text.role-mark text").nth(1)).to_have_text("1 (100%)")
    expect(options.first).to_be_disabled()


def test_an_uploaded_table_is_audited(visit):
    table = plain(40, columns=5)
    table.insert(0, "copy", table["y"])
    file = {
        "name": "mine.csv",
        "mimeType": "text/csv",
        "buffer": table.to_csv(index=False).encode(),
    }
    page = visit("your-data")
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.locator('[class*="st-key-finding-target-copy"]')).to_contain_text("“copy”")
    expect(page.locator(".lab-stats .honest b")).not_to_have_text("100.00%")
