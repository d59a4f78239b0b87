"""Section 5 of Calders, "Deducing bounds on the frequency of itemsets": pruning, width and size."""

import argparse
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import harness
from matplotlib.figure import Figure
from widths import Tool

TARGETS = ["frequent", "closed", "free", "disjunction-free", "ndi"]


@dataclass(frozen=True)
class Setting:
    data: str
    support: str
    #: Keep only this many items, the first to appear in the file.
    items: int | None = None
    #: Stop Apriori here, as the paper does where the frequent sets are too many.
    passes: int | None = None

    def __str__(self) -> str:
        return f"{self.data}, {self.support}, {self.items or 'all'} items"


SETTINGS = [
    Setting("census_income_10k", "90%"),
    Setting("census_income_10k", "10%", passes=4),
    Setting("census_income_10k", "10%", items=20),
    Setting("census_income_10k", "1%", items=10),
    Setting("connect", "90%"),
    Setting("T10I4D100K", "0.5%"),
]


def with_first_items(data: Path, count: int, scratch: Path) -> Path:
    text = data.read_text()
    kept = set(list(dict.fromkeys(text.split()))[:count])
    lines = [" ".join(item for item in line.split() if item in kept) + "\n" for line in text.splitlines()]
    (scratch / "few.dat").write_text("".join(lines))
    return scratch / "few.dat"


def print_levels(setting: Setting, levels: list[dict[str, Any]]) -> None:
    """The paper's tables of pruning and of width, side by side."""
    print(f"\n{setting}:")
    harness.print_header(
        "Size", "Candidates", "Frequent", "l >= s", "u < s", "Mean width", "l = u", "<= 0.05%", "<= 0.1%"
    )
    for level in levels:
        pruning = ["size", "candidates", "frequent", "surely_frequent", "surely_infrequent"]
        narrow = ["derived", "within_0_05_percent", "within_0_1_percent"]
        harness.print_row(
            *(f"{level[key]:,}" for key in pruning),
            f"{100 * level['mean_width'] / levels[0]['mean_width']:.3g}%",
            *(f"{level[key]:,}" for key in narrow),
        )


def plot(levels: dict[Setting, list[dict[str, Any]]], sizes: dict[Setting, list[int]], path: Path) -> None:
    figure = Figure(figsize=(11, 4.4), layout="constrained")
    pruning, width, size = figure.subplots(1, 3)
    for setting, rows in levels.items():
        passes = [row["size"] for row in rows]
        decided = [100 * (r["surely_frequent"] + r["surely_infrequent"]) / r["candidates"] for r in rows]
        pruning.plot(passes, decided, "o-", label=str(setting))
        # Nothing is known of a single item, so the first level's width is the number of rows.
        width.plot(passes, [100 * row["mean_width"] / rows[0]["mean_width"] for row in rows], "o-")
        size.plot(TARGETS, sizes[setting], "o-")
    pruning.set(title="Pruning", xlabel="Itemset size", ylabel="Candidates decided without counting, %")
    width.set_yscale("symlog", linthresh=0.001)
    width.set(title="Width", xlabel="Itemset size", ylabel="Mean width, % of rows", ylim=(-0.0003, 200))
    size.set(title="Size", yscale="log", ylabel="Itemsets")
    for axes in (pruning, width):
        axes.locator_params(axis="x", integer=True)
    size.tick_params(axis="x", labelrotation=60)
    figure.legend(loc="outside lower center", ncols=3)
    figure.savefig(path, dpi=80)


def repeat(args: argparse.Namespace, tool: Tool) -> None:
    levels, sizes = {}, {}
    for setting in SETTINGS:
        wanted = re.search(args.only, f"deducing {setting}")
        if not wanted or not (data := harness.plain_file(args.data, f"{setting.data}.dat", tool.scratch)):
            continue
        if setting.items:
            data = with_first_items(data, setting.items, tool.scratch)
        mine = ["mine", data, "--keep-empty", "--min-support", setting.support]
        levels[setting] = tool.records(
            *mine, "--levels", *(["--max-size", setting.passes] * bool(setting.passes))
        )
        print_levels(setting, levels[setting])
        sizes[setting] = [int(tool.output(*mine, "--target", t, "--format", "count")) for t in TARGETS]
    if not levels:
        return
    harness.print_header("Data, threshold, items", *TARGETS)
    for setting, counts in sizes.items():
        harness.print_row(setting, *(f"{count:,}" for count in counts))
    plot(levels, sizes, args.plots / "deducing.png")
