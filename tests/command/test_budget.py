import itertools
import random

import pytest

COLUMNS = {"age": ["young", "middle", "old"], "town": ["Ayr", "Bath", "Cork", "Deal"], "smoker": ["0", "1"]}
COLUMNS |= {"asthma": ["0", "1"], "job": ["cook", "clerk", ""]}
ATOMS = ["smoker", "asthma", "job=cook", "job=clerk", "job=spy"]
ATOMS += [f"{column}={value}" for column in ("age", "town") for value in COLUMNS[column]]


def write_table(path, draw):
    rows = [["old", "Ayr", "1", "1", "spy"]]
    for _ in range(300):
        habit = draw.randrange(12)
        rows.append([v[habit % len(v)] if draw.random() < 0.6 else draw.choice(v) for v in COLUMNS.values()])
    path.write_text("".join(",".join(row) + "\n" for row in [list(COLUMNS), *rows]))


def write_baskets(path, draw):
    rows = [
        [f"i{k}" for k in range(8) if draw.random() < 0.1 * (1 + (k + r) % 3 * k / 2)] for r in range(300)
    ]
    path.write_text("".join(" ".join(row) + "\n" for row in [*rows, ["i0", "spy"]] if row))


def formula(draw, atoms):
    a, b, c, d = (draw.choice(["", "", "!"]) + atom for atom in draw.sample(atoms, 4))
    shapes = [f"{a} & {b}", f"{a} & {b} & {c}", f"{a} & {b} & {c} & {d}", f"({a} | {b}) & ({c} ^ {d})"]
    return draw.choice(shapes)


def bounds(freqbound, *arguments):
    return [(r["lower"], r["upper"]) for r in freqbound("bound", *arguments, "--format", "jsonl").records]


@pytest.mark.parametrize("budget", [1, 6, 14, 30, 70, 5000])
@pytest.mark.parametrize("layout", ["table", "baskets"])
def test_every_method_and_scope_holds_the_truth_with_proof(freqbound, tmp_path, layout, budget):
    draw = random.Random(budget)
    (write_table if layout == "table" else write_baskets)(tmp_path / "data.txt", draw)
    atoms = ATOMS if layout == "table" else ["spy", *(f"i{k}" for k in range(8))]
    (tmp_path / "asks.txt").write_text("\n".join([*atoms, *(formula(draw, atoms) for _ in range(30))]))
    data, asks = ["data.txt", "--layout", layout], ["--queries", "asks.txt"]
    freqbound("summarize", *data, "--budget", budget, "-o", "s.fqb")
    assert b"spy" not in (tmp_path / "s.fqb").read_bytes()
    assert freqbound("check", "s.fqb", "--format", "jsonl").records[0]["verdict"] == "consistent"
    truth = [record["count"] for record in freqbound("count", *data, *asks, "--format", "jsonl").records]
    by_lp = [
        ["--scope", scope, "--fractional", "--proof", "proof.json"] for scope in ("query", "auto", "all")
    ]
    for flags in [*by_lp, [], ["--method", "rules"], ["--method", "inclusion-exclusion"]]:
        found = bounds(freqbound, "s.fqb", *asks, *flags)
        assert all(lower <= count <= upper for (lower, upper), count in zip(found, truth, strict=True)), flags
        if flags in by_lp:
            freqbound("verify", "proof.json", "s.fqb")


def test_a_set_that_is_left_out_has_a_range_but_no_threshold(freqbound, cases):
    summary = cases / "summaries/v1-budget.fqb"
    for flags in ([], ["--ignore-threshold"], ["--method", "rules"], ["--method", "inclusion-exclusion"]):
        assert bounds(freqbound, summary, "i0 & i2", "i0 & i1", *flags) == [(57, 65), (0, 0)]
    assert bounds(freqbound, summary, "caviar") == [(0, 4)]


def test_a_proof_fails_against_a_wider_tolerance(freqbound, tmp_path, cases):
    freqbound("bound", cases / "summaries/v1-budget.fqb", "i0 & i2", "--proof", "proof.json")
    rows = {"i0 i2": 75, "i0": 25, "i1 i2": 87, "i1": 63, "i2": 18, "": 32}
    (tmp_path / "other.dat").write_text("".join(f"{row}\n" * times for row, times in rows.items()))
    freqbound("summarize", "other.dat", "--keep-empty", "--budget", 4, "-o", "other.fqb")
    freqbound("verify", "proof.json", "other.fqb", status=1)


def test_info_gives_the_kind_and_mining_is_refused(freqbound, cases):
    summary = cases / "summaries/v1-budget.fqb"
    info = freqbound("info", summary, "--format", "jsonl").records[0]
    assert (info["stored"], info["itemsets"], info["min_item_count"]) == ("budget", 4, 5)
    for command in (["mine"], ["mine", "--levels"], ["rules", "--min-confidence", "50%"]):
        assert "budget summary" in freqbound(*command, summary, "--min-count", 50, status=2).err


def test_a_workload_narrows_other_queries_like_it(freqbound, tmp_path):
    draw = random.Random(1)
    rows = [" ".join(f"i{k}" for k in range(20) if draw.random() < 0.5) + "\n" for _ in range(2000)]
    (tmp_path / "data.dat").write_text("".join(rows))
    queries = [" & ".join(items) for items in itertools.combinations([f"i{k}" for k in range(7)], 3)]
    draw.shuffle(queries)
    (tmp_path / "asks.txt").write_text("\n".join([*queries[:20], "i1 & misspelt"]))
    widths = []
    for flags in ([], ["--workload", "asks.txt"]):
        result = freqbound("summarize", "data.dat", "--budget", 80, *flags, "-o", "s.fqb")
        widths.append(sum(upper - lower for lower, upper in bounds(freqbound, "s.fqb", *queries[20:])))
    assert "misspelt" in result.err
    assert widths[1] < widths[0] / 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--budget", "0"], "from 1"),
        (["--budget", "9", "--min-item-count", "0"], "from 1"),
        (["--budget", "9", "--min-count", "2"], "not both"),
        (["--min-count", "2", "--workload", "asks.txt"], "need --budget"),
        (["--min-count", "2", "--min-item-count", "2"], "need --budget"),
        (["--budget", "9", "--workload", "empty.txt"], "no queries"),
        (["--budget", "9", "--workload", "asks.txt"], "asks.txt, line 2"),
    ],
)
def test_a_bad_request_writes_nothing(freqbound, tmp_path, options, message):
    write_table(tmp_path / "people.csv", random.Random(1))
    (tmp_path / "asks.txt").write_text("smoker\nsmoker & drinker\n")
    (tmp_path / "empty.txt").write_text("# none\n")
    result = freqbound("summarize", "people.csv", "--layout", "table", *options, "-o", "s.fqb", status=2)
    assert message in result.err
    assert not (tmp_path / "s.fqb").exists()
