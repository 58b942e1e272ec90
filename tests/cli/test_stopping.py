"""A command that is interrupted, or finds the disk full, says so briefly and leaves nothing."""

import errno
import signal
import subprocess
import time
from pathlib import Path

import pytest

from benchmarks.rig import COMMAND
from core.runtime.files import write_whole
from tests.courses import lessons_text, write_course


@pytest.mark.parametrize("seconds", [0.2, 0.5, 1.0])
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_early_stop_is_quiet_and_leaves_nothing(tmp_path, how, seconds):
    command = [*COMMAND[:-1], COMMAND[-1].replace("cli.main", "print(flush=True); cli.main")]
    with subprocess.Popen(
        [*command, "export", tmp_path / "out"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()  # Python itself has started
        time.sleep(seconds)
        process.send_signal(how)
        assert b"Traceback" not in process.communicate()[1]
    assert (process.returncode, list(tmp_path.iterdir())) == (130, [])


def fill_the_disk(monkeypatch, method):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, method, refuse)


def test_warm_fails_if_its_results_cannot_be_written(run_command, monkeypatch, tmp_path, capsys):
    course = write_course(tmp_path, lessons_text("first-leak"))
    monkeypatch.setenv("SPLITLAB_CACHE_DIR", str(tmp_path / "cache"))
    fill_the_disk(monkeypatch, "write_bytes")
    assert run_command("warm", "--course", str(course)) == 2
    said = capsys.readouterr()
    assert "No space left" in said.err
    assert "ready" not in said.out


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    (tmp_path / ".report.html.draft").write_text("left by a killed process")
    write_whole(tmp_path / "report.html", b"old")
    fill_the_disk(monkeypatch, "replace")
    with pytest.raises(OSError, match="No space"):
        write_whole(tmp_path / "report.html", b"new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
