import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

X, y = load_breast_cancer(return_X_y=True)


def score(seed: int) -> float:
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=seed)
    return float(KNeighborsClassifier().fit(X_train, y_train).score(X_test, y_test))


values, counts = np.unique([score(seed) for seed in range(100)], return_counts=True)
plt.bar(values, counts, width=0.004)
plt.xlabel("test accuracy")
plt.ylabel("seeds")
plt.show()
# %%
seeds = range(100)
# %%
scores = np.array([score(seed) for seed in seeds])
print(f"luckiest: seed {scores.argmax()}, {scores.max():.1%}")
print(f"mean {scores.mean():.1%}, SD {100 * scores.std(ddof=1):.1f} points, {len(seeds)} splits")
