"""Notebooks and scripts as people really save them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.stats import wilson
from tests.tools.check.checking import HEAD, SCORE, SPLIT, checked, mistakes, notebook
from tools.check import results
from tools.check.run import check

SCALE = "X = StandardScaler().fit_transform(X)"
LEAKY = f"{HEAD}{SCALE}\n{SPLIT}\n{SCORE}\n"
FIT = f"{HEAD}{SPLIT}\nmodel = SVC().fit(X_train, y_train)"
MATRIX = "print(confusion_matrix(y_test, model.predict(X_test)))"
REPORT = MATRIX.replace("confusion_matrix", "classification_report")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_script_is_the_same_however_it_is_saved(encoding, ending):
    data = f"{LEAKY}# 标准化\n".replace("\n", ending).encode(encoding)
    assert check(data, "script.py").to_json() == checked(LEAKY).to_json()


@pytest.mark.parametrize(
    "noise",
    [
        "%matplotlib inline",
        "!pip install x",
        "pip install x",
        "cd ..",
        "files = !ls",
        "SVC?",
        "%%time",
        "print 'old'",
        "if x:\n    !ls",
        "this is not Python (",
        "def broken(:\n    return 1",
    ],
)
def test_a_line_that_is_not_python_moves_no_other(noise):
    (finding, _) = notebook(HEAD, f"{noise}\n{SCALE}", f"%time {SPLIT}", SCORE).findings
    assert finding.places == [(2, 2 + noise.count("\n"))]
    assert (finding.split, finding.scores) == ((3, 1), [(4, 2)])


def test_only_what_was_lost_is_called_unread():
    report = notebook(
        "!ls", "%%bash\nrm (", "x = 1\nnot Python at all", "+".join("1" * 3000), LEAKY
    )
    assert (report.unread, mistakes(report)) == ([(3, 2), (4, 0)], ["preprocessing"])


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ([1, 3, 2, 4], ["preprocessing"]),
        ([1, 2, 3, 4], []),
        ([1, 9, 3, 4], []),  # the split was run again, so the counts no longer tell the story
        (None, []),
    ],
)
def test_cells_are_read_in_the_order_that_they_were_run_in(counts, expected):
    assert mistakes(notebook(HEAD, SPLIT, SCALE, SCORE, counts=counts)) == expected


@pytest.mark.parametrize(
    ("data", "name", "refusal"),
    [
        (lambda: b" " * (50 * 2**20 + 1), "a.py", "too_large"),
        (lambda: b"#" * 1_000_001, "a.py", "too_long"),
        (lambda: b"#" * 1_000_000, "a.py", ""),
        (lambda: b"\x89PNG\r\n\0\0", "a.py", "binary"),
        (lambda: b'{"cells": [{"cell', "a.ipynb", "damaged"),
        (lambda: b"[" * 100_000, "a.ipynb", "damaged"),
        (lambda: b'{"cells": [7]}', "", "damaged"),
        (lambda: b"x = " + b"+".join([b"1"] * 3000), "a.py", "unreadable"),
        (lambda: b"", "a.py", ""),
    ],
)
def test_what_cannot_be_read_is_refused(data, name, refusal):
    report = check(data(), name)
    assert (report.refusal, report.to_json()["followed"]) == (refusal, False)


@pytest.mark.parametrize(("terms", "unread"), [(198, []), (200, [(1, 1)])])
def test_a_statement_may_be_nested_200_deep(terms, unread):
    report = checked("x = " + "+".join("1" * terms) + "\n" + LEAKY)
    assert (report.unread, mistakes(report)) == (unread, ["preprocessing"])


def test_functions_that_call_each_other_without_end_are_left():
    calls = "".join(f"def f{n}(x): return [{f'f{n + 1}(x), ' * 20}f0(x)]\n" for n in range(9))
    assert mistakes(checked(f"{LEAKY}{calls}f0(X)")) == ["preprocessing"]


def test_the_code_is_never_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "mine.py").write_text("open('imported', 'w')")
    assert checked(f"import mine\nopen('ran', 'w')\n{LEAKY}").scores
    assert [each.name for each in tmp_path.iterdir()] == ["mine.py"]


@pytest.mark.parametrize(
    ("cells", "outputs", "expected"),
    [
        ([MATRIX], ["[[25  4]\n [ 3 29]]"], [(61, [54], 0)]),
        ([REPORT], ["    accuracy                           0.89        61\n"], [(61, [54], 0)]),
        ([REPORT], ["    accuracy      0.89      1000\n"], [(1000, [890], 5)]),
        (
            ["cm = " + MATRIX[6:-1], "cm"],
            ["", "array([[25,  4],\n  [ 3, 29]])"],
            [(61, [54], 0)],
        ),
        ([MATRIX, MATRIX], ["[[25 4]\n [3 29]]", "[[20 9]\n [3 29]]"], [(61, [54, 49], 0)]),
        ([MATRIX, MATRIX], ["[[25 4]\n [3 29]]", "[[20 9]\n [3 30]]"], []),
        ([MATRIX.replace("_test", "_train")], ["[[25 4]\n [3 29]]"], []),
        (["print(np.eye(2))"], ["[[1 0]\n [0 1]]"], []),
        ([MATRIX], ["[[0.8 0.2]\n [0.1 0.9]]"], []),
        (
            [MATRIX.replace("_test", "_train") + "\n" + MATRIX],
            ["[[90 0]\n [0 90]]\n[[25 4]\n [3 29]]"],
            [(61, [54], 0)],
        ),
    ],
)
def test_a_saved_accuracy_counts_only_if_its_test_rows_are_certain(cells, outputs, expected):
    tested = notebook(FIT, *cells, outputs=dict(enumerate(outputs, 1))).tested
    assert [(each.rows, each.right, each.doubt) for each in tested] == expected


@given(st.integers(1, 5000), st.floats(0, 1))
def test_the_interval_is_the_courses(rows, share):
    right = round(share * rows)
    assert results.Tested(1, rows, [right], 0).interval == pytest.approx(wilson(right, rows))


def test_a_rounded_score_widens_the_interval():
    assert results.Tested(1, 10_000, [9900], 50).interval[1] == pytest.approx(
        wilson(9950, 10_000)[1]
    )
