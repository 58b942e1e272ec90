"""The script that reads a user's file and prints the score after the fixes, without splitlab.

The user's names appear only inside `repr`, so they stay text.
"""

import re

from . import procedure as procedures
from .checks.usable_rows import UsableRows
from .keys import joined_lines
from .questions import missing_labels
from .reading.table import Table
from .sampling import favours_a_class
from .trial import Trial, with_time

# pandas 2 reads a blank as the word "nan", and older releases of scikit-learn deal other folds.
VERSION_CHECK = """
versions = [tuple(map(int, each.__version__.split(".")[:2])) for each in (pd, sklearn)]
if versions[0] < (3, 0) or versions[1] < (1, 9):
    sys.exit("This needs newer libraries. Run: pip install --upgrade pandas scikit-learn")
"""
_IMPORTS = {
    "scipy.sparse": "coo_array",
    "scipy.sparse.csgraph": "connected_components",
    "sklearn.cluster": "DBSCAN KMeans",
    "sklearn.compose": "make_column_transformer",
    "sklearn.ensemble": "ExtraTreesClassifier ExtraTreesRegressor",
    "sklearn.impute": "SimpleImputer",
    "sklearn.metrics": "r2_score",
    "sklearn.model_selection": (
        "GroupKFold KFold StratifiedGroupKFold StratifiedKFold cross_val_score"
    ),
    "sklearn.pipeline": "make_pipeline",
    "sklearn.preprocessing": "OrdinalEncoder",
}


def write_script(
    table: Table, usable: UsableRows, trial: Trial, dropped: list[str], file_name: str
) -> str:
    """`dropped` are the reasons for which rows were left out."""
    rows = with_time(usable, trial.procedure)
    ours = [
        _rows(table, rows, trial, dropped),
        _related(rows, trial),
        _sample(rows, trial),
        _columns(rows, trial),
        _model(trial),
        [*_splits(trial), *_scoring(trial)],
    ]
    reading = [
        'given = sys.argv[1:2] or ["-"]  # in a notebook, it is a flag of the kernel',
        f'path = {file_name!r} if given[0].startswith("-") else given[0]',
        table.code,
    ]
    body = "\n\n".join("\n".join(lines) for lines in [reading, *ours] if lines)
    packages = " ".join(["pandas", "scikit-learn", *table.packages])
    head = [f"# To run this, first: pip install {packages}", "import sys", "", *_imports(body)]
    return "\n".join([*head, VERSION_CHECK, body, ""])


def _scoring(trial: Trial) -> list[str]:
    lines = [f"score = cross_val_score(model, X, y, cv=splits, scoring={trial.scoring!r}).mean()"]
    if trial.procedure.is_pooled:
        lines = [
            "# R² is taken over all the test rows together.",
            "true, predicted = [], []",
            "for train, test in splits:",
            "    true.extend(y[test])",
            "    predicted.extend(model.fit(X.iloc[train], y[train]).predict(X.iloc[test]))",
            "score = r2_score(true, predicted)",
        ]
    return [*lines, f'print(f"{trial.procedure.metric} after the fixes: {{score:.4f}}")']


def _imports(body: str) -> list[str]:
    lines = ["import numpy as np"] * ("np." in body) + ["import pandas as pd", "import sklearn"]
    for module, names in _IMPORTS.items():
        if used := [name for name in names.split() if re.search(rf"\b{name}\(", body)]:
            lines.append(f"from {module} import {', '.join(used)}")
    return lines


def _rows(table: Table, usable: UsableRows, trial: Trial, dropped: list[str]) -> list[str]:
    target, time = f"table[{usable.target!r}]", trial.procedure.time
    tests = {
        "blank-target": f"{target}.notna()",
        "missing-label": f"~{target}.isin({missing_labels(table, usable.target)!r})",
        "rare-class": f"{target}.duplicated(keep=False)",
        "blank-time": f"table[{time and time.column!r}].notna()",
    }
    y = f"pd.factorize({target})[0]" if usable.has_classes else f"{target}.to_numpy()"
    return [*(f"table = table[{tests[reason]}]" for reason in dropped), f"y = {y}"]


def _related(usable: UsableRows, trial: Trial) -> list[str]:
    lines, procedure = [], trial.procedure
    if procedure.together:
        lines += ["# Rows of one group stay on one side of every split."]
        lines += joined_lines("group", procedure.together, usable.frame)
    return lines + (procedure.time.lines("step", usable.frame) if procedure.time else [])


def _sample(usable: UsableRows, trial: Trial) -> list[str]:
    procedure = trial.procedure
    if (sample := procedure.sample) is None:
        return []
    if not sample.units:
        lines = ["unit = np.arange(len(table))"]
    elif sample.units == procedure.together:
        lines = ["unit = pd.factorize(group)[0]"]
    else:
        lines = [*joined_lines("unit", sample.units, usable.frame), "unit = pd.factorize(unit)[0]"]
    lines += [
        "turn = np.random.default_rng(0).permutation(unit.max() + 1)[unit] / (unit.max() + 1)"
    ]
    if favours_a_class(usable, sample):
        lines += [
            f"share = np.maximum({sample.share}, {sample.of_each_class} / np.bincount(y))[y]",
            'kept = turn < pd.Series(share).groupby(unit).transform("max").to_numpy()',
        ]
    else:
        lines += [f"kept = turn < {sample.share}"]
    names = ["table", "y", *["group"] * bool(procedure.together), *["step"] * bool(procedure.time)]
    return [
        "# The table is large, so a seeded sample of whole units is scored.",
        *lines,
        f"{', '.join(names)} = {', '.join(f'{name}[kept]' for name in names)}",
    ]


def _columns(usable: UsableRows, trial: Trial) -> list[str]:
    left_out = trial.procedure.left_out
    lines = [f"X = table.drop(columns={[usable.target, *left_out]!r})"]
    kept = trial.rows.drop(columns=list(left_out))
    for name, values in kept.items():
        column = f"X[{name!r}]"
        if values.dtype.kind == "M":
            since = f"({column} - pd.Timestamp({procedures.FIRST_DAY!r}))"
            lines.append(f"{column} = {since} / pd.Timedelta(days=1)")
        elif values.dtype.kind == "f" and values.abs().max() > procedures.LARGEST:
            lines.append(f"{column} = {column}.clip(-{procedures.LARGEST}, {procedures.LARGEST})")
        elif values.dtype.kind != "f" and name in trial.ids:
            lines.append(f'{column} = {column}.rank(method="dense")')
    return lines if kept.shape[1] else [*lines, 'X["nothing"] = 0.0  # no column is left']


def _model(trial: Trial) -> list[str]:
    X, steps = trial.X, []
    lines = ["# The pipeline learns from the training rows alone."]
    if X.select_dtypes("number").shape[1]:
        lines += ["fill = SimpleImputer(add_indicator=True, keep_empty_features=True)"]
        steps += ['(fill, X.select_dtypes("number").columns)']
    if X.select_dtypes(exclude="number").shape[1]:
        options = 'handle_unknown="use_encoded_value", unknown_value=-1, encoded_missing_value=-1'
        lines += ["encode = OrdinalEncoder(", f"    {options}", ")"]
        steps += ['(encode, X.select_dtypes(exclude="number").columns)']
    forest = "ExtraTreesClassifier" if trial.has_classes else "ExtraTreesRegressor"
    settings = f"{procedures.TREES}, max_features={procedures.tried(X.shape[1])}, random_state=0"
    return [
        *lines,
        *["prepare = make_column_transformer(", *(f"    {step}," for step in steps), ")"],
        f"model = make_pipeline(prepare, {forest}({settings}))",
    ]


def _splits(trial: Trial) -> list[str]:
    procedure = trial.procedure
    if procedure.time is None:
        kind = procedures.splitter(trial.has_classes, bool(procedure.together)).__name__
        split = "split(X, y, group)" if procedure.together else "split(X, y)"
        if trial.repeats == 1:
            return [f"splits = {kind}({trial.folds}, shuffle=True, random_state=0).{split}"]
        return [
            "splits = []",
            f"for seed in range({trial.repeats}):",
            f"    splits += {kind}({trial.folds}, shuffle=True, random_state=seed).{split}",
        ]
    apart = [
        "    if np.isin(group[train], group[test]).sum() > train.sum() / 2:",
        "        test &= group % 3 == turn % 3  # the groups live long, so test a third of them",
        "    train &= ~np.isin(group, group[test])",
    ]
    return [
        "# Each block of time is tested on what came before it, less a gap.",
        f"block = np.searchsorted(np.sort(step), step) * {trial.folds + 1} // len(step)",
        "splits = []",
        "for turn in np.unique(block):",
        "    test = block == turn",
        f"    train = step < step[test].min() - {procedure.gap}",
        *(apart if procedure.together else []),
        "    if train.sum() > 1 and test.sum() > 1:",
        "        splits.append((np.flatnonzero(train), np.flatnonzero(test)))",
    ]
