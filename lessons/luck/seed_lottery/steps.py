"""From one seed's confident report, through the whole lottery, to an honest report."""

from functools import partial

from core.lottery import SEEDS, Lottery, lottery
from core.runtime.fetch import Fetch
from core.splits import TEST_SIZE
from lessons.kit.blocks import Blocks, Columns, Text
from lessons.kit.controls import Settings
from lessons.kit.setups import chosen
from lessons.kit.steps import Step, caption
from lessons.kit.text import Words
from lessons.kit.units import shown_summary
from lessons.luck.shared import numbered_as_in_file

from . import figures

_FEW = 10


def report(split: Lottery, t: Words) -> Text:
    return Text(t("report.one", seed=split.seeds[0], score=split.scores[0]), "card")


def _one_seed(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    setup, t = chosen(s, t)
    first = fetch.partial(lottery(setup)).first(1)
    yield numbered_as_in_file(figures.one_split(first, t, height=370), setup)
    yield report(first, t)
    yield caption(t, "one")


def _drawing(count: int, name: str, s: Settings, t: Words, fetch: Fetch) -> Blocks:
    setup, t = chosen(s, t)
    everything = fetch(lottery(setup))
    run = everything.first(count)
    yield figures.lottery_pile(run, everything, t)
    yield _caption(name, run, t)


def _ends(names: tuple[str, ...], s: Settings, t: Words, fetch: Fetch) -> Blocks:
    setup, t = chosen(s, t)
    run = fetch(lottery(setup))
    places = {"worst": run.worst, "best": run.best}
    ends = [run.only(slice(places[name], places[name] + 1)) for name in names]
    yield figures.lottery_pile(run, run, t, ringed=ends[-1])
    yield Columns([1, 1], [[report(each, t) for each in ends[at : at + 1]] for at in (0, 1)])
    yield _caption(names[-1], run, t)


def _honest(s: Settings, t: Words, fetch: Fetch) -> Blocks:
    setup, t = chosen(s, t)
    run = fetch(lottery(setup))
    yield figures.lottery_pile(run, run, t, as_report=True)
    yield Text(t("report.honest", all=shown_summary(run), size=TEST_SIZE), "honest")
    yield caption(t, "honest")


def _caption(name: str, run: Lottery, t: Words) -> Text:
    drawn = shown_summary(run)
    return caption(t, name if drawn.range else "flat", all=drawn)


STEPS = (
    Step(_one_seed),
    Step(partial(_drawing, _FEW, "few")),
    Step(partial(_drawing, len(SEEDS), "all"), settles=True),
    Step(partial(_ends, ("worst",))),
    Step(partial(_ends, ("worst", "best"))),
    Step(_honest),
)
