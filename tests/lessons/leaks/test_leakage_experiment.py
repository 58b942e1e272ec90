import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from lessons.leaks.leakage import clinic
from lessons.leaks.leakage.experiment import STEPS, Switches, cross_validate, seeds_of, switchboard


def only(*names):
    return Switches(**dict.fromkeys(names, True))


@pytest.fixture
def fits_that_saw_test_patients(monkeypatch):
    """Cross-validates, and names the steps that were fitted on a patient who was then tested.

    A row, its copies and its patient's other visits share a patient id, so this covers all three.
    """
    made, fitted, guilty, folds = [], [], set(), []

    def patients_in(X):
        same = (r for r in made if np.array_equal(r.X, X) or np.array_equal(r.features(), X))
        return set(next(same).patient)

    def spy(owner, name, record):
        real = getattr(owner, name)

        def call(self, X, *args):
            record(patients_in(X))
            return real(self, X, *args)

        monkeypatch.setattr(owner, name, call)

    def watched(name, step):
        def call(*parts):
            made[:] = parts
            if name == "oversample":  # it has no estimator to spy on
                fitted.append((name, set(parts[0].patient)))
            return step(*parts)

        return call

    def judge_fold(tested):
        folds.append(sorted(name for name, _ in fitted))
        guilty.update(name for name, patients in fitted if patients & tested)
        fitted.clear()

    for name, step in STEPS.items():
        monkeypatch.setitem(STEPS, name, watched(name, step))
    monkeypatch.setattr(clinic, "knn_score", watched("model", clinic.knn_score))
    spy(StandardScaler, "fit", lambda patients: fitted.append(("scale", patients)))
    spy(SelectKBest, "fit", lambda patients: fitted.append(("select", patients)))
    spy(KNeighborsClassifier, "fit", lambda patients: fitted.append(("model", patients)))
    spy(KNeighborsClassifier, "predict", judge_fold)

    def check(leaks):
        cross_validate(clinic.draw_visits(np.random.default_rng(0)), leaks)
        assert len(folds) == clinic.FOLDS
        assert folds[0] == ["model", "oversample", "scale", "select"]
        return guilty

    return check


@pytest.mark.parametrize(
    ("leaks", "guilty"),
    [
        (Switches(), set()),
        (only("scale"), {"scale"}),
        (only("select"), {"select"}),
        (only("oversample"), {"oversample"}),
        (only("visits"), {"scale", "select", "oversample", "model"}),
        (only("followup"), set()),  # a column from the future, which no split can catch
    ],
)
def test_only_a_leak_lets_a_test_patient_reach_a_fit(fits_that_saw_test_patients, leaks, guilty):
    assert fits_that_saw_test_patients(leaks) == guilty


def test_oversampling_levels_the_classes_and_leaves_test_rows_alone():
    train, test = next(clinic.split_by_patient(clinic.draw_visits(np.random.default_rng(0))))
    levelled, untouched = clinic.oversample(train, test)
    assert levelled.y.mean() == 0.5
    assert untouched is test


def test_batches_share_no_dataset():
    assert [*seeds_of(0), *seeds_of(1)] == list(range(40))


@pytest.mark.claims
@pytest.mark.parametrize(
    ("leaks", "reported", "fresh"),
    [
        (Switches(), 0.582, 0.603),
        (only("scale"), 0.579, 0.603),
        (only("select"), 0.849, 0.603),
        (only("oversample"), 0.589, 0.603),
        (only("visits"), 0.912, 0.603),
        (only("followup"), 0.919, 0.517),
        (only("oversample", "visits"), 0.945, 0.603),
        (only("scale", "select", "visits", "followup"), 0.969, 0.517),
    ],
)
def test_means_match_the_reference_on_other_datasets(run, leaks, reported, fresh):
    batches = [run(switchboard(leaks, batch)) for batch in (1000, 1001, 1002)]
    assert np.mean([each.reported for each in batches]) == pytest.approx(reported, abs=0.03)
    assert np.mean([each.fresh for each in batches]) == pytest.approx(fresh, abs=0.03)
