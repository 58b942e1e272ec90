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

from . import score
from .crossing import crossed
from .prepare import Prepared, prepare
from .reading.files import read_file
from .reading.read import from_frame
from .reading.table import Table
from .results import Audit, AuditAnswers
from .verdicts import cautious_answer, settled

Job = tuple[Any, ...]  # a function and its arguments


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
        If an open question about groups or copies would clearly lower the score, `honest` takes
        the lower one: `assumed` is then that question's code, and `if_no` the other score.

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

    (read, name), (test_read, test_name) = _read(table), (None, "") if test is None else _read(test)
    return _run(read, answers, name, test_read, test_name, at_once)


def _read(table: object) -> tuple[Table, str]:
    if isinstance(table, str | PathLike):
        return read_file(Path(table)), Path(table).name
    return from_frame(table), ""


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

    def in_turn(jobs: list[Job]) -> list[Any]:
        results: list[Any] = []
        for job in jobs:
            if len(jobs) > 1:
                progress(1 + len(results), 1 + len(jobs) + (test is not None))
            results.append(call(*job))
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
    prepared: Prepared = do([(prepare, table, answers, file_name, test, test_name)])[0]
    plan, result, found = prepared.plan, prepared.unscored, prepared.findings
    if plan.trials:
        final = plan.trials[plan.final]
        jobs: list[Job] = [(score.score, trial) for trial in plan.trials.values()]
        *each, baseline, luck = do([*jobs, (score.baseline, final), (score.luck, final)])
        scored = dict(zip(plan.trials, each, strict=True))
        found = settled(found, plan, scored)
        honest = scored[plan.final].estimate
        fixes = {code: scored[change.fixed].estimate for code, change in plan.fixes.items()}
        if code := cautious_answer(found):
            cautious = plan.questions[code].fixed
            result = replace(prepared.if_yes[code], assumed=code, if_no=honest)
            honest = fixes[code] = scored[cautious].estimate
            baseline, luck = (
                do([(job, plan.trials[cautious])])[0] for job in (score.baseline, score.luck)
            )
        naive = scored[plan.naive].estimate
        result = replace(
            result, baseline=baseline, naive=naive, honest=honest, fixes=fixes, luck=luck
        )
    if test is not None:
        fixed = (plan.final, result.if_no or result.honest) if plan.trials else None
        ((found, crossing),) = do(
            [(crossed, table, test, test_name, prepared.answers, found, fixed)]
        )
        result = replace(result, test=crossing)
    return replace(result, findings=found.listed())
