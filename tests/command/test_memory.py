"""Rows on disk must give what the same rows give in memory."""

import random
import resource
import subprocess

import pytest

ON_DISK = "kept on disk"


def baskets(rng):
    items = [f"item {i}" for i in range(300)]
    weights = [1 / (i + 1) for i in range(300)]
    return "".join(",".join(rng.choices(items, weights, k=rng.randrange(9))) + "\n" for _ in range(20_000))


def table(rng):
    lines = ["id,age,smoker,late,job"]
    for row in range(20_000):
        # Only the last rows show that `late` is not a yes/no column.
        late = rng.choice("01" if row < 19_000 else "012")
        job = rng.choice(["cook", "spy", "", "NA"])
        lines.append(f"{row},{rng.randrange(90)},{rng.choice(['0', '0', '1', ''])},{late},{job}")
    return "\n".join(lines) + "\n"


def invoices(rng):
    # So many baskets that their names are forgotten on the way, each with lines all over the file.
    lines = (
        f"{rng.choice(['', ' '])}order-{rng.randrange(150_000)},"
        f"{rng.choice([*'abcdefg', ''])},{rng.randrange(9)}\n"
        for _ in range(400_000)
    )
    return "order,product,quantity\n,a,1\n" + "".join(lines)


LONG = ["--basket", "order", "--item", "product"]
LAYOUTS = [
    (baskets, ["--layout", "baskets"], '"item 0" & !"item 1"'),
    (baskets, ["--layout", "baskets", "--keep-empty"], '!"item 3"'),
    (table, ["--bins", "age:3"], "!smoker & (job=spy | late=0)"),
    (invoices, [*LONG, "--where", "quantity>0"], "a & !b"),
    (invoices, [*LONG, "--where", "order!=order-7", "--keep-empty"], "!a"),
]


@pytest.mark.parametrize(("make", "options", "query"), LAYOUTS)
def test_every_command_gives_the_same_from_disk(freqbound, tmp_path, make, options, query):
    (tmp_path / "rows.csv").write_text(make(random.Random(1)))
    for command, *arguments in [
        ["summarize", "--min-count", 15, "-o", "out"],
        ["mine", "--top", 40, "--target", "closed", "--max-size", 3, "-o", "out"],
        ["rules", "--min-count", 50, "--min-confidence", "30%", "-o", "out"],
        ["count", query, "-o", "out"],
        ["info", "-o", "out"],
    ]:
        assert ON_DISK not in freqbound(command, "rows.csv", *arguments, *options).err
        expected = (tmp_path / "out").read_bytes()
        said = freqbound(command, "rows.csv", *arguments, *options, "--memory", "400K").err
        assert ON_DISK in said or command == "info"
        assert (tmp_path / "out").read_bytes() == expected, command


def test_standard_input_is_read_once_and_leaves_no_file(freqbound, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    options = ["--min-count", 1, "--format", "fimi", "--memory", "2K"]
    result = freqbound("mine", "-", *options, stdin="1 2\n2 3\n" * 500)
    assert ON_DISK in result.err
    assert sorted(result.out.splitlines()) == ["1 (500)", "2 (1000)", "2 1 (500)", "2 3 (500)", "3 (500)"]
    assert list(tmp_path.iterdir()) == []


def test_by_default_it_keeps_within_what_the_process_may_have(freqbound, tmp_path):
    (tmp_path / "rows.dat").write_text("1 2 3 4 5 6 7 8 9\n" * 4_000_000)
    command = [
        freqbound.command,
        "mine",
        "rows.dat",
        "--min-count",
        "9",
        "--target",
        "closed",
        "--threads",
        "1",
    ]
    done = subprocess.run(
        [*command, "--format", "fimi"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (128 << 20, 128 << 20)),
    )
    assert done.stdout == "1 2 3 4 5 6 7 8 9 (4000000)\n", done.stderr


def test_what_needs_the_rows_in_memory_says_so(freqbound, tmp_path):
    (tmp_path / "rows.csv").write_text(table(random.Random(1)))
    for command, *arguments in [
        ["summarize", "--budget", 10, "-o", "out"],
        ["count", "smoker=no"],
        ["count", "job=spy", "--blanks", "unknown"],
    ]:
        assert "raise --memory" in freqbound(command, "rows.csv", *arguments, "--memory", "9K", status=2).err


@pytest.mark.parametrize("size", ["512", "0G", "-1G", "1X", "G", "1e999999999", "1,5G"])
def test_a_size_must_be_clear(freqbound, size):
    assert "such as 1G" in freqbound("info", "-", f"--memory={size}", stdin="1 2\n", status=2).err


@pytest.mark.parametrize("size", ["1g", "1.5 GB", "2GiB", "500m", "1000000000", "auto"])
def test_sizes_as_people_write_them(freqbound, size):
    assert (
        freqbound("count", "-", "1", "--memory", size, "--format", "jsonl", stdin="1 2\n").records[0]["count"]
        == 1
    )


def test_a_missing_scratch_folder_is_named(freqbound, monkeypatch):
    monkeypatch.setenv("TMPDIR", "absent")
    result = freqbound("mine", "-", "--min-count", 1, "--memory", "2K", stdin="1 2\n" * 500, status=2)
    assert "scratch file in absent" in result.err
