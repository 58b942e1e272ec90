import re
import subprocess
import sys

from benchmarks.rig import ROOT
from core.runtime.cache import MISSING
from core.runtime.fetch import Fetch
from core.runtime.fingerprint import files_behind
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
