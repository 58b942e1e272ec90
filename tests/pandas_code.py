"""Runs the code that a table gives for reading its file again."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd


def check_code(table, data):
    with TemporaryDirectory() as folder:
        path = Path(folder, "table")
        path.write_bytes(data)
        script = {"pd": pd, "np": np, "path": str(path)}
        exec(table.code, script)
    again = script["table"]
    whole = [name for name, column in again.items() if column.dtype.kind in "iu"]
    again = again.astype(dict.fromkeys(whole, float))
    pd.testing.assert_frame_equal(again, table.frame, check_exact=True)
