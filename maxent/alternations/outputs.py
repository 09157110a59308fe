"""Find each input's likeliest outputs, each with the sum over the candidates that sound like it.

Outputs grow a segment at a time. The probability of a beginning is exact, and no output that
begins so can have more. So a search that keeps only some beginnings has missed nothing if all that
it dropped are less likely than the last output that it lists. Otherwise it is run again, wider.
"""

from __future__ import annotations

import logging
from dataclasses import dataclass

import numpy as np

from maxent.alternations.candidates import Candidates
from maxent.arrays import Floats, Ints, totals
from maxent.charts.words import Words
from maxent.engine.choices import SILENT

logger = logging.getLogger(__name__)

_WIDEST = 2000  # Arbitrary: beginnings kept for one input, so outputs over 1/2000 are always found.
_BEGINNINGS_AT_ONCE = 4000
_ROUNDING = 1e-9

Found = list[tuple[float, tuple[int, ...]]]


@dataclass(frozen=True, eq=False)
class Outputs:
    """Outputs in segments, by input and then best first. Ties go by the order of the chart."""

    input_of: Ints
    words: Words
    probabilities: Floats


def likeliest(candidates: Candidates, weights: Floats, n: int) -> Outputs:
    """Give up to ``n`` outputs for each input."""
    search, found = _Search(candidates, weights), dict[int, Found]()
    unsure, width = np.arange(len(candidates.choices.starts)), n
    while len(unsure) and width <= 4 * max(_WIDEST, n):
        again, step = [], max(1, _BEGINNINGS_AT_ONCE // width)
        for first in range(0, len(unsure), step):
            inputs = unsure[first : first + step]
            for one, outputs, dropped in zip(
                inputs.tolist(), *search.run(inputs, width), strict=True
            ):
                outputs.sort(key=lambda output: (-float(f"{output[0]:.9e}"), output[1]))
                found[one] = outputs[:n]
                if dropped > (outputs[n - 1][0] * (1 + _ROUNDING) if outputs[n - 1 :] else 0):
                    again.append(one)
        unsure, width = np.array(again, np.intp), 4 * width
    if len(unsure):
        logger.warning(
            "%d inputs have so many outputs of like probability that one under %g may be missing "
            "from the list; the probabilities that are given are exact",
            *(len(unsure), 1 / _WIDEST),
        )
    rows = [(one, *output) for one in sorted(found) for output in found[one]]
    return Outputs(
        np.array([row[0] for row in rows], np.intp),
        Words.of(row[2] for row in rows),
        np.minimum([row[1] for row in rows], 1.0),
    )


class _Search:
    def __init__(self, candidates: Candidates, weights: Floats) -> None:
        paths = candidates.paths
        sources, choices, self._targets, self._chances = paths.under(weights).chances()
        self._arcs = Words(candidates.segments[choices], np.bincount(sources, minlength=paths.size))
        self._starts, self._end = paths.starts, len(candidates.grammar.chart.segments)

    def _heard(self, owners: Ints, nodes: Ints, masses: Floats) -> tuple[Ints, Ints, Floats]:
        """Go past silent arcs to those that sound. Give each one's beginning, arc and mass."""
        parts = []
        while len(nodes):
            size = len(self._arcs)
            keys, merged = np.unique(owners * size + nodes, return_inverse=True)
            arcs, counts = self._arcs.positions(keys % size), self._arcs.lengths[keys % size]
            owners = np.repeat(keys // size, counts)
            masses = np.repeat(totals(merged, masses), counts) * self._chances[arcs]
            silent = self._arcs.symbols[arcs] == SILENT
            parts.append((owners[~silent], arcs[~silent], masses[~silent]))
            owners, nodes, masses = owners[silent], self._targets[arcs[silent]], masses[silent]
        owners, arcs, masses = map(np.concatenate, zip(*parts, strict=True))
        return owners, arcs, masses

    def run(self, inputs: Ints, width: int) -> tuple[list[Found], list[float]]:
        """Give each input's outputs, and the probability of the likeliest beginning dropped."""
        found: list[Found] = [[] for _ in inputs]
        owners = input_of = np.arange(len(inputs))
        nodes, masses, dropped = self._starts[inputs], np.ones(len(inputs)), np.zeros(len(inputs))
        spelled = np.empty((len(inputs), 0), np.intp)
        while len(nodes):
            owners, arcs, masses = self._heard(owners, nodes, masses)
            keys = owners * (self._end + 1) + self._arcs.symbols[arcs]
            keys, owners = np.unique(keys, return_inverse=True)
            (parents, segments), sums = np.divmod(keys, self._end + 1), totals(owners, masses)
            input_of, ended = input_of[parents], segments == self._end
            done = ended & (sums > 0)
            outputs = input_of[done].tolist(), sums[done].tolist(), spelled[parents[done]].tolist()
            for one, probability, output in zip(*outputs, strict=True):
                found[one].append((probability, tuple(output)))
            going = np.flatnonzero(~ended)
            going = going[np.lexsort((-sums[going], input_of[going]))]
            ranks = np.arange(len(going)) - np.searchsorted(input_of[going], input_of[going])
            np.maximum.at(dropped, input_of[going[ranks == width]], sums[going[ranks == width]])
            kept, numbers = going[ranks < width], np.full(len(keys), -1)
            numbers[kept] = np.arange(len(kept))
            spelled = np.column_stack([spelled[parents[kept]], segments[kept]])
            input_of, live = input_of[kept], numbers[owners] >= 0
            owners, nodes, masses = numbers[owners[live]], self._targets[arcs[live]], masses[live]
        return found, dropped.tolist()
