"""A check as blocks, for the page and the report."""

from lessons.kit.blocks import Code, Plain, Tone
from lessons.kit.text import Words
from tools.check.results import Place, Report

from . import wording
from .wording import Card, Role

_TONES: dict[Role, Tone] = {"mistake": "leaky", "split": "train", "score": "truth"}


def finding(card: Card) -> list[Plain | Code]:
    roles, lines = zip(*card.lines, strict=True)
    return [
        Plain([card.sentence]),
        Code("\n".join(lines), {number: _TONES[role] for number, role in enumerate(roles)}),
        *([Plain([card.cost], "note")] if card.cost else []),
        Plain([card.advice]),
        Code(card.repair, {}),
    ]


def whole_code(report: Report, t: Words) -> Code:
    """The gravest finding has the last word on a line."""
    roles = {p: role for each in report.findings[::-1] for p, role in wording.marks(each).items()}
    places = [
        Place(cell, number)
        for cell, lines in enumerate(report.cells, 1)
        for number, line in enumerate(lines, 1)
        if line.strip()
    ]
    lines = (wording.line_of(each, roles.get(each), report, t) for each in places)
    return Code("\n".join(lines), {n: _TONES[roles[p]] for n, p in enumerate(places) if p in roles})
