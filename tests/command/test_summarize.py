import gzip
import random

import pytest

BASKETS = "bread,milk\nbread,milk,caviar\nbread\nmilk,eggs\nbread,eggs\n"


@pytest.fixture
def baskets(tmp_path):
    (tmp_path / "shop.csv").write_text(BASKETS)
    return "shop.csv"


def test_a_summary_names_nothing_rare(freqbound, tmp_path, baskets):
    result = freqbound("summarize", baskets, "--min-support", "40%", "-o", "shop.fqb")
    assert "minimum count 2 (40% of 5 rows)" in result.err
    saved = (tmp_path / "shop.fqb").read_bytes()
    assert b"eggs" in saved
    assert b"caviar" not in saved


def test_a_table_keeps_its_columns_but_no_rare_value(freqbound, tmp_path):
    (tmp_path / "people.csv").write_text("job,town\n" + "cook,Ayr\n" * 5 + "spy,Ayr\n")
    freqbound("summarize", "people.csv", "--layout", "table", "--min-count", 2, "-o", "people.fqb")
    assert b"spy" not in (tmp_path / "people.fqb").read_bytes()
    listed = freqbound("mine", "people.fqb", "--target", "maximal", "--format", "jsonl").records
    assert [(sorted(record["itemset"]), record["count"]) for record in listed] == [
        (["job=cook", "town=Ayr"], 5)
    ]


def test_the_bytes_depend_on_neither_row_order_nor_threads(freqbound, tmp_path):
    draw = random.Random(1)
    rows = [" ".join(map(str, draw.sample(range(40), 9))) + "\n" for _ in range(3000)]
    (tmp_path / "a.dat").write_text("".join(rows))
    (tmp_path / "b.dat.gz").write_bytes(gzip.compress("".join(reversed(rows)).encode()))
    freqbound("summarize", "a.dat", "--min-count", 8, "-o", "a.fqb", "--threads", 1)
    freqbound("summarize", "b.dat.gz", "--min-count", 8, "-o", "b.fqb")
    assert (tmp_path / "a.fqb").read_bytes() == (tmp_path / "b.fqb").read_bytes()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--min-support", "5"], "ambiguous"),
        (["--min-support", "120%"], "between 0 and 100%"),
        (["--min-count", "0"], "from 1"),
        (["--min-count", "2", "--min-support", "5%"], "not both"),
        ([], "give a threshold"),
    ],
)
def test_a_bad_threshold_leaves_the_old_file(freqbound, tmp_path, baskets, options, message):
    (tmp_path / "old.fqb").write_text("old")
    assert message in freqbound("summarize", baskets, *options, "-o", "old.fqb", status=2).err
    assert (tmp_path / "old.fqb").read_text() == "old"


def test_the_data_is_never_overwritten(freqbound, tmp_path, baskets):
    freqbound("summarize", baskets, "--min-count", 2, "-o", baskets, status=2)
    assert (tmp_path / baskets).read_text() == BASKETS


def test_a_time_limit_writes_nothing(freqbound, tmp_path, baskets):
    freqbound("summarize", baskets, "--min-count", 2, "-o", "shop.fqb", "--time-limit", 0, status=3)
    assert [path.name for path in tmp_path.iterdir()] == [baskets]


def test_a_spoiled_file_is_refused_by_name(freqbound, tmp_path, baskets):
    freqbound("summarize", baskets, "--min-count", 2, "-o", "shop.fqb")
    saved = (tmp_path / "shop.fqb").read_bytes()
    for content, message in [
        (saved[:-3], "bad.fqb is truncated"),
        (saved.replace(b"bread", b"broad"), "bad.fqb is damaged"),
        (saved.replace(b"\r\n", b"\n"), "copied as text"),
        (b"", "bad.fqb is empty"),
    ]:
        (tmp_path / "bad.fqb").write_bytes(content)
        assert message in freqbound("mine", "bad.fqb", status=2).err
