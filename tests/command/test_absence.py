"""A name that a summary does not list is rare only when it must be, and means the same to count."""

import pytest

REGIONS = ["north", "south", "east"]


@pytest.fixture
def table(freqbound, tmp_path):
    """Writes a column x beside a region, summarizes it, and gives a way to ask both files."""

    def make(values, *options, size=("--min-count", 5)):
        rows = [f'{REGIONS[k % 3]},"{value}"\n' for k, value in enumerate(values)]
        (tmp_path / "t.csv").write_text("region,x\n" + "".join(rows))
        reading = ["--layout", "table", *options]
        freqbound("summarize", "t.csv", *reading, *size, "-o", "t.fqb")
        return Asker(freqbound, reading)

    return make


class Asker:
    def __init__(self, freqbound, reading=()):
        self.freqbound, self.reading = freqbound, reading

    def count(self, query):
        return self.freqbound("count", "t.csv", query, *self.reading, "--format", "jsonl").records[0]["count"]

    def bound(self, query, *options):
        (answer,) = self.freqbound("bound", "t.fqb", query, *options, "--format", "jsonl").records
        return answer["lower"], answer["upper"]

    def both(self, query):
        """The count and the interval, which must have a proof, and which the other methods must not cut."""
        lower, upper = self.bound(query, "--proof", "proof.json")
        self.freqbound("verify", "proof.json", "t.fqb")
        wider = self.bound(query, "--method", "rules")
        assert wider[0] <= lower <= upper <= wider[1]
        return self.count(query), lower, upper

    def refusal(self, query, *options):
        return self.freqbound("bound", "t.fqb", query, *options, status=2).err


@pytest.mark.parametrize(
    ("stored", "asked"),
    [
        ("2.0", "2"),
        ("2", "2.00"),
        ("2,5", "2.50"),
        ("1e+05", "100000"),
        ("-5.0", "-5"),
        ("0.001", "1e-3"),
        ("\uff12", "2"),
    ],
)
def test_a_bare_number_is_compared_by_value(table, stored, asked):
    assert table([stored] * 12 + ["7"] * 8).both(f"x={asked}") == (12, 12, 12)


@pytest.mark.parametrize("size", [("--min-count", 5), ("--budget", 50)])
def test_spellings_add_up_though_each_is_rare(table, size):
    ask = table(["1.5"] * 9 + ["1.50"] * 2 + ["2.5"] * 3 + ["2.50"] * 4 + ["3.5", "3.50"], size=size)
    assert ask.both("x=1.5") == (11, 11, 11)
    assert ask.both('x="1.5"') == (9, 9, 9)
    assert ask.both('x="1.50"') == (2, 0, 2)
    assert ask.both("x=2.5") == (7, 7, 7)
    assert ask.both("x=3.5") == (2, 0, 2)
    assert "cannot be used together" in ask.refusal('x=2.5 & !x="2.50"')


def test_a_printed_name_means_only_itself(freqbound, table):
    ask = table(["1.1"] * 9 + ["1.10"] * 2 + ["2.1"] * 6)
    mined = [
        freqbound("mine", *source, "--max-size", 1, "--format", "jsonl").records
        for source in (["t.fqb"], ["t.csv", "--layout", "table", "--min-count", 5])
    ]
    assert mined[0] == mined[1]
    assert {'x="1.1"', "x=2.1"} < {record["itemset"][0] for record in mined[0]}
    for record in mined[0]:
        assert ask.count(record["itemset"][0]) == record["count"]


@pytest.mark.parametrize(
    ("stored", "asked", "cause"),
    [
        ("02", "2", "x=02"),
        ("1000", "1e3", "x=1000"),
        ("2.0", '"2"', "x=2.0"),
        ("1,500", "1500", 'x="1,500"'),
        ("1,500", "1.5", 'x="1,500"'),
        ("$5", "5", 'x="$5"'),
        ("yes", "true", "x=yes"),
        ("yes", "1", "x=yes"),
        ("Y", "yes", "it holds text"),
        ("York", "york", "x=York"),
        ("New York", "New_York", 'x="New York"'),
        ("New York", '" New\u00a0York"', 'x="New York"'),
        ("Crème", "Creme", "x=Crème"),
        ("\uff21\uff22", "AB", "x=\uff21\uff22"),
        ("O\u2019Neil", '"O\'Neil"', "did you mean"),
        ("18-24", "20", "it holds text"),
        ("30", '">=18"', "it holds numbers"),
        ("2024-03-01", '"2024-03"', "it holds dates"),
        ("1/3/2024", "2024-03-01", "local form"),
        ("1/3/2024 10:00", '"1/3/2024"', "times in a local form"),
        ("2024-03-01 10:00:00", '"2024-03-01T10:00"', "did you mean"),
        ("2024-03-01 10:00:00", '"2024-03-01"', "for the whole day"),
    ],
)
def test_another_spelling_is_not_a_rare_value(freqbound, table, stored, asked, cause):
    ask = table([stored] * 12)
    assert cause in ask.refusal(f"x={asked}")
    assert cause in freqbound("count", "t.csv", "--layout", "table", f"x={asked}", status=2).err


def test_a_rare_value_that_looks_like_another_is_still_bounded(table):
    ask = table(["York"] * 12 + ["Bath"] * 6 + ["york", "None", "5"])
    assert [ask.both(f"x={value}") for value in ("york", "None", "5")] == [(1, 0, 3)] * 3
    assert "x=Bath" in ask.refusal("x=bath")


def test_a_bare_date_is_its_whole_day(table):
    times = ["2024-03-01"] * 6 + [f"2024-03-0{day} 1{hour}:00:00" for day in (1, 2) for hour in range(7)]
    ask = table([*times, "2024-03-03 09:00:00"])
    assert ask.both("x=2024-03-01") == (13, 13, 13)
    assert ask.both("x in {2024-03-01, 2024-03-02}") == (20, 20, 20)
    assert ask.both("x=2024-03-03") == (1, 0, 1)
    assert ask.both('x="2024-03-01 00:00:00"') == (6, 6, 6)
    assert ask.both('x="2024-03-02 11:00:00"') == (1, 0, 4)
    assert "for its midnight" in ask.refusal('x="2024-03-01"')


def test_missing_answers_can_be_asked_for(freqbound, table):
    ask = table(["cook"] * 10 + ["", "?"] * 6 + ["spy", "poet", "poet"])
    assert ask.both("x is missing") == ask.both('x=""') == (12, 12, 12)
    assert ask.both("x is not missing") == (13, 13, 13)
    assert ask.both("x is missing & region=north") == (4, 2, 7)
    assert ask.both("x in {spy, poet}") == (3, 0, 3)
    assert ask.both("region is missing") == (0, 0, 0)
    freqbound("bound", "t.fqb", "x is missing", "--witness", "w")
    assert freqbound("count", "w/upper.csv", "x is missing", "--format", "jsonl").records[0]["count"] == 12
    assert (
        "fills in"
        in freqbound("count", "t.csv", *ask.reading, "x is missing", "--blanks", "unknown", status=2).err
    )


@pytest.mark.parametrize(
    ("mark", "asked", "options"),
    [
        ("?", '"?"', []),
        ("", "NA", []),
        ("-999", "-999.0", ["--missing=-999"]),
        ("77", "77", ["--missing", "77"]),
    ],
)
def test_a_missing_mark_is_not_a_rare_value(freqbound, table, mark, asked, options):
    ask = table(["3"] * 10 + [mark] * 8, *options)
    assert "x is missing" in ask.refusal(f"x={asked}")
    assert "x is missing" in freqbound("count", "t.csv", *ask.reading, f"x={asked}", status=2).err


def test_a_yes_no_column_takes_the_same_values_as_in_count(table):
    ask = table([1] * 7 + [0] * 5)
    assert [ask.both(query) for query in ("x=yes", "x=0", "x is missing")] == [
        (7, 7, 7),
        (5, 5, 5),
        (0, 0, 0),
    ]
    ask = table([1] * 7 + [0] * 5 + [""] * 2)
    assert (ask.both("x=true"), ask.count("x is missing")) == ((7, 7, 7), 2)
    assert "has missing answers" in ask.refusal("x=no")


@pytest.mark.parametrize(
    ("fact", "cause"),
    [
        ("x=30: 2", "cut into bins"),
        ('x="[18,40)": 2', "cut into bins"),
        ("x=NA: 9", "missing answer"),
        ("region=North: 9", "region=north"),
        ('attribute x in {"<18", ">=18"}', "missing answers too"),
    ],
)
def test_stated_facts_are_held_to_the_same_rules(freqbound, tmp_path, table, fact, cause):
    ask = table([10, 30, 30, ""] * 6, "--bins", "x=18")
    (tmp_path / "more.facts").write_text(fact)
    assert cause in ask.refusal("true", "--with", "more.facts")
    assert cause in freqbound("check", "more.facts", "--with", "t.fqb", status=2).err


def test_stated_facts_are_matched_by_value(freqbound, tmp_path, table):
    ask = table(["2.0"] * 4 * 3 + ["3.0"] * 6 + [""] * 6)
    (tmp_path / "more.facts").write_text("x=2 & region=north: 4\nx is missing & region=north: 2\n")
    assert ask.bound("x=3 & region=north", "--with", "more.facts") == (2, 2)
    freqbound("check", "more.facts", "--with", "t.fqb")


def test_facts_spell_a_number_one_way(freqbound, tmp_path):
    (tmp_path / "a.facts").write_text('total: 20\nx=2.0: 5\nv="1.1": 3\nv="1.10": 4\n')
    records = freqbound("bound", "a.facts", "x=2", 'v="1.1"', "v=1.1", "--format", "jsonl").records
    assert [(record["lower"], record["upper"]) for record in records] == [(5, 5), (3, 3), (7, 7)]
    (tmp_path / "b.facts").write_text("total: 20\nx=2.0: 15\nx=2 & a: 6\n")
    assert "line 3" in freqbound("check", "b.facts", status=2).err
    (tmp_path / "c.facts").write_text("x=2 & a: 6\n")
    assert "overlaps x=2.0" in freqbound("check", "a.facts", "--with", "c.facts", status=2).err


@pytest.mark.parametrize(("values", "options"), [(["2.0", "3.0"], []), (["2", "3"], ["--bins", "x=3"])])
def test_two_summaries_must_name_values_alike(tmp_path, table, values, options):
    table([*values, ""] * 6, *options)
    (tmp_path / "t.fqb").rename(tmp_path / "other.fqb")
    assert "do not name things alike" in table(["2", "3", ""] * 6).refusal("true", "--with", "other.fqb")


def test_a_filter_is_named_as_the_cause(table):
    ask = table([1, 2, 3] * 6 + [4], "--where", "x>1", "--where", "region!=east")
    assert "--where 'x>1'" in ask.refusal("x=1")
    assert "--where 'region!=east'" in ask.refusal("region=east")
    assert ask.both("x=4") == (1, 0, 1)


def test_basket_items(freqbound, tmp_path):
    (tmp_path / "t.csv").write_text("Milk,2.0,job=cook,Tea\n" * 6 + "tea,jam\nMilk\n")
    freqbound("summarize", "t.csv", "--layout", "baskets", "--min-count", 5, "-o", "t.fqb")
    ask = Asker(freqbound, ["--layout", "baskets"])
    for query, cause in [("milk", "Milk"), ("2", "2.0"), ("job", '"job=cook"'), ("job=cook", '"job=cook"')]:
        assert cause in ask.refusal(query)
    assert ask.both("tea") == ask.both("jam") == (1, 0, 4)


def test_a_proof_cannot_take_another_spelling_for_rare(freqbound, tmp_path, table):
    table(["2.0"] * 12 + ["?"] * 8 + ["5"] * 4).bound("x=5", "--proof", "proof.json")
    proof = (tmp_path / "proof.json").read_text()
    assert "x=5" in proof
    for other in ("x=2", 'x=\\"?\\"', "x is missing"):
        (tmp_path / "other.json").write_text(proof.replace("x=5", other))
        freqbound("verify", "other.json", "t.fqb", status=1)


@pytest.mark.parametrize("source", [["t.fqb"], ["t.csv", "--layout", "table", "--min-count", 5]])
def test_mining_options_name_items_as_queries_do(freqbound, table, source):
    table(["2.0"] * 12 + ["?"] * 8)
    (record,) = freqbound("mine", *source, "--require", "x=2", "--format", "jsonl").records
    assert (record["itemset"], record["count"]) == (["x=2.0"], 12)
    assert "x=2.0" not in freqbound("mine", *source, "--exclude", "x=2").out
    assert "missing" in freqbound("mine", *source, "--require", "x=?", status=2).err
    assert "region=north" in freqbound("mine", *source, "--exclude", "region=North", status=2).err


def test_a_summary_of_the_first_release_claims_no_more_than_it_knows(freqbound, cases):
    summary = cases / "summaries/v1-table-prepared.fqb"
    records = freqbound("bound", summary, "year=2024.0", "income is missing", "--format", "jsonl").records
    assert [(record["lower"], record["upper"]) for record in records] == [(36, 36), (0, 6)]
    for query, cause in [("job=NA", "missing"), ("job=Cook", "job=cook"), ("smoker=no", "may have missing")]:
        assert cause in freqbound("bound", summary, query, status=2).err


def test_nothing_is_bounded_while_a_row_may_be_a_total(freqbound, tmp_path):
    (tmp_path / "t.csv").write_text("Area,a,b\nNorth,6,x\nSouth,7,8\nKent,13,15\n")
    keys = 'file = "t.csv"\nrows = ["area"]\ncolumns = "age"\nmarkers = { x = ">=0" }\n'
    (tmp_path / "r.toml").write_text("[[table]]\n" + keys)
    assert "'Kent' may have" in freqbound("bound", "r.toml", "true", status=2).err
