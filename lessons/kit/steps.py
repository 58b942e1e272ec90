"""The steps that a lesson is told in, and the control that holds a visitor's place among them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from .blocks import Block, Columns, Controls, Exercise, Figure, Text
from .charts import with_font
from .controls import PRESENT, Choice, Control, Values
from .sections import Section
from .text import Words

TRY, TAKEAWAY, END = "", "takeaway", "end"  # "Try it yourself" has no name in a link
STEP_FONT = "clamp(windowSize()[0] / 52, 13, 22)"  # 22 pixels on a projector, and 13 on a phone


@dataclass(frozen=True)
class Step:
    """One picture, the numbers that it causes, a `caption`, and at most one control."""

    show: Section
    sets: Values = field(default_factory=dict)  # on the way in; the visitor may then change them
    settles: bool = False  # the guess, so its verdict comes here


@dataclass(frozen=True, eq=False)
class Slide(Choice[str]):
    """A step's number, `TRY`, `TAKEAWAY` or `END`."""

    brings: Mapping[str, Values] = field(default_factory=dict, kw_only=True)

    @classmethod
    def of(cls, steps: Sequence[Step], always: Values) -> "Slide":
        """`always` is set on the way to any slide."""
        own = {str(number): step.sets for number, step in enumerate(steps, 1)}
        own |= {TRY: {}, TAKEAWAY: {PRESENT: True}, END: {PRESENT: True}}
        brings = {name: {**always, **values} for name, values in own.items()}
        return cls("slide", TRY, tuple(brings), has_widget=False, brings=brings)

    def to(self, name: str) -> dict[Control[Any], Any]:
        """The changes that open a slide."""
        return {**self.brings[name], self: name}

    def from_link(self, link: Mapping[str, str]) -> dict[Control[Any], Any]:
        """The changes that a link implies. The values that it names go on top of them."""
        named = self.parse(link.get(self.id, TRY))
        return self.to(named) if named else {self: TRY}


def as_query(values: Values) -> dict[str, str]:
    """Every value is spelled out, so that a link keeps its meaning if a default changes."""
    return {
        control.id: control.spell(value)
        for control, value in values.items()
        if not (isinstance(control, Slide) and value == TRY)
    }


def caption(t: Words, name: str, **facts: Any) -> Text:
    return Text(t(f"captions.{name}", **facts), "caption")


def arranged(blocks: Iterable[Block]) -> list[Block]:
    """The caption first and the control last, so that a chart keeps its place between steps."""

    def place(block: Block) -> int:
        is_caption = isinstance(block, Text) and block.style == "caption"
        return 0 if is_caption else 2 if isinstance(block, Controls) else 1

    return sorted(enlarged(blocks, STEP_FONT), key=place)


def enlarged(blocks: Iterable[Block], font: str) -> list[Block]:
    """The same blocks, with their charts' text at this size, which is a Vega expression."""

    def one(block: Block) -> Block:
        match block:
            case Figure():
                return replace(block, spec=with_font(block.spec, font))
            case Columns():
                return replace(block, columns=[enlarged(each, font) for each in block.columns])
            case Exercise():
                replies = {name: enlarged(each, font) for name, each in block.replies.items()}
                return replace(block, replies=replies)
        return block

    return list(map(one, blocks))
