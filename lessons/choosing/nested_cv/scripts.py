"""The script of each preset: the search's own score beside the nested one."""

from core.datasets import Setup
from lessons.kit.blocks import Script
from lessons.kit.scripts import script, setup_code

from .experiments import penalty, search, tuning


def generated(candidates: int) -> Script:
    code = f"""\
model, grid = select_then_vote(), {search.GRIDS[candidates]}
inner, outer = shuffled_folds({tuning.INNER_FOLDS}), shuffled_folds({tuning.OUTER_FOLDS})

leaky, nested, new = [], [], []
for seed in range({len(search.DATASET_SEEDS)}):
    rng = np.random.default_rng(seed)
    (X, y), (X_new, y_new) = draw(rng, {search.ROWS}), draw(rng, {search.NEW_ROWS})

    plain = GridSearchCV(model, grid, cv=outer).fit(X, y)
    leaky.append(plain.best_score_)
    new.append(plain.score(X_new, y_new))
    nested.append(cross_val_score(GridSearchCV(model, grid, cv=inner), X, y, cv=outer).mean())

print(f"best_score_ {{np.mean(leaky):.1%}}")
print(f"nested {{np.mean(nested):.1%}}")
print(f"on new data {{np.mean(new):.1%}}")"""
    return script("nested_cv", code, search)


def cancer() -> Script:
    code = f"""\
{setup_code(Setup())}

search = GridSearchCV(model, penalty_grid("clf__"), cv={tuning.OUTER_FOLDS})
print(f"best_score_ {{search.fit(X, y).best_score_:.2%}}")

scores = cross_val_score(search, X, y, cv={tuning.OUTER_FOLDS})
print(f"nested {{scores.mean():.2%}}, SD {{100 * scores.std(ddof=1):.2f}} points")"""
    return script("nested_cv", code, penalty)
