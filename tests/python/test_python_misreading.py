"""Frames that would give wrong counts if they were taken at face value."""

import datetime
import io

import pandas as pd
import polars as pl
import pytest

import freqbound as fb

BASKETS = [
    ["milk", "bread", "eggs"],
    ["bread", "milk"],
    ["eggs", "tea"],
    ["milk"],
    ["tea", "bread", "jam"],
] * 4


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.from_pandas])
@pytest.mark.parametrize(
    "zone", [None, "UTC", "America/New_York", "Asia/Kolkata", datetime.timezone(datetime.timedelta(hours=-7))]
)
def test_a_day_is_that_of_the_column_s_own_clock(frame, zone):
    times = pd.Series(pd.date_range("2024-03-09", periods=72, freq="h", tz=zone))
    visits = frame(pd.DataFrame({"at": times, "desk": "a"}))
    days = times.dt.strftime("%Y-%m-%d")
    for sign, test in {"=": days.eq, "!=": days.ne, "<": days.lt, ">": days.gt, "<=": days.le}.items():
        assert fb.count(visits, "true", where=f"at{sign}2024-03-10") == test("2024-03-10").sum()
    if zone is not None:
        instant = "2024-03-10T12:00+01:00"
        assert fb.count(visits, "true", where=f"at<{instant}") == (times < pd.Timestamp(instant)).sum()


def test_keys_of_mixed_kinds():
    lines = pd.DataFrame({"k": [7, "7", 7.0, "nan", "None", None], "i": list("abcabc")})
    assert (
        fb.count(lines, "a & b & c", basket="k", item="i") == fb.read(lines, basket="k", item="i").rows == 1
    )


@pytest.mark.parametrize(("kind", "key"), [("float64", 2**60), ("float32", 2**25)])
def test_a_key_that_a_float_has_rounded(kind, key):
    lines = pd.DataFrame({"k": pd.Series([key, key + 1], dtype=kind), "i": ["a", "b"]})
    with pytest.raises(fb.InputError, match="lost its last digits"):
        fb.read(lines, basket="k", item="i")


def test_lists_padded_with_the_text_nan():
    found = fb.mine([[*basket, "nan", "nan"][:3] for basket in BASKETS], min_count=1, max_size=1)
    assert set(found["itemsets"]) == {frozenset([item]) for basket in BASKETS for item in basket}


def test_joined_items():
    orders = pd.DataFrame({"day": range(20), "till": 1, "bought": map(str, BASKETS)})
    with pytest.raises(fb.InputError, match="several items in each cell"):
        fb.read(orders)
    assert fb.count(orders, "milk & bread", item="bought", split=",") == 8
    assert fb.count(orders["bought"], "milk & bread") == 8


def test_a_frame_that_lost_a_record_to_its_header():
    frame = pd.read_csv(io.StringIO("".join(f"{1.5 + i},{80 + i},pear\n" for i in range(20))))
    with pytest.raises(fb.InputError, match="its first record"):
        fb.read(frame)


def test_the_huge_basket_of_a_list():
    with pytest.raises(fb.StoppedError, match="row 21 with 45 items"):
        fb.mine([*BASKETS, range(45)], min_count=1, max_results=1000)
