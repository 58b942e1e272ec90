"""Turns findings into procedures: one for each fix in turn, and one for each open question."""

import math
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..from_core import InputError
from .checks.copies import keys_needed
from .checks.every import Checked
from .checks.usable_rows import UsableRows
from .keys import Group, Time
from .procedure import Procedure, Sample
from .refusals import refusal
from .results import AuditAnswers
from .sampling import plan_sample
from .trial import Trial, make_trial


class Change(NamedTuple):
    without: Procedure  # a fair comparison: the same rows, and training sets of the same size
    fixed: Procedure


@dataclass(eq=False)
class Plan:
    naive: Procedure
    left_out: dict[str, str]  # column to the reason
    fixes: dict[str, Change] = field(default_factory=dict)
    questions: dict[str, Change] = field(default_factory=dict)  # what a "yes" would change
    trials: dict[Procedure, Trial] = field(default_factory=dict)  # those that can be scored

    @property
    def final(self) -> Procedure:
        return [self.naive, *(change.fixed for change in self.fixes.values())][-1]


def make_plan(usable: UsableRows, answers: AuditAnswers, checked: Checked) -> Plan:
    """Accuracy, which needs no class to be present, stands in for an undefined usual metric."""
    metric, left_out = first_metric(usable, answers, checked), not_features(usable)
    if "text" in left_out.values() and set(usable.codes) <= {*left_out, *usable.of_kind("id")}:
        return Plan(Procedure(metric), left_out)  # free text is checked, but not modelled
    if len(left_out) == len(usable.codes):
        raise refusal("no_features")
    try:
        return _Planner(usable, answers, checked, metric).plan()
    except InputError as error:
        if error.code != "undefined_metric" or answers.metric or not usable.has_classes:
            raise
    return _Planner(usable, answers, checked, "accuracy").plan()


def first_metric(usable: UsableRows, answers: AuditAnswers, checked: Checked) -> str:
    for_classes = (
        "accuracy" if checked.findings.imbalance.status == "clear" else "balanced_accuracy"
    )
    return answers.metric or (for_classes if usable.has_classes else "r2")


def not_features(usable: UsableRows) -> dict[str, str]:
    left_out = dict.fromkeys(usable.of_kind("text"), "text")
    return left_out | {name: "empty" for name in usable.codes if not usable.levels(name)}


@dataclass(frozen=True, eq=False)
class _Planner:
    usable: UsableRows
    answers: AuditAnswers
    checked: Checked
    metric: str

    def plan(self) -> Plan:
        left_out = not_features(self.usable)
        plan = Plan(Procedure(self.metric, tuple(left_out), sample=self._sample()), left_out)
        self._add_fixes(plan)
        self._add_questions(plan)
        for procedure in plan.naive, *(change.fixed for change in plan.fixes.values()):
            self._add_trial(plan, procedure)
        for change in *plan.fixes.values(), *plan.questions.values():
            with suppress(InputError):  # the finding then has no score to show
                self._add_trial(plan, change.fixed)
                self._add_trial(plan, change.without)
        return plan

    def _add_fixes(self, plan: Plan) -> None:
        """Columns go first, since one that gives the target away would hide every other leak."""
        found, answers = self.checked.findings, self.answers

        def add(reason: str, change: Change) -> None:
            if change.fixed != change.without:
                plan.fixes[reason] = change
                plan.left_out |= dict.fromkeys(change.fixed.left_out[len(plan.left_out) :], reason)

        for finding in found.giveaways, found.blanks:
            if finding.status == "found" and not finding.overruled:
                add(finding.code, _leaving_out(plan.final, finding.columns))
        add("unknown", _leaving_out(plan.final, list(answers.unknown)))
        ids = [name for name in found.ids.evidence["strength"] if name not in answers.keep]
        add("identifier", _leaving_out(plan.final, ids))
        if found.copies.status == "found" and not found.copies.overruled:
            add("duplicate-rows", self._copies_together(plan.final))
        if found.groups.status == "found" and self.checked.group:
            add("repeated-groups", self._grouped(plan.final, self.checked.group))
        if found.time.status == "found":
            add("time-order", self._forward(plan.final, found.time.columns))

    def _add_questions(self, plan: Plan) -> None:
        found, final = self.checked.findings, plan.final
        for finding in found.giveaways, found.blanks:
            if finding.status == "ask":
                plan.questions[finding.code] = _leaving_out(final, finding.columns)
        if found.copies.status == "ask":
            plan.questions["duplicate-rows"] = self._copies_together(final)
        if found.groups.status == "ask" and self.checked.group:
            plan.questions["repeated-groups"] = self._grouped(final, self.checked.group)
        if found.time.status == "ask":
            plan.questions["time-order"] = self._forward(final, found.time.columns)
        if found.sorted_rows.status == "ask":
            plan.questions["sorted-rows"] = self._forward(final, [])

    def _copies_together(self, procedure: Procedure) -> Change:
        keys = (*self.checked.relations.copies.keys, *procedure.together)
        return Change(procedure, procedure._replace(together=keys_needed(keys, self.usable)))

    def _grouped(self, procedure: Procedure, group: Group) -> Change:
        procedure = procedure._replace(sample=self._sample(group, procedure.time))
        # A new place has coordinates that mean something, but a new person's id does not.
        columns = [] if group.beside or group.column in self.answers.keep else [group.column]
        together = keys_needed((*procedure.together, group), self.usable)
        return Change(procedure, procedure.without(columns)._replace(together=together))

    def _forward(self, procedure: Procedure, columns: list[str]) -> Change:
        """The time is known when predicting, so its column stays."""
        time = Time(columns[0] if columns else None)
        steps, gap = int(self.usable.numbers(time).max()) + 1, self.answers.gap
        if gap is None:  # 1% of the time steps, unless there are too few to spare one
            gap = math.ceil(steps / 100) if steps >= 12 else 0
        forward = procedure._replace(time=time, gap=gap, sample=self._sample(procedure.group, time))
        return Change(forward._replace(shuffles_time=True), forward)

    def _sample(self, group: Group | None = None, time: Time | None = None) -> Sample | None:
        """Suspicions shape the sample too, so that no answer moves the naive score."""
        seen = self.checked.relations
        if time is None and (seen.time or seen.drifts):
            time = Time(seen.time)
        copies = keys_needed(seen.copies.keys, self.usable) if seen.copies.status != "clear" else ()
        return plan_sample(self.usable, self.metric, copies, group or seen.group, time)

    def _add_trial(self, plan: Plan, procedure: Procedure) -> None:
        """Grouped folds are slow to find, so procedures that differ in columns share them."""
        for other, trial in plan.trials.items():
            if other._replace(left_out=procedure.left_out) == procedure:
                plan.trials[procedure] = replace(trial, procedure=procedure)
                return
        plan.trials[procedure] = make_trial(self.usable, procedure)


def _leaving_out(procedure: Procedure, columns: list[str]) -> Change:
    return Change(procedure, procedure.without(columns))
