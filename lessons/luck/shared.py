"""What the lessons with a menu of datasets and models have in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import altair as alt
import numpy as np

from core.datasets import Setup
from core.lottery import Lottery
from core.runtime.fetch import Fetch
from lessons.kit.blocks import Blocks, Figure, Text
from lessons.kit.controls import Control, Settings, Values
from lessons.kit.guess import Guess
from lessons.kit.sections import Facts
from lessons.kit.setups import names_of, scopes_of, setup_of
from lessons.kit.text import Words

from .opening import opening

# The domain of an axis for a spread. If every spread is zero, it still has a length.
AT_LEAST_A_POINT = alt.DomainUnionWith(unionWith=[0, 0.01])
# SVR's default C and epsilon are in the target's own units, and suit an SD between these.
_SUITS_SVR = (0.3, 3)


def guess_at(
    about: Values,
    options: Iterable[str],
    given: Callable[[Settings], Facts],
    judge: Callable[[Settings, Fetch], tuple[str, Facts]],
    fixes: Sequence[Control[Any]],
) -> Guess:
    """A guess about these values. Unless they are the defaults, its texts are under `[other]`."""
    s = Settings(about)
    setup = setup_of(s)
    scopes = scopes_of(setup) or (("other",) if about else ())
    return Guess(
        tuple(options),
        partial(given, s),
        partial(judge, s),
        fixes=tuple(fixes),
        describe=lambda t: t("guess.setting", **given(s), **names_of(setup, t)),
        scene=partial(opening, setup),
        about=about,
        scopes=scopes,
    )


def range_of(starts: Mapping[str, float], value: float) -> str:
    """The option whose range holds the value. Each is given by where it starts."""
    return max((option for option in starts if starts[option] <= value), key=starts.__getitem__)


def gives_one_answer(run: Lottery, setup: Setup) -> bool:
    """Whether each split's model is right on all the test rows of one class, and on no others."""
    if not run.has_classes:
        return False
    labels = setup.rows()[1][run.tested]
    is_its_answer = [((labels == each) != run.misses).all(axis=1) for each in np.unique(labels)]
    return bool(np.any(is_its_answer, axis=0).all())


def worst_tenth(run: Lottery) -> np.ndarray:
    """Seed by test row: whether it is in the tenth with the largest errors, or is the one worst."""
    places = (-run.losses).argsort(axis=1, kind="stable").argsort(axis=1)
    return np.asarray(places < max(1, round(run.n_test / 10)))


def setup_notes(setup: Setup, t: Words) -> Blocks:
    """What one who came by the menu should know: of the digits, of R², and of the SVM's units."""
    if setup.dataset == "digits":
        yield Text(t("writers"), "notice")
    if setup.has_classes:
        return
    yield Text(t("r2"), "note")
    low, high = _SUITS_SVR
    if setup.model == "svm" and not low <= setup.rows()[1].std() <= high:
        yield Text(t("svr_units"), "note")


def numbered_as_in_file(figure: Figure, setup: Setup) -> Figure:
    """The figure, with a table whose rows a reader can look up in the data."""
    return replace(figure, table=figure.table.assign(row=setup.row_numbers()[figure.table["row"]]))
