"""Other miners' output as a source."""

import pytest

MADE = ["--rows", 20, "--source-min-count", 4]
SETS = {"beer": 11, "crisps": 7, "nuts": 9, "wine": 7, "beer crisps": 6, "beer nuts": 5, "nuts wine": 4}


def mined(freqbound, *arguments):
    records = freqbound("mine", *arguments, "--format", "jsonl").records
    return {" ".join(sorted(record["itemset"])): record["count"] for record in records}


def lines(form):
    return "".join(form(items, count) + "\n" for items, count in SETS.items())


@pytest.mark.parametrize("name", ["closed.txt", "frequent_itemsets.csv"])
def test_what_the_file_does_not_record_is_asked_for(freqbound, cases, name):
    path = cases / "users/saved-summary-only" / name
    message = freqbound("mine", path, "--min-count", 4, status=2).err
    assert "--rows" in message
    assert "--source-min-count" in message
    assert mined(freqbound, path, *MADE) == SETS


@pytest.mark.parametrize(
    "content",
    [
        lines(lambda items, count: f"{items} ({count})").encode(),
        (" (20)\n" + lines(lambda items, count: f"{items}  ({count})\r")).encode("utf-16"),
        lines(lambda items, count: f"{items} ({count * 5}%)").encode(),
        ("@CONVERTED_FROM_TEXT\n" + lines(lambda items, count: f"{items} #SUP: {count} #TID: 1 2")).encode(),
        (
            "itemsets;support\n" + lines(lambda items, count: f"{tuple(items.split())};0,{count * 5:02}")
        ).encode(),
    ],
)
def test_every_form_reads_the_same(freqbound, tmp_path, content):
    (tmp_path / "sets.txt").write_bytes(content)
    assert mined(freqbound, "sets.txt", *MADE) == SETS


def test_python_strings_are_unescaped(freqbound, tmp_path):
    (tmp_path / "sets.csv").write_text(
        'support,itemsets\n0.5,"frozenset({np.str_(\'a, b\')})"\n0.25,"frozenset({""it\'s""})"\n'
        "0.25,frozenset({'caf\\xe9'})\n0.25,frozenset({np.int64(7)})\n"
    )
    assert mined(freqbound, "sets.csv", *MADE) == {'"a, b"': 10, '"it\'s"': 5, "café": 5, "7": 5}


@pytest.mark.parametrize("form", ["fimi", "csv", "jsonl"])
def test_our_own_output_reads_back(freqbound, tmp_path, form):
    (tmp_path / "shop.csv").write_text('whole milk,"12"" pizza",a & b\n' * 3 + "whole milk,tea\n" * 2)
    data = ["shop.csv", "--layout", "baskets", "--min-count", 2]
    freqbound("mine", *data, "--target", "closed", "--format", form, "-o", "closed.out")
    again = mined(freqbound, "closed.out", "--rows", 5, "--source-min-count", 2, "--source-kind", "closed")
    assert again == mined(freqbound, *data)


def test_a_closed_listing_is_never_guessed_nor_expanded(freqbound, cases):
    data = cases / "users/two-wholesale-orders/baskets.csv"
    freqbound("mine", data, "--min-count", 2, "--target", "closed", "--format", "fimi", "-o", "closed.txt")
    source = ["mine", "closed.txt", "--rows", 42, "--source-min-count", 2, "--format", "count"]
    assert "--source-kind" in freqbound(*source, status=2).err
    assert freqbound(*source, "--source-kind", "closed").out == f"{2**60 + 9}\n"


def test_rounded_supports_are_mined_only_if_one_count_fits(freqbound, tmp_path):
    (tmp_path / "sets.txt").write_text("a (33.3)\nb (66.7)\n")
    assert mined(freqbound, "sets.txt", "--rows", 30, "--source-min-count", 5) == {"a": 10, "b": 20}
    assert (
        "not exact"
        in freqbound("mine", "sets.txt", "--rows", 30000, "--source-min-count", 5000, status=2).err
    )


@pytest.mark.parametrize(
    ("content", "status", "message"),
    [
        ("a (5)\nb (3)\n", 2, "sets.txt:2: the support '3', read as a count, is below the minimum count"),
        ("a (5)\nb (21)\n", 2, "sets.txt:2: the support '21', read as a count, is more than all 20 rows"),
        ("a (5)\nb\n", 2, "sets.txt:2: expected an itemset"),
        ("a (5)\na (6)\n", 2, "sets.txt:2: line 1 has the same itemset"),
        ("a ==> b #SUP: 5 #CONF: 0.5\n", 2, "sets.txt:1: expected an itemset"),
        (" (30)\na (5)\n", 2, "--rows says 20"),
        ("a (15)\nb (15)\n", 1, "a & b must be frequent"),
        ("a (5)\nb (5)\na b (6)\n", 1, "contradict"),
    ],
)
def test_a_bad_listing_is_refused_with_its_cause(freqbound, tmp_path, content, status, message):
    (tmp_path / "sets.txt").write_text(content)
    assert message in freqbound("mine", "sets.txt", *MADE, status=status).err


def test_shares_and_small_percentages_are_not_guessed(freqbound, tmp_path):
    (tmp_path / "sets.txt").write_text("a (0.5)\nb (0.4)\n")
    source = ["sets.txt", "--rows", 1000, "--source-min-count", 4]
    assert "--source-unit" in freqbound("mine", *source, status=2).err
    assert mined(freqbound, *source, "--source-unit", "percent") == {"a": 5, "b": 4}
