"""What every page has: the style sheet, the title, the header's menu and the way on."""

import re
from functools import cache
from typing import Literal, NamedTuple

import streamlit as st

from lessons.kit.blocks import Plain
from lessons.kit.controls import LANG
from lessons.kit.markup import block_html, render
from lessons.kit.text import Words, common_words
from pages import room
from pages.render.controls import widget
from pages.render.text import text
from pages.streamlit_internals import DeltaGenerator

from . import course, menu, visitor


class Top(NamedTuple):
    beside_title: DeltaGenerator
    in_menu: DeltaGenerator | None  # only while it is open, since every element costs a redraw


def begin(
    title: str, t: Words, *, is_plain: bool = False, can_present: bool = False, room_code: str = ""
) -> Top:
    """Draw the top of a page, and return the places in it that the page may fill.

    A title is Markdown, so a teacher's own has to be marked as plain.
    """
    who = visitor.current()
    is_slide = who.is_presenting and can_present
    st.html(_style(t.lang, is_presenting=is_slide, is_student=who.path == room.PATH))
    with st.container(key="top"):  # one slot, so that a notice does not move what follows
        row = st.container(horizontal=True, vertical_alignment="center")
        if is_plain:
            row.html(render("pages/shell/title.html", title=title))
        else:
            row.title(title, anchor=False)
        label = t("header.with_room", code=room_code) if room_code else t("header.menu")
        # A new key closes it, once a choice has changed the whole page.
        key = f"header-menu-{t.lang}-{who.is_presenting}"
        the_menu = row.popover(
            label, icon=":material/tune:", type="tertiary", key=key, on_change="rerun"
        )
        if the_menu.open:
            with the_menu:
                widget(LANG, t)
        if not is_slide and (note := course.current().note(who.path or "", t.lang)):
            st.html(block_html(Plain(note.splitlines(), "card")))
        if not (who.can_store or is_slide):
            text(t("answers.not_stored"), "notice")
        if who.rejected:
            text(t("bad_link", names=t.listing(f"`{name}`" for name in who.rejected)), "notice")
    return Top(row, the_menu if the_menu.open else None)


@cache
def _style(lang: str, **kind_of_page: bool) -> str:
    """Without its comments, since it is sent again with every change."""
    sheet = render("pages/shell/style.html", t=common_words(lang), **kind_of_page)
    return re.sub(r"(?s)/\*.*?\*/", "", str(sheet))


def end(path: str, t: Words) -> None:
    """The way back and the way on."""
    neighbours = course.current().neighbours(path)
    before, after = (menu.page(each) if each else None for each in neighbours)
    spread: Literal["distribute", "right"] = "distribute" if before else "right"
    with st.container(key="onward", horizontal=True, horizontal_alignment=spread):
        if before:
            st.page_link(before, label="← " + t("previous", title=before.title))
        if after:
            st.page_link(after, label=t("next", title=after.title) + " →")
