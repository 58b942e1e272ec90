"""A table and its audit, as blocks."""

import pandas as pd

from lessons.kit.blocks import Block, Blocks, Columns, Plain, PlainTable, Stats, Text
from lessons.kit.text import Words
from tools.audit.reading.table import Table
from tools.audit.results import Audit

from . import conclusions, figures, wording
from .findings import WordedFinding
from .notices import notices

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar"}
_PREVIEW_ROWS, _PREVIEW_COLUMNS, _CELL_LENGTH = 5, 40, 40


def preview(table: Table, name: str, t: Words, *, is_test: bool = False) -> Blocks:
    rows, columns = table.frame.shape
    facts = [name, t("file.size", rows=rows, columns=columns)]
    facts += [
        t("file.fact", name=t(f"dialect.{field}"), value=spell(field, value, t))
        for field, value in vars(table.dialect).items()
        if value is not None
    ]
    yield Plain([" · ".join(facts)], "note")
    corner = table.frame.iloc[:_PREVIEW_ROWS, :_PREVIEW_COLUMNS]
    kinds = [t(f"kinds.{table.kinds[column]}") for column in corner]
    cells = [[_cell(value) for value in row] for row in corner.itertuples(index=False)]
    yield PlainTable([list(corner), kinds], cells)
    if columns > _PREVIEW_COLUMNS:
        yield Plain([t("file.first_columns", count=_PREVIEW_COLUMNS)], "note")
    if table.notes:
        yield Plain(notices(table.notes, t, is_test=is_test), "notice")


def spell(field: str, value: object, t: Words) -> str:
    """One part of a file's dialect, for people."""
    if field == "date_order":
        return t(f"marks.{value}")
    if field in ("separator", "decimal") and (mark := {**SEPARATORS, ".": "point"}.get(str(value))):
        return t(f"marks.{mark}")
    return str(value)


def _cell(value: object) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    return text[:_CELL_LENGTH] + "…" * (len(text) > _CELL_LENGTH)


def scores(audit: Audit, t: Words) -> Blocks:
    yield Plain([wording.subject(audit, t)])
    if audit.is_scored:
        yield Stats(wording.headline(audit, t))
    yield Plain([conclusions.verdict(audit, t)], "sentence")


def details(audit: Audit, t: Words) -> Blocks:
    if missing := [note for note in audit.notes if note.code == "missing-labels"]:
        yield Plain(notices(missing, t), "notice")
    if audit.test:
        yield Text(f"**{t('headings.test')}**")
        if stats := conclusions.crossing_scores(audit.test, audit.metric, t):
            yield Stats(stats)
        yield Plain([t.join(conclusions.crossing(audit.test, t))])
    if not audit.is_scored:
        return
    fixes: list[Block] = [Text(f"**{t('fixes.heading')}**"), figures.fixes(audit, t)]
    luck: list[Block] = [
        Text(f"**{t('luck.heading')}**"),
        *([figures.lottery(audit, t)] if len(audit.luck.scores) else []),
        Plain([wording.luck(audit, t)]),
    ]
    yield Columns((3, 2), (fixes, luck))
    yield Plain([wording.method(audit, t)], "note")


def finding(card: WordedFinding, t: Words) -> Blocks:
    yield Text(f"**{card.title}** · [{t('finding.lesson')}]({card.link})")
    yield Plain([card.evidence])
    if card.advice:
        yield Plain(card.advice, "note")
