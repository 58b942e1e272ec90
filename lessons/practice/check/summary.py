"""Checks as plain text, for the terminal."""

from collections.abc import Iterator, Sequence

from lessons.kit.text import Words, printable
from tools.check.results import Report

from . import wording, words


def text_summary(reports: Sequence[Report], costs: wording.Costs, lang: str) -> str:
    t = words(lang)
    sections = [(each.path, list(_file(each, costs, t))) for each in reports]
    if len(reports) > 1:
        sections.insert(0, (t("tally.heading", count=len(reports)), wording.tally(reports, t)))
    sections.append((t("unseen.heading"), [t("unseen.text"), t("unseen.command")]))
    return "\n\n".join(
        "\n".join([printable(heading), *(f"  {printable(line)}".rstrip() for line in lines)])
        for heading, lines in sections
    )


def _file(report: Report, costs: wording.Costs, t: Words) -> Iterator[str]:
    yield wording.verdict(report, t)
    yield from wording.followed(report, t)
    for finding in report.findings:
        card = wording.card(finding, report, costs, t)
        lines = [card.sentence, *(line for _, line in card.lines), card.cost, card.advice]
        lines += [
            *(f"    {line}" for line in card.repair.splitlines()),
            t("in_the_app", link=card.link),
        ]
        yield from ["", card.title, *(f"  {line}" for line in lines if line.strip())]
    if report.tested:
        yield from ["", t("worth.heading")]
        yield from (f"  {wording.worth(each, report, t)}" for each in report.tested)
