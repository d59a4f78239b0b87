"""A summary names no value that fewer rows have than its threshold."""

import re

import pytest

SALARIES = [31_417 + 1_013 * k for k in range(60)]
STAFF = "office,salary\n" + "".join(f"{['north', 'south'][k % 2]},{pay}\n" for k, pay in enumerate(SALARIES))
ORDERS = "milk,bread,tea,antidote\n" + "".join(
    f"{k % 2},{int(k % 3 > 0)},{int(k < 15)},{int(k == 7)}\n" for k in range(40)
)


@pytest.fixture(
    params=[
        ["--min-count", 10],
        ["--min-count", 10, "--memory", "1K"],
        ["--budget", 99, "--min-item-count", 10],
    ],
    ids=["threshold", "on disk", "budget"],
)
def stored(request, freqbound, tmp_path):
    """The text of the summary's file, which must be the same for the rows in reverse."""

    def make(table, *options):
        header, *rows = table.splitlines(keepends=True)
        saved = set()
        for order in (rows[::-1], rows):
            (tmp_path / "t.csv").write_text(header + "".join(order))
            freqbound("summarize", "t.csv", "--layout", "table", *request.param, *options, "-o", "t.fqb")
            saved.add((tmp_path / "t.fqb").read_bytes())
        (content,) = saved
        return content[:-8].decode(errors="replace")

    return make


def interval(freqbound, query):
    (answer,) = freqbound("bound", "t.fqb", query, "--format", "jsonl").records
    return answer["lower"], answer["upper"]


def test_narrow_bins_are_not_named(freqbound, stored):
    text = stored(STAFF, "--bins", "salary:100")
    assert not re.search(r"\d{5}", text)
    assert "too rare to name" in freqbound("bound", "t.fqb", 'salary="<32430"', status=2).err


def test_a_cut_is_no_rare_value_and_bins_keep_their_rows(freqbound, stored):
    text = stored(STAFF, "--bins", "salary:3")
    assert set(re.findall(r"\d{5}", text)) == {"51000", "71000"}
    query = 'salary="[51000,71000)"'
    assert interval(freqbound, query) == (20, 20)
    assert (
        freqbound("count", "t.csv", "--bins", "salary:3", query, "--format", "jsonl").records[0]["count"]
        == 20
    )


def test_whole_numbers_can_still_be_asked_at_their_own_cuts(freqbound, stored):
    text = stored("town,age\n" + "".join(f"Ayr,{20 + k // 2}\n" for k in range(40)), "--bins", "age:2")
    assert "<29.5" in text
    assert interval(freqbound, 'age="<30"') == (20, 20)


def test_a_common_cut_stays(stored):
    assert "<37" in stored("town,age\n" + "Ayr,23\nAyr,37\n" * 10, "--bins", "age:2")


def test_a_rare_yes_no_column_is_bounded_but_not_named(freqbound, stored):
    assert "antidote" not in stored(ORDERS)
    assert interval(freqbound, "antidote") == (0, 9)
    freqbound("bound", "t.fqb", "antidote & milk", "--proof", "proof.json")
    freqbound("verify", "proof.json", "t.fqb")
    assert "did you mean milk" in freqbound("bound", "t.fqb", "Milk", status=2).err


@pytest.mark.parametrize(
    "options",
    [
        ["--drop", "antidote"],
        ["--columns", "milk,Antidote"],
        ["--where", "antidote=0"],
        ["--where", "antidote<1"],
    ],
)
def test_options_do_not_name_a_rare_column(stored, options):
    assert "ntidote" not in stored(ORDERS, *options)


@pytest.mark.parametrize("options", [["--drop", "tea"], ["--columns", "milk,antidote"]])
def test_a_dropped_column_does_not_pass_for_a_rare_one(freqbound, stored, options):
    stored(ORDERS, *options)
    assert "left out" in freqbound("bound", "t.fqb", "tea", status=2).err


@pytest.mark.parametrize(
    ("condition", "kept"),
    [
        ("salary!=32430", "salary!=…"),
        ("salary<90171", "salary<…"),
        ("salary<90000", "salary<90000"),
        ("office not in {south, Ann's}", "office not in {south, …}"),
        ("office=north", "office=north"),
    ],
)
def test_a_filter_names_only_common_values(stored, condition, kept):
    assert f"--where '{kept}'" in stored(STAFF + "Ann's,1\n", "--where", condition)


def test_a_rare_mark_day_or_spelling_is_not_named(stored):
    values = ["2024-03-01 10:00"] * 12 + ["1999-12-31 10:00", "1999-12-31 11:00", "declined", "7.25", "7.250"]
    text = stored("town,x\n" + "".join(f"Ayr,{value}\n" for value in values), "--missing", "declined")
    assert not re.search("1999|declined|7.25", text)


def test_a_column_of_rare_ticks_is_not_named(stored):
    assert "antidote" not in stored("milk,antidote\n" + "x,\n" * 30 + ",x\n")


def test_a_workload_names_nothing(freqbound, tmp_path):
    (tmp_path / "t.csv").write_text(ORDERS)
    (tmp_path / "asks.txt").write_text("antidote & milk=1\n")
    freqbound("summarize", "t.csv", "--budget", 9, "--workload", "asks.txt", "-o", "t.fqb")
    assert b"antidote" not in (tmp_path / "t.fqb").read_bytes()
