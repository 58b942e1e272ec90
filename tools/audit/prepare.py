"""The audit up to the first fitted model: the checks, the plan and the script."""

import math
from dataclasses import dataclass, replace

import numpy as np

from .checks.every import Findings, check
from .checks.usable_rows import label_text
from .crossing import like_training
from .keys import Group
from .plan import Plan, first_metric, make_plan
from .questions import checked, missing_labels, unusable_rows, usable_rows
from .reading.table import Note, Table
from .results import RELATIVE_CODES, UNSCORED, Audit, AuditAnswers, Luck
from .script import write_script
from .trial import Trial


@dataclass(frozen=True, eq=False)
class Prepared:
    """All that is known before any model is fitted. It is small, for it may cross to a process."""

    answers: AuditAnswers
    findings: Findings
    plan: Plan
    unscored: Audit
    if_yes: dict[str, Audit]  # the same under a "yes", by the code of a question about relatives


def prepare(
    table: Table, answers: AuditAnswers, file_name: str, test: Table | None, test_name: str
) -> Prepared:
    answers = checked(table, answers)
    unusable = unusable_rows(table, answers)
    usable = usable_rows(table, answers, unusable)
    if test is not None:
        like_training(usable, test, test_name)  # a file that does not fit is refused at once
    seen = check(usable, answers, table.frame[answers.target][unusable["rare-class"]])
    plan = make_plan(usable, answers, seen)

    if answers.time:
        undated = table.frame[answers.time].isna()
        unusable["blank-time"] = undated & undated.index.isin(usable.frame.index)
    dropped = {why: (rows.index[rows] + 1).tolist() for why, rows in unusable.items() if rows.any()}
    counts = usable.frame[usable.target].value_counts().sort_index() if usable.has_classes else {}
    notes = list(table.notes)
    if labels := missing_labels(table, usable.target):
        details = {
            "column": usable.target,
            "label": labels[0],
            "rows": len(dropped["missing-label"]),
        }
        notes.append(Note("missing-labels", details))
    if (wanted := first_metric(usable, answers, seen)) != plan.final.metric:
        notes.append(Note("metric-fallback", {"metric": wanted}))
    if answers.gap is not None and not plan.final.time:
        notes.append(Note("gap-unused"))
    unscored = Audit(
        target=usable.target,
        task="classification" if usable.has_classes else "regression",
        metric=plan.final.metric,
        rows=len(usable.y),
        classes={label_text(label): int(count) for label, count in counts.items()},
        columns=table.kinds,
        baseline=math.nan,
        naive=UNSCORED,
        honest=UNSCORED,
        fixes={},
        findings=[],
        left_out=plan.left_out,
        dropped_rows=dropped,
        split=Note("none"),
        notes=notes,
        luck=Luck(np.array([]), 0, 0.0),
        script="",
    )

    def described(trial: Trial, reason: str = "") -> Audit:
        script = write_script(table, usable, trial, list(dropped), file_name) if table.code else ""
        return replace(
            unscored,
            left_out={name: plan.left_out.get(name, reason) for name in trial.procedure.left_out},
            split=_split(trial),
            notes=[*notes, *_sampling_notes(trial, len(usable.y))],
            script=script,
        )

    if_yes = {
        code: described(plan.trials[change.fixed], code)
        for code, change in plan.questions.items()
        if code in RELATIVE_CODES and change.fixed in plan.trials
    }
    final = plan.trials.get(plan.final)
    return Prepared(answers, seen.findings, plan, described(final) if final else unscored, if_yes)


def _sampling_notes(trial: Trial, rows: int) -> list[Note]:
    if (sample := trial.procedure.sample) is None:
        return []
    notes = [Note("sampled", {"rows": len(trial.y), "of": rows})]
    groups = {key for key in trial.procedure.together if isinstance(key, Group)}
    return notes + [Note("thinned")] * (not groups <= set(sample.units))


def _split(trial: Trial) -> Note:
    procedure = trial.procedure
    group = next((key for key in procedure.together if isinstance(key, Group)), None)
    details = {
        "folds": len(trial.splits) if procedure.time else trial.folds,
        "repeats": trial.repeats,
        "gap": procedure.gap,
        "group": group and group.column,
        "is_part": bool(group and group.parts),
        "time": procedure.time and procedure.time.column,
        "copies": any(not isinstance(key, Group) for key in procedure.together),
    }
    return Note(
        "forward" if procedure.time else "grouped" if procedure.together else "shuffled", details
    )
