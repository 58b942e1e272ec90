"""Judges the repair that a student wrote. This runs only in their notebook, which holds a copy."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

ROUNDS = 60
STANDARD_ERRORS = 2.5
TOO_HIGH, TOO_LOW = 0.015, 0.1  # a sound score tends to be low, as its model has had fewer rows

STORIES: dict[str, tuple[Callable[..., Any], str, float, str]] = {}  # draw, label, least, hint
SAID: dict[str, str] = {}


def example(name: str) -> pd.DataFrame:
    """A table like those that the story's function is given."""
    return STORIES[name][0](np.random.default_rng(0))[0]


def check(name: str, repair: Callable[[pd.DataFrame], Any]) -> bool:
    """Run `repair` on fresh tables, and say whether its score holds on new data."""
    draw, label, least, hint = STORIES[name]
    runs = []
    for seed in range(100, 100 + ROUNDS):
        df, new = draw(np.random.default_rng(seed))
        rows = new.drop(columns=label).fillna(0)
        match repair(df.copy()):
            case (float(score), model) if hasattr(model, "feature_names_in_"):
                predicted = model.predict(rows[model.feature_names_in_])
            case (float(score), predict) if callable(predict):
                predicted = predict(rows)
            case _:
                print(SAID["form"])
                return False
        right = np.ravel(predicted) == new[label].to_numpy()
        runs.append((score, right.mean(), len(np.unique(predicted))))
    reported, on_new_data, answers = np.transpose(runs)
    gap = reported - on_new_data
    luck = STANDARD_ERRORS * gap.std(ddof=1) / ROUNDS**0.5
    faults = {
        "high": gap.mean() > TOO_HIGH + luck,
        "blind": on_new_data.mean() < least or answers.max() == 1,
        "typed": np.ptp(reported) == 0,
        "low": gap.mean() < -TOO_LOW - luck,
    }
    verdict = next((fault for fault, is_found in faults.items() if is_found), "sound")
    print(SAID["scores"].format(rounds=ROUNDS, reported=reported.mean(), new=on_new_data.mean()))
    print(SAID[verdict].format(hint=hint))
    if verdict == "sound" and not least:
        print(SAID["noise"])
    return verdict == "sound"
