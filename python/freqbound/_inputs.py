"""Hands each kind of input to the library in the cheapest form: a file, rows of item numbers, or Arrow."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import _core
from ._errors import InputError
from ._listings import is_itemsets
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


def _as_bools(values: Any) -> Any:
    """None unless every value is 0 or 1."""
    if values.dtype.kind == "b":
        return values
    if values.dtype.kind not in "iuf":
        return None
    ones = values == 1
    return (
        ones
        if sys.modules["numpy"].count_nonzero(values) == sys.modules["numpy"].count_nonzero(ones)
        else None
    )


def _require_bools(values: Any) -> Any:
    if (bools := _as_bools(values)) is None:
        raise InputError(
            "a matrix must hold only 0 and 1, or booleans; for quantities pass `matrix > 0`, "
            "and for other values a DataFrame or a list of baskets"
        )
    return bools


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
        self._basket_columns = keywords.take_list("basket")
        self.options = keywords.fill(_core.ReadOptions)
        self.label: Label = str
        self._names = keywords.take("names")
        self._run = run

    def spill_by_default(self) -> None:
        """For a job that can count in chunks."""
        self.options.memory = self.options.memory or "auto"

    def read(self, data: Any) -> _core.Data:
        if hasattr(type(data), "__freqbound_read__"):
            on_cluster: _core.Data = data.__freqbound_read__(self, self._run)
            return on_cluster
        if self._basket_columns is not None:
            data = self._with_basket_column(data, self._basket_columns)
        if _is_a(data, "numpy", "ndarray") and data.ndim == 2:
            return self._matrix(data)
        if "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(data):
            return self._sparse_matrix(data)
        if self._names is not None:
            raise InputError("`names` is for the columns of a NumPy or SciPy matrix")
        if is_path(data):
            path = path_bytes(data)
            if (batches := open_parquet(path)) is None:
                return _core.read_file(path, self.options, self._run)
            self._run.rename("the data frame", path.decode(errors="replace"))
            return self._arrow(batches)
        if _is_a(data, "pandas", "Series"):
            data = data.to_frame("items" if data.name is None else data.name)
        if _is_a(data, "pandas", "DataFrame"):
            return self._frame(data)
        if _is_a(data, "polars", "LazyFrame"):
            data = data.collect()
        if hasattr(data, "__arrow_c_stream__") or hasattr(data, "__arrow_c_array__"):
            from ._arrow import batches_of

            return self._arrow(batches_of(data))
        advice = _advice_on(data)
        if advice or not isinstance(data, Iterable):
            expected = "expected a path, a data frame, a matrix or a list of baskets"
            raise TypeError(f"{expected}, not {type(data).__name__}{advice}")
        self._refuse_options("a list of baskets")
        return _core.read_baskets(data, self._name, self._run)

    def _with_basket_column(self, frame: Any, columns: list[object]) -> Any:
        """Adds a column that numbers the combinations of these, and is blank where one of them is."""
        if not _is_a(frame, "pandas", "DataFrame"):
            raise InputError("`basket` can name several columns only of a pandas frame")
        for name in columns:
            if name not in frame.columns and name not in frame.index.names:
                raise InputError(f"`basket` names {name!r}, which is no column")
        self.options.basket = " and ".join(map(str, columns))
        groups = frame.groupby(columns, sort=False, observed=True).ngroup()
        return frame.assign(**{self.options.basket: groups})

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
        self.label = lambda name: named.get(name, name)
        return names

    def _column_names(self, width: int) -> list[str]:
        self._refuse_options("a matrix")
        given = self._names.tolist() if hasattr(self._names, "tolist") else self._names
        names = self._name(range(width) if given is None else given)
        if len(names) != width or len(set(names) - {""}) != width:
            raise InputError(f"`names` must give a different name to each of the {width} columns")
        return names

    def _matrix(self, matrix: Any) -> _core.Data:
        values = sys.modules["numpy"].asarray(matrix.filled(0) if hasattr(matrix, "filled") else matrix)
        return _core.read_matrix(_require_bools(values), self._column_names(matrix.shape[1]), self._run)

    def _sparse_matrix(self, matrix: Any) -> _core.Data:
        if matrix.ndim != 2:
            raise InputError("a matrix must have two dimensions")
        rows = matrix.tocsr()
        if not rows.has_canonical_format or not rows.data.all():
            rows = rows.copy()
            rows.sum_duplicates()
            rows.eliminate_zeros()
        _require_bools(rows.data)
        return _core.read_csr(rows.indptr, rows.indices, self._column_names(rows.shape[1]), self._run)

    def _frame(self, frame: Any) -> _core.Data:
        if is_itemsets(frame):
            raise InputError("this frame lists itemsets, not rows; `load` makes a summary of it")
        if (data := self._one_hot(frame)) is not None:
            return data
        from ._arrow import batches_of_pandas

        data = self._arrow(batches_of_pandas(frame, self.options))
        if data.layout() == _core.Layout.table:
            self._name(frame.columns)
        return data

    def _one_hot(self, frame: Any) -> _core.Data | None:
        """A frame of nothing but yes and no is a matrix of baskets."""
        import numpy as np
        import pandas as pd

        if self.given or frame.empty or not frame.columns.is_unique or "_weight" in frame.columns:
            return None
        kinds = set(frame.dtypes.tolist())
        if all(isinstance(kind, np.dtype) and kind.kind in "biuf" for kind in kinds):
            # The first rows spare most other tables a copy.
            common = np.result_type(*kinds)
            if common.kind != "b" and _as_bools(frame.head(100).to_numpy(common)) is None:
                return None
            if (bools := _as_bools(frame.to_numpy(common))) is not None:
                return _core.read_matrix(bools, self._name(frame.columns.tolist()), self._run)
        # pandas itself fills the gaps of a sparse matrix of floats with NaN.
        elif all(
            isinstance(kind, pd.SparseDtype) and (pd.isna(kind.fill_value) or not kind.fill_value)
            for kind in kinds
        ):
            columns = []
            for _, column in frame.items():
                if (bools := _as_bools(column.array.sp_values)) is None:
                    return None
                columns.append(column.array.sp_index.to_int_index().indices[bools])
            return _core.read_columns(columns, len(frame), self._name(frame.columns.tolist()), self._run)
        return None

    def _arrow(self, batches: Any) -> _core.Data:
        from ._arrow import item_types

        lists, whole_numbers = item_types(batches.schema, self.options.item)
        # An empty list is a basket, as it is among Python lists.
        if lists and not self.options.basket and "keep_empty" not in self.given:
            self.options.keep_empty = True
        data = _core.read_arrow(batches.__arrow_c_stream__(), self.options, self._run)
        if whole_numbers and data.layout() != _core.Layout.table:
            self.label = int
        return data
