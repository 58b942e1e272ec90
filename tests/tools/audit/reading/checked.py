"""Reads a file, and checks that its notices have words and that its pandas code agrees."""

import io

import openpyxl
import pytest

from core.errors import InputError
from lessons.kit.text import LANGUAGES
from lessons.practice.audit import words
from lessons.practice.audit.notices import notices
from tests.pandas_code import check_code
from tools.audit.reading.read import read_table
from tools.audit.reading.table import Dialect


def read(data, kinds=None, **hints):
    data = data.encode() if isinstance(data, str) else data
    table = read_table(data, "table.csv", Dialect(**hints), kinds)
    for lang in LANGUAGES:
        assert all(notices(table.notes, words(lang)))
        assert all(notices(table.notes, words(lang), in_terminal=True))
    check_code(table, data)
    return table


def column(cells, name="x", **options):
    return read(f"{name}\tother\n" + "".join(f"{cell}\ta\n" for cell in cells), **options)


def codes(table):
    return [note.code for note in table.notes]


def refusal(data, **options):
    with pytest.raises(InputError) as caught:
        read(data, **options)
    assert words("zh")(f"errors.{caught.value.code}", **caught.value.details)
    return caught.value.code


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()
