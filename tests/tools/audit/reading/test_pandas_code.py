"""The pandas code that reads a file again."""

import pandas as pd
import pytest

from tests.tools.audit.reading.checked import column, read, workbook


def test_the_reader_holds_only_what_its_file_needs():
    assert read("x,y\n1.5,a\n,b\n").code == "table = pd.read_csv(path)"
    assert read("Title\nx;y;z\n1,5;a;$1\n2;b;$2\n").code.splitlines() == [
        'table = pd.read_csv(path, sep=";", decimal=",", skiprows=1)',
        'table["z"] = table["z"].str.replace("$", "").astype(float)',
    ]
    spaced = read("x,y\n" + "".join(f",\n{row}.5,a\n" for row in range(500)))
    assert spaced.code == "table = pd.read_csv(path, skiprows=[*range(1, 1000, 2)])"
    assert read(workbook(a=[["x"], [1]])).packages == ("python-calamine",)


@pytest.mark.parametrize("text", ['"]); 1/0 #', "'\"); 1/0 #\\", "{0}\\N"])
def test_text_from_the_file_is_never_run(text):
    frame = pd.DataFrame({text: [f"a{text}", f"A{text}", "b"], "x": ["1", text, "2"]})
    table = read(frame.to_csv(index=False), kinds={"x": "number"})
    assert table.frame.nunique().to_dict() == {text: 2, "x": 2}


def test_many_slips_and_spellings_get_a_rule_and_not_a_list():
    slips = column([*(f"${n}.5" for n in range(600)), *(f"see note {n}" for n in range(20))])
    spellings = column([f"{word} {n}" for n in range(50) for word in ("Ward", "ward")])
    assert (slips.frame["x"].count(), spellings.frame["x"].nunique()) == (600, 50)
    assert "see note" not in slips.code
    assert "Ward" not in spellings.code
