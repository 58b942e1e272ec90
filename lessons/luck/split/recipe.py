from sklearn.datasets import load_breast_cancer
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

X, y = load_breast_cancer(return_X_y=True)  # the features and the labels
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3)

model = KNeighborsClassifier()  # the default, not picked by any test score
model.fit(X_train, y_train)
print(model.score(X_test, y_test))  # the accuracy to report

baseline = DummyClassifier().fit(X_train, y_train)
print(baseline.score(X_test, y_test))
