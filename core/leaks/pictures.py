"""The data behind the pictures of the leaks' mechanisms."""

from dataclasses import dataclass

import numpy as np

from ..scoring import Split
from ..worlds import shuffled_folds


@dataclass(frozen=True, eq=False)
class Predictions:
    """The rows that a model learned from and was scored on, and all that it gets wrong."""

    split: Split
    wrong: np.ndarray


@dataclass(frozen=True, eq=False)
class Column:
    """One column of a split, as the model gets it after any preparing step."""

    split: Split
    values: np.ndarray
    y: np.ndarray
    leaked: np.ndarray  # the test rows that had a hand in their own value
    is_filled: bool = False  # whether some values stand in for missing ones


@dataclass(frozen=True, eq=False)
class Relatives:
    """Rows of one family, such as copies or a patient's visits, and their sides of a split."""

    split: Split
    family: np.ndarray
    recognised: np.ndarray  # the test rows whose nearest training row is a relative


@dataclass(frozen=True, eq=False)
class Lookalikes:
    """The images of a split, and the training images that are most like each test image."""

    split: Split
    images: np.ndarray
    y: np.ndarray
    original: np.ndarray  # that each image was made from
    nearest: np.ndarray  # a line for each test image, with the most similar first


@dataclass(frozen=True, eq=False)
class Timeline:
    split: Split
    price: np.ndarray
    horizon: int  # the days that an outcome looks ahead


@dataclass(frozen=True, eq=False)
class Hindsight:
    """Test rows with a column that is only filled in after the prediction is due."""

    early: np.ndarray
    late: np.ndarray
    outcome: np.ndarray


@dataclass(frozen=True, eq=False)
class Tries:
    """The score of each thing that was tried, and the score that is reported."""

    scores: np.ndarray
    reported: float
    are_test_scores: bool  # or else they are validation scores


Picture = Predictions | Column | Relatives | Lookalikes | Timeline | Hindsight | Tries


def first_fold(y: np.ndarray) -> Split:
    train, test = next(shuffled_folds().split(y, y))
    return train, test


def copies(split: Split, original: np.ndarray) -> Relatives:
    """The picture of a table in which some rows are exact copies of others."""
    train, test = split
    return Relatives(split, original, test[np.isin(original[test], original[train])])
