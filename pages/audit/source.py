"""Choosing a file, and correcting how it is read."""

from functools import partial
from typing import Any

import streamlit as st

from lessons.kit.blocks import Plain
from lessons.kit.text import Words
from lessons.practice.audit.view import SEPARATORS, preview, spell
from pages.render.blocks import draw
from pages.render.inputs import button
from pages.render.text import text
from pages.streamlit_internals import UploadedFile, take_bytes
from tools.audit.reading.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from tools.audit.reading.table import KINDS, Table
from tools.audit.samples import SAMPLES, sample_csv

from . import fields
from .session import current_slot
from .upload import Upload

_TEXT_HINTS = {
    "encoding": ("utf-8", "utf-16", "gb18030", "big5", "shift_jis", "cp1252", "cp1251"),
    "separator": tuple(SEPARATORS),
}
_HINTS = {"decimal": (".", ","), "date_order": ("dmy", "mdy")}


def choose(t: Words) -> None:
    key = current_slot().uploader
    picker, samples = st.columns(2, gap="medium")
    picker.file_uploader(t("file.upload"), key=key, on_change=partial(_take_upload, key))
    with samples:
        text(t("file.samples"), "note")
        with st.container(horizontal=True):
            for name in SAMPLES:
                take = partial(_take_sample, name)
                button(t(f"samples.{name}"), f"sample-{name}", take)
    text(t("file.limits", megabytes=MAX_BYTES >> 20, rows=MAX_ROWS, columns=MAX_COLUMNS), "note")


def _take_upload(key: str) -> None:
    """Once taken, a file is reported as deleted, which is not the visitor's doing."""
    if key not in st.session_state:  # the last report of an uploader that has left the page
        return
    file = st.session_state[key]
    if isinstance(file, UploadedFile):
        current_slot().put(file.name, take_bytes(file))
    elif file is None and current_slot().upload:
        current_slot().put("", b"")


def _take_sample(name: str) -> None:
    current_slot().put(f"{name}.csv", sample_csv(name), is_sample=True)
    current_slot().empty_uploader()


def choose_test(upload: Upload, t: Words) -> None:
    """A file that is held is named in place of the uploader, which a change of page empties."""
    if upload.test:
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.container(width="content"):
                draw([Plain([t("file.test_held", name=upload.test.name)], "note")], t)
            button(t("file.test_remove"), "remove-test", upload.remove_test)
        return
    fold = st.expander(t("file.test"), type="compact", key="test-fold", on_change="rerun")
    if fold.open:
        with fold:
            key = current_slot().test_uploader
            st.file_uploader(t("file.test_upload"), key=key, on_change=partial(_take_test, key))


def preview_test(upload: Upload, test: Table, t: Words) -> None:
    draw(list(preview(test, upload.test.name if upload.test else "", t, is_test=True)), t)
    if len(test.sheets) > 1:
        sheets, store = {each: each for each in test.sheets}, partial(setattr, upload, "test_sheet")
        with st.container(width=400):
            fields.menu("test-sheet", t("file.test_sheet"), sheets, test.dialect.sheet, store)


def _take_test(key: str) -> None:
    file, slot = st.session_state.get(key), current_slot()
    if isinstance(file, UploadedFile):
        slot.put_test(file.name, take_bytes(file))


def adjust(upload: Upload, table: Table | None, t: Words) -> None:
    """Also for a file that could not be read, since a hint may be all that it needs."""
    hints: dict[str, tuple[Any, ...]] = dict(_HINTS)
    if table is None or table.dialect.encoding:
        hints = _TEXT_HINTS | hints
    if sheets := (table.sheets if table else tuple(filter(None, [upload.hints.sheet]))):
        hints["sheet"] = sheets
    *places, last = st.columns(len(hints) + 1)
    for place, (name, values) in zip(places, hints.items(), strict=True):
        options = {None: f"({t('file.detect')})"} | {each: spell(name, each, t) for each in values}
        with place:
            store = partial(upload.set_hint, name)
            fields.menu(name, t(f"dialect.{name}"), options, getattr(upload.hints, name), store)
    with last:
        store, row = partial(upload.set_hint, "header_row"), upload.hints.header_row
        fields.number("header", t("file.header_row"), 0, row, store, t("file.detect"))
    if table:
        _column_type(upload, table, t)


def _column_type(upload: Upload, table: Table, t: Words) -> None:
    column = upload.inspected if upload.inspected in table.kinds else next(iter(table.kinds))
    left, right = st.columns(2)
    with left:
        names = {name: name for name in table.kinds}
        fields.menu(
            "column", t("file.column"), names, column, partial(setattr, upload, "inspected")
        )
    with right:
        kinds = {None: f"({t('file.detect')})"} | {kind: t(f"kinds.{kind}") for kind in KINDS}
        kind = upload.kinds.get(column)
        fields.menu("kind", t("file.kind"), kinds, kind, partial(upload.set_kind, column))
