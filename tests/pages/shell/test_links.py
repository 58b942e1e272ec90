"""The address bar and the visitor's settings, without a browser."""

import pytest

from pages.shell.work import shared_scheduler
from tests.pages.driving import address, go, markdown_of, page_at


@pytest.fixture(scope="module", autouse=True)
def close_workers():
    yield
    shared_scheduler().close()
    shared_scheduler.cache_clear()


def visit(path, **query):
    return go(page_at(path), query)


def test_nothing_gives_the_answer_away_before_the_guess():
    page = visit("seed-lottery")
    assert "How many percentage points" in markdown_of(page)
    assert "6.43" not in markdown_of(page)
    (scene,) = page.get("vega_lite_chart")
    assert "212 malignant" in scene.proto.alt


def test_the_link_spells_out_every_value_and_follows_the_controls():
    page = visit("test-size", reveal="1", size="0.123456")
    expected = {"lang": "en", "dataset": "breast-cancer", "model": "logistic", "guess": "none"}
    assert address(page).items() >= (expected | {"size": "0.1", "reveal": "1"}).items()
    page.select_slider[0].set_value(0.5).run()
    assert address(page)["size"] == "0.5"
    assert page.query_params["size"] in ("0.5", ["0.5"])


def test_a_bad_value_falls_back_with_a_notice_that_does_not_repeat_it():
    page = visit("seed-lottery", reveal="1", seed="inf", model="![x](y)", draws="10")
    assert "the default is used for: `seed`, `model`" in markdown_of(page)
    assert "![x]" not in markdown_of(page)
    assert address(page).items() >= {"seed": "0", "model": "logistic", "draws": "10"}.items()
