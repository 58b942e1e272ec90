import re

import pytest

from lessons.choosing.nested_cv.controls import CANDIDATES
from lessons.choosing.nested_cv.experiments.penalty import PARAMETER
from lessons.kit.blocks import Stats, walk
from tests.helpers import sentence_of, view_of, words_of
from tests.scripts import assert_scripts_print_the_page


def test_the_search_on_real_data_is_right_and_silent_in_this_scikit_learn(scheduler, tmp_path):
    """1.10 renamed the parameter, and warns about the old name. Here a warning is an error."""
    view = view_of(scheduler, "nested-cv?preset=breast-cancer&topic=loop", tasks=2)
    words = words_of(view.blocks)
    assert all(each in words for each in ("98.07%", "97.72% ± 0.78", f"`clf__{PARAMETER}="))
    assert ("alpha" in words) == (PARAMETER == "alpha") != ("`C`" in words)
    assert_scripts_print_the_page(view, tmp_path)


@pytest.mark.claims
@pytest.mark.parametrize("count", CANDIDATES.options)
def test_at_every_stop_the_gap_is_that_of_the_numbers_shown(scheduler, count):
    for place, method in enumerate(["leaky", "nested"]):
        view = view_of(scheduler, f"nested-cv?candidates={count}&method={method}")
        (stats,) = (block for block in walk(view.see) if isinstance(block, Stats))
        shown = [float(stat.value.rstrip("%")) for stat in stats.items]
        sentence = sentence_of(view)
        assert re.findall(r"([\d.]+) points", sentence) == [f"{abs(shown[place] - shown[2]):.1f}"]
        assert ("points above" in sentence) == (method == "leaky" and count > 1)
