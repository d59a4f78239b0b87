"""Summarize and mine a Spark DataFrame. The executors count, and the rows never come to the driver.

    summary = fb.spark.summarize(frame, min_support=0.05)

The items are in an array column (`items`, the only one, or the one that `item` names), or there is one row
for each basket and item, in the columns `basket` and `item`. Results equal those of the same rows on one
machine. It needs `pip install freqbound[spark]`, and freqbound on the executors.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _mining, _summarizing
from ._spark_rows import SparkRows

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack

    from ._keywords import Concluding, Number, Reading, Selecting, Target
    from ._sources import Summary

__all__ = ["mine", "rules", "summarize"]


def summarize(
    frame: object,
    min_support: Number | None = None,
    *,
    min_count: int | None = None,
    **options: Unpack[Reading],
) -> Summary:
    """As `freqbound.summarize` at a threshold. For reading it takes only basket, item and keep_empty."""
    if "budget" in options:
        raise TypeError("a budget summary needs the rows on one machine; on Spark give a threshold")
    with SparkRows(frame) as rows:
        return _summarizing.summarize(rows, min_support, min_count=min_count, **options)


def mine(
    frame: object,
    min_support: Number | None = None,
    *,
    target: Target = "frequent",
    quoted: bool = False,
    **options: Unpack[Selecting],
) -> pd.DataFrame:
    """As `freqbound.mine`. The executors count what cannot be derived, and the driver lists the rest."""
    with SparkRows(frame) as rows:
        return _mining.mine(rows, min_support, target=target, quoted=quoted, **options)


def rules(
    frame: object,
    min_support: Number | None = None,
    *,
    min_confidence: Number | None = None,
    quoted: bool = False,
    **options: Unpack[Concluding],
) -> pd.DataFrame:
    """As `freqbound.rules`."""
    with SparkRows(frame) as rows:
        return _mining.rules(rows, min_support, min_confidence=min_confidence, quoted=quoted, **options)
