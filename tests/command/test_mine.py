import csv
import io
import signal
import subprocess

import pytest

TARGETS = ["frequent", "closed", "maximal", "free", "disjunction-free", "ndi"]


def counts_of(result):
    return {" ".join(sorted(record["itemset"])): record["count"] for record in result.records}


@pytest.fixture
def padded(cases):
    return cases / "users/threshold-padded-baskets/baskets.csv"


@pytest.fixture
def wholesale(cases):
    return cases / "users/two-wholesale-orders/baskets.csv"


@pytest.mark.parametrize("support", ["7%", "0.07", "7/100"])
def test_the_threshold_itself_passes(freqbound, padded, support):
    result = freqbound("mine", padded, "--min-support", support, "--format", "jsonl")
    assert counts_of(result) == {"bread": 45, "milk": 43, "scone": 7, "tea": 10, "scone tea": 7}
    assert "minimum count 7 (7% of 100 rows)" in result.err


def test_empty_baskets_raise_the_minimum_count(freqbound, padded):
    result = freqbound("mine", padded, "--min-support", "7%", "--keep-empty", "--format", "jsonl")
    assert counts_of(result) == {"bread": 45, "milk": 43, "tea": 10}


def test_nothing_frequent_names_the_largest_support(freqbound, padded):
    result = freqbound("mine", padded, "--min-support", "50%", "--format", "fimi")
    assert result.out == ""
    assert "the largest count is 45 (45% of 100 rows), for bread" in result.err


def test_two_huge_baskets_stop_the_listing_before_it_starts(freqbound, wholesale):
    for command in (["mine"], ["mine", "--levels"], ["rules", "--min-confidence", "50%"]):
        result = freqbound(*command, wholesale, "--min-count", 2, status=3)
        assert result.out == ""
        assert "60 items are together in 2 rows" in result.err
        assert "--max-size" in result.err


@pytest.mark.parametrize(
    ("options", "number"),
    [
        ([], 2**60 + 9),
        (["--max-size", 2], 1839),
        (["--target", "closed"], 21),
        (["--target", "maximal"], 7),
        (["--exclude", "sku00", "--exclude", "card", "--exclude", "bag"], 2**59 - 1),
        (["--require", "card", "--require", "sku01"], 2),
    ],
)
def test_two_huge_baskets_can_be_counted(freqbound, wholesale, options, number):
    assert freqbound("mine", wholesale, "--min-count", 2, "--format", "count", *options).out == f"{number}\n"


def test_a_listing_may_reach_its_limit_but_not_pass_it(freqbound, tmp_path, wholesale):
    listing = ["mine", wholesale, "--min-count", 3, "--format", "fimi", "--max-results"]
    assert len(freqbound(*listing, 17).out.splitlines()) == 17
    assert "more than 16" in freqbound(*listing, 16, "-o", "cut.txt", status=3).err
    assert not (tmp_path / "cut.txt").exists()


def test_a_time_limit_and_ctrl_c_stop_an_endless_listing(freqbound, wholesale):
    endless = ["mine", wholesale, "--min-count", 2, "--max-results", 2**61, "--format", "fimi"]
    assert "time limit" in freqbound(*endless, "-o", "/dev/null", "--time-limit", 0.1, status=3).err
    command = [freqbound.command, *map(str, endless)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().endswith(b" (2)\n")
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 3
        assert b"interrupted" in process.stderr.read()


def test_top_keeps_ties_and_comes_by_count(freqbound, wholesale):
    result = freqbound("mine", wholesale, "--top", 7, "--format", "jsonl")
    assert [record["count"] for record in result.records] == [21, 17, 14, 12, 9, 8, 7, 7]
    assert "tie" in result.err


@pytest.mark.parametrize("target", TARGETS)
def test_a_summary_gives_the_same_bytes_as_its_data(freqbound, wholesale, target):
    freqbound("summarize", wholesale, "--min-count", 2, "-o", "orders.fqb")
    for options in (["--min-count", 3], ["--min-count", 2, "--max-size", 3, "--format", "fimi"]):
        expected = freqbound("mine", wholesale, "--target", target, *options).out
        assert expected
        assert freqbound("mine", "orders.fqb", "--target", target, *options).out == expected


def test_a_summary_refuses_what_is_below_its_threshold(freqbound, wholesale):
    freqbound("summarize", wholesale, "--min-count", 3, "-o", "orders.fqb")
    assert "made at minimum count 3" in freqbound("mine", "orders.fqb", "--min-count", 2, status=2).err
    assert "17 of the top 18" in freqbound("mine", "orders.fqb", "--top", 18, status=2).err
    assert "not one of the summary's" in freqbound("mine", "orders.fqb", "--require", "sku59").err


def test_a_misspelled_item_is_an_error(freqbound, padded):
    assert "did you mean bread?" in freqbound("mine", padded, "--top", 3, "--exclude", "braed", status=2).err


def test_every_printed_itemset_is_a_formula_and_stays_text(freqbound, tmp_path):
    (tmp_path / "odd.csv").write_text('=1+1,"say ""hi"", you",and,@home,-2,café\n' * 2 + "and,-2\n")
    data = ["odd.csv", "--layout", "baskets"]
    rows = list(
        csv.DictReader(io.StringIO(freqbound("mine", *data, "--min-count", 2, "--format", "csv").out))
    )
    assert len(rows) == 63
    assert not any(row["itemset"].startswith(("=", "+", "-", "@")) for row in rows)
    counted = freqbound("count", *data, "--format", "jsonl", *(row["itemset"] for row in rows)).records
    assert [record["count"] for record in counted] == [int(row["count"]) for row in rows]


def test_the_reference_numbers_of_itemsets(freqbound, shared):
    with (shared / "cases/mining/counts.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert rows
    for row in rows:
        data = shared / "data" / f"{row['data']}.dat.gz"
        result = freqbound(
            "mine", data, "--min-count", row["min_count"], "--target", row["target"], "--format", "count"
        )
        assert result.out.strip() == row["itemsets"], row


def test_the_reference_table_of_levels(freqbound, shared):
    with (shared / "cases/mining/chess-2557-levels.tsv").open() as table:
        expected = [
            {key: float(value) for key, value in row.items()} for row in csv.DictReader(table, delimiter="\t")
        ]
    result = freqbound(
        "mine", shared / "data/chess.dat.gz", "--min-support", "80%", "--levels", "--format", "jsonl"
    )
    assert [{key: round(level[key], 4) for key in expected[0]} for level in result.records] == expected
    assert "saved 6 of Apriori's 10 passes" in result.err
