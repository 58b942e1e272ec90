"""What users have written against, or stored with, the releases 5b6a149 and 8ee5c40.

Everything is written out as a literal, so that renaming a thing in the code cannot rename it here
too. A later release may add to these, and must never take from them.
"""

import inspect
import json
import re
from functools import cache

import pytest
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier

from cli import audit, export, serve, warm
from lessons.courses.definition import WHOLE
from lessons.courses.reading import load
from lessons.export import folder, words
from lessons.export.files import file_names
from lessons.kit import report
from lessons.kit.answers import Answers
from lessons.kit.setups import DATASET
from tests.courses import houses
from tests.helpers import LESSONS, follow
from tests.library import splitlab
from tests.pages.driving import go, page_at, recalling
from tools.audit.samples import sample_csv

SIGNATURES = {
    "audit": "table, target, *, group=None, time=None, n_jobs=None, test=None",
    "compare": "estimators, X, y, *, cv=None, groups=None, scoring=None, n_jobs=None",
    "fold_scores": "estimator, X, y, *, cv=None, groups=None, scoring=None, n_jobs=None",
    "leak": "name, *, seed=0, n_jobs=None, **dials",
    "nested_cv": (
        "estimator, param_grid, X, y, *, inner_cv=None, outer_cv=None, groups=None, "
        "scoring=None, n_jobs=None"
    ),
    "sample_worth": "n_rows, test_size",
    "split_spread": (
        "estimator, X, y, *, test_size=0.3, seeds=range(200), scoring=None, n_jobs=None"
    ),
}

COMMAND_LINES = [
    "--port 9000 --no-browser --classroom",
    "--port 9000 --course course.toml",
    "export out --lang zh",
    "export out --lang en",
    "export out --course course.toml",
    "warm",
    "warm --course lecture",
    "audit t.csv --target y --group g --time t --gap 2 --unknown a --unknown b --keep c",
    "audit t.csv --target y --no-group --no-time --order-is-time --keep-duplicates",
    "audit t.csv --target y --task classification --metric roc_auc --type a=number",
    "audit t.csv --target y --task regression --decimal . --date-order mdy --lang en",
    "audit t.csv --target y --encoding gb18030 --separator tab --decimal , --date-order dmy",
    "audit t.csv --target y --test u.csv",
    "audit t.xlsx --target y --sheet s --header-row 2",
    "audit t.csv --target y --json --html r.html --script s.py --lang zh --fail-on-leak",
]

# The values of each parameter of a link, with its default first. Of a number, also its ends.
SETUP = {
    "dataset": "breast-cancer wine digits small imbalanced diabetes",
    "model": "logistic knn tree forest svm",
}
SIZES = "0.3 0.05 0.1 0.15 0.2 0.25 0.35 0.4 0.45 0.5 0.55 0.6 0.65 0.7 0.75 0.8 0.85 0.9"
DIALS = {
    "no-test-set": {"depth": "32 1 2 4 8"},
    "scaling": {"decades": "2 0 1 3"},
    "imputation": {"missing": "0.4 0.0 0.1 0.2 0.6"},
    "selection": {"columns": "5000 100 200 500 1000"},
    "oversampling": {"positives": "0.1 0.2 0.3 0.4 0.5"},
    "target-encoding": {"levels": "400 2 10 50 200"},
    "duplicates": {"copied": "1.0 0.0 0.25 0.5 0.75"},
    "augmentation": {"copies": "5 0 1 2 3"},
    "groups": {"noise": "0.3 0.6 1.0 2.0 4.0"},
    "time": {"horizon": "20 1 2 5 10"},
    "proxy": {"agreement": "0.95 0.5 0.65 0.8 1.0"},
    "sampling-bias": {"separation": "3.5 1.5 2.0 2.5 3.0"},
    "test-tuning": {"candidates": "100 1 3 10 30"},
    "best-score": {"candidates": "24 1 3 6 12"},
    "seed-picking": {"tries": "100 1 3 10 30"},
}
SUSPECTS = {
    "honey": "no-test-set selection seed-picking",
    "voices": "groups no-test-set test-tuning",
    "parcels": "proxy target-encoding no-test-set",
    "gym": "groups test-tuning proxy",
    "orchard": "no-test-set test-tuning sampling-bias",
    "copper": "scaling proxy time",
    "seedlings": "seed-picking no-test-set groups",
    "welds": "sampling-bias proxy selection",
}


def guess(options):
    return {"guess": f"none {options}", "reveal": "0 1"}


LINKS = {
    "split?": {
        "splits": "0 1 2 25 49 50",
        "play": "0 1",
        "neighbours": "1 3 5 9 15 25",
        **guess("all nearly-all most half"),
    },
    "first-leak?": {"copy": "0 1", **guess("test new both neither")},
    "seed-lottery?": {
        "draws": "200 1 10 50",  # a link that names no count plays on to the full pile
        "seed": "0 4294967295",
        **SETUP,
        **guess("under-1 about-2 about-6 over-20"),
    },
    "one-sample?": {
        "size": SIZES,
        "a": "95.0 0.0 93.57 100.0",
        "b": "96.0 0.0 93.57 100.0",
        "rows": "500 1 10000000",
        **SETUP,
        **guess("tiny all-rows test-rows several"),
    },
    "test-size?": {"size": SIZES, **SETUP, **guess("tenth usual most nearly-all")},
    "folds?": {
        "k": "10 2 3 4 5 6 7 8 9 11 12 13 14 15 16 17 18 19 20",
        "repeats": "1 2 3 4 5 6 7 8 9 10",
        "stratified": "1 0",
        "shuffled": "1 0",
        "train": "0 1",
        **SETUP,
        **guess("more same less zero"),
    },
    "compare-models?": {
        "seed": "0 199",
        "a": "logistic knn tree forest svm",
        "b": "svm logistic knn tree forest",
        "dataset": SETUP["dataset"],
        **guess("always mostly half chance"),
    },
    "error-bars?": {
        "rule": "plain sd corrected wilson",
        "scheme": "10x10 10-folds 30-splits",
        **guess("all promised most half"),
    },
    "leakage?": {
        **dict.fromkeys(["scale", "select", "oversample", "visits", "followup"], "0 1"),
        "batch": "0 999",
        **guess("scale select oversample same"),
    },
    "leak-catalogue?": {"leak": " ".join(["all", *DIALS])},
    **{
        f"leak-catalogue?leak={name}": {"leaky": "1 0", **dial, **guess("nothing some much most")}
        for name, dial in DIALS.items()
    },
    "nested-cv?": {
        "method": "leaky nested",
        "candidates": "24 1 3 6 12",
        "preset": "best-score breast-cancer",
        "topic": "steps loop ship splitters cost tutorial",
        "fold": "1 2 3 4 5",
        "step": "lock split tune refit score",
        "structure": "groups classes time",
        "run": "0 1",
        **guess("lower same little much"),
    },
    "winners-curse?": {
        "scene": "seed settings leaderboard backtest",
        "tries": "100 1 3 10 30",
        **guess("all half nothing worse"),
    },
    "metrics?": {
        "tune": "accuracy balanced-accuracy recall f1 auc",
        "judge": "balanced-accuracy accuracy recall f1 auc",
        "topic": "few-positives auc",
        **guess("nearly-all most half few"),
    },
    "cases?": {"case": " ".join(["all", *SUSPECTS])},
    **{f"cases?case={name}": guess(f"{each} sound") for name, each in SUSPECTS.items()},
    "reference?": {},
}

FINDINGS = {
    "duplicate-rows": "copies conflicts by_chance only_class overruled",
    "repeated-groups": "",
    "time-order": "",
    "target-copy": "strength suspects overruled",
    "missingness": "filled suspects overruled",
    "identifier": "strength overruled",
    "sorted-rows": "",
    "rare-class": "",
    "imbalance": "majority share",
    "small-test-set": "n_test points",
}

# Each problem that a browser may have stored: its right options, a bar, and its wrong ones.
PROBLEMS = {
    "split/report": "test | middle train",
    "split/overfit": "a | b neither",
    "seed-lottery/report": "mean | best worst",
    "seed-lottery/change": "unknown | helps useless",
    "one-sample/gap": "tested | all points",
    "one-sample/step": "row | decimal point",
    "test-size/rows": "large | same small",
    "test-size/final": "better | same worse",
    "folds/turns": "rest | all fold",
    "folds/steady": "either | below inside",
    "first-leak/repair": "before | each-side folds",
    "first-leak/expect": "after | before worse",
    "leakage/people": "grouped | more-folds nothing stratified",
    "leakage/late": "drop | date pipeline price",
    "nested-cv/choose": "search | nothing refit",
    "nested-cv/report": "nested | best-fold best-score",
    "honey/flaw": "selection | no-test-set seed-picking sound",
    "honey/line": "select | fill fit model score selector split x y",
    "honey/repair": "pipeline | fewer folds",
    "voices/flaw": "groups | no-test-set sound test-tuning",
    "voices/line": "split | apply fill fit model names scale scaler score",
    "voices/repair": "grouped | duplicates stratify",
    "parcels/flaw": "sound | no-test-set proxy target-encoding",
    "gym/flaw": "proxy | groups sound test-tuning",
    "gym/line": "x | apply fill fit model scale scaler score split y",
    "gym/repair": "drop | forward pipeline",
    "orchard/flaw": "test-tuning | no-test-set sampling-bias sound",
    "orchard/line": "best score | fit grid list loop model split x y",
    "orchard/repair": "validate | average resplit",
    "copper/flaw": "time | proxy scaling sound",
    "copper/line": "split | dropna fit later model score x y",
    "copper/repair": "forward | folds sort",
    "seedlings/flaw": "sound | groups no-test-set seed-picking",
    "welds/flaw": "sampling-bias | proxy selection sound",
    "welds/line": "source split | apply fill fit model names scale scaler score",
    "welds/repair": "yard | larger mixed",
    "compare-models/two-splits": "folds | higher own-seeds same-seed",
    "compare-models/p-value": "luck | better chance equal",
    "error-bars/repeats": "nothing | better leak surer",
    "error-bars/narrower": "rows | lower rerun seed",
    "leak-catalogue/photos": "originals | exact folds",
    "leak-catalogue/refund": "without | date pipeline",
    "winners-curse/report": "test | best mean retry",
    "winners-curse/forecast": "between | below more same",
    "metrics/baseline": "unknown | most none same",
    "metrics/recall": "recall | flagged precision",
    "one-sample/square": "squared | ratio same",
    "one-sample/spread": "wide | narrow same",
}

DONE_COOKIE = "seed-lottery.one-sample.leak-catalogue.your-data"

COURSE_FILE = """
title = { en = "Statistics 201, week 7", zh = "统计学，第七周" }

[data]
file = "houses.csv"
target = "price"
drop = ["listing_id", "age"]

[[lesson]]
page = "seed-lottery"
settings = { model = "forest", draws = 10, reveal = true }
note = { en = "Compare with your homework.", zh = "和作业比一比。" }
minutes = 10

[[lesson]]
page = "leak-catalogue"
settings = { leak = "augmentation", copies = 2 }
note = "One note for both languages."

[[lesson]]
page = "your-data"
"""

# Each checksum is that of the text "old". The first record is from 5b6a149. The second is from
# 8ee5c40, whose export was interrupted, so that one file has two.
EXPORT_RECORDS = [
    """{
 "written by splitlab export": {
  "index.html": ["cba06b5736faf67e54b07b561eae94395e774c517a7d910a54369e1263ccfbd4"],
  "notebooks/01-seed-lottery.ipynb": [
   "cba06b5736faf67e54b07b561eae94395e774c517a7d910a54369e1263ccfbd4"
  ]
 }
}""",
    """{
 "written by splitlab export": {
  "index.html": [
   "11507a0e2f5e69d5dfa40a62a1bd7b6ee57e6bcd85c67c9b8431b36fff21c437",
   "cba06b5736faf67e54b07b561eae94395e774c517a7d910a54369e1263ccfbd4"
  ],
  "notebooks/01-split.ipynb": ["cba06b5736faf67e54b07b561eae94395e774c517a7d910a54369e1263ccfbd4"],
  "guide.html": ["cba06b5736faf67e54b07b561eae94395e774c517a7d910a54369e1263ccfbd4"],
  "students.zip": ["cba06b5736faf67e54b07b561eae94395e774c517a7d910a54369e1263ccfbd4"]
 }
}""",
]


def assert_has(thing, names):
    """`thing` has each of these attributes or, if it is a collection, holds each name."""
    present = thing if isinstance(thing, dict | list) else dir(thing)
    assert [name for name in names.split() if name not in present] == []


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_function_takes_the_same_arguments(name):
    assert name in splitlab.__all__
    released = inspect.signature(eval(f"lambda {SIGNATURES[name]}: None")).parameters
    present = inspect.signature(getattr(splitlab, name)).parameters
    kept = [each.replace(annotation=each.empty) for each in present.values()]
    assert [each for each in kept if each.name in released] == list(released.values())
    for added in (each for each in kept if each.name not in released):
        assert added.kind is added.KEYWORD_ONLY
        assert added.default is not added.empty


def test_the_results_have_the_same_attributes_and_columns():
    tree, (X, y) = DecisionTreeClassifier(random_state=0), load_iris(return_X_y=True)
    comparison = splitlab.compare({"a": tree, "b": tree}, X, y, cv=2)
    for result, attributes, columns in [
        (splitlab.sample_worth(100, 0.3), "n_rows n_test points", "n_rows n_test points"),
        (splitlab.split_spread(tree, X, y, seeds=[0]), "scores seeds n_test", "seed score"),
        (
            splitlab.fold_scores(tree, X, y, cv=2),
            "scores train_scores splits",
            "fold n_train n_test train_score score",
        ),
        (
            splitlab.nested_cv(tree, {"max_depth": [1]}, X, y, inner_cv=2, outer_cv=2),
            "scores best_params flat_score",
            "fold score best_params",
        ),
        (comparison, "scores pair pairs", "a b"),
        (comparison.pair("a", "b"), "difference interval t p", "difference interval t p"),
        (splitlab.leak("proxy"), "leaky honest truth shipped", "leaky honest truth shipped"),
    ]:
        assert_has(result, attributes)
        assert_has(list(result.frame()), columns)
    assert_has(list(comparison.pairs()), "a b difference interval t p p_holm")


@pytest.mark.parametrize("name", DIALS)
def test_a_leak_has_the_same_name_and_dial(name):
    ((dial, values),) = DIALS[name].items()
    stops = sorted(values.split(), key=float)
    with pytest.raises(ValueError, match=f"takes {dial}, a .*from {stops[0]} to {stops[-1]}"):
        splitlab.leak(name, **{dial: -1})


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_the_command_takes_the_same_flags(run_command, line, monkeypatch):
    ran = []
    for name, command in {"audit": audit, "export": export, "warm": warm, "--port": serve}.items():
        monkeypatch.setattr(command, "run", lambda options, name=name: ran.append(name))
    assert not run_command(*line.split())
    assert ran == line.split()[:1]


def test_an_audit_has_the_same_attributes_and_json_keys(
    run_command, tmp_path, monkeypatch, capsys, quickly
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "loans.csv").write_bytes(b"\n".join(sample_csv("loans").splitlines()[:121]))
    result = splitlab.audit("loans.csv", "outcome", test="loans.csv")
    assert_has(result, "naive honest findings test")
    assert_has(result.honest, "mean interval")
    assert_has(result.findings[0], "code status columns overruled")
    assert_has(list(result.frame()), "code status columns evidence")

    monkeypatch.setattr("tools.audit.run.audit_table", lambda *args, **options: result)
    assert run_command("audit", "loans.csv", "--target", "outcome", "--json", "--fail-on-leak") == 1
    printed = json.loads(capsys.readouterr().out)
    assert_has(
        printed,
        "target task metric rows classes columns baseline naive honest fixes findings left_out "
        "dropped_rows split notes luck test",
    )
    assert_has(printed["test"], "rows copies near_copies groups times crossing all_rows other_rows")
    for estimate in printed["naive"], printed["honest"], printed["fixes"]["target-copy"]:
        assert_has(estimate, "mean interval")
    assert_has(printed["luck"], "scores n_test points")
    assert_has(printed["split"], "code details")
    assert_has(printed["split"]["details"], "folds repeats gap group time copies")
    findings = {finding["code"]: finding for finding in printed["findings"]}
    for code, evidence in FINDINGS.items():
        assert_has(findings[code], "code status columns overruled evidence")
        assert_has(findings[code]["evidence"], evidence)
        assert findings[code]["status"] in ("found", "ask", "clear", "not-checked")


@pytest.mark.parametrize("name", ["beginner", "lecture", "workshop"])
def test_a_course_keeps_its_name(name):
    assert load(name).order


def test_a_course_file_has_the_same_keys(tmp_path):
    houses().to_csv(tmp_path / "houses.csv", index=False)
    (tmp_path / "course.toml").write_text(COURSE_FILE, encoding="utf-8")
    course = load(tmp_path / "course.toml")
    assert course.order == ["seed-lottery", "leak-catalogue", "your-data"]
    assert (course.title("en"), course.title("zh")) == ("Statistics 201, week 7", "统计学，第七周")
    assert course.note("seed-lottery", "zh") == "和作业比一比。"
    assert course.note("leak-catalogue", "zh") == "One note for both languages."
    assert course.minutes == {"seed-lottery": 10}
    assert list(course.table.X) == ["area", "district"]
    lottery, leak = (each.link(each.start(), "en").split("&") for each in course.taught)
    assert_has(lottery, "dataset=course model=forest draws=10 reveal=1")
    assert_has(leak, "leak=augmentation copies=2")


@pytest.mark.parametrize("link", LINKS)
def test_a_link_means_the_same(link):
    lesson, _ = follow(link)
    controls = {control.id: control for control in lesson.all_controls}
    for name, values in LINKS[link].items():
        control, spellings = controls[name], values.split()
        assert control.spell(control.default) == spellings[0]
        assert [control.spell(control.parse(each)) for each in spellings] == spellings


def test_the_cookie_still_ticks_the_same_lessons():
    """tests/browser/test_answers.py has the browser's part, which reads the cookies."""
    page = recalling(go(page_at(""), {}), done=DONE_COOKIE.split("."))
    html = "".join(each.proto.body for each in page.get("html"))
    cards = dict(re.findall(r'<a href="([\w-]+)".*?<b>(.*?)</b>', html, re.DOTALL))
    assert {path for path, title in cards.items() if "✓" in title} == set(DONE_COOKIE.split("."))
    linked = {*cards, *(each.proto.page for each in page.get("page_link"))}
    assert linked >= {"room", *(link.split("?")[0] for link in LINKS)}


@pytest.mark.parametrize("record", EXPORT_RECORDS, ids=["5b6a149", "8ee5c40"])
def test_an_export_still_knows_its_own_files(tmp_path, record):
    t = words("en")
    (tmp_path / "notebooks").mkdir()
    (tmp_path / ".splitlab-export.json").write_text(record)
    for name in json.loads(record)["written by splitlab export"]:
        (tmp_path / name).write_text("old")
    (tmp_path / "index.html").write_text("edited")
    with pytest.raises(OSError, match=r"index\.html"):
        folder.write(tmp_path, {"index.html": "new"}, t)
    (tmp_path / "index.html").write_text("old")
    folder.write(tmp_path, {"index.html": "new"}, t)
    assert [each.read_text() for each in tmp_path.rglob("[a-z]*.*")] == ["new"]


def test_an_export_has_the_same_files():
    assert_has(file_names(WHOLE), "index.html guide.html students.zip")


@pytest.mark.parametrize("key", PROBLEMS)
def test_a_stored_answer_keeps_its_meaning(key):
    for options, result in zip(PROBLEMS[key].split("|"), ("right", "wrong"), strict=True):
        for option in options.split():
            answers = Answers.parse(f"1.7.other/key:a.{key}:{option}")
            assert report.result(problems_of(answers.edition)[key], answers) == result


@cache
def problems_of(edition):
    lessons = [*LESSONS.values(), LESSONS["one-sample"].opened_at({DATASET: "diabetes"})]
    topics = (topic for lesson in lessons for topic in lesson.topics(edition, "en"))
    asked = [problem for topic in topics for problem in topic.problems]
    return {each.key: each for problem in asked for each in (problem, problem.replaces) if each}
