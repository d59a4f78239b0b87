import pickle

import pytest

import freqbound as fb

BASKETS = [["bread", "milk"]] * 6 + [["bread", "eggs"]] * 5 + [["milk"]] * 3 + [["milk", "caviar"]]


def test_a_budget_summary_bounds_but_is_not_mined():
    summary = pickle.loads(pickle.dumps(fb.summarize(BASKETS, budget=4, workload=["milk & eggs"])))
    assert (summary.info()["stored"], summary.itemsets) == ("budget", 4)
    assert sorted(summary.items) == ["bread", "eggs", "milk"]
    answer = summary.bound("milk & eggs")
    assert (answer.lower, answer.upper) == (0, 0)
    assert "caviar" in fb.summarize(BASKETS, budget=100, min_item_count=1).items
    with pytest.raises(fb.InputError, match="budget summary"):
        fb.mine(summary, min_count=5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"budget": 0}, "from 1"),
        ({"budget": 5, "min_support": 0.5}, "not both"),
        ({"budget": 5, "workload": []}, "no queries"),
        ({"min_count": 2, "min_item_count": 2}, "need a budget"),
    ],
)
def test_a_bad_request_is_refused(options, message):
    with pytest.raises(fb.InputError, match=message):
        fb.summarize(BASKETS, **options)
