"""Times `freqbound bound --fractional` on all marginals up to some order, beside HiGHS on the textbook LP."""

import argparse
import itertools
import json
import math
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import harness
import numpy as np
import numpy.typing as npt

SHAPES = [(10, 2), (10, 3), (10, 4), (12, 2), (12, 3), (12, 4), (14, 2), (14, 3), (15, 2), (15, 3), (15, 4)]
REAL_SHAPES = [(10, 4), (12, 3), (14, 2), (15, 3)]
REAL_DATA = ["census_income_10k", "chess", "connect", "mushroom"]
ROWS = [
    *(("random", *shape) for shape in SHAPES),
    *((name, *shape) for name in REAL_DATA for shape in REAL_SHAPES),
]
WIDE_ROWS = [("random", 20, 2), ("chess", 20, 2), ("mushroom", 20, 2), ("random", 20, 3), ("random", 24, 2)]
Cells = npt.NDArray[np.int64]


@dataclass(frozen=True)
class Instance:
    """Each row of the data is a cell, with a bit for each attribute; so is each itemset."""

    attributes: int
    order: int
    rows: Cells

    def itemsets(self) -> list[int]:
        sizes = range(self.order + 1)
        chosen = (items for size in sizes for items in itertools.combinations(range(self.attributes), size))
        return [sum(1 << item for item in items) for items in chosen]

    def support(self, itemset: int) -> int:
        return int(np.count_nonzero(self.rows & itemset == itemset))

    def query(self) -> tuple[str, Cells]:
        """A disjunction of three-literal terms that names every attribute, and its value in each cell."""
        cells = np.arange(1 << self.attributes if self.attributes <= 16 else 0)
        holds = np.zeros(len(cells), dtype=bool)
        terms = []
        for first in range(0, self.attributes, 3):
            a, b, c = ((first + k) % self.attributes for k in range(3))
            terms.append(f"(x{a} & x{b} & !x{c})")
            holds |= (cells >> a & cells >> b & ~cells >> c & 1) == 1
        return " | ".join(terms), holds.astype(np.int64)

    def write_facts(self, path: Path) -> None:
        lines = []
        for itemset in self.itemsets():
            names = [f"x{item}" for item in range(self.attributes) if itemset >> item & 1]
            lines.append(f"{' & '.join(names) or 'total'}: {self.support(itemset)}\n")
        path.write_text("".join(lines))


def random_rows(attributes: int) -> Cells:
    """100,000 rows from a mixture of four classes, within each of which the attributes are independent."""
    generator = np.random.default_rng(attributes)
    chances = generator.uniform(0.1, 0.9, (4, attributes))[generator.integers(4, size=100_000)]
    rows: Cells = (generator.random(chances.shape) < chances) @ (1 << np.arange(attributes))
    return rows


def real_rows(path: Path, attributes: int) -> Cells:
    """On items drawn at random from those in 10% to 90% of the baskets."""
    baskets = [set(line.split()) for line in path.read_text().splitlines()]
    items = sorted(set().union(*baskets))
    usable = [
        item for item in items if 0.1 <= sum(item in basket for basket in baskets) / len(baskets) <= 0.9
    ]
    chosen = [usable[k] for k in np.random.default_rng(attributes).permutation(len(usable))[:attributes]]
    return np.array([sum(1 << k for k, item in enumerate(chosen) if item in basket) for basket in baskets])


def make_instance(data: Path, scratch: Path, name: str, attributes: int, order: int) -> Instance | None:
    if name == "random":
        return Instance(attributes, order, random_rows(attributes))
    path = harness.plain_file(data, f"{name}.dat", scratch)
    return Instance(attributes, order, real_rows(path, attributes)) if path else None


def time_highs(instance: Instance, mode: str, limit: float) -> tuple[float, list[float]] | None:
    """Both ends, without building the model. The simplex method starts its second from the first's basis."""
    import highspy
    from highs_baseline import quiet_highs

    cells = np.arange(1 << instance.attributes)
    itemsets = instance.itemsets()
    holders = [np.flatnonzero(cells & itemset == itemset) for itemset in itemsets]
    supports = np.array([instance.support(itemset) for itemset in itemsets], dtype=float)
    starts = np.cumsum([0, *map(len, holders)])
    highs = quiet_highs(mode)
    highs.setOptionValue("time_limit", limit)
    if mode == "ipm":
        highs.setOptionValue("run_crossover", "choose")
    highs.addVars(len(cells), np.zeros(len(cells)), np.full(len(cells), highspy.kHighsInf))
    highs.addRows(
        len(holders),
        supports,
        supports,
        starts[-1],
        starts[:-1],
        np.concatenate(holders),
        np.ones(starts[-1]),
    )
    seconds = 0.0
    ends = []
    for sign in (1, -1):
        highs.changeColsCost(len(cells), cells, sign * instance.query()[1].astype(float))
        start = time.perf_counter()
        highs.run()
        seconds += time.perf_counter() - start
        if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal or seconds > limit:
            return None
        ends.append(sign * highs.getObjectiveValue())
    return seconds, ends


def time_bound(args: argparse.Namespace, source: Path, query: str, *options: str) -> dict[str, float]:
    """The answer, with its `seconds` and `peak_mb`. Only runs of under a second are repeated."""
    for repeat in (1, args.repeat):
        timing = harness.time_ours(
            [args.freqbound.with_name("time_bound"), source, query, repeat, *options], 1
        )
        answer: dict[str, float] = {**json.loads(timing.messages), "peak_mb": timing.peak_mb}
        if answer["seconds"] > 1:
            break
    if not answer["tight"]:
        raise harness.WrongAnswerError(f"not tight: {answer}")
    return answer


def compare(args: argparse.Namespace, facts: Path, name: str, instance: Instance) -> tuple[float, float]:
    """Prints one row, and returns how many times faster we are, without and with --exact."""
    query = instance.query()[0]
    ours = time_bound(args, facts, query)
    exact = {"seconds": math.nan}
    if not args.no_exact:
        exact = time_bound(args, facts, query, "exact")
        harness.check_ends(ours, [exact["lower"], exact["upper"]], 1e-6)
    best, seconds = "", args.timeout
    for mode in ("ipm", "simplex"):
        for _ in range(args.repeat):
            if result := time_highs(instance, mode, seconds):
                best, seconds = mode, result[0]
                harness.check_ends(ours, result[1], 1e-6 * len(instance.rows))
            if seconds > 1:
                break
    over = "" if best else "> "
    ratios = seconds / ours["seconds"], seconds / exact["seconds"]
    harness.print_row(
        name,
        instance.attributes,
        instance.order,
        f"{len(instance.itemsets()):,}",
        f"{1000 * ours['seconds']:,.1f}",
        f"{1000 * exact['seconds']:,.1f}",
        f"{over}{1000 * seconds:,.0f} {best}".strip(),
        f"{over}{ratios[0]:,.0f}x",
        f"{over}{ratios[1]:,.1f}x",
    )
    return ratios


def add_arguments(parser: argparse.ArgumentParser) -> None:
    harness.add_common_arguments(parser)
    parser.add_argument("--no-exact", action="store_true", help="leave out our runs with --exact")


def run(args: argparse.Namespace) -> None:
    with harness.scratch_folder() as scratch:
        facts = scratch / "marginals.facts"

        def chosen(rows: Sequence[tuple[str, int, int]]) -> list[tuple[str, Instance]]:
            picked = [row for row in rows if re.search(args.only, "marginals {} {} {}".format(*row))]
            return [(row[0], made) for row in picked if (made := make_instance(args.data, scratch, *row))]

        shape = ["Data", "Attributes", "Order", "Facts"]
        harness.print_header(*shape, "Our s", "Our MB")
        for name, instance in chosen(WIDE_ROWS):
            instance.write_facts(facts)
            ours = time_bound(args, facts, instance.query()[0])
            size = f"{len(instance.itemsets()):,}"
            harness.print_row(
                name,
                instance.attributes,
                instance.order,
                size,
                f"{ours['seconds']:.2f}",
                f"{ours['peak_mb']:.0f}",
            )
        harness.print_header(*shape, "Our ms", "With --exact", "HiGHS ms", "Ratio", "With --exact")
        ratios = []
        for name, instance in chosen(ROWS):
            instance.write_facts(facts)
            ratios.append(compare(args, facts, name, instance))
    print(f"\nmarginals: {harness.ratio_summary([ratio for ratio, _ in ratios])}")
    print(f"marginals with --exact: {harness.ratio_summary([ratio for _, ratio in ratios])}")


if __name__ == "__main__":
    harness.main(__doc__, add_arguments, run)
