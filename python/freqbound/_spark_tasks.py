"""What Spark's executors run: each function maps the Arrow batches of one partition to others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa

from . import _core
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


def encode(batches: Iterable[Any]) -> Iterator[Any]:
    """From baskets to PARTS."""
    partition, run = _task()
    options = _core.ReadOptions()
    options.keep_empty = True
    encoder = _core.PartEncoder()
    for table in _gathered(batches):
        baskets = _core.read_arrow(table.__arrow_c_stream__(), options, run)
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
