"""Files that are damaged or too large, and options that cannot work."""

import io
import zipfile

import numpy as np
import pandas as pd
import pytest

from tests.tools.audit.reading.checked import read, refusal, workbook
from tools.audit.reading import limits
from tools.audit.reading.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS

BAD = [
    ("empty", b"", {}),
    ("empty", b"\xef\xbb\xbf \n,,\n", {}),
    ("empty", workbook(), {}),
    ("no_rows", "a,b\n", {}),
    ("ragged", "a,b\n1,2\n3,4,5\n6,7\n", {}),
    ("ragged", "a,b,c\n1,2,3\n4,5\n6,7,8\n", {}),
    ("open_quote", 'a,b\n1,"x\n2,y\n3,z\n', {}),
    ("binary", np.random.default_rng(0).bytes(3000), {}),
    ("not_a_table", '[{"a": 1, "b": 2},\n{"a": 1, "b": 2}]', {}),
    ("damaged", workbook(a=[["x"], [1]])[:-200], {}),
    ("damaged", pd.DataFrame({"x": [1]}).to_parquet()[:-20], {}),
    ("wrong_encoding", "é\n1\n".encode("cp1252"), {"encoding": "utf-8"}),
    ("wrong_encoding", "a\n1\n", {"encoding": "utf-16"}),
    ("bad_option", "a\n1\n", {"encoding": "klingon"}),
    ("bad_option", "a\n1\n", {"kinds": {"a": "colour"}}),
    ("bad_header_row", "a\n1\n", {"header_row": 9}),
    ("not_numbers", "a\nb\n", {"kinds": {"a": "number"}}),
    ("not_dates", "a\nb\n", {"kinds": {"a": "date"}}),
]


@pytest.mark.parametrize(("code", "data", "options"), BAD, ids=[case[0] for case in BAD])
def test_a_bad_file_gets_its_cause_named(code, data, options):
    assert refusal(data, **options) == code


def test_limits():
    assert refusal(bytes(MAX_BYTES + 1)) == "too_large"
    assert refusal("a," * (MAX_COLUMNS + 1)) == "too_many_columns"
    assert refusal(pd.DataFrame({"x": np.zeros(MAX_ROWS + 1)}).to_parquet()) == "too_many_rows"
    far_corner = [["x"], *[[]] * 9000, {"HZZ": 1}]
    assert refusal(workbook(data=far_corner)) == "too_many_cells"


def test_a_workbook_is_measured_before_it_is_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED", limits.MEGABYTE)
    file = io.BytesIO(workbook(data=[["x"], [1]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(limits.MEGABYTE))
    assert refusal(file.getvalue()) == "unpacks_too_large"


@pytest.mark.verify
@pytest.mark.parametrize("shape", [(200_000, 15), (100, 5_000)])
def test_large_tables_are_read_exactly(shape):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=shape)).add_prefix("x")
    pd.testing.assert_frame_equal(read(frame.to_csv(index=False)).frame, frame, check_exact=True)
