"""However writing ends, the old file stays whole and nothing is left beside it."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOM = 40
ENDLESS = ["mine", "wide.dat", "--min-count", "2", "--max-results", str(2**60), "--format", "fimi"]

# Each writes `out`, or the files of the folder `witnesses`.
COMMANDS = [
    "summarize baskets.csv --min-support 5% -o out",
    "summarize baskets.csv --budget 20 -o out",
    "mine baskets.csv --min-support 5% -o out",
    "mine baskets.csv --min-support 5% --format fimi -o out",
    "rules baskets.csv --min-support 5% --min-confidence 0.5 -o out",
    "count baskets.csv --queries asks.txt -o out",
    "info baskets.csv -o out",
    "bound reach.facts tv|radio -o out",
    "bound reach.facts tv|radio --proof out",
    "bound reach.facts tv|radio --witness witnesses",
    "check reach.facts --witness witnesses",
    "check clash.facts --proof out",
    "check clash.facts -o out",
    "audit clinic/release.toml -o out",
    "audit clinic/release.toml --report out",
]
CALLS = [
    "fb.summarize('baskets.csv', min_support=0.05).save('out')",
    "fb.load('reach.facts').bound('tv | radio', proof='out')",
    "fb.load('reach.facts').bound('tv | radio', witness='witnesses')",
    "fb.audit('clinic/release.toml', report='out')",
]


@pytest.fixture(autouse=True)
def inputs(tmp_path, examples):
    shutil.copytree(examples, tmp_path, dirs_exist_ok=True)
    (tmp_path / "clash.facts").write_text("a: 0.2\na & b: 0.3\n")
    (tmp_path / "wide.dat").write_text((" ".join(map(str, range(50))) + "\n") * 2)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def has_nameless_files(folder):
    try:
        os.close(os.open(folder, os.O_TMPFILE | os.O_WRONLY))
    except OSError:
        return False
    return True


def assert_unchanged(folder, before):
    after = contents(folder)
    assert {path: after.get(path) for path in before} == before
    drafts = [path.name for path in after.keys() - before.keys()]
    assert all(name.endswith(".part") for name in drafts)
    assert not drafts or not has_nameless_files(folder)


def run_without_room(command, folder):
    """Runs it once to make the old files, then again on a disk that is full after a few bytes."""
    subprocess.run(command, cwd=folder, capture_output=True)
    outputs = [path for path in (folder / "out", *folder.glob("witnesses/*")) if path.exists()]
    assert outputs
    for path in outputs:
        assert path.stat().st_size > ROOM
        path.write_text("old")
    before = contents(folder)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (ROOM, ROOM))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, preexec_fn=limit)
    assert_unchanged(folder, before)
    return done


@pytest.mark.parametrize("command", COMMANDS)
def test_a_full_disk(freqbound, tmp_path, command):
    done = run_without_room([freqbound.command, *command.split()], tmp_path)
    assert (done.returncode, "cannot write" in done.stderr) == (2, True)


@pytest.mark.parametrize("call", CALLS)
def test_a_full_disk_in_python(tmp_path, call):
    done = run_without_room([sys.executable, "-B", "-c", f"import freqbound as fb; {call}"], tmp_path)
    assert "cannot write" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("call", CALLS)
def test_a_kill_in_the_middle_of_a_write(tmp_path, call):
    """Left to its default, the signal for a file that is too large ends the process on the spot."""
    script = f"import signal, freqbound as fb; signal.signal(signal.SIGXFSZ, signal.SIG_DFL); {call}"
    assert run_without_room([sys.executable, "-B", "-c", script], tmp_path).returncode == -signal.SIGXFSZ


def is_writing(process, folder):
    for link in Path(f"/proc/{process.pid}/fd").iterdir():
        try:
            if link.readlink().parent == folder and link.stat().st_size > 10_000:
                return True
        except FileNotFoundError:
            continue
    return False


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_during_a_long_write(freqbound, tmp_path, sent):
    (tmp_path / "out").write_text("old")
    before = contents(tmp_path)
    with subprocess.Popen([freqbound.command, *ENDLESS, "-o", "out", "--quiet"], cwd=tmp_path) as process:
        try:
            while not is_writing(process, tmp_path):
                assert process.poll() is None
                time.sleep(0.001)
            process.send_signal(sent)
            assert process.wait(timeout=20) == (3 if sent == signal.SIGINT else -sent)
        finally:
            process.kill()
    assert_unchanged(tmp_path, before)


def test_a_reader_that_leaves_ends_a_long_write(freqbound, tmp_path):
    command = [freqbound.command, *ENDLESS, "--quiet"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().endswith(b"(2)\n")
        process.stdout.close()
        assert (process.wait(timeout=20), process.stderr.read()) == (-signal.SIGPIPE, b"")


@pytest.mark.parametrize(
    "command",
    ["bound reach.facts tv --proof - -o out", "audit clinic/release.toml --report - -o out"],
)
def test_a_closed_pipe_leaves_the_other_output(freqbound, tmp_path, command):
    (tmp_path / "out").write_text("old")
    before = contents(tmp_path)
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([freqbound.command, *command.split()], cwd=tmp_path, stdout=writer)
    os.close(writer)
    assert done.returncode == -signal.SIGPIPE
    assert_unchanged(tmp_path, before)
