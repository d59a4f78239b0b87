"""Times freqbound.spark beside MLlib's FPGrowth on one local Spark, and how it grows with the rows."""

import argparse
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import harness
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

ROWS = 1_000_000
FILES = 2
#: With "~", a fiftieth of the entries are dropped at random, so that few rows repeat.
COMPARED = [
    ("connect", 0.8),
    ("connect", 0.7),
    ("connect", 0.6),
    ("connect~", 0.8),
    ("mushroom", 0.1),
    ("mushroom", 0.05),
    ("mushroom~", 0.1),
    ("retail", 0.005),
    ("retail", 0.001),
]
SUMMARIZED = [("connect", 0.05), ("connect~", 0.6), ("retail~", 0.001)]
Result = TypeVar("Result")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    harness.add_common_arguments(parser)


def repeated(args: argparse.Namespace, name: str, rows: int, scratch: Path) -> Path | None:
    """The data set, repeated to this many rows, as a folder of Parquet files."""
    folder = scratch / f"{name}-{rows}"
    source = harness.plain_file(args.data, name.rstrip("~") + ".dat", scratch)
    if source is None or folder.exists():
        return source and folder
    folder.mkdir()
    lines = source.read_text().splitlines()
    baskets = pa.array([list(map(int, line.split())) for line in lines], pa.list_(pa.int32()))
    random = np.random.default_rng(1)
    step = ROWS // FILES
    for first in range(0, rows, step):
        part = baskets.take(np.arange(first, first + step) % len(baskets))
        if name.endswith("~"):
            kept = random.random(len(part.values)) >= 0.02
            ends = np.concatenate([[0], np.cumsum(kept, dtype=np.int32)])[part.offsets.to_numpy()]
            part = pa.ListArray.from_arrays(ends.astype(np.int32), pc.filter(part.values, kept))
        pq.write_table(pa.table({"items": part}), folder / f"{first}.parquet")
    return folder


def best_of(repeat: int, job: Callable[[], Result]) -> tuple[float, Result]:
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - start)
    return min(times), result


def with_mllib(frame: Any, support: float) -> tuple[int, int]:
    """The number of itemsets and the sum of their counts. They are not even brought to the driver."""
    from pyspark.ml.fpm import FPGrowth

    found = FPGrowth(minSupport=support).fit(frame).freqItemsets
    return tuple(found.selectExpr("count(*)", "sum(freq)").first())


def with_freqbound(frame: Any, support: float) -> tuple[int, int]:
    import freqbound as fb

    found = fb.spark.mine(frame, support, quiet=True)
    return len(found), int(found["count"].sum())


def compare(args: argparse.Namespace, spark: Any, scratch: Path) -> None:
    harness.print_header("Data", "Support", "Itemsets", "Our s", "MLlib s", "Ratio")
    warm = False
    for name, support in COMPARED:
        if not re.search(args.only, f"spark {name} {support}") or not (
            folder := repeated(args, name, ROWS, scratch)
        ):
            continue
        frame = spark.read.parquet(str(folder))
        if not warm:
            warm = with_mllib(frame, 0.95) == with_freqbound(frame, 0.95)
        ours, found = best_of(args.repeat, partial(with_freqbound, frame, support))
        theirs, expected = best_of(args.repeat, partial(with_mllib, frame, support))
        if found != expected:
            raise harness.WrongAnswerError(f"{name} {support}: we give {found}, and MLlib gives {expected}")
        cells = [f"{found[0]:,}", f"{ours:.2f}", f"{theirs:.1f}", f"{theirs / ours:.1f}x"]
        harness.print_row(name, f"{support:.1%}", *cells)


@contextmanager
def growth_of_memory() -> Iterator[list[int]]:
    """Yields a list that gets how far this process's resident bytes have risen, every few milliseconds."""

    def resident() -> int:
        return int(Path("/proc/self/statm").read_text().split()[1]) * 4096

    start, rises, done = resident(), [0], threading.Event()

    def watch() -> None:
        while not done.wait(0.02):
            rises.append(resident() - start)

    threading.Thread(target=watch).start()
    try:
        yield rises
    finally:
        done.set()


def grow(args: argparse.Namespace, spark: Any, scratch: Path) -> None:
    import freqbound as fb
    from freqbound import _spark_jobs

    jobs: list[tuple[float, int]] = []
    collect = _spark_jobs.collect

    def timed_collect(*job: Any) -> list[bytes]:
        seconds, replies = best_of(1, lambda: collect(*job))
        jobs.append((seconds, sum(map(len, replies))))
        return replies

    _spark_jobs.collect = timed_collect
    harness.print_header(
        "Data",
        "Support",
        "Rows",
        "Itemsets",
        "s",
        "Encoding s",
        "Passes",
        "Their s",
        "MB to driver",
        "Driver +MB",
    )
    for name, support in SUMMARIZED:
        for rows in (ROWS, 10 * ROWS):
            if not re.search(args.only, f"spark growth {name} {support}") or not (
                folder := repeated(args, name, rows, scratch)
            ):
                continue
            frame = spark.read.parquet(str(folder))
            fb.spark.summarize(frame.limit(1000).repartition(2), 0.9, quiet=True)
            jobs.clear()
            with growth_of_memory() as rises:
                seconds, summary = best_of(1, partial(fb.spark.summarize, frame, support, quiet=True))
            harness.print_row(
                *(name, f"{support:.1%}", f"{rows:,}", f"{summary.itemsets:,}", f"{seconds:.1f}"),
                *(f"{jobs[0][0]:.1f}", len(jobs) - 1, f"{sum(job[0] for job in jobs[1:]):.1f}"),
                *(f"{sum(job[1] for job in jobs) / 1e6:.1f}", f"{max(rises) / 1e6:.0f}"),
            )
    _spark_jobs.collect = collect


def run(args: argparse.Namespace) -> None:
    sys.path.append(str(harness.ROOT / "tools"))
    from local_spark import local_spark

    # So that MLlib is not held back by memory.
    with harness.scratch_folder() as scratch, local_spark(harness.ROOT / "build", 4096) as spark:
        compare(args, spark, scratch)
        grow(args, spark, scratch)


if __name__ == "__main__":
    harness.main(__doc__, add_arguments, run)
