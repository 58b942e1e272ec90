"""Tables that come from memory, or from a format that stores its types."""

import datetime as dt

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from core.errors import InputError
from tests.tools.audit.reading.checked import codes, read
from tools.audit.reading.read import from_frame


def test_any_frame_is_accepted_and_left_unchanged():
    frame = pd.DataFrame(
        {
            0: pd.array([1, None, 1], dtype="Int64"),
            1: pd.Categorical(["a", None, "a"]),
            2: [True, False, True],
            3: pd.date_range("2024", periods=3, tz="Asia/Shanghai"),
            4: [[1], [1], {"a": 2}],
            5: [1.5, np.inf, 2],
        }
    ).set_axis([7, 7, 2])
    frame.columns = [0, 0, "b", "c", "d", "e"]
    before = frame.copy()
    table = from_frame(frame)
    assert list(table.kinds.values()) == [
        "number",
        "category",
        "category",
        "date",
        "category",
        "number",
    ]
    assert table.frame.count().tolist() == [2, 2, 3, 3, 3, 2]
    assert (table.frame.index.tolist(), table.code) == ([0, 1, 2], "")
    pd.testing.assert_frame_equal(frame, before)


@pytest.mark.parametrize("name", [None, "when"])
def test_dates_in_the_index_and_durations_are_read_as_in_a_csv(name):
    waits = pd.to_timedelta([86_401, 86_402, 86_403], unit="s")
    frame = pd.DataFrame({"wait": waits}, pd.date_range("2024", periods=3, name=name))
    for table in from_frame(frame), read(frame.to_parquet()), read(frame.to_csv()):
        assert table.kinds == {name or "column 1": "date", "wait": "number"}
        assert table.frame["wait"].tolist() == [86_401, 86_402, 86_403]
        assert codes(table) == ["durations"]


def test_arrow_dates_and_labels_of_mixed_types():
    days = pd.array([dt.date(2024, 1, 5)] * 3, pd.ArrowDtype(pa.date32()))
    table = from_frame(pd.DataFrame({"on": days, "label": [1, 1.0, "v1.0"]}))
    assert table.frame["on"].tolist() == [pd.Timestamp("2024-01-05")] * 3
    assert table.frame["label"].tolist() == ["1", "1", "v1.0"]


def test_other_libraries_frames_are_converted():
    assert from_frame(pa.table({"x": [1.5, 2.5]})).frame["x"].tolist() == [1.5, 2.5]
    for thing in [1, 2], pa.array([1, 2]):
        with pytest.raises(InputError, match="must be a path or a DataFrame"):
            from_frame(thing)
