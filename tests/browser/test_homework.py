"""From the site that the workflow builds, through students' visits, to the teacher's tally."""

import csv
import os
import random
import re
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from benchmarks.rig import COMMAND, PHONE, PROJECTOR, ROOT
from lessons.courses.reading import load
from lessons.export.files import teacher_files
from lessons.kit.answers import Answers
from lessons.kit.hand_in import QUESTIONS, code_of
from lessons.kit.memory import Memory
from tests.browser.steps import try_it, until_stored
from tests.courses import MARKUP, lessons_text, write_course

pytestmark = pytest.mark.verify

STUDENTS = [("all", "train", "a"), ("all", "train", "b"), ("most", "test", "a")]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fork")


@pytest.fixture(scope="module")
def site(folder, browser):
    """The address of a fork's site, which lies under the fork's name."""
    write_course(folder, lessons_text("split", "seed-lottery"))
    (folder / "splitlab").write_text(f"#!{sys.executable}\n{COMMAND[-1]}")
    (folder / "splitlab").chmod(0o755)
    handler = partial(SimpleHTTPRequestHandler, directory=folder / "host")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        address = f"http://127.0.0.1:{server.server_port}/fork"
        workflow = (ROOT / ".github/workflows/pages.yml").read_text()
        step = re.search("run: (bash .*)", workflow)[1].replace(".github", str(ROOT / ".github"))
        path = os.pathsep.join([str(folder), sys.exec_prefix + "/bin", os.environ["PATH"]])
        environment = os.environ | {"PATH": path, "BASE_URL": address}
        subprocess.run(step, shell=True, cwd=folder, env=environment, check=True)
        (folder / "host").mkdir()
        (folder / "_site").rename(folder / "host/fork")
        Thread(target=server.serve_forever, daemon=True).start()
        yield address
        server.shutdown()


@pytest.fixture(scope="module")
def teachers(folder, site, scheduler):
    return teacher_files(load(folder / "course.toml"), "en", scheduler, f"{site}/en/index.html")


@pytest.fixture
def tally(browser, teachers, tmp_path):
    (tmp_path / "class.html").write_text(teachers["class.html"], "utf-8")
    with browser.new_context(offline=True, viewport=PROJECTOR) as context:
        page = context.new_page()
        page.goto((tmp_path / "class.html").as_uri())
        yield page


def student(visit, site, guess, report, overfit):
    page = visit("", at=site, viewport=PHONE)
    page.get_by_role("link", name="English").click()
    page.locator("a.start").click()
    page.locator(f"button[name=guess][value={guess}]").click()
    try_it(page)
    page.locator(f'button[name="split/report"][value={report}]').click()
    page.locator('button[name="split/report"][value=middle]').click()  # only the first counts
    page.locator(f'button[name="split/overfit"][value={overfit}]').click()
    page.get_by_role("link", name="All lessons").click()
    expect(page.locator("#code")).to_be_visible()  # while it is hidden, it has the earlier code
    return page.locator("#code").inner_text()


def test_the_site_has_both_languages_and_nothing_of_the_teachers(folder, site):
    files = [each for each in (folder / "host/fork").rglob("*") if each.is_file()]
    assert {each.name for each in files} == {
        "index.html",
        "01-split.ipynb",
        "02-seed-lottery.ipynb",
    }
    assert len(files) == 7
    book = (folder / "host/fork/zh/notebooks/01-split.ipynb").read_text("utf-8")
    assert f"({site}/zh/index.html#split)" in book


def test_every_link_of_the_teachers_opens_a_state_that_the_site_holds(visit, site, teachers):
    links = re.findall(
        r'(?:href=|src=&quot;|"link": )"?(http[^"]+?)(?:"|&quot;)', "".join(teachers.values())
    )
    assert {urlsplit(each).path for each in links} == {"/fork/en/index.html"}
    assert teachers["guide.html"].count('src="data:image/png') == 2
    page = visit("en/index.html", at=site)
    for link in {each.replace("&amp;", "&") for each in links if "#" in each}:
        page.evaluate("link => new Promise(r => { onhashchange = r; location = link; })", link)
        expect(page.locator("#lesson h1")).to_be_visible()
        assert page.locator("#lesson > .lab-notice").count() == 0, link


def test_three_students_reach_the_teacher_with_the_right_counts(visit, site, tally):
    a, b, c = (student(visit, site, *each) for each in STUDENTS)
    form = f'name,code\nA,"{a[:2]}\n{a[2:9]} {a[9:]}"\nB,“{b.lower()}”\nC,{c}\n{MARKUP},{c[:-3]}\n'
    file = {"name": "form.csv", "mimeType": "text/csv", "buffer": form.encode("utf-16")}
    tally.locator("input").set_input_files(file)
    expect(tally.get_by_role("status")).to_have_text(
        "Codes read: 3. Codes that could not be read: 1."
    )
    expect(tally.locator("#damaged li")).to_have_text(f"Line 6: {MARKUP},{c[:-3]}")
    assert tally.locator("img").count() == 0
    worst = tally.locator("article").first
    expect(worst.locator("h3")).to_contain_text("2 of 3 wrong")
    expect(worst.locator(".commonest")).to_contain_text("67% (2 of 3)")
    expect(worst).to_contain_text("part of that score is memory")
    expect(worst.get_by_role("link")).to_have_attribute(
        "href", f"{site}/en/index.html#split?slide=2"
    )
    expect(tally.locator("#learning td")).to_contain_text(["33% (1 of 3)", "50% (3 of 6)"])
    with tally.expect_download() as download:
        tally.get_by_role("link", name="CSV").click()
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert sorted(row[5] for row in rows if row[1] == "split/overfit") == ["0", "0", "1", "2"]


def test_five_hundred_of_the_apps_codes_are_added_up(tally):
    choose = random.Random(0).choice
    works = [{key: choose(options) for key, *options in QUESTIONS} for _ in range(500)]
    tally.get_by_role("textbox").fill(
        "\n".join(code_of(Memory(Answers(9, each))) for each in works)
    )
    expect(tally.get_by_role("status")).to_contain_text("Codes read: 500.")
    wrong = sum(each["seed-lottery/report"] != "mean" for each in works)
    expect(tally.locator('[id="seed-lottery/report"] h3')).to_contain_text(f"{wrong} of 500 wrong")


def test_a_code_without_its_start_is_named_and_a_repeat_is_counted(tally):
    code = code_of(Memory(Answers(9, {"honey/line": "x"})))
    tally.get_by_role("textbox").fill(f"A,{code}\nA,{code}\nB,{code[1:]}")
    expect(tally.get_by_role("status")).to_contain_text(re.compile("read: 2.* read: 1.* again: 1"))


def test_a_code_carries_the_work_to_the_app_and_back(visit, site):
    code = student(visit, site, *STUDENTS[0])
    for page in visit(""), visit("en/", at=site):
        page.get_by_text("Restore your work from a code").click()
        for pasted, said in (code[:-2] + "Z", "no whole code"), (f" {code}\n", "is restored"):
            page.get_by_label("Paste your hand-in code").fill(pasted)
            page.get_by_role("button", name="Restore", exact=True).click()
            expect(page.get_by_text(said)).to_be_visible()
        until_stored(page, "split/overfit:a")
        page.reload()
        expect(page.locator("code", has_text="SL1")).to_have_text(code)
        page.get_by_role("link", name="✓").click()
        expect(page.get_by_text("Your guess: Always").first).to_be_visible()


def test_a_lesson_gives_its_notebook_and_says_what_it_does_not_hold(visit, site):
    page = visit("en/#seed-lottery?reveal=1", at=site)
    with page.expect_download() as download:
        page.get_by_role("link", name="Notebook").click()
    assert download.value.suggested_filename == "02-seed-lottery.ipynb"
    nbformat.validate(nbformat.read(download.value.path(), 4))
    page.locator("input[name=seed]").fill("777")
    expect(page.get_by_role("status")).to_contain_text("no result for that setting")
    expect(page.locator("input[name=seed]")).not_to_have_value("777")
