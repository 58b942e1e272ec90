import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import KFold, ShuffleSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

X, y = load_breast_cancer(return_X_y=True)
model = KNeighborsClassifier()
single = cross_val_score(model, X, y, cv=ShuffleSplit(30, test_size=0.3, random_state=0))
shuffles = [KFold(10, shuffle=True, random_state=seed) for seed in range(30)]
means = [cross_val_score(model, X, y, cv=cv).mean() for cv in shuffles]

plt.scatter(single, np.full(30, "one split"), color="C0", alpha=0.4)
plt.scatter(means, np.full(30, "mean of 10 folds"), color="C0", alpha=0.4)
plt.margins(y=0.5)
plt.xlabel("accuracy, a dot for each seed")
plt.show()
# %%
cv = KFold(5, shuffle=True, random_state=0)
print(cross_val_score(model, X, y, cv=cv).round(3))
# %%
for train, test in cv.split(X):
    print(round(model.fit(X[train], y[train]).score(X[test], y[test]), 3))
