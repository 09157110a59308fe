"""The first strings in an order: by cost, or as draws without replacement would give them.

Each prefix is ranked by its best completion, which is known exactly. So a beam of *k* prefixes
loses none of the first *k* strings, and a beam that is never full has listed every string.

For the random order, let each string arrive after an exponential wait at the rate of its weight.
A prefix arrives with its first completion, and the waits of its continuations can be drawn given
that one. The method is known as stochastic beam search.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.charts.words import Words, joined
from maxent.engine.sampling import Sampler
from maxent.engine.trellis import Paths, at_starts

_PREFIXES_AT_ONCE = 8192
_DECIMALS = 9  # Ranks that agree this far are tied.


@dataclass(frozen=True, eq=False)
class Ranked:
    """Strings in order, each with its cost and its rank: the cost again, or the log of its wait."""

    words: Words
    costs: Floats
    ranks: Floats


@dataclass(frozen=True, eq=False)
class _Prefixes:
    """Each is the prefix at ``parents`` in the layer above, and then a symbol."""

    parents: Ints
    symbols: Ints
    states: Ints
    costs: Floats
    ranks: Floats

    def take(self, rows: Ints) -> _Prefixes:
        return _Prefixes(*(column[rows] for column in vars(self).values()))

    def then(self, more: _Prefixes) -> _Prefixes:
        columns = zip(vars(self).values(), vars(more).values(), strict=True)
        return _Prefixes(*map(np.concatenate, columns))


# Ranks prefixes, given the length of their strings, their layer, and their parents' ranks.
_Rank = Callable[[int, int, _Prefixes], Floats]


def cheapest(paths: Paths, least: list[Floats], lengths: Ints, count: int) -> Ranked:
    """List the cheapest strings, given `Paths.least_costs`.

    Ties go to the shorter string, and then by the order of the symbols.
    """

    def rank(length: int, layer: int, prefixes: _Prefixes) -> Floats:
        return np.round(prefixes.costs + least[layer][prefixes.states], _DECIMALS)

    roots = np.round(at_starts(paths, least)[lengths], _DECIMALS)
    return _search(paths, least, dict(zip(lengths.tolist(), roots, strict=True)), rank, count)


def arrivals(sampler: Sampler, offsets: Floats, count: int, rng: np.random.Generator) -> Ranked:
    """Draw without replacement. A string's log weight is ``offsets[length] − scale · cost``."""

    def waits(log_rates: Floats) -> Floats:
        return -rng.gumbel(size=len(log_rates)) - log_rates

    def rank(length: int, layer: int, prefixes: _Prefixes) -> Floats:
        rest = sampler.totals[layer][prefixes.states]
        own = waits(offsets[length] - sampler.scale * prefixes.costs + rest)
        opens = np.diff(prefixes.parents, prepend=-1) > 0
        first = np.minimum.reduceat(own, np.flatnonzero(opens))[np.cumsum(opens) - 1]
        with np.errstate(divide="ignore"):
            later = own + np.log(-np.expm1(first - own))
        ranks: Floats = np.logaddexp(prefixes.ranks, later)
        return ranks

    masses = offsets + sampler.log_z
    roots = dict(enumerate(waits(masses).tolist()))
    return _search(sampler.paths, sampler.totals, roots, rank, count)


def _search(
    paths: Paths, rests: list[Floats], roots: dict[int, float], rank: _Rank, count: int
) -> Ranked:
    """Search the most promising length first, so that its strings set a bar for the others."""
    best = Ranked(Words.of([]), np.empty(0), np.empty(0))
    for length in sorted(roots, key=roots.__getitem__):
        bar = best.ranks[-1] if len(best.ranks) == count else np.finfo(float).max
        if roots[length] > bar:
            break
        more = _beam(paths, rests, length, roots[length], rank, count, bar)
        words, ranks = joined([best.words, more.words]), np.append(best.ranks, more.ranks)
        order = np.lexsort((words.lengths, ranks))[:count]
        best = Ranked(words.take(order), np.append(best.costs, more.costs)[order], ranks[order])
    return best


def _beam(
    paths: Paths, rests: list[Floats], length: int, root: float, rank: _Rank, count: int, bar: float
) -> Ranked:
    """Give up to ``count`` strings of one length, in the order of their symbols."""
    none = np.zeros(1, dtype=np.intp)
    beam = _Prefixes(none, none, paths.starts[[length]], np.zeros(1), np.array([root]))
    trail = []
    for layer in reversed(range(length)):
        kept = beam.take(none[:0])
        for first in range(0, len(beam.states), _PREFIXES_AT_ONCE):
            targets, costs = paths.arcs(layer + 1, beam.states[first : first + _PREFIXES_AT_ONCE])
            live = np.isfinite(costs) & np.isfinite(rests[layer][targets])
            parents, symbols = np.nonzero(live)
            parents += first
            spent = beam.costs[parents] + costs[live]
            longer = _Prefixes(parents, symbols, targets[live], spent, beam.ranks[parents])
            longer = replace(longer, ranks=rank(length, layer, longer))
            kept = kept.then(longer.take(np.flatnonzero(longer.ranks <= bar)))
            if len(kept.ranks) > count:
                bar = np.partition(kept.ranks, count - 1)[count - 1]
                ahead, tied = kept.ranks < bar, kept.ranks == bar
                tied &= np.cumsum(tied) <= count - ahead.sum()
                kept = kept.take(np.flatnonzero(ahead | tied))
        beam = kept
        trail.append((beam.parents, beam.symbols))
    table = np.empty((len(beam.states), length), dtype=np.int32)
    rows = np.arange(len(table))
    for position, (parents, symbols) in reversed(list(enumerate(trail))):
        table[:, position], rows = symbols[rows], parents[rows]
    words = Words(table.ravel(), np.full(len(table), length))
    return Ranked(words, beam.costs + paths.end_costs[beam.states], beam.ranks)
