"""Times `freqbound bound` on the bounding paper's protocol beside HiGHS on the textbook linear program."""

import argparse
import json
import re
from pathlib import Path

import harness
import highspy
import numpy as np
from highs_baseline import both_ends, quiet_highs
from protocol_formulae import Baskets, Drawn, draw

# The data, the summary's minimum count, and the largest support of the itemset behind a formula.
DENSE = [("connect", 10134, 0.1), ("connect", 3378, 0.1), ("chess", 640, 0.1), ("mushroom", 406, 0.1)]
SPARSE = [("T10I4D100K", 100, 0.001), ("T10I4D100K", 20, 0.001), ("BMS-WebView-2", 78, 0.001)]
PAPER = ["--scope", "query", "--fractional"]
MODES = {"--exact": [*PAPER, "--exact"], "whole rows": ["--scope", "query"], "default": []}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    harness.add_common_arguments(parser)
    parser.add_argument("--formulae", type=int, default=1000, help="how many formulae we bound")
    parser.add_argument("--highs-formulae", type=int, default=50, help="how many of them HiGHS does")
    parser.add_argument("--seed", type=int, default=1)


def textbook_program(formula: Drawn, min_count: int) -> highspy.HighsLp:
    """A column for each cell, and a row for each frequent subset and each minimal infrequent one."""
    cells = np.arange(len(formula.cells))
    contains = (cells[None, :] & cells[:, None]) == cells[:, None]
    supports = contains @ formula.cells
    frequent = supports >= min_count
    bits = [1 << k for k in range(len(cells).bit_length() - 1)]
    rows = np.flatnonzero(np.all([frequent[cells & ~bit] | (cells & bit == 0) for bit in bits], axis=0))
    program = highspy.HighsLp()
    program.num_row_, program.num_col_ = len(rows), len(cells)
    program.col_cost_ = formula.holds.astype(float)
    program.col_lower_, program.col_upper_ = np.zeros(len(cells)), np.full(len(cells), np.inf)
    program.row_lower_ = np.where(frequent[rows], supports[rows], -np.inf)
    program.row_upper_ = np.where(frequent[rows], supports[rows], min_count - 1.0)
    program.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
    program.a_matrix_.start_ = np.concatenate([[0], np.cumsum(contains[rows].sum(axis=1))])
    program.a_matrix_.index_ = np.nonzero(contains[rows])[1]
    program.a_matrix_.value_ = np.ones(int(contains[rows].sum()))
    return program


def solve_with_highs(program: highspy.HighsLp, solver: str) -> tuple[float, list[float]]:
    highs = quiet_highs(solver)
    highs.passModel(program)
    return both_ends(highs)


def time_highs(formulae: list[Drawn], min_count: int, answers: Path) -> float:
    """Seconds a formula in the faster mode, after checking our answers against its own."""
    seconds = {"simplex": 0.0, "ipm": 0.0}
    for formula, line in zip(formulae, answers.read_text().splitlines(), strict=False):
        program, answer = textbook_program(formula, min_count), json.loads(line)
        for solver in seconds:
            taken, ends = solve_with_highs(program, solver)
            seconds[solver] += taken
            if not np.allclose(ends, [answer["lower"], answer["upper"]], rtol=0, atol=1e-4):
                raise harness.WrongAnswerError(f"HiGHS gives {ends}, and we give {line}")
    return min(seconds.values()) / len(formulae)


def check_true_counts(formulae: list[Drawn], answers: Path) -> None:
    for formula, line in zip(formulae, answers.read_text().splitlines(), strict=True):
        answer = json.loads(line)
        if not answer["lower"] <= formula.cells[formula.holds].sum() <= answer["upper"]:
            raise harness.WrongAnswerError(f"the true count is outside {line}")


def compare(
    args: argparse.Namespace, data: Path, min_count: int, most_support: float, scratch: Path
) -> float:
    summary, queries, answers = scratch / "summary.fqb", scratch / "queries.txt", scratch / "answers.jsonl"
    harness.time_ours([args.freqbound, "summarize", data, "--min-count", min_count, "-o", summary], 1)
    formulae = draw(Baskets(data), args.formulae, most_support, args.seed)
    queries.write_text("".join(formula.text + "\n" for formula in formulae))
    common = ["--queries", queries, "--threads", 1, "--format", "jsonl", "-o", answers]

    def time_bound(flags: list[str]) -> harness.Timing:
        timing = harness.time_ours([args.freqbound, "bound", summary, *common, *flags], args.repeat)
        check_true_counts(formulae, answers)
        return timing

    others = [time_bound(flags) for flags in MODES.values()]
    others.append(harness.time_ours([args.freqbound, "count", data, *common], args.repeat))
    ours = time_bound(PAPER)
    memory = harness.peak_mb([args.freqbound, "bound", summary, *common, *PAPER])
    highs = time_highs(formulae[: args.highs_formulae], min_count, answers)
    ratio = highs / (ours.seconds / len(formulae))
    each = [f"{1000 * timing.seconds / len(formulae):.3f}" for timing in [ours, *others]]
    harness.print_row(
        data.stem,
        f"{min_count:,}",
        f"{1000 * highs:.1f}",
        each[0],
        f"{ratio:.0f}x",
        f"{memory:.0f}",
        *each[1:],
    )
    return ratio


def run(args: argparse.Namespace) -> None:
    print("\nMilliseconds a formula, on one thread:")
    harness.print_header("Data", "Minimum count", "HiGHS", "Ours", "Ratio", "Our MB", *MODES, "count")
    ratios: dict[str, list[float]] = {"dense": [], "sparse": []}
    with harness.scratch_folder() as scratch:
        for kind, rows in {"dense": DENSE, "sparse": SPARSE}.items():
            for name, min_count, most_support in rows:
                wanted = re.search(args.only, f"protocol {name} {min_count}")
                if wanted and (data := harness.plain_file(args.data, f"{name}.dat", scratch)):
                    ratios[kind].append(compare(args, data, min_count, most_support, scratch))
    for kind, found in ratios.items():
        print(f"\nprotocol, {kind} data: {harness.ratio_summary(found)}")


if __name__ == "__main__":
    harness.main(__doc__, add_arguments, run)
