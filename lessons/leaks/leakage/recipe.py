import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

df = load_breast_cancer(as_frame=True).frame.reset_index(names="patient")
df = pd.concat([df, df, df])  # stands in for a table with three visits each

X, y = df.drop(columns=["target", "patient"]), df["target"]  # drop features not yet known

model = make_pipeline(
    SimpleImputer(),  # fills missing values with the training rows' mean
    StandardScaler(),
    SelectKBest(k=10),  # keeps the 10 best features
    LogisticRegression(class_weight="balanced"),  # rare rows count more, with no copies
)
cv = GroupKFold(5)
scores = cross_val_score(model, X, y, cv=cv, groups=df["patient"], scoring="balanced_accuracy")
print(scores.mean())
