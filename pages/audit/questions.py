"""The target, and the three things that a table cannot say about itself."""

from functools import partial
from typing import Any

import streamlit as st

from lessons.kit.text import Words
from pages.render.text import text
from tools.audit.reading.table import Table
from tools.audit.results import METRICS, AuditAnswers

from . import fields
from .upload import Upload

_ROW_ORDER = True  # beside None, False and the columns, as an answer about time


def target(upload: Upload, table: Table, t: Words) -> None:
    names = {name: name for name in table.kinds}
    with st.container(width=400):
        fields.menu(
            "target", t("questions.target"), names, upload.target_in(table), upload.set_target
        )
        if not upload.is_sample and upload.target != upload.chosen_target:
            text(t("questions.guessed"), "note")


def ask(upload: Upload, table: Table, answers: AuditAnswers, t: Words) -> None:
    others = [name for name in table.kinds if name != answers.target]
    neither: dict[Any, str] = {None: t("questions.unsure"), False: t("questions.no")}
    columns = {name: t("questions.yes", name=name) for name in others}
    group, time, unknown = st.columns(3, gap="medium", vertical_alignment="bottom")
    with group:
        store = partial(upload.answer, "group")
        fields.menu("group", t("questions.group"), neither | columns, answers.group, store)
    with time:
        options = neither | {_ROW_ORDER: t("questions.order")} | columns
        value = answers.order_is_time or answers.time
        fields.menu("time", t("questions.time"), options, value, partial(_answer_time, upload))
    with unknown:
        store, label = partial(upload.answer, "unknown"), t("questions.unknown")
        fields.several("unknown", label, others, answers.unknown, store, t("questions.none"))


def scoring(upload: Upload, answers: AuditAnswers, t: Words) -> None:
    latest, automatic = upload.auditing.latest, t("questions.automatic")
    goal = answers.task or (latest.task if latest else None)
    task, metric, gap = st.columns(3, gap="medium")
    with task:
        goals = {each: t(f"questions.{each}") if each else automatic for each in (None, *METRICS)}
        fields.menu(
            "task", t("questions.task"), goals, answers.task, partial(upload.answer, "task")
        )
    with metric:
        metrics = METRICS[goal] if goal else tuple(filter(None, [answers.metric]))
        options = {each: t(f"metrics.{each}") if each else automatic for each in (None, *metrics)}
        store = partial(upload.answer, "metric")
        fields.menu("metric", t("questions.metric"), options, answers.metric, store)
    if answers.time or answers.order_is_time:
        with gap:
            store = partial(upload.answer, "gap")
            fields.number("gap", t("questions.gap"), 0, answers.gap, store, automatic)


def _answer_time(upload: Upload, value: str | bool | None) -> None:
    upload.answer("order_is_time" if value is _ROW_ORDER else "time", value)
