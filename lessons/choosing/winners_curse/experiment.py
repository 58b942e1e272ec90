"""Many tries are scored, the best is picked, and fresh data scores it again."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from core.leaks.test_tuning import HELD_OUT, TRAIN, draw, fitted_trees
from core.runtime.tasks import Study, study
from core.stats import Gap, paired_gap
from core.worlds import FRESH_ROWS, draw_rows

TryScores = list[tuple[float, float]]  # for each try: the score we see, and a fresh one

DATASET_SEEDS = range(20)
MOST_TRIES = 100
ROWS = 200
TEST_ROWS = 40
TEAM_ROWS = 100
PUBLIC_ROWS = 100
PRIVATE_ROWS = 2_000
DAYS = 252  # trading days in a year


def try_seeds(rng: np.random.Generator, tries: int) -> TryScores:
    X, y = draw_rows(rng, ROWS)
    fresh = draw_rows(rng, FRESH_ROWS)
    scores = []
    for seed in range(tries):
        X_train, X_test, y_train, y_test = train_test_split(
            X, y, test_size=TEST_ROWS, stratify=y, random_state=seed
        )
        model = LogisticRegression().fit(X_train, y_train)
        scores.append((model.score(X_test, y_test), model.score(*fresh)))
    return scores


def try_settings(rng: np.random.Generator, tries: int) -> TryScores:
    (X, y, _), fresh = draw(rng, tries)
    trees = fitted_trees(X[TRAIN], y[TRAIN], tries)
    return [(tree.score(X[HELD_OUT], y[HELD_OUT]), tree.score(*fresh)) for tree in trees]


def try_teams(rng: np.random.Generator, tries: int) -> TryScores:
    public, private = draw_rows(rng, PUBLIC_ROWS), draw_rows(rng, PRIVATE_ROWS)
    scores = []
    for team in range(tries):
        tree = DecisionTreeClassifier(random_state=team).fit(*draw_rows(rng, TEAM_ROWS))
        scores.append((tree.score(*public), tree.score(*private)))
    return scores


def try_strategies(rng: np.random.Generator, tries: int) -> TryScores:
    market = rng.normal(0, 0.01, (2, DAYS))  # daily returns, last year and next
    scores = []
    for _ in range(tries):
        last_year, next_year = rng.choice([-1, 1], market.shape) * market
        scores.append((sharpe_ratio(last_year), sharpe_ratio(next_year)))
    return scores


def sharpe_ratio(daily_returns: np.ndarray) -> float:
    return float(daily_returns.mean() / daily_returns.std(ddof=1) * np.sqrt(DAYS))


def best_by_luck(tries: int) -> float:
    """The expected maximum of independent standard normal scores.

    With no skill, a Sharpe ratio over one year is very nearly such a score.
    """
    z = np.linspace(-8, 8, 801)
    density = tries * norm.pdf(z) * norm.cdf(z) ** (tries - 1)
    return float(np.average(z, weights=density))


SCENES: dict[str, Callable[[np.random.Generator, int], TryScores]] = {
    "seed": try_seeds,
    "settings": try_settings,
    "leaderboard": try_teams,
    "backtest": try_strategies,
}


@dataclass(frozen=True, eq=False)
class Contests:
    """Two scores for every try: a row for each dataset, a column for each try."""

    seen: np.ndarray
    fresh: np.ndarray

    @property
    def datasets(self) -> int:
        return len(self.seen)

    @property
    def tries(self) -> int:
        return int(self.seen.shape[1])

    def first(self, tries: int) -> "Contests":
        """What a shorter run would have given, since no try depends on the later ones."""
        return Contests(self.seen[:, :tries], self.fresh[:, :tries])

    @property
    def best(self) -> np.ndarray:
        return self._of_winner(self.seen)

    @property
    def winner_fresh(self) -> np.ndarray:
        return self._of_winner(self.fresh)

    @property
    def average_fresh(self) -> np.ndarray:
        """What picking a try at random is worth."""
        return np.asarray(self.fresh.mean(axis=1))

    @property
    def lead(self) -> Gap:
        """How far the winner seems to be ahead of the average try."""
        return paired_gap(self.best, self.seen.mean(axis=1))

    @property
    def gain(self) -> Gap:
        """How far ahead it is on fresh data."""
        return paired_gap(self.winner_fresh, self.average_fresh)

    @property
    def curse(self) -> Gap:
        """How much the winner's own score flatters it."""
        return paired_gap(self.best, self.winner_fresh)

    @property
    def stayed_first(self) -> int:
        """On how many datasets the winner is also the best on fresh data."""
        return int(np.sum(self._of_winner(_ranks(self.fresh)) == 1))

    def ranks(self, dataset: int) -> pd.DataFrame:
        """Each try's two places, from the winner down."""
        places = {"public": _ranks(self.seen)[dataset], "private": _ranks(self.fresh)[dataset]}
        return pd.DataFrame(places).sort_values("public", ignore_index=True)

    def curve(self) -> pd.DataFrame:
        """The means over datasets after each number of tries."""
        rows = [
            (run.tries, run.best.mean(), run.winner_fresh.mean(), run.average_fresh.mean())
            for run in map(self.first, range(1, self.tries + 1))
        ]
        return pd.DataFrame(rows, columns=["tries", "best", "fresh", "average"])

    def _of_winner(self, values: np.ndarray) -> np.ndarray:
        return np.asarray(values[np.arange(self.datasets), self.seen.argmax(axis=1)])


def contests(
    scene: str, tries: int = MOST_TRIES, datasets: range = DATASET_SEEDS
) -> Study[Contests]:
    return study(
        _play,
        [(scene, tries, seed) for seed in datasets],
        lambda results: Contests(*np.moveaxis(np.array(results), -1, 0)),
    )


def _play(scene: str, tries: int, seed: int) -> TryScores:
    return SCENES[scene](np.random.default_rng(seed), tries)


def _ranks(scores: np.ndarray) -> np.ndarray:
    """Places from 1 within each row. A tie goes to the earlier try, as with `argmax`."""
    return np.argsort(-scores, kind="stable").argsort() + 1
