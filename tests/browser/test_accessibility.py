"""axe-core and the Tab key on every page, light and dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.rig import PHONE
from tests.browser.steps import choose_language, open_room, settle
from tests.helpers import LESSONS

pytestmark = pytest.mark.verify

# Findings in markup that Streamlit writes and we cannot change: a rule, and where it is excused.
STREAMLITS_OWN = {
    "scrollable-region-focusable": "[data-testid=stCode] pre",  # a long script has no tabindex
    "list": "[data-testid=stSidebarNavItems]",  # a phone's menu has a div between ul and li
    "listitem": "[data-testid=stSidebarNavItems] li",
}

# The themes share their markup, so only the rules about colour run twice.
THEMES = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}

LINKS = [
    "",
    *(f"{path}?reveal=1" if lesson.guess else path for path, lesson in LESSONS.items()),
    # Every question and every step has the same markup round its picture, so a few stand for all.
    *("split", "leakage", "nested-cv"),
    *(f"{path}?slide={len(LESSONS[path].steps)}" for path in ("folds", "leakage", "nested-cv")),
    "cases?case=honey&slide=2",
    "leak-catalogue?leak=groups",
    "leak-catalogue?leak=groups&reveal=1",
    "cases?case=seedlings",
    "cases?case=seedlings&reveal=1",
    "split?reveal=1&splits=5",
    "room",
    "leak-catalogue?leak=proxy&reveal=1",
    "seed-lottery?present=1",
    "leakage?present=1&reveal=1",
]

# A group of options takes one Tab, and the arrow keys move within it.
CONTROLS = """() => [...document.querySelectorAll('a[href], button, input, [role=slider]')]
    .filter(each => each.checkVisibility({visibilityProperty: true}) && !each.disabled)
    .filter(each => !each.closest('[inert], [aria-hidden=true]'))
    .map(each => each.closest(`[role=radiogroup], [data-testid=stButtonGroup],
        [data-testid=stNumberInput], [data-testid=stSelectbox], [data-testid=stMultiSelect],
        [data-testid=stFileUploader]`) ?? each)"""


def serious_findings(page):
    found = set()
    for theme, options in THEMES.items():
        page.emulate_media(color_scheme=theme)
        expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", theme)
        page.wait_for_function("document.getAnimations().every(a => a.playState != 'running')")
        for rule in (
            Axe()
            .run(page, options={"resultTypes": ["violations"], **options})
            .response["violations"]
        ):
            for node in rule["nodes"]:
                if node["impact"] in ("serious", "critical") and not is_excused(page, rule, node):
                    found.add(f"{theme}, {rule['id']}: {node['html']} {node['failureSummary']}")
    return sorted(found)


def is_excused(page, rule, node):
    place = STREAMLITS_OWN.get(rule["id"])
    return place and page.locator(node["target"][0]).evaluate("(e, at) => e.matches(at)", place)


def missed_by_tab(page):
    controls = page.evaluate_handle(CONTROLS)
    page.evaluate("window.reached = []; addEventListener('focusin', e => reached.push(e.target))")
    while page.evaluate("new Set(reached).size == reached.length"):  # until it comes round again
        page.keyboard.press("Tab")
    return controls.evaluate(
        """all => all.filter(each => each.isConnected && !reached.some(e => each.contains(e)))
            .map(each => each.outerHTML)"""
    )


def assert_accessible(page):
    settle(page)
    assert {"axe": serious_findings(page), "tab": missed_by_tab(page)} == {"axe": [], "tab": []}


@pytest.mark.parametrize("link", LINKS)
def test_a_page(visit, link):
    assert_accessible(visit(link))


@pytest.mark.parametrize("link", ["reference", "nested-cv?reveal=1&lang=zh"])
def test_wide_tables_on_a_phone(visit, link):
    assert_accessible(visit(link, viewport=PHONE))


def test_an_audit(visit):
    page = visit("your-data")
    page.locator(".st-key-sample-patients button").click()
    expect(page.locator(".lab-stats .honest")).to_be_visible()
    assert_accessible(page)


def test_a_check_of_code(visit):
    page = visit("your-code")
    page.get_by_role("button", name="Choosing k").click()
    expect(page.get_by_text("In our catalogue, choosing")).to_be_visible()
    assert_accessible(page)


def test_an_open_room(visit):
    teacher = visit("seed-lottery")
    code = open_room(teacher)
    student = visit(f"room?code={code}", viewport=PHONE)
    student.locator(".st-key-options button").first.click()
    expect(teacher.locator(".st-key-room-board")).to_contain_text("1 of 1 voted")
    assert_accessible(student)
    assert_accessible(teacher)


def test_the_page_declares_its_language(visit):
    page = visit("reference?lang=zh")
    expect(page.locator("html")).to_have_attribute("lang", "zh")
    choose_language(page, "English")
    expect(page.locator("html")).to_have_attribute("lang", "en")
