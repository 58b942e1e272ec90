import os
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks import rig
from lessons.export.files import course_files
from tests.browser.hosts import hosting

# Workers have a low priority, so their results come slowly while other tests fill the cores.
PATIENCE_MS = 90_000
expect.set_options(timeout=PATIENCE_MS)

START = f"import sys; sys.path[0] = {str(rig.ROOT)!r}; import tests.browser.server as s; s.main()"
COMMAND = [sys.executable, "-c", START, "--no-browser", "--port"]


@pytest.fixture(scope="package")
def browser():
    if not rig.find_chromium():
        stop = pytest.fail if os.environ.get("SPLITLAB_REQUIRE_BROWSER") else pytest.skip
        stop("No Chromium on PATH. Install it, or point SPLITLAB_CHROMIUM at one.")
    with rig.chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(browser, cache_folder):
    with pytest.MonkeyPatch.context() as patch:
        # Streamlit forgets a visitor who has been offline for two minutes. Here it takes a second.
        patch.setenv("STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL", "1")
        with rig.serving(cache_folder, COMMAND) as server:
            yield server
    assert "Traceback" not in server.log.read_text()
    assert "fragment" not in server.log.read_text()


@pytest.fixture(scope="package")
def hosts(server):
    with hosting(server.url) as (proxy, frame):
        yield {"direct": server.url, "proxy": proxy, "frame": frame}


@pytest.fixture
def visit(browser, server):
    """Opens a link as a new visitor. Fails the test on a page error or an outside request."""
    contexts, problems = [], []

    def open_link(link, *, at=server.url, script="", **options):
        def check(request):
            url = urlsplit(request.url)
            is_ours = url.hostname in ("127.0.0.1", "localhost") and url.port == urlsplit(at).port
            if url.scheme.startswith("http") and not is_ours:
                problems.append(request.url)

        contexts.append(
            browser.new_context(**{"viewport": rig.PROJECTOR, "locale": "en", **options})
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(script)
        page.on("request", check)
        page.on("pageerror", lambda error: problems.append(error))
        page.goto(f"{at}/{link}")
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def visit_export(browser, scheduler, tmp_path):
    """Exports a course and opens it with no network. Any error or request fails the test."""
    file, contexts, problems = tmp_path / "index.html", [], []

    def open_link(course, link="", *, lang="en", script="", **options):
        file.write_text(course_files(course, lang, scheduler, print)["index.html"], "utf-8")
        contexts.append(browser.new_context(offline=True, **{"viewport": rig.PROJECTOR, **options}))
        page = contexts[-1].new_page()
        page.add_init_script(script)
        page.on("request", lambda sent: sent.url == file.as_uri() or problems.append(sent.url))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        page.goto(file.as_uri() + link)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert problems == []
