import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from benchmarks.rig import ROOT

OURS = {"cli", "core", "lessons", "pages", "tools"}


def imported_packages():
    for file in [ROOT / "app.py", *(each for name in OURS for each in (ROOT / name).rglob("*.py"))]:
        if file.name == "notebook.py":  # students run it, and we do not
            continue
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_package_that_we_import_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["export"]
    declared = {re.match(r"[\w-]+", each)[0] for each in wanted}
    homes = packages_distributions()
    used = set(imported_packages()) - OURS - sys.stdlib_module_names
    assert {homes[name][0].lower().replace("_", "-") for name in used} <= declared
