from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

X, y = load_breast_cancer(return_X_y=True)
model = KNeighborsClassifier()

# test_size also takes a number of rows
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=200, random_state=0)
model.fit(X_train, y_train)
print(f"{model.score(X_test, y_test):.1%} on {len(y_test)} test rows")

model.fit(X, y)  # once it is scored, let the model for real use learn from every row
