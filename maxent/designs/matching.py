"""Sets of words that differ on one measure and are matched on others."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Unpack

from maxent.designs import defaults
from maxent.designs.matched_sets import EXACTLY, MAX_SETS, criteria_of, matched_sets, usual_measures
from maxent.designs.results import Stimuli, report
from maxent.errors import InputError, Option
from maxent.files.table_options import TableOptions
from maxent.inputs import ChartLike, GrammarLike, LexiconLike
from maxent.pools.conditions import Conditions, Span
from maxent.pools.pool_maker import PoolMaker, listed, scorer_of
from maxent.pools.population import TooFewWordsError
from maxent.pools.real_words import Excluded
from maxent.seeds import DEFAULT_SEED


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
    length: Span | None = None,
    syllables: Span | None = None,
    template: str | None = None,
    min_penalty: float | None = None,
    max_penalty: float | None = None,
    violates: str | Sequence[str] | None = None,
    obeys: str | Sequence[str] | None = None,
    satisfies: GrammarLike | None = None,
    exclude: Excluded = (),
    keep_real: bool = False,
    spelling: bool = True,
    unambiguous: bool = False,
    grammar: GrammarLike | None = None,
    stratum: str | None = None,
    lexicon: LexiconLike | None = None,
    features: ChartLike | None = None,
    skip_unknown: bool = False,
    ipa: bool = False,
    seed: int = DEFAULT_SEED,
    **reading: Unpack[TableOptions],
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
    asked = Conditions(
        length, syllables, template, min_penalty, max_penalty, violates, obeys, satisfies
    )
    pool, reading = listed(pool, lexicon, reading)
    maker = PoolMaker(
        scorer_of(grammar, stratum, lexicon, features, skip_unknown, reading),
        exclude,
        keep_real,
        spelling,
        unambiguous,
        ipa,
        seed,
    )
    criteria = usual = criteria_of(n, [differ], on, exact, by, tolerance, pool)
    if on is None and pool is None:
        added = [maker.any_neighbors, *(["syllables"] if maker.chart.vowels else [])]
        fuller = usual_measures([differ], [*defaults.DEFAULT_ON, *added])
        criteria = criteria_of(n, [differ], fuller, exact, by, tolerance)
    middle = ["middle"] if sets == 3 else [f"middle_{band}" for band in range(1, sets - 1)]
    names = ["low", *middle, "high"]
    contrast = partial(maker.measures, name=differ)
    try:
        found, chosen = matched_sets(maker, pool, asked, criteria, sets, contrast)
    except TooFewWordsError as error:
        if criteria == usual or not error.obstacle.startswith(EXACTLY):
            raise
        criteria = usual  # Nobody asked for equal syllable counts, so they give way.
        found, chosen = matched_sets(maker, pool, asked, criteria, sets, contrast)
    if not maker.measures.is_numeric(found, differ):
        names = [str(contrast(found)[rows[0]]) for rows in chosen]
    return report(maker, found, chosen, names, [differ], criteria)
