"""Making and opening sources, and the commands that take a source of any kind."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import reduce
from typing import TYPE_CHECKING, Any, overload

from . import _core
from ._data import Data, as_data, read
from ._errors import InputError
from ._inputs import Reader
from ._options import Keywords, is_path, path_bytes, queries
from ._run import Run
from ._sources import Facts, Source, Summary

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from typing_extensions import Unpack

    from ._answers import Answer, ProofCheck, Verdict
    from ._frames import Answers
    from ._keywords import Bounding, Checking, FilePath, Listing, Number, Reading, Running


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
        return Summary(_core.summarize(as_data(data, reader)._native, threshold, run))


def _within_budget(data: object, keywords: Keywords, workload: object) -> Summary:
    with Run(keywords) as run:
        reader = Reader(keywords, run)
        budget = keywords.fill(_core.SummaryBudget)
        keywords.finish()
        budget.validate()
        if workload is not None:
            if not (asked := queries(workload)):
                raise InputError("the workload has no queries")
            budget.workload = asked
        return Summary(_core.summarize_within(as_data(data, reader)._native, budget, run))


def _through_file(name: str, write: Callable[[Any], object], options: Mapping[str, Any]) -> Source:
    from pathlib import Path
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        write(Path(folder) / name)
        return load(Path(folder) / name, **{**options, "quiet": True})


def _load_again(name: str, content: bytes) -> Source:
    return _through_file(name, lambda path: path.write_bytes(content), {})


def _open_facts(path: bytes, run: Run) -> Source:
    from pathlib import Path

    native = _core.open_source(path, run)
    file = Path(os.fsdecode(path))
    # A pickle holds the content, as the file may change. A release refers to other files, so it cannot.
    if file.is_file() and file.suffix.lower() != ".toml":
        return Source(native, (_load_again, (file.name, file.read_bytes())))
    return Source(native, (load, (file.absolute(),)))


def open_summary(path: bytes, listing: _core.ListingOptions, listed: list[str], run: Run) -> Summary | None:
    """None unless this is a summary or another miner's output. `listed` names the keywords given on that."""
    if _core.is_summary_file(path):
        for name in listed:
            raise InputError(f"`{name}` does not apply to a summary, which records its own")
        return Summary(_core.load_summary(path, run))
    if not _core.is_facts_file(path) and (listed or _core.is_listing_file(path)):
        return Summary(_core.import_listing(path, listing, run))
    return None


def load(source: object, **options: Unpack[Listing]) -> Summary | Any:
    """Open a summary or another miner's output as a Summary, and any other file of facts as a Source.

    Another miner's output is a path, or a DataFrame from mlxtend. It needs what it does not record: `rows`,
    `source_min_count`, `source_kind` ("frequent" or "closed") and, if two readings fit, `source_unit`.
    """
    if hasattr(source, "to_csv"):
        frame: Any = source
        return _through_file("itemsets.csv", lambda path: frame.to_csv(path, index=False), options)
    keywords = Keywords(options)
    with Run(keywords) as run:
        listed = keywords.given(_core.ListingOptions)
        listing = keywords.fill(_core.ListingOptions)
        keywords.finish()
        path = path_bytes(source)
        return open_summary(path, listing, listed, run) or _open_facts(path, run)


def as_source(source: object, options: Mapping[str, Any]) -> Source:
    if isinstance(source, Source):
        return source
    if isinstance(source, Mapping):
        return Facts(source)
    if isinstance(source, list | tuple) and source:
        return reduce(Source.with_, source[1:], as_source(source[0], options))
    if hasattr(source, "to_json") and {"query", "lower", "upper"} <= set(getattr(source, "columns", ())):
        return _earlier_answers(source)
    if not is_path(source):
        raise TypeError(f"expected a summary, facts or a path, not {type(source).__name__}")
    return load(source, quiet=options.get("quiet", False))


def _earlier_answers(frame: Any) -> Source:
    import json

    # The json module keeps every digit of a float, which pandas does not.
    kept = frame[["query", "unit", "lower", "upper", "status"]].astype(object)
    lines = "".join(json.dumps(record) + "\n" for record in kept.where(kept.notna(), None).to_dict("records"))
    return _load_again("answers.jsonl", lines.encode())


@overload
def bound(source: object, query: str, **options: Unpack[Bounding]) -> Answer: ...  # type: ignore[overload-overlap]
@overload
def bound(
    source: object, query: Iterable[str] | os.PathLike[str], **options: Unpack[Bounding]
) -> Answers: ...
def bound(
    source: object, query: Iterable[str] | os.PathLike[str], **options: Unpack[Bounding]
) -> Answer | Answers:
    """`Source.bound` on a Source, a path or a mapping of facts."""
    return as_source(source, options).bound(query, **options)


def check(source: object, **options: Unpack[Checking]) -> Verdict:
    """`Source.check` on a Source, a path or a mapping of facts."""
    return as_source(source, options).check(**options)


def verify(proof: FilePath, source: object, **options: Unpack[Running]) -> ProofCheck:
    """`Source.verify` on a Source, a path or a mapping of facts."""
    return as_source(source, options).verify(proof, **options)


def info(source: object, **options: Unpack[Reading]) -> dict[str, Any]:
    """How data is read and what it holds, or what a summary or a source of facts holds."""
    if is_path(source) and (_core.is_summary_file(path := path_bytes(source)) or _core.is_facts_file(path)):
        source = as_source(source, options)
    return (source if isinstance(source, Source | Data) else read(source, **options)).info()
