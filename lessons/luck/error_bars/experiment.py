"""How often each kind of 95% interval contains the score on new data, over generated datasets."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold, StratifiedShuffleSplit

from core.runtime.tasks import Study, chunks, study
from core.scoring import Split
from core.stats import CONFIDENCE, Interval, t_quantile, wilson
from core.worlds import FRESH_ROWS as FRESH_ROWS  # for the lesson's texts
from core.worlds import draw_rows, shuffled_folds

ROWS, FOLDS, REPEATS = 200, 10, 10
SPLITS, HOLDOUT_ROWS = 30, 60
SHUFFLES = range(50)
RULES = ("sd", "plain", "corrected", "wilson")
SCHEMES = ("10-folds", "10x10", "30-splits")
HOLDOUT = "holdout"  # the one split that Wilson's interval takes in place of a scheme
TEST_ROWS = {"10-folds": ROWS // FOLDS, "10x10": ROWS // FOLDS, "30-splits": HOLDOUT_ROWS}
# 200 datasets give a coverage near 95% to about ±3 points, and 1,000 to half of that. The repeated
# schemes take too many fits for more, and the page says how sure each count is.
DATASETS = {"10-folds": 1000, "10x10": 200, "30-splits": 200, HOLDOUT: 1000}
_TASKS_PER_SCHEME = 100


@dataclass(frozen=True, eq=False)
class Trials:
    """Many datasets, all scored under one scheme."""

    scores: np.ndarray  # dataset by split
    truth: np.ndarray  # on new data: of the holdout's model, or of one refitted on all rows


@dataclass(frozen=True, eq=False)
class Coverage:
    """One rule's interval on each dataset."""

    score: np.ndarray
    low: np.ndarray
    high: np.ndarray
    truth: np.ndarray

    @property
    def covers(self) -> np.ndarray:
        return np.asarray((self.low <= self.truth) & (self.truth <= self.high))

    @property
    def count(self) -> int:
        return len(self.truth)

    @property
    def hits(self) -> int:
        return int(self.covers.sum())

    @property
    def share(self) -> float:
        return self.hits / self.count

    @property
    def share_limits(self) -> Interval:
        """The count is itself an estimate, from a limited number of datasets."""
        return wilson(self.hits, self.count)

    @property
    def half_width(self) -> float:
        return float(np.mean(self.high - self.low) / 2)

    @property
    def needed_half_width(self) -> float:
        """The fixed reach that would have covered 95% of these datasets."""
        return float(np.quantile(np.abs(self.score - self.truth), CONFIDENCE))

    @property
    def verdict(self) -> str:
        low, high = self.share_limits
        if high < CONFIDENCE:
            return "narrow"
        return "wide" if low > CONFIDENCE else "fits"

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"seed": np.arange(self.count), **vars(self), "covers": self.covers})


def cover(runs: Trials, rule: str, scheme: str) -> Coverage:
    means = runs.scores.mean(axis=1)
    if rule == "wilson":
        counts, places = np.unique(np.rint(means * HOLDOUT_ROWS), return_inverse=True)
        low, high = np.array([wilson(int(right), HOLDOUT_ROWS) for right in counts])[places].T
        return Coverage(means, low, high, runs.truth)
    reach = _sds_each_way(rule, runs.scores.shape[1], scheme) * runs.scores.std(axis=1, ddof=1)
    return Coverage(means, means - reach, means + reach, runs.truth)


def _sds_each_way(rule: str, count: int, scheme: str) -> float:
    if rule == "sd":
        return 1.96
    n_test = TEST_ROWS[scheme]
    correction = n_test / (ROWS - n_test) if rule == "corrected" else 0
    return t_quantile(count) * math.sqrt(1 / count + correction)


def trials(scheme: str = "10x10", datasets: range | None = None) -> Study[Trials]:
    batches = chunks(datasets or range(DATASETS[scheme]), DATASETS[scheme] // _TASKS_PER_SCHEME)
    return study(_trials, [(scheme, seeds) for seeds in batches], _join)


def reshuffles(dataset: int = 0, shuffles: range = SHUFFLES) -> Study[np.ndarray]:
    """The cross-validated mean of one dataset, for each way of dealing it into folds."""
    calls = [(dataset, seeds) for seeds in chunks(shuffles, 10)]
    return study(_reshuffle, calls, lambda results: np.array(list(chain(*results))))


def _join(results: list[Trials]) -> Trials:
    return Trials(
        np.concatenate([each.scores for each in results]),
        np.concatenate([each.truth for each in results]),
    )


def _trials(scheme: str, seeds: tuple[int, ...]) -> Trials:
    # Our own data and model need no checking, which on data this small is much of a fit.
    with config_context(assume_finite=True, skip_parameter_validation=True):
        return _join([_trial(scheme, seed) for seed in seeds])


def _trial(scheme: str, seed: int) -> Trials:
    rng = np.random.default_rng(seed)
    (X, y), fresh = draw_rows(rng, ROWS), draw_rows(rng, FRESH_ROWS)
    splitter = {
        "10-folds": shuffled_folds(FOLDS, seed),
        "10x10": RepeatedStratifiedKFold(n_splits=FOLDS, n_repeats=REPEATS, random_state=seed),
        "30-splits": StratifiedShuffleSplit(SPLITS, test_size=HOLDOUT_ROWS, random_state=seed),
        HOLDOUT: StratifiedShuffleSplit(1, test_size=HOLDOUT_ROWS, random_state=seed),
    }[scheme]
    splits = list(splitter.split(X, y))
    fitted = splits[0][0] if scheme == HOLDOUT else np.arange(ROWS)
    truth = LogisticRegression().fit(X[fitted], y[fitted]).score(*fresh)
    return Trials(np.array([_scores(X, y, splits)]), np.array([truth]))


def _reshuffle(dataset: int, seeds: tuple[int, ...]) -> list[float]:
    X, y = draw_rows(np.random.default_rng(dataset), ROWS)
    return [_scores(X, y, shuffled_folds(FOLDS, seed).split(X, y)).mean() for seed in seeds]


def _scores(X: np.ndarray, y: np.ndarray, splits: Iterable[Split]) -> np.ndarray:
    """What `cross_val_score` returns, without checks that cost as much as these tiny fits."""
    model = LogisticRegression()
    right = (model.fit(X[train], y[train]).predict(X[test]) == y[test] for train, test in splits)
    return np.array([answers.mean() for answers in right])
