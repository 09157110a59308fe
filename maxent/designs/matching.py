"""Sets of words that differ on one measure and are matched on others."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Unpack

from maxent.designs import defaults
from maxent.designs.matched_sets import EXACTLY, MAX_SETS, criteria_of, matched_sets, usual_measures
from maxent.designs.results import Stimuli, report
from maxent.errors import InputError, Option
from maxent.inputs import LexiconLike
from maxent.pools.options import PoolOptions, SizedPoolOptions, explaining
from maxent.pools.pool_maker import PoolMaker
from maxent.pools.population import TooFewWordsError


@explaining(SizedPoolOptions, PoolOptions)
def match(
    pool: LexiconLike | None = None,
    *,
    n: int = defaults.DEFAULT_ITEMS,
    differ: str = defaults.DEFAULT_DIFFER,
    on: str | Iterable[str] | None = None,
    exact: str | Iterable[str] = (),
    by: defaults.By = defaults.DEFAULT_BY,
    sets: int = defaults.DEFAULT_SETS,
    tolerance: float = defaults.DEFAULT_TOLERANCE,
    **options: Unpack[SizedPoolOptions],
) -> Stimuli:
    """Pick matched sets of words.

    Pick ``sets`` of ``n`` words, from low to high on ``differ`` and matched ``on`` others.

    A measure is a column of the ``pool``, ``penalty``, ``log_prob``, ``length``, ``syllables`` or a
    rival model. If ``differ`` is a column of labels, each label is a set. Without a pool, nonce
    words are generated. ``on`` is by default length and neighbours, and for generated words also
    syllables and the neighbours that there are if stress is ignored.
    """
    if not 2 <= sets <= MAX_SETS:
        raise InputError((Option("sets"), f" must be from 2 to {MAX_SETS}"))
    maker = PoolMaker(options, pool)
    criteria = usual = criteria_of(n, [differ], on, exact, by, tolerance, maker.given)
    if on is None and pool is None:
        added = [maker.any_neighbors, *(["syllables"] if maker.chart.vowels else [])]
        fuller = usual_measures([differ], [*defaults.DEFAULT_ON, *added])
        criteria = criteria_of(n, [differ], fuller, exact, by, tolerance)
    middle = ["middle"] if sets == 3 else [f"middle_{band}" for band in range(1, sets - 1)]
    names = ["low", *middle, "high"]
    contrast = partial(maker.measures, name=differ)
    try:
        found, chosen = matched_sets(maker, criteria, sets, contrast)
    except TooFewWordsError as error:
        if criteria == usual or not error.obstacle.startswith(EXACTLY):
            raise
        criteria = usual  # Nobody asked for equal syllable counts, so they give way.
        found, chosen = matched_sets(maker, criteria, sets, contrast)
    if not maker.measures.is_numeric(found, differ):
        names = [str(contrast(found)[rows[0]]) for rows in chosen]
    return report(maker, found, chosen, names, [differ], criteria)
