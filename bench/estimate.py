"""Measures the error and the time of `freqbound bound --estimate` on summaries, with random formulae."""

import argparse
import json
import re
from pathlib import Path

import harness
import numpy as np
import protocol_formulae

#: Data, minimum count, and the greatest support of a formula's itemset.
ROWS = [
    ("connect", 10134, 0.1),
    ("chess", 640, 0.1),
    ("mushroom", 406, 0.1),
    ("census_income_10k", 1000, 0.1),
    ("BMS-WebView-2", 78, 0.001),
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    harness.add_common_arguments(parser)
    parser.add_argument("--estimates", type=int, default=200, help="how many formulae on each summary")


def measure(args: argparse.Namespace, data: Path, min_count: int, most_support: float, scratch: Path) -> None:
    summary, queries = scratch / "summary.fqb", scratch / "queries.txt"
    harness.time_ours([args.freqbound, "summarize", data, "--min-count", min_count, "-o", summary], 1)
    baskets = protocol_formulae.Baskets(data)
    formulae = protocol_formulae.draw(baskets, args.estimates, most_support, seed=1)
    queries.write_text("".join(formula.text + "\n" for formula in formulae))
    command = [args.freqbound, "bound", summary, "--queries", queries, "--scope", "query", "--fractional"]
    command += ["--threads", 1, "--quiet", "--format", "jsonl"]
    without = harness.time_ours(command, args.repeat)
    timing = harness.time_ours([*command, "--estimate"], args.repeat)
    answers = [json.loads(line) for line in timing.messages.splitlines() if line.startswith("{")]
    if any(answer["estimate"] is None for answer in answers):
        raise harness.WrongAnswerError(f"{data.stem}: an estimate is missing")
    lower, estimate, upper = (
        np.array([answer[key] for answer in answers]) for key in ("lower", "estimate", "upper")
    )
    truth = np.array([formula.cells[formula.holds].sum() for formula in formulae])
    if not all(np.all((lower <= values) & (values <= upper)) for values in (truth, estimate)):
        raise harness.WrongAnswerError(f"{data.stem}: a value is outside its interval")
    error, midpoint_error = (np.abs(guess - truth).mean() for guess in (estimate, (lower + upper) / 2))
    harness.print_row(
        data.stem,
        f"{min_count:,}",
        f"{error:,.1f}",
        f"{midpoint_error:,.1f}",
        f"{error / midpoint_error:.2f}",
        f"{1000 * (timing.seconds - without.seconds) / len(formulae):.2f}",
    )


def run(args: argparse.Namespace) -> None:
    harness.print_header(
        "Data", "Minimum count", "Mean error, rows", "Of the midpoint", "Ratio", "Added ms a formula"
    )
    with harness.scratch_folder() as scratch:
        for name, min_count, most_support in ROWS:
            if re.search(args.only, f"estimate {name} {min_count}") and (
                data := harness.plain_file(args.data, f"{name}.dat", scratch)
            ):
                measure(args, data, min_count, most_support, scratch)


if __name__ == "__main__":
    harness.main(__doc__, add_arguments, run)
