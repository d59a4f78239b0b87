"""Runs Spark's jobs, in a classic session or through Spark Connect."""

from __future__ import annotations

import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pyspark.errors import PythonException

from ._errors import Error, StoppedError
from ._run import Run

_MERGES_CACHED_PARTITIONS = "spark.sql.optimizer.canChangeCachedPlanOutputPartitioning"


def _context(frame: Any) -> Any:
    """None under Spark Connect."""
    try:
        return frame.sparkSession.sparkContext
    except (AttributeError, NotImplementedError):
        return None


def cores(frame: Any) -> int | None:
    context = _context(frame)
    return context and int(context.defaultParallelism)


def persist(frame: Any) -> Any:
    """Unless told, Spark caches a shuffle as 200 partitions however small, and each costs a Python task."""
    settings = frame.sparkSession.conf
    if settings.get(_MERGES_CACHED_PARTITIONS, None) is not None:
        return frame.persist()
    settings.set(_MERGES_CACHED_PARTITIONS, "true")
    try:
        return frame.persist()
    finally:
        settings.unset(_MERGES_CACHED_PARTITIONS)


@contextmanager
def _cancelled_after(frame: Any, seconds: float | None) -> Iterator[None]:
    if seconds is None:
        yield
        return
    context, session, tag = _context(frame), frame.sparkSession, f"freqbound-{uuid.uuid4().hex}"
    add, cancel, remove = (
        (context.addJobTag, context.cancelJobsWithTag, context.removeJobTag)
        if context
        else (session.addTag, session.interruptTag, session.removeTag)
    )
    done, late = threading.Event(), threading.Event()

    def watch() -> None:
        wait = min(seconds, threading.TIMEOUT_MAX)
        # Again and again, since a job that has yet to start cannot be cancelled.
        while not done.wait(wait):
            late.set()
            cancel(tag)
            wait = 0.1

    add(tag)
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    except Exception:
        if late.is_set():
            raise StoppedError("stopped at the time limit") from None
        raise
    finally:
        done.set()
        remove(tag)


def collect(frame: Any, run: Run) -> list[bytes]:
    """The one column of the frame."""
    try:
        with _cancelled_after(frame, run.time_left()):
            return [bytes(row[0]) for row in frame.collect()]
    except PythonException as error:
        if "No module named 'freqbound" not in str(error):
            raise
        raise Error("install freqbound on Spark's executors too; docs/spark.md says how") from None
