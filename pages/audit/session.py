"""Ties a visitor's slot to Streamlit's session."""

from functools import partial

import streamlit as st

from pages.streamlit_internals import is_connected, session_id, upload_dropper

from .memory import shared_memory
from .slot import Slot

_SLOT, _HAS_TABLE = "your-data", "has-table"


def current_slot() -> Slot:
    if _SLOT not in st.session_state:
        st.session_state[_SLOT] = Slot(partial(is_connected, session_id()), upload_dropper())
    slot: Slot = st.session_state[_SLOT]
    return slot


def check_in() -> Slot:
    """The slot, less an upload that has no room, and with a note of one that was lost.

    After a long disconnection or a restart the session is new, and only the browser knows that it
    showed a table. It tells us through a hidden checkbox, since it sends every widget's value.
    """
    is_new = _SLOT not in st.session_state
    slot = current_slot()
    while not shared_memory().admit(slot):
        slot.refuse_newest()
    if not is_new:
        st.session_state[_HAS_TABLE] = bool(slot.upload)
    with st.container(key="audit-unseen"):
        if st.checkbox(_HAS_TABLE, key=_HAS_TABLE) and is_new:
            slot.lose("upload_lost")
    return slot
