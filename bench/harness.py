"""What the benchmarks share: timing whole processes, finding peers and data, and printing ratios."""

import argparse
import gzip
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
Command = Sequence[str | int | Path]


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_mb: float
    #: Standard output and standard error together.
    messages: str


class WrongAnswerError(Exception):
    """Two programs disagree, so their times mean nothing."""


def add_common_arguments(parser: argparse.ArgumentParser) -> None:
    """Every script may call this on the same parser."""
    with suppress(argparse.ArgumentError):
        parser.add_argument("--data", type=Path, required=True, help="the folder of data sets")
        parser.add_argument("--freqbound", type=Path, default=ROOT / "build/bin/freqbound")
        parser.add_argument("--only", default="", help="a regular expression that picks rows by their label")
        parser.add_argument("--repeat", type=int, default=3, help="keep the best of this many runs")
        parser.add_argument("--timeout", type=float, default=60, help="seconds before a peer is given up")


def add_peer_arguments(parser: argparse.ArgumentParser, names: Iterable[str]) -> None:
    with suppress(argparse.ArgumentError):
        parser.add_argument(
            "--peers",
            type=Path,
            default=ROOT / "build/peers",
            metavar="FOLDER",
            help="holds the other programs, by name",
        )
    for name in names:
        with suppress(argparse.ArgumentError):
            parser.add_argument(f"--{name}", type=Path, metavar="PATH", help=f"the program {name}")


def peer_path(args: argparse.Namespace, name: str) -> Path:
    return getattr(args, name.replace("-", "_")) or args.peers / name


def find_peers(args: argparse.Namespace, names: Iterable[str]) -> dict[str, Path]:
    """The peers that were given and exist. Says which are missing."""
    peers = {}
    for name in names:
        if (path := peer_path(args, name)).is_file():
            peers[name] = path
        else:
            print(f"{name} is missing, so it is not compared; give --peers or --{name}")
    return peers


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="freqbound-bench-") as folder:
        yield Path(folder)


def plain_file(data: Path, name: str, scratch: Path) -> Path | None:
    """The data set as an uncompressed file, which is all that the peers read."""
    for folder in (data, scratch):
        if (folder / name).is_file():
            return folder / name
    if not (data / f"{name}.gz").is_file():
        print(f"{name} is not in {data}, so its rows are left out")
        return None
    with gzip.open(data / f"{name}.gz") as packed, (scratch / name).open("wb") as plain:
        shutil.copyfileobj(packed, plain)
    return scratch / name


def time_once(command: Command, timeout: float | None = None) -> Timing | None:
    """None if it ran out of time. Linux counts the size of this script in a child's peak memory."""
    with tempfile.TemporaryFile() as messages:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=messages, stderr=messages)
        alarm = threading.Timer(timeout or threading.TIMEOUT_MAX, process.kill)
        alarm.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
        finally:
            alarm.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        messages.seek(0)
        text = messages.read().decode(errors="replace")
    if timeout is not None and seconds >= timeout:
        return None
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, process.args, text)
    return Timing(seconds, usage.ru_maxrss / 1024, text)


def peak_mb(command: Command) -> float:
    """For a script too large to be left out of its child's peak memory: a small one starts the command."""
    starter = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    done = subprocess.run(
        [sys.executable, "-c", starter, *map(str, command)], capture_output=True, check=True
    )
    return int(done.stdout.split()[-1]) / 1024


def time_best(command: Command, repeat: int, timeout: float | None = None) -> Timing | None:
    """The fastest of several runs, or None if the first ran out of time."""
    best = time_once(command, timeout)
    for _ in range(repeat - 1):
        if best is not None and (again := time_once(command, timeout)) and again.seconds < best.seconds:
            best = again
    return best


def time_ours(command: Command, repeat: int) -> Timing:
    timing = time_best(command, repeat)
    assert timing is not None
    return timing


def time_peers(commands: dict[str, Command], repeat: int, timeout: float) -> dict[str, Timing]:
    """The peers that take at most twice as long as the fastest, fastest first."""
    timings: dict[str, Timing] = {}
    for name, command in commands.items():
        limit = min([timeout, *(2 * timing.seconds for timing in timings.values())])
        try:
            if timing := time_best(command, repeat, limit):
                timings[name] = timing
        except subprocess.CalledProcessError as failure:
            print(f"{name} failed with status {failure.returncode}: {' '.join(map(str, command))}")
    ranked = sorted(timings.items(), key=lambda entry: entry[1].seconds)
    return {name: timing for name, timing in ranked if timing.seconds <= 2 * ranked[0][1].seconds}


@dataclass(frozen=True)
class Listing:
    """Enough of a list of itemsets to tell whether it is the same as another, in any order."""

    itemsets: int
    #: Of every set with its count; None if the list was too long to read line by line.
    digest: int | None


def read_listing(make_command: Callable[[str], Command], digested: bool) -> Listing:
    """Runs a miner that writes lines like `1 5 7 (count)` to the path that it is given."""
    reader, writer = os.pipe()
    command = [str(word) for word in make_command(f"/dev/fd/{writer}")]
    quiet = subprocess.DEVNULL
    itemsets = digest = 0
    with (
        subprocess.Popen(command, stdout=quiet, stderr=quiet, pass_fds=[writer]),
        os.fdopen(reader, "rb") as lines,
    ):
        os.close(writer)
        if not digested:
            itemsets = sum(block.count(b"\n") for block in iter(lambda: lines.read(1 << 16), b""))
            return Listing(itemsets, None)
        for line in lines:
            items, _, rest = line.partition(b"(")
            if names := items.split():
                itemsets += 1
                digest += hash((frozenset(names), int(rest.partition(b")")[0])))
    return Listing(itemsets, digest)


def check_same(label: str, ours: Listing, theirs: Listing) -> None:
    # Where only lines were counted, a peer's may include one for the empty set.
    spare = 1 if ours.digest is None else 0
    if ours.digest != theirs.digest or not 0 <= theirs.itemsets - ours.itemsets <= spare:
        raise WrongAnswerError(f"{label}: we give {ours}, and the peer gives {theirs}")


def check_ends(answer: Mapping[str, Any], wanted: Sequence[float], tolerance: float = 1e-5) -> None:
    if not all(
        abs(answer[end] - value) <= tolerance for end, value in zip(("lower", "upper"), wanted, strict=True)
    ):
        raise WrongAnswerError(f"expected {wanted}, and we give {answer}")


def print_header(*columns: str) -> None:
    """Starts a Markdown table."""
    print()
    print_row(*columns)
    print("|" + "---|" * len(columns))


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def ratio_summary(ratios: Sequence[float]) -> str:
    if not ratios:
        return "no rows were compared"
    mean = statistics.geometric_mean(ratios)
    return f"geometric mean {mean:.1f}x, least {min(ratios):.1f}x, over {len(ratios)} rows"


def main(
    description: str | None,
    add_arguments: Callable[[argparse.ArgumentParser], None],
    run: Callable[[argparse.Namespace], None],
) -> None:
    parser = argparse.ArgumentParser(description=description)
    add_arguments(parser)
    run(parser.parse_args())
