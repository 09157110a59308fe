"""Divide all the words of a list into matched sets, as for two sessions or for study and test."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from string import ascii_uppercase
from typing import Unpack

import numpy as np

from maxent.designs import balancing, defaults
from maxent.designs.matched_sets import MAX_ITEMS, check_sets, criteria_of
from maxent.designs.results import Stimuli, report
from maxent.errors import InputError, LimitError, first_few
from maxent.inputs import LexiconLike
from maxent.pools.options import PoolOptions, SizedPoolOptions, explaining
from maxent.pools.pool_maker import PoolMaker

logger = logging.getLogger(__name__)


@explaining(SizedPoolOptions, PoolOptions)
def split(
    pool: LexiconLike,
    *,
    on: str | Iterable[str] | None = None,
    exact: str | Iterable[str] = (),
    sets: int = defaults.DEFAULT_SETS,
    tolerance: float = defaults.DEFAULT_TOLERANCE,
    **options: Unpack[SizedPoolOptions],
) -> Stimuli:
    """Split a list into matched halves, or more ``sets``.

    The sets are A, B and so on. They are of one size, and alike in the mean and spread of the
    measures ``on``, which are those of `match`. Lengths, labels and ``exact`` measures have each
    value shared out evenly. Words that are left over, the least typical, are named in the log.
    """
    check_sets(sets)
    maker = PoolMaker(options, pool)
    assert maker.given is not None
    words, measures = maker.pool(maker.given).in_order(), maker.measures
    n, spare = divmod(len(words), sets)
    if n < 2:
        raise InputError(f"{sets} sets need at least {2 * sets} words; the list has {len(words)}")
    if n > MAX_ITEMS:
        raise LimitError(f"a set is past the limit of {MAX_ITEMS:,} words; split a shorter list")
    criteria = criteria_of(n, [], on, exact, "group", tolerance, maker.given)
    if not criteria.matched:
        raise InputError("name a measure on which to match the sets")
    kinds = {name: measures.codes(words, name) for name in criteria.split(measures, words)[0]}
    numeric = [name for name in criteria.matched if measures.is_numeric(words, name)]
    values = np.array([measures.numbers(words, name) for name in numeric]).reshape(-1, len(words)).T
    order = np.argsort(-(balancing.standardised(values) ** 2).sum(axis=1), kind="stable")
    kept = order[spare:]
    if spare:
        left = first_few(map(repr, words.take(order[:spare]).labels()), spare, ", ")
        logger.warning("so that the sets are of one size, they leave out %s", left)
    shared = [codes[kept] for codes in kinds.values()]
    chosen = kept[balancing.partition(values[kept], shared, sets, tolerance, maker.rng)]
    chosen = np.take_along_axis(chosen, words.rows[chosen].argsort(axis=1), axis=1)
    for name, codes in kinds.items():
        counts = [np.bincount(codes[rows], minlength=len(words)) for rows in chosen]
        if (gap := np.ptp(counts, axis=0).max()) > (name not in criteria.exact):
            logger.warning(
                "%s cannot be shared out equally; a set has %d more of one value than another has",
                *(name, gap),
            )
    return report(maker, words, chosen, list(ascii_uppercase[:sets]), [], criteria)
