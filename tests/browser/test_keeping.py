"""Nothing that a learner or a class did is lost, and nothing is claimed that they did not do."""

import pytest
from playwright.sync_api import expect

from benchmarks.rig import PHONE, ROOT
from tests.browser.hosts import PREFIXES
from tests.browser.repairing import choose
from tests.browser.steps import (
    choose_language,
    expect_address,
    open_menu,
    open_room,
    settle,
    stored_in,
    try_it,
    until_stored,
)
from tests.courses import course_of
from tests.shortening import shortened
from tests.tables import plain

pytestmark = pytest.mark.verify

NO_STORAGE = """Object.defineProperty(window, 'localStorage', { get() { throw Error() } });
Object.defineProperty(document, 'cookie', { get: () => '', set() {} })"""


def inside(page):
    """The app, whether or not it is in a frame."""
    page.wait_for_load_state()
    return page.frames[-1]


@pytest.mark.parametrize("host", ["direct", "proxy", "frame"])
def test_guesses_places_answers_and_the_language_outlive_the_tab(visit, hosts, host):
    page = visit("seed-lottery", at=hosts[host])
    app = inside(page)
    choose(app, "About 2")
    try_it(app)
    app.locator('[class*="st-key-answer-seed-lottery-report-best"] button').click()
    app.locator(".st-key-onward a").last.click()
    choose(app, "3 points")
    choose(app, "Next →")
    expect(app.locator(".lab-wrong")).to_contain_text("3 points")
    choose_language(app, "中文")
    until_stored(app, '"lang": "zh"')
    assert app.url.startswith(hosts["proxy" if host == "frame" else host] + "/one-sample?")
    before, later = stored_in(app), page.context.new_page()
    page.close()

    for link, told in (
        ("one-sample", ".st-key-step .lab-wrong"),
        ("seed-lottery", ".st-key-check .lab-wrong"),
    ):
        later.goto(f"{hosts[host]}/{link}")
        expect(inside(later).locator(told)).to_be_attached()
        expect(inside(later).locator(".st-key-verdict")).to_contain_text("你猜的是")
    assert stored_in(inside(later)) == before


def test_a_frame_keeps_more_than_one_cookie_holds(visit, hosts):
    app = inside(visit("reference", at=hosts["frame"]))
    texts = ["a" * 6000, "b" * 2625, "c"]  # the second fills one cookie exactly
    script = (ROOT / "lessons/kit/storage.js").read_text()
    kept = "return texts.map(text => (writeStored('x', text), readStored('x')))"
    assert app.evaluate(f"texts => {{ {script}\n{kept} }}", texts) == texts


def test_two_courses_on_one_host_keep_apart(visit, hosts):
    page = visit("split?reveal=1", at=hosts["proxy"])
    page.locator('[class*="st-key-answer-split-report-train"] button').click()
    until_stored(page, "split/report:train")
    open_menu(page, "Share")
    expect(page.get_by_test_id("stPopoverBody")).to_contain_text(f"{hosts['proxy']}/split?")

    page.goto(hosts["proxy"].replace(*PREFIXES) + "/seed-lottery")
    choose(page, "About 2")
    page.get_by_role("link", name="splitlab").click()
    page.locator("summary", has_text="Start again").click()
    expect(page.get_by_text("You have answered")).to_have_count(0)
    choose(page, "Remove my answers")
    until_stored(page, '"restarts": 1')
    page.goto(hosts["proxy"] + "/")
    expect(page.get_by_text("You have answered 1 of")).to_be_visible()


def test_a_room_and_its_votes_outlive_a_reload_behind_a_proxy(visit, hosts):
    teacher = visit("split", at=hosts["proxy"])
    settle(teacher)
    phone = visit(f"room?code={open_room(teacher)}", at=hosts["proxy"], viewport=PHONE)
    choose(phone, "Always")
    for page in phone, teacher:
        expect(teacher.locator(".st-key-room-board")).to_contain_text("1 of 1 voted")
        page.reload()
        expect(phone.get_by_text("Always (your vote)")).to_be_visible()
    expect(teacher.locator(".st-key-room-board")).to_contain_text("1 of 1 voted")


def test_a_table_can_be_uploaded_in_a_frame_on_another_site(visit, hosts):
    app = inside(visit("your-data", at=hosts["frame"]))
    content = plain(40, columns=5).to_csv(index=False).encode()
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": content}
    app.locator("input[type=file]").first.set_input_files(file)
    expect(app.locator(".lab-stats .honest b")).to_be_visible()


def test_a_browser_that_stores_nothing_is_told_so_and_can_still_learn(visit):
    page = visit("split", script=NO_STORAGE)
    expect(page.get_by_text("lets this page store nothing")).to_be_visible()
    choose(page, "Always")
    expect(page.locator(".lab-caption")).to_be_visible()


@pytest.fixture(params=["app", "export"])
def open_link(request, visit, visit_export):
    def opening(link, **options):
        if request.param == "app":
            return visit(link, **options)
        with shortened(2):
            return visit_export(course_of(link.partition("?")[0]), f"#{link}", **options)

    return opening


def test_a_shared_link_asks_its_recipient_and_then_leads_where_it_was_to(open_link):
    page = open_link("first-leak?guess=new&reveal=1&slide=3")
    expect(page.get_by_text("Which score clearly rises?")).to_be_visible()
    choose(page, "Both")
    for _ in range(2):
        expect(page.locator(".lab-wrong:visible")).to_contain_text("Your guess: Both")
        expect(page.locator(".lab-caption:visible")).to_contain_text("leaps")
        until_stored(page, "first-leak:both")
        page.reload()


@pytest.mark.parametrize("pause", [250, 500])
def test_a_double_tap_answers_nothing_that_has_just_appeared(open_link, pause):
    page = open_link("cases?case=honey&slide=2", viewport=PHONE, has_touch=True)
    line = page.get_by_role("button", name="y = df").bounding_box()
    at = line["x"] + 30, line["y"] + 10
    # Something to tap, which gives way to the line as a card or a question does.
    page.evaluate("""() => document.body.append(Object.assign(document.createElement('button'), {
        style: 'position: fixed; inset: 0; width: 100%; z-index: 9999999',
        onclick() { this.remove() }
    }))""")
    page.touchscreen.tap(*at)
    page.wait_for_timeout(pause)
    page.touchscreen.tap(*at)
    page.wait_for_timeout(1000)
    page.get_by_role("button", name="X = selector.fit_transform").tap()
    until_stored(page, "honey/line:select")


@pytest.mark.parametrize("size", [PHONE, {"width": 1366, "height": 650}], ids=["phone", "laptop"])
def test_the_reply_to_an_answer_comes_into_view(open_link, size):
    page = open_link("first-leak", viewport=size)
    choose(page, "Neither")
    expect(page.locator(".lab-caption:visible")).to_be_in_viewport(ratio=1)
    try_it(page)
    last = page.get_by_role("button", name="Well under")
    last.evaluate("button => button.scrollIntoView({ block: 'end' })")
    page.wait_for_timeout(800)  # or it might count as a second tap
    last.click()
    expect(page.get_by_text("The dropped rows held nothing")).to_be_in_viewport(ratio=1)


def test_next_while_the_splits_play_leaves_a_clean_history(visit):
    page = visit("split")
    choose(page, "Always")
    try_it(page)
    for wait in range(0, 1000, 200):
        choose(page, "Play")
        page.wait_for_timeout(1000 + wait)
        page.locator(".st-key-onward a").last.click()
        expect(page.locator("h1")).to_have_text("The seed lottery")
        page.wait_for_timeout(700)
        page.go_back()
        expect_address(page, "split", guess="all")
        choose(page, "Pause")
