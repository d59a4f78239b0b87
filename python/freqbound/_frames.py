"""Results as pandas frames. Importing this imports pandas."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from . import _core
from ._inputs import Label
from ._listings import record_attrs
from ._set_array import SetArray


class Answers(pd.DataFrame):
    """A DataFrame of intervals, one row a query, whose `plot` draws them."""

    @property
    def _constructor(self) -> Callable[..., pd.DataFrame]:
        def construct(*arguments: Any, **keywords: Any) -> pd.DataFrame:
            frame = pd.DataFrame(*arguments, **keywords)
            return Answers(frame) if {"query", "lower", "upper"} <= set(frame.columns) else frame

        return construct

    def __repr__(self) -> str:
        # In a narrow terminal pandas would leave out the middle columns, which are the bounds.
        with pd.option_context("display.max_columns", 20):
            return super().__repr__()

    def plot(self, ax: Any = None) -> Any:  # type: ignore[override]
        """Draw each interval, and return the matplotlib Axes: one, or two if counts and shares are mixed."""
        from ._plot import plot_intervals

        return plot_intervals(self, ax)


def frame_of(records: list[dict[str, Any]], columns: Sequence[str], notes: list[str]) -> pd.DataFrame:
    """It has at least these columns."""
    names = list(dict.fromkeys([*columns, *(name for record in records for name in record)]))
    frame = pd.DataFrame(records, columns=names)
    for name in {"count", "lower", "upper"} & set(names):
        values = [record.get(name) for record in records]
        # Beside a share or a gap, a count would become a float, which may be on the wrong side of it.
        if frame[name].dtype.kind == "f" and any(
            isinstance(value, int) and abs(value) > 2**53 for value in values
        ):
            frame[name] = pd.Series(values, dtype=object)
        elif all(value is None for value in values):
            frame[name] = frame[name].astype(float)
    frame.attrs["notes"] = notes
    return frame


def _sets(sets: _core.SetList, labels: list[object]) -> SetArray:
    return SetArray.unbuilt(_core.Frozensets(sets, labels))


def _labels(names: _core.ItemNames, label: Label | None) -> tuple[list[object], bool]:
    """Without a label, or if two plain names are the same, items are spelt as in a formula; it says which."""
    plain = names.plain
    if label is None or len(set(plain)) < len(plain):
        return list(names.formula), True
    return list(map(label, plain)), False


def _finished(
    columns: dict[str, Any], result: _core.Itemsets | _core.Rules, notes: list[str]
) -> pd.DataFrame:
    frame = pd.DataFrame({**columns, "count": result.counts.astype(np.int64)}, copy=False)
    frame.attrs.update(rows=result.rows, min_count=result.min_count, notes=notes)
    return frame


def itemsets_frame(found: _core.Itemsets, label: Label | None, notes: list[str]) -> pd.DataFrame:
    labels, quoted = _labels(found.names, label)
    frame = _finished(
        {"support": found.counts / found.rows, "itemsets": _sets(found.sets, labels)}, found, notes
    )
    frame.attrs["listing"] = record_attrs(found.record, quoted=quoted)
    return frame


def rules_frame(found: _core.Rules, label: Label | None, notes: list[str]) -> pd.DataFrame:
    labels, _ = _labels(found.names, label)
    columns = {
        "antecedents": _sets(found.antecedents, labels),
        "consequents": _sets(found.consequents, labels),
        "antecedent support": found.antecedent_counts / found.rows,
        "consequent support": found.consequent_counts / found.rows,
        # Copies, so that the frame does not keep the whole result alive.
        **{
            name: getattr(found, name).copy()
            for name in ("support", "confidence", "lift", "leverage", "conviction")
        },
    }
    return _finished(columns, found, notes)
