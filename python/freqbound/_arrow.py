"""Data frames as Arrow streams."""

from __future__ import annotations

import re
from typing import Any

import pyarrow as pa

from . import _core
from ._errors import InputError


def batches_of(data: Any) -> Any:
    """From whatever speaks Arrow's protocols: a table, or one column."""
    if not hasattr(data, "__arrow_c_stream__"):
        data = pa.chunked_array([pa.array(data)])
    if isinstance(data, pa.ChunkedArray) or (hasattr(data, "dtype") and not hasattr(data, "columns")):
        column = data if isinstance(data, pa.ChunkedArray) else pa.chunked_array(data)
        data = column if pa.types.is_struct(column.type) else pa.table({"items": column})
    return pa.RecordBatchReader.from_stream(data)


def _is_list(kind: Any) -> bool:
    return bool(pa.types.is_nested(kind) and hasattr(kind, "value_type"))


def _plain(kind: Any) -> Any:
    """The type of the values in a list or a dictionary."""
    return _plain(kind.value_type) if hasattr(kind, "value_type") else kind


def item_types(schema: Any, item: str) -> tuple[bool, bool]:
    """Whether a column holds lists, and whether the items are known to be integers."""
    lists = [field.type for field in schema if _is_list(field.type)]
    items = [field.type for field in schema if field.name == item] if item else lists
    return bool(lists), len(items) == 1 and pa.types.is_integer(_plain(items[0]))


def _column(series: Any) -> Any:
    import pandas as pd

    if isinstance(series.dtype, pd.CategoricalDtype):
        # Each category is converted once, not once a row.
        codes = series.cat.codes.to_numpy()
        categories = _column(pd.Series(series.cat.categories, name=series.name))
        if isinstance(categories, pa.ChunkedArray):
            categories = categories.combine_chunks()
        return pa.DictionaryArray.from_arrays(codes, categories, mask=codes < 0)
    if isinstance(series.dtype, pd.SparseDtype):
        series = series.sparse.to_dense()
    try:
        column = pa.array(series, from_pandas=True)
        kind = _plain(column.type)
        # Intervals, periods and durations would be read as bare numbers, if at all.
        if not (
            isinstance(kind, pa.BaseExtensionType) or pa.types.is_duration(kind) or pa.types.is_float16(kind)
        ):
            return column
    except (pa.ArrowException, OverflowError):
        if series.map(pd.api.types.is_list_like).any():
            try:
                return pa.array(series.map(list, na_action="ignore"), from_pandas=True)
            except (pa.ArrowException, TypeError):
                raise InputError(
                    f"the column {series.name} mixes kinds of values; pass it as a list"
                ) from None
    return pa.array(series.astype("string"), from_pandas=True)


def _may_be_named(column: str, options: str) -> bool:
    """The library has the last word, as it ignores case and evens out spaces and accents."""
    return (
        all(word in options for word in re.findall("[a-z0-9]+", column.lower()))
        or not (column + options).isascii()
    )


def with_basket_column(frame: Any, columns: list[object]) -> tuple[Any, str]:
    """Adds and names a column that numbers the combinations of these. It is blank where one of them is."""
    import pandas as pd

    keys = []
    for name in columns:
        if name not in frame.columns and name not in frame.index.names:
            raise InputError(f"`basket` names {name!r}, which is no column")
        key = pd.Series((frame[name] if name in frame.columns else frame.index.get_level_values(name)).array)
        if pd.api.types.infer_dtype(key) == "string":
            key = key.str.strip()
        keys.append(key.mask(key.isin([""])))
    groups = keys[0].groupby(keys, sort=False, observed=True).ngroup()
    joined = " and ".join(map(str, columns))
    return frame.assign(**{joined: groups.to_numpy()}), joined


def batches_of_pandas(frame: Any, options: _core.ReadOptions) -> Any:
    """The index is no column, unless `basket` or `item` names it."""
    named = {options.basket, options.item} - {""}
    levels = [
        name
        for name in frame.index.names
        if name is not None and str(name) in named and name not in frame.columns
    ]
    if levels:
        frame = frame.reset_index(levels)
    if frame.empty:
        raise InputError("the data frame is empty")
    long = len(named) == 2 and named <= set(map(str, frame.columns)) and not options.weight
    used = " ".join([*named, *options.where, "_weight"]).lower()
    # Of a long frame only a few columns are read. The others keep their names, which messages list.
    columns = [
        pa.nulls(len(frame)) if long and not _may_be_named(str(name), used) else _column(series)
        for name, series in frame.items()
    ]
    return pa.Table.from_arrays(columns, names=[str(name) for name in frame.columns]).to_reader()
