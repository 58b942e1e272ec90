from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

X, y = load_breast_cancer(return_X_y=True)
model = KNeighborsClassifier()

cv = RepeatedStratifiedKFold(n_splits=10, n_repeats=3, random_state=0)
scores = cross_val_score(model, X, y, cv=cv)  # one score for each fold

# 1 / 9 allows for shared rows: a fold tests one row for nine that train
bar = 2 * scores.std(ddof=1) * (1 / len(scores) + 1 / 9) ** 0.5
print(f"{scores.mean():.1%} ± {100 * bar:.1f} points")  # an error bar of about 95%

model.fit(X, y)  # the model for real use learns from every row
