"""Frames of itemsets, from `mine` or mlxtend, as a source: in pandas, polars, Arrow or a Parquet file."""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING, Any

from . import _core
from ._options import is_path, path_bytes
from ._parquet import parquet_file

if TYPE_CHECKING:
    from ._inputs import Label
    from ._run import Run

_SETS = ("itemsets", "itemset")
_MEASURES = ("count", "support")
_NUMBERS = ("max_size", "itemsets", "total_count")


def _column_names(source: Any) -> Any:
    if is_path(source):
        file = parquet_file(path_bytes(source))
        return () if file is None else file.schema_arrow.names
    if hasattr(type(source), "collect_schema"):
        return source.collect_schema()
    if hasattr(type(source), "column_names"):
        return source.column_names
    return source.columns if hasattr(type(source), "to_csv") and hasattr(type(source), "columns") else ()


def is_itemsets(source: Any) -> bool:
    names = _column_names(source)
    return any(name in names for name in _SETS) and any(name in names for name in _MEASURES)


def record_attrs(record: _core.ListingRecord, *, quoted: bool) -> dict[str, object]:
    """What a frame keeps in attrs["listing"]. pandas saves it to Parquet as JSON."""
    numbers = {name: getattr(record, name) for name in _NUMBERS}
    return {"kind": record.kind.name, "omits": record.omits.name, **numbers, "quoted": quoted}


def _record(attrs: dict[str, Any]) -> _core.ListingRecord | None:
    if not {"rows", "min_count", "listing"} <= attrs.keys():
        return None
    record, kept = _core.ListingRecord(), attrs["listing"]
    record.rows, record.min_count = attrs["rows"], attrs["min_count"]
    record.kind, record.omits = _core.SourceKind[kept["kind"]], _core.Omits[kept["omits"]]
    for name in _NUMBERS:
        setattr(record, name, kept[name])
    return record


def _contents(source: Any) -> tuple[list[Any], dict[str, Any], dict[str, Any]]:
    """The cells of the itemsets, the other columns that matter as Arrow, and the frame's attrs."""
    import pyarrow as pa

    from ._columns import column_of

    names = _column_names(source)
    sets = next(name for name in _SETS if name in names)
    others = [name for name in (*_MEASURES, "omits") if name in names]
    if hasattr(type(source), "to_csv"):
        # On a copy, so that the user's frame does not keep the sets that are built.
        return source[sets].copy().tolist(), {name: column_of(source[name]) for name in others}, source.attrs
    if is_path(source):
        source = parquet_file(path_bytes(source)).read()
    table = pa.table(source.collect() if hasattr(source, "collect") else source)
    attrs = json.loads((table.schema.metadata or {}).get(b"PANDAS_ATTRS", "{}"))
    attrs = attrs or (table.schema.pandas_metadata or {}).get("attributes", {})
    return table[sets].to_pylist(), {name: table[name] for name in others}, attrs


def _has_lost_rows(source: Any) -> bool:
    """A filter leaves gaps in the numbers of pandas' rows."""
    index: Any = source.index if hasattr(type(source), "to_csv") else ()
    return len(index) > 0 and index.dtype.kind == "i" and bool(index.max() >= len(index))


def import_itemsets(source: Any, options: _core.ListingOptions, run: Run) -> tuple[_core.Summary, Label]:
    """The summary, and a function from the name of an item to what the frame calls it."""
    run.reading(source)
    cells, columns, attrs = _contents(source)
    texts = {name: column.cast("string").fill_null("").to_pylist() for name, column in columns.items()}
    listed = _core.ListedItemsets()
    name = os.fsencode(source).decode(errors="replace") if is_path(source) else "the frame of itemsets"
    listed.name, listed.record = name, _record(attrs)
    listed.counts, listed.supports, listed.omits = (texts.get(key, []) for key in (*_MEASURES, "omits"))
    # A frame that was read from a CSV has each itemset as text. The command's own spell their items.
    printed = any(isinstance(cell, str) for cell in cells)
    quoted = attrs.get("listing", {}).get("quoted", "itemsets" not in _column_names(source))
    listed.spelt, listed.filtered = printed or quoted, _has_lost_rows(source)
    labels: dict[str, object] = {}

    def name_items(items: list[object]) -> list[str]:
        names = list(map(str, items))
        labels.update(() if listed.spelt else zip(names, items, strict=True))
        return names

    sets = ([cell] for cell in cells) if printed else cells
    return _core.import_itemsets(listed, sets, name_items, options, run), lambda item: labels.get(item, item)
