import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from lessons.kit.blocks import Folded
from lessons.kit.text import templates
from lessons.practice.reference.lesson import LESSON, MYTHS
from tests.helpers import follow, view_of, words_of


@pytest.mark.parametrize("link", [link for link in MYTHS.values() if link])
def test_each_link_sets_real_controls(link):
    lesson, settings = follow(link)
    given = dict(re.findall(r"(\w+)=([^&]+)", link))
    assert {c.id: c.spell(settings[c]) for c in lesson.controls if c.id in given} == given


def test_every_myth_is_listed_and_links_keep_the_language(scheduler):
    written = {
        key.split(".")[1] for key in templates(LESSON.folder, "zh") if key.startswith("myths.")
    }
    assert written == set(MYTHS)
    assert "(test-size?size=0.9&dataset=breast-cancer&model=logistic&reveal=1&lang=zh)" in words_of(
        view_of(scheduler, "reference", "zh").why
    )


# For each myth with a link: the figures to read on its page, and what must hold of them.
REFUTED_BY = {
    "fixed-seed": ("score from N% to N%", lambda low, high: high - low > 5),
    "one-sample": (
        "One row N points.*The N points between .* are N rows",
        lambda worth, gap, rows: round(gap / worth) == rows,
    ),
    "larger-test": (
        "Testing on 90%.* with an SD of N points.*as low as N at N%",
        lambda sd, lowest, at: sd > lowest and at < 90,
    ),
    "cv-noisier": (
        "± N .mean ± SD.*has an SD of N points, against N for a single",
        lambda fold, mean, split: mean < split < fold,
    ),
    "sd-interval": ("Allowing for luck: N% to", lambda lowest_coverage: lowest_coverage > 95),
    "one-sd": (
        "The gap is N, and the larger .* is N .* p = N",
        lambda gap, sd, p: gap > sd and p > 0.05,
    ),
    "models-do-not-matter": ("against Decision tree: N wins", lambda wins: wins > 190),
    "scaling": ("With the leak N%.*Without it N%", lambda leaky, honest: abs(leaky - honest) < 1),
    "not-nested": ("N of the N scores are identical", lambda same, folds: same == folds),
    "nesting-cost": ("is only N points above the nested", lambda gap: gap < 1),
    "free-shortcuts": (
        r"in grid order \| \d+ \| N% \| \S+ \| N",
        lambda saved, lost: saved > 0 and lost > 10,
    ),
    "always-stratify": (
        r"`StratifiedKFold\(5\)` \| N%.*`ShuffleSplit` \| N%.*`StratifiedKFold\(3\)` \| N%",
        lambda stratified, shuffled, fewer: min(stratified, shuffled) > 20 and fewer == 0,
    ),
    "auc": ("no `predict_proba`.* AUC of N%", lambda auc: auc > 60),
}


@pytest.mark.claims
@pytest.mark.parametrize("myth", [myth for myth, link in MYTHS.items() if link])
def test_a_myths_link_opens_on_figures_that_refute_it(scheduler, myth):
    link, (reading, refutes) = MYTHS[myth], REFUTED_BY[myth]
    named = dict(parse_qsl(urlsplit(link).query))
    in_sight = words_of(
        block
        for block in view_of(scheduler, link).blocks
        if not isinstance(block, Folded) or any(each.id in named for each in block.controls)
    )
    pattern = re.sub(r"\bN\b", r"(\\d+(?:\\.\\d+)?)", reading)
    figures = re.search(pattern, in_sight.replace("**", ""), re.DOTALL)
    assert figures, in_sight
    assert refutes(*map(float, figures.groups()))
