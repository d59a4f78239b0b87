"""Under any cap on memory, a run gives its answer or says that memory ran out."""

import json
import resource
import subprocess
from fractions import Fraction

import pytest


def run_capped(freqbound, megabytes, *arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))

    command = [freqbound.command, *arguments, "--format", "jsonl", "--quiet"]
    done = subprocess.run(command, cwd=freqbound.folder, capture_output=True, text=True, preexec_fn=cap)
    if done.returncode == 3 and not done.stdout:
        assert done.stderr == "freqbound: out of memory\n", megabytes
        return None
    assert done.returncode == 0, (megabytes, done.stderr)
    return json.loads(done.stdout, parse_float=Fraction)


@pytest.mark.parametrize("threads", ["1", "2"])
def test_exact_arithmetic(freqbound, tmp_path, threads):
    (tmp_path / "weighted.csv").write_text("a,b,_weight\n" + "1,0,1e-300\n0,1,3e-300\n" * 150_000)
    job = ["count", "weighted.csv", "a", "--threads", threads]
    results = [run_capped(freqbound, megabytes, *job) for megabytes in [*range(24, 140, 9), 4000]]
    assert results[0] is None
    assert {result["count"] for result in results if result} == {Fraction(150_000, 10**300)}


def test_the_solvers(freqbound, cases):
    job = ["bound", cases / "wide/path-1000.facts", "x0 & x999 & !x500", "--fractional", "--threads", "2"]
    results = [run_capped(freqbound, megabytes, *job) for megabytes in [*range(16, 100, 3), 4000]]
    assert {result["upper"] for result in results if result} == {88}
