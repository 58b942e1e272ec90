"""Safari's engine and Firefox. They are driven by Selenium, since Debian packages them for it."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from lessons.export.files import course_files
from tests.browser import conftest
from tests.browser.steps import IS_SETTLED
from tests.courses import course_of

pytestmark = [
    pytest.mark.verify,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium's own WebKit does
]

PROGRAMS = {"webkit": ("WebKitWebDriver", "Xvfb"), "firefox": ("geckodriver", "firefox-esr")}
COUNT_GLIDES = """window.glides = 0;
window.addEventListener('transitionrun', e => (window.glides += e.propertyName == 'transform'))"""
KEEP_SIZES = """window.sizes = new Set();
const bar = document.querySelector('.mark-rect[class*=gliding_] path');
setInterval(() => sizes.add(bar.getBBox().width * bar.getBBox().height), 10)"""


@pytest.fixture(scope="module", params=PROGRAMS)
def engine(request):
    driver, other = map(shutil.which, PROGRAMS[request.param])
    if not (driver and other):
        stop = pytest.fail if os.environ.get("SPLITLAB_REQUIRE_BROWSER") else pytest.skip
        stop(f"This needs {' and '.join(PROGRAMS[request.param])} on PATH.")
    with pytest.MonkeyPatch.context() as patch:
        for name in "SE_OFFLINE", "SE_AVOID_STATS":
            patch.setenv(name, "true")
        yield from (webkit if request.param == "webkit" else firefox)(driver, other, patch)


def webkit(driver, xvfb, patch):
    command = [xvfb, "-displayfd", "1", "-screen", "0", "2000x1300x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            patch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*/MiniBrowser")))
            options.add_argument("--automation")
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver)) as browser:
                yield Tab(browser)
        finally:
            screen.terminate()


def firefox(driver, binary, _):
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield Tab(browser)


class Tab:
    def __init__(self, browser):
        self.browser, self.run = browser, browser.execute_script

    def until(self, act, what):
        wait = WebDriverWait(self.browser, conftest.PATIENCE_MS / 1000, 0.1, [WebDriverException])
        return wait.until(lambda _: act(), what)

    def expect(self, condition):
        self.until(lambda: self.run(f"return Boolean({condition})"), condition)

    def shows(self, words):
        self.expect(f"document.body.textContent.includes({words!r})")

    def stores(self, text):
        """An answer is stored at the end of the run that draws its reply, and so a moment later."""
        self.expect(f"Object.values(localStorage).join().includes({text!r})")

    def fits(self, size):
        """Resizes the window if not. WebKit's page follows its window only a moment later."""
        inner, outer = self.run("return [[innerWidth, innerHeight], [outerWidth, outerHeight]]")
        if tuple(inner) == size:
            return True
        self.browser.set_window_size(
            *(s + o - i for s, o, i in zip(size, outer, inner, strict=True))
        )
        return False

    def open(self, address, size=(1280, 720)):
        self.browser.switch_to.default_content()
        self.browser.get("about:blank")
        self.until(lambda: self.fits(size), f"a page of {size}")
        self.browser.get(address)
        if "/frame/" in address:
            self.browser.switch_to.frame(0)
        if address.startswith("http"):
            self.expect(f"({IS_SETTLED})()")

    def click(self, selector):
        def once():
            found = self.browser.find_element("css selector", selector)
            self.run("arguments[0].scrollIntoView({ block: 'center' })", found)
            found.click()
            return True

        self.until(once, selector)


@pytest.mark.parametrize("size", [(1280, 720), (1366, 657), (1920, 1080)], ids=str)
def test_a_slide_fits_and_fills_the_screen(engine, server, size):
    engine.open(f"{server.url}/leakage?present=1&slide=4&lang=en", size)
    room, caption, wide = (
        engine.run("""const box = x => document.querySelector(x).getBoundingClientRect();
        const step = box('.st-key-step');
        return [box('.st-key-keys').top - step.bottom, box('.lab-caption').top,
            box('.st-key-step svg.marks').width / box('.st-key-step .stColumn').width]""")
    )
    zoom = float(
        engine.run("return getComputedStyle(document.querySelector('.stMainBlockContainer')).zoom")
    )
    assert zoom == pytest.approx(min(size[0] / 1280, size[1] / 720), abs=0.02)
    assert room >= 0
    assert caption > 0
    assert wide == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("where", ["app", "export"])
def test_marks_glide(engine, server, scheduler, tmp_path, where):
    address, button = f"{server.url}/split?reveal=1&splits=0", ".st-key-action-split button"
    if where == "export":
        page = tmp_path / "index.html"
        page.write_text(
            course_files(course_of("split"), "en", scheduler, print)["index.html"], "utf-8"
        )
        address, button = f"{page.as_uri()}#split?reveal=1", "button[name=split]"
    engine.open(address)
    engine.expect("document.querySelector(':is(#lesson, .stMain) .gliding_rows_marks path')")
    engine.run(COUNT_GLIDES)
    engine.click(button)
    engine.expect("window.glides >= 80")


def test_a_bar_passes_through_the_sizes_between(engine, server):
    engine.open(f"{server.url}/leakage?reveal=1")
    engine.run(KEEP_SIZES)
    # WebKit's driver misplaces a click inside an element that has a CSS zoom.
    engine.run("document.querySelector('[class*=st-key-large-select-] input').click()")
    engine.expect("sizes.size > 2")


def test_a_held_slider_acts(engine, server):
    engine.open(f"{server.url}/test-size?reveal=1&size=0.3&lang=en")
    thumb = engine.browser.find_element(
        "xpath", "//*[contains(@class, 'control-size')]//input/../.."
    )
    ActionChains(engine.browser).click_and_hold(thumb).move_by_offset(600, 0).perform()
    engine.expect("!document.body.textContent.includes('Training: 398 rows')")
    assert "size=0.3&" in engine.browser.current_url
    ActionChains(engine.browser).release().perform()


@pytest.mark.parametrize("host", ["direct", "proxy", "frame"])
def test_a_whole_visit_outlives_reloads(engine, hosts, host):
    engine.open(f"{hosts[host]}/?lang=en")
    engine.run("localStorage.clear()")
    engine.open(f"{hosts[host]}/seed-lottery?lang=en")
    for key in "option-about-2", "step-next", "step-try", "answer-seed-lottery-report-best":
        engine.click(f".st-key-{key} button")
    engine.shows("they would only repeat your luck")
    engine.stores("seed-lottery/report:best")
    engine.open(f"{hosts[host]}/cases?case=honey")
    for key in "option-sound", "step-next", "answer-honey-line-select":
        engine.click(f".st-key-{key} button")
    engine.stores("honey/line")

    for link, words in {
        "seed-lottery": ["Your guess: About 2", "they would only repeat your luck"],
        "cases?case=honey": ["Step 2 of 3", "reads the labels of all the jars"],
        "": ["You have answered 3 of"],
    }.items():
        engine.open(f"{hosts[host]}/{link}")
        for each in words:
            engine.shows(each)
