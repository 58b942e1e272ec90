"""An audit, or the reason that there is none, as plain text."""

from collections.abc import Iterator

from core.errors import InputError
from lessons.kit.blocks import Stat
from lessons.kit.text import Words, printable
from tools.audit.results import Audit

from . import conclusions, wording, words
from .findings import cards, passed
from .notices import for_shell, notices


def text_summary(audit: Audit, lang: str) -> str:
    t = words(lang)
    sections = {t("headings.score"): [wording.subject(audit, t), conclusions.verdict(audit, t)]}
    if audit.is_scored:
        sections[t("headings.score")][1:1] = _stats(wording.headline(audit, t), t)
        sections[t("headings.score")].append(wording.method(audit, t))
        if said := wording.leaning(audit, t):
            way_out = t("by_flag.leaning", column=for_shell(audit.leans_on[0]))
            sections[t("leaning.heading")] = [*said, way_out]
        sections[t("fixes.heading")] = list(wording.steps(audit, t)["label"])
        sections[t("luck.heading")] = [wording.luck(audit, t)]
    if audit.test:
        scores = _stats(conclusions.crossing_scores(audit.test, audit.metric, t), t)
        notes = notices(audit.test.notes, t, in_terminal=True, is_test=True)
        sections[t("headings.test")] = [*scores, *conclusions.crossing(audit.test, t), *notes]
    sections[t("headings.findings")] = list(_findings(audit, t))
    sections[t("headings.dropped")] = wording.changes(audit, t, in_terminal=True)
    sections[t("headings.unseen")] = [*wording.unseen(t), t("by_flag.unseen")]
    return "\n\n".join(
        "\n  ".join([heading, *map(printable, lines)]) for heading, lines in sections.items()
    )


def _stats(stats: list[Stat], t: Words) -> list[str]:
    return [t("score.line", **vars(stat)) for stat in stats]


def _findings(audit: Audit, t: Words) -> Iterator[str]:
    every = cards(audit, t)
    for card in every:
        if not card.is_quiet:
            yield card.title
            yield from (f"  {line}" for line in (card.evidence, *card.advice))
        if card.tone == "ask":
            column, key = for_shell([*card.finding.columns, ""][0]), f"by_flag.{card.finding.code}"
            is_order = card.finding.code == "time-order" and not card.finding.columns
            yield f"  {t('by_flag.sorted-rows' if is_order else key, column=column)}"
    yield passed(every, t)


def explain(error: InputError, lang: str) -> str:
    t, key = words(lang), f"errors.{error.code}"
    return t(key, **error.details) if key in t else str(error)
