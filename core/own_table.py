"""A teacher's own table as a dataset, and the step that prepares it inside a pipeline."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer, make_column_selector
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


@dataclass(frozen=True)
class Origin:
    """What the lessons say about the table. All of it is the teacher's text."""

    file: str  # as the course file spells it
    target: str
    labels: tuple[str, ...]  # of the classes, in the order of their numbers in `y`
    usable_rows: int  # more than `y` has, if that is a sample
    code: str  # statements that read the file into `X` and `y`


@dataclass(frozen=True)
class OwnTable:
    """The digest alone tells two tables apart, so results are cached by the rows' content."""

    digest: str
    has_classes: bool
    X: pd.DataFrame = field(compare=False, repr=False)
    y: np.ndarray = field(compare=False, repr=False)
    origin: Origin = field(compare=False, repr=False)

    def __deepcopy__(self, memo: object) -> "OwnTable":
        return self  # it never changes, and a menu would copy it at every redraw


def preparation() -> ColumnTransformer:
    """Fill in and scale the numbers, and give each category a column of zeros and ones."""
    fill = SimpleImputer(strategy="median", keep_empty_features=True)
    encode = OneHotEncoder(handle_unknown="ignore", max_categories=20, sparse_output=False)
    numbers = make_column_selector(dtype_include="number")
    categories = make_column_selector(dtype_exclude="number")
    return ColumnTransformer(
        [
            ("numbers", make_pipeline(fill, StandardScaler()), numbers),
            ("categories", encode, categories),
        ]
    )
