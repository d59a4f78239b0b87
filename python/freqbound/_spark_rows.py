"""A Spark DataFrame as rows that the library can ask about. Only bytes of counts come to the driver."""

from __future__ import annotations

import sys
from functools import partial
from typing import TYPE_CHECKING, Any

from . import _core
from ._errors import Error, InputError

if TYPE_CHECKING:
    from ._inputs import Reader
    from ._run import Run

_KEYWORDS = {"basket", "item", "keep_empty"}
_WHOLE_NUMBERS = {"byte", "short", "integer", "long"}


def _field(frame: Any, name: str, keyword: str) -> Any:
    """Letter case counts only where it tells two columns apart."""
    found = [field for field in frame.schema if field.name == name]
    found = found or [field for field in frame.schema if field.name.casefold() == name.casefold()]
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


def _grouped(frame: Any, basket: Any, item: Any) -> Any:
    from pyspark.sql import functions

    if basket == item:
        raise InputError("`basket` and `item` name the same column")
    _require_plain(basket, basket.dataType)
    key = _column(frame, basket)
    known = key.isNotNull()
    if basket.dataType.typeName() in {"string", "varchar", "char"}:
        key = functions.btrim(key, functions.lit(" \t\r\n\u00a0"))
        known = key != ""
    elif basket.dataType.typeName() in {"float", "double"}:
        known &= ~functions.isnan(key)
    lines = frame.where(known).select(key.alias("basket"), _column(frame, item).alias("item"))
    return lines.groupBy("basket").agg(functions.collect_list("item").alias("items")).select("items")


def _persist(frame: Any) -> Any:
    """Unless told, Spark caches a shuffle as 200 partitions however small, and each costs a Python task."""
    settings, name = frame.sparkSession.conf, "spark.sql.optimizer.canChangeCachedPlanOutputPartitioning"
    if settings.get(name, None) is not None:
        return frame.persist()
    settings.set(name, "true")
    try:
        return frame.persist()
    finally:
        settings.unset(name)


def _collect(frame: Any) -> list[bytes]:
    from pyspark.errors import PythonException

    try:
        return [bytes(row[0]) for row in frame.collect()]
    except PythonException as error:
        if "No module named 'freqbound" not in str(error):
            raise
        raise Error("install freqbound on Spark's executors too; docs/spark.md says how") from None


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
        from . import _spark_tasks

        for name in sorted(set(reader.given) - _KEYWORDS - {"layout"}):
            raise InputError(f"`{name}` does not apply on Spark; prepare the frame with Spark's own methods")
        self._cached = _persist(self._baskets(reader).mapInArrow(_spark_tasks.encode, _spark_tasks.PARTS))
        reports = _collect(self._cached.where("report is not null").select("report"))
        parts = self._cached.where("part is not null").select("part")
        tasks = len(reports)
        # Each task costs time and a reply, so more of them than cores are not worth having.
        if (cores := self._cores()) and tasks > cores:
            parts, tasks = parts.coalesce(cores), cores

        def ask(request: bytes, shards: int) -> list[bytes]:
            replies = parts.mapInArrow(partial(_spark_tasks.count, request), _spark_tasks.REPLIES)
            if shards:
                replies = replies.repartition(shards, "shard").mapInArrow(
                    partial(_spark_tasks.add, request), _spark_tasks.REPLIES
                )
            return _collect(replies.select("reply"))

        return _core.data_on_cluster(ask, reports, tasks, reader.options, run)

    def _baskets(self, reader: Reader) -> Any:
        """One array column. It settles the options and the label as for a frame in memory."""
        frame, options = self._frame, reader.options
        if options.layout.name not in {"auto", "long" if options.basket else "baskets"}:
            raise InputError("on Spark the data is an array column, or the columns `basket` and `item`")
        if options.basket and options.item:
            basket, item = _field(frame, options.basket, "basket"), _field(frame, options.item, "item")
            options.basket, options.item = basket.name, item.name
            kind, baskets = item.dataType, _grouped(frame, basket, item)
        elif options.basket:
            raise InputError("`basket` needs `item`")
        else:
            item = _array_field(frame, options.item)
            options.keep_empty = options.keep_empty or "keep_empty" not in reader.given
            kind, baskets = item.dataType.elementType, frame.select(_column(frame, item).alias("items"))
        _require_plain(item, kind)
        if kind.typeName() in _WHOLE_NUMBERS:
            reader.label = int
        return baskets

    def _cores(self) -> int | None:
        try:
            return int(self._frame.sparkSession.sparkContext.defaultParallelism)
        except (AttributeError, NotImplementedError):
            # Spark Connect does not tell.
            return None
