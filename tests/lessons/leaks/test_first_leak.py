import numpy as np
import pytest

from lessons.kit.blocks import Recipe, walk
from lessons.kit.text import LANGUAGES
from tests.helpers import captions_of, figure, numbers_in, view_of
from tests.lessons.luck.test_split import plain_run
from tests.scripts import output_of


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_honest_test_lands_on_the_line_and_the_leak_leaps_from_it(scheduler, lang):
    honest, leaky = (view_of(scheduler, f"first-leak?slide={step}", lang) for step in (1, 3))
    assert len(figure(honest, "scores").data["lanes"]) == 1
    lanes = figure(leaky, "scores").data["lanes"][["test", "new"]]
    assert (100 * lanes).round(1).to_numpy().tolist() == [[84.0, 84.3], [94.8, 84.5]]
    assert numbers_in(*captions_of(leaky)) == {"10.3"}


def test_the_patients_stand_on_the_sides_of_a_real_split(scheduler):
    _, _, train, test, _ = plain_run(1, seed=0, copies=2)
    picture = figure(view_of(scheduler, "first-leak?slide=2"), "relatives")
    rows = picture.data["rows"]
    assert set(rows.query("is_test")["row"]) == set(test[test < 18])
    crossing = test[np.isin(test // 2, train // 2)]
    assert set(rows.query("is_leaked")["row"]) == set(crossing[crossing < 18]) != set()
    assert numbers_in(picture.data["heading"]["label"][0]) == {str(len(crossing)), "48"}


def test_the_recipes_score_rises_without_its_repair(scheduler, tmp_path):
    blocks = walk(view_of(scheduler, "first-leak").do)
    (code,) = (block.code for block in blocks if isinstance(block, Recipe))
    repaired, leaky = (
        output_of(each, tmp_path).splitlines()
        for each in (code, code.replace("df = df.drop_duplicates()", ""))
    )
    assert repaired[0] == "569 repeated rows"
    assert float(leaky[1]) > float(repaired[1]) + 0.05
