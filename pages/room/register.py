"""A file of the open rooms' codes and owners, which is all of a room that outlasts a restart."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class Registration(NamedTuple):
    code: str
    deadline: float  # in seconds since the epoch


def digest(presenter: str) -> str:
    """Whoever reads the file must not learn a name that controls a room."""
    return hashlib.sha256(presenter.encode()).hexdigest()


@dataclass(frozen=True)
class Register:
    """It lies in the cache, so it may be lost. The presenter then has to open a new room."""

    file: Path

    def read(self) -> dict[str, Registration]:
        try:
            stored = json.loads(self.file.read_bytes())
            return {owner: Registration(code, float(end)) for owner, (code, end) in stored.items()}
        except (OSError, ValueError, TypeError, AttributeError):  # missing or damaged
            return {}

    def write(self, entries: Mapping[str, Registration]) -> None:
        with suppress(OSError):
            if entries:
                self.file.write_text(json.dumps(entries), encoding="utf-8")
            else:
                self.file.unlink()
