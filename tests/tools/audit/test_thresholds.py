"""Each side of the thresholds in docs/audit.md.

The numbers are literals, so that changing one in the source fails here.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier

from core.errors import InputError
from lessons.practice.audit import words
from lessons.practice.audit.conclusions import verdict
from tests.tables import jittered, noise
from tests.tools.audit.planning import TABLE, finding, plan
from tools.audit import crossing
from tools.audit.checks.columns import missingness, target_copy
from tools.audit.checks.near_copies import find_near
from tools.audit.checks.sizes import small_test_set
from tools.audit.checks.usable_rows import UsableRows
from tools.audit.procedure import Procedure
from tools.audit.questions import checked
from tools.audit.reading.limits import check_bytes, check_shape, check_unpacked
from tools.audit.reading.read import from_frame
from tools.audit.results import AuditAnswers, Estimate
from tools.audit.sampling import drawn, plan_sample
from tools.audit.uncertainty import errs_more, is_drop

MB = 2**20
ANSWERS = AuditAnswers("y")


def numbers(table, *, has_classes=True):
    """The usable rows of a table of numbers, without the cost of reading it."""
    return UsableRows(table.astype(float), dict.fromkeys(table, "number"), "y", has_classes)


def classes_of(*sizes):
    return noise(sum(sizes), 1).assign(y=np.repeat(range(len(sizes)), sizes))


def correlated(y, *correlations):
    """Columns with exactly these correlations with the target."""
    columns = np.c_[y, np.random.default_rng(1).normal(size=(len(y), len(correlations)))]
    along, *across = np.linalg.qr(columns - columns.mean(axis=0)).Q.T
    made = [r * along + (1 - r**2) ** 0.5 * a for r, a in zip(correlations, across, strict=True)]
    return pd.DataFrame(np.transpose(made)).add_prefix("c").assign(y=y)


def filled(counts, each=1000):
    """A column with so many values in each block of rows, and blanks in the rest."""
    return np.concatenate([np.where(np.arange(each) < count, 1.0, np.nan) for count in counts])


@pytest.mark.parametrize(
    ("code", "sizes", "status"),
    [
        ("rare-class", (10, 4), "found"),
        ("rare-class", (10, 5), "clear"),
        ("imbalance", (300, 100), "clear"),
        ("imbalance", (45, 40, 15), "clear"),
        ("imbalance", (301, 100), "found"),
        ("small-test-set", (332, 331), "found"),  # 30% of 663 rows is 199, rounded up
        ("small-test-set", (332, 332), "clear"),
    ],
)
def test_advice_begins_at_five_rows_three_times_the_rows_and_200_test_rows(code, sizes, status):
    assert finding(classes_of(*sizes), code).status == status


@pytest.mark.parametrize(("rows", "status"), [(199, "found"), (200, "clear")])
def test_a_test_file_is_small_under_200_rows(rows, status):
    assert small_test_set(rows, is_given=True).status == status


@pytest.mark.parametrize(
    ("agreeing", "status"), [(879, "clear"), (880, "ask"), (919, "ask"), (920, "found")]
)
def test_a_recoded_target_is_asked_about_from_88_percent_and_found_from_92(agreeing, status):
    y = np.repeat([0, 1], 1000)
    table = pd.DataFrame({"c": y ^ (np.arange(2000) % 1000 >= agreeing), "y": y})
    assert target_copy(numbers(table), (), ANSWERS).status == status


@pytest.mark.parametrize(
    ("correlations", "status"),
    [
        ([0.879], "clear"),
        ([0.881], "ask"),
        ([0.9899], "ask"),
        ([0.9901], "found"),
        ([0.995, 0.949], "found"),
        ([0.995, 0.951], "ask"),
        ([0.99899, 0.96], "ask"),
        ([0.99901, 0.96], "found"),
    ],
)
def test_a_copy_correlates_at_99_percent_or_closer_if_others_come_near(correlations, status):
    table = correlated(noise(300)["x0"].to_numpy(), *correlations)
    assert target_copy(numbers(table, has_classes=False), (), ANSWERS).status == status


@pytest.mark.parametrize(("correlation", "status"), [(0.9899, "ask"), (0.9901, "found")])
def test_a_copy_of_classes_correlates_at_99_percent_too(correlation, status):
    table = correlated(np.arange(1000) % 2, correlation)
    assert target_copy(numbers(table), (), ANSWERS).status == status


@pytest.mark.parametrize(("columns", "status"), [(50, "found"), (51, "clear")])
def test_a_copy_needs_significance_at_one_percent_shared_among_the_columns(columns, status):
    """Ten rows that all agree have p = 0.000197, which is between 1% / 51 and 1% / 50."""
    y = np.arange(10) % 2
    table = pd.DataFrame(np.zeros((10, columns - 1))).add_prefix("x").assign(c=y, y=y)
    assert target_copy(numbers(table), (), ANSWERS).status == status


@pytest.mark.parametrize(
    ("counts", "status"),
    [
        ((300, 499), "clear"),
        ((300, 501), "ask"),
        ((300, 799), "ask"),
        ((300, 801), "found"),
        ((40, 399), "ask"),
        ((40, 401), "found"),
        ((10, 209), "clear"),
        ((10, 211), "found"),
    ],
)
def test_blanks_are_asked_about_from_20_points_and_found_from_50_or_tenfold(counts, status):
    table = pd.DataFrame({"c": filled(counts), "y": np.repeat([0, 1], 1000)})
    assert missingness(numbers(table), ANSWERS).status == status


@pytest.mark.parametrize(("rest", "status"), [(899, "ask"), (901, "found")])
def test_blanks_need_80_points_between_the_quarters_of_a_continuous_target(rest, status):
    table = pd.DataFrame({"c": filled([100, rest, rest, rest]), "y": np.arange(4000)})
    assert missingness(numbers(table, has_classes=False), ANSWERS).status == status


@pytest.mark.parametrize(
    ("blanks", "columns", "status"),
    [(8, "a", "clear"), (9, "a", "found"), (9, "ab", "clear"), (10, "ab", "found")],
)
def test_blanks_in_one_class_need_significance_at_one_percent(blanks, columns, status):
    """Fisher's p is 0.0068, 0.0032 and 0.0015. The 1% is shared by the classes and the columns."""
    table = pd.DataFrame(dict.fromkeys(columns, filled([100 - blanks, 100], 100)))
    assert missingness(numbers(table.assign(y=np.repeat([0, 1], 100))), ANSWERS).status == status


@pytest.mark.parametrize(
    ("rows", "columns", "are_found"),
    [(400, 2, False), (400, 3, True), (150_000, 3, True), (150_001, 3, False)],
)
def test_near_copies_are_sought_with_three_columns_and_up_to_150000_rows(rows, columns, are_found):
    table = noise(rows // 2 + 1, columns)
    twice = pd.concat([table, jittered(table, 1e-5)], ignore_index=True)[:rows]
    assert bool(find_near(numbers(twice))) == are_found


@pytest.mark.parametrize(("steps", "gap"), [(11, 0), (12, 1), (100, 1), (101, 2)])
def test_the_gap_is_one_percent_of_the_time_steps_and_none_under_twelve(steps, gap):
    table = noise(2 * steps, 1).assign(day=np.arange(2 * steps) // 2, y=np.arange(2 * steps) % 2)
    assert plan(table, time="day").plan.final.gap == gap


@pytest.mark.parametrize(
    ("values", "task"),
    [
        (np.arange(10) + 0.5, "classification"),
        (np.arange(11) + 0.5, "regression"),
        (np.arange(11), "regression"),
        (np.repeat(range(5), [9, 59, 120, 120, 112]), "regression"),  # it thins out, as marks do
        (np.repeat(range(5), [10, 58, 120, 120, 112]), "classification"),
        (np.repeat(range(5), [9, 60, 120, 120, 111]), "classification"),
        (np.repeat(range(4), [9, 59, 176, 176]), "classification"),
    ],
)
def test_ten_repeating_values_are_classes_unless_five_or_more_thin_out(values, task):
    assert checked(from_frame(noise(420, 1).assign(y=np.resize(values, 420))), ANSWERS).task == task


def check_target(values):
    checked(from_frame(pd.DataFrame({"x": 0, "y": values})), ANSWERS)


def check_classes(count):
    check_target([f"kind{number}" for number in range(count)] * 3)


@pytest.mark.parametrize(
    ("check", "most", "too_many", "code"),
    [
        (check_classes, 200, 201, "target_unusable"),
        (lambda size: check_target([*range(30), size]), 1e100, 1.001e100, "target_too_large"),
        (check_bytes, 100 * MB, 100 * MB + 1, "too_large"),
        (check_unpacked, 500 * MB, 500 * MB + 1, "unpacks_too_large"),
        (lambda rows: check_shape(rows, 1), 500_000, 500_001, "too_many_rows"),
        (lambda columns: check_shape(1, columns), 10_000, 10_001, "too_many_columns"),
        (lambda rows: check_shape(rows, 100), 300_000, 300_001, "too_many_cells"),
    ],
)
def test_the_limit_itself_is_allowed_and_more_is_refused(check, most, too_many, code):
    check(most)
    with pytest.raises(InputError) as refused:
        check(too_many)
    assert refused.value.code == code


@pytest.mark.parametrize(("slips", "is_number"), [(50, True), (51, False)])
def test_up_to_five_percent_of_words_among_numbers_are_read_as_missing(slips, is_number):
    cells = [f"{number}.5" for number in range(1000 - slips)] + ["unsure"] * slips
    assert (from_frame(pd.DataFrame({"x": cells})).kinds["x"] == "number") == is_number


@pytest.mark.parametrize(
    ("rows", "columns", "is_sampled"),
    [(4000, 2, False), (4001, 2, True), (1000, 2000, False), (1001, 2000, True)],
)
def test_a_table_is_sampled_above_4000_rows_or_1000_if_it_is_wide(rows, columns, is_sampled):
    usable = numbers(pd.DataFrame(np.zeros((rows, columns))).assign(y=np.arange(rows) % 2))
    assert (plan_sample(usable, "accuracy", (), None, None) is not None) == is_sampled


@pytest.mark.parametrize(
    ("metric", "rare"),
    [("balanced_accuracy", 300), ("roc_auc", 300), ("accuracy", 10), ("f1_macro", 10)],
)
def test_a_sample_of_about_4000_rows_keeps_300_of_a_rare_class_or_ten(metric, rare):
    usable = numbers(classes_of(20_000 - rare, rare))
    sample = plan_sample(usable, metric, (), None, None)
    assert np.bincount(usable.y[drawn(usable, sample)]).tolist() == [
        pytest.approx(4000, 0.03),
        rare,
    ]
    assert sample.of_each_class == rare  # the draw is random, so no count shows the other side


@pytest.mark.parametrize(
    ("metric", "before", "after", "is_clear"),
    [
        ("accuracy", 0.5, 0.4901, False),
        ("accuracy", 0.5, 0.4899, True),
        ("neg_mean_absolute_error", -200, -201.99, False),
        ("neg_mean_absolute_error", -200, -202.01, True),
    ],
)
def test_a_clear_drop_is_one_point_or_one_percent_of_an_error(metric, before, after, is_clear):
    assert is_drop(metric, before, after) == is_clear


@pytest.mark.parametrize("paired", [True, False])
@pytest.mark.parametrize(("errors", "is_clear"), [(2.99, False), (3.01, True)])
def test_a_clear_drop_has_losses_worse_by_three_standard_errors(errors, is_clear, paired):
    before, scatter = pd.DataFrame({"y": [0] * 50, "loss": 0.5}), pd.Series([-0.1, 0.1] * 25)
    after = before.assign(loss=0.5 + scatter + errors * scatter.sem())
    assert errs_more("accuracy", before, after, paired=paired) == is_clear


@pytest.mark.parametrize(("mean", "is_cautioned"), [(0.9499, False), (0.95, True)])
def test_a_score_gets_a_word_of_caution_from_95_percent(mean, is_cautioned):
    score, t = Estimate(mean, (0.9, 1.0)), words("en")
    result = replace(plan(classes_of(10, 10)).unscored, baseline=0.5, naive=score, honest=score)
    assert (t("outcome.nearly_perfect") in verdict(result, t)) == is_cautioned


@pytest.fixture
def given(monkeypatch):
    """The most rows that a test file's model is given for each job. It stands in for the forest."""
    given = {}

    class Counting(DummyClassifier):
        def fit(self, X, y):
            given["trained"] = len(X)
            return super().fit(X, y)

        def predict(self, X):
            given["tested"] = max(len(X), given.get("tested", 0))
            return super().predict(X)

    monkeypatch.setattr(crossing, "make_model", lambda *_: Counting())
    return given


def crossed(train, test):
    found, final = plan(classes_of(10, 10)).findings, (Procedure("accuracy"), Estimate(0.5, (0, 1)))
    train, test = from_frame(train), from_frame(test)
    return crossing.crossed(train, test, "test.csv", checked(train, ANSWERS), found, final)[1]


@pytest.mark.parametrize(("others", "are_scored"), [(9, False), (10, True)])
def test_ten_other_test_rows_get_a_score_of_their_own(given, others, are_scored):
    counts = crossed(TABLE[:60], TABLE[40 : 60 + others])
    assert (counts.crossing, counts.other_rows is not None) == (20, are_scored)


def test_a_test_files_model_sees_20000_training_rows_and_5000_test_rows(given):
    table = noise(25_002, 1).assign(x0=np.random.default_rng(0).random(25_002))
    crossed(table[:20_001], table[20_001:])
    assert given == {"trained": 20_000, "tested": 5_000}


def test_a_value_that_is_exactly_on_a_threshold_is_not_lost_to_rounding():
    assert is_drop("accuracy", 0.57, 0.56)
    for counts, status in ([400, 600], "ask"), ([200, 700], "found"):
        table = pd.DataFrame({"c": filled(counts), "y": np.repeat([0, 1], 1000)})
        assert missingness(numbers(table), ANSWERS).status == status
