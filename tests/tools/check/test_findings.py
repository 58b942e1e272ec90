"""Each mistake is found at its line, and its sound look-alike is left alone."""

import ast
import inspect
import re
import sys
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.rig import ROOT
from core.leaks import LEAKS
from lessons.choosing.nested_cv.repairs import TUNING
from lessons.kit.script_maker.standalone import standalone
from lessons.leaks.leakage.repairs import REPAIRS
from lessons.practice.cases.case import CASES
from lessons.practice.cases.experiment import NOTEBOOKS
from lessons.practice.check import FOLDER
from tests.tools.check.checking import HEAD, IDIOMS, SCORE, SPLIT, checked, mistakes
from tools.check.results import LEVELS

IN_THE_CODE = {"honey": "selection", "orchard": "test-tuning", "copper": "time"}
SAME_NAME = "no-test-set selection oversampling target-encoding test-tuning best-score seed-picking"
OF_A_LEAK = {each: each for each in SAME_NAME.split()}
OF_A_LEAK |= {"scaling": "preprocessing", "imputation": "target-encoding"}
OF_A_LEAK |= {"augmentation": "oversampling"}


@pytest.mark.parametrize("name", IDIOMS)
def test_idiom(name):
    code, expected = IDIOMS[name]
    report = checked(code)
    assert (mistakes(report), report.unread) == (expected, [])
    assert report.scores
    if expected:
        assert code.splitlines()[report.findings[0].places[0].line - 1].endswith("# here")


@given(st.randoms())
def test_renaming_every_variable_changes_no_finding(random):
    for code, _ in random.sample(list(IDIOMS.values()), 12):
        tree = ast.parse(code)
        before, nodes = checked(ast.unparse(tree)), list(ast.walk(tree))
        own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        own = sorted(own | {n.arg for n in nodes if isinstance(n, ast.arg)})
        new = dict(zip(own, random.sample([*own, "test", "X_val", "Best"], len(own)), strict=True))
        if len({*new.values()}) < len(own):
            continue
        for node in nodes:
            field = {ast.Name: "id", ast.arg: "arg"}.get(type(node))
            if field:
                setattr(node, field, new.get(getattr(node, field), getattr(node, field)))
        assert checked(ast.unparse(tree)).to_json() == before.to_json()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_case_is_accused_only_of_a_flaw_in_its_code(case):
    flaw = [IN_THE_CODE[case.name]] if case.name in IN_THE_CODE else []
    for version in NOTEBOOKS[case.name].VERSIONS:
        name = version.__name__
        for code in case.code(name), inspect.getsource(version):
            report = checked(code)
            assert report.scores
            assert mistakes(report) == ([] if name == case.right_repair else flaw), name


@pytest.mark.parametrize("name", LEAKS)
def test_a_leak_of_the_catalogue_is_found_if_it_is_in_the_code(name):
    module = sys.modules[LEAKS[name].draw.__module__]
    expected = [OF_A_LEAK[name]] if name in OF_A_LEAK else []
    assert mistakes(checked(standalone("leaky", module))) == expected
    assert mistakes(checked(standalone("honest", module))) == []


@pytest.mark.parametrize(
    ("repair", "expected"),
    [
        (REPAIRS["fitted"], {"preprocessing", "selection"}),
        (REPAIRS["oversampled"], {"oversampling"}),
        (TUNING, {"test-tuning"}),
    ],
)
def test_the_lessons_snippets_are_told_apart(repair, expected):
    leaky, repaired = repair
    assert (set(mistakes(checked(leaky))), mistakes(checked(repaired))) == (expected, [])


def test_no_recipe_or_repair_of_ours_is_accused():
    recipes = [*ROOT.glob("lessons/**/recipe*.py"), *ROOT.glob("lessons/**/recipes/[a-z]*.py")]
    codes = {str(each): each.read_text() for each in recipes}
    for name, code in tomllib.loads((FOLDER / "repairs.toml").read_text()).items():
        codes[name] = f"{HEAD}{SPLIT}\n" + code.format(step="SMOTE()", column='"ill"')
    assert len(codes) > 40
    assert [name for name, code in codes.items() if mistakes(checked(code))] == []


def test_one_split_is_advice_until_there_are_several():
    assert checked(f"{HEAD}{SPLIT}\n{SCORE}").to_json()["findings"] == [
        {"code": "one-split", "level": "advice", "cell": None, "line": 3}
    ]
    assert not checked(f"{HEAD}{SPLIT}\n{SCORE}\ncross_val_score(model, X, y)").findings


def test_a_finding_has_the_split_and_every_score_that_it_touches():
    finding = checked(IDIOMS["SMOTE first"][0]).findings[0]
    assert [each.line for each in (*finding.places, finding.split, *finding.scores)] == [4, 5, 7, 8]
    assert finding.names == {"step": "SMOTE()", "data": "X", "scored": "X_test"}


def test_every_code_has_an_idiom():
    assert {code for _, codes in IDIOMS.values() for code in codes} == set(LEVELS) - {"one-split"}


def test_what_was_not_followed_is_named():
    assert checked(IDIOMS["split by a function that we cannot see"][0]).unknown == ["cut"]
    assert (
        checked(re.sub("print.*", "", HEAD + SPLIT + "\n" + SCORE)).to_json()["followed"] is False
    )
