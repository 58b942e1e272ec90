"""One audit, behind the page, the command and `splitlab.audit` alike.

A table goes through it once: it is read, checked, planned for and scored.
"""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
from sklearn.utils.parallel import Parallel, delayed

from .crossing import crossed
from .prepare import Prepared, prepare
from .reading.files import read_file
from .reading.read import from_frame
from .reading.table import Table
from .results import Audit, AuditAnswers
from .score import luck, score
from .verdicts import cautious_answer, settled

Job = tuple[Any, ...]  # a function and its arguments
_USUAL_JOBS = 6


def audit(
    table: str | PathLike[str] | pd.DataFrame,
    target: str,
    *,
    group: str | None = None,
    time: str | None = None,
    n_jobs: int | None = None,
    test: str | PathLike[str] | pd.DataFrame | None = None,
) -> Audit:
    """Look for leaks in a table, and score it as it came and with them fixed.

    Parameters
    ----------
    table : path or DataFrame
        A CSV, TSV, Excel or Parquet file, or a table in memory.
    target : str
        The column to predict.
    group : str, optional
        The column of a person or thing with several rows.
    time : str, optional
        The column that orders the rows into a past and a future.
    n_jobs : int, optional
        How many of the scores to compute at once.
    test : path or DataFrame, optional
        Test rows that were already split off, with the same columns. `table` is then the training
        set, and the result's `test` counts the test rows that cross the split.

    Returns
    -------
    Audit
        The `naive` score and the `honest` one, which is the score after the fixes, each with its
        `mean` and `interval`. The `findings`, each with its `code`, `status` and `columns`.
        `leans_on` names up to three columns on which `honest` depends most. If an open question
        about copies, groups or time would clearly lower the score, `honest` takes the lower one.

    Raises
    ------
    ValueError
        If the input cannot work. The message names the cause and the way out.

    Examples
    --------
    >>> from sklearn.datasets import load_wine
    >>> table = load_wine(as_frame=True).frame.query("target < 2")
    >>> table["label"] = table["target"].map({0: "first", 1: "second"})
    >>> result = audit(table[["ash", "hue", "label", "target"]], "target")
    >>> [each.columns for each in result.findings if each.code == "target-copy"]
    [['label']]
    """
    answers = AuditAnswers(str(target), group, time)

    def at_once(jobs: list[Job]) -> list[Any]:
        if len(jobs) == 1:
            return [job(*args) for job, *args in jobs]
        return list(Parallel(n_jobs, max_nbytes=None)(delayed(job)(*args) for job, *args in jobs))

    read, name = _read(table)
    test_read, test_name = (None, "") if test is None else _read(test, like=read)
    return _run(read, answers, name, test_read, test_name, at_once)


def _read(table: object, like: Table | None = None) -> tuple[Table, str]:
    if isinstance(table, str | PathLike):
        return read_file(Path(table), like=like), Path(table).name
    return from_frame(table, like=like), ""


def audit_table(
    table: Table,
    answers: AuditAnswers,
    *,
    file_name: str = "table.csv",
    test: Table | None = None,
    test_name: str = "test.csv",
    call: Callable[..., Any] = lambda job, *args: job(*args),
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Audit:
    """The same, step by step. `call` may run each step in another process."""

    done = 0

    def in_turn(jobs: list[Job]) -> list[Any]:
        nonlocal done
        results = []
        for place, job in enumerate(jobs):
            # How many jobs are still to come is known only roughly.
            progress(done, max(done + len(jobs) - place + 1, _USUAL_JOBS))
            results.append(call(*job))
            done += 1
        return results

    return _run(table, answers, file_name, test, test_name, in_turn)


def _run(
    table: Table,
    answers: AuditAnswers,
    file_name: str,
    test: Table | None,
    test_name: str,
    do: Callable[[list[Job]], list[Any]],
) -> Audit:
    prepared: Prepared = do([(prepare, table, answers, file_name, test)])[0]
    plan, result, found = prepared.plan, prepared.unscored, prepared.findings
    if plan.trials:
        may_lead = {plan.final, *(plan.questions[code].fixed for code in prepared.if_yes)}
        jobs: list[Job] = [(score, trial, key in may_lead) for key, trial in plan.trials.items()]
        scored = dict(zip(plan.trials, do(jobs), strict=True))
        found, final = settled(found, plan, scored), plan.final
        fixes = {code: scored[change.fixed].estimate for code, change in plan.fixes.items()}
        if code := cautious_answer(found):
            result = replace(prepared.if_yes[code], assumed=code, if_no=scored[final].estimate)
            final = plan.questions[code].fixed
            fixes[code] = scored[final].estimate
        trial, honest = plan.trials[final], scored[final]
        without = replace(trial, procedure=final.without(honest.leans_on))
        drawn, poorer = do([(luck, trial), (score, without, False)])
        result = replace(
            result,
            baseline=honest.baseline,
            naive=scored[plan.naive].estimate,
            honest=honest.estimate,
            fixes=fixes,
            luck=drawn,
            leans_on=list(honest.leans_on),
            without_them=poorer.estimate if honest.leans_on else None,
        )
    if test is not None:
        fixed = (plan.final, result.if_no or result.honest) if plan.trials else None
        found, crossing = do([(crossed, table, test, test_name, prepared.answers, found, fixed)])[0]
        result = replace(result, test=crossing)
    return replace(result, findings=found.listed())
