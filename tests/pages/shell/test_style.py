import re

from pages.shell.frame import _style

# Each makes Chromium restyle every element whenever Streamlit changes a class or an element.
TOO_WIDE = r"body:has\(|\[class[*^]=[^\]]*\]\s*>?\s*(?:\*|:[a-z-]+child)"


def test_no_selector_restyles_the_whole_page():
    rules = _style("en", is_presenting=True, is_student=True)
    assert ".role-mark" in rules
    assert re.findall(TOO_WIDE, rules) == []
