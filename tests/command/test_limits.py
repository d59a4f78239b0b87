"""The limits of docs/limits.md: what is past one is refused, and what is just inside is read."""

import gzip
import random

import pytest
from past_limits import CASES, MB, nested, run_capped


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.label)
def test_input_past_a_limit_is_refused(freqbound, tmp_path, case):
    for arguments in case.prepare(tmp_path):
        done = run_capped([freqbound.command, *arguments], tmp_path)
        assert done.returncode == case.status, (arguments, done.stderr)
        assert case.message in done.stdout + done.stderr
        assert len(done.stdout + done.stderr) < 1000
    (tmp_path / case.name).unlink()


def test_a_formula_at_the_limit_is_bounded_and_its_proof_checked(freqbound, tmp_path):
    (tmp_path / "f.facts").write_text("a: 0.5\nb: 1e-300\n")
    query = nested("b | a & (", "a", ")", 499)
    (answer,) = freqbound("bound", "f.facts", query, "--proof", "p.json", "--format", "jsonl").records
    assert answer["lower"] == 0.5
    freqbound("verify", "p.json", "f.facts")


@pytest.mark.parametrize("lines", [1, 30])
def test_repeated_baskets_are_no_bomb(freqbound, tmp_path, lines):
    """One line shrinks 1,000 times, and is read up to 64 MB. A few shrink less, and have no limit."""
    choose = random.Random(1)
    text = "".join(" ".join(map(str, choose.sample(range(10**9), 3))) + " 7\n" for _ in range(lines))
    repeats = (63 if lines == 1 else 80) * MB // len(text)
    (tmp_path / "d.dat.gz").write_bytes(gzip.compress((text if lines > 1 else "7 8\n").encode() * repeats))
    assert freqbound("count", "d.dat.gz", "7", "--format", "jsonl").records[0]["count"] == lines * repeats


@pytest.mark.parametrize(
    "command", ["count d.dat 1", "mine d.dat --min-count 1 --memory 9G", "check f.facts"]
)
def test_running_out_of_memory_is_reported(freqbound, tmp_path, command):
    (tmp_path / "d.dat").write_text("1 2\n2\n" * (8 * MB))
    (tmp_path / "f.facts").write_text("a & b: 1/3\n" * MB)
    (tmp_path / "out").write_text("old")
    done = run_capped([freqbound.command, *command.split(), "-o", "out"], tmp_path, address_space=200 * MB)
    assert (done.returncode, "out of memory" in done.stderr) == (3, True), done.stderr
    assert (tmp_path / "out").read_text() == "old"
