"""Clicks, keys, links and history all end in one state, however quickly they come.

A race may be won by luck, so each test goes through its steps several times.
"""

import time

import pytest
from playwright.sync_api import expect

from benchmarks import rig
from core.leaks import LEAKS
from lessons.courses.definition import WHOLE
from lessons.kit.text import common_words
from tests.browser.conftest import COMMAND
from tests.browser.steps import (
    CONNECTED,
    KEEP_SOCKETS,
    expect_address,
    open_room,
    present,
    query_of,
    settle,
    sleep_and_wake,
    switch,
    try_it,
    until_stored,
)
from tests.browser.test_leakage import NUMBERS
from tests.helpers import LESSONS

RESET_WITH_THE_MEMORY = """() => {
    const { press } = splitlabTab;
    splitlabTab.press = memory => {
        splitlabTab.waiting.push([++splitlabTab.count, "0"]);
        (splitlabTab.press = press)(memory);
    };
}"""
ORDER = WHOLE.order

SWITCHES = ["scale", "select", "oversample", "visits", "followup"]


def press_in_turn(page, keys, milliseconds):
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_timeout(milliseconds)


def title_of(path):
    return LESSONS[path].words("en")("title")


def choose_from_menu(page, path):
    page.get_by_test_id("stTopNavSection").first.click()
    page.get_by_test_id("stTopNavDropdownLink").filter(has_text=title_of(path)).click()
    expect(page.locator("h1")).to_have_text(title_of(path))


@pytest.mark.verify
def test_five_quick_keys_flip_five_switches_their_numbers_and_the_address(visit):
    page = visit("leakage?present=1&reveal=1&" + "&".join(f"{name}=1" for name in SWITCHES))
    settle(page)
    numbers = page.locator(NUMBERS)
    expect(numbers).to_have_count(2)
    all_on = numbers.all_text_contents()
    for pause in 120, 180, 250, 0:
        page.keyboard.press("s")
        expect_address(page, "leakage", **dict.fromkeys(SWITCHES, 0))
        expect(numbers).not_to_have_text(all_on)
        press_in_turn(page, "12345", pause)
        expect_address(page, "leakage", **dict.fromkeys(SWITCHES, 1))
        expect(numbers).to_have_text(all_on)
        expect(page.locator(".st-key-see input:checked")).to_have_count(5)


@pytest.mark.verify
def test_clicks_and_keys_mix(visit):
    page = visit("leakage?present=1&reveal=1")
    settle(page)
    for on in 1, 0, 1, 0:
        page.keyboard.press("1")
        switch(page, "select").click()
        page.keyboard.press("4")
        expect_address(page, "leakage", scale=on, select=on, visits=on)
        expect(page.locator(".st-key-see input:checked")).to_have_count(3 * on)


# Every key of the presenter view, as a burst: where it starts, the keys, and where it must end.
UP, DOWN, LEFT, RIGHT = "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"


def turning(start, end, key):
    """The presses that lead from one page to another."""
    return [key] * abs(ORDER.index(end) - ORDER.index(start))


AFTER_LOTTERY = ORDER[ORDER.index("seed-lottery") + 1]
BEFORE_TEST_SIZE = ORDER[ORDER.index("test-size") - 1]
TO_SCALING = list(LEAKS).index("scaling") + 1
BURSTS = [
    (
        "seed-lottery",
        ["Space", "t", DOWN, DOWN, UP, *["Shift+ArrowUp"] * 3, "Shift+ArrowDown"],
        {"draws": 50, "seed": 2},
    ),
    ("seed-lottery", ["0", "2", "t", DOWN], {"guess": "about-6", "draws": 50, "seed": 0}),
    (
        "test-size",
        [*turning("seed-lottery", "test-size", RIGHT), "0", "Space", UP, UP, UP, DOWN],
        {"size": 0.15},
    ),
    (
        "seed-lottery",
        [*turning("test-size", "seed-lottery", LEFT), "0"],
        {"guess": "none", "draws": 200},
    ),
]
BURSTS_WITH_BUTTONS = [
    ("leakage", ["0", "Space", "t", "a", "2", "2", "2"], {"scale": 1, "select": 0}),
    ("leakage", ["s", "d", "d", "0", "1", "4"], {"guess": "oversample", "visits": 1, "scale": 0}),
    (
        "leak-catalogue",
        [*turning("leakage", "leak-catalogue", RIGHT), *"n" * TO_SCALING, "Space", "t", "1", UP],
        {"leak": "scaling", "decades": 3},
    ),
    ("leak-catalogue", ["0", *"n" * (len(LEAKS) + 1 - TO_SCALING)], {"leak": "all"}),
    ("leakage", turning("leak-catalogue", "leakage", LEFT), {}),
]


@pytest.mark.parametrize(
    "bursts",
    [BURSTS, BURSTS_WITH_BUTTONS],
    ids=["dials", "buttons"],
)
@pytest.mark.verify
def test_no_key_is_lost_or_taken_out_of_turn(visit, bursts):
    page = visit(f"{bursts[0][0]}?present=1")
    settle(page)
    for pause in 0, 40, 120:
        for path, keys, values in bursts:
            press_in_turn(page, keys, pause)
            expect_address(page, path, **values)
            expect(page.locator("h1")).to_be_visible()
    page.keyboard.press("Escape")
    expect_address(page, path, present=0)


@pytest.mark.verify
def test_one_back_returns_to_the_page_as_it_was_left(visit):
    page = visit("seed-lottery")
    page.get_by_role("button", name="About 2").click()
    try_it(page)
    expect_address(page, "seed-lottery", draws=200)
    for seed, score, reloads in (125, "100.00%", True), (22, "93.57%", False), (0, "95.91%", False):
        page.get_by_label("Type a seed").fill(str(seed))
        entries = page.evaluate("navigation.currentEntry.index")
        page.get_by_role("link", name="Next:").click()  # the same click ends the typing
        expect(page.locator("h1")).to_have_text(title_of(AFTER_LOTTERY))
        expect_address(page, AFTER_LOTTERY, present=0)
        assert page.evaluate("navigation.currentEntry.index") == entries + 2  # the seed, and Next
        if reloads:
            page.reload()
            settle(page)
        page.go_back()
        expect(page.get_by_text(f"Our model is {score} accurate")).to_be_visible()
        expect(page.get_by_label("Type a seed")).to_have_value(str(seed))
        expect_address(page, "seed-lottery", guess="about-2", draws=200, seed=seed)


@pytest.mark.verify
def test_a_link_the_menu_and_a_key_each_add_one_step_of_history(visit):
    page = visit("seed-lottery")
    settle(page)
    choose_from_menu(page, "test-size")
    expect_address(page, "test-size", size=0.3)
    expect(page.get_by_test_id("stTopNavDropdownLink")).to_have_count(0)
    present(page)
    expect(page.locator(".st-key-keys")).to_be_visible()
    page.keyboard.press(LEFT)
    expect(page.locator("h1")).to_have_text(title_of(BEFORE_TEST_SIZE))
    paths = page.evaluate("navigation.entries().map(each => new URL(each.url).pathname)")
    assert paths == ["/seed-lottery", "/test-size", "/test-size", f"/{BEFORE_TEST_SIZE}"]


@pytest.mark.verify
def test_thirty_turns_with_a_room_open(visit):
    page = visit("seed-lottery?present=1")
    settle(page)
    code = open_room(page)
    board, pages = page.locator(".st-key-room-board"), ["seed-lottery", AFTER_LOTTERY]
    for turn in range(30):
        expect(page.locator("h1")).to_have_text(title_of(pages[turn % 2]))
        expect(board).to_contain_text(code)
        page.keyboard.press("x")
        expect(board.locator(".room-options")).to_be_visible()
        page.keyboard.press("v")
        expect(board.locator("svg.marks")).to_be_visible()
        time.sleep([2, 0, 2, 0.3, 0.5][turn % 5])  # so that the turn meets the room's news
        page.keyboard.press(LEFT if turn % 2 else RIGHT)
    expect(page.locator("h1")).to_have_text(title_of(pages[0]))


@pytest.mark.verify
def test_the_first_click_after_a_long_sleep_counts(visit):
    teacher = visit("seed-lottery")
    phone = visit(f"room?code={open_room(teacher)}", script=KEEP_SOCKETS, viewport=rig.PHONE)
    expect(phone.get_by_text("Tap your guess")).to_be_visible()
    for label in "About 2", "About 6":
        sleep_and_wake(phone)
        phone.get_by_role("button", name=label).click()
        expect(phone.get_by_role("button", name=f"{label} (your vote)")).to_be_visible()


@pytest.mark.verify
def test_a_key_that_reaches_a_new_session_with_the_memory_outlasts_the_next(visit):
    page = visit("seed-lottery?present=1&reveal=1&seed=7", script=KEEP_SOCKETS)
    settle(page)
    page.evaluate(RESET_WITH_THE_MEMORY)
    sleep_and_wake(page)
    expect_address(page, "seed-lottery", seed=0, reveal=0)
    sleep_and_wake(page)
    page.keyboard.press("2")
    expect_address(page, "seed-lottery", seed=0, guess="about-6")


@pytest.mark.verify
def test_a_returning_learner_is_told_of_a_bad_value_in_a_link(visit, server):
    page = visit("seed-lottery?lang=zh")
    settle(page)
    until_stored(page, '"lang": "zh"')
    notice = common_words("zh")("bad_link", names="seed")
    page.goto(f"{server.url}/seed-lottery?seed=banana")
    expect_address(page, "seed-lottery", lang="zh")
    settle(page)
    expect(page.get_by_test_id("stMain")).to_contain_text(notice)


@pytest.mark.verify
def test_the_first_click_after_a_restart_counts(visit, cache_folder):
    port = rig.free_port()
    with rig.serving(cache_folder, COMMAND, port) as first:
        page = visit("seed-lottery?seed=7", at=first.url)
        settle(page)
    steps = [
        (page.get_by_role("button", name="About 2").click, {"guess": "about-2", "reveal": 1}),
        (page.get_by_role("radio", name="50").click, {"draws": 50}),
        (lambda: present(page), {"present": 1}),
        (lambda: page.keyboard.press(DOWN), {"draws": 10}),
        (lambda: page.keyboard.press("0"), {"guess": "none", "seed": 0}),
        (lambda: page.keyboard.press("2"), {"guess": "about-6"}),
    ]
    for act, values in steps:
        before = query_of(page)
        expect(page.locator(CONNECTED)).to_have_count(0)
        with rig.serving(cache_folder, COMMAND, port):
            expect(page.locator(CONNECTED)).to_be_attached()
            act()
            expect_address(page, "seed-lottery", **values)
            assert query_of(page)["lang"] == before["lang"]
            assert query_of(page)["seed"] == str(values.get("seed", before["seed"]))
            settle(page)


@pytest.mark.verify
def test_a_dataset_stays_in_its_lesson_and_a_guess_reveals_its_setting(visit, server):
    page = visit("seed-lottery?reveal=1&dataset=wine&model=tree")
    expect(page.locator(".st-key-see")).to_contain_text("Wine, 178 rows")
    choose_from_menu(page, "one-sample")
    expect_address(page, "one-sample", dataset="breast-cancer", model="logistic")
    choose_from_menu(page, "seed-lottery")
    expect(page.locator(".st-key-see")).to_contain_text("Wine, 178 rows")

    for link, answer in ("dataset=wine", "0.6 points"), ("size=0.5&present=1", "3 points"):
        page.goto(f"{server.url}/one-sample?{link}")
        page.get_by_role("button", name=answer).click()
        expect(page.get_by_text("160 ÷ 171")).to_be_visible()


@pytest.mark.verify
def test_a_late_rewrite_of_the_address_does_not_hide_the_next_step(visit):
    page = visit("winners-curse?reveal=1&scene=backtest&tries=1")
    settle(page)
    page.evaluate("""() => {
        const [earlier, push] = [location.href, history.pushState.bind(history)];
        history.pushState = (...step) => (push(...step), history.replaceState({}, "", earlier));
    }""")
    page.get_by_role("radio", name="30", exact=True).click()
    expect_address(page, "winners-curse", tries=30)
