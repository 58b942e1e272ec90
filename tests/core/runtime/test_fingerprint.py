import re
import subprocess
import sys

import pytest

from benchmarks.rig import ROOT
from core.runtime.cache import MISSING
from core.runtime.fetch import Fetch
from core.runtime.fingerprint import files_behind, fingerprint
from lessons import warm_up

NO_RESULT_DEPENDS_ON = (
    r"pages/|tools/|lessons/(kit|export|practice/audit)/"
    r"|/(lesson|entry|figures|scripts)\.py|leak_catalogue/"
)


def modules_of_the_warm_up():
    fetch = Fetch(lambda task: MISSING)
    for lesson, settings in warm_up.states():
        lesson.view(settings, "en", fetch)
    found = {task.function.__module__ for task in fetch.results}
    # Some are asked for only once others are done.
    return found | {name for name in sys.modules if re.match(r"lessons\..*\.experiment", name)}


@pytest.mark.parametrize(
    ("file", "source", "is_same"),
    [
        ("unrelated", "x = 3", True),
        ("helper", "def f(x):  # adds one\n\n    return (\n        x+1\n    )", True),
        ("helper", '"""Helps."""\ndef f(x):\n    """Adds one."""\n    return x + 1', True),
        ("helper", "def f(x): return x + 2", False),
        ("helper", "def f(x): return x + 1.0", False),
        ("helper", "def f(x): return x + 1, 'a text'", False),
    ],
)
def test_only_a_change_of_code_changes_the_key(tmp_path, file, source, is_same):
    (tmp_path / "experiment.py").write_text("from helper import f")
    (tmp_path / "helper.py").write_text("def f(x): return x + 1")
    before = fingerprint("experiment", tmp_path)
    (tmp_path / f"{file}.py").write_text(source)
    fingerprint.cache_clear()
    assert (fingerprint("experiment", tmp_path) == before) == is_same


def test_other_libraries_change_the_key(tmp_path, monkeypatch):
    before = fingerprint("experiment", tmp_path)
    monkeypatch.setattr("core.runtime.fingerprint._versions", lambda: "99")
    assert fingerprint.__wrapped__("experiment", tmp_path) != before


def test_every_form_of_import_is_followed(tmp_path):
    sources = {
        "a/__init__.py": "from . import unused",
        "a/start.py": "import numpy, a.plain\nfrom . import sibling\ndef f():\n from .b import X",
        "a/plain.py": "from a.start import f",
        "a/sibling.py": "",
        "a/unused.py": "",
        "a/b/__init__.py": "from ..far import X",
        "a/far.py": "X = 1",
    }
    for name, source in sources.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(source)
    found = {file.relative_to(tmp_path).as_posix() for file in files_behind("a.start", tmp_path)}
    assert found == set(sources) - {"a/__init__.py", "a/unused.py"}


def test_no_text_chart_room_or_audit_is_in_the_key_of_a_result():
    modules = modules_of_the_warm_up()
    assert {"core.lottery", "core.leaks.runs", "lessons.luck.folds.experiment"} <= modules
    files = {file for module in modules for file in files_behind(module, ROOT)}
    names = sorted(file.relative_to(ROOT).as_posix() for file in files)
    assert {"core/datasets.py", "core/worlds.py", "core/leaks/groups.py"} <= set(names)
    assert [name for name in names if re.search(NO_RESULT_DEPENDS_ON, name)] == []


def test_a_worker_imports_no_page_and_no_chart():
    unwanted = "{'streamlit', 'altair', 'lessons.kit'}"
    code = (
        f"import sys, {', '.join(modules_of_the_warm_up())}; print({unwanted} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"
