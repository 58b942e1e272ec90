"""The audit up to the first fitted model: the checks, the plan and the script."""

from dataclasses import dataclass

from .checks.every import Findings, check
from .checks.usable_rows import label_text
from .crossing import like_training
from .plan import Plan, first_metric, make_plan
from .procedure import Procedure
from .questions import checked, target_notes, unusable_rows, usable_rows
from .reading.table import Note, Table
from .results import SPLIT_CODES, Audit, AuditAnswers
from .script import write_script
from .trial import Trial


@dataclass(frozen=True, eq=False)
class Prepared:
    """All that is known before any model is fitted. It is small, for it may cross to a process."""

    answers: AuditAnswers
    findings: Findings
    plan: Plan
    unscored: Audit
    if_yes: dict[str, Audit]  # the same under a "yes", by the code of a question about the split


def prepare(
    table: Table, answers: AuditAnswers, file_name: str, test: Table | None = None
) -> Prepared:
    task, answers = answers.task, checked(table, answers)
    unusable = unusable_rows(table, answers)
    usable = usable_rows(table, answers, unusable)
    if test is not None:
        like_training(usable, test)  # a file that does not fit is refused at once
    seen = check(usable, answers, table.frame[answers.target][unusable["rare-class"]])
    plan = make_plan(usable, answers, seen)

    counts = usable.frame[usable.target].value_counts().sort_index() if usable.has_classes else {}
    notes = [*table.notes, *target_notes(table, usable, is_guessed=task is None)]
    if (wanted := first_metric(usable, answers, seen)) != plan.final.metric:
        notes.append(Note("metric-fallback", {"metric": wanted}))

    def described(procedure: Procedure, reason: str = "") -> Audit:
        """`reason` is for the columns that the procedure leaves out beyond the plan's."""
        trial, why = plan.trials.get(procedure), dict(unusable)
        if procedure.time and procedure.time.column:
            undated = table.frame[procedure.time.column].isna()
            why["blank-time"] = undated & undated.index.isin(usable.frame.index)
        dropped = {
            code: (rows.index[rows] + 1).tolist() for code, rows in why.items() if rows.any()
        }
        unused = [Note("gap-unused")] if answers.gap is not None and not procedure.time else []
        return Audit(
            target=usable.target,
            task="classification" if usable.has_classes else "regression",
            metric=procedure.metric,
            rows=len(usable.y),
            classes={label_text(label): int(count) for label, count in counts.items()},
            columns=table.kinds,
            left_out=dict.fromkeys(procedure.left_out, reason) | plan.left_out,
            dropped_rows=dropped,
            split=_split(trial) if trial else Note("none"),
            notes=[*notes, *unused, *(_sampling_notes(trial, len(usable.y)) if trial else [])],
            script=write_script(table, usable, trial, list(dropped), file_name)
            if trial and table.code
            else "",
        )

    if_yes = {
        code: described(change.fixed, code)
        for code, change in plan.questions.items()
        if code in SPLIT_CODES
    }
    return Prepared(answers, seen.findings, plan, described(plan.final), if_yes)


def _sampling_notes(trial: Trial, rows: int) -> list[Note]:
    sample, group = trial.procedure.sample, trial.procedure.group
    if sample is None:
        return []
    thinned = [Note("thinned")] if group and group not in sample.units else []
    return [Note("sampled", {"rows": len(trial.y), "of": rows}), *thinned]


def _split(trial: Trial) -> Note:
    procedure, group = trial.procedure, trial.procedure.group
    details = {
        "folds": len(trial.splits) if procedure.time else trial.folds,
        "repeats": trial.repeats,
        "gap": procedure.gap,
        "group": group and group.columns,
        "of": group and ("place" if group.regions else "part" if group.parts else "group"),
        "time": procedure.time and procedure.time.column,
        "copies": any(key != group for key in procedure.together),
        "is_pooled": procedure.is_pooled,
    }
    kind = "forward" if procedure.time else "grouped" if procedure.together else "shuffled"
    return Note(kind, details)
