"""Measures budget summaries: width beside threshold summaries of the same size, workloads, time and bytes."""

import argparse
import re
import shutil
import subprocess
from pathlib import Path

import harness
from protocol_formulae import Baskets, draw
from widths import PAPERS_METHOD, PROBLEM, Tool, commonest, draw_over

# The data, the threshold summary's minimum count, and the largest support of the itemset behind a formula.
DENSE = [("connect", 10134, 0.1), ("chess", 640, 0.1), ("mushroom", 406, 0.1)]
SPARSE = [("T10I4D100K", 100, 0.001), ("BMS-WebView-2", 78, 0.001), ("retail", 45, 0.001)]
WORKLOAD_QUERIES = 1000
Row = list[object]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    harness.add_common_arguments(parser)
    parser.add_argument("--formulae", type=int, default=100, help="how many formulae we bound")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--table", action="append", choices=["width", "workload", "cost"], help="only these")


def percent(share: float) -> str:
    return f"{100 * share:.3g}%"


def times(wide: float, narrow: float) -> str:
    return f"{wide / narrow:.2f}x" if narrow else "exact"


class Case:
    """One data set, with a threshold summary and a budget summary of as many itemsets."""

    def __init__(self, args: argparse.Namespace, tool: Tool, data: Path, min_count: int, most: float) -> None:
        self.args, self.tool, self.data, self.min_count, self.most_support = args, tool, data, min_count, most
        self.threshold = tool.summarize(data, "threshold", "--min-count", min_count)
        self.size = tool.itemsets(self.threshold)
        self.budget = tool.summarize(data, "budget", "--budget", self.size)

    def width(self, baskets: Baskets) -> tuple[Row, float]:
        formulae = draw(baskets, self.args.formulae, self.most_support, self.args.seed)
        paper = self.tool.widths(self.threshold, formulae, PAPERS_METHOD).absolute
        ours = self.tool.widths(self.threshold, formulae, PROBLEM).absolute
        budget = self.tool.widths(self.budget, formulae, PROBLEM).absolute
        cells = [*map(percent, (paper, ours, budget)), times(paper, budget), times(ours, budget)]
        return [f"{self.size:,}", *cells], paper / budget

    def workload(self, baskets: Baskets) -> Row:
        """The workload and the queries that judge it share no formula."""
        count, seed = self.args.formulae + WORKLOAD_QUERIES, self.args.seed + 1
        pool = commonest(baskets, 100)[::4]
        row: Row = []
        for drawn in (
            draw(baskets, count, self.most_support, seed),
            draw_over(baskets, pool, 8, count, seed),
        ):
            asks = self.tool.write_queries("workload.txt", drawn[:WORKLOAD_QUERIES])
            fitted = self.tool.summarize(self.data, "fitted", "--budget", self.size, "--workload", asks)
            seen = {formula.text for formula in drawn[:WORKLOAD_QUERIES]}
            fresh = [formula for formula in drawn[WORKLOAD_QUERIES:] if formula.text not in seen]
            without, within = (self.tool.widths(s, fresh, PROBLEM).absolute for s in (self.budget, fitted))
            row += [percent(without), percent(within), times(without, within)]
        return row

    def cost(self) -> Row:
        common = [
            self.args.freqbound,
            "summarize",
            self.data,
            "--threads",
            1,
            "-o",
            self.tool.scratch / "t.fqb",
        ]
        threshold = harness.time_ours([*common, "--min-count", self.min_count], self.args.repeat).seconds
        budget = harness.time_ours([*common, "--budget", self.size], self.args.repeat).seconds
        seconds = [f"{1000 * threshold:.0f}", f"{1000 * budget:.0f}", f"{budget / threshold:.1f}x"]
        sizes = [f"{path.stat().st_size:,}" for path in (self.threshold, self.budget)]
        return [*seconds, *sizes, packed_size(self.budget), packed_size(self.data)]


def packed_size(path: Path) -> str:
    if not (zstd := shutil.which("zstd")):
        return "zstd is missing"
    return f"{len(subprocess.run([zstd, '-c', path], check=True, capture_output=True).stdout):,}"


HEADERS = {
    "width": ["Itemsets", "Paper's method", "Threshold", "Budget", "Paper / budget", "Threshold / budget"],
    "workload": ["Protocol: without", "With", "Ratio", "25 items: without", "With", "Ratio"],
    "cost": [
        "Threshold, ms",
        "Budget, ms",
        "Ratio",
        "Threshold, bytes",
        "Budget",
        "Budget, zstd",
        "Data, zstd",
    ],
}


def run(args: argparse.Namespace) -> None:
    tables: dict[str, list[Row]] = {name: [] for name in args.table or HEADERS}
    ratios: dict[str, list[float]] = {"dense": [], "sparse": []}
    with harness.scratch_folder() as scratch:
        for kind, rows in {"dense": DENSE, "sparse": SPARSE}.items():
            for name, min_count, most_support in rows:
                wanted = re.search(args.only, f"budget {name}")
                if not wanted or not (data := harness.plain_file(args.data, f"{name}.dat", scratch)):
                    continue
                case = Case(args, Tool(args.freqbound, scratch), data, min_count, most_support)
                if "cost" in tables:
                    tables["cost"].append([name, *case.cost()])
                if list(tables) == ["cost"]:
                    continue
                baskets = Baskets(data)
                if "width" in tables:
                    row, ratio = case.width(baskets)
                    tables["width"].append([name, *row])
                    ratios[kind].append(ratio)
                if "workload" in tables:
                    tables["workload"].append([name, *case.workload(baskets)])
    for name, found in tables.items():
        harness.print_header("Data", *HEADERS[name])
        for row in found:
            harness.print_row(*row)
    for kind, gains in ratios.items() if "width" in tables else ():
        print(f"\nbudget against the paper's method, {kind} data: {harness.ratio_summary(gains)}")


if __name__ == "__main__":
    harness.main(__doc__, add_arguments, run)
