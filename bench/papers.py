"""Repeats the experiments of both papers, prints their tables and draws the plots."""

import argparse
from pathlib import Path

import harness
import papers_bounding
import papers_deducing
from widths import Tool


def add_arguments(parser: argparse.ArgumentParser) -> None:
    harness.add_common_arguments(parser)
    parser.add_argument(
        "--plots", type=Path, default=harness.ROOT / "build/plots", help="the folder for plots"
    )
    parser.add_argument("--formulae", type=int, default=100, help="how many formulae we bound")
    parser.add_argument("--seed", type=int, default=1)


def run(args: argparse.Namespace) -> None:
    args.plots.mkdir(parents=True, exist_ok=True)
    with harness.scratch_folder() as scratch:
        tool = Tool(args.freqbound, scratch)
        papers_bounding.repeat(args, tool)
        papers_deducing.repeat(args, tool)
    print(f"\nThe plots are in {args.plots}")


if __name__ == "__main__":
    harness.main(__doc__, add_arguments, run)
