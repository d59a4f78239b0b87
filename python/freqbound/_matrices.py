"""Matrices of yes and no, with one row a basket and one column an item. Importing this imports NumPy."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from . import _core
from ._errors import InputError
from ._run import Run


def _as_bools(values: Any) -> Any:
    """None unless every value is 0 or 1."""
    if values.dtype.kind == "b":
        return values
    if values.dtype.kind not in "iuf":
        return None
    ones = values == 1
    return ones if np.count_nonzero(values) == np.count_nonzero(ones) else None


def _require_bools(values: Any) -> Any:
    if (bools := _as_bools(values)) is None:
        raise InputError(
            "a matrix must hold only 0 and 1, or booleans; for quantities pass `matrix > 0`, "
            "and for other values a DataFrame or a list of baskets"
        )
    return bools


def read_dense(matrix: Any, names_for: Callable[[int], list[str]], run: Run) -> _core.Data:
    values = np.asarray(matrix.filled(0) if hasattr(matrix, "filled") else matrix)
    return _core.read_matrix(_require_bools(values), names_for(matrix.shape[1]), run)


def read_sparse(matrix: Any, names_for: Callable[[int], list[str]], run: Run) -> _core.Data:
    if matrix.ndim != 2:
        raise InputError("a matrix must have two dimensions")
    rows = matrix.tocsr()
    if not rows.has_canonical_format or not rows.data.all():
        rows = rows.copy()
        rows.sum_duplicates()
        rows.eliminate_zeros()
    _require_bools(rows.data)
    return _core.read_csr(rows.indptr, rows.indices, names_for(rows.shape[1]), run)


def read_one_hot(frame: Any, name: Callable[[list[object]], list[str]], run: Run) -> _core.Data | None:
    """None unless the pandas frame has nothing but yes and no."""
    import pandas as pd

    if frame.empty or not frame.columns.is_unique or "_weight" in frame.columns:
        return None
    kinds = set(frame.dtypes.tolist())
    if all(isinstance(kind, np.dtype) and kind.kind in "biuf" for kind in kinds):
        # The first rows spare most other tables a copy.
        common = np.result_type(*kinds)
        head = frame.head(100).to_numpy(common)
        if _as_bools(head) is not None and (bools := _as_bools(frame.to_numpy(common))) is not None:
            return _core.read_matrix(bools, name(frame.columns.tolist()), run)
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
        return _core.read_columns(columns, len(frame), name(frame.columns.tolist()), run)
    return None
