"""All that the tools take from `core`.

In the app, `tools` and `core` are top-level packages. In the library they lie under `splitlab`,
where a top-level `core` could be the user's own. Only this module has to know the difference.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING or __package__ == "tools":
    from core.errors import InputError
    from core.scoring import Split, score_splits, tested_per_trained
    from core.splits import TEST_SIZE, random_splits, sample_worth
    from core.stats import ROUNDING, Interval, corrected_error, t_quantile, wilson
else:
    from ..core.errors import InputError
    from ..core.scoring import Split, score_splits, tested_per_trained
    from ..core.splits import TEST_SIZE, random_splits, sample_worth
    from ..core.stats import ROUNDING, Interval, corrected_error, t_quantile, wilson

__all__ = [
    "ROUNDING",
    "TEST_SIZE",
    "InputError",
    "Interval",
    "Split",
    "corrected_error",
    "random_splits",
    "sample_worth",
    "score_splits",
    "t_quantile",
    "tested_per_trained",
    "wilson",
]
