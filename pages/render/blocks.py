"""Draws a lesson's blocks."""

import threading
import time
from collections.abc import Sequence
from functools import partial
from typing import assert_never
from weakref import WeakKeyDictionary

import pyarrow as pa
import streamlit as st
from cachetools import cached

from lessons.kit.blocks import (
    AUTO_STEP_SECONDS,
    Action,
    AutoStep,
    Block,
    Cards,
    Code,
    Columns,
    Controls,
    Exercise,
    Figure,
    Folded,
    Plain,
    PlainTable,
    Recipe,
    Report,
    Script,
    Stats,
    Text,
    Waiting,
    walk,
)
from lessons.kit.charts import PICK
from lessons.kit.markup import block_html
from lessons.kit.text import Words
from pages.shell import tab, visitor

from . import answers
from .controls import widget
from .inputs import button, download_table
from .text import prose, text

LONG_SCRIPT_PIXELS = 560


def draw(blocks: Sequence[Block], t: Words) -> None:
    for block in blocks:
        match block:
            case Text():
                prose(block.markdown, block.style, t)
            case Plain() | PlainTable() | Stats() | Code():
                st.html(block_html(block))
            case Cards():
                _cards(block)
            case Recipe():
                st.code(block.code, wrap_lines=True)
            case Figure():
                _figure(block, t)
            case Controls():
                _controls(block, block.words or t)
            case Script():
                _script(block, t)
            case AutoStep():
                _auto_step(block)
            case Waiting():
                st.skeleton(height=block.height)
            case Columns():
                columns = st.columns(list(block.weights), gap="medium")
                for column, content in zip(columns, block.columns, strict=True):
                    with column:
                        draw(content, t)
            case Folded():
                _folded(block, t)
            case Exercise():
                answers.exercise(block, t, draw)
            case Report():
                answers.standing(block, t)
            case _:
                assert_never(block)


def _cards(block: Cards) -> None:
    given, done = visitor.current().answers, visitor.current().memory.done
    cards = (card for group in block.groups.values() for card in group)
    ticked = [each.link for each in cards if each.link in done or given.has_all(each.ticked_by)]
    st.html(block_html(block, ticked=ticked))


def _folded(block: Folded, t: Words) -> None:
    """Its blocks are drawn only while it is open, since every element costs a redraw."""
    key = f"folded-{block.id}-{t.folder.name}"
    is_linked = not visitor.current().pointed_at.isdisjoint(block.controls)
    if is_linked:
        tab.current().needs.scroll_to = key
        # Or the fold would shut when a choice inside it takes the linked control away.
        visitor.current().pointed_at.update(block.controls)
    if (fold := st.expander(block.label, is_linked, key=key, on_change="rerun")).open:
        with fold:
            draw(block.blocks, t)


def chart_tables(blocks: Sequence[Block], section: str, t: Words) -> None:
    figures = [block for block in walk(blocks) if isinstance(block, Figure)]
    if not figures:
        return
    tables = st.expander(
        t("chart_data"),
        key=f"tables-{section}-{t.folder.name}",
        type="compact",
        on_change="rerun",
    )
    if tables.open:
        for figure in figures:
            tables.caption(figure.alt)
            named = figure.table.rename(columns=lambda name: t(f"columns.{name}"))
            tables.dataframe(named, hide_index=True, alt=figure.alt)
            name = f"{t.folder.name}-{figure.name}.csv"
            with tables:
                download_table(t("download", name=f"`{name}`"), named, name)
        tables.caption(t("save_image"))


@cached(WeakKeyDictionary(), key=lambda figure: figure, lock=threading.Lock())
def _as_arrow(figure: Figure) -> dict[str, pa.Table]:
    """Kept as long as the figure is: converting again would be half of a cached redraw."""
    return {
        name: pa.Table.from_pandas(rows, preserve_index=False) for name, rows in figure.data.items()
    }


def _figure(figure: Figure, t: Words) -> None:
    key = f"figure-{figure.name}-{t.folder.name}"
    # White is for a saved image; on the page, the style sheet lets the theme show through.
    spec = {**figure.spec, "datasets": _as_arrow(figure), "background": "white"}
    if figure.picks:
        pick = partial(_pick, figure, key)
        st.vega_lite_chart(spec=spec, theme=None, key=key, alt=figure.alt, on_select=pick)
    else:
        st.vega_lite_chart(spec=spec, theme=None, key=key, alt=figure.alt)


def _pick(figure: Figure, key: str) -> None:
    control = figure.picks
    chart = st.session_state.get(key)  # None if it has left the page
    for clicked in (chart and chart.selection.get(PICK)) or []:
        if control and (value := control.parse(str(clicked.get(control.id)))) is not None:
            visitor.current().change({control: value})


def _controls(block: Controls, t: Words) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        for item in block.shown:
            if isinstance(item, Action):
                act = partial(visitor.current().change, item.changes)
                look = "primary" if item.is_main else "secondary"
                button(item.label, f"action-{item.id}", act, type=look)
            else:
                widget(item, t)
        if block.more:
            with st.popover(t("more"), key=f"more-{t.folder.name}"):
                for control in block.more:
                    widget(control, t)
        if block.note:
            text(block.note, "note")


def _auto_step(block: AutoStep) -> None:
    who, their_tab = visitor.current(), tab.current()
    due = time.monotonic() + AUTO_STEP_SECONDS

    def step() -> bool:
        if time.monotonic() < due:
            return False
        with who.in_passing():  # or Back would have to undo each in turn
            who.change(block.changes)
        return True

    their_tab.needs.news.append(step)


def _script(block: Script, t: Words) -> None:
    name = f"`{block.name}`"
    fold = st.expander(t("folded.script", name=name), key=f"script-{block.name}", on_change="rerun")
    if not fold.open:
        return
    with fold:
        text(t("prints"), "note")
        is_long = block.code.count("\n") > 30
        st.code(block.code, height=LONG_SCRIPT_PIXELS if is_long else "content", wrap_lines=True)
        label = t("download", name=name)
        st.download_button(label, block.code, block.name, "text/x-python", on_click="ignore")
