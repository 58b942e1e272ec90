"""The part of a large table that is scored.

Single rows drawn at random would lose their twins and their neighbours in time, and the leak with
them. So the sample is drawn in units: whole groups, whole sets of copies or stretches of time.
"""

import numpy as np
import pandas as pd

from .checks.copies import keys_needed
from .checks.usable_rows import UsableRows, repeats
from .keys import Group, Key, Time
from .procedure import Sample

_MOST_ROWS, _FEWEST_ROWS, _MOST_CELLS = 4000, 1000, 1_000_000
_FEWEST_UNITS, _FEWEST_PANEL_UNITS = 20, 8
_STRETCHES = 30
_SHORTEST_STRETCH = 10  # rows
_RARE_ROWS, _FEWEST_OF_A_CLASS = 300, 10
_MANY_COPIES = 0.05  # of the rows
# These metrics weigh each class alike, so a sample with extra rare rows does not distort them.
_BLIND_TO_SHARES = ("balanced_accuracy", "roc_auc")


def plan_sample(
    usable: UsableRows, metric: str, copies: tuple[Key, ...], group: Group | None, time: Time | None
) -> Sample | None:
    rows = len(usable.y)
    limit = int(np.clip(_MOST_CELLS // len(usable.kinds), _FEWEST_ROWS, _MOST_ROWS))
    if rows <= limit:
        return None
    share, wanted, extra = float(f"{limit / rows:.2g}"), 0, 0
    if usable.has_classes:
        counts = np.bincount(usable.y)
        wanted = min(_RARE_ROWS, limit // len(counts)) if metric in _BLIND_TO_SHARES else 0
        wanted = max(wanted, _FEWEST_OF_A_CLASS)
        extra = int(np.minimum(counts, wanted)[counts * share < wanted].sum())

    # Stretches would leave most of a panel's times out, so its units are drawn, even large ones.
    steps = int(usable.numbers(time).max()) + 1 if time else rows
    is_panel = rows >= _FEWEST_PANEL_UNITS * steps
    choices = [keys_needed((*copies, group), usable)] if group else []
    if time and share * rows < 2 * steps:  # or else single rows keep nearly every time step
        # Each rare row brings its stretch along, so with many of them the stretches are short.
        length = max(limit // max(_STRETCHES, extra), _SHORTEST_STRETCH)
        stretch = Time(time.column, max(1, round(length * steps / rows)))
        twins = usable.numbers(*copies)
        parted = repeats(twins) - repeats(twins * rows + usable.numbers(stretch))
        choices += [(stretch,)] if parted < _MANY_COPIES * rows else []
    fewest = _FEWEST_PANEL_UNITS if is_panel else _FEWEST_UNITS
    units = next((keys for keys in [*choices, copies] if _fit(usable, keys, limit, fewest)), ())

    sample = Sample(units, share, wanted)
    while drawn(usable, sample).sum() > 2 * limit and sample.of_each_class > _FEWEST_OF_A_CLASS:
        sample = sample._replace(of_each_class=max(sample.of_each_class // 2, _FEWEST_OF_A_CLASS))
    return sample


def _fit(usable: UsableRows, units: tuple[Key, ...], limit: int, fewest: int) -> bool:
    sizes = pd.Series(usable.numbers(*units)).value_counts()
    return bool(sizes.mean() <= limit / fewest and sizes.max() <= limit)


def drawn(usable: UsableRows, sample: Sample) -> np.ndarray:
    """Whether each row is in the sample."""
    unit = pd.factorize(usable.numbers(*sample.units))[0]
    turn = np.random.default_rng(0).permutation(unit.max() + 1)[unit] / (unit.max() + 1)
    if not favours_a_class(usable, sample):
        return np.asarray(turn < sample.share)
    share = np.maximum(sample.share, sample.of_each_class / np.bincount(usable.y))[usable.y]
    return np.asarray(turn < pd.Series(share).groupby(unit).transform("max"))


def favours_a_class(usable: UsableRows, sample: Sample) -> bool:
    return usable.has_classes and np.bincount(usable.y).min() * sample.share < sample.of_each_class
