"""No result takes the place of an input."""

from pathlib import Path

import pandas as pd
import pytest

import freqbound as fb

FILES = {
    "baskets.csv": "a,b\na,b\na\nb,c\n",
    "shop.facts": "total: 9\na: 2\n",
    "more.facts": "b: 3\n",
    "lower.csv": "a\n",
    "table.csv": "area,n\nEast,2\nWest,30\nTotal,32\n",
}
BASKETS = {"layout": "baskets"}
CALLS = {
    "itemsets": lambda: fb.write_itemsets("baskets.csv", "./baskets.csv", 0.5, **BASKETS),
    "through a link": lambda: fb.write_itemsets("baskets.csv", "link", 0.5, **BASKETS),
    "read earlier": lambda: fb.write_rules(
        fb.read("baskets.csv", **BASKETS), "baskets.csv", 0.5, min_confidence=1
    ),
    "parquet": lambda: fb.write_itemsets("rows.bin", "rows.bin", 0.5),
    "summary": lambda: fb.summarize("baskets.csv", 0.5, **BASKETS).save("baskets.csv"),
    "workload": lambda: fb.summarize([["a"]] * 9, budget=9, workload=Path("lower.csv")).save("lower.csv"),
    "proof": lambda: fb.load("shop.facts").bound("a", proof="shop.facts"),
    "with": lambda: fb.check("shop.facts", with_=[{"c": 1}, "more.facts"], proof="more.facts"),
    "queries": lambda: fb.bound("shop.facts", Path("lower.csv"), witness="."),
    "table": lambda: fb.audit("table.csv", report="table.csv"),
    "audited with": lambda: fb.audit("shop.facts", with_="more.facts", report="more.facts"),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    Path("link").symlink_to("baskets.csv")
    pd.DataFrame({"items": [["a"], ["a", "b"]]}).to_parquet("rows.bin")


@pytest.mark.parametrize("call", CALLS)
def test_an_input_is_not_replaced(call, tmp_path):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(fb.InputError, match="would replace its own input"):
        CALLS[call]()
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_two_results_do_not_share_a_file():
    with pytest.raises(fb.InputError, match="would both write"):
        fb.check("shop.facts", proof="witness.csv", witness=".")


def test_a_summary_may_be_saved_where_it_was_and_after_its_data_is_gone():
    summary = fb.summarize("baskets.csv", 0.5, **BASKETS)
    Path("baskets.csv").unlink()
    summary.save("shop.fqb")
    fb.load("shop.fqb").save("shop.fqb")
    assert fb.load("shop.fqb").rows == 4
