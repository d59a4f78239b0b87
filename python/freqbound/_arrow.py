"""Data frames as Arrow streams."""

from __future__ import annotations

import re
from typing import Any

import pyarrow as pa

from . import _core
from ._columns import column_of, is_list, readable_batches, value_type, whole
from ._errors import InputError


def batches_of(data: Any, named: str) -> Any:
    """From whatever speaks Arrow's protocols: a table, or one column."""
    if not hasattr(data, "__arrow_c_stream__"):
        data = pa.chunked_array([pa.array(data)])
    if isinstance(data, pa.ChunkedArray) or (hasattr(data, "dtype") and not hasattr(data, "columns")):
        column = data if isinstance(data, pa.ChunkedArray) else pa.chunked_array(data)
        data = column if pa.types.is_struct(column.type) else pa.table({"items": column})
    return readable_batches(pa.RecordBatchReader.from_stream(data), named)


def item_types(schema: Any, item: str) -> tuple[bool, bool]:
    """Whether a column holds lists, and whether the items are known to be integers."""
    lists = [field.type for field in schema if is_list(field.type)]
    items = [field.type for field in schema if field.name == item] if item else lists
    return bool(lists), len(items) == 1 and pa.types.is_integer(value_type(items[0]))


def _may_be_named(column: str, options: str) -> bool:
    """The library has the last word, as it ignores case and evens out spaces and accents."""
    return (
        all(word in options for word in re.findall("[a-z0-9]+", column.lower()))
        or not (column + options).isascii()
    )


def as_basket_keys(column: Any) -> Any:
    """Text that is the same for the lines of one basket, and null for a line that has none."""
    encoded = whole(column).cast(pa.large_string()).dictionary_encode()
    keys = _core.basket_keys(encoded.dictionary.to_pylist())
    return pa.array([key or None for key in keys], pa.string()).take(encoded.indices)


def with_basket_column(frame: Any, columns: list[object]) -> tuple[Any, str]:
    """Adds and names a column that numbers the combinations of these. It is blank where one of them is."""
    import pandas as pd

    keys = []
    for name in columns:
        if name not in frame.columns and name not in frame.index.names:
            raise InputError(f"`basket` names {name!r}, which is no column")
        key = pd.Series((frame[name] if name in frame.columns else frame.index.get_level_values(name)).array)
        keys.append(key if key.dtype.kind in "biumM" else as_basket_keys(column_of(key)).to_pandas())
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
        pa.nulls(len(frame)) if long and not _may_be_named(str(name), used) else column_of(series)
        for name, series in frame.items()
    ]
    return pa.Table.from_arrays(columns, names=[str(name) for name in frame.columns]).to_reader()
