"""The notebooks in a real kernel: ours, and one with Colab's versions, if it is named."""

import json
import os
import re
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from lessons.courses.definition import WHOLE
from lessons.export.notebooks import notebook
from lessons.export.tasks import tasks_of
from lessons.export.variants import ExportResults
from lessons.kit.scripts import needs_upgrade
from tests.helpers import CORE, LESSONS

pytestmark = [pytest.mark.verify, pytest.mark.usefixtures("short_studies")]

PYTHONS = {"ours": sys.executable, "colab": os.environ.get("SPLITLAB_COLAB_PYTHON")}


@pytest.fixture(scope="module", params=PYTHONS)
def kernel(request):
    return request.param


@pytest.fixture(scope="module")
def execute(kernel, tmp_path_factory):
    """Runs a notebook's cells. They share a kernel, since starting one takes longer than most."""
    if not (python := PYTHONS[kernel]):
        pytest.skip("SPLITLAB_COLAB_PYTHON is not set. .ci/run makes that environment.")
    folder = tmp_path_factory.mktemp("jupyter")
    spec = {"argv": [python, "-m", "ipykernel", "-f", "{connection_file}"], "display_name": "x"}
    (folder / "kernels/tried").mkdir(parents=True)
    (folder / "kernels/tried/kernel.json").write_text(json.dumps(spec))
    client = NotebookClient(new_notebook(), kernel_name="tried", allow_errors=True, timeout=900)

    def run(cells):
        client.nb.cells = [new_code_cell("%reset -f"), *cells]
        for number, cell in enumerate(client.nb.cells):
            client.execute_cell(cell, number)

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(folder))
        patch.delenv("MPLBACKEND", raising=False)  # importing Streamlit sets it, which hides plots
        with client.setup_kernel():
            yield run


def printed(cell):
    return "".join(each.text for each in cell.outputs if each.get("name") == "stdout")


@pytest.mark.parametrize("path", [path for path in LESSONS if path != "reference"])
def test_a_notebook_and_its_solutions_run(scheduler, kernel, execute, path):
    book = nbformat.reads(notebook(LESSONS[path], ExportResults(WHOLE, "en", scheduler)), 4)
    last = next((n for n, c in enumerate(book.cells) if "The page's numbers" in c.source), None)
    solutions = [new_code_cell(each.solution) for each in tasks_of(LESSONS[path], "en")]
    # test_export.py runs every script. Here run the first, and those that must stop on Colab.
    scripts = [c for c in book.cells[last:] if last and c.cell_type == "code"]
    scripts = scripts[:1] + [
        c for c in scripts[1:] if kernel == "colab" and needs_upgrade(c.source)
    ]
    for cell in scripts:
        cell.source = re.sub(r"(seed in range)\([\d, ]+\)", r"\1(2)", cell.source)
    code = [cell for cell in (*book.cells[:last], *solutions, *scripts) if cell.cell_type == "code"]
    execute(code)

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
