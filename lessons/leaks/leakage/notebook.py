import matplotlib.pyplot as plt
import numpy as np
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

rng, y = np.random.default_rng(0), np.arange(60) % 2
for columns in 10, 100, 1000, 5000:
    tables = [rng.normal(size=(60, columns)) for _ in range(10)]
    chosen = [SelectKBest(k=10).fit_transform(X, y) for X in tables]
    score = np.mean([cross_val_score(LogisticRegression(), X, y) for X in chosen])
    plt.bar(str(columns), float(score), color="C1")
plt.axhline(0.5, color="black", linestyle=":", label="chance")
plt.xlabel("columns of pure noise to select from")
plt.ylabel("reported accuracy")
plt.legend()
plt.show()
# %%
print(len(tables), "tables of shape", tables[0].shape)
# %%
model = make_pipeline(SelectKBest(k=10), LogisticRegression())
print(np.mean([cross_val_score(model, X, y) for X in tables]))
