"""Draws a batch of answers."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from ._errors import InputError

try:
    from matplotlib import pyplot, ticker
except ImportError as error:
    raise ImportError("drawing needs matplotlib: pip install 'freqbound[plot]'") from error

_LONGEST_LABEL = 50
_MOST_LABELS = 80
_STYLES = {
    "tight": ("#1f6fb2", "tight: both ends are reached"),
    "sound": ("#d9822b", "sound: may be narrower"),
}


def _draw(answers: pd.DataFrame, unit: str, ax: Any) -> None:
    ends = answers[["lower", "upper"]].to_numpy(float, na_value=np.nan)
    known = ends[~np.isnan(ends)]
    least, most = known.min(initial=0), known.max(initial=0)
    margin = 0.04 * (most - least or 1)
    # An end with no bound is an arrow at the edge.
    shown = np.where(np.isnan(ends), [least - 3 * margin, most + 3 * margin], ends)
    places = np.arange(len(answers))
    statuses = answers["status"].to_numpy() if "status" in answers else np.full(len(answers), "sound")
    no_rate = (
        (answers["reason"] == "empty condition").to_numpy(bool, na_value=False)
        if "reason" in answers
        else False
    )
    for status, (colour, meaning) in _STYLES.items():
        if not (rows := (statuses == status) & np.logical_not(no_rate)).any():
            continue
        ax.hlines(places[rows], *shown[rows].T, color=colour, linewidth=3, label=meaning)
        for side, arrow in enumerate("<>"):
            unbounded = np.isnan(ends[:, side])
            for marker, chosen in (("o", rows & ~unbounded), (arrow, rows & unbounded)):
                ax.plot(
                    shown[chosen, side],
                    places[chosen],
                    marker,
                    color=colour,
                    markersize=6,
                    clip_on=False,
                    in_layout=False,
                )
    labels = [
        text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…" for text in answers["query"]
    ]
    step = 1 + len(answers) // _MOST_LABELS
    ax.set_yticks(places[::step], labels[::step], parse_math=False)
    ax.set(xlim=(min(least, shown.min()), max(most, shown.max()) + margin), ylim=(len(answers) - 0.4, -0.6))
    ax.set_xlabel("rows" if unit == "count" else "share")
    ax.xaxis.set_major_formatter(
        ticker.StrMethodFormatter("{x:,.12g}") if unit == "count" else ticker.PercentFormatter(1)
    )
    ax.grid(axis="x", alpha=0.3)
    ax.spines[["top", "right"]].set_visible(False)
    if ax.get_legend_handles_labels()[0]:
        ax.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, frameon=False, fontsize="small")


def plot_intervals(answers: pd.DataFrame, ax: Any) -> Any:
    if answers.empty:
        raise InputError("there are no answers to draw")
    groups = list(answers.groupby("unit")) if "unit" in answers else [("count", answers)]
    if ax is not None and len(groups) > 1:
        raise InputError("counts and shares need separate axes; choose the rows of one unit")
    axes = [ax]
    if ax is None:
        heights = [min(len(group), _MOST_LABELS) + 0.5 for _, group in groups]
        size = (8, 0.3 * sum(heights) + 0.9 * len(groups))
        _, grid = pyplot.subplots(
            len(groups), squeeze=False, figsize=size, height_ratios=heights, layout="constrained"
        )
        axes = list(grid[:, 0])
    for (unit, group), each in zip(groups, axes, strict=True):
        _draw(group, str(unit), each)
    return axes[0] if len(axes) == 1 else axes
