import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import GroupShuffleSplit, ShuffleSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

X, y = load_breast_cancer(return_X_y=True)
X, model = X[:, :2], KNeighborsClassifier(1)

for times in 1, 2, 3, 4:
    patient = np.repeat(np.arange(len(y)), times)
    cv = ShuffleSplit(20, test_size=0.3, random_state=0)
    score = cross_val_score(model, X[patient], y[patient], cv=cv).mean()
    plt.bar_label(plt.bar(str(times), score, color="C1" if times > 1 else "C0"), fmt="{:.1%}")
plt.xlabel("rows for each patient")
plt.ylabel("reported accuracy")
plt.show()
# %%
patient = np.repeat(np.arange(len(y)), 4)
by_patient = GroupShuffleSplit(20, test_size=0.3, random_state=0)
# %%
print(cross_val_score(model, X[patient], y[patient], cv=by_patient, groups=patient).mean())
