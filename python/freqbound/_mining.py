"""Itemsets and association rules."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from . import _core
from ._answers import records
from ._data import as_data, warn_of_rounded_share
from ._errors import InputError
from ._inputs import Label, Reader
from ._listings import is_itemsets
from ._opening import open_summary
from ._options import Keywords, choice, converted, is_path, path_bytes, whole
from ._run import Run
from ._sources import Summary

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack

    from ._keywords import Concluding, FilePath, Number, Selecting, Target


def _open(
    source: Any, keywords: Keywords, run: Run
) -> tuple[_core.Data | _core.Summary, _core.Selection, Label]:
    """Takes all the keywords that are left, and only then reads."""
    reader = Reader(keywords, run)
    min_support = keywords.peek("min_support")
    listed = keywords.given(_core.ListingOptions)
    listing = keywords.fill(_core.ListingOptions)
    selection = keywords.fill(_core.Selection, "threshold")
    selection.threshold = keywords.fill(_core.Threshold)
    keywords.finish()
    label: Label = str
    if "layout" not in reader.given and (is_path(source) or is_itemsets(source)):
        source, label = open_summary(source, listing, listed, run) or (source, label)
    elif listed:
        raise InputError(f"`{listed[0]}` is for another miner's output; see `load`")
    if isinstance(source, Summary):
        for name in reader.given:
            raise InputError(f"`{name}` needs the data, and a summary has only counts")
        run.reading(*source._inputs)
        warn_of_rounded_share(min_support, source.rows, run)
        return source._native, selection, label
    selection.validate()
    reader.spill_by_default()
    data = as_data(source, reader)
    warn_of_rounded_share(min_support, data.rows, run)
    return data._native, selection, data._label


def _target(word: str) -> _core.Target:
    return converted("target", word, choice(_core.Target))


def _rule_options(
    options: Mapping[str, object], min_support: object, min_confidence: object
) -> tuple[Keywords, _core.RuleOptions]:
    keywords = Keywords(options, min_support=min_support, min_confidence=min_confidence)
    concluding = keywords.fill(_core.RuleOptions)
    concluding.validate()
    return keywords, concluding


def mine(
    source: object,
    min_support: Number | None = None,
    *,
    target: Target = "frequent",
    quoted: bool = False,
    **options: Unpack[Selecting],
) -> pd.DataFrame:
    """List itemsets, from data or a summary, with the columns support, itemsets (as in mlxtend) and count.

    Args:
        min_support: a share of the rows, such as 0.05, "5%" or a Fraction. The threshold itself passes.
        target: "frequent", "closed", "maximal", "free", "disjunction-free" or "ndi".
        quoted: spell items as a formula does, so that they can be pasted into one.
        min_count: a threshold in rows.
        top: or this many of highest count, with all that tie with the last.
        max_size: leave out results with more items.
        require, exclude: keep only results with these items; mine without these items or columns.
        max_results: more than this raises StoppedError. By default 50 million.

    See `read` for the data and other keywords.
    """
    from ._frames import itemsets_frame

    keywords, wanted = Keywords(options, min_support=min_support), _target(target)
    with Run(keywords) as run:
        native, selection, label = _open(source, keywords, run)
        found = _core.mine(native, selection, wanted, run)
        # The rows need not stay in memory while the frame is built.
        del native
        return itemsets_frame(found, None if quoted else label, run.notes)


def rules(
    source: object,
    min_support: Number | None = None,
    *,
    min_confidence: Number | None = None,
    quoted: bool = False,
    **options: Unpack[Concluding],
) -> pd.DataFrame:
    """List association rules, from data, a summary or the frame of `mine`, in mlxtend's columns and count.

    Args:
        min_confidence: a rule holds in at least this share of the rows with its antecedent (default: 0.8).
        consequent: conclude only these items, or values of these columns.
        max_consequent_size: conclude at most this many items.
        keep_redundant: keep a rule even if one with a shorter antecedent is as confident, as mlxtend does.

    The keywords of `mine` apply to the two sides of a rule together.
    """
    from ._frames import rules_frame

    keywords, concluding = _rule_options(options, min_support, min_confidence)
    with Run(keywords) as run:
        native, selection, label = _open(source, keywords, run)
        return rules_frame(
            _core.rules(native, selection, concluding, run), None if quoted else label, run.notes
        )


def count_itemsets(
    source: object,
    min_support: Number | None = None,
    *,
    target: Target = "frequent",
    **options: Unpack[Selecting],
) -> int:
    """How many itemsets `mine` would list, without listing them."""
    from decimal import Decimal

    keywords, wanted = Keywords(options, min_support=min_support), _target(target)
    with Run(keywords) as run:
        native, selection, _ = _open(source, keywords, run)
        # int() refuses text of over 4,300 digits.
        return int(Decimal(_core.count_itemsets(native, selection, wanted, run)))


def levels(
    source: object,
    min_support: Number | None = None,
    *,
    rule_depth: int | None = None,
    **options: Unpack[Selecting],
) -> pd.DataFrame:
    """Run Apriori with deduction, and show for each itemset size what the rules save.

    `rule_depth` keeps to the rules that read subsets with at most that many items less.
    """
    from ._frames import frame_of

    keywords = Keywords(options, min_support=min_support)
    depth = None if rule_depth is None else converted("rule_depth", rule_depth, whole)
    with Run(keywords) as run:
        native, selection, _ = _open(source, keywords, run)
        return frame_of(records(_core.levels(native, selection, depth, run)), ["size"], run.notes)


def write_itemsets(
    source: object,
    path: FilePath,
    min_support: Number | None = None,
    *,
    target: Target = "frequent",
    format: Literal["csv", "jsonl", "table", "fimi"] = "csv",
    **options: Unpack[Selecting],
) -> int:
    """Write what `mine` would list to a file as it is found, not holding it in memory. Returns how many."""
    keywords, wanted = Keywords(options, min_support=min_support), _target(target)
    form = None if format == "fimi" else converted("format", format, choice(_core.Format))
    with Run(keywords) as run:
        run.writing(path, "path")
        native, selection, _ = _open(source, keywords, run)
        return _core.write_itemsets(native, selection, wanted, form, path_bytes(path), run)


def write_rules(
    source: object,
    path: FilePath,
    min_support: Number | None = None,
    *,
    min_confidence: Number | None = None,
    format: Literal["csv", "jsonl", "table"] = "csv",
    **options: Unpack[Concluding],
) -> int:
    """Write what `rules` would list to a file as it is found. Returns how many."""
    keywords, concluding = _rule_options(options, min_support, min_confidence)
    form = converted("format", format, choice(_core.Format))
    with Run(keywords) as run:
        run.writing(path, "path")
        native, selection, _ = _open(source, keywords, run)
        return _core.write_rules(native, selection, concluding, form, path_bytes(path), run)
