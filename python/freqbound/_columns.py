"""Columns of pandas and Arrow, in the Arrow types that the library reads."""

from __future__ import annotations

import re
from typing import Any

import pyarrow as pa

from . import _core
from ._errors import InputError

_UNNAMED_INDEX = re.compile(r"__index_level_\d+__")


def is_list(kind: Any) -> bool:
    return bool(pa.types.is_nested(kind) and hasattr(kind, "value_type"))


def value_type(kind: Any) -> Any:
    """The type of the values in a list or a dictionary."""
    return value_type(kind.value_type) if is_list(kind) or pa.types.is_dictionary(kind) else kind


def _needs_text(kind: Any) -> bool:
    """Periods, intervals, durations and the like would be read as bare numbers, if at all."""
    kind = value_type(kind)
    unread = (pa.types.is_duration, pa.types.is_time, pa.types.is_float16)
    return isinstance(kind, pa.BaseExtensionType) or any(test(kind) for test in unread)


def _as_text(series: Any) -> Any:
    """Each value as pandas prints it."""
    text = series.astype("string")
    # pandas leaves the time out only if every value is in whole days, which may differ between batches.
    if series.dtype.kind == "m":
        text = text.str.replace(r" \+?00:00:00$", "", regex=True)
    return whole(pa.array(text, pa.large_string(), from_pandas=True))


def whole(column: Any) -> Any:
    return column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column


def _readable(column: Any) -> Any:
    if not _needs_text(column.type):
        return column
    if pa.types.is_dictionary(column.type):
        return pa.DictionaryArray.from_arrays(column.indices, _readable(column.dictionary))
    if is_list(column.type):
        from pyarrow import compute

        ends = compute.cumulative_sum(compute.list_value_length(column).fill_null(0).cast("int64"))
        offsets = pa.concat_arrays([pa.array([0]), ends])
        return pa.LargeListArray.from_arrays(offsets, _readable(column.flatten()))
    return _as_text(column.to_pandas())


def _readable_type(kind: Any) -> Any:
    if not _needs_text(kind):
        return kind
    if pa.types.is_dictionary(kind):
        return pa.dictionary(kind.index_type, pa.large_string())
    return pa.large_list(_readable_type(kind.value_type)) if is_list(kind) else pa.large_string()


def readable_batches(batches: Any, named: str) -> Any:
    """As the pandas frame that they were saved from would be read. `named` has the columns in the options."""
    if b"pandas." in batches.schema.remove_metadata().serialize().to_pybytes():
        import pandas as pd

        # Arrow learns pandas' own types when it first meets one, and looks them up as it takes a stream.
        pa.array(pd.PeriodIndex([], freq="D").array)
        batches = pa.RecordBatchReader.from_stream(batches)
    fields = {
        place: field.with_type(_readable_type(field.type)).remove_metadata()
        for place, field in enumerate(batches.schema)
        if field.name in named or not _UNNAMED_INDEX.fullmatch(field.name)
    }
    if [field.type for field in fields.values()] == batches.schema.types:
        return batches
    schema = pa.schema(fields.values())
    converted = (
        pa.RecordBatch.from_arrays([_readable(batch.column(place)) for place in fields], schema=schema)
        for batch in batches
    )
    return pa.RecordBatchReader.from_batches(schema, converted)


def _refuse_text_among_lists(series: Any) -> None:
    """Arrow takes text for a list of its letters. It may be one item or several, so it is not guessed at."""
    if (place := _core.first_text(series.to_numpy(object))) is not None:
        value = series.iloc[place]
        raise InputError(
            f"the column {series.name} mixes lists with values of type {type(value).__name__}, such as "
            f"{value!r:.40} at index {series.index[place]}; make every basket a list, even of one item"
        )


def column_of(series: Any) -> Any:
    import pandas as pd

    if isinstance(series.dtype, pd.CategoricalDtype):
        # Each category is converted once, not once a row.
        codes = series.cat.codes.to_numpy()
        categories = whole(column_of(pd.Series(series.cat.categories, name=series.name)))
        return pa.DictionaryArray.from_arrays(codes, categories, mask=codes < 0)
    if isinstance(series.dtype, pd.SparseDtype):
        series = series.sparse.to_dense()
    try:
        column = pa.array(series, from_pandas=True)
    except (pa.ArrowException, OverflowError):
        if not series.map(pd.api.types.is_list_like).any():
            return _as_text(series)
        _refuse_text_among_lists(series)
        try:
            column = pa.array(series.map(list, na_action="ignore"), from_pandas=True)
        except (pa.ArrowException, TypeError):
            raise InputError(f"the column {series.name} mixes kinds of values; pass it as a list") from None
    if not is_list(column.type):
        return _as_text(series) if _needs_text(column.type) else column
    if series.dtype == object:
        _refuse_text_among_lists(series)
    return _readable(whole(column)) if _needs_text(column.type) else column
