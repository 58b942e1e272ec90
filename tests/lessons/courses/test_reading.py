import re

import pytest

from core.errors import InputError
from lessons import warm_up
from lessons.course import COURSE
from lessons.courses.definition import WHOLE
from lessons.courses.reading import SHIPPED, load
from lessons.kit.setups import DATASET, MODEL
from tests.courses import houses, lessons_text, write_course

LOTTERY = lessons_text("seed-lottery")


def opening(course, path):
    return {control.id: value for control, value in course.lessons[path].opening.items()}


def test_a_file_gives_its_order_settings_notes_and_minutes(tmp_path):
    text = """
        [[lesson]]
        page = "folds"
        settings = { k = 5, stratified = false, model = "tree", reveal = 1 }
        note = { en = "Homework", zh = "作业" }
        minutes = 9
        [[lesson]]
        page = "your-data"
        note = { zh = "自带表格" }
        [[lesson]]
        page = "leak-catalogue"
        settings = { horizon = "5", leak = "time" }
    """
    course = load(write_course(tmp_path, text))
    assert course.order == ["folds", "your-data", "leak-catalogue"]
    assert [lesson.path for lesson in course.taught] == ["folds", "leak-catalogue"]
    assert course.lessons.keys() == WHOLE.lessons.keys()
    assert opening(course, "folds") == dict(k=5, stratified=False, model="tree", reveal=True)  # noqa: C408
    assert opening(course, "leak-catalogue") == {"leak": "time", "horizon": 5}
    assert (course.title("zh"), course.note("folds", "zh")) == ("Week 7", "作业")
    assert course.note("your-data", "en") == "自带表格"
    assert (course.minutes, course.total_minutes) == ({"folds": 9}, None)
    assert course.neighbours("your-data") == ("folds", "leak-catalogue")
    assert course.neighbours("split") == (None, None)


def test_the_table_opens_every_lesson_with_a_menu_and_is_on_no_other_courses_menu(tmp_path):
    text = LOTTERY + lessons_text("folds") + "settings = { dataset = 'wine' }"
    course = load(write_course(tmp_path, text, table=houses()))
    opened = {path: opening(course, path).get("dataset") for path in course.lessons}
    assert (opened["seed-lottery"], opened["test-size"]) == (course.table, course.table)
    assert (opened["folds"], opened["leakage"]) == ("wine", None)
    assert not any(lesson.opening for lesson in COURSE)
    for each, table in (load("lecture"), None), (course, course.table):
        (menu,) = (control for control in each.lessons["folds"].controls if control == DATASET)
        assert menu.parse("course") is table


def test_the_warm_up_computes_what_the_course_opens_and_nothing_else(tmp_path):
    text = lessons_text("leak-catalogue") + "settings = { leak = 'time' }\n"
    text += lessons_text("folds") + "settings = { model = 'tree' }"
    states = warm_up.states(load(write_course(tmp_path, text, table=houses())))
    assert list(dict.fromkeys((each.path, each.scope) for each, _ in states))[:2] == [
        ("leak-catalogue", "time"),
        ("folds", ""),
    ]
    assert {each.path for each, _ in states} == {"leak-catalogue", "folds"}
    folds = [(DATASET.spell(s[DATASET]), s[MODEL]) for each, s in states if each.path == "folds"]
    assert folds[0] == ("course", "tree")
    assert ("imbalanced", "tree") in folds
    assert "breast-cancer" not in dict(folds)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_course_is_timed_and_in_both_languages(name):
    course = load(name)
    assert course.total_minutes == {"beginner": 35, "lecture": 50, "workshop": 180}[name]
    assert all(each["en"] != each["zh"] for each in (course.titles, *course.notes.values()))
    assert len(course.order) <= 8 or "your-data" in course.order


def test_a_file_from_notepad_is_read(tmp_path):
    path = write_course(tmp_path, title="统计学")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert load(path).title("en") == "统计学"


def settings(page, text):
    return f"title = 'T'\n{lessons_text(page)}settings = {{ {text} }}"


def data(text):
    return f"title = 'T'\n[data]\n{text}\n{LOTTERY}"


T, FILE = "title = 'T'\n", "file = 'table.csv'\n"
MISTAKES = [
    ("titel = 'T'", "There is no key 'titel'. Did you mean 'title'?"),
    (LOTTERY, "The key 'title' is missing"),
    ("title = 7", "title: This must be text in quotes, not 7."),
    ("title = ' '", "title: The text is empty"),
    ("title = { cn = 'T' }", "title: There is no key 'cn'"),
    ("title = Week 7", "This is not valid TOML: Invalid value (at line 1, column 9)"),
    (T, "A course needs lessons"),
    (T + "[lesson]\npage = 'folds'", "in double brackets"),
    (T + "[[lessons]]\npage = 'folds'", "Did you mean 'lesson'?"),
    (T + "lesson = ['folds']", "lesson 1: This must be a table of keys and values, not 'folds'."),
    (T + LOTTERY + "[[lesson]]\nnote = 'x'", "lesson 2: The key 'page' is missing"),
    (T + LOTTERY + "notes = 'x'", "lesson 1: There is no key 'notes'. Did you mean 'note'?"),
    (T + lessons_text("/seed_lotery"), "page '/seed_lotery'. Did you mean 'seed-lottery'?"),
    (T + lessons_text("zzz"), "Choose from: 'split', "),
    (T + lessons_text("zzz"), "'your-data', 'reference'."),
    (T + "[[lesson]]\npage = ['folds']", "lesson 1: page: This must be text in quotes, not a list"),
    (T + LOTTERY * 2, "lesson 2: The page 'seed-lottery' is already lesson 1"),
    (T + LOTTERY + "minutes = true", "minutes: This must be a whole number, not true."),
    (T + LOTTERY + "minutes = 0", "lesson 1 (seed-lottery), minutes: This must be at least 1"),
    (T + LOTTERY + "note = 5", "lesson 1 (seed-lottery), note: This must be text"),
    (T + LOTTERY + "settings = 'model=tree'", "settings: This must be a table"),
    (settings("folds", "modle = 'tree'"), "settings: There is no setting 'modle'. Did you mean 'm"),
    (settings("folds", "guess = 'less'"), "There is no setting 'guess'"),
    (settings("folds", "model = 'random forest'"), "Did you mean 'forest'?"),
    (settings("folds", "k = 50"), "settings: k: There is no value 50. The nearest is 20."),
    (settings("folds", "k = 'many'"), "k: This must be a number from 2 to 20, not 'many'."),
    (settings("folds", "k = nan"), "k: This must be a number from 2 to 20, not nan."),
    (settings("folds", "k = true"), "k: This must be a number from 2 to 20, not true."),
    (settings("folds", "shuffled = 'no'"), "shuffled: This must be true or false, not 'no'."),
    (settings("folds", "dataset = 'course'"), "The course has no table. Name one under [data]."),
    (settings("test-size", "size = 0.33"), "The nearest is 0.35."),
    (settings("test-size", "size = 20"), "a share, from 0.05 to 0.9. Did you mean 0.2?"),
    (settings("compare-models", "a = 'Ridge'"), "ridge regression goes by 'logistic'"),
    (T + lessons_text("folds") + "k = 5", "lesson 1: 'k' is a setting. Write settings = { k ="),
    (T + LOTTERY + "data = { file = 'a.csv' }", "Move 'data' above the first [[lesson]]."),
    (settings("seed-lottery", "seed = -1"), "The nearest is 0."),
    (settings("leak-catalogue", "leak = 'group'"), "leak: There is no value 'group'. Did you mean"),
    (settings("leak-catalogue", "horizon = 5"), 'as in leak = "time"'),
    (settings("reference", "k = 5"), "This page has no settings"),
    (settings("your-data", "k = 5"), "This page has no settings"),
    (T + "data = 'table.csv'\n" + LOTTERY, "[data]: This must be a table"),
    (data(FILE), "[data]: The key 'target' is missing"),
    (data("file = 'tabel.csv'\ntarget = 'price'"), "file 'tabel.csv'. Did you mean 'table.csv'?"),
    (data("file = 'data/table.csv'\ntarget = 'price'"), "Did you mean 'table.csv'?"),
    (data("file = '.'\ntarget = 'price'"), "[data]: file: Cannot read"),
    (data('file = "a\\u0000"\ntarget = "price"'), "There is no file 'a\\x00'"),
    (data('file = "C:\\Users\\me.csv"'), "backslashes in single quotes"),
    (data(FILE + "target = 'prise'"), "target: There is no column 'prise'. Did you mean 'price'?"),
    (data(FILE + "target = 'listing_id'"), "“listing_id” cannot be the target"),
    (data(FILE + "target = 'price'\ndrop = 'age'"), "drop: This must be a list"),
    (data(FILE + "target = 'price'\ndrop = ['listing']"), "Did you mean 'listing_id'?"),
    (data(FILE + "target = 'price'\ndrop = ['Price']"), "drop: The column 'price' is the target"),
]


@pytest.mark.parametrize(("text", "said"), MISTAKES, ids=[said[-40:] for _, said in MISTAKES])
def test_a_mistake_gets_one_line_with_its_place_and_a_way_out(tmp_path, text, said):
    path = write_course(tmp_path, table=houses())
    path.write_text(text)
    with pytest.raises(InputError, match=re.escape(said)) as caught:
        load(path)
    assert str(caught.value).startswith(f"{path}: ")
    assert str(caught.value).isprintable()


def test_a_wrong_name_or_kind_of_file_is_told_too(tmp_path):
    houses().to_csv(tmp_path / "table.csv")
    path = write_course(tmp_path, title="统计学")
    path.write_bytes(path.read_text(encoding="utf-8").encode("gb18030"))
    for name, said in (
        ("lectur", "There is no course 'lectur'. Did you mean 'lecture'?"),
        (tmp_path / "corse.toml", f"corse.toml'. Did you mean '{path}'?"),
        (tmp_path / "table.csv", "This is a table. Name it in a course file"),
        (tmp_path, "It cannot be read"),
        (path, "It is not text in UTF-8"),
    ):
        with pytest.raises(InputError, match=re.escape(said)):
            load(name)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("x = " + "[" * 2000 + "]" * 2000, "nested too deeply"),
        (".".join("x" * 2000) + " = 1", "nested too deeply"),
        ("x = " + "9" * 5000, "too many digits"),
        ("x = 0x" + "f" * 5000, "too many digits"),
        ("x" * 5000 + " = 1", "There is no key"),
        ("#" * 100_001, "at most 100 KB"),
    ],
    ids=range(6),
)
def test_an_outsize_file_gets_one_short_line(tmp_path, line, said):
    (tmp_path / "course.toml").write_text(line)
    with pytest.raises(InputError, match=said) as refusal:
        load(tmp_path / "course.toml")
    assert len(str(refusal.value)) < 500


def test_a_file_of_100_kb_is_read(tmp_path):
    path = write_course(tmp_path)
    path.write_bytes((path.read_bytes() + b"\n").ljust(100_000, b"#"))
    assert load(path).order
