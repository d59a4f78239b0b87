"""Times `freqbound summarize` beside Goethals' ndi and dfndi, and checks that they find the same itemsets."""

import argparse
import re
from pathlib import Path

import harness

PEERS = ["dfndi", "ndi"]
ROWS = [
    ("BMS-WebView-1", 35),
    ("BMS-WebView-2", 10),
    ("T10I4D100K", 20),
    ("T10I4D100K", 3),
    ("census_income_10k", 1000),
    ("census_income_10k", 9000),
    ("chess", 320),
    ("chess", 1000),
    ("connect", 3378),
    ("connect", 10134),
    ("connect", 13512),
    ("mushroom", 8),
    ("retail", 20),
    ("retail", 3),
]
ALL_RULES = 99


def add_arguments(parser: argparse.ArgumentParser) -> None:
    harness.add_common_arguments(parser)
    harness.add_peer_arguments(parser, PEERS)


def compare(
    args: argparse.Namespace, peers: dict[str, Path], data: Path, min_count: int, scratch: Path
) -> float | None:
    """Prints one row, and returns how many times faster we are."""
    summary = scratch / "summary.fqb"
    ours = harness.time_ours(
        [args.freqbound, "summarize", data, "--min-count", min_count, "-o", summary], args.repeat
    )
    listing = harness.read_listing(
        lambda out: [args.freqbound, "mine", summary, "--target", "ndi", "--format", "fimi", "-o", out], True
    )
    commands: dict[str, harness.Command] = {
        name: [path, data, min_count, ALL_RULES, scratch / "peer.txt"] for name, path in peers.items()
    }
    timings = harness.time_peers(commands, args.repeat, args.timeout)
    cells = [
        data.stem,
        f"{min_count:,}",
        f"{listing.itemsets:,}",
        f"{ours.seconds:.3f}",
        f"{ours.peak_mb:.0f}",
    ]
    if not timings:
        harness.print_row(*cells, f"none in {args.timeout:g} s" if peers else "missing", "", "", "")
        return None
    name, peer = next(iter(timings.items()))
    theirs = harness.read_listing(lambda out: [*commands[name][:-1], out], True)
    harness.check_same(f"{data.stem} {min_count}", listing, theirs)
    ratio = peer.seconds / ours.seconds
    harness.print_row(*cells, name, f"{peer.seconds:.3f}", f"{peer.peak_mb:.0f}", f"{ratio:.1f}x")
    return ratio


def run(args: argparse.Namespace) -> None:
    peers = harness.find_peers(args, PEERS)
    ratios = []
    harness.print_header(
        "Data", "Minimum count", "Itemsets", "Our s", "Our MB", "Fastest peer", "Its s", "Its MB", "Ratio"
    )
    with harness.scratch_folder() as scratch:
        for name, min_count in ROWS:
            if not re.search(args.only, f"summarize {name} {min_count}"):
                continue
            data = harness.plain_file(args.data, f"{name}.dat", scratch)
            if data and (ratio := compare(args, peers, data, min_count, scratch)):
                ratios.append(ratio)
    print(f"\nsummarize: {harness.ratio_summary(ratios)}")


if __name__ == "__main__":
    harness.main(__doc__, add_arguments, run)
