"""Generated tables to try an audit on. The last column of each is its target."""

from collections.abc import Callable

import numpy as np
import pandas as pd


def _patients(rng: np.random.Generator) -> pd.DataFrame:
    """Each patient has one diagnosis and several visits that look alike."""
    patients, visits = 60, 8
    ill = np.arange(patients) % 2
    who = rng.permutation(np.repeat(np.arange(patients), visits))

    def measured(mean: float, sd: float, effect: float) -> np.ndarray:
        own_level = rng.normal(effect * ill)
        return np.asarray(mean + sd * rng.normal(own_level[who], 0.2)).round(1)

    return pd.DataFrame(
        {
            "patient_id": [f"P{number + 1:03}" for number in who],
            "weight": measured(75, 11, 0.5),
            "pulse": measured(70, 8, 0),
            "systolic": measured(122, 12, 0.8),
            "glucose": measured(95, 10, 1),
            "cholesterol": measured(190, 25, 0),
            "diagnosis": np.where(ill[who], "ill", "healthy"),
        }
    )


def _loans(rng: np.random.Generator) -> pd.DataFrame:
    """Two columns were written after the outcome, and some rows were exported twice."""
    rows = 400
    income, debt = rng.normal(size=(2, rows))
    defaulted = debt - income + rng.normal(0, 1.5, rows) > 0.6
    reminded = rng.random(rows) < np.where(defaulted, 0.92, 0.03)
    loans = pd.DataFrame(
        {
            "income": (42_000 * np.exp(0.3 * income)).round(),
            "debt": (9_000 * np.exp(0.5 * debt)).round(),
            "age": rng.integers(21, 70, rows),
            "purpose": rng.choice(["car", "home", "study"], rows),
            "late_fee": np.where(reminded, rng.uniform(20, 90, rows).round(2), np.nan),
            "written_off": defaulted.astype(int),
            "outcome": np.where(defaulted, "defaulted", "repaid"),
        }
    )
    return loans.iloc[rng.permutation(np.r_[:rows, : rows // 4])]


def _seedlings(rng: np.random.Generator) -> pd.DataFrame:
    """Independent rows, all measured before the outcome."""
    rows = 500
    light, water, warmth = rng.normal(size=(3, rows))
    survived = light + water + 0.5 * warmth + rng.normal(size=rows) > 0
    return pd.DataFrame(
        {
            "light_hours": (9 + 2 * light).round(1),
            "water_ml": (250 + 50 * water).round(1),
            "temperature": (19 + 3 * warmth).round(1),
            "soil": rng.choice(["clay", "loam", "sand"], rows),
            "survived": np.where(survived, "yes", "no"),
        }
    )


SAMPLES: dict[str, Callable[[np.random.Generator], pd.DataFrame]] = {
    "patients": _patients,
    "loans": _loans,
    "seedlings": _seedlings,
}


def sample_csv(name: str) -> bytes:
    table = SAMPLES[name](np.random.default_rng(0))
    return str(table.to_csv(index=False, lineterminator="\n")).encode()
