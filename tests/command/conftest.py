import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def records(self):
        """The output of --format jsonl."""
        return [json.loads(line) for line in self.out.split("\n") if line]


@dataclass
class Runner:
    command: Path
    folder: Path

    def __call__(self, *arguments, status=0, stdin=b""):
        """Runs the command in the test's own folder and checks its exit status, unless that is None."""
        done = subprocess.run(
            [self.command, *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=self.folder,
            timeout=300,
        )
        result = Result(done.returncode, done.stdout.decode(), done.stderr.decode())
        assert status is None or result.status == status, result.err
        return result


@pytest.fixture
def freqbound(tmp_path):
    command = Path(os.environ.get("FREQBOUND_COMMAND", ROOT / "build/bin/freqbound")).resolve()
    assert command.exists(), f"build {command} first, or set FREQBOUND_COMMAND"
    return Runner(command, tmp_path)


@pytest.fixture
def cases():
    """The project's own test files."""
    return ROOT / "tests/cases"


@pytest.fixture
def shared():
    """Public data sets and reference answers that are kept beside the checkout."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip(f"needs the data sets in {folder}")
    return folder


@pytest.fixture
def counts(freqbound, tmp_path):
    """Saves the content as a file of rows, and counts the queries in it."""

    def run(content, queries, *options, name="data.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        result = freqbound("count", name, *queries, *options, "--format", "jsonl")
        return [record["count"] for record in result.records]

    return run


@pytest.fixture
def refusal(freqbound, tmp_path):
    """The message with which the content is refused as a file of rows."""

    def run(content, *options):
        (tmp_path / "data.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return freqbound("info", "data.csv", *options, status=2).err

    return run
