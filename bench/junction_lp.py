"""The baseline for sparse pairs: a table for each clique of a junction tree, solved by HiGHS."""

from itertools import combinations

import numpy as np
from highs_baseline import both_ends, quiet_highs
from numpy.typing import NDArray


def junction_tree(groups: list[list[str]]) -> list[tuple[list[str], int | None]]:
    """The maximal cliques of an elimination by least fill, each with the number of its parent."""
    around = {name: set[str]() for group in groups for name in group}
    for group in groups:
        for name in group:
            around[name] |= set(group) - {name}
    cliques: list[set[str]] = []
    while around:
        name = min(around, key=lambda n: (sum(b not in around[a] for a, b in combinations(around[n], 2)), n))
        rest = around.pop(name)
        for other in rest:
            around[other] = (around[other] | rest) - {name, other}
        if not any(rest | {name} <= clique for clique in cliques):
            cliques.append(rest | {name})
    # A spanning tree with the largest separators is a junction tree.
    tree: list[tuple[list[str], int | None]] = [(sorted(cliques.pop()), None)]
    while cliques:
        _, next_one, parent = max(
            (len(c & set(t)), k, p) for k, c in enumerate(cliques) for p, (t, _) in enumerate(tree)
        )
        tree.append((sorted(cliques.pop(next_one)), parent))
    return tree


def solve_on_junction_tree(facts: str, query: list[str], least: int) -> tuple[float, list[float]]:
    """Bounds "at least `least` of `query`". The seconds inside HiGHS in its faster mode, and both ends."""
    stated = [line.split(": ") for line in facts.splitlines() if not line.startswith("#")]
    counts = [([] if text == "total" else text.split(" & "), float(value)) for text, value in stated]
    tree = junction_tree([*(names for names, _ in counts), query])
    starts = np.cumsum([0, *(1 << len(clique) for clique, _ in tree)])

    def project(node: int, names: list[str]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The node's columns, and each one's values on these names, as bits."""
        cells = np.arange(1 << len(tree[node][0]))
        bits = [(cells >> tree[node][0].index(name) & 1) << k for k, name in enumerate(names)]
        return starts[node] + cells, sum(bits, np.zeros_like(cells))

    def home(names: list[str]) -> int:
        return min((len(clique), node) for node, (clique, _) in enumerate(tree) if set(names) <= set(clique))[
            1
        ]

    def solve(solver: str) -> tuple[float, list[float]]:
        highs = quiet_highs(solver)
        highs.addVars(int(starts[-1]), np.zeros(starts[-1]), np.full(starts[-1], np.inf))
        for names, count in counts:
            columns, values = project(home(names), names)
            held = columns[values == (1 << len(names)) - 1]
            highs.addRow(count, count, len(held), held, np.ones(len(held)))
        for node, (clique, parent) in enumerate(tree):
            if parent is None:
                continue
            shared = sorted(set(clique) & set(tree[parent][0]))
            (own, own_values), (above, above_values) = project(node, shared), project(parent, shared)
            for state in range(1 << len(shared)):
                left, right = own[own_values == state], above[above_values == state]
                signs = np.repeat([1.0, -1.0], [len(left), len(right)])
                highs.addRow(0, 0, len(signs), np.concatenate([left, right]), signs)
        columns, values = project(home(query), query)
        highs.changeColsCost(len(columns), columns, (np.bitwise_count(values) >= least).astype(float))
        return both_ends(highs)

    return min(solve("simplex"), solve("ipm"))
