"""What several browser tests do."""

import re
import time
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from lessons.kit.answers import Answers
from lessons.kit.memory import Memory

CONNECTED = "[data-test-connection-state=CONNECTED]"
KEEP_SOCKETS = """{
    const Real = WebSocket;
    window.WebSocket = class extends Real {
        constructor(...args) { super(...args); window.lastSocket = this; }
    };
}"""
IS_SETTLED = """() => document.querySelector('[data-test-script-state=notRunning]')
    && !document.querySelector('.st-key-progress, [data-testid=stSkeleton]')
    && 'recalled' in document.documentElement.dataset && splitlabTab.data.memory.isHeard
    && [...document.querySelectorAll('[data-testid=stVegaLiteChart]')]
        .every(chart => chart.querySelector('svg.marks'))"""


def settle(page):
    """Wait until the page has all its results and has drawn them."""
    expect(page.locator("h1")).to_be_visible()
    page.wait_for_function(IS_SETTLED, timeout=300_000)


def sleep_and_wake(page):
    """For a page that was opened with the script `KEEP_SOCKETS`."""
    # Streamlit reconnects once these answer. Going offline could hold up the socket's closing too.
    page.route("**/_stcore/**", lambda route: route.abort())
    page.evaluate("lastSocket.close()")
    expect(page.locator(CONNECTED)).to_have_count(0)
    time.sleep(1.2)  # the test server's two minutes
    page.unroute("**/_stcore/**")
    expect(page.locator(CONNECTED)).to_be_attached()


def expect_address(page, path, **values):
    """Wait until the address has this path and, among others, these values."""
    each_value = "".join(f"(?=.*[?&]{name}={value}(&|$))" for name, value in values.items())
    expect(page).to_have_url(re.compile(rf"/{path}(?=\?){each_value}"))


def expect_no_sideways_scrolling(page):
    page.wait_for_function(
        "(main = document.querySelector('[data-testid=stMain]')).scrollWidth <= main.clientWidth"
    )


STORED = """(() => {
    try {
        return Object.values(localStorage);
    } catch {
        return document.cookie.match(/(?<=splitlab%3A[^=]*=)[^;]*/g)?.map(atob) ?? [];
    }
})()"""


def until_stored(page, text):
    page.wait_for_function(f"text => {STORED}.join().includes(text)", arg=text)


def stored_in(page):
    """The one course's memory that this browser has."""
    until_stored(page, '"version"')
    (text,) = (each for each in page.evaluate(STORED) if '"version"' in each)
    return Memory(Answers(0)).read(text)


def query_of(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def try_it(page):
    """From a step, in the app or in the export."""
    page.get_by_role("button", name=re.compile("Try it yourself|自己试")).click()
    expect(page.locator(".lab-caption:visible")).to_have_count(0)


def switch(page, name):
    return page.locator(f'[class*="st-key-large-{name}-"] label')


def open_menu(page, section=None):
    page.locator('[class*="st-key-header-menu-"] button').click()
    if section:
        page.get_by_test_id("stPopoverBody").locator("summary", has_text=section).click()
        page.wait_for_function("!document.querySelector('details[open][style*=height]')")


def present(page):
    open_menu(page)
    page.get_by_role("button", name="Present").click()


def choose_language(page, name):
    open_menu(page)
    page.get_by_test_id("stPopoverBody").get_by_text(name, exact=True).click()
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)


def open_room(page):
    """Returns the room's code."""
    open_menu(page, "Room")
    page.get_by_role("button", name="Open a room").click()
    return page.locator(".st-key-room-board .room-invitation b").inner_text()
