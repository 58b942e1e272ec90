"""The plain scikit-learn scripts that end each lesson."""

import re
from types import ModuleType

from core import datasets, own_table, worlds
from core.datasets import Setup
from core.own_table import OwnTable
from tools.audit.script import VERSION_CHECK

from .blocks import Recipe, Script
from .script_maker.bodies import assigning, expression_of
from .script_maker.standalone import standalone
from .text import Words


def script(name: str, code: str, *modules: ModuleType) -> Script:
    """`code` as a file that runs alone, with what it needs from `modules` or from our datasets."""
    whole = standalone(code, *modules, own_table, datasets, worlds)
    return Script(f"{name}.py", with_version_check(whole))


def with_version_check(code: str) -> str:
    if not needs_upgrade(code):
        return code
    return f"import sys\n\nimport pandas as pd\nimport sklearn\n{VERSION_CHECK}\n{code}"


def needs_upgrade(code: str) -> bool:
    """Whether scikit-learn 1.6 or pandas 2, which Colab has, would fail or print other numbers."""
    return bool(re.search(r"TargetEncoder\(|StratifiedGroupKFold\(|pd\.read_", code))


def recipe(t: Words, name: str = "recipe") -> Recipe:
    """The lines to take home. They are a file in the lesson's folder, so that they are linted."""
    name += "_regression" * ("regression" in t.scopes)
    code = (t.folder / f"{name}.py").read_text(encoding="utf-8").rstrip()
    return Recipe(with_comments_translated(code, t))


def with_comments_translated(code: str, t: Words) -> str:
    """Other languages than English list each comment's translation under `[comments]`."""
    if t.lang == "en":
        return code
    return re.sub(r"(?<=# ).+", lambda comment: t(f"comments.{comment[0]}"), code)


def rows_code(setup: Setup) -> str:
    """Statements that define `X` and `y`."""
    if isinstance(setup.dataset, OwnTable):
        return setup.dataset.origin.code
    return assigning(datasets.DATASETS[setup.dataset], "X, y")


def pipeline_code(setup: Setup) -> str:
    (first, _), (last, _) = setup.pipeline().steps
    prepare = "preparation()" if isinstance(setup.dataset, OwnTable) else "StandardScaler()"
    model = expression_of(setup.make_model)
    return f'Pipeline([("{first}", {prepare}), ("{last}", {model})])'


def setup_code(setup: Setup) -> str:
    """Statements that define `X`, `y` and `model`."""
    return f"{rows_code(setup)}\nmodel = {pipeline_code(setup)}"


def split_loop(setup: Setup, test_size: float, seeds: range) -> str:
    """Code that leaves the score of each seed's split in `scores`."""
    spelled = [seeds[0]] if len(seeds) == 1 else f"range({len(seeds)})"
    return f"""\
{setup_code(setup)}

scores = []
for seed in {spelled}:
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size={test_size},{" stratify=y," * setup.has_classes} random_state=seed
    )
    scores.append(model.fit(X_train, y_train).score(X_test, y_test))
scores = np.array(scores)
"""
