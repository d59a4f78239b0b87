"""Runs Spark's jobs, in a classic session or through Spark Connect."""

from __future__ import annotations

import re
import threading
import uuid
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import Any

from pyspark import InheritableThread
from pyspark.errors import PythonException

from ._errors import Error, InputError, StoppedError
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


def _start(frame: Any, result: Future[list[bytes]]) -> Callable[[], object]:
    """Collects on a thread that keeps the caller's job group and tags. Returns how to cancel that."""
    context, session, tag = _context(frame), frame.sparkSession, f"freqbound-{uuid.uuid4().hex}"
    tags = [tag] if context else [tag, *session.getTags()]

    def job() -> None:
        try:
            for each in tags:
                (context.addJobTag if context else session.addTag)(each)
            result.set_result([bytes(row[0]) for row in frame.collect()])
        except BaseException as error:
            result.set_exception(error)

    (InheritableThread if context else threading.Thread)(target=job, daemon=True).start()
    return partial(context.cancelJobsWithTag if context else session.interruptTag, tag)


def collect(frame: Any, run: Run) -> list[bytes]:
    """The one column of the frame. A thread that waits for Spark cannot cancel it, so another one waits."""
    result: Future[list[bytes]] = Future()
    seconds = run.time_left()
    cancel = _start(frame, result)
    try:
        if not wait([result], seconds and min(seconds, threading.TIMEOUT_MAX)).done:
            raise StoppedError("stopped at the time limit")
        return result.result()
    except PythonException as error:
        # Bad data is the same error as on one machine.
        if found := re.search(r"^freqbound\.InputError: (.*)", str(error), re.MULTILINE):
            raise InputError(found[1]) from None
        if "No module named 'freqbound" not in str(error):
            raise
        raise Error("install freqbound on Spark's executors too; docs/spark.md says how") from None
    finally:
        # Again and again, since a job that has yet to start cannot be cancelled.
        while not result.done():
            cancel()
            wait([result], 0.1)
