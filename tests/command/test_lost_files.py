"""No output replaces an input or another output, by whatever name or route."""

import os
import subprocess

import pytest

FILES = {
    "towns.csv": "town,count\nAsh,40\nElm,25\nTotal,65\n",
    "release.toml": "[[table]]\nfile = 'towns.csv'\nrows = ['town']\nvalue = 'count'\n",
    "rates.facts": "total: 100\nsmoker: 19\nasthma: 8\n",
    "more.facts": "smoker & asthma: 2..5\n",
    "asks.txt": "smoker | asthma\nsmoker & asthma\n",
    "baskets.csv": "milk,bread\ntea,milk,eggs\nmilk,bread\neggs,jam\n" * 5,
    "kept/lower.csv": "smoker: 19\ntotal: 100\n",
    "kept/2-upper.csv": "smoker: 19\ntotal: 100\n",
    "kept/witness.csv": "smoker: 19\ntotal: 100\n",
}


@pytest.fixture
def shell(freqbound, tmp_path):
    (tmp_path / "kept").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "link").symlink_to("towns.csv")
    (tmp_path / "dangling").symlink_to("new")
    (tmp_path / "here").symlink_to(".")
    os.link(tmp_path / "more.facts", tmp_path / "twin")

    def run(line):
        return subprocess.run(
            f"'{freqbound.command}' {line}", shell=True, cwd=tmp_path, capture_output=True, text=True
        )

    return run


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("audit release.toml -o towns.csv", "-o would replace its own input, towns.csv"),
        ("audit release.toml --report link", "--report would replace its own input, towns.csv"),
        ("audit towns.csv -o here/towns.csv", "towns.csv"),
        ("bound release.toml town=Ash --proof towns.csv", "--proof would replace"),
        ("info release.toml -o towns.csv", "towns.csv"),
        ("bound rates.facts smoker --with more.facts -o twin", "more.facts"),
        ("check rates.facts --with more.facts --proof more.facts", "more.facts"),
        ("bound rates.facts --queries asks.txt -o asks.txt", "asks.txt"),
        ("bound rates.facts --queries - -o asks.txt < asks.txt", "asks.txt on standard input"),
        ("summarize - --min-count 2 -o baskets.csv < baskets.csv", "baskets.csv on standard input"),
        ("summarize baskets.csv --budget 9 --workload asks.txt -o asks.txt", "asks.txt"),
        ("mine /dev/stdin --min-count 2 -o baskets.csv < baskets.csv", "own input"),
        ("mine baskets.csv --min-count 2 >> baskets.csv", "standard output would replace"),
        ("bound kept/lower.csv smoker --witness kept", "--witness would replace its own input"),
        ("bound rates.facts --with kept/2-upper.csv --queries asks.txt --witness kept/", "2-upper.csv"),
        ("check kept/witness.csv --witness here/kept", "witness.csv"),
        ("bound rates.facts smoker -o new --proof ./new", "would both write"),
        ("bound rates.facts smoker -o dangling --proof here/new", "would both write"),
        ("bound rates.facts smoker -o new --witness new", "would both write"),
        ("bound rates.facts smoker --proof new/upper.csv --witness new", "would both write"),
        ("bound rates.facts smoker --proof asks.txt >> asks.txt", "would both write asks.txt"),
        ("audit release.toml -o new --report new", "-o and --report would both write new"),
    ],
)
def test_a_clash_is_refused_and_changes_nothing(shell, tmp_path, line, named):
    done = shell(line)
    assert done.returncode == 2 and named in done.stderr, done.stderr
    assert {name: (tmp_path / name).read_text() for name in FILES} == FILES
    assert not (tmp_path / "new").exists()


def test_devices_and_folders_can_be_shared(shell, tmp_path):
    assert shell("bound rates.facts smoker -o /dev/null --proof /dev/null").returncode == 0
    assert shell("bound rates.facts smoker --with rates.facts --witness . -o new").returncode == 0
    assert "19" in (tmp_path / "new").read_text()


@pytest.mark.parametrize("closed", ["2>&-", "<&- 2>&-", "<&- >&- 2>&-"])
def test_closed_streams_never_reach_the_output(shell, tmp_path, closed):
    assert shell("mine baskets.csv --min-count 2 -o open").returncode == 0
    assert shell(f"mine baskets.csv --min-count 2 -o closed {closed}").returncode == 0
    assert (tmp_path / "closed").read_bytes() == (tmp_path / "open").read_bytes()


def test_results_for_a_closed_stream_are_an_error(shell):
    done = shell("mine baskets.csv --min-count 2 >&-")
    assert done.returncode == 2 and "cannot write standard output" in done.stderr
