"""The pandas code that reads a file again."""

import io
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.tools.audit.reading.checked import column, read, workbook
from tools.audit import reading
from tools.audit.reading.steps import step


def test_the_code_holds_only_the_steps_that_its_file_needs():
    assert read("Title\nx;y;z\n1.5;a;$1\n2;b;$2\n").code.splitlines() == [
        "table = pd.read_csv(",
        '    path, encoding="utf-8", sep=";", skipinitialspace=True, dtype=str,',
        '    keep_default_na=False, na_values=[""], skiprows=[0],',
        ")",
        'for name in ["x"]:',
        "    table[name] = table[name].astype(float)",
        'for name in ["z"]:',
        '    table[name] = table[name].str.replace("$", "")',
        "    table[name] = table[name].astype(float)",
    ]
    assert read(workbook(a=[["x"], [1]])).packages == ("python-calamine",)


@pytest.mark.parametrize("text", ['"]); 1/0 #', "'\"); 1/0 #\\", "{0}\\N"])
def test_text_from_the_file_is_never_run(text):
    frame = pd.DataFrame({text: [f"a{text}", f"A{text}", "b"], "x": ["1", text, "2"]})
    table = read(frame.to_csv(index=False), kinds={"x": "number"})
    assert table.frame.nunique().to_dict() == {text: 2, "x": 2}


def test_many_slips_get_a_rule_and_not_a_list():
    slips = column([*(f"${n}.5" for n in range(600)), *(f"see note {n}" for n in range(20))])
    assert slips.frame["x"].count() == 600
    assert "see note" not in slips.code


def test_reading_evaluates_no_code():
    for path in Path(reading.__file__).parent.glob("*.py"):
        assert not re.search(r"\b(eval|exec)\(", path.read_text(encoding="utf-8")), path.name


def test_a_step_prints_the_call_that_it_makes():
    masking = step("mask", step("isin", ("a", 'b"')), other=np.nan)
    assert str(masking) == """.mask(lambda cells: cells.isin(["a", 'b"']), other=np.nan)"""
    assert masking(pd.Series(["a", 'b"', "c"])).dropna().tolist() == ["c"]


@pytest.mark.filterwarnings("ignore:.*future.infer_string")
def test_a_blank_stays_blank_where_pandas_has_no_type_for_text():
    table = read(data := workbook(a=[["x", "y"], [1, 1], ["a  b", 2], [None, 3], ["a b", 4]]))
    script = {"pd": pd, "np": np, "path": io.BytesIO(data)}
    with pd.option_context("future.infer_string", False):  # as in pandas 2
        exec(table.code, script)
    assert script["table"]["x"].fillna("blank").tolist() == ["1", "a b", "blank", "a b"]
