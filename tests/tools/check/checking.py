"""Snippets of code with known findings, and notebooks that are made of them."""

import json
import re
from pathlib import Path

from tools.check.run import check

HEAD = 'df = pd.read_csv("t.csv")\nX, y = df.drop(columns="ill"), df["ill"]\n'
SPLIT = "X_train, X_test, y_train, y_test = train_test_split(X, y)"
SCORE = "model = SVC().fit(X_train, y_train)\nprint(model.score(X_test, y_test))"
_IMPORTS = "import numpy as np, pandas as pd, matplotlib.pyplot as plt\n"
_, *_PARTS = re.split("### (.*):(.*)\n", Path(__file__).with_name("idioms.txt").read_text())
IDIOMS = {
    name: (_IMPORTS + HEAD + code.replace("SPLIT", SPLIT).replace("SCORE", SCORE), found.split())
    for name, found, code in zip(_PARTS[::3], _PARTS[1::3], _PARTS[2::3], strict=True)
}


def checked(code):
    return check(code.encode(), "script.py")


def mistakes(report):
    return [each.code for each in report.findings if each.level != "advice"]


def notebook(*cells, counts=None, outputs=None):
    made = [
        {
            "cell_type": "code",
            "source": code.splitlines(keepends=True),
            "execution_count": counts[place] if counts else None,
            "outputs": [{"text": (outputs or {}).get(place, "")}],
        }
        for place, code in enumerate(cells)
    ]
    words = {"cell_type": "markdown", "source": "# Words"}
    return check(json.dumps({"cells": [words, *made]}).encode(), "book.ipynb")
