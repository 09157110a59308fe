"""Cut wide tables into parts that each fit the width of A4 and Letter paper in readable type."""

from __future__ import annotations

from collections.abc import Sequence

from maxent.charts.features import FeatureChart

# In widths of a digit, at the sizes that the style sheet prints. Measured in DejaVu Sans, the
# widest of its fonts.
_PAGE = 98
_PADDING = 2
_LONGEST_LABEL = 18  # A longer one wraps.


def folds(side: Sequence[str], columns: Sequence[str], least: int) -> list[slice]:
    """Deal the ``columns`` evenly into parts, each of which repeats the labels at the ``side``.

    A column is as wide as its label, or ``least`` if that is more.
    """

    def width(label: str) -> int:
        return max(least, min(len(label), _LONGEST_LABEL)) + _PADDING

    room, widths = _PAGE - max(map(width, side), default=0), list(map(width, columns))
    for count in range(1, len(columns) + 1):
        step = -(-len(columns) // count)
        parts = [slice(start, start + step) for start in range(0, len(columns), step)]
        if all(sum(widths[part]) <= room for part in parts):
            return parts
    return [slice(None)]


def idle_features(chart: FeatureChart) -> list[str]:
    """Name the features that have one value for every segment."""
    values = zip(*chart.rows, strict=True)
    return [name for name, own in zip(chart.features, values, strict=False) if len(set(own)) < 2]
