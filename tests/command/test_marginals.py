import itertools
import random

import pytest

ATTRIBUTES = 13
QUERY = "(x0 & x1 & !x2) | (x3 & x4 & !x5) | atleast(5, x6, x7, x8, x9, x10, x11, x12)"


@pytest.fixture
def pairs(tmp_path):
    """The counts of all pairs in some rows, and the query's count in them."""
    generator = random.Random(1)
    rows = [[generator.random() < 0.3 + 0.3 * (k % 2) for _ in range(ATTRIBUTES)] for k in range(2000)]
    sets = [items for size in range(3) for items in itertools.combinations(range(ATTRIBUTES), size)]
    names = [" & ".join(f"x{i}" for i in items) or "total" for items in sets]
    counts = [sum(all(row[i] for i in items) for row in rows) for items in sets]
    (tmp_path / "pairs.facts").write_text("".join(map("{}: {}\n".format, names, counts)))
    return sum((x[0] and x[1] and not x[2]) or (x[3] and x[4] and not x[5]) or sum(x[6:]) >= 5 for x in rows)


def test_all_pairs_are_tight_with_a_proof(freqbound, pairs):
    command = ("bound", "pairs.facts", QUERY, "--format", "jsonl")
    [near] = freqbound(*command, "--fractional", "--proof", "proof.json").records
    [exact] = freqbound(*command, "--fractional", "--exact").records
    assert near["status"] == exact["status"] == "tight"
    assert (near["lower"], near["upper"]) == pytest.approx((exact["lower"], exact["upper"]), abs=1e-6)
    assert near["lower"] <= pairs <= near["upper"]
    freqbound("verify", "proof.json", "pairs.facts")


def test_the_estimate_is_near_the_truth_and_only_on_request(freqbound, pairs):
    command = ("bound", "pairs.facts", QUERY, "--fractional")
    [answer] = freqbound(*command, "--estimate", "--format", "jsonl").records
    assert answer["lower"] < answer["estimate"] < answer["upper"]
    assert answer["estimate"] == pytest.approx(pairs, abs=40)
    assert "estimate" in freqbound(*command, "--estimate").out
    assert "estimate" not in freqbound(*command, "--format", "jsonl").out


def test_the_estimate_stays_within_whole_rows(freqbound, tmp_path):
    (tmp_path / "small.facts").write_text("total: 3\na: 1\nb: 1\n2*[a & b]: <=1\n")
    [answer] = freqbound("bound", "small.facts", "a & b", "--estimate", "--format", "jsonl").records
    assert answer["lower"] == answer["estimate"] == answer["upper"] == 0


def test_an_estimate_that_cannot_be_computed_is_null_with_a_warning(freqbound, tmp_path):
    (tmp_path / "open.facts").write_text("a: 10\nb: 20\n")
    result = freqbound("bound", "open.facts", "a & b", "--estimate", "--format", "jsonl")
    assert result.records[0]["estimate"] is None
    assert "no estimate for 1 query" in result.err
