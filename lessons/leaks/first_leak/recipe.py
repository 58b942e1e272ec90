import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

df = load_breast_cancer(as_frame=True).frame
df = pd.concat([df, df])  # the mistake

print(df.duplicated().sum(), "repeated rows")
df = df.drop_duplicates()  # the repair

train, test = train_test_split(df)
cols = ["mean radius", "mean texture"]
model = KNeighborsClassifier(1)
model.fit(train[cols], train["target"])
print(model.score(test[cols], test["target"]))
