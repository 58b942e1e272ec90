"""A real server and a real browser, for benchmarks, screenshots and browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from core.runtime.cache import default_folder

ROOT = Path(__file__).resolve().parent.parent
# The command of this checkout, from any folder.
COMMAND = (sys.executable, "-c", f"import sys; sys.path[0] = {str(ROOT)!r}; import cli; cli.main()")
SPLITLAB = (*COMMAND, "--no-browser", "--port")
_NO_WARM_UP = (
    "import lessons.warm_up as w; w.warming = lambda scheduler, states: states; import cli"
)
WITHOUT_WARM_UP = tuple(part.replace("import cli", _NO_WARM_UP) for part in SPLITLAB)
PROJECTOR = ViewportSize(width=1280, height=720)
PHONE = ViewportSize(width=390, height=844)
READY = "All lessons are ready."
_START_SECONDS = 60
# The headless shell, with no stand-in for a graphics card, loads a page for half the CPU.
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_NO_GPU = ("--disable-gpu", "--disable-software-rasterizer")
_EVEN_LETTERS = "--font-render-hinting=none"  # or the shell spaces them as no desktop does


@dataclass(frozen=True)
class Server:
    url: str
    process: subprocess.Popen[bytes]
    log: Path


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def serving(cache: Path, command: Sequence[str] = SPLITLAB, port: int = 0) -> Iterator[Server]:
    """Run `command`, which ends in its port flag, until the block is left."""
    port = port or free_port()
    cache.mkdir(parents=True, exist_ok=True)
    log = cache / f"server-{port}.log"
    environment = os.environ | {"SPLITLAB_CACHE_DIR": str(cache)}
    with log.open("wb") as out:
        process = subprocess.Popen(
            [*command, str(port)], cwd=cache, env=environment, stdout=out, stderr=out
        )
    server = Server(f"http://127.0.0.1:{port}", process, log)
    try:
        _await_answer(server)
        yield server
    finally:
        process.terminate()
        try:
            process.wait(20)
        finally:
            process.kill()


@contextmanager
def warm_server() -> Iterator[Server]:
    """On a copy of the user's warmed cache, so that what a benchmark adds is not kept."""
    subprocess.run([*COMMAND, "warm"], check=True, capture_output=True)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(default_folder(), folder, dirs_exist_ok=True)
        with serving(Path(folder)) as server:
            await_line(server, READY)  # its own warm-up reads the cache
            yield server


def await_line(server: Server, line: str) -> None:
    while line not in server.log.read_text():
        if server.process.poll() is not None:
            raise RuntimeError(f"The server has stopped:\n{server.log.read_text()}")
        time.sleep(0.2)


def _await_answer(server: Server) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + _START_SECONDS
    while server.process.poll() is None and time.monotonic() < deadline:
        try:
            direct.open(f"{server.url}/_stcore/health", timeout=5).close()
            return
        except OSError:
            time.sleep(0.05)
    raise RuntimeError(f"The server did not start:\n{server.log.read_text()}")


def find_chromium() -> str | None:
    names = (os.environ.get("SPLITLAB_CHROMIUM"), *_CHROMIUMS)
    return next((path for name in names if name and (path := shutil.which(name))), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        flags = [*_NO_GPU, _EVEN_LETTERS]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        try:
            yield browser
        finally:
            browser.close()


def slider_thumb(page: Page) -> tuple[float, float]:
    """The middle of the handle of the lesson's first slider."""
    handle = page.locator('[class*="st-key-control-"] input[type=range]').first.locator("../..")
    box = handle.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def settle(page: Page, seconds: float = 600) -> None:
    """Wait until the page has all its results and has drawn them."""
    page.wait_for_selector("h1")
    page.wait_for_selector('[data-test-script-state="notRunning"]', state="attached")
    page.wait_for_selector(".st-key-progress", state="detached", timeout=seconds * 1000)
    page.wait_for_selector(":is(.st-key-see, .st-key-step) svg.marks")
    page.wait_for_selector("[data-playing]", state="detached")
    page.wait_for_timeout(500)
