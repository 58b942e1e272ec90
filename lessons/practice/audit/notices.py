"""What was assumed, changed or left out, and how to have it otherwise."""

from collections.abc import Iterable

from lessons.kit.text import Words
from tools.audit.reading.table import Note


def notices(notes: Iterable[Note], t: Words, *, in_terminal: bool = False) -> list[str]:
    """A way out names a flag in the terminal, and a control on the page."""
    return [_notice(note, t, "by_flag" if in_terminal else "by_control") for note in notes]


def _notice(note: Note, t: Words, section: str) -> str:
    said = [t(f"notes.{note.code}", **note.details)]
    if (way_out := f"{section}.{note.code}") in t:
        said.append(t(way_out, control=t("file.adjust"), **note.details))
    return t.join(said)
