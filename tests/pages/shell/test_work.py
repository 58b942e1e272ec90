import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from pages.shell import work


def test_a_page_that_a_class_opens_at_once_is_built_once(monkeypatch):
    monkeypatch.setattr(work, "shared_scheduler", lambda: SimpleNamespace(result=None))
    monkeypatch.setattr(work, "_want", lambda tasks: None)
    key, builds = object(), []

    def make(fetch):
        builds.append("page")
        time.sleep(0.1)  # so that the others arrive meanwhile
        return "page"

    with ThreadPoolExecutor(8) as visitors:
        seen = list(visitors.map(lambda _: work.build(key, make).built, range(8)))
    assert (seen, builds) == (["page"] * 8, ["page"])
