"""The lines of the code wall, run on every fold of every clinic."""

import textwrap

from lessons.kit.blocks import Script
from lessons.kit.scripts import script

from . import clinic
from .code_wall import SPLIT, lines
from .experiment import Switches, seeds_of

_DEPLOYING = {
    "scale": "X, X_new = scaler.fit_transform(X), scaler.transform(X_new)",
    "select": "X, X_new = selector.fit_transform(X, y), selector.transform(X_new)",
    "oversample": "X, y, patient = oversample_all(X, y, patient)",
}


def two_scores(leaks: Switches, batch: int) -> Script:
    wall, seeds = lines(leaks), seeds_of(batch)
    given = "X, y" if leaks.visits else "X, y, patient"  # StratifiedKFold warns of unused groups
    one_fold = (
        "\n".join(wall.values())
        .replace(SPLIT, f"train, test = list(cv.split({given}))[fold]")
        .replace("shuffle=True", "shuffle=True, random_state=0")
    )
    features = ".values" if leaks.followup else '.drop(columns="followup").values'
    deploying = "\n".join(_DEPLOYING[step] for step in wall if step in _DEPLOYING)
    code = f"""\
scaler, selector, model = StandardScaler(), SelectKBest(k=KEPT_COLUMNS), KNeighborsClassifier()


def reported(df, y, patient, fold):
{textwrap.indent(one_fold, "    ")}
    return balanced_accuracy_score(y[test], model.predict(X[test]))


def deployed(df, y, patient, new, y_new):
    X, X_new = df{features}, new{features}
{textwrap.indent(deploying, "    ")}
    return balanced_accuracy_score(y_new, model.fit(X, y).predict(X_new))


reports, on_new_data = [], []
for seed in range({seeds.start}, {seeds.stop}):
    rng = np.random.default_rng(seed)
    visits, (new, y_new, _) = draw_visits(rng), draw_new(rng)
    reports += [reported(*visits, fold) for fold in range({clinic.FOLDS})]
    on_new_data.append(deployed(*visits, new, y_new))

print(f"reported {{np.mean(reports):.1%}}")
print(f"on new data {{np.mean(on_new_data):.1%}}")"""
    return script("leakage", code, clinic)
