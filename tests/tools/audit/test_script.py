"""The script is written apart from the audit's own calculation, so each of its branches is run."""

import sys

import numpy as np
import pandas as pd
import pytest

from tests.scripts import output_of
from tests.tables import jittered, messages, noise, panel, plain, recordings, visits, walk
from tools.audit import score
from tools.audit.prepare import prepare
from tools.audit.reading.files import read_file
from tools.audit.results import AuditAnswers

ROWS = np.arange(600)
HOURS = pd.date_range("2020-01-01", periods=600, freq="h")
LABELS = ["only"] + ["a", "b", "?", None, "a", "b"] * 20
TWICE = pd.concat([noise(100)] * 2)
CASES = {
    "clean": (plain(), {}),
    "labels": (noise(121).assign(y=LABELS, big=1e300 * (ROWS[:121] % 3)), {}),
    "only words": (noise(90)[["y"]].assign(kind=["a", None, "b"] * 30), {"metric": "roc_auc"}),
    "nothing left": (noise(60)[["y"]].assign(copy=lambda rows: rows["y"]), {}),
    "kept id": (noise(90).assign(n=[f"P{n}" for n in range(90)]), {"keep": ("n",)}),
    "stem": (recordings(), {"group": "file"}),
    "near": (jittered(TWICE, 0.01), {}),
    "text": (pd.concat([messages(), messages()[:20]]).assign(x=np.sin(ROWS[:80])), {}),
    "copies and groups": (
        TWICE.assign(who=np.where(ROWS[:200] % 9, ROWS[:200] // 2, np.nan), day=HOURS[:200]),
        {"group": "who"},
    ),
    "blank times": (walk().assign(when=lambda t: t["when"].mask(t["a"] > 9)), {"time": "when"}),
    "panel": (panel(), {"group": "shop", "time": "wave"}),
    "sampled rows": (noise(600).assign(y=ROWS % 40 == 0), {}),
    "sampled groups": (visits(150, 4), {"group": "subject"}),
    "sampled time": (noise(600).assign(when=HOURS), {"time": "when"}),
    "sampled order": (noise(600), {"order_is_time": True}),
}


def prepared(name, folder):
    table, answers = CASES[name]
    table.to_csv(folder / "table.csv", index=False)
    return prepare(read_file(folder / "table.csv"), AuditAnswers("y", **answers), "table.csv")


@pytest.mark.parametrize("name", CASES)
def test_the_script_gives_the_audits_score(name, tmp_path, monkeypatch):
    monkeypatch.setattr("tools.audit.procedure.TREES", 3)
    monkeypatch.setattr("tools.audit.sampling._FEWEST_ROWS", 320)
    monkeypatch.setattr("tools.audit.sampling._MOST_ROWS", 320)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["script.py"])
    made = prepared(name, tmp_path)
    assert bool(made.plan.final.sample) == name.startswith("sampled")
    expected = score.score(made.plan.trials[made.plan.final]).estimate.mean
    assert output_of(made.unscored.script, tmp_path).split()[-1] == f"{expected:.4f}"


def test_a_clean_table_gets_a_short_plain_script(tmp_path):
    script = prepared("clean", tmp_path).unscored.script
    assert len(script.splitlines()) <= 40
    assert "pd.read_csv(" in script
    assert "pip install pandas scikit-learn" in script
    assert "def " not in script


def test_the_script_runs_in_a_notebook_and_stops_on_an_old_pandas(tmp_path, monkeypatch, quickly):
    script = prepared("clean", tmp_path).unscored.script
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["ipykernel_launcher.py", "-f", "kernel.json"])
    assert "after the fixes" in output_of(script, tmp_path)
    monkeypatch.setattr(pd, "__version__", "2.2.3")
    with pytest.raises(SystemExit, match="pip install --upgrade pandas"):
        exec(script, {})
