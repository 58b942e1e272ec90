"""The audit up to its plan, which takes no fitting."""

import numpy as np

from tests.tables import (
    plain,
)
from tools.audit.prepare import prepare
from tools.audit.reading.read import from_frame
from tools.audit.results import CODES, AuditAnswers

TABLE = plain()
NOISE = np.random.default_rng(5).random(len(TABLE))


def plan(table, kinds=None, **answers):
    return prepare(from_frame(table, kinds), AuditAnswers("y", **answers), "table.csv")


def final(table, **answers):
    made = plan(table, **answers).plan
    return made.trials[made.final]


def finding(table, code, **answers):
    return plan(table, **answers).findings.listed()[CODES.index(code)]


def with_ids(table, name="id"):
    return table.assign(**{name: np.arange(len(table))})
