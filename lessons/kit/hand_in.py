"""The code that a learner hands in, which holds their first guesses and first answers.

It is `SL1`, where 1 is its version, then a number in hexadecimal, four digits of checksum and `Z`.
The number has one digit, in a mixed radix, for the edition and for each line of `hand_in.txt`.
Later releases must keep reading it. `hand_in.js` does the same in the export.
"""

import re
from dataclasses import replace
from pathlib import Path

from .answers import EDITIONS, Answers
from .memory import Memory

GUESS = "/guess"  # ends the key of a lesson's guess
_LINES = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
QUESTIONS = [line.split() for line in _LINES if not line.startswith("#")]
_PRIME = 65521
_CODE = re.compile("SL1([0-9A-F]{5,400})Z")


def code_of(memory: Memory) -> str:
    pairs = (each.partition(":") for each in reversed(memory.guesses))
    chosen = {lesson + GUESS: option for lesson, _, option in pairs} | {**memory.answers.chosen}
    number = 0
    for key, *options in reversed(QUESTIONS):
        digit = options.index(chosen[key]) + 1 if chosen.get(key) in options else 0
        number = number * (len(options) + 1) + digit
    number = number * EDITIONS + memory.answers.edition % EDITIONS
    return f"SL1{number:X}{number % _PRIME:04X}Z"


def restored(memory: Memory, pasted: str) -> Memory | None:
    """With the work of the code in this text, or None if no code is whole. Own answers stand."""
    # A form may put spaces, quotes or line breaks anywhere.
    for digits in _CODE.findall(re.sub("[^0-9A-Z]", "", pasted.upper())):
        if (number := int(digits[:-4], 16)) % _PRIME == int(digits[-4:], 16):
            return _adding(memory, number)
    return None


def _adding(memory: Memory, number: int) -> Memory:
    number, edition = divmod(number, EDITIONS)
    if not memory.answers.chosen:
        memory = replace(memory, answers=Answers(edition))
    for key, *options in QUESTIONS:
        number, digit = divmod(number, len(options) + 1)
        lesson, option = key.removesuffix(GUESS), ["", *options][digit]
        if option and lesson == key:
            memory = replace(memory, answers=memory.answers.adding(key, option))
        elif option and not memory.guessed(lesson):
            places = {**memory.places, lesson: f"guess={option}&reveal=1"}
            memory = replace(memory.guessing(lesson, option), places=places)
    return memory
