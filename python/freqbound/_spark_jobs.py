"""Runs Spark's jobs, in a classic session or through Spark Connect."""

from __future__ import annotations

import threading
import uuid
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any

from pyspark import InheritableThread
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


def _tagging(frame: Any) -> tuple[Callable[[str], None], Callable[[str], object]]:
    """How to tag this thread's jobs, and how to cancel those with a tag."""
    context, session = _context(frame), frame.sparkSession
    return (
        (context.addJobTag, context.cancelJobsWithTag) if context else (session.addTag, session.interruptTag)
    )


def collect(frame: Any, run: Run) -> list[bytes]:
    """The one column of the frame. A thread that waits for Spark cannot cancel it, so another one waits."""
    add_tag, cancel = _tagging(frame)
    tag = f"freqbound-{uuid.uuid4().hex}"
    result: Future[list[bytes]] = Future()

    def job() -> None:
        try:
            add_tag(tag)
            result.set_result([bytes(row[0]) for row in frame.collect()])
        except BaseException as error:
            result.set_exception(error)

    seconds = run.time_left()
    InheritableThread(job, session=frame.sparkSession, daemon=True).start()
    try:
        if not wait([result], seconds and min(seconds, threading.TIMEOUT_MAX)).done:
            raise StoppedError("stopped at the time limit")
        return result.result()
    except PythonException as error:
        if "No module named 'freqbound" not in str(error):
            raise
        raise Error("install freqbound on Spark's executors too; docs/spark.md says how") from None
    finally:
        # Again and again, since a job that has yet to start cannot be cancelled.
        while not result.done():
            cancel(tag)
            wait([result], 0.1)
