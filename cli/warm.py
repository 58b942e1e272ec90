"""`splitlab warm`: compute a course's results ahead of time, so that the server starts warm."""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from . import course


def add_flags(parser: ArgumentParser) -> None:
    course.add_flag(parser)


def run(options: Namespace) -> int:
    from click import progressbar

    from core.runtime.cache import Cache, default_folder, folder_fault
    from core.runtime.scheduler import Scheduler
    from lessons import warm_up
    from lessons.courses.summary import summary
    from lessons.kit.text import common_words

    chosen = course.chosen(options)
    if "course" in options:
        print(summary(chosen), flush=True)
    states, folder = warm_up.states(chosen), default_folder()
    if fault := folder_fault(folder):
        raise OSError(fault)
    t, cache, failed = common_words("en"), Cache(folder), 0
    # The states differ too much in cost for the bar to guess at the time that is left.
    bar = progressbar(length=len(states), label=t("warm_up.label"), show_eta=False)
    with closing(Scheduler(cache)) as scheduler, bar:
        for has_succeeded in warm_up.warming(scheduler, states):
            if cache.fault:
                raise OSError(cache.fault)
            failed += not has_succeeded
            bar.update(1)
    if failed:
        raise OSError(t("warm_up.failed"))
    print(t("warm_up.stored", folder=folder))
    return 0
