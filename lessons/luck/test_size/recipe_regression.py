from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

X, y = load_diabetes(return_X_y=True, as_frame=True)
model = LinearRegression()

# test_size also takes a number of rows
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=150, random_state=0)
model.fit(X_train, y_train)
print(f"R² {model.score(X_test, y_test):.3f} on {len(y_test)} test rows")

model.fit(X, y)  # once it is scored, let the model for real use learn from every row
