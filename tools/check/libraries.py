"""Looks names up in `libraries.toml`."""

import tomllib
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path

_KNOWN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PACKAGES, PLOTTING = (frozenset(_KNOWN[name].split()) for name in ("packages", "plotting"))


@lru_cache(maxsize=8192)
def role(table: str, name: str) -> str:
    """The first role that lists this name, or "" if none does."""
    roles: dict[str, str] = _KNOWN[table]
    matching = (each for each in roles if any(fnmatchcase(name, p) for p in roles[each].split()))
    return next(matching, "")
