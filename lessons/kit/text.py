"""The words, in each language, and how numbers are written into them."""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from string import Formatter
from typing import Any

LANGUAGES = ("en", "zh")
_COMMON = Path(__file__).parent


class _Numbers(Formatter):
    """Adds the specs `pct` (97.58%), `pts` (6.43) and `row|rows` (11 rows), and `[formats]`."""

    def __init__(self, t: "Words") -> None:
        self._t = t

    def format_field(self, value: Any, format_spec: str) -> str:
        if f"formats.{format_spec}" in self._t:
            return self._t(f"formats.{format_spec}", value=value).replace("-", "−")
        if format_spec == "pct":
            return percent(value)
        if format_spec == "pts":
            return points(value)
        if "|" in format_spec:
            one, many = format_spec.split("|")
            return f"{value:,} {one if value == 1 else many}"
        return str(super().format_field(value, format_spec))


def percent(score: float) -> str:
    return f"{score:z.2%}".replace("-", "−")


def points(gap: float) -> str:
    return percent(gap).removesuffix("%")


def printable(line: str) -> str:
    """A terminal would obey the control characters in a user's text."""
    return "".join(each if each.isprintable() else " " for each in line)


class TextError(LookupError):
    """A text that the code asks for is not written, or asks for a value that is not given."""


@dataclass(frozen=True)
class Words:
    """One folder's texts in one language, with the common ones behind them.

    A text under a scope's table takes the place of the one with the same key. A later scope goes
    before an earlier one.
    """

    folder: Path
    lang: str
    scopes: tuple[str, ...] = ()

    def __call__(self, key: str, /, **values: Any) -> str:
        if key not in self:
            where = f", under [{'.'.join(self.scopes)}] or outside it" if self.scopes else ""
            raise TextError(f"{_file(self.folder, self.lang)} has no text {key!r}{where}.")
        try:
            return _Numbers(self).vformat(self._templates[key], (), values)
        except (LookupError, AttributeError) as error:
            raise TextError(
                f"The text {key!r} in {_file(self.folder, self.lang)} asks for a value that is "
                f"not given ({error}). It is given: {', '.join(values) or 'nothing'}."
            ) from error

    def __contains__(self, key: str) -> bool:
        return key in self._templates

    def within(self, *scopes: str) -> "Words":
        return replace(self, scopes=(*self.scopes, *scopes))

    def join(self, sentences: Iterable[str]) -> str:
        return self("between_sentences").join(sentences)

    def listing(self, items: Iterable[object]) -> str:
        return self("between_items").join(map(str, items))

    @cached_property
    def _templates(self) -> dict[str, str]:
        return _merged(self.folder, self.lang, self.scopes)


def common_words(lang: str) -> Words:
    """The texts that belong to no one page."""
    return Words(_COMMON, lang)


@cache
def templates(folder: Path, lang: str) -> dict[str, str]:
    """A folder's own texts by dotted key. There are none if its file is not written yet."""
    file = _file(folder, lang)
    return dict(_flatten(tomllib.loads(file.read_text(encoding="utf-8")))) if file.exists() else {}


def _file(folder: Path, lang: str) -> Path:
    return folder / f"{lang}.toml"


@cache
def _merged(folder: Path, lang: str, scopes: tuple[str, ...]) -> dict[str, str]:
    if not scopes:
        return templates(_COMMON, lang) | templates(folder, lang)
    outer, prefix = _merged(folder, lang, scopes[:-1]), f"{scopes[-1]}."
    inner = {key: text for key, text in outer.items() if key.startswith(prefix)}
    return outer | {key.removeprefix(prefix): text for key, text in inner.items()}


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value.strip("\n")
