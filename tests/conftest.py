import gc
import sys

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

import cli
import tests.library  # noqa: F401, so that `splitlab` can be imported
from core.runtime.cache import Cache
from core.runtime.scheduler import Scheduler
from pages.shell import course

settings.register_profile("quick", max_examples=30, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--keep-results", action="store_true", help="reuse the last run's experiments")


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all that has been imported


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """The tests already fill the cores, and threads that spin while they wait would slow all."""
    with threadpool_limits(1), pytest.MonkeyPatch.context() as patch:
        for name in "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS":
            patch.setenv(name, "1")
        yield


@pytest.fixture(scope="session", autouse=True)
def cache_folder(tmp_path_factory, worker_id, pytestconfig):
    """Empty at the start of a run, then shared, so that no result is computed twice."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "cache"
    if pytestconfig.option.keep_results:
        folder = pytestconfig.cache.mkdir("results")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPLITLAB_CACHE_DIR", str(folder))
        patch.setenv("PYTHONWARNINGS", "error::FutureWarning")  # for workers and servers too
        yield folder


@pytest.fixture(autouse=True)
def main_module(monkeypatch):
    """Streamlit's AppTest leaves its script as `__main__`, which a spawned process would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture(autouse=True)
def whole_course():
    """A process has one course, so no test may leave its own behind."""
    yield
    course.serve(None)


@pytest.fixture(scope="session")
def scheduler(cache_folder):
    scheduler = Scheduler(Cache(cache_folder))
    yield scheduler
    scheduler.close()


@pytest.fixture(scope="session")
def run(scheduler):
    """A study's whole result."""
    return lambda study: scheduler.finish(lambda fetch: fetch(study))


@pytest.fixture
def quickly(monkeypatch):
    """For an audit whose test does not depend on the size of its forest or of its lottery."""
    for package in "tools", "splitlab.tools":
        monkeypatch.setattr(f"{package}.audit.procedure.TREES", 10)
        monkeypatch.setattr(f"{package}.audit.score.LOTTERY_SEEDS", range(2))


@pytest.fixture
def run_command(monkeypatch):
    """Runs `splitlab` in this process, and gives its exit status."""

    def run(*arguments):
        monkeypatch.setattr(sys, "path", list(sys.path))
        monkeypatch.setattr("signal.signal", lambda *_: None)
        monkeypatch.setattr(sys, "argv", ["splitlab", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code

    return run
