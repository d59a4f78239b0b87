"""Section 4 of Bykowski, Seppänen and Hollmén: Figure 1, and the check on disjunction-free sets."""

import argparse
import re
from pathlib import Path

import harness
import numpy as np
from matplotlib.figure import Figure
from protocol_formulae import Baskets, Drawn, draw
from widths import PAPERS_METHOD, Tool, Widths

# By data set: the largest support of the itemset behind a formula, and the thresholds in percent.
EXPERIMENTS: dict[str, tuple[float, list[float]]] = {
    "connect": (0.1, [5, 10, 15, 20, 30, 40]),
    "census_income_10k": (0.1, [2, 5, 10, 15, 20, 30]),
    "T10I4D100K": (0.001, [0.02, 0.05, 0.1, 0.2, 0.5]),
}
METHODS = ["Inclusion-exclusion", "The paper's LP", "Our default", "Budget summary"]
CHECKED_FORMULAE = 20
Curves = dict[float, list[Widths]]


def measure(tool: Tool, data: Path, formulae: list[Drawn], thresholds: list[float]) -> Curves:
    curves: Curves = {}
    for threshold in thresholds:
        summary = tool.summarize(data, "threshold", "--min-support", f"{threshold}%")
        itemsets = tool.itemsets(summary)
        curves[threshold] = [
            tool.widths(summary, formulae, ["--method", "inclusion-exclusion"]),
            tool.widths(summary, formulae, PAPERS_METHOD),
            tool.widths(summary, formulae, []),
            tool.widths(tool.summarize(data, "budget", "--budget", itemsets), formulae, []),
        ]
        cells = [f"{100 * widths.absolute:.3g}% ({widths.relative:.2f})" for widths in curves[threshold]]
        harness.print_row(data.stem, f"{threshold}%", f"{itemsets:,}", *cells)
    return curves


def plot(results: dict[str, Curves], path: Path) -> None:
    figure = Figure(figsize=(3.7 * len(results), 6), layout="constrained")
    grid = figure.subplots(2, len(results), squeeze=False)
    for (top, bottom), (name, curves) in zip(grid.T, results.items(), strict=True):
        for k, method in enumerate(METHODS):
            style = f"{'^sod'[k]}-"
            top.plot(list(curves), [100 * row[k].absolute for row in curves.values()], style, label=method)
            bottom.plot(list(curves), [row[k].relative for row in curves.values()], style)
        top.set(title=name, yscale="log", ylabel="Mean width, % of rows")
        top.yaxis.set_major_formatter("{x:g}")
        bottom.set(xlabel="Threshold, % of rows", ylabel="Mean width / upper end", ylim=(0, 1.05))
        for axes in (top, bottom):
            axes.grid(alpha=0.3)
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=len(METHODS))
    figure.savefig(path, dpi=80)


def bound_from(tool: Tool, formula: Drawn, counts: dict[frozenset[str], int]) -> tuple[float, float]:
    lines = [f"{' & '.join(sorted(itemset)) or 'total'}: {count}\n" for itemset, count in counts.items()]
    # Every item must be known to the file, even one that is in no frequent set.
    lines += [f"{item}: >=0\n" for item in formula.items]
    (tool.scratch / "sets.facts").write_text("".join(lines))
    return tool.bounds(tool.scratch / "sets.facts", [formula], ["--fractional"])[0]


def check_disjunction_free(tool: Tool, data: Path, formulae: list[Drawn], threshold: float) -> None:
    """The border is the frequent sets that are not disjunction-free although all their subsets are."""
    support = ["--min-support", f"{threshold}%"]
    listed = tool.records("mine", data, *support, "--target", "disjunction-free")
    free = {frozenset(), *(frozenset(record["itemset"]) for record in listed)}
    summary = tool.summarize(data, "threshold", *support)
    min_count = tool.records("info", summary)[0]["min_count"]
    sizes, wider = [], 0
    for formula, ours in zip(formulae, tool.bounds(summary, formulae, PAPERS_METHOD), strict=True):
        cells = np.arange(len(formula.cells))
        supports = ((cells[None, :] & cells[:, None]) == cells[:, None]) @ formula.cells
        frequent = {
            frozenset(item for bit, item in enumerate(formula.items) if mask >> bit & 1): int(supports[mask])
            for mask in np.flatnonzero(supports >= min_count).tolist()
        }
        with_border = {s: count for s, count in frequent.items() if all(s - {item} in free for item in s)}
        alone = {s: count for s, count in frequent.items() if s in free}
        ends = [bound_from(tool, formula, counts) for counts in (frequent, with_border, alone)]
        if not np.allclose([ends[1], ours], ends[0], rtol=0, atol=1e-4):
            raise harness.WrongAnswerError(f"all frequent sets give {ends[0]}, but others {ends[1]}, {ours}")
        wider += not np.allclose(ends[2], ends[0], rtol=0, atol=1e-4)
        sizes.append([len(frequent), len(with_border)])
    means = [f"{mean:.0f}" for mean in np.mean(sizes, axis=0)]
    harness.print_row(data.stem, f"{threshold}%", *means, f"{len(sizes)} of {len(formulae)}", wider)


def repeat(args: argparse.Namespace, tool: Tool) -> None:
    drawn = {}
    for name, (most_support, _) in EXPERIMENTS.items():
        wanted = re.search(args.only, f"bounding {name}")
        if wanted and (data := harness.plain_file(args.data, f"{name}.dat", tool.scratch)):
            drawn[data] = draw(Baskets(data), args.formulae, most_support, args.seed)
    if not drawn:
        return
    print("\nMean width as a share of the rows, and in brackets as a share of the upper end:")
    harness.print_header("Data", "Threshold", "Itemsets", *METHODS)
    results = {d.stem: measure(tool, d, formulae, EXPERIMENTS[d.stem][1]) for d, formulae in drawn.items()}
    plot(results, args.plots / "bounding-widths.png")
    harness.print_header(
        "Data",
        "Threshold",
        "Frequent sets",
        "Disjunction-free and border",
        "Same bounds",
        "Wider with no border",
    )
    for data, formulae in drawn.items():
        check_disjunction_free(tool, data, formulae[:CHECKED_FORMULAE], EXPERIMENTS[data.stem][1][2])
