"""What a visitor is told while the server starts, warms up or works."""

import subprocess
import sys

import pytest

from benchmarks.rig import ROOT
from core.runtime.cache import MISSING
from lessons.courses.definition import WHOLE
from pages import first_look
from pages.shell import warming, work
from pages.shell.pace import Pace
from tests.pages.driving import go, markdown_of, page_at


def test_the_server_can_answer_before_it_has_the_numeric_libraries():
    code = "import sys, app; print({'pandas', 'scipy', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"
    assert WHOLE.order[0] == first_look.FIRST_LESSON


@pytest.mark.parametrize(
    ("status", "said"),
    [
        (warming.Status(done=49, total=50), "being prepared (90% done)"),
        (warming.Status(done=50, total=50), "All lessons are ready."),
        (warming.Status(done=50, total=50, failed=1), "could not be computed"),
    ],
)
def test_the_home_page_says_how_far_the_warm_up_has_come(monkeypatch, status, said):
    monkeypatch.setattr(warming, "status", status)
    assert said in markdown_of(go(page_at(""), {}))


@pytest.mark.parametrize(
    ("seconds", "ending"),
    [(None, "batches done"), (12, "about 15 seconds left"), (256, "about 4 minutes left")],
)
def test_long_work_shows_the_time_left(monkeypatch, seconds, ending):
    class Idle:
        result = staticmethod(lambda task: MISSING)
        want = staticmethod(lambda *_: None)
        wait = staticmethod(lambda tasks, _: len(tasks))

    monkeypatch.setattr(work, "shared_scheduler", Idle)
    monkeypatch.setattr(Pace, "seconds_left", lambda *_: seconds)
    page = go(page_at("test-size"), {"reveal": "1", "dataset": "digits", "model": "forest"})
    (bar,) = page.get("progress")
    assert bar.proto.text.endswith(ending)
