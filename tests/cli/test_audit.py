import json
import os
import sys

import pandas as pd
import pytest

from tests.tables import plain


@pytest.fixture
def splitlab(tmp_path, monkeypatch, capsys, quickly, run_command):
    table = plain(40).assign(copy=lambda rows: rows["y"])
    table.to_csv(tmp_path / "table.csv", index=False)
    table.to_csv(tmp_path / "excel.csv", index=False, sep=";", decimal=",", encoding="utf-16")
    monkeypatch.chdir(tmp_path)
    return lambda line: (run_command(*line.split()), *capsys.readouterr())


def test_json_is_the_same_in_any_dialect_and_a_leak_can_fail_the_run(splitlab):
    status, printed, _ = splitlab("audit table.csv --target y --json")
    assert splitlab("audit excel.csv --target Y --json --fail-on-leak")[:2] == (1, printed)
    result = json.loads(printed)
    assert (status, result["rows"], result["task"]) == (0, 40, "classification")
    assert (result["classes"], result["columns"]["x0"]) == ({"0": 20, "1": 20}, "number")
    assert result["honest"]["interval"][0] < result["honest"]["mean"] < result["naive"]["mean"]
    assert {"code": "target-copy", "status": "found"}.items() <= result["findings"][3].items()


def test_overrides_and_files(splitlab, tmp_path):
    flags = "--keep copy --no-group --type x1=id --metric roc_auc --html r.html --script s.py"
    status, printed, _ = splitlab(f"audit table.csv --target y {flags} --fail-on-leak")
    assert status == 0
    assert "x1" in printed
    assert "<html" in (tmp_path / "r.html").read_text()
    assert "scoring='roc_auc'" in (tmp_path / "s.py").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_table_whose_name_is_not_utf8_gets_its_report(splitlab, tmp_path):
    name = os.fsdecode("café.csv".encode("latin-1"))
    (tmp_path / "table.csv").rename(tmp_path / name)
    status, _, _ = splitlab(f"audit {name} --target y --html r.html --script s.py")
    assert status == 0
    assert "caf" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_a_test_file_may_be_written_in_another_dialect(splitlab):
    status, printed, _ = splitlab("audit table.csv --target y --test excel.csv --json")
    crossing = json.loads(printed)["test"]
    assert (status, crossing["name"], crossing["copies"]) == (0, "excel.csv", 40)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("missing.csv --target y", "No such file"),
        ("table.csv --target z", "no column"),
        ("table.csv --target y --html table.csv", "the table itself"),
        ("missing.csv --target y --html no/r.html", "folder no does not exist"),
        ("missing.csv --target y --script .", "is a folder"),
        ("missing.csv --target y --html a --script a", "both the report and the script"),
        ("table.csv --target y --test excel.csv --html excel.csv", "the table itself"),
        ("table.csv --target y --test missing.csv", "missing.csv"),
        ("table.csv --target y --type x0=colour", "colour"),
    ],
)
def test_bad_input_is_one_plain_message(splitlab, line, message):
    status, printed, error = splitlab(f"audit {line}")
    assert (status, printed, error.count("\n")) == (2, "", 1)
    assert message in error


def test_a_workbook_can_hold_the_test_sheet(splitlab):
    with pd.ExcelWriter("book.xlsx") as book:
        plain(40).to_excel(book, sheet_name="first", index=False)
        plain(20, seed=1).to_excel(book, sheet_name="second", index=False)
    for flags in "--test-sheet second", "--test book.xlsx":
        test = json.loads(splitlab(f"audit book.xlsx --target y {flags} --json")[1])["test"]
        assert (test["rows"], test["copies"]) == (20, 0)
