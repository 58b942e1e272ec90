import importlib
import sys
import textwrap

import pytest

from lessons.kit.script_maker.bodies import assigning, expression_of
from lessons.kit.script_maker.names import ScriptError
from lessons.kit.script_maker.standalone import standalone
from tests.scripts import output_of

HELPER = """
ROWS = 5

def twice(x):
    return 2 * x

def rows():
    return ROWS
"""


@pytest.fixture
def module_of(tmp_path, monkeypatch):
    """Makes a module from its source, in a package beside `helper`."""
    monkeypatch.syspath_prepend(tmp_path)
    package = tmp_path / "made_up"
    package.mkdir()
    (package / "helper.py").write_text(HELPER)

    def make(source):
        (package / "main.py").write_text(textwrap.dedent(source))
        return importlib.import_module("made_up.main")

    yield make
    for name in "made_up", "made_up.main", "made_up.helper":
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    ("source", "expression", "value"),
    [
        ("KEPT: int = 3", "KEPT", "3"),
        ("A, B = 1, 2", "A + B", "3"),
        ("A = B = 4", "A + B", "8"),
        ("from sklearn.svm import SVC as Svm", "Svm()", "SVC()"),
        ("import os.path, math as maths", "os.path.basename('a/b'), maths.floor(1.5)", "b 1"),
        ("from .helper import twice as double", "double(2)", "4"),
        ("from .helper import twice\nFOUR = twice(2)\nFIVE = FOUR + 1", "FIVE", "5"),
        ("from functools import cache\n@cache\ndef f(): pass", "f.cache_info().hits", "0"),
        ("def f(n):\n    return n and n + f(n - 1)", "f(3)", "6"),
        ("N = 2\ndef f():\n    return [N for N in 'a'], N", "f()[1]", "2"),
        ("from math import pow\ndef f(): return pow(2, 2)", "f(), pow(2, 3)", "4.0 8.0"),
        ("size = 7", "size, (lambda size: size)(1)", "7 1"),
    ],
)
def test_a_name_means_in_the_script_what_it_means_in_the_module(
    module_of, tmp_path, source, expression, value
):
    script = standalone(f"print({expression})", module_of(source))
    assert output_of(script, tmp_path) == f"{value}\n"


@pytest.mark.parametrize(
    ("source", "code", "message"),
    [
        ("A = 1", "print(B)", "'B', which is not defined in: made_up.main"),
        ("def f():\n    return gone", "f()", "does not define 'gone'"),
        ("A = 1\nA += 1", "print(A)", "'A' in one plain statement"),
        ("GRID = {}\nGRID['k'] = 1", "print(GRID)", "'GRID' in one plain statement"),
        ("ROWS = []\nROWS.append(1)", "print(ROWS)", "'ROWS' in one plain statement"),
        ("ROWS = 4", "ROWS = ROWS // 2", "uses 'ROWS' before"),
        ("def f():\n    from core import leak", "f()", "no `from core import leak`"),
        ("if True:\n    A = 1", "print(A)", "'A' in one plain statement"),
        ("from . import helper", "helper.twice(1)", "does not define 'helper'"),
        ("from core import worlds", "worlds.FRESH_ROWS", "does not define 'worlds'"),
        ("import core.worlds", "core.worlds.FRESH_ROWS", "cannot import core.worlds"),
        ("from .helper import rows\nROWS = 6", "print(rows(), ROWS)", "'ROWS' would mean two"),
        ("from .helper import rows", "ROWS = 1\nrows()", "rebinds 'ROWS'"),
    ],
)
def test_a_name_that_cannot_be_carried_over_is_an_error(module_of, source, code, message):
    with pytest.raises(ScriptError, match=message):
        standalone(code, module_of(source))


@pytest.mark.parametrize(
    "body",
    [
        "X, y = 1, 2\n    return X, y",
        "return 1, 2",
        '"""Two rows."""\n    y, X = 1, 2\n    return y, X  # swapped',
        "rows = [1, 2]\n    return (\n        rows[0],\n        rows[1],\n    )",
    ],
)
def test_a_body_leaves_what_it_returns_under_the_names_however_it_ends(module_of, body):
    exec(assigning(module_of(f"def f():\n    {body}\n").f, "X, y"), names := {})
    assert (names["X"], names["y"]) == (1, 2)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("k = 1\n    return k", "one expression"),
        ("if f:\n        return 1\n    return 2", "one return, at its end"),
        ("print(1)", "one return, at its end"),
    ],
)
def test_a_body_that_cannot_be_inlined_is_an_error(module_of, body, message):
    with pytest.raises(ScriptError, match=message):
        expression_of(module_of(f"def f():\n    {body}\n").f)
