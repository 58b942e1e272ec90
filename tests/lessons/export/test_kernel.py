"""The notebooks in a real kernel: ours, and one with Colab's versions, if it is named."""

import json
import os
import re
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from lessons.courses.definition import WHOLE
from lessons.export.notebooks import notebook
from lessons.export.tasks import tasks_of
from lessons.export.variants import ExportResults
from lessons.kit.scripts import needs_upgrade
from tests.helpers import CORE, LESSONS

pytestmark = [pytest.mark.verify, pytest.mark.usefixtures("short_studies")]

PYTHONS = {"ours": sys.executable, "colab": os.environ.get("SPLITLAB_COLAB_PYTHON")}


@pytest.fixture(params=PYTHONS)
def kernel(request, tmp_path, monkeypatch):
    if not (python := PYTHONS[request.param]):
        pytest.skip("SPLITLAB_COLAB_PYTHON is not set. .ci/run makes that environment.")
    spec = {"argv": [python, "-m", "ipykernel", "-f", "{connection_file}"], "display_name": "x"}
    (tmp_path / "kernels/tried").mkdir(parents=True)
    (tmp_path / "kernels/tried/kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    return request.param


def printed(cell):
    return "".join(each.text for each in cell.outputs if each.get("name") == "stdout")


@pytest.mark.parametrize("path", [path for path in LESSONS if path != "reference"])
def test_a_notebook_and_its_solutions_run(scheduler, kernel, path):
    book = nbformat.reads(notebook(LESSONS[path], ExportResults(WHOLE, "en", scheduler)), 4)
    last = next((n for n, c in enumerate(book.cells) if "The page's numbers" in c.source), None)
    solutions = [nbformat.v4.new_code_cell(each.solution) for each in tasks_of(LESSONS[path], "en")]
    # test_export.py runs every script. Here run the first, and those that must stop on Colab.
    scripts = [c for c in book.cells[last:] if last and c.cell_type == "code"]
    scripts = scripts[:1] + [
        c for c in scripts[1:] if kernel == "colab" and needs_upgrade(c.source)
    ]
    for cell in scripts:
        cell.source = re.sub(r"(seed in range)\([\d, ]+\)", r"\1(2)", cell.source)
    book.cells = [*book.cells[:last], *solutions, *scripts]
    NotebookClient(book, kernel_name="tried", allow_errors=True, timeout=900).execute()

    code = [cell for cell in book.cells if cell.cell_type == "code"]
    for cell in code:
        errors = [each.evalue for each in cell.outputs if each.output_type == "error"]
        must_stop = kernel == "colab" and cell in scripts and needs_upgrade(cell.source)
        assert ["pip install --upgrade" in each for each in errors] == [True] * must_stop, errors
    if path == "cases":
        verdicts = [printed(cell).splitlines()[1][0] for cell in code if printed(cell)]
        assert verdicts == ["✗"] * 6 + ["✓"] * 6
    elif path in CORE:
        assert any("image/png" in each.get("data", {}) for cell in code for each in cell.outputs)
        assert solutions[0].outputs
