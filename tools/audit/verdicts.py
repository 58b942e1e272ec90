"""Settles the findings with the scores: a fix that changes nothing has found no leak."""

from dataclasses import replace
from typing import TypeVar

from .checks.every import Findings
from .plan import Change, Plan
from .procedure import Procedure
from .results import Effect, Finding
from .score import Scored, effect

Seen = TypeVar("Seen")


def settled(found: Findings, plan: Plan, scored: dict[Procedure, Scored]) -> Findings:
    effects, if_yes = _effects(plan.fixes, scored), _effects(plan.questions, scored)

    def measured(finding: Finding[Seen]) -> Finding[Seen]:
        return replace(
            finding, effect=(if_yes if finding.status == "ask" else effects).get(finding.code)
        )

    def if_it_matters(finding: Finding[Seen]) -> Finding[Seen]:
        finding = measured(finding)
        matters = finding.overruled or (finding.effect and finding.effect.is_clear)
        return finding if finding.status != "found" or matters else replace(finding, status="clear")

    groups = if_it_matters(found.groups)
    if "groups" in groups.evidence and not groups.overruled:
        seen = groups.evidence.copy()
        seen["grouped"] = groups.effect.fixed if groups.effect else None
        if groups.effect:
            seen["shuffled"] = groups.effect.without
        groups = replace(groups, evidence=seen)

    giveaways = measured(found.giveaways)
    if "unknown" in effects and effects["unknown"].is_clear:
        late = [name for name, reason in plan.left_out.items() if reason == "unknown"]
        named = giveaways.evidence.copy()
        named["how"] = named["how"] | dict.fromkeys(late, "late")
        columns = [*(giveaways.columns if giveaways.is_leak else []), *late]
        named["answered"] = [*named["answered"], *late]
        giveaways = Finding(giveaways.code, "found", columns, named, effect=effects["unknown"])

    rare = found.rare.evidence.copy()
    if rare:
        rare["folds"] = plan.trials[plan.final].folds
    return replace(
        found,
        copies=measured(found.copies),  # they are a fact, whether or not they matter
        groups=groups,
        time=if_it_matters(found.time),
        giveaways=giveaways,
        blanks=measured(found.blanks),
        ids=if_it_matters(found.ids),
        sorted_rows=measured(found.sorted_rows),
        rare=replace(found.rare, evidence=rare),
    )


def cautious_answer(found: Findings) -> str | None:
    """The open question about the split whose "yes" lowers the score most, if any does clearly."""
    lowered = {
        each.code: each.effect.fixed
        for each in (found.copies, found.groups, found.time)
        if each.status == "ask" and each.effect and each.effect.is_clear
    }
    return min(lowered, key=lowered.__getitem__, default=None)


def _effects(changes: dict[str, Change], scored: dict[Procedure, Scored]) -> dict[str, Effect]:
    return {
        code: effect(change.fixed.metric, scored[change.without], scored[change.fixed])
        for code, change in changes.items()
        if change.without in scored and change.fixed in scored
    }
