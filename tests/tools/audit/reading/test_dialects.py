"""Random tables, written as people save them, are read back equal."""

import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from tests.pandas_code import check_code
from tools.audit.reading.read import from_frame, read_table

WESTERN = ["Zürich", "São Paulo", "None", "NA", 'say "hi"', "a, b; c"]
CHINESE = ["北京", "上海", "None", "NA", "甲，乙"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
DATES = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%Y/%m/%d %H:%M", "%d %b %Y", "%B %d, %Y"]
KINDS = {
    "id": "id",
    "exact": "number",
    "price": "number",
    "share": "number",
    "seen on": "date",
    "it's [a.b]": "category",
    "label": "category",
}


def pick(rng, options):
    return options[rng.integers(len(options))]


def random_table(rng, places):
    rows = rng.integers(15, 40)
    days = pd.to_timedelta([*rng.integers(0, 900, rows - 1), 24], unit="D")  # the 25th is no month
    frame = pd.DataFrame(
        {
            "id": np.arange(rows, dtype=float),
            "exact": rng.normal(size=rows) * 10.0 ** rng.integers(-8, 8, rows),
            "price": rng.integers(-(10**6), 10**9, rows) / 100,
            "share": rng.integers(0, 1000, rows) / 10,
            "seen on": (pd.Timestamp("2021-01-01") + days).as_unit("us"),
            "it's [a.b]": rng.permutation(np.resize(places, rows)),
            "label": rng.permutation(np.resize(["yes", "no"], rows)),
        }
    )
    for name in ("exact", "price", "seen on"):
        frame.loc[rng.integers(0, rows - 1, 2), name] = None
    return frame


def spelled(rng, frame, decimal):
    """The table as rows of text."""
    thousands = pick(rng, ["", " ", "\xa0", "'", "." if decimal == "," else ","])
    marks = str.maketrans({".": decimal, ",": thousands})
    money, percent = pick(rng, ["{}", "${}", "{} €"]), pick(rng, ["", "%", " %"])
    date = pick(rng, DATES)
    writers = {
        "id": lambda x: str(int(x)),
        "exact": lambda x: repr(x).translate(marks),
        "price": lambda x: money.format(f"{x:,.2f}".translate(marks)),
        "share": lambda x: str(x).translate(marks) + percent,
        "seen on": lambda x: x.strftime(date),
        "it's [a.b]": str,
        "label": lambda x: pick(rng, [x, x, x, x.upper(), f" {x} "]),
    }
    columns = [["" if pd.isna(x) else writers[n](x) for x in frame[n].tolist()] for n in frame]
    header = [pick(rng, [name, f" {name}  "]) for name in frame]
    return [header, *map(list, zip(*columns, strict=True))]


def untidy(rng, rows):
    if rng.random() < 0.4:
        rows = [["", *row[:3], "", *row[3:], ""] for row in rows]
    for _ in range(rng.integers(3)):
        rows.insert(rng.integers(len(rows) + 1), pick(rng, [[], [""] * 7]))
    return pick(rng, [[], [["Study 7, final"]], [["Study"], ["Exported", "today"], []]]) + rows


def check(data, frame):
    table = read_table(data, "table")
    pd.testing.assert_frame_equal(table.frame, frame, check_exact=True)
    assert table.kinds == KINDS
    check_code(table, data)


@pytest.mark.parametrize("seed", range(42))
def test_text_files(seed):
    rng = np.random.default_rng(seed)
    encoding = ENCODINGS[seed % len(ENCODINGS)]
    frame = random_table(rng, CHINESE if encoding == "gb18030" else WESTERN)
    separator, end = pick(rng, ",;\t|"), pick(rng, ["\n", "\r\n", "\r"])
    text = io.StringIO(newline="")
    text.write(pick(rng, ["", "", f"sep={separator}{end}"]))
    quoting = pick(rng, [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(text, delimiter=separator, lineterminator=end, quoting=quoting)
    writer.writerows(untidy(rng, spelled(rng, frame, pick(rng, ".,"))))
    check(text.getvalue().encode(encoding), frame)


@pytest.mark.parametrize("seed", range(6))
def test_workbooks(seed):
    rng = np.random.default_rng(seed)
    frame = random_table(rng, WESTERN + CHINESE)
    if seed % 2:
        rows = spelled(rng, frame, pick(rng, ".,"))
    else:
        frame["exact"] = frame["exact"].astype("float32").astype(float).round(5)  # Excel rounds
        rows = [list(frame), *frame.astype(object).where(frame.notna(), None).to_numpy().tolist()]
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in untidy(rng, rows):
        book.active.append(row)
    book.save(file)
    check(file.getvalue(), frame)


@pytest.mark.parametrize("seed", range(3))
def test_parquet_and_frames(seed):
    frame = random_table(np.random.default_rng(seed), WESTERN + CHINESE)
    check(frame.to_parquet(), frame)
    pd.testing.assert_frame_equal(from_frame(frame).frame, frame, check_exact=True)
