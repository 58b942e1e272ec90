"""A teacher's own table, from the command line to the numbers on the projector and the phones."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from benchmarks import rig
from tests.browser.conftest import COMMAND
from tests.browser.steps import expect_address, open_room, settle, try_it
from tests.courses import MARKUP, birds, houses, lessons_text, write_course

pytestmark = pytest.mark.verify

TEXT = lessons_text("seed-lottery") + f"note = '{MARKUP}'\n" + lessons_text("first-leak")


def plain_scores(file, numbers, category, model):
    """The 200 splits as a student would write them, with nothing of ours."""
    table = pd.read_csv(file)
    X, y = table[[*numbers, category]], table.iloc[:, -1]
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numbers),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), [category]),
    )
    pipeline, scores = make_pipeline(prepare, model), []
    for seed in range(200):
        X_train, X_test, y_train, y_test = train_test_split(
            X, y, test_size=0.3, random_state=seed, stratify=None if y.dtype == float else y
        )
        scores.append(pipeline.fit(X_train, y_train).score(X_test, y_test))
    return np.array(scores)


@pytest.mark.parametrize(
    ("table", "numbers", "category", "model", "form", "metric"),
    [
        (houses(), ["area", "age"], "district", Ridge(), "{:.3f}", "R²"),
        (
            birds(),
            ["wing", "mass"],
            "shore",
            LogisticRegression(max_iter=5000),
            "{:.2%}",
            "accuracy",
        ),
    ],
    ids=["regression", "three-classes"],
)
def test_the_lottery_on_a_teachers_table_gives_the_numbers_of_scikit_learn(
    visit, cache_folder, tmp_path, table, numbers, category, model, form, metric
):
    table = table.rename(columns={table.columns[-1]: "<b>*y*</b>"})
    course = write_course(tmp_path, TEXT, table=table, title=MARKUP)
    scores = plain_scores(tmp_path / "table.csv", numbers, category, model)
    shown = form.format
    with rig.serving(cache_folder, [*COMMAND[:-1], "--course", str(course), "--port"]) as server:
        teacher = visit("", at=server.url)
        expect(teacher.locator("h1")).to_have_text(MARKUP)
        expect(teacher).to_have_title(MARKUP)
        settle(teacher)
        teacher.get_by_role("link", name="Start the course").click()
        expect_address(teacher, "seed-lottery", dataset="course")
        expect(teacher.locator(".st-key-top .lab-card")).to_have_text(MARKUP)
        expect(teacher.locator(".st-key-scene")).to_contain_text("“<b>*y*</b>”")

        code, students = open_room(teacher), []
        for seed in "12":
            students.append(visit(f"room?code={code}", at=server.url, viewport=rig.PHONE))
            expect(students[-1].locator(".lab-stats b")).to_have_text([seed, "?"])
            expect(students[-1].locator(".lab-stats")).to_contain_text(f"Your {metric}")
        teacher.keyboard.press("Escape")  # the menu covers the board
        teacher.get_by_role("button", name="Class scores").click()
        for seed, student in enumerate(students, 1):
            expect(student.locator(".lab-stats b")).to_have_text([str(seed), shown(scores[seed])])
        low, high = map(shown, sorted(scores[1:3]))
        expect(teacher.locator(".st-key-room-board")).to_contain_text(f"from {low} to {high}")
        expect(teacher.locator(".st-key-room-board .mark-symbol path")).to_have_count(2)

        teacher.get_by_role("button", name="Skip the guess").click()
        try_it(teacher)
        teacher.get_by_text("All 200").click()
        low, high = shown(scores.min()), shown(scores.max())
        sentence = teacher.locator(".st-key-see .lab-sentence")
        expect(sentence).to_contain_text(f"From {low} to {high}")
        expect(sentence).to_contain_text(f"mean {shown(scores.mean())}")
        settle(teacher)
        teacher.locator(".st-key-onward a").click()
        expect_address(teacher, "first-leak")
        for page in teacher, *students:
            page.close()
    assert f"The lessons use {len(table)} rows of table.csv" in server.log.read_text()
    assert "Traceback" not in server.log.read_text()
