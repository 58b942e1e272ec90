import matplotlib.pyplot as plt
from sklearn.datasets import load_breast_cancer
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

X, y = load_breast_cancer(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=0)
model = KNeighborsClassifier(1).fit(X_train, y_train)
baseline = DummyClassifier().fit(X_train, y_train)

scores = {
    "training rows": model.score(X_train, y_train),
    "test rows": model.score(X_test, y_test),
    "baseline": baseline.score(X_test, y_test),
}
plt.bar_label(plt.bar(list(scores), list(scores.values())), fmt="{:.1%}")
plt.ylabel("accuracy")
plt.show()
# %%
tree = DecisionTreeClassifier(random_state=0)
# %%
tree.fit(X_train, y_train)
print(tree.score(X_train, y_train), tree.score(X_test, y_test))
