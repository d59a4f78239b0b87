import csv
import json
import signal
import subprocess
import time
from collections import defaultdict
from fractions import Fraction
from pathlib import Path

import pytest

CASES = Path(__file__).resolve().parents[1] / "cases"
KNOWN = sorted(path.with_name(path.name.split(".")[0] + ".facts") for path in CASES.glob("*/*.expected.tsv"))
TABLE = (
    "colour,size,sold\n" + "red,big,1\n" * 6 + "red,small,0\n" * 3 + "blue,big,0\n" * 5 + "green,small,1\n"
)


@pytest.fixture
def bound(freqbound, tmp_path):
    def run(facts, *arguments, status=0):
        (tmp_path / "in.facts").write_text(facts)
        result = freqbound("bound", "in.facts", *arguments, "--format", "jsonl", status=status)
        return result.records if status == 0 else result.err

    return run


def ends(answers):
    return [(answer["lower"], answer["upper"]) for answer in answers]


def rows_of(path):
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize("facts", KNOWN, ids=lambda path: path.stem)
def test_known_answers_are_tight_and_proved(freqbound, facts):
    by_flags = defaultdict(list)
    for row in rows_of(facts.with_suffix(".expected.tsv")):
        if row["query"] != "(check)":
            by_flags[row["flags"]].append(row)
            continue
        status = 0 if row["lower"] == "consistent" else 1
        flags = [*row["flags"].split(), "--proof", "p.json", "--format", "jsonl"]
        assert freqbound("check", facts, *flags, status=status).records[0]["verdict"] == row["lower"]
        if status == 1:
            assert "no data set fits" in freqbound("verify", "p.json", facts).out
    for flags, rows in by_flags.items():
        queries = [row["query"] for row in rows]
        answers = freqbound(
            "bound", facts, *queries, *flags.split(), "--proof", "p.json", "--format", "jsonl"
        ).records
        assert {answer["status"] for answer in answers} == {"tight"}
        assert ends(answers) == [
            pytest.approx((float(r["lower"]), float(r["upper"])), abs=1e-6) for r in rows
        ]
        assert len(freqbound("verify", "p.json", facts, "--format", "jsonl").records[0]["claims"]) == 2 * len(
            rows
        )


@pytest.mark.parametrize("mode", ["paper", "threshold"])
def test_the_protocol_on_connect(freqbound, shared, mode):
    expected = rows_of(shared / "cases/protocol/connect.expected.tsv")
    flags = ["--scope", "query", "--fractional", "--format", "jsonl"] + ["--ignore-threshold"] * (
        mode == "paper"
    )
    for min_count in sorted({row["min_count"] for row in expected}):
        freqbound("summarize", shared / "data/connect.dat.gz", "--min-count", min_count, "-o", "c.fqb")
        answers = freqbound(
            "bound", "c.fqb", "--queries", shared / "cases/protocol/connect.queries", *flags
        ).records
        rows = [row for row in expected if row["min_count"] == min_count]
        assert ends(answers) == [
            pytest.approx((float(r[f"{mode}_lower"]), float(r[f"{mode}_upper"])), abs=1e-6) for r in rows
        ]


def test_psat_verdicts(freqbound, shared):
    files = sorted((shared / "data/psat").glob("*.pcnf"))
    assert [freqbound("check", path, status=None).status for path in files] == [
        path.name.startswith("UNSAT") for path in files
    ]


def test_psat_file(freqbound, tmp_path):
    text = "c one of 1 and 2, and 3 follows from 1\np pcnf 3 2 2 1\na 1 0.6\na 2 0.7\n1 2 0\n-1\n3 0\n"
    (tmp_path / "in.pcnf").write_text(text)
    assert ends(freqbound("bound", "in.pcnf", "1 & 2", "3", "--format", "jsonl").records) == [
        (0.3, 0.3),
        (0.6, 1),
    ]
    for wrong, message in [
        (text[:-2], "does not end with 0"),
        (text.replace("-1", "-4"), "line 6"),
        (text + "2 0", "1 more"),
    ]:
        (tmp_path / "in.pcnf").write_text(wrong)
        assert message in freqbound("check", "in.pcnf", status=2).err


def test_witnesses_read_back(freqbound, bound):
    facts = "attribute age in {young, old, NA}\nage=old: 1/3\nage=young & x: 1/7\nkind=1: 1/2\n"
    answer = bound(facts, "x | age=old", "--witness", "w", "--exact")[0]
    for end in ["lower", "upper"]:
        queries = ["x | age=old", "age=old", "age=young & x", "kind=1", "age in {young, old, NA}"]
        counts = freqbound("count", f"w/{end}.csv", *queries, "--exact", "--format", "jsonl").records
        assert [count["count_exact"] for count in counts] == [
            answer[f"{end}_exact"],
            "1/3",
            "1/7",
            "1/2",
            "1",
        ]


def test_a_wide_witness_in_whole_rows(freqbound):
    facts = CASES / "wide/pairs-100.facts"
    query = "x0 & x1 & x2 & x3"
    answer = freqbound(
        "bound", facts, query, "--witness", "w", "--proof", "p.json", "--format", "jsonl"
    ).records[0]
    assert answer["status"] == "tight" and answer["lower"] <= 152 <= answer["upper"]
    freqbound("verify", "p.json", facts)
    stated = dict(line.split(": ") for line in facts.read_text().splitlines() if not line.startswith("#"))
    for end in ["lower", "upper"]:
        counts = freqbound("count", f"w/{end}.csv", query, *stated, "--format", "jsonl").records
        assert [count["count"] for count in counts] == [answer[end], *map(int, stated.values())]


def test_a_stopped_search_is_sound(freqbound, tmp_path):
    facts = tmp_path / "in.facts"
    facts.write_text("".join(f"x{k}: {30 + k % 41}%\nx{k} & x{k + 1}: {20 + k % 7}%\n" for k in range(700)))
    query = f"atleast(300, {', '.join(f'x{k}' for k in range(700))})"
    limited = freqbound("bound", facts, query, "--time-limit", 0.3, "--format", "jsonl").records[0]
    command = [freqbound.command, "bound", facts, query, "--format", "jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stderr.readline()
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        interrupted = json.loads(process.communicate(timeout=60)[0])
    for answer in (limited, interrupted):
        assert (answer["status"], answer["reason"]) == ("sound", "limit")
        # The mean row has 349 of the attributes, so at least 49/401 of the rows have 300.
        assert answer["lower"] < 0.2 and answer["upper"] == 1


def test_hard_numbers(bound):
    big = 10**12
    assert ends(bound(f"total: {big}\na: {big - 1}\nb: 2", "a & b")) == [(1, 2)]
    tiny = bound("a: 1e-12\nb: 0.9999999999995", "a & b", "--exact")[0]
    assert Fraction(tiny["lower_exact"]) == Fraction(1, 2 * big)
    assert "cannot all be true" in bound(
        "total: 1000000000\na: 600000000\nb: 400000001\na & b: 0", "a", status=1
    )
    assert ends(bound("a: 1/3", "a", "-[a] + [true]")) == [
        (0.333333333333, 0.333333333334),
        (0.666666666666, 0.666666666667),
    ]


def test_counts_with_no_total(bound):
    answers = bound("a: 5\nb: 3", "!a", "a given a | b", "a given true")
    assert ends(answers) == [(0, None), (0.625, 1), (0, 1)]
    assert [answer.get("reason") for answer in answers] == [None, None, "not attained"]


def test_conditions_that_may_be_empty(bound):
    maybe, never = bound("total: 9\na: <=4\na & b: 0\nc: 0", "b given a", "b given c")
    assert (maybe["upper"], maybe["status"], maybe["condition_may_be_empty"]) == (0, "tight", True)
    assert (never["lower"], never["reason"]) == (None, "empty condition")


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("<5", (0, 4)),
        (">5", (6, 200)),
        ("~65%", (129, 131)),
        ("10..20%", (20, 40)),
        ("<0.5", (0, 100)),
        ("1/8 # x", (25, 25)),
    ],
)
def test_values(bound, value, expected):
    assert ends(bound(f"TOTAL: 200\n\na: {value}", "a")) == [expected]


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ("a: 0.5\nb: 1", "line 2: a bare 1"),
        ("a: 9..3", "reversed"),
        ("a: -1", "negative"),
        ("a: ~12", "'~' needs"),
        ("a: 0,5", "comma"),
        ("a: 44.0", "above 100%"),
        ("a given b: 3", "a rate is a share"),
        ("a: 1e999999999", "exponent"),
        ("a: 3\na=x: 2", "line 2, column 1: a is a yes/no"),
        ("a=z: 3\nattribute a in {x, y}", "a has no value z"),
        ("a & : 3", "line 1, column 5"),
        ("# nothing", "holds no facts"),
        ("A: 3", "did you mean A?"),
    ],
)
def test_bad_input(bound, facts, message):
    assert message in bound(facts, "a", status=2)


def test_conflicts_are_named_with_their_repairs(freqbound, tmp_path):
    verdict = freqbound("check", CASES / "facts/venn-conflict.facts", "--format", "jsonl", status=1).records[
        0
    ]
    assert verdict["conflict"] == [4, 7, 8, 9] and verdict["minimal"]
    assert ends(verdict["repairs"]) == [(45, 85), (0, 25), (0, 20), (15, 35)]
    (tmp_path / "in.facts").write_text(
        (CASES / "facts/reach-rounded-percents.facts").read_text().replace("~", "")
    )
    assert "would fit if they were rounded" in freqbound("check", "in.facts", status=1).out


def test_a_conflict_out_of_scope_is_still_reported(bound):
    for flags in ([], ["--scope", "query"], ["--method", "rules"]):
        assert "line 3" in bound("a: 30%\nb: 20%\nb & c: 25%", "a", *flags, status=1)


def test_explanations(bound):
    answer = bound("A: 0.6\nB: 0.7\nC: 0.9\nA & C: 0.55", "A & B", "--explain")[0]
    assert answer["lower_argument"] == "[A & B] >= [A] + [B] - 100% = 30%\n  line 1: A: 60%\n  line 2: B: 70%"
    by_rule = bound("total: 9\nA: 6\nB: 7", "A & B", "--explain", "--method", "rules")[0]
    assert "rule of depth 2 that [!A & !B] >= 0" in by_rule["lower_argument"]


def test_a_proof_outlives_unrelated_facts_but_not_weaker_ones(freqbound, bound, tmp_path):
    bound("A: 0.6\nB & C: 0.7", "A & B", "--proof", "p.json")
    for facts, status in [
        ("D: 0.1\nC & B: 70%\nA: 3/5", 0),
        ("A: 0.59..0.6\nB & C: 0.7", 1),
        ("total: 10\nA: 6\nB & C: 7", 1),
    ]:
        (tmp_path / "other.facts").write_text(facts)
        freqbound("verify", "p.json", "other.facts", status=status)
    (tmp_path / "p.json").write_text("[" * 100_000)
    assert "not a proof" in freqbound("verify", "p.json", "in.facts", status=2).err


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_earlier_answers_are_a_source(freqbound, bound, tmp_path, form):
    bound("total: 10\na: 6\nb: 7\nd: 0..3\nd & a: 0", "a")
    freqbound("bound", "in.facts", "-[a & b] + [true]", "a given d", "--format", form, "-o", "earlier")
    assert ends(bound("total: 10\nc: 9", "a & b & c", "d", "--with", "earlier")) == [(2, 6), (0, 7)]


def test_a_summary_of_a_table(freqbound, tmp_path):
    (tmp_path / "t.csv").write_text(TABLE)
    freqbound("summarize", "t.csv", "--min-count", 3, "-o", "t.fqb")
    queries = ["colour=red & colour=blue", "colour=green", "colour=green | colour=pink", "colour=red & !sold"]
    result = freqbound("bound", "t.fqb", *queries, "--proof", "p.json", "--format", "jsonl")
    assert ends(result.records) == [(0, 0), (0, 1), (0, 1), (3, 3)]
    assert "colour=green" in result.err
    freqbound("verify", "p.json", "t.fqb")
    assert "did you mean colour?" in freqbound("bound", "t.fqb", "color=red", status=2).err
    (tmp_path / "more.facts").write_text("colour=green: 1")
    assert ends(
        freqbound("bound", "t.fqb", "colour=pink", "--with", "more.facts", "--format", "jsonl").records
    ) == [(0, 0)]
    (tmp_path / "more.facts").write_text("colour=blue: 6")
    assert (
        "the summary: colour=blue: 5"
        in freqbound("bound", "t.fqb", "sold", "--with", "more.facts", status=1).err
    )


def test_neighbours_narrow_a_summary(freqbound, shared):
    freqbound("summarize", shared / "data/mushroom.dat.gz", "--min-support", "10%", "-o", "m.fqb")
    queries = [f"{a} & {b} & !{c}" for a in (3, 6, 10) for b in (11, 24, 28) for c in (39, 53, 56)]
    truth = freqbound("count", shared / "data/mushroom.dat.gz", *queries, "--format", "jsonl").records
    widths = []
    for scope in ("query", "auto"):
        found = ends(freqbound("bound", "m.fqb", *queries, "--scope", scope, "--format", "jsonl").records)
        assert all(lower <= true["count"] <= upper for (lower, upper), true in zip(found, truth, strict=True))
        widths.append(sum(upper - lower for lower, upper in found))
    assert widths[1] < widths[0]


@pytest.mark.parametrize(("name", "kind"), [("closed.txt", "closed"), ("frequent_itemsets.csv", "frequent")])
def test_another_miners_output(freqbound, name, kind):
    source = [
        CASES / "users/saved-summary-only" / name,
        "--rows",
        20,
        "--source-min-count",
        4,
        "--source-kind",
        kind,
    ]
    queries = [
        "beer | crisps",
        "beer & wine",
        "beer | wine",
        "nuts & !beer & !wine",
        "atleast(3, beer, wine, nuts, crisps)",
        "cider",
    ]
    answers = freqbound("bound", source[0], *queries, *source[1:], "--format", "jsonl").records
    assert ends(answers) == [(12, 12), (0, 3), (15, 18), (0, 3), (0, 6), (0, 3)]
    assert {answer["status"] for answer in answers} == {"tight"}


def test_a_long_query_on_a_summary_uses_its_counts(freqbound, tmp_path):
    (tmp_path / "b.dat").write_text("".join(f"{k % 120}\n" for k in range(1200)) + "other\n" * 3000)
    freqbound("summarize", "b.dat", "--min-count", 5, "-o", "b.fqb")
    answer = freqbound("bound", "b.fqb", " | ".join(map(str, range(120))), "--format", "jsonl").records[0]
    assert 10 <= answer["lower"] <= answer["upper"] == 1200
