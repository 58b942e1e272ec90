"""What was assumed, changed or left out, and how to have it otherwise."""

import os
import shlex
import subprocess
from collections.abc import Iterable

from lessons.kit.text import Words
from tools.audit.reading.table import Note


def notices(
    notes: Iterable[Note], t: Words, *, in_terminal: bool = False, is_test: bool = False
) -> list[str]:
    """A way out names a flag in the terminal, and a control on the page."""
    lines = []
    for note in notes:
        said = [t(f"notes.{note.code}", **note.details)]
        way_out = f"{'by_flag' if in_terminal else 'by_control'}.{note.code}"
        if is_test and note.code == "several-sheets":
            way_out += "-test"
        if way_out in t:
            kind = note.details.get(
                "kind", "number" if note.code.endswith("-dates") else "category"
            )
            typed = for_shell(f"{note.details.get('column')}={kind}")
            said.append(t(way_out, control=t("file.adjust"), typed=typed, kind=t(f"kinds.{kind}")))
        lines.append(t.join(said))
    return lines


def for_shell(argument: str) -> str:
    """Quoted so that it can be pasted, whatever a column is called."""
    return subprocess.list2cmdline([argument]) if os.name == "nt" else shlex.quote(argument)
