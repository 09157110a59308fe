"""Decide on the automata, for words of every length, what constraints can and cannot do.

A constraint can be violated if some reachable arc violates it. A sum of constraints such as
``C₁ − C₂`` is zero in every word if and only if all paths to a state have the same total, which
the word's end then cancels. So ``V C`` and ``V C (C | V | #)`` are found to be one constraint,
though their violations fall on different arcs.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from maxent.arrays import Bools, Floats
from maxent.engine.acceptors import Acceptor
from maxent.engine.automaton import DEFAULT_TIER, TierProduct, combine
from maxent.engine.partition import Partition, ScaledSums, Sums
from maxent.engine.tiers import TierAutomaton, compile_tier
from maxent.errors import InputError
from maxent.grammar.compiled import Compiled
from maxent.notation.expressions import Expression

Term = tuple[float, Compiled, int]  # A coefficient, and a grammar's constraint.

_LONGEST = 10  # Of the words in a fingerprint. It changes only how many pairs must be proved.
_CLOSE = 1e-9
_EXACT = 1e-6  # Totals are whole numbers, unless a coefficient is not.


def _acceptors(compiled: Compiled) -> list[Acceptor]:
    """Limit strings to words: not empty, and as the syllabifier has them."""
    table = np.ones((2, compiled.alphabet.size), dtype=np.intp)
    filled = Acceptor(table, np.array([False, True]))
    try:
        return [filled, *compiled.acceptors]
    except InputError:
        # The onsets await a lexicon. What holds for all strings will hold for any onsets.
        return [filled]


def _joined(tiers: Sequence[TierAutomaton], compiled: Compiled) -> TierProduct:
    """Multiply tiers into one factor, whose every arc lies on some word's path."""
    renamed = [replace(tier, name=DEFAULT_TIER) for tier in tiers]
    return combine(renamed, compiled.alphabet.size, _acceptors(compiled)).main


def violable(compiled: Compiled) -> Bools:
    """Mark the constraints that some word violates, in a stratum where they hold."""
    size = len(compiled.members)
    totals = np.zeros(size)
    for tier in compiled.stated:
        factor = _joined([tier], compiled)
        totals += factor.violations(np.isfinite(factor.costs(np.zeros(size))) * 1.0, size)
    return (totals > 0) & compiled.scales.any(axis=0)


def always_zero(terms: Sequence[Term]) -> bool:
    """Say whether ``Σ coefficient·violations`` is zero in every word, whatever its stratum.

    All the grammars share one alphabet, and their strata.
    """
    compiled = terms[0][1]
    by_tier: dict[int, list[tuple[int, Expression]]] = {}
    for place, (_, grammar, index) in enumerate(terms):
        grammar.refuse_feet()
        grammar.refuse_faithfulness()
        member = grammar.members[index]
        patterns = by_tier.setdefault(grammar.projections[member.tier], [])
        patterns += [(place, expression) for expression in member.expressions]
    tiers = [
        compile_tier(DEFAULT_TIER, members, patterns, compiled.alphabet.size)
        for members, patterns in by_tier.items()
    ]
    factor = _joined(tiers, compiled)
    by_stratum = np.column_stack([scale * one.scales[:, index] for scale, one, index in terms])
    return all(_cancels(factor, weights) for weights in by_stratum)


def _cancels(factor: TierProduct, weights: Floats) -> bool:
    costs, table = factor.costs(weights), factor.acceptor.next
    totals = np.full(len(table), np.nan)
    frontier = np.array([factor.acceptor.start])
    totals[frontier] = 0.0
    while len(frontier):
        exists = table[frontier] >= 0
        targets = table[frontier][exists]
        reached = (totals[frontier, None] + costs[frontier, :-1])[exists]
        fresh = np.isnan(totals[targets])
        totals[targets[fresh]] = reached[fresh]
        if (np.abs(totals[targets] - reached) > _EXACT).any():
            return False
        frontier = np.unique(targets[fresh])
    return not (np.abs(totals + costs[:, -1])[factor.acceptor.final] > _EXACT).any()


def fingerprints(compiled: Compiled) -> Floats:
    """Give each constraint's mean violations under one arbitrary distribution of words.

    Equal constraints have equal fingerprints, in any grammars with the same symbols and onsets.
    """
    size, symbols = len(compiled.members), compiled.alphabet.size
    rng = np.random.default_rng(0)
    tilt, counts = np.append(rng.random(symbols), 0.0), np.append(0.0, rng.random(_LONGEST))
    totals = np.zeros(size)
    for tier in compiled.stated:
        automaton = combine([replace(tier, name=DEFAULT_TIER)], symbols, _acceptors(compiled))
        main, side = (factor.costs(np.zeros(size)) for factor in (automaton.main, automaton.side))
        passes = ScaledSums(Partition(automaton), main + tilt, side, _LONGEST, True)
        totals += Sums(automaton, passes, size).expected(counts)
    return totals * (rng.random(len(compiled.scales)) @ compiled.scales)


def alike(prints: Floats, one: float) -> list[int]:
    """Index the fingerprints that may belong to the same constraint as ``one``."""
    found: list[int] = np.flatnonzero(np.abs(prints - one) <= _CLOSE * one).tolist()
    return found


def duplicates(compiled: Compiled, among: Bools) -> dict[int, int]:
    """Map each constraint to the first that has the same violations in every word, if any does."""
    prints = fingerprints(compiled)
    firsts: dict[int, int] = {}
    for index in np.flatnonzero(among).tolist():
        for other in alike(prints[:index], prints[index]):
            distinct = other in firsts or not among[other]
            if not distinct and always_zero([(1, compiled, index), (-1, compiled, other)]):
                firsts[index] = other
                break
    return firsts
