"""What the benchmarks take for granted."""

import pytest

from benchmarks.client import CACHED_CONTROLS
from lessons import warm_up
from tests.helpers import follow


def tasks_of(scheduler, lesson, settings):
    def asked_for(fetch):
        lesson.view(settings, "en", fetch)
        return set(fetch.results)

    return scheduler.finish(asked_for)


@pytest.mark.claims
def test_the_warm_up_covers_every_value_that_the_simulated_class_tries(scheduler):
    warmed = set().union(*(tasks_of(scheduler, *state) for state in warm_up.states()))
    for start, name in CACHED_CONTROLS.items():
        (control,) = (each for each in follow(start)[0].controls if each.id == name)
        for value in getattr(control, "options", (True, False)):
            link = f"{start}&{name}={control.spell(value)}"
            assert tasks_of(scheduler, *follow(link)) <= warmed, link
