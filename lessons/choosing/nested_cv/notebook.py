import matplotlib.pyplot as plt
import numpy as np
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

rng, y = np.random.default_rng(0), np.arange(40) % 2
tables = [rng.normal(size=(40, 5)) for _ in range(30)]
for count in 1, 3, 8:
    grid = {"n_neighbors": range(1, 1 + count)}
    search = GridSearchCV(KNeighborsClassifier(), grid, cv=3)
    best = np.mean([search.fit(X, y).best_score_ for X in tables])
    plt.bar(str(count), float(best), color="C1")
plt.axhline(0.5, color="black", linestyle=":", label="chance")
plt.xlabel("candidates tried on pure noise")
plt.ylabel("best_score_")
plt.legend()
plt.show()
# %%
print(search)
# %%
print(np.mean([cross_val_score(search, X, y, cv=3) for X in tables]))
