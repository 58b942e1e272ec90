"""Each finding in words: its evidence, why it matters, the remedy and its lesson."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, get_args

from lessons.kit.text import Words
from tools.audit import evidence
from tools.audit.reading.table import shortened
from tools.audit.results import ADVICE_CODES, COLUMN_CODES, SPLIT_CODES, Audit, Finding

from .wording import about, few, quoted, score

LESSONS = {
    "duplicate-rows": "leak-catalogue?leak=duplicates&",
    "repeated-groups": "leak-catalogue?leak=groups&",
    "time-order": "leak-catalogue?leak=time&",
    "target-copy": "leak-catalogue?leak=proxy&",
    "missingness": "leak-catalogue?leak=proxy&",
    "identifier": "leak-catalogue?leak=proxy&",
    "sorted-rows": "folds?",
    "rare-class": "metrics?",
    "imbalance": "metrics?",
    "small-test-set": "test-size?",
}

# In the order in which they are shown.
Tone = Literal[
    "leak",
    "ask",
    "overruled",
    "unmeasured",
    "only-inside",  # it would leak in shuffled folds, but the user's own split is sound
    "handled",  # a fix that showed no leak
    "answered",
    "advice",
    "clear",
    "not-checked",
]


@dataclass(frozen=True)
class WordedFinding:
    finding: Finding[Any]
    tone: Tone
    name: str
    title: str  # with the status
    evidence: str
    advice: list[str]  # why it matters and the remedy, unless there is nothing to act on
    link: str

    @property
    def columns(self) -> list[str]:
        """Those that the user may call legitimate, or already has."""
        if self.finding.code not in COLUMN_CODES:
            return []
        seen = self.finding.evidence
        return sorted({*self.finding.columns, *seen["overruled"]})

    @property
    def is_quiet(self) -> bool:
        return self.tone in ("clear", "not-checked")


def cards(audit: Audit, t: Words) -> list[WordedFinding]:
    # Where the question about time covers the order of the rows, there is nothing to add.
    shown = [each for each in audit.findings if not each.evidence.get("by_time")]
    # Cards of one tone follow the order of the fixes, so that their scores read as one series.
    tones, fixes = get_args(Tone), {code: place for place, code in enumerate(audit.fixes)}
    return sorted(
        (_card(each, audit, t) for each in shown),
        key=lambda card: (tones.index(card.tone), fixes.get(card.finding.code, len(fixes))),
    )


def passed(every: list[WordedFinding], t: Words) -> str:
    """The checks that need no attention, in one line."""
    names = {
        tone: [card.name for card in every if card.tone == tone]
        for tone in ("clear", "not-checked")
    }
    return t.join(
        t(f"passed.{tone}", names=t.listing(each)) for tone, each in names.items() if each
    )


def _tone(finding: Finding[Any]) -> Tone:
    if finding.overruled:
        return "overruled"
    if finding.is_leak:
        return "leak"
    if finding.status == "found" and finding.code in ADVICE_CODES:
        return "advice"
    if finding.status == "found" and finding.effect and finding.effect.is_clear:
        return "only-inside"
    if finding.status == "found":
        # The model reads no text, so a fair comparison says nothing about copies of it.
        is_measured = finding.effect is not None and finding.evidence.get("text") is None
        return "handled" if is_measured else "unmeasured"
    if finding.status != "clear":
        return finding.status
    seen = finding.evidence
    was_measured = finding.code in SPLIT_CODES and finding.effect is not None
    if was_measured or seen.get("telling") or seen.get("copies"):
        return "handled"
    return "answered" if seen.get("answered") or "named" in seen else "clear"


def _card(finding: Finding[Any], audit: Audit, t: Words) -> WordedFinding:
    own, tone = t.within(finding.code), _tone(finding)
    advice = [t("finding.why", text=own("why"))]
    if not finding.columns or not {*finding.columns} <= {*finding.evidence.get("answered", ())}:
        advice.append(t("finding.remedy", text=own("remedy")))
    return WordedFinding(
        finding,
        tone,
        own("name"),
        t("finding.title", status=t(f"status.{tone}"), name=own("name")),
        t.join([*_evidence(finding, tone, own), *_scores(finding, audit, own)]),
        advice if tone in ("leak", "ask", "advice") else [],
        f"{LESSONS[finding.code]}reveal=1&lang={t.lang}",
    )


def _evidence(finding: Finding[Any], tone: Tone, t: Words) -> Iterator[str]:
    seen, names = finding.evidence, quoted(finding.columns, t)
    if finding.code in COLUMN_CODES:
        yield from _about_columns(finding, t)
    elif finding.code == "duplicate-rows":
        yield from _about_copies(finding, t)
    elif "named" in seen and "groups" not in seen:
        yield t("no_repeats", names=names)
    elif finding.code in SPLIT_CODES and seen:
        if "named" in seen:
            yield t("no_repeats", names=quoted([seen["named"]], t))
        if "stem" in seen:
            yield t(
                "stem",
                names=names,
                whole=shortened(seen["stem"][0]),
                stem=shortened(seen["stem"][1]),
            )
        if "stem" in seen or "is_place" in seen:
            yield t("seen_in_stem" if "stem" in seen else "seen_place", names=names, **seen)
        elif finding.columns:
            yield t("seen", names=names, **seen)
        else:
            yield t("drift" if tone in ("ask", "overruled") else "by_order")
        yield about(
            finding, tone if tone in ("ask", "overruled") else "applied", finding.columns, t
        )
    elif seen.get("is_given"):
        yield t("given", **seen)
    elif finding.code == "rare-class" and seen:
        counts = (t("count", label=shortened(label), rows=n) for label, n in seen["rare"].items())
        yield t("found", counts=few(counts, t))
        if "folds" in seen:
            yield t("folds", folds=seen["folds"])
        if seen["dropped"]:
            yield t("single", names=quoted(seen["dropped"], t))
    else:
        yield t("overruled" if finding.overruled else finding.status, names=names, **seen)


def _scores(finding: Finding[Any], audit: Audit, t: Words) -> Iterator[str]:
    """What the fix does to the score, or what each answer would."""
    if effect := finding.effect:
        both = {way: score(getattr(effect, way), audit.metric) for way in ("without", "fixed")}
        if effect.against:
            yield t(f"effect.against_{effect.against}", **both)
        elif finding.status == "ask":
            condition = about(finding, "if_yes", finding.columns, t)
            yield t("outcome.if_yes", condition=condition, score=both["fixed"])
            yield t("effect.if_no", score=score((audit.if_no or audit.honest).mean, audit.metric))
            if finding.code in ("time-order", "sorted-rows"):
                yield t("effect.same_sizes", **both)
                if not effect.is_clear and effect.linear is None:
                    yield t("effect.no_fall")
        elif both["without"] == both["fixed"] and finding.code != "time-order":
            yield t("effect.of_fix_same", **both)
        else:
            yield t("effect.of_fix", **both)
        needs_a_fall = finding.code in (*SPLIT_CODES, "identifier")
        if effect.linear is not None:
            yield t("effect.linear", score=score(effect.linear, audit.metric))
        elif needs_a_fall and finding.status != "ask" and not effect.is_clear:
            yield t("effect.no_gain" if effect.against else "effect.unclear")
    if finding.test_rows is not None and finding.status in ("found", "ask"):
        yield t("effect.crosses" if finding.test_rows else "effect.holds", rows=finding.test_rows)


def _about_copies(finding: Finding[evidence.Copies], t: Words) -> Iterator[str]:
    seen = finding.evidence
    if seen["copies"]:
        yield t("copies", **seen)
    if seen["near_copies"]:
        yield t("near_copies", **seen)
    if not seen["copies"] and not seen["near_copies"]:
        yield t("none")
    if seen["text"] is not None:
        yield t("text", name=seen["text"])
    if seen["apart_from"]:
        yield t("apart_from", names=quoted(seen["apart_from"], t))
    if seen["examples"] and finding.status != "clear":
        pair = "pair_across" if seen.get("across") else "pair"
        yield t("examples", pairs=t.listing(t(pair, rows=rows) for rows in seen["examples"]))
    if seen["only_class"] is not None and finding.status != "clear":
        yield t("one_class", only_class=shortened(seen["only_class"]))
    if seen["conflicts"]:
        yield t("conflicts", **seen)
    if finding.overruled:
        yield t("overruled")
    elif finding.status == "ask":
        yield t("ask")
    elif finding.effect and not finding.effect.against:
        yield t("applied")
    elif finding.status == "clear" and seen["copies"]:
        yield t("chance")


def _about_columns(finding: Finding[Any], t: Words) -> Iterator[str]:
    seen = finding.evidence
    measures, how = seen.get("filled") or seen.get("strength", {}), seen.get("how", {})

    def measured(columns: list[str]) -> str:
        return few(
            (t("measure", name=shortened(name), value=measures[name]) for name in columns), t
        )

    found = finding.columns if finding.status == "found" else []
    for way in dict.fromkeys(how.get(name, "alone") for name in found):
        columns = [name for name in found if how.get(name, "alone") == way]
        yield t(way, names=measured(columns) if way == "alone" else quoted(columns, t))
    if finding.is_leak:
        yield t("finding.left_out", count=len(found))
    elif finding.status == "clear" and seen.get("telling"):
        yield t("alone", names=measured(seen["telling"]))
        yield t("finding.left_out", count=len(seen["telling"]))
    elif finding.status == "clear" and finding.columns:
        yield t("identifier.harmless", names=quoted(finding.columns, t))
    elif finding.status == "clear" and not seen["overruled"] and not seen["answered"]:
        yield t("clear")
    if seen["answered"] and finding.status == "clear":
        yield t("finding.answered", names=measured(seen["answered"]))
    if seen.get("suspects"):
        yield t("ask", names=measured(seen["suspects"]))
    if seen["overruled"]:
        yield t("overruled", names=quoted(seen["overruled"], t))
