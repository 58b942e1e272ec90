"""How a mistake in a course file is told: where it is, and the nearest thing that would work."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, TypeVar

from core.errors import InputError
from tools.audit.reading.table import shortened

Kind = TypeVar("Kind")

_MOST_LISTED = 20  # enough for every page
_LONGEST = 200  # of a name that is said back; a path may be long
_TYPE_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    list: "a list in square brackets",
    dict: "a table of keys and values",
}


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put the place before the message of any mistake inside. Places nest."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def unknown(noun: str, given: str, choices: Sequence[str]) -> InputError:
    given = given[:_LONGEST] + "…" * (len(given) > _LONGEST)
    message = f"There is no {noun} {given!r}."
    by_key = {choice.casefold(): choice for choice in choices}
    if close := get_close_matches(given.casefold(), by_key, n=1, cutoff=0.5):
        return InputError(f"{message} Did you mean {by_key[close[0]]!r}?")
    shown = ", ".join(repr(shortened(choice)) for choice in choices[:_MOST_LISTED])
    shown += ", …" * (len(choices) > _MOST_LISTED)
    return InputError(f"{message} Choose from: {shown}." if choices else message)


def check_keys(given: Mapping[str, Any], allowed: Sequence[str], needed: Collection[str]) -> None:
    for key in given:
        if key not in allowed:
            raise unknown("key", key, allowed)
    for key in needed:
        if key not in given:
            raise InputError(f"The key {key!r} is missing. Add it.")


def typed(value: object, kind: type[Kind]) -> Kind:
    if not isinstance(value, kind) or isinstance(value, bool):  # to Python, true is a number
        raise InputError(f"This must be {_TYPE_NAMES[kind]}, not {as_written(value)}.")
    return value


def as_written(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return repr(shortened(value)) if isinstance(value, str) else shortened(str(value))
