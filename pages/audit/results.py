"""The scores, the findings with their overrules, and the downloads."""

from functools import partial
from typing import Any

import streamlit as st

from lessons.kit.blocks import Plain, Text
from lessons.kit.text import Words
from lessons.practice.audit import conclusions, view, wording
from lessons.practice.audit.findings import WordedFinding, cards, passed
from lessons.practice.audit.report import html_report
from pages.render.blocks import chart_tables, draw
from pages.render.text import text
from tools.audit.results import COLUMN_CODES, Audit, AuditAnswers, Finding

from . import fields
from .upload import Upload


def show(upload: Upload, audit: Audit, answers: AuditAnswers, t: Words) -> None:
    st.header(wording.score_heading(audit, t), anchor=False)
    blocks = list(view.details(audit, t))
    with st.container(key="audit-scores"):
        draw(list(view.scores(audit, t)), t)
        _leaning(upload, audit, answers, t)
        draw(blocks, t)
        chart_tables(blocks, "audit", t)
    st.header(t("headings.findings"), anchor=False)
    every = cards(audit, t)
    quiet = [card for card in every if card.is_quiet]
    with st.container():
        for card in every:
            if not card.is_quiet:
                _finding(upload, card, answers, t)
    with st.expander(passed(every, t) or t("headings.findings")):
        for card in quiet:
            _finding(upload, card, answers, t)
    dropped, unseen = st.columns(2, gap="medium")
    with dropped:
        st.subheader(t("headings.dropped"), anchor=False)
        draw([Plain(wording.changes(audit, t))], t)
    with unseen:
        st.subheader(t("headings.unseen"), anchor=False)
        text("\n".join(f"- {line}" for line in wording.unseen(t)), "body")
        text(t("unseen.code"), "body")


def _leaning(upload: Upload, audit: Audit, answers: AuditAnswers, t: Words) -> None:
    if not audit.leans_on:
        return
    with st.container(key="finding-leaning-is-ask"):
        draw([Text(f"**{t('leaning.heading')}**"), Plain([t.join(wording.leaning(audit, t))])], t)
        for name in audit.leans_on:
            leave_out = partial(upload.answer, "unknown", (*answers.unknown, name))
            with st.container(horizontal=True, vertical_alignment="center"):
                # The key follows the name, so that a double click does not take the next column.
                st.button(t("leaning.leave_out"), f"leave-out-{hash(name)}", on_click=leave_out)
                draw([Plain([wording.quoted([name], t)])], t)


def _finding(upload: Upload, card: WordedFinding, answers: AuditAnswers, t: Words) -> None:
    code = card.finding.code
    with st.container(key=f"finding-{code}-is-{card.tone}"):
        draw(list(view.finding(card, t)), t)
        if card.tone == "ask" and f"{code}.yes" in t:
            with st.container(horizontal=True):
                for reply in "yes", "no":
                    answer = partial(_answer, upload, card.finding, answers, is_yes=reply == "yes")
                    st.button(t(f"{code}.{reply}"), f"reply-{code}-{reply}", on_click=answer)
        elif card.columns:

            def keep(chosen: tuple[str, ...]) -> None:
                elsewhere = set(upload.given.get("keep", ())) - set(card.columns)
                upload.answer("keep", tuple(sorted(elsewhere | set(chosen))))

            with st.container(width=400):
                label, empty = t("finding.keep"), t("questions.none")
                fields.several(f"keep-{code}", label, card.columns, answers.keep, keep, empty)
        elif code == "duplicate-rows" and not card.is_quiet:
            store = partial(upload.answer, "keep_duplicates")
            fields.tick("copies", t("finding.keep_duplicates"), answers.keep_duplicates, store)


def _answer(upload: Upload, question: Finding[Any], answers: AuditAnswers, *, is_yes: bool) -> None:
    if question.code in COLUMN_CODES:
        name, before = ("unknown", answers.unknown) if is_yes else ("keep", answers.keep)
        upload.answer(name, (*before, *question.columns))
    elif is_yes and not question.columns:
        upload.answer("order_is_time", True)
    else:
        name = "group" if question.code == "repeated-groups" else "time"
        upload.answer(name, question.columns[0] if is_yes else False)


def downloads(upload: Upload, audit: Audit, t: Words) -> None:
    st.header(t("headings.take"), anchor=False)
    offer = partial(st.download_button, on_click="ignore")
    with st.container(horizontal=True):
        report = html_report(audit, upload.name, t.lang)
        offer(t("report.download"), report, "audit.html", "text/html", type="primary")
        if audit.script:
            offer(t("report.script"), audit.script, "audit_score.py", "text/x-python")
        if upload.is_sample:
            offer(t("report.sample"), upload.data, upload.name, "text/csv")
    if not audit.is_scored:
        return
    text(t("report.how"), "note")
    text(f"**{t('paper.heading')}**", "body")
    st.code(conclusions.paper_sentence(audit, t), language=None, wrap_lines=True)
