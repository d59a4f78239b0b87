import csv

import pytest

BASKETS = "bread,milk\nbread\nmilk,eggs,bread\neggs\n"


def test_formulae_rates_and_combinations(freqbound):
    expected = {
        "bread & !eggs": "2",
        "atleast(2, bread, milk, eggs)": "2",
        "milk given bread": "2/3",
        "milk given false": None,
        "[bread] - 1/2*[milk & eggs]": "5/2",
        "-[bread] + [milk]": "-1",
    }
    records = freqbound("count", "-", *expected, "--exact", "--format", "jsonl", stdin=BASKETS).records
    assert {record["query"]: record["count_exact"] for record in records} == expected
    assert records[2]["count"] == pytest.approx(2 / 3)


def test_csv_is_safe_for_spreadsheets(freqbound):
    assert (
        freqbound("count", "-", "-[eggs]", "--format", "csv", stdin=BASKETS).out
        == "query,count\n'-[eggs],-2\n"
    )


def test_an_unknown_name_is_placed_and_corrected(freqbound, tmp_path):
    (tmp_path / "asks.txt").write_text("# first\nbread\n\nmilk & bred\n")
    result = freqbound("count", "-", "--queries", "asks.txt", stdin=BASKETS, status=2)
    assert "asks.txt, line 4, column 8: unknown name bred; did you mean bread?" in result.err
    assert result.out == ""


def test_survey_with_blanks(freqbound, cases):
    survey = cases / "users/survey-with-blanks/survey.csv"
    expected = {
        "smoker=yes": ("5", "5", "8"),
        "smoker=yes and asthma=yes": ("3", "3", "6"),
        "smoker=yes or asthma=yes": ("7", "7", "10"),
        "not smoker=yes": ("7", "4", "7"),
        "asthma=yes or asthma=no": ("9", "12", "12"),
        "cover=None": ("4", "4", "4"),
        "asthma=yes given smoker=yes": ("3/5", "3/7", "6/7"),
    }
    records = freqbound(
        "count", survey, *expected, "--blanks", "unknown", "--exact", "--format", "jsonl"
    ).records
    assert {r["query"]: (r["count_exact"], r["lower_exact"], r["upper_exact"]) for r in records} == expected
    assert "matches no value" in freqbound("count", survey, "smoker=yes").err
    assert "left out" in freqbound("count", survey, "id=1", status=2).err
    assert "no value NA" in freqbound("count", survey, "smoker=NA", status=2).err
    assert (
        freqbound("count", survey, "smoker=NA", "--missing", "", "--format", "jsonl").records[0]["count"] == 1
    )


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("_weight\n7/2\n", {"true": "7/2"}),
        ("5,16,_weight\n1,0,3\n", {"5 & !16": "3", "16": "0"}),
        (
            "x,_weight\n1,1/3\n0,0.25\n,2\n",
            {"x": "1/3", "x=1": "1/3", "x=yes": "1/3", "x=0": "1/4", "!x": "9/4"},
        ),
        (
            "id,_weight\nNA,1000000000000000000001\nTotal,0\n,1\n",
            {"id=NA": "1000000000000000000001", "id=Total": "0"},
        ),
        ("order,item,_weight\n1,a,2\n1,b,3\n2,a,1\n", {"order=1": "5"}),
    ],
)
def test_weights_are_exact(freqbound, table, expected):
    records = freqbound("count", "-", *expected, "--exact", "--format", "jsonl", stdin=table).records
    assert {record["query"]: record["count_exact"] for record in records} == expected


def test_a_very_wide_weighted_table(freqbound):
    names = [f"attribute{i}" for i in range(30000)]
    table = ",".join(names) + ",_weight\n" + "1," * len(names) + "2\n" + "0," * len(names) + "1/3\n"
    assert (
        freqbound("count", "-", "attribute29999", "--format", "jsonl", stdin=table).records[0]["count"] == 2
    )


def test_a_named_weight_column(freqbound):
    table = "a,b,n\n1,0,10\n1,1,5\n0,1,1\n"
    assert (
        freqbound("count", "-", "a", "--weight", "n", "--format", "jsonl", stdin=table).records[0]["count"]
        == 15
    )
    assert (
        "weights"
        in freqbound(
            "summarize", "-", "--weight", "n", "--min-count", 1, "-o", "x.fqb", stdin=table, status=2
        ).err
    )


def test_long_formulae_on_connect(freqbound, shared):
    protocol = shared / "cases/protocol"
    with (protocol / "connect.expected.tsv").open() as table:
        true = {int(row["line"]): int(row["true_count"]) for row in csv.DictReader(table, delimiter="\t")}
    result = freqbound(
        "count",
        shared / "data/connect.dat.gz",
        "--queries",
        protocol / "connect.queries",
        "--format",
        "jsonl",
    )
    assert {line: record["count"] for line, record in enumerate(result.records, 1)} == true
