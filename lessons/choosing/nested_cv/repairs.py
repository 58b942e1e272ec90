"""Tuning on the test rows as it stands in a notebook, and searches for rows with a structure."""

from lessons.kit.repairs import Repair

TUNING = Repair(
    """\
scores = []
for k in [1, 5, 15]:
    model = KNeighborsClassifier(k)
    model.fit(X_train, y_train)
    scores.append(model.score(X_test, y_test))
print(max(scores))""",
    """\
model = KNeighborsClassifier()
grid = {"n_neighbors": [1, 5, 15]}
search = GridSearchCV(model, grid, cv=5)
search.fit(X_train, y_train)
print(search.score(X_test, y_test))""",
)

# Each takes the place of the recipe's last lines, and keeps its `model` and `grid`.
STRUCTURED = {
    "groups": """\
search = GridSearchCV(model, grid, cv=GroupKFold(3))
scores = cross_val_score(
    search, X, y, cv=GroupKFold(5), groups=person, params={"groups": person}
)""",
    "time": """\
search = GridSearchCV(model, grid, cv=TimeSeriesSplit(3, gap=horizon))
scores = cross_val_score(search, X, y, cv=TimeSeriesSplit(5, gap=horizon))""",
}
