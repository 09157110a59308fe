"""Hayes and Wilson's (2008) choice of constraints: by accuracy, then length, then generality.

Accuracy is O/E, the violations observed over those expected, replaced by an upper confidence limit
so that 0/1000 beats 0/10. The threshold on it rises by a schedule. Under one threshold the shortest
constraint is taken, and of those the one that covers the largest share of the tier's n-grams.

Departures: expected counts are exact where the automaton is small, and not from a sample; and of
equally general constraints the more accurate is taken.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.learning.induction.candidates import ANY, BOUNDARY, Candidate, Space
from maxent.learning.induction.growth import Growth
from maxent.learning.induction.ngrams import Ngrams, count_ngrams
from maxent.learning.induction.selection import Choice, best_weights

# The thresholds in a trace of their program on English onsets. It stops on reaching 0.3.
SCHEDULE = (0.01, 0.1, 0.2)
CONFIDENCE = 0.975
# A trigram must have a slot that is [], # or one value of a feature whose name begins like these.
CORE_FEATURES = ("syl", "cons", "son")

_EXACT = 6e7
_SAMPLE = 5000, 50_000
_TOLERANCE = 0.02
_ROWS_AT_ONCE = 64


def accuracy(observed: Any, expected: Any) -> Any:
    """Give the upper confidence limit of O/E, after Mikheev (1997)."""
    from scipy.special import stdtrit

    ratio = np.minimum((observed + 0.5) / (expected + 1), 1)
    trials = np.maximum(expected, 2)
    return ratio + stdtrit(trials - 1, CONFIDENCE) * np.sqrt(ratio * (1 - ratio) / trials)


def grow_by_accuracy(growth: Growth) -> None:
    growth.add((), _TOLERANCE)
    for threshold in SCHEDULE:
        while growth.room:
            if choice := _choose(growth, threshold):
                growth.add([choice], _TOLERANCE)
                growth.drop(growth.model.weights[len(growth.problem.prior.mu) :] == 0, _TOLERANCE)
            else:
                break


def _choose(growth: Growth, threshold: float) -> Choice | None:
    model, problem = growth.model, growth.problem
    exact = {space: model.exact_ngrams(space, _EXACT) for space in growth.spaces}
    size = 1 if all(exact.values()) else int(np.clip(3 * problem.words, *_SAMPLE))
    sample = model.sample(size, growth.rng)
    tables = {space: table or count_ngrams(sample, space) for space, table in exact.items()}
    for length in (1, 2, 3):
        while True:
            found = [
                best
                for space, table in tables.items()
                if length in space.lengths
                and (
                    best := most_general(
                        space, problem.observed(space), table, length, threshold, growth.barred
                    )
                )
            ]
            if not found:
                break
            one = min(found, key=lambda ranked: ranked[0])[1]
            observed, expected = (
                problem.observed(one.space).count(one),
                tables[one.space].count(one),
            )
            weights, gains = best_weights(problem, np.array([observed]), np.array([expected]))
            fits = growth.share(one) < np.inf
            if fits and gains[0] > 0 and not model.has(one):
                return Choice(one, observed, expected, weights[0], gains[0])
            growth.barred.add(one)
            if not fits:  # The tier is full, and its other candidates would mostly fail too.
                del tables[one.space]
    return None


def most_general(
    space: Space,
    observed: Ngrams,
    expected: Ngrams,
    length: int,
    threshold: float,
    barred: Collection[Candidate] = (),
) -> tuple[tuple[float, float], Candidate] | None:
    """Find the most general n-gram under ``threshold``, with a key that sorts the best first."""
    classes, sizes = space.holds.astype(np.float64), space.sizes
    best: tuple[tuple[float, float], Candidate] | None = None
    most = 0
    tables = np.array([observed.of_length(length), expected.of_length(length)])
    for rows, slots, at in _rows(space, tables):
        # O/E can pass only if some segments of the open slot leave this much slack.
        slack = threshold * rows[1] - rows[0]
        needed = 0.5 - threshold
        spare = np.maximum(slack, 0).sum(axis=1)
        covered = sizes[slots].prod(axis=1)
        reach = covered * (slack >= (needed - spare)[:, None]).sum(axis=1)
        alive = np.flatnonzero(spare >= needed)
        alive = alive[np.argsort(-reach[alive], kind="stable")]
        for start in range(0, len(alive), _ROWS_AT_ONCE):
            batch = alive[start : start + _ROWS_AT_ONCE]
            if reach[batch[0]] < most:
                break
            cover = covered[batch, None] * sizes
            row, last = np.nonzero((slack[batch] @ classes.T >= needed) & (cover >= most))
            limits = accuracy(*(rows[:, batch[row]] * classes[last]).sum(axis=2)).round(12)
            order = np.lexsort((limits, -cover[row, last]))
            for i in order[limits[order] < threshold]:
                chosen = slots[batch[row[i]]].tolist()
                one = Candidate(space, (*chosen[:at], int(last[i]), *chosen[at:]))
                if one not in barred and space.complement[list(one.slots)].sum() <= 1:
                    most = int(cover[row[i], last[i]])
                    key = -most / space.size**length, float(limits[i])
                    if best is None or key < best[0]:
                        best = key, one
                    break
    return best


def _rows(space: Space, tables: Floats) -> Iterator[tuple[Floats, Ints, int]]:
    """Fill all slots but one. Give counts by its symbols, the other classes, and its place."""
    classes, length = space.holds.astype(np.float64), tables.ndim - 1
    numbers = np.arange(len(classes))
    if length == 1:
        yield tables[:, None], np.empty((1, 0), dtype=np.intp), 0
    elif length == 2:
        yield classes @ tables, numbers[:, None], 1
    else:
        for core in core_classes(space):
            for at in range(3):
                rows = classes @ np.tensordot(tables, classes[core], (at + 1, 0))
                pair = [np.full_like(numbers, core), numbers]
                yield rows, np.column_stack(pair[::-1] if at else pair), 1 if at == 2 else 2


def core_classes(space: Space) -> list[int]:
    """Give the classes of which a trigram must have one."""
    valued = space.alphabet.symbols.valued
    core = {
        valued[sign + name] & space.members
        for name in space.features
        for sign in "+-"
        if name.casefold().startswith(CORE_FEATURES) and not name.casefold().startswith("constr")
    }
    return [n for n, symbols in enumerate(space.sets) if n in (BOUNDARY, ANY) or symbols in core]
