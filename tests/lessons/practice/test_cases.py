import inspect
import re
from collections import Counter
from functools import cache

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from lessons.kit.blocks import Cards, Code, Exercise, Folded, Script, Stats, walk
from lessons.kit.terms import glossary, occurrences
from lessons.kit.text import LANGUAGES, templates
from lessons.practice.cases.case import CASES
from lessons.practice.cases.entry import CASE_LESSONS
from lessons.practice.cases.experiment import AS_WRITTEN, NOTEBOOKS, outcomes
from lessons.practice.cases.lesson import LESSON
from lessons.practice.cases.notebooks import copper
from tests.helpers import follow, right_options, sentence_of, step_links, view_of, words_of
from tests.scripts import assert_scripts_print_the_page

FLAWED = [case for case in CASES if case.is_flawed]
BY_NAME = {case.name: case for case in CASES}
every_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
every_flawed_case = pytest.mark.parametrize("case", FLAWED, ids=lambda case: case.name)
# Browsers store these ids. The right ones are starred.
STORED = {
    "honey": ("fill x y selector *select split model fit score", "folds *pipeline fewer"),
    "voices": (
        "names fill *split scaler scale apply model fit score",
        "stratify duplicates *grouped",
    ),
    "gym": ("fill *x y split scaler scale apply model fit score", "*drop pipeline forward"),
    "orchard": ("x y split grid list loop model fit *best *score", "resplit average *validate"),
    "copper": ("later dropna x y *split model fit score", "*forward sort folds"),
    "welds": ("names fill *source *split scaler scale apply model fit score", "mixed *yard larger"),
}


def answered(scheduler, case, lang="en", tasks=2):
    return view_of(scheduler, f"cases?case={case.name}&guess=sound", lang, tasks)


def exercises_of(blocks):
    return [block for block in walk(blocks) if isinstance(block, Exercise)]


def cards_of(view):
    (cards,) = (block for block in view.see if isinstance(block, Cards))
    return cards.groups[""]


@cache
def tables(name, seed):
    return NOTEBOOKS[name].draw(np.random.default_rng(seed))


def run_as_shown(code, case, seed):
    """The variables that it leaves. It is given the table, its imports and nothing else of ours."""
    imports = re.findall(r"^from sklearn.*", inspect.getsource(NOTEBOOKS[case.name]), re.MULTILINE)
    names = {"df": tables(case.name, seed)[0].copy()}
    exec("\n".join([*imports, code]), names)
    return names


def patched(code, diff):
    """The script after the changes that a repair's preview shows."""
    for hunk in diff.code.split("  …\n"):
        lines = hunk.splitlines()
        before, after = ("\n".join(x[2:] for x in lines if x[0] != left) for left in "+-")
        assert code.count(before) == 1
        code = code.replace(before, after)
    return code


def test_there_are_eight_cases_and_two_are_sound():
    assert (len(CASES), len(FLAWED), len(LESSON.problem_keys)) == (8, 6, 8 + 2 * 6)
    assert f"shift(-{copper.HORIZON})" in BY_NAME["copper"].code()


@every_flawed_case
def test_the_stored_ids_and_the_right_answers_stay(case):
    (topic,) = CASE_LESSONS[case.name].topics(0, "en")
    keys = [f"{case.name}/{step}" for step in ("flaw", "line", "repair")]
    assert [each.key for each in topic.problems] == keys
    spelled = tuple(
        " ".join("*" * (option in each.right) + option for option in each.options)
        for each in topic.problems[1:]
    )
    assert spelled == STORED[case.name]


@every_case
def test_the_shown_script_gives_the_proud_score_and_no_hint(scheduler, case):
    view = view_of(scheduler, f"cases?case={case.name}", tasks=2)
    (shown,) = (block for block in walk(view.prompt) if isinstance(block, Code))
    assert not shown.marks
    assert not re.search("leak|honest|new data|#", shown.code + words_of(view.prompt), re.I)
    assert (view.why, view.do) == ([], [])
    score = np.mean([run_as_shown(shown.code, case, seed)["score"] for seed in range(2)])
    assert f"Mean report {score:.1%}" in words_of(view.prompt)


@every_flawed_case
def test_each_repair_as_it_is_shown_gives_the_score_in_its_reply(scheduler, case):
    line, repair = exercises_of(answered(scheduler, case).see)
    script = "\n".join(line.problem.options.values())
    assert len(repair.previews) == 3
    for option, (diff,) in repair.previews.items():
        code = patched(script, diff)
        assert code == case.code(option) != script
        score = np.mean([run_as_shown(code, case, seed)["score"] for seed in range(2)])
        assert f"Now reports {score:.1%}" in words_of(repair.replies[option])


def test_new_members_have_no_key_to_hand_back_when_the_model_is_scored(scheduler):
    by_hand = []
    for seed in range(2):
        names, new = (
            run_as_shown(BY_NAME["gym"].code(), BY_NAME["gym"], seed),
            tables("gym", seed)[1],
        )
        model = LogisticRegression().fit(names["X_train"], names["y_train"])
        X = new.assign(key_returned=0)[names["X"].columns].fillna(0)
        by_hand.append(model.score(names["scaler"].transform(X), new["quit"]))
    assert f"scores **{np.mean(by_hand):.1%}**" in sentence_of(answered(scheduler, BY_NAME["gym"]))


def test_what_the_replies_say_of_the_rows_is_so():
    def after(name, repair):
        return run_as_shown(BY_NAME[name].code(repair), BY_NAME[name], 0)

    def share_known(names):
        return names["test"]["patient"].isin(names["train"]["patient"]).mean()

    assert share_known(after("voices", AS_WRITTEN)) > 0.95
    assert share_known(after("voices", "stratify")) == 1
    assert share_known(after("voices", "grouped")) == 0
    assert len(after("voices", "duplicates")["df"]) == len(tables("voices", 0)[0])
    days = after("copper", "forward")
    assert days["X_test"].index.min() - days["X_train"].index.max() > copper.HORIZON
    assert tables("copper", 0)[0]["day"].is_monotonic_increasing
    assert (after("welds", "mixed")["test"]["source"] == "teaching").mean() > 0.5


@every_case
def test_one_flaw_is_right_and_the_download_prints_the_page(scheduler, case, tmp_path):
    link = f"cases?case={case.name}"
    assert right_options(scheduler, link, tasks=2) == [case.solution]
    view = view_of(scheduler, link, tasks=2)
    assert_scripts_print_the_page(view, tmp_path, shorten={"seed in range(20)": "seed in range(2)"})


@every_flawed_case
def test_each_question_waits_for_the_one_before_it(scheduler, case):
    see = answered(scheduler, case).see
    (line,) = (block for block in see if isinstance(block, Exercise))
    (repair,) = line.then
    keys = [f"{case.name}/line", f"{case.name}/repair"]
    assert [line.problem.key, repair.problem.key] == keys
    assert not any(isinstance(block, Script | Folded | Code) for block in see)
    steps = [view_of(scheduler, link, tasks=2) for link in step_links(f"cases?case={case.name}")]
    assert [[each.problem.key for each in exercises_of(step.see)] for step in steps] == [
        [],
        *([key] for key in keys),
    ]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_neither_its_place_nor_its_length_gives_the_right_answer_away(lang):
    topics = [topic.problems for topic in LESSON.topics(0, lang)]
    for step in range(3):
        problems = [each[step] for each in topics if step < len(each)]
        places = Counter(list(each.options).index(min(each.right)) for each in problems)
        assert len(places) >= 3
        assert max(places.values()) <= len(problems) / 2
    repairs = [each[2] for each in topics if len(each) == 3]
    longest = [max(each.options, key=lambda id_: len(each.options[id_])) for each in repairs]
    assert sum(id_ in each.right for each, id_ in zip(repairs, longest, strict=True)) <= 2


@pytest.mark.parametrize("lang", LANGUAGES)
def test_outside_the_folds_only_the_terms_of_the_core_path_are_used(lang):
    terms = list(glossary(lang))
    texts = templates(LESSON.folder, lang)
    unfolded = [text for key, text in texts.items() if "method." not in key]
    used = {term for text in unfolded for term, _, _ in occurrences(text, lang)}
    assert "pipeline" in used
    assert used <= set(terms[: terms.index("nested_cv") + 1])


def test_the_cards_visit_every_case_with_its_question_open_and_end_at_the_overview(scheduler):
    cards = cards_of(view_of(scheduler, "cases?", tasks=2))
    links = [cards[0].link]
    for _ in CASES:
        links += [card.link for card in cards_of(view_of(scheduler, links[-1], tasks=2))]
    assert links == [*(card.link for card in cards), "cases?case=all"]
    assert links[:-1] == [f"cases?case={case.name}&guess=none&reveal=0" for case in CASES]
    assert all(re.fullmatch(r"Reports [\d.]+%", card.figure) for card in cards)


@every_case
def test_a_link_that_reveals_names_the_flaw_as_it_always_has(scheduler, case):
    link = f"cases?case={case.name}&reveal=1"
    flaw = follow(link)[0].words("en")(f"guess.options.{case.solution}")
    assert f"The answer: {flaw}" in words_of(view_of(scheduler, link, tasks=2).see)
    assert "The answer" not in words_of(answered(scheduler, case).see)


@pytest.mark.claims
@every_case
def test_only_the_flaws_and_the_wrong_repairs_are_inflated(scheduler, run, case):
    sound = case.right_repair or AS_WRITTEN
    for name, outcome in run(outcomes(case.name)).items():
        assert outcome.inflation.direction == ("unclear" if name == sound else "above"), name
    view = answered(scheduler, case, tasks=None)
    said = {AS_WRITTEN: sentence_of(view)}
    if case.is_flawed:
        replies = exercises_of(view.see)[1].replies
        said |= {name: words_of(blocks) for name, blocks in replies.items()}
        assert all(any(isinstance(b, Stats) for b in walk(each)) for each in replies.values())
    for name, text in said.items():
        reported, new = map(float, re.findall(r"([\d.]+)%", text)[:2])
        assert (f"**{reported - new:.1f} points less**" in text) == (name != sound), text


@pytest.mark.claims
def test_what_the_replies_say_of_the_scores_is_so(run):
    honey, gym, welds, prices = (
        run(outcomes(each)) for each in ("honey", "gym", "welds", "copper")
    )
    for guessing in honey["pipeline"], prices["forward"]:
        assert guessing.new.mean() == pytest.approx(0.5, abs=0.02)
    assert gym["drop"].new.mean() > gym[AS_WRITTEN].new.mean() + 0.05
    assert welds["yard"].new.mean() == pytest.approx(welds[AS_WRITTEN].new.mean(), abs=0.01)
    assert welds["mixed"].inflation.mean < welds[AS_WRITTEN].inflation.mean - 0.03
    names = run_as_shown(BY_NAME["gym"].code(), BY_NAME["gym"], 0)
    new = names["scaler"].transform(tables("gym", 0)[1][names["X"].columns].fillna(0))
    assert names["model"].predict(new).mean() < 0.4
