from scipy.stats import binomtest
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

X, y = load_breast_cancer(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=0)
a = KNeighborsClassifier(5).fit(X_train, y_train).predict(X_test) == y_test
b = KNeighborsClassifier(1).fit(X_train, y_train).predict(X_test) == y_test

low, high = binomtest(a.sum(), len(a)).proportion_ci(method="wilson")  # a 95% error bar
print(f"A: {a.sum()} of {len(a)} right, {low:.1%} to {high:.1%}")

only_a, only_b = (a & ~b).sum(), (b & ~a).sum()
luck = binomtest(only_a, only_a + only_b).pvalue
print(f"only A right: {only_a}, only B: {only_b}. Luck does that {luck:.0%} of the time")
