import pytest

PEOPLE = "smoker,age,ill\n" + "1,old,yes\n" * 4 + "1,young,yes\n" * 2 + "0,old,no\n" * 3 + "0,young,yes\n"


def sides(result):
    return {(" & ".join(rule["antecedents"]), " & ".join(rule["consequents"])) for rule in result.records}


@pytest.fixture
def people(tmp_path):
    (tmp_path / "people.csv").write_text(PEOPLE)
    return ["people.csv", "--layout", "table"]


def test_a_confidence_exactly_on_the_threshold_passes(freqbound, cases):
    data = cases / "users/threshold-padded-baskets/baskets.csv"
    result = freqbound("rules", data, "--min-support", "7%", "--min-confidence", "0.7", "--format", "jsonl")
    by_antecedent = {rule.pop("antecedents")[0]: rule for rule in result.records}
    common = {"count": 7, "support": 0.07, "lift": 10, "leverage": 0.063}
    assert by_antecedent == {
        "tea": {"consequents": ["scone"], "confidence": 0.7, "conviction": 3.1, **common},
        "scone": {"consequents": ["tea"], "confidence": 1, "conviction": None, **common},
    }


def test_redundant_rules_are_dropped_and_counted(freqbound, people):
    options = ["--min-count", 2, "--min-confidence", "100%", "--consequent", "ill=yes", "--format", "jsonl"]
    result = freqbound("rules", *people, *options)
    assert sides(result) == {("smoker", "ill=yes"), ("age=young", "ill=yes")}
    assert "2 redundant rules dropped" in result.err
    assert len(freqbound("rules", *people, *options, "--keep-redundant").records) == 4


def test_a_consequent_may_be_a_whole_column(freqbound, people):
    result = freqbound(
        "rules",
        *people,
        "--min-count",
        3,
        "--min-confidence",
        "40%",
        "--consequent",
        "ill",
        "--format",
        "jsonl",
    )
    assert {right for _, right in sides(result)} == {"ill=yes", "ill=no"}


def test_a_summary_gives_the_same_rules(freqbound, people):
    freqbound("summarize", *people, "--min-count", 2, "-o", "people.fqb")
    options = ["--min-count", 2, "--min-confidence", "1/2", "--format", "csv"]
    expected = freqbound("rules", *people, *options).out
    assert "smoker,ill=yes,6,0.6,1," in expected
    assert freqbound("rules", "people.fqb", *options).out == expected


def test_top_rules_come_by_count(freqbound, people):
    result = freqbound("rules", *people, "--top", 2, "--min-confidence", "60%", "--format", "jsonl")
    assert [rule["count"] for rule in result.records] == [6, 6]


def test_a_confidence_must_be_a_share(freqbound, people):
    assert "ambiguous" in freqbound("rules", *people, "--min-count", 2, "--min-confidence", 70, status=2).err


def test_the_default_confidence_is_stated(freqbound, tmp_path):
    (tmp_path / "rows.dat").write_text("1 2\n" * 8 + "1\n" * 2 + "2\n" * 3 + "3\n" * 9)
    result = freqbound("rules", "rows.dat", "--min-count", 2, "--format", "jsonl")
    assert [(rule["antecedents"], rule["confidence"]) for rule in result.records] == [(["1"], 0.8)]
    assert "minimum confidence 80%" in result.err


def test_a_blow_up_of_rules_is_refused_before_it_begins(freqbound, tmp_path):
    (tmp_path / "orders.dat").write_text((" ".join(map(str, range(24))) + "\n") * 2 + "1 2\n")
    result = freqbound("rules", "orders.dat", "--min-count", 2, "--min-confidence", "50%", status=3)
    assert result.out == ""
    assert "rules, counting redundant ones" in result.err
