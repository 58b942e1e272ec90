"""A section yields a part of a lesson as blocks, for as long as its results are there."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from core.errors import InputError
from core.runtime.fetch import Fetch, Pending

from .blocks import Block, Blocks, Folded, Text, Waiting
from .controls import Settings
from .text import Words

Section = Callable[[Settings, Words, Fetch], Blocks]
Facts = dict[str, Any]  # values for the fields of a text


def folded(name: str, section: Iterable[Block], t: Words) -> Folded:
    """Blocks behind the label `folded.<name>`. The rest of the page does not wait for them."""
    return Folded(name, t(f"folded.{name}"), gather(section, t))


def gather(section: Iterable[Block], t: Words, seen: Sequence[Block] = ()) -> list[Block]:
    """A section's blocks, ending in a placeholder or a notice if it could not finish."""
    blocks: list[Block] = []
    try:
        for block in section:
            blocks.append(block)  # one by one: what came before a failure stays
    except Pending:
        blocks.append(Waiting())
    except InputError as error:
        key = f"errors.{error.code}"
        notice = Text(t(key, **error.details) if key in t else str(error), "notice")
        if notice not in seen:
            blocks.append(notice)
    return blocks
