"""How the rows of a table seem to be related, before the user has answered anything."""

from dataclasses import dataclass

import pandas as pd

from ..keys import Group
from ..results import AuditAnswers
from .copies import FoundCopies, find_copies, with_near
from .groups import likely_group, named_group
from .near_copies import find_near
from .order import likely_time, rows_drift
from .places import likely_place
from .usable_rows import UsableRows, repeats

_WITHIN_GROUPS = 0.9  # if this share of the near copies share a group, they are its visits


@dataclass(frozen=True, eq=False)
class Relations:
    copies: FoundCopies
    distinct: UsableRows  # one row of each set of copies, which would make any column look telling
    group: Group | None
    time: str | None
    drifts: bool  # neighbouring rows are alike

    def group_given(self, answers: AuditAnswers, usable: UsableRows) -> Group | None:
        return named_group(usable, answers.group, self.group) if answers.group else self.group


def find_relations(usable: UsableRows) -> Relations:
    copies = find_copies(usable)
    firsts = usable.only(~pd.Series(usable.numbers(copies.exact)).duplicated().to_numpy())
    distinct = firsts if copies.status == "found" else usable
    time = likely_time(distinct)
    group = likely_group(distinct, time)
    drifts = rows_drift(distinct, group)
    if near := find_near(firsts):
        close = usable.numbers(near)
        within = repeats(close * 2 * len(close) + usable.numbers(group)) if group else 0
        if within < _WITHIN_GROUPS * repeats(close):
            copies = with_near(copies, near, usable)
            distinct = usable.only(~pd.Series(usable.numbers(*copies.keys)).duplicated().to_numpy())
    # The rows of a series lie in clumps too.
    group = group or likely_place(distinct, only_by_name=bool(time or drifts))
    return Relations(copies, distinct, group, time, drifts)
