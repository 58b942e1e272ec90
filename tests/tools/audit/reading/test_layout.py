"""Finding the table in a file: its encoding, its sheet, its header and its last row."""

import datetime as dt

import pytest

from tests.tools.audit.reading.checked import codes, read, refusal, workbook
from tools.audit.reading.table import Note


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        (["Zürich", "São Paulo", "Köln"], "cp1252"),
        (["北京", "上海", "甲，乙"], "gb18030"),
        (["Санкт-Петербург", "Москва"], "cp1251"),
        (["臺中", "臺北", "高雄"], "big5"),
        (["東京", "大阪", "さいたま"], "cp932"),
        (["Zürich", "Köln"], "utf-16-le"),
    ],
)
def test_a_guessed_encoding_is_named(words, encoding):
    table = read(("x,y\n" + "".join(f"{word},1\n" for word in words * 10)).encode(encoding))
    assert set(table.frame["x"]) == set(words)
    assert table.notes == (Note("encoding-guessed", {"encoding": encoding}),)
    assert table.dialect.encoding == encoding


def test_the_encoding_can_be_named_where_a_word_is_too_little():
    table = read("x,y\n男,1\n".encode("gb18030"), encoding="gb18030")
    assert (table.frame["x"][0], table.notes) == ("男", ())


@pytest.mark.parametrize(
    ("text", "names", "notes"),
    [
        ("a,a,\n1,2,3\n4,5,6\n", ["a", "a (2)", "column 3"], []),
        ("a,b\nr1,1,2\nr2,3,4\n", ["column 1", "a", "b"], []),
        ('a,b\n1,x\n2,"so,\nthen,\nthis"\n', ["a", "b"], []),
        ("0,1,y\n5,3,a\n2,4,b\n", ["0", "1", "y"], []),
        ("5.1,3.5\n4.9,3.0\n", ["column 1", "column 2"], ["no-header"]),
        ("By,me\na,b,c\n1,2,3\n4,5,6\n", ["a", "b", "c"], ["title-rows"]),
        ("a,b,c\n1,,3\n4,,6\n", ["a", "c"], ["empty-columns"]),
        ("a,b\n1,2\na,b\n3,4\n", ["a", "b"], ["empty-rows"]),
        ("a,b\n1,2\n3,4\nTotal,6\nSource: us\n", ["a", "b"], ["footer"]),
    ],
)
def test_layouts(text, names, notes):
    table = read(text)
    assert (list(table.frame), len(table.frame), codes(table)) == (names, 2, notes)


def test_a_row_of_units_is_left_out_but_a_row_of_gaps_is_not():
    rest = "1.5,a\n2.5,b\n3.5,c\n"
    assert codes(read("x,y\nkg,\n" + rest)) == ["units-row"]
    assert [len(read(f"x,y\n{top}\n{rest}").frame) for top in ("kg,", "NA,d", "<1,d")] == [3, 4, 4]


def test_the_header_row_can_be_chosen():
    assert list(read("a,b\nc,d\n1,2\n", header_row=2).frame) == ["c", "d"]
    assert len(read("sep=,\na,b\nc,d\n", header_row=0).frame) == 2


def test_several_sheets_are_named():
    data = workbook(about=[["a"], ["b"]], data=[["x"], [1.234], [2.345]])
    table = read(data)
    assert (table.sheets, codes(table)) == (("about", "data"), ["several-sheets"])
    assert table.frame["x"].tolist() == [1.234, 2.345]
    chosen = read(data, sheet="about")
    assert (list(chosen.frame), chosen.notes) == (["a"], ())
    assert refusal(data, sheet="other") == "bad_option"


def test_one_word_far_down_is_not_drowned_by_the_numbers():
    table = read("x,y\n" + "a,1.25\n" * 20_000 + "é,1\n")
    assert (table.frame["x"].iloc[-1], table.dialect.encoding) == ("é", "utf-8")


@pytest.mark.parametrize(
    "text", ["x,y\ra\0,1\n\nb,2\r\n\x1a", "\ufeffx,y\na,1\n\ufeffx,y\nb,2\n", "x§y\na§1\nb§2\n"]
)
def test_stray_characters_and_odd_separators(text):
    text = text.replace("y", "y" + " " * 100)  # or one NUL would make the file look binary
    table = read(text, separator="§" if "§" in text else None)
    assert table.frame.to_dict("list") == {"x": ["a", "b"], "y": [1, 2]}


def test_a_workbook_with_gaps_and_a_footnote():
    day = dt.date(2024, 1, 5)
    rows = [["x", "on"], [1.5, day], [], [2.5, day], [None, day], [], ["Source: us"]]
    assert read(workbook(a=rows)).frame.count().tolist() == [2, 3]


def test_two_rows_that_describe_the_columns_are_left_out_but_not_three():
    described = ["1. How old are you?,Your ward\n", '"{""ImportId"":""QID1""}",QID2\n']
    rest = "31,a\n45,b\n27,a\n"
    table = read("x,y\n" + "".join(described) + rest)
    assert table.frame["x"].tolist() == [31, 45, 27]
    assert table.notes == (Note("description-rows", {"first": 2, "last": 3}),)
    assert len(read("x,y\n" + "".join(described) + "years,name\n" + rest).frame) == 6
    assert len(read("x,y\nunknown,a\nrefused,b\n" + rest).frame) == 5
