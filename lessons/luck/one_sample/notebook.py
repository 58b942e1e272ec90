import matplotlib.pyplot as plt
from scipy.stats import binomtest

for rows in 20, 50, 200, 1000, 5000:
    low, high = binomtest(round(0.9 * rows), rows).proportion_ci(method="wilson")
    plt.errorbar(str(rows), 0.9, [[0.9 - low], [high - 0.9]], fmt="o", color="C0")
plt.xlabel("test rows")
plt.ylabel("accuracy, with its 95% interval")
plt.show()
# %%
rows, old, new = 70, 0.929, 0.957
# %%
print(round(new * rows) - round(old * rows), "rows")
for accuracy in old, new:
    low, high = binomtest(round(accuracy * rows), rows).proportion_ci(method="wilson")
    print(f"{accuracy:.1%}: {low:.1%} to {high:.1%}")
