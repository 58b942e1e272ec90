"""The errors that a user's table can raise, by their codes."""

import tomllib
from pathlib import Path

from ..from_core import InputError

MESSAGES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def refusal(code: str, **details: object) -> InputError:
    return InputError(MESSAGES[code].format(**details), code, **details)
