"""How the time to check a notebook grows with its length."""

import json
import timeit
from functools import partial

from lessons.practice.check import sample
from tools.check.run import check


def main() -> None:
    cells = [
        *json.loads(sample("tuned"))["cells"],
        {"cell_type": "code", "source": sample("oversampled").decode()},
    ]
    usual, long = (
        min(
            timeit.repeat(
                partial(check, json.dumps({"cells": cells * n}).encode(), "a.ipynb"), number=1
            )
        )
        for n in (10, 100)
    )
    print(f"check: {usual:.3f} s; at ten times the length, {long:.3f} s ({long / usual:.1f}x)")
