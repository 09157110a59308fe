"""Settle what the likelihood leaves open, so that costs can be read and penalties compared.

No word's probability changes if cost moves from one arc to the next, if every word costs a
constant more, or, given its length, if every segment does. Three rules fix these:

- An arc costs about as much as its segment is surprising there, less what the constraints charge.
- Over the lexicon's lengths, a penalty follows ``−log_prob − length`` as nearly as it can, but
  never so that a word could grow cheaper without end.
- The best word of all has a penalty of zero.
"""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.engine.trellis import Trellis, at_starts
from maxent.errors import InputError, Option
from maxent.grammar.background import MAX_COST, Background
from maxent.grammar.model import Grammar

# Nats for each segment. Arbitrary: a segment with a chance of 1 in e where it stands is free.
DISCOUNT = 1.0
_SWEEPS = 30  # Arbitrary. Whatever has not settled by then is only read a step early or late.
_LEAD, _SPAN = 8, 24  # Segments. Cycles of up to four arcs, or of six, fit the span evenly.


def fair_price(log_z: Floats, log_lengths: Floats, length_counts: Floats) -> float:
    """Give what to add to each segment's cost, by least squares over the lexicon's words."""
    lengths = np.flatnonzero(length_counts)
    if len(lengths) < 2:
        return float(log_z[lengths[0]] / lengths[0]) - DISCOUNT
    offsets = log_z[lengths] - log_lengths[lengths]
    return float(np.polyfit(lengths, offsets, 1, w=np.sqrt(length_counts[lengths]))[0]) - DISCOUNT


def localised(following: Ints, costs: Floats, uses: Floats) -> Floats:
    """Move cost between arcs, given their expected ``uses``, and round it for the file."""
    chances = (uses + 1e-200) / (uses + 1e-200).sum(axis=1, keepdims=True)
    excess = (chances * (costs + np.log(chances))).sum(axis=1) + DISCOUNT * (1 - chances[:, -1])
    ahead = excess
    for _ in range(_SWEEPS):
        ahead = excess + (chances[:, :-1] * ahead[following]).sum(axis=1)
    moved = costs - ahead[:, None]
    moved[:, :-1] += ahead[following]
    # Rarely used arcs are rounded more, which halves the file and hardly moves the likelihood.
    steps = np.select([uses > 30, uses > 0.3], [1, 10], 100)
    rounded: Floats = np.rint(moved.clip(-MAX_COST, MAX_COST) * 1000 / steps) * steps / 1000
    return rounded


def from_zero(grammar: Grammar, weights: Floats) -> Background:
    """Give the grammar's background with the costs at which the best word is free."""
    background, compiled = grammar.fitted.background, grammar.compiled
    assert background
    least, growth = [], math.inf
    for scales in compiled.scales if grammar.strata else [1.0]:
        trellis = Trellis(compiled.partition, weights * scales, _LEAD + _SPAN)
        layers = trellis.least_costs()
        least.append(at_starts(trellis, layers))
        # From no state does the cheapest way on grow more slowly than this, at any length.
        live = np.isfinite(layers[_LEAD]) & np.isfinite(layers[-1])
        growth = min(growth, (layers[-1][live] - layers[_LEAD][live]).min() / _SPAN)
    added = max(0, math.ceil(-10 * growth)) / 10
    if added and grammar.fitted.lengths.max_length:
        problem = "under the joint model this lexicon's background would reward length; use "
        raise InputError((problem, Option("length", "conditional")))
    costs = background.costs.copy()
    costs[:, :-1] = np.rint((costs[:, :-1] + added) * 1000) / 1000
    best = (np.min(least, axis=0) + added * np.arange(_LEAD + _SPAN + 1))[1:].min()
    return replace(background, costs=costs, start=math.ceil(0.5 - best * 1e6) / 1e6)
