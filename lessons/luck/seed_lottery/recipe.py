import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

X, y = load_breast_cancer(return_X_y=True)

scores = []
for seed in range(50):
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=seed)
    model = KNeighborsClassifier().fit(X_train, y_train)
    scores.append(model.score(X_test, y_test))
sd = np.std(scores, ddof=1)  # ddof=1 gives the usual SD of a sample
print(f"mean {np.mean(scores):.2%}, SD {100 * sd:.2f} points")
