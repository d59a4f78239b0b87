"""Files that would give wrong counts if they were taken at face value, and plain ones that look like them."""

# ruff: noqa: RUF001
import csv
import io
import json
import random
import subprocess

import pytest

ITEMS = ["bread", "eggs", "jam", "milk", "rice", "salt", "soap", "tea"]
_random = random.Random(1)
BASKETS = [_random.sample(ITEMS, _random.randint(1, 4)) for _ in range(60)]
QUERIES = ["true", "milk", "bread & tea"]
COUNTS = [60, sum("milk" in b for b in BASKETS), sum({"bread", "tea"} <= set(b) for b in BASKETS)]
LONG = ["--basket", "key", "--item", "item"]


def saved(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def keyed(first, second):
    return saved(["key", "item"], [first, "tea"], [7, "tea"], [7, "jam"], [second, "jam"])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("1001", "１００１"),
        ("A-12", "Ａ－１２"),
        ("1001", "1001.0"),
        ("1001.00", "1001,0"),
        ("1,001", "1001"),
        ("100000", "1e+05"),
        ("1.2345678E7", "12345678"),
        ("1.001000000000000000e+03", "1001"),
    ],
)
def test_spellings_of_one_key(counts, first, second):
    assert counts(keyed(first, second), ["true", "tea & jam"], *LONG) == [2, 2]


@pytest.mark.parametrize(
    ("first", "second"), [("071", "71"), ("1.1", "1.10"), ("1.000", "1"), ("1E3", "1000"), ("2²", "22")]
)
def test_keys_that_differ(counts, first, second):
    assert counts(keyed(first, second), ["true", "tea & jam"], *LONG) == [3, 1]


@pytest.mark.parametrize("mark", ["NULL", "NA", "nan", "None", "\\N", "#N/A", "-", "(blank)", "Unknown"])
def test_a_missing_key_is_no_basket(freqbound, counts, mark):
    text = keyed(mark, mark)
    assert counts(text, ["true", "tea & jam"], *LONG) == [1, 1]
    assert counts(text, ["true", "tea & jam"], *LONG, "--missing", "") == [2, 2]
    report = freqbound("info", "-", *LONG, "--where", "item!=soup", stdin=text).err
    assert f"2 dropped for a blank or {mark} as key" in report
    assert "warning" not in freqbound("info", "-", *LONG, "--where", f"key!={mark}", stdin=text).err


def test_missing_names_the_key_of_a_guest(counts):
    assert counts(keyed("-1", "-1.0"), ["true", "tea & jam"], *LONG, "--missing=-1") == [1, 1]


def test_a_rounded_key_is_refused(refusal):
    assert "line 5, the basket '1.23457E+11' has lost its last digits" in refusal(
        keyed(1, "1.23457E+11"), *LONG
    )


def test_keys_in_two_letter_cases_get_a_warning(freqbound):
    assert "'c12' and 'C12'" in freqbound("info", "-", *LONG, "-q", stdin=keyed("C12", "c12")).err


def items_of(freqbound, text, *options):
    found = freqbound(
        "mine", "-", "--min-count", 1, "--max-size", 1, *options, "--format", "jsonl", stdin=text
    )
    return {record["itemset"][0].strip('"'): record["count"] for record in found.records}


def test_a_missing_item_of_a_line(freqbound):
    text = saved(["key", "item"], [1, "tea"], [1, "NULL"], [2, "NA"], [3, "#N/A"])
    assert items_of(freqbound, text, *LONG) == {"tea": 1, "NA": 1}
    assert items_of(freqbound, text, *LONG, "--missing", "NA") == {"tea": 1, "NULL": 1, "#N/A": 1}


@pytest.mark.parametrize("mark", ["NA", "nan", "None", "NULL"])
@pytest.mark.parametrize("header", [[], [["Item1", "Item2", "Item3", "Item4"]]])
def test_baskets_padded_with_a_mark(freqbound, mark, header):
    text = saved(*header, *([*basket, *[mark] * 3][:4] for basket in BASKETS))
    assert items_of(freqbound, text) == {item: sum(item in basket for basket in BASKETS) for item in ITEMS}


def test_item_numbers_saved_with_and_without_a_point(freqbound):
    text = "1,2.0,3.0\n2,,\n3,1.0,\n2,2.0,\n"
    assert items_of(freqbound, text, "--layout", "baskets") == {"1": 2, "2": 3, "3": 2}
    assert items_of(freqbound, "250,250.0\n250.1\n", "--layout", "baskets") == dict.fromkeys(
        ["250", "250.0", "250.1"], 1
    )


TIMES = [
    "2024-02-29 23:59:59.5",
    "2024-03-01",
    "2024-03-01T10:00:30",
    "2024/3/1 1:05 PM",
    "2024-03-02 00:00",
    "NA",
]
ZONED = ["2024-03-01 23:30:00-05:00", "2024-03-02T00:30:00+01:00", "2024-03-01T23:45:00Z"]


@pytest.mark.parametrize(
    ("cells", "condition", "rows"),
    [
        (TIMES, "at=2024-03-01", 3),
        (TIMES, "at!=2024-03-01", 3),
        (TIMES, "at in {2024-02-29, 2024-03-02}", 2),
        (TIMES, "at not in {2024-02-29, 2024-03-02}", 4),
        (TIMES, "at>2024-03-01", 1),
        (TIMES, "at<2024-03-01", 1),
        (TIMES, "at<=2024-03-01", 4),
        (TIMES, "at=2024-03", 4),
        (TIMES, "at=2024-03-01 00:00:00", 1),
        (TIMES, "at=2024-03-01 10:00", 1),
        (TIMES, "at>=2024-03-01T13:00", 2),
        (TIMES, "at is missing", 1),
        (TIMES, "at is not missing", 5),
        (["1/3/2024 9:00", "1/3/2024", "11/3/2024 9:00"], "at=1/3/2024", 2),
        (ZONED, "at=2024-03-01", 2),
        (ZONED, "at<2024-03-01T23:40Z", 1),
        (ZONED, "at>=2024-03-02T00:45+01:00", 2),
    ],
)
def test_a_date_stands_for_its_whole_day(counts, cells, condition, rows):
    assert counts(saved(["at", "x"], *([cell, 1] for cell in cells)), ["true"], "--where", condition) == [
        rows
    ]


@pytest.mark.parametrize(
    ("cells", "condition", "message"),
    [
        (["2024-03-02", "01/03/2024"], "at!=2024-03-01", "line 3: '01/03/2024' must be a date such as"),
        (TIMES, "at!=01/03/2024", "write '01/03/2024' as one"),
        (TIMES, "at>2024-03-01T10:00+01:00", "names no time zone"),
    ],
)
def test_dates_that_cannot_be_compared(refusal, cells, condition, message):
    assert message in refusal(saved(["at", "x"], *([cell, 1] for cell in cells)), "--where", condition)


JOINED = {
    "commas": (", ".join, ","),
    "semicolons": (";".join, ";"),
    "bars": ("|".join, "|"),
    "python": (str, ","),
    "tuples": (lambda items: str(tuple(items)), ","),
    "frozensets": (lambda items: str(frozenset(items)), ","),
    "json": (json.dumps, ","),
    "postgres": (lambda items: "{" + ",".join(items) + "}", ","),
    "r": (lambda items: f"c({json.dumps(items)[1:-1]})", ","),
    "numpy": (lambda items: str(items).replace(",", ""), "space"),
}
DOUBTFUL = {"spaces": (" ".join, "space"), "slashes": ("/".join, "/"), "lines": ("\n".join, "newline")}


@pytest.mark.parametrize("way", JOINED)
def test_a_key_and_a_list_in_each_row(counts, way):
    rows = [[f"T{row}", JOINED[way][0](basket)] for row, basket in enumerate(BASKETS)]
    assert counts(saved(["TID", "bought"], *rows), QUERIES) == COUNTS


@pytest.mark.parametrize("way", JOINED | DOUBTFUL)
def test_lists_beside_other_columns_are_asked_about(counts, refusal, way):
    join, joint = (JOINED | DOUBTFUL)[way]
    text = saved(["day", "till", "items"], *([row // 9, row % 3, join(b)] for row, b in enumerate(BASKETS)))
    message = refusal(text)
    assert "--item 'items' --split" in message
    assert f"'{joint}'" in message
    assert counts(text, QUERIES, "--item", "items", "--split", joint) == COUNTS
    assert counts(text, ["till=1"], "--split", "none") == counts(text, ["till=1"], "--drop", "items") == [20]


def test_lists_in_the_long_layout(counts, refusal):
    rows = [[row, ";".join(part)] for row, b in enumerate(BASKETS) for part in (b[:3], b[3:])]
    assert "--split ';'" in refusal(saved(["key", "item"], *rows), *LONG)
    assert counts(saved(["key", "item"], *rows), QUERIES, *LONG, "--split", ";") == COUNTS


@pytest.mark.parametrize("line", ['"{}"', "{{{}}}", "[{}]"])
def test_baskets_in_quotes_or_brackets(counts, line):
    assert counts("".join(line.format(",".join(basket)) + "\n" for basket in BASKETS), QUERIES) == COUNTS


def test_lists_in_brackets_under_a_header(counts, refusal):
    text = "bought\n" + "".join("{" + ",".join(basket) + "}\n" for basket in BASKETS)
    assert "--skip 1" in refusal(text)
    assert counts(text, QUERIES, "--skip", 1) == COUNTS


def test_two_kinds_of_joint_are_asked_about(refusal):
    rows = [[row, ",;"[row % 2].join(basket)] for row, basket in enumerate(BASKETS)]
    assert "several items in each cell" in refusal(saved(["id", "x"], *rows))


@pytest.mark.parametrize(
    "start", [lambda row, _: row + 1, lambda _, basket: len(basket)], ids=["key", "size"]
)
def test_a_number_before_each_basket(freqbound, refusal, start):
    text = saved(*([start(row, basket), *map(ITEMS.index, basket)] for row, basket in enumerate(BASKETS)))
    assert "--drop column1" in refusal(text)
    assert items_of(freqbound, text, "--layout", "baskets", "--drop", "column1") == {
        str(number): sum(item in basket for basket in BASKETS) for number, item in enumerate(ITEMS)
    }


def test_a_label_before_each_basket(refusal):
    assert "label" in refusal("".join(f"T{row}: {', '.join(basket)}\n" for row, basket in enumerate(BASKETS)))


def test_an_item_in_quotes_may_hold_the_joint(freqbound):
    text = saved(["id", "x"], [1, str(["mug, blue", "it's", None])], [2, "[]"], [3, str(["it's"])])
    assert items_of(freqbound, text, "--split", ",") == {"mug, blue": 1, "it's": 2}


@pytest.mark.parametrize(
    "cell",
    [
        lambda r: f"{r.choice(['Lee', 'Ash', 'Roe', 'May'])}, {r.choice(['Ann', 'Bo', 'Cy', 'Lee'])}",
        lambda r: ", ".join(
            ["Flat 2"] * r.randrange(2) + [f"{r.randrange(40)} High St", r.choice("AB"), "UK"]
        ),
        lambda r: "|".join([r.choice("AB"), r.choice("CD"), r.choice("EF")][: r.randint(1, 3)]),
        lambda r: f"{r.randrange(9)},{r.randrange(9)}",
        lambda r: f"({r.randrange(9)}, {r.randrange(9)}]",
        lambda r: f"({r.randrange(9)}, {r.randrange(9)})",
        lambda r: f"{r.choice(['', 'Senior ', 'Junior '])}{r.choice(['', 'Sales ', 'Shop '])}Manager",
    ],
    ids=["names", "addresses", "paths", "decimals", "intervals", "points", "jobs"],
)
def test_one_value_with_several_parts(counts, cell):
    draw = random.Random(2)
    assert counts(saved(["id", "x"], *([row, cell(draw)] for row in range(80))), ["true"]) == [80]


@pytest.mark.parametrize("none", ["", "0", "NaN", "-"])
@pytest.mark.parametrize("amounts", [[1, 1, 2, 3], [1.0, 2.0, 12.0], [0.5, 2.25, 1]], ids=str)
def test_a_pivot_of_quantities(counts, refusal, none, amounts):
    draw = random.Random(3)
    rows = [
        [900 + i, *(draw.choice(amounts) if x in b else none for x in ITEMS)] for i, b in enumerate(BASKETS)
    ]
    text = saved(["invoice", *ITEMS], *rows)
    assert "--quantities" in refusal(text)
    assert counts(text, [*QUERIES, "milk=no"], "--quantities") == [*COUNTS, 60 - COUNTS[1]]
    assert counts(text, ["true"], "--layout", "table") == [60]


@pytest.mark.parametrize(
    "choices",
    [[[1, 2, 3, 4, 5, ""]] * 6, [[0, 1, 2]] * 6, [[0, 0, 1]] * 5 + [[0, 0, 1, 2, 3]], [[1.5, 2.25, ""]] * 6],
    ids=["scales", "codes", "children", "measurements"],
)
def test_tables_of_numbers_that_are_no_pivots(counts, choices):
    draw = random.Random(4)
    assert counts(saved("abcdef", *(map(draw.choice, choices) for _ in range(200))), ["true"]) == [200]


HEADLESS = {
    "measurements": lambda i: [12.25 + i, 80 + 3 * i, ["pear", "plum"][i % 2]],
    "only decimals": lambda i: [0.5 + i, 90.25 - i, i / 7],
    "only whole numbers": lambda i: [20 + i, 9000 + 17 * i, 300 + 2 * i],
    "a rare first value": lambda i: [20 + i, ["pear", "plum"][i % 2] if i else "fig"],
    "codes and dates": lambda i: [f"C{100 + i}", f"2024-03-{1 + i:02}", f"name{'x' * i}"],
    "words": lambda i: [f"a{'x' * i}", f"b{'y' * i}", ["pear", "plum"][i % 2]],
    "an outlier": lambda i: [10 * i or 9_000_000, f"a{'x' * i}"],
    "a missing first value": lambda i: [f"a{'x' * i}", i or "NA", 1.5 * i],
}


@pytest.mark.parametrize("kind", HEADLESS)
def test_a_table_with_no_header(counts, refusal, kind):
    text = saved(*map(HEADLESS[kind], range(30)))
    assert "--no-header" in refusal(text)
    assert counts(text, ["true", f'column1="{HEADLESS[kind](0)[0]}"'], "--no-header") == [30, 1]


def test_the_long_layout_with_no_header(counts, refusal):
    text = "".join(
        f"{100 + row} {ITEMS.index(item)}\n" for row, basket in enumerate(BASKETS) for item in basket
    )
    assert "--no-header" in refusal(text.replace(" ", ","))
    options = ["--no-header", "--basket", "column1", "--item", "column2"]
    assert counts(text, ["true", "3", "0 & 7"], *options, name="lines.txt") == COUNTS


@pytest.mark.parametrize(
    "header", ["place,2019,2020,2021", "place,1,2,3", "place,q1,q2,q3", "place,size,10,20"]
)
def test_a_header_with_numbers(counts, header):
    rows = [[f"p{'x' * i}", 7 * i, 3000 - 50 * i, 90 * i] for i in range(30)]
    assert counts(saved(header.split(","), *rows), ["true"]) == [30]


@pytest.mark.parametrize("options", [["--drop", "town"], ["--where", "town!=Bath"]], ids=str)
def test_a_row_of_units_is_found_under_any_options(counts, refusal, options):
    text = "age,town\nyears,name\n31,York\n40,York\n52,Bath\n"
    assert "line 2: this looks like units" in refusal(text, *options)
    assert counts(text, ["true"], "--where", "age!=years") == [3]


NAMES = [f"n{number}" for number in range(45)]
SMALL = [NAMES[row % 6 : row % 6 + 1 + row % 3] for row in range(80)]
HUGE = [*SMALL[:56], NAMES, *SMALL[57:]]
ONE_HUGE = {
    "baskets": ("# A shop\n\n" + saved(*HUGE), [], "line 59 with 45 items"),
    "long": (
        saved(["key", "item"], *([f"K{i}", x] for i, b in enumerate(HUGE) for x in b), *[["K0", "n0"]] * 99),
        LONG,
        "key 'K56' with 45 items",
    ),
    "one-hot": (
        saved([*NAMES, "keep"], *([*(int(x in b) for x in NAMES), i % 2] for i, b in enumerate(HUGE))),
        ["--where", "keep=0"],
        "line 58 with 45 items",
    ),
}


@pytest.mark.parametrize("layout", ONE_HUGE)
@pytest.mark.parametrize(
    "job", [["mine"], ["rules", "--min-confidence", "50%"], ["mine", "--levels"]], ids=str
)
def test_the_basket_that_blows_up_a_run_is_named(freqbound, layout, job):
    text, options, place = ONE_HUGE[layout]
    limits = ["--min-count", 1, "--max-results", 1000]
    assert (
        f"The largest basket is {place}" in freqbound(*job, "-", *options, *limits, stdin=text, status=3).err
    )


def test_out_of_memory_names_the_huge_basket(freqbound, tmp_path):
    (tmp_path / "wide.csv").write_text(saved(*SMALL, range(22_000)))
    words = [
        "summarize",
        "wide.csv",
        "--layout",
        "baskets",
        "--min-count",
        "1",
        "--threads",
        "1",
        "-o",
        "x.fqb",
    ]
    command = ["bash", "-c", 'ulimit -v 400000 && exec "$@"', "bash", freqbound.command, *words]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 3
    assert "line 81 with 22,000 items" in done.stderr
