import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import ShuffleSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

X, y = load_breast_cancer(return_X_y=True)
sizes = [0.05, 0.1, 0.3, 0.5, 0.7, 0.9, 0.95]
splitters = [ShuffleSplit(50, test_size=size, random_state=0) for size in sizes]
scores = np.array([cross_val_score(KNeighborsClassifier(), X, y, cv=cv) for cv in splitters])

plt.plot(sizes, 100 * scores.std(axis=1, ddof=1), "o-")
plt.ylim(bottom=0)
plt.xlabel("share of rows tested")
plt.ylabel("SD between splits (points)")
plt.show()
# %%
print(scores.shape)
# %%
plt.plot(sizes, scores.mean(axis=1), "o-")
plt.xlabel("share of rows tested")
plt.ylabel("mean accuracy")
plt.show()
