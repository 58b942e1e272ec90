from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

df = load_breast_cancer(as_frame=True).frame
train, test = train_test_split(df, stratify=df["target"])  # every case, the hard ones too

features = ["mean radius", "mean texture"]
model = LogisticRegression().fit(train[features], train["target"])
print(model.score(test[features], test["target"]))  # report this

easy = test[~test["mean radius"].between(12, 17)]
print(model.score(easy[features], easy["target"]))  # clear-cut cases alone would flatter it
