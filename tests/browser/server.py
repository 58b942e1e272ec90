"""The app as the browser tests run it, so that it computes little more than they look at.

It has no warm-up, and every study but the quick ones is cut to its first tasks. The tests of
the lessons check the full figures.
"""

import cli
from core import lottery, patients
from lessons import warm_up
from tests.shortening import shortened

QUICK = (lottery.__name__, patients.__name__)


def length(study):
    if study.step > 1:
        return max(4 // study.step, 1)
    return None if study.tasks[0].function.__module__ in QUICK else 4


def main():
    warm_up.warming = lambda scheduler, states: states
    with shortened(length):
        cli.main()
