import json
import subprocess

import pytest

from benchmarks.rig import COMMAND
from lessons.practice.check import sample
from lessons.practice.check.costs import Cost
from tests.tools.check.checking import IDIOMS


@pytest.fixture
def splitlab(tmp_path, monkeypatch, capsys, run_command):
    (tmp_path / "class/.ipynb_checkpoints").mkdir(parents=True)
    for name in "a.py", "b.py", ".ipynb_checkpoints/a.py":
        (tmp_path / "class" / name).write_text(IDIOMS["a scaler first"][0])
    (tmp_path / "class/c.ipynb").write_bytes(sample("tuned"))
    (tmp_path / "class/d.ipynb").write_text("{")
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("lessons.practice.check.costs.kept_cost", lambda leak: Cost(70.0, 69.9))
    return lambda line: (run_command("check", *line.split()), *capsys.readouterr())


def test_a_folder_gives_the_commonest_mistake_first_and_a_bad_file_stops_nothing(
    splitlab, tmp_path
):
    status, printed, _ = splitlab("class --html report.html")
    assert (status, printed.splitlines()[0]) == (0, "Of 4 files")
    assert [line.split()[0] for line in printed.splitlines()[1:5]] == ["3", "2", "1", "1"]
    assert "not a whole notebook" in printed
    assert "best_k = max(" in (tmp_path / "report.html").read_text()


def test_json_has_the_cell_and_the_line_and_only_inflation_fails(splitlab):
    status, printed, error = splitlab("class --json --fail-on-leak")
    a, _, c, d = json.loads(printed)["files"]
    assert a["findings"][0] == {"code": "preprocessing", "level": "small", "cell": None, "line": 4}
    assert c["findings"][0] == {"code": "test-tuning", "level": "inflates", "cell": 2, "line": 5}
    assert d == {"path": "class/d.ipynb", "followed": False, "findings": []}
    assert (status, "d.ipynb" in error) == (1, True)
    assert splitlab("class/a.py --fail-on-leak --lang zh")[0] == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("class gone.py", "no file or folder gone.py"),
        ("empty", "no .py or .ipynb file"),
        ("class/d.ipynb", "not a whole notebook"),
        ("class --html class/a.py", "one of the files to check"),
    ],
)
def test_bad_input_is_one_plain_message(splitlab, line, message):
    status, printed, error = splitlab(line)
    assert (status, printed, error.count("\n")) == (2, "", 1)
    assert message in error


def test_once_a_cost_is_kept_the_command_imports_no_numeric_library(tmp_path, cache_folder):
    (tmp_path / "a.py").write_text(IDIOMS["a scaler first"][0] + "# private7c1")
    command = [COMMAND[0], "-X", "importtime", *COMMAND[1:], "check", tmp_path / "a.py"]
    first, second = (subprocess.run(command, capture_output=True, text=True) for _ in range(2))
    assert "In our catalogue, scaling first turns" in first.stdout
    assert (second.stdout, "numpy" in second.stderr) == (first.stdout, False)
    assert not any(b"private7c1" in each.read_bytes() for each in cache_folder.glob("*.splitlab"))
