"""Dates, times and durations are ordered by time, and nothing else is taken for one."""

import pandas as pd
import pytest

from setalg import fit

LABELS = [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize(
    "values",
    [
        pd.date_range("2024-01-01", periods=6, freq="MS", tz="Europe/Berlin"),
        pd.date_range("2024-10-27 00:00", periods=6, freq="20min", tz="UTC").tz_convert("Europe/Berlin"),
        pd.date_range("2024-01-01", periods=6, freq="ns"),
        pd.to_timedelta([-1, 2, 3, 10, 20, 30], unit="D"),
        pd.to_timedelta([5, 50, 500, 5000, 50000, 500000], unit="s"),
        pd.array([2**60 + at for at in range(5)] + [None], dtype="Int64"),
        [
            "1/13/2024 9:30 AM",
            "1/13/2024 11:00 AM",
            "1/13/2024 12:10 PM",
            "1/13/2024 1:05 PM",
            "2/1/2024 1:00 AM",
            "12/1/2024 1:00 AM",
        ],
        ["12:10 AM", "9:30 AM", "11:00 AM", "12:10 PM", "1:05 PM", "10:00 PM"],
        ["0:59", "1:30:00", "9:30", "10:00", "26:10:00", "2 days"],
        [
            f"Mon, 1 Jan 2024 {hour}:00 +{zone:02}00"
            for hour, zone in [(9, 8), (2, 0), (8, 5), (4, 0), (9, 4), (7, 0)]
        ],
    ],
)
def test_one_threshold_splits_values_that_are_in_order(values):
    result = fit(pd.DataFrame({"v": values}), LABELS, depth=1)
    assert (result.misclassified, result.tree.test.relation) == (0, "<=")


def test_new_rows_in_another_zone_are_compared_by_time():
    result = fit({"t": ["2024-01-01 10:00+01:00", "2024-01-01 12:00+01:00"]}, [0, 1], depth=1)
    assert result.predict({"t": ["2024-01-01 16:00+09:00", "2024-01-01 06:00-05:00"]}).tolist() == [0, 1]


@pytest.mark.parametrize(
    "values",
    [
        ["May", "June", "Sat"],
        ["1st", "2nd", "3rd"],
        ["A1", "T2", "Z3"],
        ["1-2", "3-4", "5-10"],
        ["13/01/2024", "01/13/2024", "01/01/2024"],
        ["1/13/24", "1/14/24", "1/15/99"],
        ["2024-01-31", "9:30", "2024-02-01"],
    ],
)
def test_other_text_stays_categories(values):
    assert fit({"v": values}, [0, 1, 1], depth=1).tree.test.relation == "="
