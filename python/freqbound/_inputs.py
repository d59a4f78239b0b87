"""Hands each kind of input to the library in the cheapest form: a file, rows of item numbers, or Arrow."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import _core
from ._errors import InputError
from ._options import Keywords, is_path, path_bytes
from ._parquet import open_parquet
from ._run import Run

#: From an item's name to what the user called it, such as the integer 7 for "7".
Label = Callable[[str], object]


def _is_a(value: object, module: str, name: str) -> bool:
    """Without importing anything: whoever holds such a value has imported its module."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))


def _is_blank(label: Any) -> bool:
    if isinstance(label, str | int):
        return False
    return label is None or label is getattr(sys.modules.get("pandas"), "NA", None) or label != label


def _advice_on(data: object) -> str:
    """For what is often taken for data, but is none."""
    if isinstance(data, Mapping):
        return "; if its values are the baskets, pass `values()`"
    if hasattr(type(data), "mapInArrow"):
        return "; use freqbound.spark"
    if hasattr(data, "ngroups"):
        return "; pass the frame itself, with `basket` and `item`"
    if hasattr(data, "read"):
        return "; pass the path of the file"
    return "; a source holds no rows, so ask its `bound`" if hasattr(data, "bound") else ""


class Reader:
    """Takes the keywords on reading, and then reads one input."""

    def __init__(self, keywords: Keywords, run: Run) -> None:
        self.given = keywords.given(_core.ReadOptions)
        self.basket_columns = keywords.take_list("basket")
        self.options = keywords.fill(_core.ReadOptions)
        self.label: Label = str
        self._names = keywords.take("names")
        self.run = run

    def spill_by_default(self) -> None:
        """For a job that can count in chunks."""
        self.options.memory = self.options.memory or "auto"

    def read(self, data: Any) -> _core.Data:
        if hasattr(type(data), "__freqbound_read__"):
            on_cluster: _core.Data = data.__freqbound_read__(self, self.run)
            return on_cluster
        if self.basket_columns is not None:
            if not _is_a(data, "pandas", "DataFrame"):
                raise InputError("`basket` can name several columns only of a pandas frame")
            from ._arrow import with_basket_column

            data, self.options.basket = with_basket_column(data, self.basket_columns)
        if _is_a(data, "numpy", "ndarray") and data.ndim == 2:
            from ._matrices import read_dense

            return read_dense(data, self._column_names, self.run)
        if "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(data):
            from ._matrices import read_sparse

            return read_sparse(data, self._column_names, self.run)
        if self._names is not None:
            raise InputError("`names` is for the columns of a NumPy or SciPy matrix")
        if is_path(data):
            path = path_bytes(data)
            if (batches := open_parquet(path, self._named_columns())) is None:
                return _core.read_file(path, self.options, self.run)
            self.run.reading(path)
            self.run.rename("the data frame", path.decode(errors="replace"))
            return self._arrow(batches)
        if _is_a(data, "pandas", "Series"):
            data = data.to_frame("items" if data.name is None else data.name)
        if _is_a(data, "pandas", "DataFrame"):
            return self._frame(data)
        if _is_a(data, "polars", "LazyFrame"):
            data = data.collect()
        if hasattr(data, "__arrow_c_stream__") or hasattr(data, "__arrow_c_array__"):
            from ._arrow import batches_of

            return self._arrow(batches_of(data, self._named_columns()))
        advice = _advice_on(data)
        if advice or not isinstance(data, Iterable):
            expected = "expected a path, a data frame, a matrix or a list of baskets"
            raise TypeError(f"{expected}, not {type(data).__name__}{advice}")
        self._refuse_options("a list of baskets")
        return _core.read_baskets(data, self._name, self.run)

    def _named_columns(self) -> str:
        options = self.options
        return " ".join([options.basket, options.item, *options.columns, *options.drop, *options.where])

    def _refuse_options(self, kind: str) -> None:
        harmless = {"keep_empty": self.options.keep_empty, "layout": self.options.layout.name == "baskets"}
        for name in self.given:
            if not harmless.get(name):
                raise InputError(f"`{name}` does not apply to {kind}; pass a DataFrame")

    def _name(self, labels: Iterable[object]) -> list[str]:
        """The name of each label. A blank gets the empty one, which is no item."""
        named: dict[str, object] = {}
        names = []
        for label in labels:
            name = "" if _is_blank(label) else str(label)
            if name and named.setdefault(name, label) != label:
                raise InputError(f"the items {named[name]!r} and {label!r} would have the same name")
            names.append(name)
        if {frozenset, float} <= set(map(type, named.values())):
            raise InputError("these rows hold itemsets and their supports, not items; pass their DataFrame")
        self.label = lambda name: named.get(name, name)
        return names

    def _column_names(self, width: int) -> list[str]:
        self._refuse_options("a matrix")
        given = self._names.tolist() if hasattr(self._names, "tolist") else self._names
        names = self._name(range(width) if given is None else given)
        if len(names) != width or len(set(names) - {""}) != width:
            raise InputError(f"`names` must give a different name to each of the {width} columns")
        return names

    def _frame(self, frame: Any) -> _core.Data:
        from ._matrices import read_one_hot

        if self.options.layout.name == "auto" and frame.index.names != [None]:
            _core.refuse_saved_results(
                "the data frame", list(map(str, [*frame.index.names, *frame.columns])), False
            )
        if not self.given and (data := read_one_hot(frame, self._name, self.run)) is not None:
            return data
        from ._arrow import batches_of_pandas

        data = self._arrow(batches_of_pandas(frame, self.options))
        if data.layout() == _core.Layout.table:
            self._name(frame.columns)
        return data

    def _arrow(self, batches: Any) -> _core.Data:
        from ._arrow import item_types

        lists, whole_numbers = item_types(batches.schema, self.options.item)
        # An empty list is a basket, as it is among Python lists.
        if lists and not self.options.basket and "keep_empty" not in self.given:
            self.options.keep_empty = True
        data = _core.read_arrow(batches.__arrow_c_stream__(), self.options, self.run)
        if whole_numbers and data.layout() != _core.Layout.table:
            self.label = int
        return data
