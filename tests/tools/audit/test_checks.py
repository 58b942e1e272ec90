"""Each check fires on its fault and stays quiet on its look-alike."""

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

from tests.tables import (
    jittered,
    messages,
    noise,
    panel,
    passengers,
    plain,
    recordings,
    visits,
    walk,
)
from tests.tools.audit.planning import NOISE, TABLE, final, finding, plan, with_ids
from tools.audit.results import LEAK_CODES

COARSE = pd.DataFrame(np.random.default_rng(0).integers(3, size=(400, 4)), columns=list("abcy"))
AMOUNT = TABLE.assign(y=TABLE["x0"] + 3 * NOISE)
DAYS = pd.date_range("2020-01-01", periods=len(TABLE))
SHUFFLED_DAYS = DAYS[np.argsort(NOISE)]
PARTS = noise(200).assign(a=lambda t: 50 + 9 * t["x0"].round(1) ** 2, b=np.arange(200) % 17 + 3.5)
SLIP = np.where(np.arange(200) % 40 == 0, 100, 0)
SIZE = (120 + 12 * TABLE["x0"]).round()


@pytest.mark.parametrize(
    ("code", "table", "status", "columns"),
    [
        ("duplicate-rows", with_ids(pd.concat([TABLE, TABLE[:30]])), "found", []),
        ("duplicate-rows", pd.concat([TABLE, TABLE[:1]]), "found", []),
        ("duplicate-rows", COARSE, "ask", []),  # most rows repeat
        ("duplicate-rows", COARSE[:70], "clear", []),
        ("duplicate-rows", pd.concat([noise(50, 12).gt(0)] * 2), "ask", []),
        ("duplicate-rows", TABLE, "clear", []),
        ("duplicate-rows", pd.concat([TABLE[:80]] * 2).assign(saved=DAYS), "found", []),
        ("duplicate-rows", COARSE[:160].assign(saved=DAYS), "clear", []),
        ("duplicate-rows", pd.concat([TABLE, jittered(TABLE, 0.01)]), "found", []),
        ("duplicate-rows", pd.concat([TABLE, jittered(TABLE[:15], 0.01)]), "found", []),
        ("duplicate-rows", jittered(pd.concat([noise(40, 30)] * 12), 0.2), "found", []),
        ("duplicate-rows", visits(), "clear", []),
        ("duplicate-rows", noise(500, 3).cumsum().assign(y=noise(500)["y"]), "clear", []),
        ("duplicate-rows", (noise(900, 3) * [3, 3, 3, 1]).round(), "clear", []),
        ("duplicate-rows", passengers(), "ask", []),
        (
            "duplicate-rows",
            pd.concat([messages(), messages()[:9]]).assign(n=NOISE[:69]),
            "found",
            [],
        ),
        ("duplicate-rows", messages().assign(n=NOISE[:60]), "clear", []),
        ("repeated-groups", recordings(), "ask", ["file"]),
        ("repeated-groups", recordings("P{}V{}"), "ask", ["file"]),
        ("repeated-groups", recordings("{1}_{0}.png"), "ask", ["file"]),
        (
            "repeated-groups",
            TABLE.assign(n=[f"b{i // 8}_{i}" for i in range(160)]),
            "not-checked",
            [],
        ),
        ("repeated-groups", panel(), "ask", ["shop"]),
        (
            "repeated-groups",
            panel(6, 60, "year").assign(
                month=lambda t: t["year"] % 12, year=lambda t: 2000 + t["year"] // 12
            ),
            "ask",
            ["shop"],
        ),
        (
            "repeated-groups",
            TABLE.assign(day=DAYS.repeat(8)[:160], kind=(NOISE * 9).round()),
            "not-checked",
            [],
        ),
        (
            "repeated-groups",
            TABLE.assign(year=np.arange(160) // 12, month=np.arange(160) % 12),
            "not-checked",
            [],
        ),
        (
            "repeated-groups",
            AMOUNT[["x0", "y"]].assign(mm=SIZE, twice=2 * SIZE + NOISE),
            "not-checked",
            [],
        ),
        ("repeated-groups", TABLE.assign(patient_id=np.arange(160) % 145), "ask", ["patient_id"]),
        ("time-order", panel(), "ask", ["wave"]),
        (
            "time-order",
            TABLE.assign(createdAt=SHUFFLED_DAYS.as_unit("s").astype(int)),
            "ask",
            ["createdAt"],
        ),
        ("time-order", TABLE.assign(d=SHUFFLED_DAYS.strftime("%Y%m%d").astype(int)), "ask", ["d"]),
        ("time-order", TABLE.assign(revenue=1e9 + 5e8 * NOISE), "not-checked", []),
        ("time-order", TABLE.assign(wait_time=90 * NOISE, birth_date=DAYS), "not-checked", []),
        ("target-copy", PARTS.assign(y=PARTS["a"] + PARTS["b"] + SLIP), "found", ["b", "a"]),
        ("target-copy", PARTS.assign(y=(PARTS["a"] / PARTS["b"]).round(2)), "found", ["a", "b"]),
        (
            "target-copy",
            PARTS.assign(y=PARTS["x1"] + PARTS["x2"] + PARTS["x3"] + np.sin(range(200)) / 3),
            "clear",
            [],
        ),
        ("target-copy", noise(30, 200).assign(y=NOISE[:30]), "clear", []),
        ("target-copy", TABLE.assign(y=TABLE["x2"] > 1), "found", ["x2"]),
        ("target-copy", TABLE.assign(y=np.digitize(TABLE["x2"], [-0.5, 0.7])), "found", ["x2"]),
        ("target-copy", TABLE.assign(c=(NOISE * 6).round(), y=NOISE > 0.75), "found", ["c"]),
        ("target-copy", AMOUNT.assign(c=np.where(AMOUNT["y"] > 2, "high", "low")), "found", ["c"]),
        ("target-copy", TABLE.assign(c=1.6 * TABLE["y"] + NOISE), "ask", ["c"]),
        (
            "missingness",
            TABLE.assign(c=np.where((TABLE["y"] == 1) & (NOISE < 0.2), NOISE, np.nan)),
            "found",
            ["c"],
        ),
        (
            "missingness",
            TABLE.assign(c=np.where((TABLE["y"] == 1) & (NOISE < 0.2), np.nan, NOISE)),
            "found",
            ["c"],
        ),
        (
            "missingness",
            TABLE.assign(c=np.where((TABLE["y"] == 1) & (NOISE < 0.03), NOISE, np.nan)),
            "clear",
            [],
        ),
        (
            "identifier",
            TABLE.sort_values("y").assign(n=[f"P{i:03}" for i in range(160)]),
            "found",
            ["n"],
        ),
        ("repeated-groups", visits(), "ask", ["subject"]),
        ("repeated-groups", visits(name="q7"), "ask", ["q7"]),
        ("repeated-groups", TABLE.assign(students=(90 * NOISE).round()), "not-checked", []),
        ("repeated-groups", TABLE.assign(n_customer=(90 * NOISE).round()), "not-checked", []),
        ("repeated-groups", visits().assign(patients=np.arange(400) % 99), "ask", ["subject"]),
        ("repeated-groups", TABLE.assign(user_ids=(90 * NOISE).round()), "ask", ["user_ids"]),
        ("repeated-groups", TABLE.assign(age=(20 + 30 * NOISE).round()), "not-checked", []),
        ("time-order", walk(), "ask", ["when"]),
        ("time-order", TABLE.assign(Year=2000 + np.arange(160) // 12), "ask", ["Year"]),
        (
            "time-order",
            walk().assign(when=lambda t: t["when"].where(t["y"] > t["y"].median())),
            "not-checked",
            [],
        ),
        ("repeated-groups", visits(name="patient_no"), "ask", ["patient_no"]),
        (
            "repeated-groups",
            TABLE.assign(mark=(60 * NOISE).round(), y=NOISE > 0.51),
            "not-checked",
            [],
        ),
        ("time-order", TABLE, "not-checked", []),
        ("target-copy", TABLE.assign(c=TABLE["y"].map({0: "no", 1: "yes"})), "found", ["c"]),
        ("target-copy", TABLE.assign(c=TABLE["y"] ^ (NOISE < 0.04)), "found", ["c"]),
        ("target-copy", TABLE.assign(c=100 * TABLE["y"] + NOISE), "found", ["c"]),
        ("target-copy", AMOUNT.assign(c=1.2 * AMOUNT["y"] + 0.05 * TABLE["x1"]), "found", ["c"]),
        ("target-copy", TABLE.assign(c=4 * TABLE["y"] + plain(seed=1)["x5"]), "ask", ["c"]),
        ("target-copy", AMOUNT, "clear", []),
        ("target-copy", AMOUNT.assign(c=AMOUNT["y"] + NOISE[::-1] / 2), "found", ["c"]),
        (
            "target-copy",
            AMOUNT.assign(c=AMOUNT["y"] + NOISE[::-1] / 2, d=AMOUNT["y"] + np.sin(range(160)) / 2),
            "ask",
            ["c", "d"],
        ),
        (
            "missingness",
            TABLE.assign(c=np.where(TABLE["y"] ^ (NOISE < 0.1), NOISE, np.nan)),
            "found",
            ["c"],
        ),
        ("missingness", TABLE.assign(c=np.where(NOISE < 0.5, NOISE, np.nan)), "clear", []),
        ("identifier", with_ids(TABLE.sort_values("y"), "row"), "found", ["row"]),
        ("identifier", with_ids(AMOUNT.sort_values("y")), "found", ["id"]),
        ("identifier", with_ids(TABLE), "clear", ["id"]),
        ("sorted-rows", TABLE.sort_values("y"), "ask", []),
        ("sorted-rows", AMOUNT.sort_values("y"), "ask", []),
        ("sorted-rows", TABLE, "clear", []),
        ("rare-class", plain(100, share=0.03), "found", ["y"]),
        ("rare-class", TABLE, "clear", []),
        ("rare-class", AMOUNT, "not-checked", []),
        ("imbalance", plain(share=0.1), "found", ["y"]),
        ("imbalance", TABLE, "clear", []),
        ("small-test-set", TABLE, "found", []),
        ("small-test-set", plain(700), "clear", []),
    ],
)
def test_status(code, table, status, columns):
    found = finding(table, code)
    assert (found.code, found.status, sorted(found.columns)) == (code, status, sorted(columns))


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits", "diabetes", "noise"])
def test_clean_data_has_no_leak(name):
    if name == "noise":
        table = plain(60, delta=0, columns=500)
    else:
        table = getattr(datasets, f"load_{name}")(as_frame=True).frame.rename(
            columns={"target": "y"}
        )
    leaks = {
        each.code: each.status for each in plan(table).findings.listed() if each.code in LEAK_CODES
    }
    assert "found" not in leaks.values()
    assert leaks["repeated-groups"] == "not-checked"


def test_copies_of_one_class_and_conflicting_labels_are_counted_apart():
    flipped = TABLE[TABLE["y"] == 0][:5].assign(y=1)
    table = pd.concat([TABLE, TABLE[TABLE["y"] == 1][:20], flipped])
    evidence = finding(table, "duplicate-rows").evidence
    assert (evidence["copies"], evidence["conflicts"], evidence["only_class"]) == (20, 10, "1")


def test_naming_an_id_splits_by_the_person_inside_it():
    made = final(recordings(), group="file")
    person = made.rows["file"].str[:9]
    assert len(set(made.family)) == 30
    for train, test in made.splits:
        assert not set(person.iloc[train]) & set(person.iloc[test])


def test_near_copies_are_counted_shown_and_kept_together():
    table = pd.concat([TABLE, jittered(TABLE[:40], 0.01)])
    evidence = finding(table, "duplicate-rows").evidence
    assert (evidence["copies"], evidence["near_copies"]) == (0, 40)
    assert evidence["examples"] == [[1, 161], [2, 162], [3, 163]]
    family = final(table).family
    assert (family[:40] == family[160:]).all()


def test_a_species_that_stands_apart_is_not_a_cut():
    iris = datasets.load_iris(as_frame=True)
    assert finding(iris.data.assign(y=iris.target == 0), "target-copy").status == "ask"
