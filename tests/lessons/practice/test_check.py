"""The `check` of the cases' notebook, run from the notebook's own cells."""

import pytest

from lessons.practice.cases.lesson import LESSON
from lessons.practice.cases.repairs import FLAWED, setup, to_edit
from tests.helpers import mostly_verified

IMPORTS = """
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import GridSearchCV, GroupKFold, TimeSeriesSplit, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier
"""
FOLDS = "return cross_val_score(model, X, y, {}).mean(), model.fit(X, y)"
# None of these is the repair that the course offers.
OTHER_REPAIRS = {
    "honey": [
        "X, y, model = df.drop(columns='diluted'), df.diluted, RidgeClassifier()",
        FOLDS.format("cv=2"),
    ],
    "voices": [
        "X, y, model = df.iloc[:, :6], df.ill, GaussianNB()",
        FOLDS.format("cv=GroupKFold(3), groups=df.patient"),
    ],
    "gym": [
        "X, y = df[['distance', 'age', 'fee', 'fitness']].values, df.quit",
        "model = GaussianNB().fit(X[:300], y[:300])",
        "return model.score(X[300:], y[300:]), lambda rows: model.predict(rows.values[:, :4])",
    ],
    "orchard": [
        "X, y = df.drop(columns='keeps'), df.keeps",
        "model = GridSearchCV(DecisionTreeClassifier(random_state=0), {'max_depth': [2, 8]}, cv=2)",
        FOLDS.format("cv=3"),
    ],
    "copper": [
        "X, y = df[['month_trend', 'year_trend']][:-10], (df.price.shift(-10) > df.price)[:-10]",
        "model = DecisionTreeClassifier(max_depth=5, random_state=0)",
        FOLDS.format("cv=TimeSeriesSplit(3, gap=10)"),
    ],
    "welds": [
        "df = df[df.source == 'yard']",
        "X, y, model = df.iloc[:, :4], df.cracked, LogisticRegression()",
        FOLDS.format("cv=4"),
    ],
}
GYM = "X, y = df[['distance', 'age', 'fee', 'fitness']], df.quit"


@pytest.fixture
def run(capsys):
    """Runs a cell that ends in a check. Gives whether it passed, and what it said."""

    def run(cell, lang="en"):
        names, (body, _, last) = {}, cell.rpartition("\n")
        exec(f"{setup(LESSON.words(lang))}\n{body}", names)
        return eval(last, names), capsys.readouterr().out

    return run


def cell_of(name, *lines):
    body = "\n    ".join(["df = df.fillna(0)", *lines])
    return f"{IMPORTS}\ndef repair(df):\n    {body}\ncheck({name!r}, repair)"


@pytest.mark.parametrize("name", mostly_verified(FLAWED, "gym"))
def test_only_the_right_one_of_our_versions_passes(run, name):
    case = FLAWED[name]
    for version in "as_written", *case.repairs:
        passes, said = run(to_edit(case, version))
        assert passes == (version == case.right_repair), (version, said)
        assert passes or LESSON.words("en")(f"{name}.hint") in said


@pytest.mark.parametrize("name", mostly_verified(FLAWED, "gym"))
def test_a_repair_that_is_not_ours_passes_unless_its_model_is_blind(run, name):
    passes, said = run(cell_of(name, *OTHER_REPAIRS[name]), "zh")
    assert passes, said
    *lines, last = OTHER_REPAIRS[name]
    blind = "model = DummyClassifier(strategy='constant', constant=1).fit(X, y)"
    passes, said = run(cell_of(name, *lines, blind, last))
    assert (passes, "throws away" in said) == (False, True)


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        ("return 0.75, GaussianNB().fit(X, y)", "the same for every table"),
        ("return y[:99].mean(), GaussianNB().fit(X, y)", "well below"),
        ("return y[:99].mean(), DummyClassifier(strategy='uniform').fit(X, y)", "throws away"),
        ("return 0.75, GaussianNB()", "Return two things"),
        ("return 0.75", "Return two things"),
    ],
)
def test_a_way_round_the_task_is_named(run, ending, expected):
    passes, said = run(cell_of("gym", GYM, ending))
    assert (passes, expected in said) == (False, True)
