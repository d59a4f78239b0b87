"""What Spark's executors run: each function maps the Arrow batches of one partition to others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa

from . import _core
from ._arrow import as_basket_keys
from ._columns import whole
from ._options import Keywords
from ._run import Run

PARTS = "part binary, report binary"
REPLIES = "shard long, reply binary"

# In items and rows. It bounds the memory of a task, however large its partition is.
_PART_SIZE = 1 << 22
# A small job's reports carry the counts of their items, which saves a pass.
_PARTITIONS_WITH_ITEMS = 16
_MOST_ITEMS_IN_REPORT = 50_000


def _task() -> tuple[int, Run]:
    from pyspark import TaskContext

    task: Any = TaskContext.get()
    return task.partitionId(), Run(Keywords({"threads": task.cpus(), "quiet": True}))


def _binary(**columns: bytes | None) -> Any:
    return pa.record_batch({name: pa.array([value], pa.binary()) for name, value in columns.items()})


def _replies(replies: list[bytes]) -> Any:
    return pa.record_batch({"shard": range(len(replies)), "reply": pa.array(replies, pa.binary())})


def _gathered(batches: Iterable[Any]) -> Iterator[Any]:
    held, size = [], 0
    for batch in batches:
        held.append(batch)
        size += batch.num_rows + len(batch.column(0).values)
        if size >= _PART_SIZE:
            yield pa.Table.from_batches(held)
            held, size = [], 0
    if size:
        yield pa.Table.from_batches(held)


def respell(keys: list[str], batches: Iterable[Any]) -> Iterator[Any]:
    """From lines to lines whose keys Spark can group as one machine would."""
    for batch in batches:
        columns = [
            as_basket_keys(column).cast(column.type) if name in keys else column
            for name, column in zip(batch.schema.names, batch.columns, strict=True)
        ]
        yield pa.record_batch(columns, batch.schema.names)


def _as_lines(baskets: Any, item: str) -> Any:
    """Each basket also gets a line with no item, so that an empty one is counted."""
    lists = whole(baskets.column(0))
    numbers = pa.concat_arrays([pa.array(range(len(lists)), pa.int64()), lists.value_parent_indices()])
    items = pa.concat_arrays([pa.nulls(len(lists), lists.type.value_type), lists.flatten()])
    return pa.table({f"basket of {item}": numbers, item: items})


def encode(item: str | None, batches: Iterable[Any]) -> Iterator[Any]:
    """From baskets to PARTS. If they were grouped from lines, `item` names the column of their items."""
    partition, run = _task()
    options = _core.ReadOptions()
    options.keep_empty = True
    encoder = _core.PartEncoder()
    for table in _gathered(batches):
        rows = table
        # Text such as NULL means no item on a line, though not in a list.
        if item is not None and not pa.types.is_integer(table.schema.types[0].value_type):
            rows = _as_lines(table, item)
            options.basket, options.item = rows.column_names
        baskets = _core.read_arrow(rows.__arrow_c_stream__(), options, run)
        yield _binary(part=encoder.encode(baskets, run), report=None)
    most_items = _MOST_ITEMS_IN_REPORT if partition < _PARTITIONS_WITH_ITEMS else 0
    yield _binary(part=None, report=encoder.report(most_items))


def count(request: bytes, batches: Iterable[Any]) -> Iterator[Any]:
    """From parts to REPLIES."""
    _, run = _task()
    responder = _core.Responder(request)
    for batch in batches:
        for part in batch.column(0):
            responder.count(part.as_buffer(), run)
    yield _replies(responder.replies())


def add(request: bytes, batches: Iterable[Any]) -> Iterator[Any]:
    """From all the REPLIES of some shards to one."""
    responder = _core.Responder(request)
    for batch in batches:
        for reply in batch.column("reply"):
            responder.add(reply.as_py())
    yield _replies([responder.total()])
