import re
from pathlib import Path
from string import Formatter

import pytest

import lessons
from lessons.kit.controls import Choice
from lessons.kit.text import TextError, Words, percent, points, templates
from lessons.practice import audit
from tools.audit.refusals import MESSAGES

FOLDERS = sorted(path.parent for path in Path(lessons.__file__).parents[1].glob("[lp]*/**/en.toml"))


def fields(template):
    return {field for _, field, _, _ in Formatter().parse(template) if field}


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_both_languages_say_the_same_things_with_the_same_numbers(folder):
    english, chinese = templates(folder, "en"), templates(folder, "zh")
    if folder == audit.FOLDER:
        english = english | {f"errors.{code}": text for code, text in MESSAGES.items()}
    assert english.keys() == {key for key in chinese if not key.startswith("comments.")}
    for key in english:
        if not key.startswith("controls."):  # an option may spell its number out
            assert fields(english[key]) == fields(chinese[key]), key


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_markdown_survives_chinese_punctuation(folder):
    for key, template in templates(folder, "zh").items():
        assert "~" not in template, key
        for bold in re.finditer(r"(.?)\*\*(.+?)\*\*(?=(.?))", template):
            before, inside, after = bold.groups()
            ends_in_mark = not re.search(r"(\w|(?<!pct)(?<!score)(?<!%)\})$", inside)
            assert not (ends_in_mark and re.match(r"[\w{]", after)), key
            assert not (re.match(r"[“（「`]", inside) and re.match(r"\w", before)), key


def test_a_tiny_negative_gap_has_no_minus_sign():
    assert (points(-1e-9), points(-0.0123), percent(0.9758)) == ("0.00", "−1.23", "97.58%")


@pytest.mark.parametrize(
    ("lang", "ask", "message"),
    [
        ("en", lambda t: t("blurb"), r"new_lesson.en\.toml has no text 'blurb'"),
        ("zh", lambda t: t("title"), r"new_lesson.zh\.toml has no text 'title'"),
        ("en", lambda t: t.within("new")("story"), r"no text 'story', under \[new\]"),
        ("en", lambda t: Choice("k", 1, (1, 2)).option_label(2, t), "no text 'controls.k.2'"),
        ("en", lambda t: t("title", size=1), r"'title' in .*en\.toml asks .*'rows'.*given: size"),
    ],
)
def test_a_missing_text_names_its_folder_language_and_key(tmp_path, lang, ask, message):
    folder = tmp_path / "new_lesson"
    folder.mkdir()
    (folder / "en.toml").write_text('title = "{rows} rows"')
    with pytest.raises(TextError, match=message):
        ask(Words(folder, lang))
