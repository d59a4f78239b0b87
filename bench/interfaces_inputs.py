"""Invented inputs for interfaces.py, which all grow with one number."""

import itertools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd


class Shop:
    """Baskets of about nine items from a long-tailed range, some of which go together."""

    def __init__(self, baskets: int, items: int = 500) -> None:
        self.random = np.random.default_rng(1)
        sizes = self.random.poisson(4, baskets) + 1
        drawn = (items * self.random.random(sizes.sum()) ** 3).astype(int)
        partners = (drawn + self.random.integers(1, 3, len(drawn))) % items
        self.rows = np.repeat(np.arange(baskets), 2 * sizes)
        self.items = np.column_stack([drawn, partners]).ravel()
        self.names = np.array([f"sku{item}" for item in range(items)], object)
        self.lists = [
            list(dict.fromkeys(b)) for b in np.split(self.names[self.items], 2 * sizes.cumsum()[:-1])
        ]

    def write_baskets(self, path: Path) -> Path:
        path.write_text("".join(" ".join(basket) + "\n" for basket in self.lists))
        return path

    def write_queries(self, path: Path, count: int) -> Path:
        picks = (self.random.choice(self.names[:40], 4, replace=False) for _ in range(count))
        path.write_text("".join("({} | {}) & {} & !{}\n".format(*pick) for pick in picks))
        return path

    def forms(self) -> Iterator[tuple[str, Callable[[], object], dict[str, Any]]]:
        """Each way to hold the baskets: its name, how to make it, and the keywords that it needs."""
        from scipy import sparse

        matrix = sparse.csr_array((np.ones(len(self.rows), bool), (self.rows, self.items)))
        lines = pd.DataFrame({"order": self.rows, "sku": self.names[self.items], "quantity": 1})
        long = {"basket": "order", "item": "sku"}
        names = self.names[: matrix.shape[1]]
        yield "List of lists", lambda: self.lists, {}
        yield "Series of lists", lambda: pd.Series(self.lists), {}
        yield "Padded frame", lambda: pd.DataFrame(zip(*itertools.zip_longest(*self.lists), strict=True)), {}
        yield "Long frame", lambda: lines, long
        yield "Long frame, categorical", lambda: lines.astype({"sku": "category"}), long
        yield "Long frame, filtered", lambda: lines, {**long, "where": "quantity>0"}
        yield "One-hot frame", lambda: pd.DataFrame(matrix.toarray(), columns=names), {}
        yield (
            "Sparse frame",
            lambda: pd.DataFrame.sparse.from_spmatrix(matrix.astype("i1"), columns=names),
            {},
        )
        yield "SciPy matrix", lambda: matrix, {"names": names}


def write_chain(path: Path, attributes: int) -> Path:
    """The counts of each attribute and of each pair of neighbours, in 1,000 random rows."""
    rows = np.random.default_rng(1).random((attributes, 1000)) < 0.4
    lines = ["total: 1000", *(f"x{i}: {column.sum()}" for i, column in enumerate(rows))]
    lines += [f"x{i} & x{i + 1}: {(a & b).sum()}" for i, (a, b) in enumerate(itertools.pairwise(rows))]
    path.write_text("\n".join(lines) + "\n")
    return path


def write_release(path: Path, areas: int) -> Path:
    """One table of areas by eight groups, with its totals, whose counts of 1 to 4 are hidden."""
    table = pd.DataFrame(np.random.default_rng(1).poisson(8, (areas, 8))).add_prefix("group ")
    table.index = pd.Index([f"area {area}" for area in range(areas)], name="area")
    table["Total"] = table.sum(axis=1)
    table.loc["Total"] = table.sum()
    table.astype(object).mask((table > 0) & (table < 5), "x").to_csv(path.with_suffix(".csv"))
    keys = f'file = "{path.stem}.csv"\nrows = ["area"]\ncolumns = "group"\nmarkers = {{ x = ">=0" }}\n'
    path.write_text("[[table]]\n" + keys)
    return path
