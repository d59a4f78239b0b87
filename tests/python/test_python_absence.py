"""A summary of a frame matches values as one of a file does, and names nothing rare."""

import pickle

import pandas as pd
import pytest

import freqbound as fb


def test_numbers_days_and_missing_answers():
    frame = pd.DataFrame(
        {"rooms": [2, 2, 3, None] * 6, "at": pd.date_range("2024-03-01", periods=24, freq="2h")}
    )
    summary = pickle.loads(pickle.dumps(fb.summarize(frame, min_count=5)))
    for query, rows in {"rooms=2.0": 12, "rooms is missing": 6, "at=2024-03-02": 12}.items():
        answer = summary.bound(query)
        assert (answer.lower, answer.upper) == (rows, rows)
    with pytest.raises(fb.InputError, match="rooms is missing"):
        summary.bound("rooms=nan")


def test_no_rare_value_is_named():
    salaries = [31_417 + 1_013 * k for k in range(60)]
    frame = pd.DataFrame({"salary": salaries, "antidote": [k == 7 for k in range(60)]})
    saved = pickle.dumps(fb.summarize(frame, min_count=10, bins={"salary": 4}))
    assert not [name for name in [*salaries, "antidote"] if str(name).encode() in saved]
