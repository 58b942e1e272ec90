from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager

from pages.audit import memory
from tests.pages.driving import go, page_at


@pytest.fixture
def page(monkeypatch, queue):
    """The page up to its results. An audit is only a note of what was asked."""

    def audit_table(table, answers, **options):
        return SimpleNamespace(task="classification", table=table, answers=answers, **options)

    monkeypatch.setattr("pages.audit.upload.audit_table", audit_table)
    monkeypatch.setattr("pages.audit.page.results", Mock())
    monkeypatch.setattr("pages.audit.steps.FIRST_WAIT_SECONDS", 60)
    return go(page_at("your-data"), {})


def menu(page, name):
    return next(each for each in page.selectbox if each.key.startswith(f"field-{name}-"))


def shown(page, name):
    return menu(page, name).options[menu(page, name).index]


def choose(page, name, text):
    assert not menu(page, name).set_value(menu(page, name).options.index(text)).run().exception


def text_of(page):
    return " ".join(each.proto.body for kind in ("html", "markdown") for each in page.get(kind))


def upload_of(page):
    return page.session_state["your-data"].upload


def take(page, data=None):
    rows = "".join(f"{i % 8},{i * 7 % 11}.5,{i},{'ab'[i % 2]}\n" for i in range(24))
    data = data or f"patient,x,day,y\n{rows}".encode()
    assert not page.file_uploader[0].set_value(("a.csv", data, "text/csv")).run().exception


def test_questions_start_open_and_follow_an_answer_from_elsewhere(page):
    take(page)
    assert [shown(page, name) for name in ("group", "time")] == ["Not sure"] * 2
    assert shown(page, "task") == "Automatic"
    assert "Accuracy" in map(str.capitalize, menu(page, "metric").options)
    choose(page, "time", "Yes: the rows are in time order")
    upload_of(page).answer("group", "patient")
    upload_of(page).answer("time", False)
    page.run()
    assert [shown(page, name) for name in ("group", "time")] == ["Yes: “patient”", "No"]


def test_a_guessed_target_says_so_until_one_is_chosen(page):
    take(page)
    assert "This column is a guess" in text_of(page)
    choose(page, "target", "x")
    assert "This column is a guess" not in text_of(page)


def test_a_column_is_either_legitimate_or_not_yet_known(page):
    take(page)
    upload_of(page).answer("keep", ("day", "x"))
    page.multiselect[0].set_value(["day"]).run()
    assert (audited(page).answers.keep, audited(page).answers.unknown) == (("x",), ("day",))


def set_header_row(page, row):
    (field,) = (each for each in page.number_input if each.key.startswith("field-header-"))
    assert not field.set_value(row).run().exception


def audited(page):
    return upload_of(page).auditing.latest


def test_a_reading_option_keeps_the_target_the_answers_and_the_types(page):
    take(page)
    choose(page, "target", "x")
    choose(page, "group", "Yes: “patient”")
    page.multiselect[0].set_value(["day"]).run()
    choose(page, "kind", "category")
    given = audited(page).answers
    assert (given.target, given.group, given.unknown) == ("x", "patient", ("day",))

    choose(page, "encoding", "cp1252")
    assert (audited(page).table.dialect.encoding, audited(page).answers) == ("cp1252", given)

    set_header_row(page, 0)
    without_names = audited(page)
    assert len(without_names.table.frame) == 25
    assert without_names.answers.target in without_names.table.kinds
    assert (without_names.answers.group, without_names.answers.unknown) == (None, ())

    set_header_row(page, None)
    assert (audited(page).answers, audited(page).table.kinds["patient"]) == (given, "category")


def test_a_detected_category_can_be_declared_and_left_to_detection_again(page):
    take(page)
    choose(page, "column", "y")
    assert (audited(page).table.kinds["y"], shown(page, "kind")) == ("category", "(Detect)")
    choose(page, "kind", "category")
    assert upload_of(page).kinds == {"y": "category"}
    choose(page, "kind", "(Detect)")
    assert upload_of(page).kinds == {}


def test_a_full_server_says_so_and_empties_the_uploader(page, monkeypatch):
    uploader = page.file_uploader[0].key
    monkeypatch.setattr(memory.Memory, "admit", lambda _, slot: not slot.upload)
    take(page)
    assert (upload_of(page), page.file_uploader[0].key == uploader) == (None, False)
    assert "Try again in a few minutes" in text_of(page)
    monkeypatch.setattr(memory.Memory, "admit", lambda *_: True)
    take(page)
    assert "Try again in a few minutes" not in text_of(page)


def test_streamlit_keeps_no_copy_of_an_upload(page, monkeypatch):
    removed = Mock()
    monkeypatch.setattr(MemoryUploadedFileManager, "remove_file", removed)
    take(page)
    file = page.session_state[page.file_uploader[0].key]
    assert (file.getvalue(), removed.call_args.args[1]) == (b"", file.file_id)
    assert upload_of(page).data.startswith(b"patient")


def take_test(page, data):
    page.session_state["test-fold"] = True
    page.run()
    page.session_state["test-fold"] = True
    assert not page.file_uploader[1].set_value(("b.csv", data, "text/csv")).run().exception


def test_a_test_file_is_read_in_the_same_way_and_can_be_removed(page):
    take(page)
    assert (len(page.file_uploader), audited(page).test) == (1, None)
    choose(page, "encoding", "cp1251")
    choose(page, "kind", "category")  # for a column that the test file lacks
    take_test(page, "x,y\n1,да\n2,нет\n".encode("cp1251"))
    test = audited(page).test
    assert (test.dialect.encoding, len(test.frame), audited(page).test_name) == (
        "cp1251",
        2,
        "b.csv",
    )
    page.button(key="remove-test").click().run()
    assert audited(page).test is None


def test_a_test_files_dates_mean_what_they_mean_in_the_table(page):
    rows = "".join(f"01/{day:02}/2024,{day % 5}.5,{'ab'[day % 2]}\n" for day in range(1, 25))
    take(page, f"day,x,y\n{rows}".encode())
    take_test(page, b"day,x,y\n02/01/2024,1.5,a\n02/03/2024,2.5,b\n")
    assert audited(page).test.frame["day"].dt.month.tolist() == [2, 2]


def test_a_bad_test_file_is_named_as_the_cause(page):
    take(page)
    take_test(page, b"x,y\n")
    assert "The test file cannot be read. The table has a header but no rows" in text_of(page)


def test_a_test_file_without_room_leaves_the_table_in_place(page, monkeypatch):
    take(page)
    before = upload_of(page).size
    monkeypatch.setattr(memory.Memory, "admit", lambda _, slot: slot.size <= before)
    take_test(page, b"x,y\n1,a\n2,b\n")
    assert (upload_of(page).test, audited(page).test) == (None, None)
    assert "Try again in a few minutes" in text_of(page)


def test_a_new_target_or_a_corrected_file_keeps_the_answers_and_the_test_file(page):
    take(page)
    choose(page, "group", "Yes: “patient”")
    take_test(page, b"x,y\n1,a\n2,b\n")
    choose(page, "target", "x")
    take(page, upload_of(page).data + b"1,2.5,24,a\n")
    result = audited(page)
    assert (len(result.table.frame), len(result.test.frame)) == (25, 2)
    assert (result.answers.target, result.answers.group) == ("x", "patient")
    take(page, b"p,q\n" + b"1,a\n2,b\n" * 9)
    assert (audited(page).test, audited(page).answers.group) == (None, None)
    assert "were not carried over" in text_of(page)
