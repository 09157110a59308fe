"""Histograms of the penalties of several kinds of word, on one scale."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from maxent.arrays import Floats
from maxent.report.plots.figures import label, new_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_BINS = 40
_SHOWN = 0.99  # The quantile at which a long tail is gathered into the last bar.


def penalty_plot(samples: Mapping[str, Floats]) -> Figure:
    """Draw a panel for each sample, with the first in colour."""
    low = min(0.0, *(float(values.min()) for values in samples.values()))
    high = max(low + 1, *(float(np.quantile(values, _SHOWN)) for values in samples.values()))
    with new_figure(4.4, 0.5 + 0.9 * len(samples)) as figure:
        panels = figure.subplots(len(samples), sharex=True, squeeze=False)[:, 0]
        for index, (axes, (name, values)) in enumerate(zip(panels, samples.items(), strict=True)):
            counts, edges = np.histogram(np.minimum(values, high), _BINS, (low, high))
            colour = "0.55" if index else "#0072B2"
            axes.stairs(100 * counts / len(values), edges, fill=True, color=colour)
            axes.margins(y=0.3)  # Room for the name.
            axes.text(1, 0.95, label(name), ha="right", va="top", transform=axes.transAxes)
        gathered = any(values.max() > high for values in samples.values())
        panels[-1].set_xlabel("penalty" + " (the last bar includes all higher ones)" * gathered)
        panels[len(panels) // 2].set_ylabel("% of words")
    return figure
