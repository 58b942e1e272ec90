from sklearn.datasets import load_diabetes
from sklearn.model_selection import RepeatedKFold, cross_val_score
from sklearn.neighbors import KNeighborsRegressor

X, y = load_diabetes(return_X_y=True)
model = KNeighborsRegressor()

cv = RepeatedKFold(n_splits=10, n_repeats=3, random_state=0)
scores = cross_val_score(model, X, y, cv=cv)  # one score for each fold

# 1 / 9 allows for shared rows: a fold tests one row for nine that train
bar = 2 * scores.std(ddof=1) * (1 / len(scores) + 1 / 9) ** 0.5
print(f"{scores.mean():.2f} ± {bar:.2f}")  # an error bar of about 95%

model.fit(X, y)  # the model for real use learns from every row
