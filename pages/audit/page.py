"""The page that audits a visitor's own table."""

import streamlit as st

from core.errors import InputError
from lessons.kit.blocks import Plain
from lessons.kit.text import Words
from lessons.practice.audit import PATH, view, words
from lessons.practice.audit.summary import explain
from pages.presenting import keys
from pages.render.blocks import draw
from pages.render.text import text
from pages.shell import frame, visitor
from tools.audit.reading.table import Table

from . import questions, results, source
from .session import check_in
from .steps import NotReady
from .upload import Upload


def render() -> None:
    t = words(visitor.current().lang)
    frame.begin(t("title"), t, can_present=True)
    text(t("blurb"), "lead")
    slot = check_in()
    source.choose(t)
    with st.container(key="audit"):
        if slot.loss:
            draw([Plain([t(f"losses.{slot.loss}")], "notice")], t)
        try:
            if (upload := slot.upload) and upload.file.name:
                _audit(upload, _read(upload, t), t)
            elif upload and upload.test:
                source.choose_test(upload, t)
        except InputError as error:
            with st.container(key="refusal"):
                draw([Plain([explain(error, t.lang)], "notice")], t)
        except NotReady as waiting:
            waiting.follow(t)
    if visitor.current().is_presenting:
        keys.bar(keys.page_groups())
    else:
        frame.end(PATH, t)


def _read(upload: Upload, t: Words) -> Table:
    try:
        return upload.table()
    finally:  # whatever came of it, the visitor must be able to change how it is read
        table = upload.file.reading.latest
        with st.container():
            if upload.has_started_afresh:
                draw([Plain([t("file.started_afresh")], "notice")], t)
            draw(list(view.preview(table, upload.name, t)) if table else [Plain([upload.name])], t)
        with st.expander(t("file.adjust"), type="compact"):
            source.adjust(upload, table, t)
        if table:
            source.choose_test(upload, t)


def _read_test(upload: Upload, t: Words) -> None:
    """The reader's messages say "the file", so say which."""
    try:
        if test := upload.test_table():
            source.preview_test(upload, test, t)
    except InputError as error:
        raise InputError(t("file.test_refused", reason=explain(error, t.lang))) from None


def _audit(upload: Upload, table: Table, t: Words) -> None:
    test_preview = st.container()
    st.header(t("headings.questions"), anchor=False)
    questions.target(upload, table, t)
    answers = upload.answers(table)
    questions.ask(upload, table, answers, t)
    more = st.expander(t("questions.more"), type="compact")
    try:
        with test_preview:
            _read_test(upload, t)
        audit = upload.audit(table, answers)
    except NotReady:
        if upload.auditing.latest:  # it holds its place, faded, so that the page does not jump
            results.show(upload, upload.auditing.latest, answers, t)
        raise
    finally:  # only now is the task known, and with it the metrics
        with more:
            questions.scoring(upload, answers, t)
    results.show(upload, audit, answers, t)
    results.downloads(upload, audit, t)
    who = visitor.current()
    who.memory = who.memory.ticking(PATH)
