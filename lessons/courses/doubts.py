"""What the audit's checks have against a course's table, since the lessons split rows at random."""

from collections.abc import Collection

from tools.audit.checks import columns
from tools.audit.checks.copies import duplicate_rows
from tools.audit.checks.groups import repeated_groups
from tools.audit.checks.relations import find_relations
from tools.audit.checks.usable_rows import UsableRows
from tools.audit.results import AuditAnswers

_DOUBTFUL = ("found", "ask")


def doubts(usable: UsableRows, features: Collection[str]) -> dict[str, list[str]]:
    """The columns behind each doubt, by the check's code. `usable` has the dropped columns too."""
    answers, found = AuditAnswers(usable.target), {}
    # Rows stay related when the column that shows it is dropped, so these checks see them all.
    relations = find_relations(usable)
    for each in (
        duplicate_rows(relations.copies, answers),
        repeated_groups(usable, relations.group, answers),
    ):
        if each.status in _DOUBTFUL:
            found[each.code] = each.columns
    if relations.time:
        found["time-order"] = [relations.time]
    elif relations.drifts:
        found["drift"] = []

    # Only a feature can give the target away.
    kinds = {name: usable.kinds[name] for name in (*features, usable.target)}
    seen = UsableRows(
        relations.distinct.frame[list(kinds)], kinds, usable.target, usable.has_classes
    )
    for leak in columns.target_copy(seen, (), answers), columns.missingness(seen, answers):
        if leak.status in _DOUBTFUL:
            found[leak.code] = leak.columns
    return found
