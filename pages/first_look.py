"""What a browser gets in the seconds that a new server takes to import the lessons.

The home page has its title and its button at once, so this imports nothing slow.
"""

from collections.abc import Callable
from html import escape
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st

from lessons.kit.controls import LANG
from lessons.kit.text import common_words

from .shell import language, network

FIRST_LESSON = "split"
_TEMPLATE = Path(__file__).with_suffix(".html")


def show_until(load: Callable[[], object]) -> None:
    if urlsplit(st.context.url or "").path.rstrip("/") == network.own_path().rstrip("/"):
        _home()
        load()
        st.rerun()  # afresh, so that every element has its usual place
    # A lesson's browser has nothing to do yet, so an empty chart makes it load the chart library.
    place = st.bottom.empty()
    place.vega_lite_chart(spec={"mark": "point", "data": {"values": []}, "height": 1})
    load()
    place.empty()


def _home() -> None:
    lang = LANG.parse(st.query_params.get(LANG.id, "")) or language.of_browser()
    texts = {
        key: escape(common_words(lang)(f"home.{key}")) for key in ("headline", "line", "start")
    }
    link = f"{FIRST_LESSON}?{LANG.id}={lang}"
    st.html(_TEMPLATE.read_text(encoding="utf-8").format(link=link, **texts))
