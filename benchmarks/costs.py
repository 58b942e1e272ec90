"""What one server spends: CPU for a change, time to start, and memory over many changes."""

import asyncio
import compileall
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

import psutil

from .client import CACHED_CONTROLS, Client, visiting
from .rig import PROJECTOR, READY, ROOT, Server, await_line, chromium, serving, warm_server

CHANGES, TURNS = 100, 5
_PLAIN_PAGE = (
    *(sys.executable, "-m", "streamlit", "run", str(ROOT / "benchmarks" / "plain_page.py")),
    *("--server.address=127.0.0.1", "--server.headless=true", "--browser.gatherUsageStats=false"),
    "--server.port",
)


async def _cpu_seconds(server: Server, visitor: Client, changes: int) -> float:
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    for _ in range(changes):
        await visitor.change("size")
    await asyncio.sleep(0.5)
    return float(sum(process.cpu_times()[:2]) - before)


async def _cpu_per_change(ours: Server, plain: Server) -> list[float]:
    """In milliseconds. They take turns, so that a change in the machine's speed meets both."""
    async with visiting(ours.url) as at_ours, visiting(plain.url) as at_plain:
        await at_ours.open("test-size?reveal=1")
        await at_plain.open("")
        sides = (ours, at_ours), (plain, at_plain)
        for side in sides:
            await _cpu_seconds(*side, CHANGES // 2)  # so that it has seen most values
        turns = [
            [await _cpu_seconds(*side, CHANGES // TURNS) for side in sides] for _ in range(TURNS)
        ]
    return [1000 * sum(seconds) / CHANGES for seconds in zip(*turns, strict=True)]


def cpu() -> None:
    with (
        warm_server() as server,
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder), _PLAIN_PAGE) as plain_server,
    ):
        ours, plain = asyncio.run(_cpu_per_change(server, plain_server))
    print(
        f"CPU for a cached change: {ours:.1f} ms; plain page {plain:.0f} ms (1/{plain / ours:.1f})"
    )


def launch() -> None:
    for folder in (
        "cli",
        "core",
        "lessons",
        "pages",
        "tools",
    ):  # as pip does, or else the first start
        compileall.compile_dir(ROOT / folder, quiet=1)
    goals = {
        "": ".st-key-start a",
        "seed-lottery?reveal=1": ".st-key-see svg.marks .mark-symbol path",
    }
    with chromium() as browser:
        for link, selector in goals.items():
            times = []
            for _ in range(3):
                page = browser.new_page(viewport=PROJECTOR)
                start = time.perf_counter()
                with tempfile.TemporaryDirectory() as empty, serving(Path(empty)) as server:
                    page.goto(f"{server.url}/{link}")
                    page.wait_for_function(
                        "s => document.querySelector(s)", arg=selector, polling=50
                    )
                    times.append(f"{time.perf_counter() - start:.1f}")
                    page.close()
            print(f"launch to /{link} with an empty cache: {', '.join(times)} s")


def warm() -> None:
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as empty, serving(Path(empty)) as server:
        for line in "The core path is ready.", READY:
            await_line(server, line)
            print(f"from an empty cache, after {time.perf_counter() - start:.0f} s: {line}")


async def _changes(server: Server, count: int, seed: int) -> None:
    """Fifty changes on a lesson, then a new visitor on the next."""
    lessons = cycle(CACHED_CONTROLS.items())
    for turn in range(count // 50):
        link, control = next(lessons)
        async with visiting(server.url, seed + turn) as visitor:
            await visitor.open(link)
            for _ in range(50):
                await visitor.change(control)


def memory() -> None:
    with warm_server() as server:
        sizes = []
        for count in 1_000, 9_000:
            asyncio.run(_changes(server, count, seed=count))
            sizes.append(psutil.Process(server.process.pid).memory_info().rss / 2**20)
    early, late = sizes
    print(f"memory: {early:.0f} MB after 1,000 changes, {late:.0f} MB after 10,000")
