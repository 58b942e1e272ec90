"""The audit up to its plan, which takes no fitting."""

import numpy as np

from core.auditing.prepare import prepare
from core.auditing.reading.read import from_frame
from core.auditing.results import CODES, Answers
from tests.tables import (
    plain,
)

TABLE = plain()
NOISE = np.random.default_rng(5).random(len(TABLE))


def plan(table, kinds=None, **answers):
    return prepare(from_frame(table, kinds), Answers("y", **answers), "table.csv", None, "")


def final(table, **answers):
    made = plan(table, **answers).plan
    return made.trials[made.final]


def finding(table, code, **answers):
    return plan(table, **answers).findings.listed()[CODES.index(code)]


def with_ids(table, name="id"):
    return table.assign(**{name: np.arange(len(table))})
