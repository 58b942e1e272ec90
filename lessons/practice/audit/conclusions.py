"""What an audit comes to: its verdict, what it says of a test file, and a sentence for a paper."""

from collections.abc import Iterator

from lessons.kit.blocks import Stat
from lessons.kit.text import Words
from tools.audit.results import LEAK_CODES, SPLIT_CODES, Audit, Crossing

from .wording import SHARES, about, interval, quoted, score, split

_NEARLY_PERFECT = 0.95
_NEARLY_NO_ERROR = 0.1  # of the baseline's error


def verdict(audit: Audit, t: Words) -> str:
    if not audit.is_scored:
        return t("outcome.unscored")
    naive, fixed = (score(each.mean, audit.metric) for each in (audit.naive, audit.honest))
    change = _change(audit) if naive != fixed else "same" if audit.fixes else "unfixed"
    said = [
        t(f"outcome.{_outcome(audit, change)}"),
        *_test_scores(audit, t),
        *([t("outcome.inside")] if audit.test else []),
        *([] if audit.assumed else [t(f"outcome.{change}", naive=naive, fixed=fixed)]),
        *dict.fromkeys(_open_questions(audit, t, only_clear=True)),
        *(t("effect.linear", score=score(each, audit.metric)) for each in _linear_scores(audit)),
        *_overruled(audit, t),
    ]
    kept = (each for each in audit.findings if each.code == "target-copy" and each.overruled)
    if audit.fixes and any(each.status == "found" for each in kept):
        said.append(t("outcome.hidden"))
    if audit.honest.interval[0] <= audit.baseline:
        said.append(t("outcome.no_better"))
    elif _is_nearly_perfect(audit) and _outcome(audit, change) != "nearly_perfect":
        said.append(t("outcome.nearly_perfect"))
    if questions := len(audit.questions):
        said.append(t("outcome.open", count=questions))
    return t.join(said)


def _is_nearly_perfect(audit: Audit) -> bool:
    best = max(each.mean for each in (audit.honest, audit.test and audit.test.all_rows) if each)
    if audit.metric.startswith("neg_"):
        return best >= _NEARLY_NO_ERROR * audit.baseline
    return round(best, 4 if audit.metric in SHARES else 3) >= _NEARLY_PERFECT  # as it is shown


def _linear_scores(audit: Audit) -> list[float]:
    effects = (each.effect for each in audit.findings if each.code in audit.fixes)
    return [each.linear for each in effects if each and each.linear is not None]


def _change(audit: Audit) -> str:
    naive, (low, high) = audit.naive.mean, audit.honest.interval
    if naive > high:
        return "falls"
    if naive - audit.honest.mean > abs(naive) / 2:
        return "erratic"
    if naive > audit.honest.mean and audit.is_inflated:
        return "falls"
    return "rises" if naive < low else "close"


def _test_scores(audit: Audit, t: Words) -> Iterator[str]:
    if audit.test and audit.test.all_rows:
        test, every = audit.test, score(audit.test.all_rows.mean, audit.metric)
        if not test.crossing:
            yield t("test.score", score=every)
        elif test.other_rows:
            others = score(test.other_rows.mean, audit.metric)
            yield t("test.both_scores", score=every, others=others, crossing=test.crossing)
        else:
            yield t("test.crossed_score", score=every, crossing=test.crossing, rows=test.rows)
        if test.unlabelled:
            yield t("test.unlabelled", unlabelled=test.unlabelled)
    elif audit.test:
        yield t("test.no_score")


def _outcome(audit: Audit, change: str) -> str:
    """Only an audit that has shown nothing at all may say that it found no leak."""
    lowering = [each for each in audit.findings if each.effect and each.effect.is_clear]
    if audit.has_leak:
        return "leak"
    asked = [each for each in audit.questions if each.code in SPLIT_CODES and each.test_rows != 0]
    if any(each.effect is None or each.effect.is_clear for each in asked):
        return "depends"
    if _is_nearly_perfect(audit):
        return "nearly_perfect"
    if any(each.test_rows == 0 for each in lowering):
        return "only_inside"
    if any(each.overruled for each in audit.findings):
        return "only_overruled"
    has_copies = any(each.code in SPLIT_CODES and each.status == "found" for each in audit.findings)
    if has_copies or (audit.test and audit.test.crossing) or change in ("falls", "erratic"):
        return "no_evidence"
    return "suspects" if any(each.code in LEAK_CODES for each in lowering) else "no_leak"


def _open_questions(audit: Audit, t: Words, *, only_clear: bool) -> Iterator[str]:
    for finding in audit.questions:
        effect = finding.effect
        # Any table that is sorted by its target scores badly when it is split in that order.
        is_clear = effect and effect.is_clear and finding.code in LEAK_CODES
        if only_clear and not is_clear:
            continue
        condition = about(finding, "if_yes", finding.columns, t)
        if audit.if_no and finding.code == audit.assumed:
            yes, no = (score(each.mean, audit.metric) for each in (audit.honest, audit.if_no))
            yield t("outcome.assumed", condition=condition, score=yes, other=no)
        elif effect:
            yield t("outcome.if_yes", condition=condition, score=score(effect.fixed, audit.metric))
        else:
            yield t("outcome.if_yes_unscored", condition=condition)


def _overruled(audit: Audit, t: Words) -> Iterator[str]:
    for finding in audit.findings:
        kept = finding.evidence.get("overruled")
        columns = kept if isinstance(kept, list) else finding.columns
        if finding.overruled or (columns and columns is kept):
            yield about(finding, "overruled", columns, t)


def paper_sentence(audit: Audit, t: Words) -> str:
    sampled = [note.details for note in audit.notes if note.code == "sampled"]
    said = [
        t(
            "paper.sentence",
            target=audit.target,
            rows=t("paper.sample", **sampled[0]) if sampled else t("paper.rows", rows=audit.rows),
            metric=t(f"metrics.{audit.metric}"),
            score=score(audit.honest.mean, audit.metric),
            interval=interval(audit.honest, audit.metric, t),
            baseline=score(audit.baseline, audit.metric),
            split=split(audit, t),
        )
    ]
    if audit.left_out:
        said.append(t("paper.left_out", names=quoted(audit.left_out, t)))
    said += [t("paper.missing", **n.details) for n in audit.notes if n.code == "missing-labels"]
    said += _test_scores(audit, t)
    if questions := dict.fromkeys(_open_questions(audit, t, only_clear=False)):
        said += [t("paper.open"), *questions]
    return t.join([*said, *_overruled(audit, t)])


def crossing_scores(test: Crossing, metric: str, t: Words) -> list[Stat]:
    scores = ("all_rows", test.all_rows), ("other_rows", test.other_rows)
    return [
        Stat(t(f"test.{name}"), score(estimate.mean, metric), interval(estimate, metric, t))
        for name, estimate in scores
        if estimate
    ]


def crossing(test: Crossing, t: Words) -> list[str]:
    """Which test rows cross the split, and what could be scored."""
    facts = vars(test)
    said = [t("test.some", **facts)] if test.crossing else []
    if test.overruled:
        said.append(t("test.overruled", **facts))
    said = said or [t("test.none", **facts)]
    said += [t(f"test.{way}", **facts) for way in ("copies", "near_copies") if facts[way]]
    for column, way in (test.group, "groups"), (test.time, "times"):
        if column is not None:
            said.append(t(f"test.{way}" if facts[way] else f"test.no_{way}", **facts))
    said += [t(f"test.{count}", **facts) for count in ("earlier", "unlabelled") if facts[count]]
    if test.labels:
        train, own = (quoted(each, t) for each in test.labels)
        said.append(t("test.labels", train=train, test=own))
    if test.all_rows is None:
        return [*said, t("test.unscored")]
    if test.unseen:
        said.append(t("test.unseen", **facts))
    if test.crossing and test.other_rows is None:
        said.append(t("test.too_few"))
    return [*said, t("test.method", **facts)]
