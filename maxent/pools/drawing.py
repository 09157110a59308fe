"""Draw pools of usual, sayable nonce words for a design to choose from."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from maxent.charts.words import joined
from maxent.engine.conditions import accepts
from maxent.engine.selection import firsts
from maxent.pools.conditions import (
    Condition,
    Conditions,
    carried_over,
    limiting,
    speakable,
    typable,
)
from maxent.pools.pool_maker import PoolMaker, no_spellings
from maxent.pools.population import Population, TooFewWordsError, WordDistribution
from maxent.reading.corpus import Corpus

# How much larger each pool is than the first, while too few items are found.
POOL_GROWTHS = (1, 4, 16)
_SHORT, _MEDIAN = 0.2, 0.5  # Arbitrary: the quantiles of length that make a usual stimulus.
_COMMON = 0.1  # Arbitrary: a trait is usual if this share of the words have it.
_T = TypeVar("_T")


def populations(maker: PoolMaker, conditions: Conditions) -> Iterator[Population]:
    """Give words that are sayable and of a usual length, then drop each of those in turn.

    The last has only the conditions that were asked for, so its failure is the one to report.
    """
    distribution = WordDistribution.of_grammar(maker.grammar)
    limited = [*typable(distribution.alphabet), *limiting(maker.grammar, conditions)]
    if conditions.template is None:
        added = [([one], conditions) for one in _usual(maker, distribution)]
        if conditions.length is conditions.syllables is None:
            span = distribution.length_at(_SHORT), distribution.length_at(_MEDIAN)
            short = replace(conditions, length=span)
            added.insert(0, (added[0][0] if added else [], short))
        for more, asked in added:
            if (usual := Population(distribution, [*limited, *more], asked)).has_words:
                yield usual
    yield Population(distribution, limited, conditions)


def _usual(maker: PoolMaker, distribution: WordDistribution) -> list[Condition]:
    """Keep the marks of a sayable word that the language has: a list of onsets has none."""
    if not (marks := list(speakable(distribution.alphabet))):
        return []
    samples = [maker.of(Population(distribution, [], Conditions()).plain_draws()).words]
    # If the lexicon leaves stress off, the grammar must tell.
    if maker.has_lexicon and maker.language.lexicon and not len(maker.language.corpus.open_symbols):
        samples.append(maker.of(maker.language.corpus.words).words)
    return [
        mark
        for mark in marks
        if all(accepts(mark.acceptor, words).mean() >= _COMMON for words in samples)
    ]


def first_met(maker: PoolMaker, conditions: Conditions, design: Callable[[Population], _T]) -> _T:
    """Run a design on the first of the `populations` that has enough words for it."""
    for population in populations(maker, conditions):
        try:
            return design(population)
        except TooFewWordsError as error:
            failure = error
    raise failure


def generated(
    maker: PoolMaker,
    population: Population,
    size: int,
    temperatures: Sequence[float],
    needed: int,
    rivals: Sequence[WordDistribution] = (),
) -> tuple[Corpus, bool]:
    """Draw up to ``size`` nonce words, no two alike but for stress; say if more exist.

    Each of the ``rivals`` adds as many as one temperature, so its favourites are there too.
    """
    parts, share, more = [], -(-size // len(temperatures)), True
    unwanted = maker.real.among(population.distribution.alphabet)
    for temperature in temperatures:
        picked = population.selector(temperature).sample(share, maker.rng, unwanted)
        parts.append(population.distribution.alphabet.unsyllabify(picked.words))
        if len(picked.words) < min(share, needed):
            raise population.shortfall(needed, picked)
        if not (more := len(picked.words) == share):
            break
    for rival in rivals if more else ():
        carried = Condition("", carried_over(population.acceptor, maker.grammar, rival.alphabet))
        span = int(population.lengths[0]), int(population.lengths[-1])
        other = Population(rival, [carried], Conditions(length=span))
        picked = other.selector(1.0).sample(share, maker.rng, maker.real.among(rival.alphabet))
        words = rival.alphabet.unsyllabify(picked.words)
        kept = maker.meeting(maker.of(words), population.asked)
        parts.append(words.take(np.flatnonzero(kept)))
    words = joined(parts)
    pool = maker.of(words.take(firsts(maker.real.sounds(words))))
    if maker.only_spelled:
        pool = pool.take(maker.well_spelled(pool))
    if not len(pool):
        raise no_spellings(0, needed, len(words))
    return pool, more


def too_few(found: int, n: int, searched: int, more: bool, obstacle: str) -> TooFewWordsError:
    among = f"{searched:,} candidates" if more else f"all the {searched:,} words that there are"
    return TooFewWordsError(
        f"only {found:,} of the {n:,} items were found among {among}; the obstacle is {obstacle}. "
        "Ask for fewer items, or change the conditions.",
        obstacle,
        found,
    )
