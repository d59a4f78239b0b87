"""Summarizes a large basket file with and without a cap on memory, and checks that the results are equal."""

import argparse
import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import harness

CAP = 10**9
#: The file is one stretch over and over. It is far longer than a chunk, so merging equal rows gains little.
STRETCH_BYTES = 40_000_000
Baskets = list[list[str]]


def joined(baskets: Baskets, rng: random.Random) -> list[str]:
    return rng.choice(baskets) + rng.choice(baskets)


def thinned(baskets: Baskets, rng: random.Random) -> list[str]:
    return [item for item in rng.choice(baskets) if rng.random() >= 0.02]


ROWS: list[tuple[str, Callable[[Baskets, random.Random], list[str]], str]] = [
    ("retail", joined, "0.1%"),
    ("connect", thinned, "75%"),
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    harness.add_common_arguments(parser)
    parser.add_argument("--gigabytes", type=float, default=5, help="the size of the large file")


def write_large(path: Path, size: float, lines: Iterator[str]) -> None:
    with path.open("w+b") as file:
        while file.tell() < min(size, STRETCH_BYTES):
            file.write(next(lines).encode())
        file.seek(0)
        stretch = file.read()
        while file.tell() < size:
            file.write(stretch)


def run(args: argparse.Namespace) -> None:
    harness.print_header(
        "Baskets", "GB", "Support", "Itemsets", "Capped s", "Its MB", "In memory s", "Its MB"
    )
    with harness.scratch_folder() as scratch:
        for name, draw, support in ROWS:
            label = f"{name}, {draw.__name__}"
            source = re.search(args.only, f"large file {label}") and harness.plain_file(
                args.data, f"{name}.dat", scratch
            )
            if not source:
                continue
            baskets, rng = [line.split() for line in source.read_text().splitlines()], random.Random(1)
            large = scratch / "large.dat"
            write_large(
                large, args.gigabytes * 1e9, (" ".join(draw(baskets, rng)) + "\n" for _ in iter(int, 1))
            )
            del baskets
            command = [args.freqbound, "summarize", large, "--min-support", support, "-o"]
            capped = harness.time_ours(
                ["prlimit", f"--as={CAP}", *command, scratch / "capped", "--memory", CAP], 1
            )
            free = harness.time_ours([*command, scratch / "free", "--memory", "1000T"], 1)
            if (scratch / "capped").read_bytes() != (scratch / "free").read_bytes():
                raise harness.WrongAnswerError(f"{label}: the two summaries differ")
            harness.print_row(
                *(
                    label,
                    f"{large.stat().st_size / 1e9:.1f}",
                    support,
                    *re.findall(r"of ([\d,]+) non", free.messages),
                ),
                *(
                    f"{capped.seconds:.0f}",
                    f"{capped.peak_mb:.0f}",
                    f"{free.seconds:.0f}",
                    f"{free.peak_mb:.0f}",
                ),
            )


if __name__ == "__main__":
    harness.main(__doc__, add_arguments, run)
