"""The app without a browser."""

import json
from unittest.mock import patch

from streamlit.testing.v1 import AppTest


def script(path):
    # Not through app.py, whose apology would hide an exception.
    from unittest.mock import patch

    from pages.shell import menu, navigation

    draw = menu.draw

    def draw_and_choose(renderers, lang):
        home = draw(renderers, lang)
        chosen = menu.page(path) if path else home
        chosen._can_be_called = True  # as st.navigation marks the page that the browser is on
        return chosen

    with patch.object(menu, "draw", draw_and_choose):
        navigation.run()


def page_at(path):
    return AppTest.from_function(script, args=(path,), default_timeout=120)


def go(page, query):
    """Follow a link to the same page."""
    page.query_params = dict(query)
    with patch("pages.shell.navigation.came_by_history", return_value=True):
        assert not page.run().exception, query
    return page


def recalling(page, **stored):
    """The page once its browser has said what it has stored."""
    said = {"stored": json.dumps(stored), "canStore": True, "name": "", "folder": "/"}
    page.session_state["browser-tab"]._queue([(1, json.dumps(said))])
    assert not page.run().exception
    return page


def address(page):
    """What the tab's script is told to put in the address bar."""
    (script, *_) = page.get("bidi_component")
    return json.loads(script.proto.json)["query"]


def markdown_of(page):
    """All that the page hands to Streamlit as Markdown, which a title is too."""
    return " ".join(each.value for each in (*page.markdown, *page.title))
