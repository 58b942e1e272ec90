"""A generated clinic. The lesson's script is made of these functions, so keep them plain."""

import numpy as np
import pandas as pd
from sklearn.utils import resample

from core.worlds import draw_rows

PATIENTS = 80
VISITS = 3
NEW_PATIENTS = 1000
ILL_SHARE = 0.25
COLUMNS = 1000
USEFUL_COLUMNS = 5
KEPT_COLUMNS = 10
VISIT_NOISE = 0.5
FOLLOWUP_AGREES = 0.95
FOLDS = 5

Visits = tuple[pd.DataFrame, np.ndarray, np.ndarray]  # the features, who is ill, and the patient


def draw_visits(rng: np.random.Generator, patients: int = PATIENTS, visits: int = VISITS) -> Visits:
    """A patient's visits are the same measurements, each time with new noise."""
    X, y = draw_rows(
        rng, patients, delta=3, columns=COLUMNS, share=ILL_SHARE, useful=USEFUL_COLUMNS
    )
    patient = np.repeat(np.arange(patients), visits)
    X, y = X[patient] + rng.normal(0, VISIT_NOISE, (len(patient), COLUMNS)), y[patient]
    followup = np.where(rng.random(len(y)) < FOLLOWUP_AGREES, y, 1 - y)
    return pd.DataFrame(X).assign(followup=followup), y, patient


def draw_new(rng: np.random.Generator) -> Visits:
    """New patients at their first visit, before any follow-up is booked."""
    df, y, patient = draw_visits(rng, NEW_PATIENTS, visits=1)
    return df.assign(followup=0), y, patient


def oversample(rows: np.ndarray, y: np.ndarray) -> np.ndarray:
    """These rows, and then copies of the ill among them until the classes are even."""
    ill = rows[y[rows] == 1]
    return np.append(rows, resample(ill, n_samples=len(rows) - 2 * len(ill), random_state=0))


def oversample_all(
    X: np.ndarray, y: np.ndarray, patient: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Resampling tools return no ids, so each copy passes for a patient of its own."""
    rows = oversample(np.arange(len(y)), y)
    unknown = patient.max() + 1 + np.arange(len(rows) - len(y))
    return X[rows], y[rows], np.append(patient, unknown)
