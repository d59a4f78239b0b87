"""A column means the same in pandas, in Arrow and in a Parquet file."""

import datetime as dt
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

import freqbound as fb

MONTHS = pd.PeriodIndex(["2024-03", "2024-03", None], freq="M")
COLUMNS = {
    "2024-03": MONTHS,
    "2024Q1": MONTHS.asfreq("Q"),
    "(0, 18]": pd.arrays.IntervalArray.from_arrays([0, 0, 18], [18, 18, 65]),
    "2 days": pd.to_timedelta([48, 48, 1], unit="h"),
    "09:30:00": [dt.time(9, 30), dt.time(9, 30), None],
    "1.5": np.array([1.5, 1.5, 2], "float16"),
    "9999-12-31": [dt.datetime(9999, 12, 31), dt.datetime(9999, 12, 31), dt.datetime(1, 1, 1)],
    "0001-01-01": [dt.datetime(1, 1, 1), dt.datetime(1, 1, 1), None],
}


def found(data, **options):
    frame = fb.mine(data, min_count=2, max_size=1, **options)
    return {item: count for (item,), count in zip(frame["itemsets"], frame["count"], strict=True)}


@pytest.mark.parametrize("value", COLUMNS)
def test_a_value_has_one_name(value, tmp_path):
    frame = pd.DataFrame({"x": COLUMNS[value], "y": list("abc")})
    frame.to_parquet(tmp_path / "plain.parquet")
    frame.to_parquet(tmp_path / "hive.parquet", use_deprecated_int96_timestamps=True)
    for data in (frame, pa.table(frame), tmp_path / "plain.parquet", tmp_path / "hive.parquet"):
        assert found(data, layout="table") == {f"x={value}": 2}


def test_periods_in_lists_and_as_items(tmp_path):
    lists = pa.ListArray.from_arrays([0, 1, 1, 3], pa.array(MONTHS.array))
    parquet.write_table(pa.table({"months": lists}), tmp_path / "lists.parquet")
    assert found(tmp_path / "lists.parquet") == {"2024-03": 2}
    lines = pa.table(pd.DataFrame({"who": [1, 2, 3], "month": MONTHS}))
    assert found(lines, basket="who", item="month") == {"2024-03": 2}


def test_the_command_reads_periods_without_having_met_pandas(tmp_path):
    pd.DataFrame({"month": MONTHS, "y": list("abc")}).to_parquet(tmp_path / "months.parquet")
    command = [
        sys.executable,
        "-m",
        "freqbound",
        "count",
        "months.parquet",
        'month="2024-03"',
        "--format",
        "jsonl",
    ]
    assert json.loads(subprocess.check_output(command, cwd=tmp_path))["count"] == 2


def test_the_index_of_a_saved_frame_is_no_item(tmp_path):
    frame = pd.DataFrame([["tea", "jam"], ["tea", None], ["egg", None]], index=[5, 5, 9])
    frame.rename(columns=str).to_parquet(path := tmp_path / "padded.parquet")
    assert found(path, layout="baskets") == {"tea": 2}
    assert fb.read(path, basket="__index_level_0__", item="0").rows == 2


@pytest.mark.parametrize("other", ["milk", b"milk", np.str_("milk"), {"milk": 2}])
@pytest.mark.parametrize("basket", [list, tuple, frozenset, np.array])
@pytest.mark.parametrize("step", [1, -1])
def test_text_among_lists_is_not_split_into_letters(other, basket, step):
    column = pd.Series([basket(["milk", "tea"]), None, other][::step], dtype=object)
    with pytest.raises(fb.InputError, match="mixes lists with"):
        fb.read(column)


@pytest.mark.parametrize("step", [1, -1])
def test_blank_text_among_lists_is_an_empty_basket(step):
    column = pd.Series([["milk", "tea"], ["milk"], ""][::step])
    assert (found(column), fb.read(column).rows) == ({"milk": 2}, 3)


def test_each_column_of_a_basket_is_read_as_a_key():
    lines = pd.DataFrame(
        {
            "shop": ["caf\u00e9", "cafe\u0301 ", "NULL", "NULL", "inn", "inn"],
            "till": ["7", "7.0", "7", "7", "\uff18", 8],
            "item": ["tea", "jam"] * 3,
        }
    )
    pairs = fb.mine(lines, min_count=1, basket=["shop", "till"], item="item", target="closed")
    assert (pairs["itemsets"].tolist(), pairs["count"].tolist()) == ([{"tea", "jam"}], [2])
