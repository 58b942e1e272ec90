"""The language to begin in. This imports little, since the first look needs it too."""

import streamlit as st

from lessons.kit.controls import LANG


def of_browser() -> str:
    """The browser's own if we have it, and otherwise English."""
    return LANG.parse((st.context.locale or "").partition("-")[0]) or LANG.default
