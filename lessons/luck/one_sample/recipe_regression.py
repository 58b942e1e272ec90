from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

X, y = load_diabetes(return_X_y=True, as_frame=True)
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=0)
model = LinearRegression()
model.fit(X_train, y_train)

squares = (model.predict(X_test) - y_test) ** 2  # the squared error of each test row
worst = squares.nlargest(round(len(squares) / 10))
print(f"R² {model.score(X_test, y_test):.3f} on {len(y_test)} test rows")
print(f"the worst {len(worst)} carry {worst.sum() / squares.sum():.0%} of the squared error")
print(X_test.loc[worst.index])  # the rows with the largest errors
