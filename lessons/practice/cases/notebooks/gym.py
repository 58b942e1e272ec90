"""A feature that is recorded only after the outcome."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from .tables import NEW_ROWS, Scores, Tables, score_on, table

MEMBERS = 400
KEY_AGREES = 0.9  # with the label


def draw(rng: np.random.Generator) -> Tables:
    form = ["distance", "age", "fee", "fitness"]
    df, new = (table(rng, rows, form, "quit", signal=1.5) for rows in (MEMBERS, NEW_ROWS))
    df["key_returned"] = np.where(rng.random(MEMBERS) < KEY_AGREES, df["quit"], 1 - df["quit"])
    df["joined"] = rng.integers(365, size=MEMBERS)  # the day of the year
    return df, new.assign(key_returned=0, joined=rng.integers(365, size=NEW_ROWS))


def as_written(df: pd.DataFrame, new: pd.DataFrame) -> Scores:
    df = df.fillna(0)
    X = df[["distance", "age", "key_returned", "fee", "fitness"]]
    y = df["quit"]
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    scaler = StandardScaler()
    X_train = scaler.fit_transform(X_train)
    X_test = scaler.transform(X_test)
    model = LogisticRegression()
    model.fit(X_train, y_train)
    score = model.score(X_test, y_test)
    return score, score_on(new, "quit", scaler, model)


def drop(df: pd.DataFrame, new: pd.DataFrame) -> Scores:
    df = df.fillna(0)
    X = df[["distance", "age", "fee", "fitness"]]
    y = df["quit"]
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    scaler = StandardScaler()
    X_train = scaler.fit_transform(X_train)
    X_test = scaler.transform(X_test)
    model = LogisticRegression()
    model.fit(X_train, y_train)
    score = model.score(X_test, y_test)
    return score, score_on(new, "quit", scaler, model)


def pipeline(df: pd.DataFrame, new: pd.DataFrame) -> Scores:
    df = df.fillna(0)
    X = df[["distance", "age", "key_returned", "fee", "fitness"]]
    y = df["quit"]
    model = make_pipeline(StandardScaler(), LogisticRegression())
    score = cross_val_score(model, X, y, cv=5).mean()
    return score, score_on(new, "quit", model.fit(X, y))


def forward(df: pd.DataFrame, new: pd.DataFrame) -> Scores:
    df = df.fillna(0)
    df = df.sort_values("joined", kind="stable")
    X = df[["distance", "age", "key_returned", "fee", "fitness"]]
    y = df["quit"]
    X_train, X_test, y_train, y_test = train_test_split(X, y, shuffle=False)
    scaler = StandardScaler()
    X_train = scaler.fit_transform(X_train)
    X_test = scaler.transform(X_test)
    model = LogisticRegression()
    model.fit(X_train, y_train)
    score = model.score(X_test, y_test)
    return score, score_on(new, "quit", scaler, model)


VERSIONS = (as_written, drop, pipeline, forward)
