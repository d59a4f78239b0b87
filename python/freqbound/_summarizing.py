"""Making a summary of data."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _core
from ._data import as_data, warn_of_rounded_share
from ._errors import InputError
from ._inputs import Reader
from ._options import Keywords, queries
from ._run import Run
from ._sources import Summary

if TYPE_CHECKING:
    import os
    from collections.abc import Iterable

    from typing_extensions import Unpack

    from ._keywords import Number, Reading


def summarize(
    data: object,
    min_support: Number | None = None,
    *,
    min_count: int | None = None,
    budget: int | None = None,
    workload: str | Iterable[str] | os.PathLike[str] | None = None,
    min_item_count: int | None = None,
    **options: Unpack[Reading],
) -> Summary:
    """Mine a compact summary that can stand in for the data.

    An itemset is frequent in at least the share `min_support` of the rows (0.05, "5%" or a Fraction), or in
    at least `min_count` rows. See `read` for the data and other keywords.

    With `budget` instead, it stores at most that many itemsets: those that narrow bounds most, even if rare.
    `workload` has queries like those to come, or is a Path of them. Items in fewer than `min_item_count` rows
    (default 5) are neither named nor stored.
    """
    if budget is not None:
        if min_support is not None or min_count is not None:
            raise InputError("give a threshold or a budget, not both")
        return _within_budget(data, Keywords(options, budget=budget, min_item_count=min_item_count), workload)
    if workload is not None or min_item_count is not None:
        raise InputError("workload and min_item_count need a budget")
    keywords = Keywords(options, min_support=min_support, min_count=min_count)
    with Run(keywords) as run:
        reader = Reader(keywords, run)
        threshold = keywords.fill(_core.Threshold)
        keywords.finish()
        threshold.validate()
        reader.spill_by_default()
        rows = as_data(data, reader)
        warn_of_rounded_share(min_support, rows.rows, run)
        return Summary(_core.summarize(rows._native, threshold, run), run.inputs)


def _within_budget(data: object, keywords: Keywords, workload: object) -> Summary:
    with Run(keywords) as run:
        reader = Reader(keywords, run)
        budget = keywords.fill(_core.SummaryBudget)
        keywords.finish()
        budget.validate()
        if workload is not None:
            run.reading(None if isinstance(workload, str) else workload)
            if not (asked := queries(workload)):
                raise InputError("the workload has no queries")
            budget.workload = asked
        return Summary(_core.summarize_within(as_data(data, reader)._native, budget, run), run.inputs)
