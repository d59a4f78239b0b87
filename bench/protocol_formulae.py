"""Random formulae as in section 4.1 of Bykowski, Seppänen and Hollmén, with their tables in the data."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Drawn:
    text: str
    #: By cell, where bit k says that the k-th item is present: the formula's value, and the rows.
    holds: NDArray[np.bool_]
    cells: NDArray[np.int64]
    items: list[str]


class Baskets:
    def __init__(self, path: Path) -> None:
        self.rows = [words for line in path.read_text().splitlines() if (words := sorted(set(line.split())))]
        holders: dict[str, list[int]] = {}
        for number, row in enumerate(self.rows):
            for item in row:
                holders.setdefault(item, []).append(number)
        self.holders = {item: np.array(numbers) for item, numbers in holders.items()}

    def cells(self, items: list[str]) -> NDArray[np.int64]:
        codes = np.zeros(len(self.rows), dtype=np.int16)
        for bit, item in enumerate(items):
            codes[self.holders[item]] += 1 << bit
        return np.bincount(codes, minlength=1 << len(items))


def formula_over(items: list[str], cells: NDArray[np.int64], random: np.random.Generator) -> Drawn | None:
    """A disjunction of full clauses over some of the items, which mentions the rest to no effect."""
    used = [bit for bit in range(len(items)) if random.random() < 0.7]
    patterns = np.arange(1 << len(used))
    chosen = random.random(len(patterns)) < 0.5 - 0.04 * (len(used) - np.bitwise_count(patterns))
    if not used or not chosen.any():
        return None
    clauses = [
        " & ".join(("" if pattern >> k & 1 else "!") + items[bit] for k, bit in enumerate(used))
        for pattern in patterns[chosen].tolist()
    ]
    idle = "".join(f" & ({item} | !{item})" for bit, item in enumerate(items) if bit not in used)
    pattern_of = sum((np.arange(len(cells)) >> bit & 1) << k for k, bit in enumerate(used))
    return Drawn(f"({' | '.join(clauses)}){idle}", chosen[pattern_of], cells, items)


def draw(data: Baskets, count: int, most_support: float, seed: int, size: int = 10) -> list[Drawn]:
    """Each itemset is drawn in proportion to its support, among those with at most `most_support`."""
    random = np.random.default_rng(seed)
    weights = np.cumsum([float(math.comb(len(row), size)) for row in data.rows])
    drawn: dict[str, Drawn] = {}
    while len(drawn) < count:
        row = data.rows[int(np.searchsorted(weights, random.random() * weights[-1], side="right"))]
        items = [row[k] for k in sorted(random.choice(len(row), size, replace=False))]
        cells = data.cells(items)
        if cells[-1] <= most_support * len(data.rows) and (formula := formula_over(items, cells, random)):
            drawn[formula.text] = formula
    return list(drawn.values())
