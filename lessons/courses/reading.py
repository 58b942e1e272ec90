"""Reads a course file. The courses that come with splitlab are such files too."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from textwrap import shorten
from typing import Any

from core.errors import InputError
from core.own_table import OwnTable
from lessons.kit.text import LANGUAGES
from tools.audit.reading.files import read_file
from tools.audit.reading.table import Dialect, Table

from .definition import CHOSEN, FOLDER, WHOLE, Course, TableReview, Translated
from .mistakes import at, check_keys, typed, unknown
from .openings import opened
from .table import dataset_from

SHIPPED = {
    name: FOLDER / "shipped" / f"{name}.toml" for name in ("beginner", "lecture", "workshop")
}
MAX_BYTES = 100_000

_KEYS = ("title", "data", "lesson")
_DATA_KEYS = ("file", "target", "drop", "encoding")
_LESSON_KEYS = ("page", "settings", "note", "minutes")
_TABLE_SUFFIXES = (".csv", ".tsv", ".xls", ".xlsx", ".parquet")
_DEEPEST = 10
_TOO_DEEP = "Its lists or tables are nested too deeply. Check that each bracket is closed."
_TOO_LONG = "A number in it has too many digits. Shorten it."
_NO_TABLE = None, TableReview()

TomlTable = Mapping[str, Any]


def load(name_or_path: str | Path) -> Course:
    """Read a course file, or one of ours by its name.

    Raises InputError, which names the place of the first mistake and a way to mend it.
    """
    name = name_or_path if isinstance(name_or_path, str) and name_or_path in SHIPPED else ""
    path = SHIPPED[name] if name else Path(name_or_path)
    if not os.path.exists(path):  # noqa: PTH110, since Path.exists can raise
        raise unknown("course", str(name_or_path), [*SHIPPED, *_files_near(path, "*.toml")])
    with at(str(path)):
        document = _document(path)
        _check_sizes(document)
        check_keys(document, _KEYS, needed=["title"])
        with at("title"):
            titles = _translated(document["title"])
        entries = _entries(document)
        with at("[data]"):
            has_data = "data" in document
            table, review = _table(document["data"], path.parent) if has_data else _NO_TABLE
        return replace(_course(entries, table), titles=titles, name=name, review=review)


def _document(path: Path) -> TomlTable:
    if path.suffix.lower() in _TABLE_SUFFIXES:
        raise InputError(
            "This is a table. Name it in a course file, as in "
            f'data = {{ file = "{path.name}", target = "…" }}.'
        )
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) <= MAX_BYTES:
            return tomllib.loads(content.decode("utf-8-sig"))  # Notepad may add a BOM
    except OSError as error:
        raise InputError(f"It cannot be read ({error.strerror}). Name a course file.") from error
    except UnicodeDecodeError as error:
        raise InputError("It is not text in UTF-8. Save it with that encoding.") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"This is not valid TOML: {shorten(str(error), 200)}. Text goes in quotes, and a "
            "path with backslashes in single quotes."
        ) from error
    except RecursionError as error:
        raise InputError(_TOO_DEEP) from error
    except ValueError as error:
        raise InputError(_TOO_LONG) from error
    raise InputError(f"A course file has at most {MAX_BYTES // 1000} KB. Shorten its notes.")


def _check_sizes(value: object, depth: int = 0) -> None:
    """Dotted keys and hexadecimal numbers get past the limits of the TOML reader."""
    if depth > _DEEPEST:
        raise InputError(_TOO_DEEP)
    if isinstance(value, int) and value.bit_length() > 64:
        raise InputError(_TOO_LONG)
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            _check_sizes(each, depth + 1)


def _translated(value: object) -> Translated:
    """One text for every language, or a table with a text for each."""
    texts = value if isinstance(value, dict) and value else dict.fromkeys(LANGUAGES, value)
    check_keys(texts, LANGUAGES, needed=())
    given = {lang: typed(text, str).strip() for lang, text in texts.items()}
    if not all(given.values()):
        raise InputError("The text is empty. Write one.")
    return {lang: given.get(lang) or next(iter(given.values())) for lang in LANGUAGES}


def _entries(document: TomlTable) -> dict[str, TomlTable]:
    """The `[[lesson]]` tables, by their pages."""
    listed = document.get("lesson")
    if not listed or not isinstance(listed, list):
        raise InputError(
            "A course needs lessons. Begin each with [[lesson]], in double brackets, and give it "
            'a page, such as page = "seed-lottery".'
        )
    entries: dict[str, TomlTable] = {}
    for number, entry in enumerate(listed, 1):
        with at(f"lesson {number}"):
            _check_for_strays(typed(entry, dict))
            check_keys(entry, _LESSON_KEYS, needed=["page"])
            with at("page"):
                page = typed(entry["page"], str)
            if page not in WHOLE.order:
                raise unknown("page", page, WHOLE.order)
            if page in entries:
                raise InputError(
                    f"The page {page!r} is already lesson {list(entries).index(page) + 1}. "
                    "Keep one of the two."
                )
            entries[page] = entry
    return entries


def _check_for_strays(entry: TomlTable) -> None:
    """Keys that are right, but in the wrong place."""
    lesson = WHOLE.lessons.get(str(entry.get("page")))
    for key in entry:
        if key in ("title", "data"):
            raise InputError(f"Move {key!r} above the first [[lesson]].")
        if lesson and key in [control.id for control in lesson.controls]:
            raise InputError(f"{key!r} is a setting. Write settings = {{ {key} = … }}.")


def _course(entries: Mapping[str, TomlTable], table: OwnTable | None) -> Course:
    lessons = {
        path: opened(each, {}, table) for path, each in WHOLE.lessons.items() if path not in entries
    }
    notes, minutes = {}, {}
    for number, (page, entry) in enumerate(entries.items(), 1):
        place = f"lesson {number} ({page})"
        with at(f"{place}, settings"):
            settings = typed(entry.get("settings", {}), dict)
            if page in WHOLE.lessons:
                lessons[page] = opened(WHOLE.lessons[page], settings, table)
            elif settings:
                raise InputError("This page has no settings. Remove them.")
        if "note" in entry:
            with at(f"{place}, note"):
                notes[page] = _translated(entry["note"])
        if "minutes" in entry:
            with at(f"{place}, minutes"):
                minutes[page] = typed(entry["minutes"], int)
                if minutes[page] < 1:
                    raise InputError(f"This must be at least 1, not {minutes[page]}.")
    return Course({CHOSEN: tuple(entries)}, lessons, notes=notes, minutes=minutes, table=table)


def _table(data: Any, folder: Path) -> tuple[OwnTable, TableReview]:
    check_keys(typed(data, dict), _DATA_KEYS, needed=["file", "target"])
    with at("encoding"):
        encoding = typed(data.get("encoding", ""), str)
    with at("file"):
        file = typed(data["file"], str)
        if not os.path.exists(folder / file):  # noqa: PTH110
            near = [os.path.relpath(each, folder) for each in _files_near(folder / file, "*.*")]
            raise unknown("file", file, near)
        table = read_file(folder / file, Dialect(encoding=encoding or None))
    with at("target"):
        target = _column(table, data["target"])
    with at("drop"):
        drop = [_column(table, each) for each in typed(data.get("drop", []), list)]
        if target in drop:
            raise InputError(f"The column {target!r} is the target. Take it off this list.")
    return dataset_from(table, target, drop, file)


def _column(table: Table, name: object) -> str:
    spelled = typed(name, str)
    try:
        return table.column(spelled)
    except InputError:
        raise unknown("column", spelled, list(table.kinds)) from None


def _files_near(missing: Path, pattern: str) -> list[str]:
    """The files in the nearest folder on its path that exists."""
    folder = next(filter(os.path.isdir, missing.parents), Path())
    return sorted(str(each) for each in folder.glob(pattern) if os.path.isfile(each))  # noqa: PTH113
