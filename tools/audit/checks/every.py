"""Runs every check on a table, in the light of the user's answers."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from .. import evidence
from ..keys import Group
from ..results import AuditAnswers, Finding
from . import columns, order, sizes
from .copies import duplicate_rows
from .groups import has_repeats, repeated_groups
from .relations import Relations, find_relations
from .usable_rows import UsableRows


@dataclass(frozen=True)
class Findings:
    """One for each of `results.CODES`, in that order."""

    copies: Finding[evidence.Copies]
    groups: Finding[evidence.Groups]
    time: Finding[evidence.Order]
    giveaways: Finding[evidence.Giveaways]
    blanks: Finding[evidence.Blanks]
    ids: Finding[evidence.Ids]
    sorted_rows: Finding[evidence.Sorted]
    rare: Finding[evidence.Rare]
    imbalance: Finding[evidence.Majority]
    test_set: Finding[evidence.TestSet]

    def listed(self) -> list[Finding[Any]]:
        return list(vars(self).values())


@dataclass(frozen=True, eq=False)
class Checked:
    findings: Findings
    relations: Relations
    group: Group | None  # the one that the user named, or else the suspected one


def check(usable: UsableRows, answers: AuditAnswers, alone: pd.Series) -> Checked:
    relations = find_relations(usable)
    group, time = relations.group_given(answers, usable), answers.time or relations.time
    # A group or a time may follow the target closely. Its remedy is a split, and it has a check.
    repeating = (
        group and group == Group(group.column) and has_repeats(usable, group) and group.column
    )
    skip = [name for name in (repeating, time) if name]
    # A column that is a time only by the user's word may still have been written afterwards.
    trusted = [name for name in skip if name in (repeating, relations.time)]
    findings = Findings(
        copies=duplicate_rows(relations.copies, answers),
        groups=repeated_groups(usable, group, answers),
        time=order.time_order(usable, time, answers, drifts=relations.drifts),
        giveaways=columns.target_copy(relations.distinct, trusted, answers),
        blanks=columns.missingness(relations.distinct, answers),
        ids=columns.identifier(relations.distinct, skip, answers),
        sorted_rows=order.sorted_rows(usable, time, answers),
        rare=sizes.rare_class(usable, alone),
        imbalance=sizes.imbalance(usable),
        test_set=sizes.small_test_set(len(usable.y)),
    )
    return Checked(findings, relations, group)
