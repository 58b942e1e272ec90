import subprocess

from benchmarks.rig import COMMAND
from tests.courses import houses, lessons_text, write_course


def test_a_mistake_in_a_course_file_is_one_line_and_status_2(tmp_path):
    write_course(tmp_path, lessons_text("split", "fold"))
    command = [*COMMAND, "--no-browser", "--course", "course.toml"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == (
        "splitlab: course.toml: lesson 2: There is no page 'fold'. Did you mean 'folds'?\n"
    )


def test_warming_a_course_first_says_what_it_made_of_the_table(
    tmp_path, run_command, monkeypatch, capsys
):
    monkeypatch.setattr("lessons.warm_up.states", lambda course: [])
    table = houses().assign(copy=lambda rows: rows["price"])
    assert run_command("warm", "--course", write_course(tmp_path, table=table)) == 0
    assert "“copy”" in capsys.readouterr().out
