import gzip
import json
import re
import sys
import time
from types import SimpleNamespace
from zipfile import ZipFile

import nbformat
import pytest

from cli import export
from lessons.courses.definition import WHOLE
from lessons.export import folder, words
from lessons.export.files import course_files
from lessons.export.links import relink
from lessons.export.notebooks import notebook
from lessons.export.packing import Packer
from lessons.export.students import students_zip
from lessons.export.tasks import tasks_of
from lessons.export.variants import ExportResults, told, with_branches
from lessons.kit.blocks import Recipe, walk
from lessons.kit.controls import TEST_SIZES
from tests.courses import course_of, lessons_text, write_course
from tests.helpers import CORE, LESSONS, mostly_verified, numbers_in
from tests.scripts import assert_page_says, output_of, scripts_of

T = words("en")
SCRIPTED = [path for path in LESSONS if path not in ("cases", "reference")]
# With these loops, a script does as much as the first two tasks of its study.
SAME_AS_TWO_TASKS = {
    "compare-models": ("range(200)", "range(20)"),
    "error-bars": ("range(200)", "range(4)"),
    "leak-catalogue": ("seed in range(20)", "seed in range(2)"),
    "winners-curse": ("range(20)", "range(2)"),
}


def export_of(scheduler, *paths):
    export = ExportResults(course_of(*paths), "en", scheduler)
    for lesson in export.course.taught:
        export.compute(lesson)
    return export


def held(export, lesson, *ids):
    see = Packer(export).lesson(lesson)["sections"]["see"]
    every = {tuple(variant["when"].get(name) for name in ids) for variant in see}
    return {each for each in every if None not in each}  # a step may not consult them


@pytest.mark.usefixtures("short_studies")
@pytest.mark.verify
def test_choices_are_held_if_they_need_no_further_fitting(scheduler):
    export = export_of(scheduler, "seed-lottery", "test-size", "nested-cv")
    lottery, size, nested = export.course.taught
    assert held(export, size, "size", "model") == {(str(each), "logistic") for each in TEST_SIZES}
    assert held(export, lottery, "draws") == {("1",), ("10",), ("50",), ("200",)}
    assert len(held(export, nested, "method", "preset")) == 4
    why = Packer(export).lesson(nested)["sections"]["why"]
    assert {variant["when"].get("run") for variant in why} == {None, "0"}


@pytest.mark.usefixtures("short_studies")
@pytest.mark.verify
def test_every_leak_of_the_catalogue_can_be_switched_off(scheduler):
    export = export_of(scheduler, "leak-catalogue")
    for branch in LESSONS["leak-catalogue"].branches.lessons.values():
        dial = branch.controls[-1]
        assert (dial.spell(dial.default), "0") in held(export, branch, dial.id, "leaky")


@pytest.mark.usefixtures("short_studies")
def test_a_case_shows_its_script_first_and_the_overview_keeps_a_tally(scheduler):
    packer = Packer(export_of(scheduler, "cases"))
    overview, case, *_ = map(packer.lesson, with_branches(LESSONS["cases"]))
    pool = json.loads(packer.dumps({}))["pool"]
    (see,), (prompt,) = overview["sections"]["see"], case["sections"]["prompt"]
    assert "report" in [pool[place]["kind"] for place in see["blocks"]]
    _, (script,) = pool[prompt["blocks"][0]]["columns"]
    assert "fit_transform" in pool[script]["html"]
    assert case["guessKey"] == "honey/flaw"


def test_the_notebook_of_the_cases_gives_no_repair_away(scheduler):
    book = notebook(LESSONS["cases"], ExportResults(course_of("cases"), "en", scheduler))
    setup, *cells = code_cells(book)
    assert [len(cell.splitlines()) <= 22 for cell in cells] == [True] * 12
    assert not re.search("GroupShuffleSplit|X_val|shuffle=False|skipped", book)
    assert set(re.findall(r"^(?:from|import) (\w+)", setup, re.M)) <= {
        *("numpy", "pandas", "sklearn"),
        *sys.stdlib_module_names,
    }


def test_nothing_in_the_packed_course_can_end_its_script(scheduler):
    awkward = {"text": "<!-- <script></script> <b>"}
    packed = Packer(export_of(scheduler)).dumps(awkward)
    assert "</" not in packed
    assert "<!" not in packed
    assert json.loads(packed)["course"] == awkward


def test_links_stay_inside_the_file():
    text = "[a](folds?k=5) [b](your-data) [c](https://example.org/folds) [d](folds)"
    expected = "[a](#folds?k=5) b (in the splitlab app) [c](https://example.org/folds) [d](#folds)"
    assert relink(text, WHOLE.taught, "en") == expected


def code_cells(text):
    book = nbformat.reads(text, as_version=4)
    nbformat.validate(book)
    return [cell.source for cell in book.cells if cell.cell_type == "code"]


def recipes_of(root, export):
    """test_shape.py runs the lessons' recipes, test_leak_catalogue.py the leaks' and
    test_kernel.py the tasks."""
    views = (export.view(each, told(each)[-1]) for each in with_branches(root))
    blocks = (block for view in views for block in walk(view.blocks))
    tasks = (cell for task in tasks_of(root, export.lang) for cell in task.cells)
    return [block.code for block in (*blocks, *tasks) if isinstance(block, Recipe)]


def assert_cell_prints_its_page(cell, root, export, folder, shorten=("", "")):
    if cell in recipes_of(root, export):
        return
    states = [(each, told(each)[-1]) for each in with_branches(root)]
    states += [(root.branch(each), each) for each in root.presets]
    views = (export.view(*state) for state in states)
    view, script = next(
        (view, script) for view in views for script in scripts_of(view) if script.code == cell
    )
    assert_page_says(view, script.name, output_of(cell.replace(*shorten), folder))


@pytest.mark.usefixtures("short_studies")
@pytest.mark.parametrize("path", mostly_verified(SCRIPTED, "seed-lottery"))
def test_notebooks_are_valid_and_run_when_shortened(scheduler, tmp_path, path):
    cells = code_cells(notebook(LESSONS[path], ExportResults(WHOLE, "zh", scheduler)))
    if path in SAME_AS_TWO_TASKS:
        english = ExportResults(WHOLE, "en", scheduler)
        for cell in code_cells(notebook(LESSONS[path], english)):  # recipes' comments differ
            shorten = SAME_AS_TWO_TASKS[path]
            assert_cell_prints_its_page(cell, LESSONS[path], english, tmp_path, shorten)
    else:
        code = re.sub(r"(seed in range)\([\d, ]+\)", r"\1(2)", cells[1 + 2 * (path in CORE)])
        assert numbers_in(output_of(code, tmp_path))


@pytest.mark.claims
@pytest.mark.parametrize("path", [path for path in SCRIPTED if path not in SAME_AS_TWO_TASKS])
def test_the_other_notebooks_print_the_numbers_of_their_page_at_full_size(
    scheduler, tmp_path, path
):
    export = ExportResults(WHOLE, "en", scheduler)
    cells = code_cells(notebook(LESSONS[path], export))
    assert cells
    for cell in cells:
        assert_cell_prints_its_page(cell, LESSONS[path], export, tmp_path)


@pytest.mark.claims
def test_the_whole_course_is_a_small_download(scheduler):
    page = course_files(WHOLE, "en", scheduler, print)["index.html"]
    assert len(gzip.compress(page.encode())) < 1_500_000


def test_its_own_files_are_replaced_and_others_are_left(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for text in "first", "second":
        folder.write(tmp_path, {"deep/page.html": text}, T)
    assert (tmp_path / "deep/page.html").read_text() == "second"
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["edited", "foreign", folder.RECORD])
def test_nothing_is_written_if_one_file_is_not_ours(tmp_path, name):
    folder.write(tmp_path, {"ours": "old", "edited": "old"}, T)
    (tmp_path / name).write_text("mine")
    with pytest.raises(OSError, match=f"from an export: {name}\\."):
        folder.write(tmp_path, dict.fromkeys(["ours", "edited", "foreign"], "new"), T)
    assert [(tmp_path / each).read_text() for each in ("ours", name)] == ["old", "mine"]


def test_a_link_in_the_place_of_a_file_is_not_ours(tmp_path):
    (tmp_path / "page").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(OSError, match="from an export: page"):
        folder.write(tmp_path, {"page": "new"}, T)


def test_files_that_left_the_course_are_removed_unless_they_were_edited(tmp_path):
    folder.write(tmp_path, dict.fromkeys(["stale", "edited", "deleted", "linked"], "old"), T)
    (tmp_path / "edited").write_text("mine")
    (tmp_path / "deleted").unlink()
    (tmp_path / "linked").rename(tmp_path / "copy")
    (tmp_path / "linked").symlink_to(tmp_path / "copy")
    assert folder.write(tmp_path, {"page": "new"}, T) == ["edited", "linked"]
    assert {each.name for each in tmp_path.glob("[a-z]*")} == {"page", "edited", "linked", "copy"}
    assert folder.write(tmp_path, {"page": "new"}, T) == []
    assert (tmp_path / "edited").read_text() == "mine"


def test_nothing_outside_the_folder_is_removed(tmp_path):
    folder.write(tmp_path / "export", {"../outside": "old"}, T)
    folder.write(tmp_path / "export", {"page": "new"}, T)
    assert (tmp_path / "outside").read_text() == "old"


def test_the_same_files_give_the_same_archive_at_any_time(monkeypatch):
    first = students_zip({"a": "一", "deep/b": "2"})
    monkeypatch.setattr(time, "time", lambda: 2e9)
    assert students_zip({"deep/b": "2", "a": "一"}) == first


def test_an_interrupted_export_can_be_run_again(tmp_path, monkeypatch):
    folder.write(tmp_path, {"a": "1", "b": "1"}, T)
    replace = folder.write_whole
    with monkeypatch.context() as patch:
        patch.setattr(
            folder, "write_whole", lambda p, c: sys.exit() if p.name == "b" else replace(p, c)
        )
        with pytest.raises(SystemExit):
            folder.write(tmp_path, {"a": "2", "b": "2"}, T)
    folder.write(tmp_path, {"a": "3", "b": "3"}, T)
    assert [(tmp_path / name).read_text() for name in "ab"] == ["3", "3"]


@pytest.fixture
def command(run_command, capsys):
    return lambda *args: (run_command("export", *args), capsys.readouterr().err.splitlines())


@pytest.mark.usefixtures("short_studies")
@pytest.mark.verify
def test_the_command_writes_the_page_the_guide_and_the_notebooks(
    command, scheduler, tmp_path, monkeypatch
):
    short = SimpleNamespace(finish=scheduler.finish, close=lambda: None)
    monkeypatch.setattr("core.runtime.scheduler.Scheduler", lambda cache: short)
    status, progress = command(tmp_path / "new", "--course", write_course(tmp_path))
    assert (status, progress[2]) == (0, "[1/1] The seed lottery")
    page, guide, book = (
        (tmp_path / "new" / name).read_text(encoding="utf-8")
        for name in ("index.html", "guide.html", "notebooks/01-seed-lottery.ipynb")
    )
    assert "University of Washington" in page
    assert "Run sheet: Week 7" in guide
    assert json.loads(book)["cells"][0]["source"].startswith("# The seed lottery")
    with ZipFile(tmp_path / "new" / "students.zip") as archive:
        handed_out = {name: archive.read(name).decode() for name in archive.namelist()}
    assert handed_out == {"index.html": page, "notebooks/01-seed-lottery.ipynb": book}
    assert not re.search("guide.html|class.html", page + book)
    assert "students.zip" in (tmp_path / "new" / folder.RECORD).read_text()


@pytest.mark.parametrize(
    ("target", "message"), [(".", "from an export: index.html"), ("index.html", "Cannot write")]
)
def test_a_refusal_is_one_line_and_comes_before_any_computing(command, tmp_path, target, message):
    (tmp_path / "index.html").write_text("mine")
    status, (line,) = command(tmp_path / target)
    assert status == 2
    assert message in line


@pytest.mark.parametrize(("page", "message"), [("fold", "'folds'"), ("your-data", "Add a lesson")])
def test_a_course_that_cannot_be_exported_gets_one_line(command, tmp_path, page, message):
    course = write_course(tmp_path, lessons_text(page))
    status, (line,) = command(tmp_path / "new", "--course", course)
    assert status == 2
    assert message in line
    assert not (tmp_path / "new").exists()


def test_a_missing_extra_is_named(command, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "find_spec", lambda name: None)
    status, (line,) = command(tmp_path / "new")
    assert status == 2
    assert 'pip install ".[export]"' in line
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("url", ["example.org/ml", "ftp://example.org", "https://example.org/#a"])
def test_a_base_url_that_cannot_work_is_refused(command, tmp_path, url):
    status, lines = command(tmp_path / "new", "--base-url", url)
    assert (status, "such as https://example.org/ml/" in lines[-1]) == (2, True)


@pytest.mark.parametrize("ending", ["", "/", "/index.html"])
def test_a_base_url_is_a_folder_and_stays_one_link(ending):
    assert (
        export._site(f"https://example.org/ML (7){ending}") == "https://example.org/ML%20%287%29/"
    )
