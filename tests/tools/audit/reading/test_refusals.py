"""Files that are damaged or too large, and options that cannot work."""

import gzip
import io
import lzma
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.tools.audit.reading.checked import read, refusal, workbook
from tools.audit.reading import limits
from tools.audit.reading.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


BAD = [
    ("packed", zipped({"table.csv": "a\n1\n"}), {}),
    ("packed", gzip.compress(b"a\n1\n"), {}),
    ("packed", lzma.compress(b"a\n1\n"), {}),
    ("binary", zipped({"[Content_Types].xml": "", "word/document.xml": ""}), {}),
    ("lfs_pointer", "version https://git-lfs.github.com/spec/v1\noid sha256:4d\nsize 12\n", {}),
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


def repeating(form, length, times):
    """A small file that holds one string many times."""
    if form == "workbook":
        with zipfile.ZipFile(io.BytesIO(workbook(data=[["x"]]))) as book:
            members = {name: book.read(name) for name in book.namelist()}
        rows = (f'<row><c t="s"><v>{min(row, 1)}</v></c></row>' for row in range(times + 1))
        sheet = f"<worksheet><sheetData>{''.join(rows)}</sheetData></worksheet>"
        strings = f"<sst><si><t>x</t></si><si><t>{'a' * length}</t></si></sst>"
        return zipped(
            members | {"xl/worksheets/sheet1.xml": sheet, "xl/sharedStrings.xml": strings}
        )
    word = pa.array([b"a" * length], pa.binary(length) if form == "fixed" else pa.string())
    cells = pa.DictionaryArray.from_arrays(np.zeros(times, "int32"), word)
    options = {"store_schema": form == "category", "dictionary_pagesize_limit": 2**30}
    if form in ("delta", "fixed"):
        cells = pa.chunked_array([cells[: times // 100].dictionary_decode()] * 100)
    if form == "delta":
        options |= {"use_dictionary": False, "column_encoding": "DELTA_BYTE_ARRAY"}
    if form == "nested":
        cells = pa.StructArray.from_arrays([pa.ListArray.from_arrays([0, times], cells)], ["in"])
    file = io.BytesIO()
    pq.write_table(pa.table({"x": cells}), file, write_statistics=False, **options)
    return file.getvalue()


FORMS = ["dictionary", "category", "delta", "fixed", "nested", "workbook"]
CAPPED = """
import resource, sys
from pathlib import Path
from tools.audit.reading.files import InputError, read_file
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
try:
    read_file(Path(sys.argv[1]))
except InputError as error:
    print(error.code)
"""


@pytest.mark.parametrize("form", FORMS)
def test_a_repeated_string_counts_each_time(form, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED", limits.MEGABYTE)
    assert len(read(repeating(form, 1000, 900)).frame)
    assert refusal(repeating(form, 1000, 1100)) == "unpacks_too_large"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize("form", FORMS)
def test_repeated_strings_are_refused_before_they_fill_the_memory(form, tmp_path):
    (path := tmp_path / "table").write_bytes(repeating(form, 30_000, 100_000))
    root = Path(limits.__file__).parents[3]
    command = [sys.executable, "-c", CAPPED, path]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=120)
    assert done.stdout.strip() == "unpacks_too_large", done.stderr


@pytest.mark.verify
@pytest.mark.parametrize("shape", [(200_000, 15), (100, 5_000)])
def test_large_tables_are_read_exactly(shape):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=shape)).add_prefix("x")
    pd.testing.assert_frame_equal(read(frame.to_csv(index=False)).frame, frame, check_exact=True)
