"""The scene of /split, against plain scikit-learn."""

import base64
import io

import numpy as np
import pytest
from PIL import Image
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.patients import RADIUS, SAMPLE, SAMPLES, TEXTURE, patient_splits, patients
from lessons.kit.blocks import AutoStep, walk
from lessons.kit.scene import SCORE_AXIS
from lessons.luck.split.lesson import NEIGHBOURS, PLAY, SPLITS
from tests.charts import assert_chart_is_sound
from tests.helpers import figure, right_options, view_of, words_of
from tests.scripts import assert_scripts_print_the_page


def plain_run(neighbours, seed, copies=1):
    X, y = load_breast_cancer(return_X_y=True)
    X, _, y, _ = train_test_split(X[:, :2], y, train_size=80, stratify=y, random_state=24)
    X, y, rows = X.repeat(copies, axis=0), y.repeat(copies), np.arange(80 * copies)
    train, test = train_test_split(rows, test_size=0.3, stratify=y, random_state=seed)
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(neighbours))
    return X, y, train, test, model.fit(X[train], y[train])


@pytest.mark.parametrize(
    ("link", "neighbours", "seed"),
    [("split?splits=1", 1, 0), ("split?splits=8&neighbours=9", 9, 7), ("split?slide=3", 1, 11)],
)
def test_the_picture_is_a_real_run(scheduler, link, neighbours, seed):
    X, y, _, test, model = plain_run(neighbours, seed)
    view = view_of(scheduler, link)
    picture, pile = figure(view, "rows"), figure(view, "scores")
    dots, crosses = picture.data["rows"], picture.data["crosses"]
    assert set(np.flatnonzero(dots["x"] > 0.5)) == set(test)
    assert dots["texture"].tolist() == X[:, 1].tolist()
    assert np.corrcoef(dots["x"].iloc[test], X[test, 0])[0, 1] == pytest.approx(1)
    assert dots["is_malignant"].tolist() == (y == 0).tolist()
    assert crosses["x"].tolist() == dots["x"][model.predict(X) != y].tolist()
    assert pile.data["scores"]["score"][seed] == model.score(X[test], y[test])

    png = base64.b64decode(picture.data["shading"]["url"][0].partition(",")[2])
    shaded = np.array(Image.open(io.BytesIO(png)).convert("RGBA"))[..., 3] > 0
    down, across = (np.indices(shaded.shape).reshape(2, -1) + 0.5) / len(shaded)
    points = [np.interp(across, (0, 1), RADIUS), np.interp(1 - down, (0, 1), TEXTURE)]
    assert (shaded.ravel() == (model.predict(np.transpose(points)) == 0)).all()
    for each in picture, pile:
        assert_chart_is_sound(each)


def test_the_means_are_the_reference_figures(scheduler):
    words = words_of(view_of(scheduler, "split").why)
    for line in (
        "| 1 | 100.0% | 84.0% | 84.3% |",
        "| 3 | 93.6% | 87.0% | 86.7% |",
        "| 9 | 89.9% | 87.0% | 87.3% |",
        "| 25 | 88.4% | 88.0% | 85.0% |",
    ):
        assert line in words
    assert figure(view_of(scheduler, "split?slide=4"), "bars").table["score"][2] == 0.625


def test_the_first_step_has_no_error_and_the_second_has_some(scheduler):
    first, second = (figure(view_of(scheduler, f"split?slide={n}"), "rows") for n in (1, 2))
    assert first.data["crosses"].empty
    assert set(second.table.query("wrong")["side"]) == {"Test"}


@pytest.mark.claims
def test_our_sample_is_the_one_nearest_to_both_means():
    whole = load_breast_cancer(return_X_y=True)
    model, means = make_pipeline(StandardScaler(), KNeighborsClassifier(1)), []
    for sample in SAMPLES:
        X, X_new, y, y_new = train_test_split(
            whole[0][:, :2], whole[1], train_size=80, stratify=whole[1], random_state=sample
        )
        splits = (
            train_test_split(X, y, test_size=0.3, stratify=y, random_state=n) for n in range(50)
        )
        scores = [(model.fit(a, c).score(b, d), model.score(X_new, y_new)) for a, b, c, d in splits]
        means.append(np.mean(scores, axis=0))
    assert np.linalg.norm(means - np.mean(means, axis=0), axis=1).argmin() == SAMPLE == 24


@pytest.mark.parametrize(
    ("link", "right"), [("split?splits=1", "most"), ("first-leak?copy=1", "test")]
)
def test_the_computed_answer_is_the_one_that_the_replies_assume(scheduler, link, right):
    assert right_options(scheduler, link) == [right]


@pytest.mark.parametrize(
    "link", ["split", "split?neighbours=25", "first-leak", "first-leak?copy=1"]
)
def test_the_script_prints_the_page(scheduler, link, tmp_path):
    assert_scripts_print_the_page(view_of(scheduler, link), tmp_path)


def test_the_axes_hold_every_patient_and_every_score(run):
    (X, _), _ = patients()
    assert (np.min([RADIUS, TEXTURE], axis=1) < X).all()
    assert (np.max([RADIUS, TEXTURE], axis=1) > X).all()
    for study in *map(patient_splits, NEIGHBOURS.options), patient_splits(1, copies=2):
        assert min(each.test_score for each in run(study)) > SCORE_AXIS[0]


def test_only_the_data_changes_so_the_rows_can_glide(scheduler):
    links = "split", "split?splits=1", "split?splits=9&neighbours=25", "split?slide=2"
    first, *others = (figure(view_of(scheduler, link), "rows") for link in links)
    for each in others:
        assert (each.spec["layer"], each.alt) == (first.spec["layer"], first.alt)
        assert each.data["rows"]["patient"].tolist() == first.data["rows"]["patient"].tolist()


@pytest.mark.parametrize(
    ("now", "then", "plays_on"), [(3, 4, True), (49, 50, False), (50, 50, False)]
)
def test_play_stops_at_the_last_split(scheduler, now, then, plays_on):
    see = view_of(scheduler, f"split?splits={now}&play=1").see
    (step,) = (block for block in walk(see) if isinstance(block, AutoStep))
    assert step.changes == {SPLITS: then, PLAY: plays_on}
