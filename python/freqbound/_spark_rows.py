"""A Spark DataFrame as rows that the library can ask about. Only bytes of counts come to the driver."""

from __future__ import annotations

import sys
import unicodedata
from functools import partial
from typing import TYPE_CHECKING, Any

from . import _core
from ._errors import InputError

if TYPE_CHECKING:
    from ._inputs import Reader
    from ._run import Run

_KEYWORDS = {"basket", "item", "keep_empty"}
_TEXT = {"string", "varchar", "char"}
_WHOLE_NUMBERS = {"byte", "short", "integer", "long"}


def _folded(name: str) -> list[str]:
    return unicodedata.normalize("NFC", name).casefold().split()


def _field(frame: Any, name: str, keyword: str) -> Any:
    """Letter case, spaces and the form of accents count only where they tell two columns apart."""
    found = [field for field in frame.schema if field.name == name]
    found = found or [field for field in frame.schema if _folded(field.name) == _folded(name)]
    if len(found) != 1:
        raise InputError(f"`{keyword}`: {name!r} must name one of the columns {', '.join(frame.columns)}")
    return found[0]


def _array_field(frame: Any, item: str) -> Any:
    arrays = [field for field in frame.schema if field.dataType.typeName() == "array"]
    if item:
        arrays = [field for field in arrays if field == _field(frame, item, "item")]
    elif len(arrays) > 1:
        arrays = [field for field in arrays if field.name == "items"] or arrays
    if len(arrays) != 1:
        raise InputError(
            "name an array column of items with `item`; or, for one row to each basket and item, give both "
            f"`basket` and `item`. The columns are {', '.join(frame.columns)}"
        )
    return arrays[0]


def _column(frame: Any, field: Any) -> Any:
    return frame["`" + field.name.replace("`", "``") + "`"]


def _require_plain(field: Any, kind: Any) -> None:
    from pyspark.sql.types import AtomicType, NullType

    if not isinstance(kind, AtomicType | NullType):
        raise InputError(f"the column {field.name} holds {kind.simpleString()}; use text or numbers")


def _basket_key(frame: Any, field: Any) -> Any:
    """Text, unless the column can spell each key in only one way."""
    _require_plain(field, field.dataType)
    key, kind = _column(frame, field), field.dataType.typeName()
    # Adding 0 makes -0 plain.
    return (
        (key + 0).cast("string")
        if kind in {"float", "double"}
        else key.cast("string")
        if kind in _TEXT
        else key
    )


def _nullable(schema: Any) -> Any:
    from pyspark.sql.types import StructField, StructType

    return StructType([StructField(field.name, field.dataType) for field in schema])


def _grouped(frame: Any, basket: list[Any], item: Any) -> Any:
    from pyspark.sql import functions

    from . import _spark_tasks

    if item in basket:
        raise InputError("`basket` and `item` name the same column")
    keys = {f"key{i}": _basket_key(frame, field) for i, field in enumerate(basket)}
    lines = frame.select(*(key.alias(name) for name, key in keys.items()), _column(frame, item).alias("item"))
    if texts := [name for name in keys if lines.schema[name].dataType.typeName() in _TEXT]:
        lines = lines.mapInArrow(partial(_spark_tasks.respell, texts), _nullable(lines.schema))
    grouped = lines.dropna(subset=list(keys)).groupBy(*keys)
    return grouped.agg(functions.collect_list("item").alias("items")).select("items")


class SparkRows:
    """A context manager, which frees what it has cached."""

    def __init__(self, frame: Any) -> None:
        if "pyspark.sql" not in sys.modules or not hasattr(frame, "mapInArrow"):
            raise TypeError(f"expected a Spark DataFrame, not {type(frame).__name__}")
        self._frame = frame
        self._cached: Any = None

    def __enter__(self) -> SparkRows:
        return self

    def __exit__(self, *_: object) -> None:
        if self._cached is not None:
            self._cached.unpersist()

    def __freqbound_read__(self, reader: Reader, run: Run) -> _core.Data:
        from . import _spark_jobs, _spark_tasks

        for name in sorted(set(reader.given) - _KEYWORDS - {"layout"}):
            raise InputError(f"`{name}` does not apply on Spark; prepare the frame with Spark's own methods")
        baskets = self._baskets(reader)
        encode = partial(_spark_tasks.encode, reader.options.item if reader.options.basket else None)
        self._cached = _spark_jobs.persist(baskets.mapInArrow(encode, _spark_tasks.PARTS))
        reports = _spark_jobs.collect(self._cached.where("report is not null").select("report"), run)
        parts = self._cached.where("part is not null").select("part")
        tasks = len(reports)
        # Each task costs time and a reply, so more of them than cores are not worth having.
        if (cores := _spark_jobs.cores(parts)) and tasks > cores:
            parts, tasks = parts.coalesce(cores), cores

        def ask(request: bytes, shards: int) -> list[bytes]:
            replies = parts.mapInArrow(partial(_spark_tasks.count, request), _spark_tasks.REPLIES)
            if shards:
                replies = replies.repartition(shards, "shard").mapInArrow(
                    partial(_spark_tasks.add, request), _spark_tasks.REPLIES
                )
            return _spark_jobs.collect(replies.select("reply"), run)

        return _core.data_on_cluster(ask, reports, tasks, reader.options, run)

    def _baskets(self, reader: Reader) -> Any:
        """One array column. It settles the options and the label as for a frame in memory."""
        frame, options = self._frame, reader.options
        names = reader.basket_columns or ([options.basket] if options.basket else [])
        if options.layout.name not in {"auto", "long" if names else "baskets"}:
            raise InputError("on Spark the data is an array column, or the columns `basket` and `item`")
        if options.layout.name == "auto":
            arrays = any(field.dataType.typeName() == "array" for field in frame.schema)
            _core.refuse_saved_results("the Spark data frame", frame.columns, arrays)
        if names:
            if not options.item:
                raise InputError("`basket` needs `item`")
            basket = [_field(frame, str(name), "basket") for name in names]
            item = _field(frame, options.item, "item")
            options.basket, options.item = " and ".join(field.name for field in basket), item.name
            kind, baskets = item.dataType, _grouped(frame, basket, item)
        else:
            item = _array_field(frame, options.item)
            options.keep_empty = options.keep_empty or "keep_empty" not in reader.given
            kind, baskets = item.dataType.elementType, frame.select(_column(frame, item).alias("items"))
        _require_plain(item, kind)
        if kind.typeName() in _WHOLE_NUMBERS:
            reader.label = int
        return baskets
