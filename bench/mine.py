"""Times `freqbound mine` beside the fastest miners, and checks that they find the same itemsets."""

import argparse
import os
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import harness

PEERS = ["fpgrowth", "lcm3-closed", "lcm3-frequent", "lcm53", "eclat", "fpmax"]
#: Longer listings are compared by their number of lines.
MOST_DIGESTED = 1_500_000
#: The summary lines leave out rows that are mostly starting up and reading.
LEAST_PEER_SECONDS = 0.3


@dataclass(frozen=True)
class Row:
    target: str
    data: str
    min_count: int
    listed: bool = True

    @property
    def label(self) -> str:
        return f"mine {self.target} {self.data} {self.min_count}"


ROWS = [
    Row("frequent", "BMS-WebView-1", 35),
    Row("frequent", "BMS-WebView-2", 4),
    Row("frequent", "T10I4D100K", 20),
    Row("frequent", "T10I4D100K", 3),
    Row("frequent", "census_income_10k", 1000, listed=False),
    Row("frequent", "chess", 1000),
    Row("frequent", "connect", 33779),
    Row("frequent", "connect", 13512, listed=False),
    Row("frequent", "connect", 10134, listed=False),
    Row("frequent", "connect", 3378, listed=False),
    Row("frequent", "mushroom", 8, listed=False),
    Row("frequent", "retail", 89),
    Row("frequent", "retail", 20),
    Row("frequent", "retail", 3),
    Row("closed", "BMS-WebView-1", 35),
    Row("closed", "BMS-WebView-2", 4),
    Row("closed", "T10I4D100K", 3),
    Row("closed", "census_income_10k", 1000),
    Row("closed", "chess", 1000),
    Row("closed", "connect", 13512),
    Row("closed", "connect", 10134),
    Row("closed", "connect", 3378),
    Row("closed", "mushroom", 8),
    Row("closed", "retail", 3),
    Row("maximal", "BMS-WebView-1", 35),
    Row("maximal", "BMS-WebView-2", 4),
    Row("maximal", "T10I4D100K", 3),
    Row("maximal", "census_income_10k", 1000),
    Row("maximal", "chess", 1000),
    Row("maximal", "connect", 13512),
    Row("maximal", "connect", 10134),
    Row("maximal", "connect", 3378),
    Row("maximal", "mushroom", 8),
    Row("maximal", "retail", 3),
    Row("free", "BMS-WebView-1", 35),
    Row("free", "BMS-WebView-2", 4),
    Row("free", "T10I4D100K", 3),
    Row("free", "chess", 1000),
    Row("free", "connect", 13512),
    Row("free", "connect", 10134),
    Row("free", "mushroom", 8),
    Row("free", "retail", 3),
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    harness.add_common_arguments(parser)
    harness.add_peer_arguments(parser, PEERS)


def our_command(args: argparse.Namespace, row: Row, data: Path, output: str | None) -> harness.Command:
    form = ["--format", "fimi", "-o", output] if output else ["--format", "count"]
    return [
        args.freqbound,
        "mine",
        data,
        "--min-count",
        row.min_count,
        "--target",
        row.target,
        "--quiet",
        *form,
    ]


def peer_command(name: str, path: Path, row: Row, data: Path, output: str | None) -> harness.Command | None:
    """None if that peer cannot do the job. With no output, it only counts."""
    out = [output] if output else []
    if name in ("fpgrowth", "eclat"):
        letter = {"frequent": "s", "closed": "c", "maximal": "m", "free": "g"}[row.target]
        # Without -S it drops the sets that are in every row.
        return [path, f"-t{letter}", f"-s-{row.min_count}", "-S-999999999", data, *out]
    if name == "lcm53" and row.target != "free":
        return [path, row.target[0].upper() + "f", data, row.min_count, *out]
    # LCM 3 counts itemsets in 32 bits, which the rows that are not listed overflow.
    if output and (name, row.target) in [
        ("lcm3-closed", "closed"),
        ("lcm3-frequent", "frequent"),
        ("fpmax", "maximal"),
    ]:
        return [path, data, row.min_count, output]
    return None


def check(
    args: argparse.Namespace, row: Row, data: Path, itemsets: int, name: str, peer: harness.Timing
) -> None:
    if row.listed:
        path = harness.peer_path(args, name)
        digested = itemsets <= MOST_DIGESTED
        ours = harness.read_listing(lambda out: our_command(args, row, data, out), digested)
        theirs = harness.read_listing(lambda out: peer_command(name, path, row, data, out) or [], digested)
    else:
        # LCM's first number includes the empty set.
        number = re.search(
            r"^(\d+)$" if name == "lcm53" else r"\[(\d+) set\(s\)\]", peer.messages, re.MULTILINE
        )
        ours, theirs = (
            harness.Listing(itemsets, None),
            harness.Listing(int(number[1]) if number else -1, None),
        )
    harness.check_same(row.label, ours, theirs)


def compare(
    args: argparse.Namespace, peers: dict[str, Path], row: Row, data: Path
) -> tuple[float, float] | None:
    """Prints one row, and returns our lead on all cores and on one if the row counts."""
    output = os.devnull if row.listed else None
    itemsets = int(harness.time_ours(our_command(args, row, data, None), 1).messages)
    ours = harness.time_ours(our_command(args, row, data, output), args.repeat)
    alone = harness.time_ours([*our_command(args, row, data, output), "--threads", 1], args.repeat)
    commands = {
        name: command
        for name, path in peers.items()
        if (command := peer_command(name, path, row, data, output))
    }
    timings = harness.time_peers(commands, args.repeat, args.timeout)
    cells = [
        row.target + ("" if row.listed else ", counted"),
        row.data,
        f"{row.min_count:,}",
        f"{itemsets:,}",
    ]
    cells += [f"{ours.seconds:.3f}", f"{alone.seconds:.3f}", f"{ours.peak_mb:.0f}"]
    if not timings:
        harness.print_row(*cells, f"none in {args.timeout:g} s" if commands else "missing", "", "", "", "")
        return None
    name, peer = next(iter(timings.items()))
    check(args, row, data, itemsets, name, peer)
    ratios = peer.seconds / ours.seconds, peer.seconds / alone.seconds
    leanest = min(timing.peak_mb for timing in timings.values())
    harness.print_row(
        *cells, name, f"{peer.seconds:.3f}", f"{leanest:.0f}", *(f"{ratio:.1f}x" for ratio in ratios)
    )
    return ratios if peer.seconds >= LEAST_PEER_SECONDS else None


def run(args: argparse.Namespace) -> None:
    peers = harness.find_peers(args, PEERS)
    ratios = defaultdict(list)
    harness.print_header(
        *("Target", "Data", "Minimum count", "Itemsets", "Our s", "One thread", "Our MB"),
        *("Fastest peer", "Its s", "Leanest MB", "Ratio", "One thread"),
    )
    with harness.scratch_folder() as scratch:
        for row in ROWS:
            data = re.search(args.only, row.label) and harness.plain_file(
                args.data, f"{row.data}.dat", scratch
            )
            if data and (lead := compare(args, peers, row, data)):
                ratios[row.target].append(lead)
    print(f"\nWhere the peer takes at least {LEAST_PEER_SECONDS} s:")
    for target, leads in ratios.items():
        print(f"{target}: {harness.ratio_summary([lead[0] for lead in leads])}")
        print(f"{target}, one thread: {harness.ratio_summary([lead[1] for lead in leads])}")


if __name__ == "__main__":
    harness.main(__doc__, add_arguments, run)
