"""Runs a lesson's script, and checks each value that it prints against the same value on the page.

A printed line passes if the page has it word for word, or if READINGS says where its values stand.
"""

import contextlib
import io
import re
import runpy

from lessons.kit.blocks import Script, walk
from tests.helpers import words_of

NUMBER = r"-?\d+(?:\.\d+)?%?"

# For each script, a printed line and what the page says with its values. `{}` is a value, `{*}` is
# a series of them that stands on consecutive lines of the page, and `…` is any part of a line.
SPREAD = {
    "mean {}, SD {} points": "mean {0}, SD {1} points",
    "range {} points": "range {0} points",
    "mean {}, SD {}": "mean {0}, SD {1}",
    "range {}": "range {0}",
}
LEAK = {
    "leaky {}": "With the leak {0}",
    "honest {}": "Without it {0}",
    "truth {}": "On new data {0}",
    "shipped {}": "the leaky model scores {0}",
}
READINGS = {
    "split": {"k = {}: training {}, test {}, new data {}": "| {0} | {1} | {2} | {3} |"},
    "first_leak": {"Mean test score {}": "tests average {0}", "On new data {}": "data gives {0}"},
    "seed_lottery": {
        "lowest {} (seed {})": ["From {0} to", "Unluckiest: seed {1}"],
        "highest {} (seed {})": [" to {0}: range", "Luckiest: seed {1}"],
        "seed {} scores {}": "={0}`…{1}",
        **SPREAD,
    },
    "one_sample": {
        "{} test rows, worth {} points each": "One of {0} rows is worth {1} points",
        "best to worst: {} rows, {} points": "Worst to best is {0} row…, or {1} points",
        "R² from {} to {}": "R² runs from {0} to {1}",
        "{} rows are never wrong": "never wrong on {0} of the",
        "the worst {} of {} test rows carry {} on average": "worst {0} row… of {1} account for {2}",
    },
    "test_size": {
        "{} training rows, {} test rows": "gives {0} training rows and {1} test rows",
        "mean {}, SD {} points": "average {0}, with an SD of {1} points",
        "range {} points": "a range of {0}",
        "mean {}, SD {}": "average {0}, with an SD of {1}",
        "range {}": "a range of {0}",
    },
    "folds": {
        "first pass: {*}": "{0}",
        "mean {}, SD {} points": "folds score {0} ± {1}",
        "mean {}, SD {}": "folds score {0} ± {1}",
        "training mean {}": "average {0} on their own training rows",
    },
    "compare_models": {
        "means {} and {}": "mean … was {0} (…) and {1} (",
        "p = {}": "interval of the difference…p = {0}",
        "p < {}": "interval of the difference…p < {0}",
    },
    "error_bars": {
        "{} of {} intervals contain the accuracy on new data": "Here {0} of {1} did",
        "average error bar {} points": "Average error bar ±{0} points",
    },
    "leak_": LEAK,
    "nested_cv": {
        "best_score_ {}": "▲ best_score_ {0}",
        "nested {}, SD {} points": ["● Nested {0}", "nested folds score {0} ± {1}"],
        "nested {}": "● Nested {0}",
    },
    "two_ways": {"by_hand {*}": "| … | {0} | … |", "in_one_call {*}": "| … | … | {0} |"},
    "what_to_deploy": {
        "refit: reports {}, new data {}": "nested score | {0} | {1} |",
        "best_fold: reports {}, new data {}": "model and score | {0} | {1} |",
        "three_way: reports {}, new data {}": "Three-way split | {0} | {1} |",
    },
    "search_cost": {
        f"{name}: {{}} fits, test accuracy {{}}": f"{label} | {{0}} | … | {{1}} |"
        for name, label in {
            "full": "Full grid",
            "coarse_to_fine": "Coarse-to-fine",
            "give_up_in_order": "in grid order",
            "give_up_shuffled": "in random order",
        }.items()
    },
    "nested_forest": {
        "AUC {} {'clf__max_depth': {word}, 'clf__min_samples_split': {}, "
        "'clf__n_estimators': {}}": ("| {3} | {1} | {2} | {0} |"),
        "mean {}, SD {}": "nested AUC is {0} ± {1}",
    },
    "winners_curse": {
        "best score {}": "Best…score {0}",
        "best backtest {}": "Best backtest {0}",
        "the winner on new data {}": "Winner…{0}",
        "the average try on new data {}": "Average …{0}",
        "expected from luck {}": "Best expected from luck {0}",
        "the winner next year {}": "Winner, next year {0}",
    },
    "rare_positives": {
        **{
            f"{scorer} {{}}, always no {{}}": f"{heading}: {{0}} against {{1}}"
            for scorer, heading in {
                "accuracy": "| Accuracy",
                "balanced_accuracy": "Balanced accuracy",
                "recall": "Recall",
                "f1": "F1",
                "roc_auc": "AUC",
            }.items()
        },
        "[[ {} {}]": "Ill | {0}<br>caught | {1}<br>missed",
        "[ {} {}]]": "Healthy | {0}<br>false alarms | {1}<br>cleared",
    },
    "case_": {"{word}: reported {}, new data {}": "| `{0}` | {1} | {2} |"},
}


def scripts_of(view):
    return [block for block in walk(view.blocks) if isinstance(block, Script)]


def output_of(code, folder):
    assert not re.search(r"^\s*(from|import) (splitlab|core|lessons|\.)", code, re.MULTILINE)
    path = folder / "script.py"
    path.write_text(code, encoding="utf-8")
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        runpy.run_path(str(path), run_name="__main__")
    return printed.getvalue()


def assert_scripts_print_the_page(view, folder, shorten=None):
    """`shorten` edits a script's loop, to match a view whose studies were cut short."""
    assert scripts_of(view)
    for script in scripts_of(view):
        code = script.code
        for long, short in (shorten or {}).items():
            code = code.replace(long, short)
        assert_page_says(view, script.name, output_of(code, folder))


def assert_page_says(view, name, printed):
    page = words_of(view.blocks) + scorecard_of(view)
    page = re.sub(r"(?<=\d),(?=\d{3})", "", page).replace("**", "").replace("−", "-")
    readings = next((each for start, each in READINGS.items() if name.startswith(start)), {})
    assert printed.strip()
    for line in printed.strip().splitlines():
        line = " ".join(line.replace("[", "[ ").replace("[ [", "[[").split())
        for phrase in phrases_for(line, readings):
            assert re.search(pattern_of(phrase), page, re.IGNORECASE), (
                f"{name} prints {line!r}, but the page does not say {phrase!r}. "
                "If the page words it differently, say how in READINGS."
            )


def scorecard_of(view):
    """The metrics chart puts a score's name beside it, not in its label."""
    tables = [each.table for each in walk(view.see) if getattr(each, "name", "") == "scorecard"]
    rows = [row for table in tables for row in table.itertuples()]
    return "".join(f"\n| {row.metric}: {row.score:.2%} against {row.baseline:.2%}" for row in rows)


def phrases_for(line, readings):
    """What the page must say, if this line is right."""
    for printed, said in readings.items():
        pattern = re.escape(printed)
        for blank, value in ("{}", NUMBER), ("{word}", r"\w+"), ("{*}", ".+"):
            pattern = pattern.replace(re.escape(blank), f"({value})")
        if not (match := re.fullmatch(pattern, line)):
            continue
        if "{*}" in printed:
            return ["…\n".join(said.format(value) for value in match[1].split())]
        return [
            each.format(*match.groups()) for each in ([said] if isinstance(said, str) else said)
        ]
    return [line]


def pattern_of(phrase):
    """No digit or sign may stand next to a value, or 3.5 would be found in -13.57."""
    whole_number = r"(?<![\d.-]){}(?!\.?\d)"
    pieces = re.split(f"((?<!\\w){NUMBER}|…)", phrase)
    return "".join(
        ".*"
        if piece == "…"
        else whole_number.format(re.escape(piece))
        if place % 2
        else re.escape(piece)
        for place, piece in enumerate(pieces)
    )
