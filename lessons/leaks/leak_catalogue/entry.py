"""The lesson of one leak."""

import difflib
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from core.leaks import LEAKS
from core.leaks.runs import DATASET_SEEDS, LeakRuns, leak_runs, picture
from core.runtime.fetch import Fetch
from core.worlds import FRESH_ROWS, Rows
from lessons.kit.bars import Bar, bars
from lessons.kit.blocks import (
    Block,
    Blocks,
    Code,
    Columns,
    Controls,
    Script,
    Stat,
    Stats,
    Text,
    Tone,
    Waiting,
)
from lessons.kit.controls import Choice, Settings, Switch, Values
from lessons.kit.guess import Guess
from lessons.kit.lesson import Lesson
from lessons.kit.population import introduction
from lessons.kit.script_maker.bodies import body_of
from lessons.kit.script_maker.standalone import standalone
from lessons.kit.scripts import recipe, with_version_check
from lessons.kit.sections import Facts, folded
from lessons.kit.steps import Step, caption
from lessons.kit.text import Words
from lessons.kit.wall import HEIGHT

from . import digits, figures, pictures
from .sentences import points_between, printed_mean, sentence, signed

FOLDER = Path(__file__).parent
LEAK = Choice("leak", "all", ("all", *LEAKS), has_widget=False)
GUESSED_BELOW = {"nothing": 3, "some": 25, "much": 38, "most": 100}  # points; no leak is near one


@dataclass(frozen=True)
class LeakLesson:
    name: str
    switch: Switch
    dial: Choice[float]

    def lesson(self) -> Lesson:
        guess = Guess(
            tuple(GUESSED_BELOW),
            self.given,
            self.judge,
            fixes=(self.dial,),
            describe=self.setting,
            scene=self.scene,
        )
        controls = (LEAK, self.switch, self.dial)
        asked: Values = {self.dial: self.dial.default}
        steps = [
            Step(self.step, {**asked, self.switch: True}, settles=True),
            Step(self.step, {**asked, self.switch: False}),
        ]
        if "real" in Words(FOLDER, "en", (self.name,)):
            steps.append(Step(self.incident))
        return Lesson(
            FOLDER,
            controls,
            guess,
            self.see,
            self.why,
            self.do,
            steps,
            scope=self.name,
            chooser=LEAK,
        )

    @cached_property
    def first_dataset(self) -> Rows:
        rng = np.random.default_rng(DATASET_SEEDS[0])
        (X, y, *_), _ = LEAKS[self.name].draw(rng, self.dial.default)
        return X, y

    def given(self) -> Facts:
        return {"dial": self.dial.default, "rows": len(self.first_dataset[1])}

    def scene(self, t: Words) -> list[Block]:
        (X, y), text = self.first_dataset, t("opening", **self.given())
        if "gallery" in t:
            return [Columns([1, 1], [[Text(text)], [digits.gallery(X, y, t)]])]
        # The larger class comes first, since a small one has no room for its name before another's.
        counts = sorted(enumerate(np.bincount(y).tolist()), key=lambda each: each[::-1])[::-1]
        return introduction(text, {t(f"classes.{label}"): count for label, count in counts}, t)

    def setting(self, t: Words) -> str:
        value = self.dial.option_label(self.dial.default, t)
        return t("guess.setting", dial_label=self.dial.label(t), dial_value=value)

    def judge(self, fetch: Fetch) -> tuple[str, Facts]:
        runs = fetch(leak_runs(self.name))
        added = points_between(runs)
        right = next(option for option, limit in GUESSED_BELOW.items() if added < limit)
        scores = {which: printed_mean(runs, which) for which in ("leaky", "honest")}
        return right, {"change": signed(added), **scores}

    def step(self, s: Settings, t: Words, fetch: Fetch) -> Blocks:
        """At the dial's default, which is what the captions describe."""
        is_leaky = s[self.switch]
        yield Controls([self.switch])
        cause = pictures.draw(fetch(picture(self.name, self.dial.default, is_leaky)), is_leaky, t)
        runs = fetch.partial(leak_runs(self.name), at_least=2)
        # A leak that harms the model is judged by its own model's score on new data.
        new = runs.mean("shipped" if is_leaky and runs.has_shipped else "truth")
        reported = runs.mean("leaky" if is_leaky else "honest")
        scores = [
            Bar(t("bars.reported"), reported, "leaky" if is_leaky else "honest"),
            Bar(t("bars.new"), new, "truth"),
        ]
        chance = 1 / len(np.unique(self.first_dataset[1]))
        effect: list[Block] = [
            Text(t("means", datasets=len(runs.runs))),
            bars(scores, t, lane=80, chance=chance),
        ]
        if is_leaky:
            effect.append(Text(t("without", score=runs.mean("honest"))))
        yield Columns([3, 2], [[cause], effect])
        yield caption(t, "on" if is_leaky else "off", **self.given())

    def incident(self, s: Settings, t: Words, fetch: Fetch) -> Blocks:
        yield Text(t("real"), "incident")
        yield caption(t, "real")

    def see(self, s: Settings, t: Words, fetch: Fetch) -> Blocks:
        value, is_leaky = s[self.dial], s[self.switch]
        harmless = self.dial.option_label(LEAKS[self.name].dial.harmless, t)
        yield Controls([self.switch, self.dial], note=t("harmless", value=harmless))
        mechanism = fetch.if_ready(picture(self.name, value, is_leaky))
        runs = fetch.partial(leak_runs(self.name, value), at_least=2)
        drawn = pictures.draw(mechanism, is_leaky, t) if mechanism else Waiting(HEIGHT)
        heading = Text(t("means", datasets=len(runs.runs)), "key")
        scores: list[Block] = [
            heading,
            _numbers(runs, is_leaky, t),
            figures.scores(runs, is_leaky, t),
        ]
        yield Columns([4, 3], [[drawn, Text(t("picture.key"), "key")], scores])
        yield Text(sentence(runs, is_leaky, t), "sentence")

    def why(self, s: Settings, t: Words, fetch: Fetch) -> Blocks:
        story = t.join(t(part, **self.given()) for part in ("opening", "story"))
        yield Text(t("recap", story=story), "card")
        yield Text(t.join([t("mechanism"), t("dial")]))
        if "aside" in t:
            yield Text(t("aside"))
        if "real" in t:
            yield Text(t("happened", case=t("real")))
        yield folded("method", self._method(s[self.dial], t, fetch), t)

    def _method(self, value: float, t: Words, fetch: Fetch) -> Blocks:
        leak, runs = LEAKS[self.name], fetch.partial(leak_runs(self.name, value), at_least=2)
        notes = [t("data"), t("method", datasets=len(runs.runs)), t("new_data", new=FRESH_ROWS)]
        if runs.has_shipped:
            notes.append(t("deployed", score=printed_mean(runs, "shipped")))
        yield Text(t.join(notes))
        yield Text(t("diff"))
        yield diff(body_of(leak.leaky), body_of(leak.honest))
        yield Text(t("kind", kind=t(f"kinds.{leak.kind}")), "note")

    def do(self, s: Settings, t: Words, fetch: Fetch) -> Blocks:
        yield Text(t("advice", spot=t("spot"), fix=t("fix"), pipeline=t("pipeline")))
        module = self.name.replace("-", "_")
        yield recipe(t, f"recipes/{module}")
        code = mean_scores_code(self.name, s[self.dial], LEAKS[self.name].scores, decimals=1)
        yield Script(f"leak_{module}.py", with_version_check(code))


def _numbers(runs: LeakRuns, is_leaky: bool, t: Words) -> Stats:
    looks: list[tuple[Tone, bool]] = [
        ("leaky", not is_leaky),
        ("honest", is_leaky),
        ("truth", False),
    ]
    return Stats(
        [
            Stat(t(f"stats.{which}"), f"{runs.mean(which):.1%}", tone=which, muted=muted)
            for which, muted in looks
        ]
    )


def diff(leaky: str, honest: str) -> Code:
    lines = [
        line for line in difflib.ndiff(leaky.splitlines(), honest.splitlines()) if line[0] != "?"
    ]
    tones: dict[str, Tone] = {"-": "leaky", "+": "honest"}
    marks = {number: tones[line[0]] for number, line in enumerate(lines) if line[0] in tones}
    return Code("\n".join(lines), marks)


def mean_scores_code(name: str, dial: float, functions: Iterable[str], decimals: int = 2) -> str:
    """A script that prints the mean of each of these functions of a leak, over the datasets."""
    leak = LEAKS[name]
    drawn = f"draw(np.random.default_rng(seed), {leak.dial.name}={dial})"
    lines = [f"datasets = [{drawn} for seed in range({len(DATASET_SEEDS)})]"]
    for function in functions:
        given = "*sample" if function in ("leaky", "honest") else "*sample, *new"
        scores = f"[{function}({given}) for sample, new in datasets]"
        lines.append(f'print(f"{function} {{np.mean({scores}):.{decimals}%}}")')
    return standalone("\n".join(lines), sys.modules[leak.draw.__module__])


ENTRIES = {
    name: LeakLesson(
        name,
        Switch("leaky", True, large=True),
        Choice(leak.dial.name, leak.dial.default, leak.dial.stops),
    )
    for name, leak in LEAKS.items()
}
