"""What a visitor can set, and how each value is spelled in a link.

Teachers keep links in their slides, so ids and spellings never change.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar, cast

from .text import LANGUAGES, Words

Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class Control(ABC, Generic[Value]):
    id: str
    default: Value
    # False if only buttons or links set it. Of any other, the tests demand a label and a widget.
    has_widget: bool = field(default=True, kw_only=True)
    # A course gives a menu one more option, in a copy that shares this and so is the same setting.
    identity: object = field(default_factory=object, kw_only=True, repr=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Control) and other.identity is self.identity

    def __hash__(self) -> int:
        return id(self.identity)

    @abstractmethod
    def parse(self, spelled: str) -> Value | None:
        """The allowed value that a link means, or None."""

    def spell(self, value: Value) -> str:
        return str(value)

    def label(self, t: Words) -> str:
        return t(f"controls.{self.id}.label")

    @property
    def is_large(self) -> bool:
        """Whether it is one of the switches that a lesson is about."""
        return False


Values = Mapping[Control[Any], Any]


@dataclass(frozen=True, eq=False)
class Switch(Control[bool]):
    large: bool = False

    @property
    def is_large(self) -> bool:
        return self.large

    def parse(self, spelled: str) -> bool | None:
        return {"1": True, "true": True, "0": False, "false": False}.get(spelled.lower())

    def spell(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True, eq=False)
class Choice(Control[Value]):
    options: Sequence[Value]
    style: Literal["buttons", "large", "menu", "slider"] = "buttons"

    @property
    def is_large(self) -> bool:
        return self.style == "large"

    def parse(self, spelled: str) -> Value | None:
        if isinstance(self.default, str):
            return {self.spell(option): option for option in self.options}.get(spelled.lower())
        stops = cast(Sequence[float], self.options)
        number = _number_between(spelled, min(stops), max(stops))
        if number is None:
            return None
        return cast(Value, min(stops, key=lambda stop: abs(stop - number)))

    def step(self, value: Value, by: int) -> Value:
        """A slider stops at its ends. Any other choice goes round."""
        place = self.options.index(value) + by
        if self.style == "slider":
            return self.options[min(max(place, 0), len(self.options) - 1)]
        return self.options[place % len(self.options)]

    def option_label(self, value: Value, t: Words) -> str:
        """The option's own text if it has one, else the control's pattern for any value."""
        name = self.spell(value)
        own = f"controls.{self.id}.{name}"
        # A branch goes by its title, and a model has one name whichever control picks it.
        keys = own, f"{name}.title", f"controls.model.{name}", f"controls.{self.id}.option"
        return t(next((key for key in keys if key in t), own), value=value)


@dataclass(frozen=True, eq=False)
class Number(Control[float]):
    low: float
    high: float
    decimals: int = 0

    def parse(self, spelled: str) -> float | None:
        number = _number_between(spelled, self.low, self.high)
        return None if number is None else round(number, self.decimals or None)

    def step(self, value: float, by: int) -> float:
        return min(max(value + by, self.low), self.high)


def _number_between(spelled: str, low: float, high: float) -> float | None:
    try:
        number = float(spelled)
    except ValueError:
        return None
    return number if math.isfinite(number) and low <= number <= high else None


class Settings:
    """The value of each control. One that was never set has its default.

    `consulted` holds the values that have been asked for. No other can have changed what was built
    from these settings, which lets the export store one copy for all the rest.
    """

    def __init__(self, values: Values | None = None) -> None:
        self._values = dict(values or {})
        self.consulted: dict[Control[Any], Any] = {}

    def __getitem__(self, control: Control[Value]) -> Value:
        value = self.consulted[control] = self._values.get(control, control.default)
        return cast(Value, value)

    def __setitem__(self, control: Control[Value], value: Value) -> None:
        self._values[control] = value

    def only(self, controls: Iterable[Control[Any]]) -> "Settings":
        """A copy with these controls alone."""
        return Settings({control: self[control] for control in controls})

    def over(self, values: Values) -> "Settings":
        """A copy that takes these values wherever none was set."""
        return Settings({**values, **self._values})

    def changed(self, values: Values) -> "Settings":
        return Settings({**self._values, **values})

    def key(self) -> Hashable:
        return tuple(self._values.items())


LANG = Choice("lang", "en", LANGUAGES)
PRESENT = Switch("present", False)
TEST_SIZES = tuple(step / 20 for step in range(1, 19))
