"""The running server. Each start takes seconds, so each test checks all that one start can show."""

import os
import re
import signal
import socket
import subprocess
from contextlib import ExitStack, suppress

import psutil
import pytest

from benchmarks.rig import COMMAND, READY, ROOT, SPLITLAB, serving
from cli import serve
from tests.courses import lessons_text, write_course
from tests.helpers import eventually

DEFAULT_PORT = 8501


def is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def listening(process):
    sockets = psutil.Process(process.pid).net_connections()
    return {tuple(each.laddr) for each in sockets if each.status == "LISTEN"}


def assert_leaves_no_worker(process, stop):
    workers = psutil.Process(process.pid).children(recursive=True)
    assert workers
    process.send_signal(stop)
    process.wait(30)
    assert eventually(lambda: not any(map(is_working, workers)))


def has_cached(folder):
    return eventually(lambda: any(folder.glob("*.splitlab")))


def test_the_server_takes_the_next_free_port_on_loopback_and_stops_quietly(tmp_path):
    log, environment = tmp_path / "log", os.environ | {"SPLITLAB_CACHE_DIR": str(tmp_path)}
    with ExitStack() as stack:
        with suppress(OSError):  # then it is busy already
            stack.enter_context(socket.create_server(("127.0.0.1", DEFAULT_PORT)))
        out = stack.enter_context(log.open("wb"))
        server = stack.enter_context(
            subprocess.Popen(SPLITLAB[:-1], cwd=tmp_path, env=environment, stdout=out, stderr=out)
        )
        stack.callback(server.kill)
        assert has_cached(tmp_path)
        ((_, port),) = listening(server)
        sockets = psutil.Process(server.pid).net_connections()
        hosts = {end.ip for each in sockets for end in (each.laddr, each.raddr) if end}
        assert_leaves_no_worker(server, signal.SIGINT)
    assert server.returncode == 0
    assert log.read_text().endswith("splitlab has stopped.\n")
    assert "Aborted" not in log.read_text()
    assert hosts == {"127.0.0.1"}
    assert port > DEFAULT_PORT
    assert f"splitlab is at http://127.0.0.1:{port} " in log.read_text()
    assert "Traceback" not in log.read_text()
    assert "URL:" not in log.read_text()  # Streamlit's welcome, had it missed our config file


def test_plain_streamlit_run_is_told_to_stay_on_loopback():
    config = (ROOT / ".streamlit" / "config.toml").read_text()
    assert re.search(r'^\[server\][^[]*^address = "127.0.0.1"', config, re.MULTILINE)


def test_a_busy_port_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        done = subprocess.run([*SPLITLAB, port], capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert done.stderr.startswith(f"splitlab: port {port} is busy")


@pytest.mark.verify
def test_classroom_says_what_it_exposes_and_even_a_kill_leaves_no_worker(tmp_path):
    with serving(tmp_path, [*SPLITLAB[:-1], "--classroom", "--port"]) as server:
        assert has_cached(tmp_path)
        assert {host for host, _ in listening(server.process)} == {"0.0.0.0"}
        assert_leaves_no_worker(server.process, signal.SIGKILL)
    assert "Anyone on this network" in server.log.read_text()
    assert "Traceback" not in server.log.read_text()


def test_a_port_that_answers_is_busy_even_where_it_could_be_bound(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        monkeypatch.setattr(socket, "create_server", lambda _: socket.socket())  # as on macOS
        with pytest.raises(OSError, match="busy"):
            serve._port("0.0.0.0", port)
    assert serve._port("0.0.0.0", port) == port


def warm(cache, course):
    environment = os.environ | {"SPLITLAB_CACHE_DIR": str(cache)}
    command = [*COMMAND, "warm", "--course", course]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


@pytest.mark.verify
def test_after_warm_the_server_has_nothing_left_to_compute(tmp_path):
    course, cache = write_course(tmp_path, lessons_text("first-leak")), tmp_path / "cache"
    done = warm(cache, course)
    assert (done.returncode, done.stderr) == (0, "")
    assert READY in done.stdout
    results = set(cache.glob("*.splitlab"))
    with serving(cache, [*SPLITLAB[:-1], "--course", course, "--port"]) as server:
        assert eventually(lambda: READY in server.log.read_text())
    assert results
    assert results == set(cache.glob("*.splitlab"))


@pytest.mark.verify
def test_a_cache_folder_that_cannot_be_used_gets_one_line(tmp_path):
    course = write_course(tmp_path, lessons_text("first-leak"))
    refused = warm(course / "cache", course)  # under a file
    assert refused.returncode == 2
    assert re.fullmatch(
        "splitlab: results cannot be kept in .+SPLITLAB_CACHE_DIR.+\n", refused.stderr
    )

    command = ["env", f"SPLITLAB_CACHE_DIR={course}/cache", *SPLITLAB[:-1], "--course", course]
    with serving(tmp_path, [*command, "--port"]) as server:
        assert eventually(lambda: "could not be saved" in server.log.read_text())
    assert server.log.read_text().count("results cannot be kept") == 1
    assert READY not in server.log.read_text()
    assert "Traceback" not in server.log.read_text()
