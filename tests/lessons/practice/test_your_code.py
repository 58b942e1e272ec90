import contextlib
import io
import json
from html import unescape

import pytest

from lessons.kit.text import LANGUAGES
from lessons.practice.check import SAMPLES, sample, wording, words
from lessons.practice.check.costs import LEAKS, Cost, cost
from lessons.practice.check.report import html_report
from lessons.practice.check.summary import text_summary
from tests.helpers import follow, view_of, words_of
from tests.shortening import shortened
from tests.tools.check.checking import HEAD, IDIOMS, SCORE, SPLIT, checked, mistakes
from tools.check import results
from tools.check.run import check

COSTS = dict.fromkeys(LEAKS.values(), Cost(70.0, 69.9)).get


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_finding_is_worded_and_leads_to_a_step(lang):
    reports = [checked(code) for code, _ in IDIOMS.values()]
    said = text_summary(reports, COSTS, lang) + html_report(reports, COSTS, lang)
    assert "+0.1" in said
    for report in reports:
        for finding in report.findings:
            card = wording.card(finding, report, COSTS, words(lang))
            lesson, s = follow(card.link.removesuffix(f"&lang={lang}"))
            assert lesson.step(s)
            assert "“”" not in card.sentence
            compile(card.repair, "repair", "exec")


def test_a_cost_is_the_catalogues(scheduler):
    with shortened(2):
        found = scheduler.finish(lambda fetch: cost("scaling", fetch))
    page = words_of(view_of(scheduler, "leak-catalogue?leak=scaling", tasks=2).see)
    assert f"With the leak {found.leaky:.1f}%" in page
    assert f"Without it {found.honest:.1f}%" in page


def test_the_samples_have_what_was_put_in_and_their_output_is_real():
    reports = [check(sample(name), file) for name, file in SAMPLES.items()]
    assert list(map(mistakes, reports)) == [["oversampling", "preprocessing"], ["test-tuning"], []]
    names = {}
    for cell in json.loads(sample("tuned"))["cells"]:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(cell["source"], names)
        assert printed.getvalue() == "".join(each["text"] for each in cell["outputs"])


def test_a_score_is_turned_into_rows():
    said = wording.worth(results.Tested(1, 61, [54, 50, 40], 0), checked(""), words("en"))
    for part in (
        "54 of 61 test rows",
        "1.6 points",
        "78.2% to 94.3%",
        "inside that interval: 82.0%",
        "below that interval: 65.6%",
    ):
        assert part in said


def test_silence_is_never_called_sound():
    assert "says nothing about whether" in text_summary([checked("x = 1")], COSTS, "en")
    said = text_summary([checked(f"{HEAD}{SPLIT}\n{SCORE}")], COSTS, "en")
    assert "does not prove" in said
    assert "/your-data" in said


def test_code_and_names_stay_text():
    awkward = "<img src=x>\x1b[2J"
    code = f'{HEAD}X = scale(X[["{awkward}"]])  # {awkward}\n{SPLIT}\n{SCORE}'
    reports = [check(code.encode(), f"{awkward}.py")] * 2
    page = html_report(reports, COSTS, "en")
    assert ("<img" in page, "<img src=x>" in unescape(page)) == (False, True)
    assert "\x1b" not in text_summary(reports, COSTS, "en")


@pytest.mark.parametrize(
    ("idiom", "step"),
    [
        ("a scaler by hand", "StandardScaler()"),
        ("filled by town", "SimpleImputer()"),
        ("fitted anew on the test rows", "scaler.fit"),
        ("selected first", "SelectKBest(k=5)"),
        ("selected by a forest", "SelectKBest()"),
        ("resampled by hand", "RandomOverSampler()"),
        ("filled by class", "TargetEncoder()"),
    ],
)
def test_a_repair_keeps_what_the_step_was_for(idiom, step):
    assert step in wording.repair(checked(IDIOMS[idiom][0]).findings[0])
