"""Three designs from the literature: minimal pairs, disagreements, and isolates."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Unpack

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.engine.selection import firsts
from maxent.errors import InputError
from maxent.grammar.model import Grammar
from maxent.grammar.scoring import parse_words
from maxent.models.names import NGRAM_ORDERS
from maxent.models.scoring import segments_of
from maxent.phonology.word_lists import WordsLike
from maxent.phonology.words import Words, joined
from maxent.stimuli import balancing, defaults
from maxent.stimuli.conditions import Conditions, Options, as_names
from maxent.stimuli.edits import one_edit
from maxent.stimuli.matching import (
    MAX_ITEMS,
    Plan,
    Stimuli,
    balance_row,
    plan_of,
    report,
    search,
)
from maxent.stimuli.ngram_source import ngram_source, with_an_end
from maxent.stimuli.pools import Pool, Supplier
from maxent.stimuli.population import Population, Source, TooFewWordsError
from maxent.stimuli.requests import check_count

_TRIES = (1, 4, 16)  # How much larger each pool is than the first, while too few items are found.
_WORDS_AT_ONCE = 500  # Each has some hundreds of variants.
_PARTNERS = 6  # Arbitrary: the partners of a word that are kept to be measured.
_RESHAPED = 100.0  # Arbitrary: the cost of a partner with other syllables or stress.
_WELL_FORMED = 0.02  # Arbitrary: the cost of a pair's other penalty, for each standard deviation.
OTHER_PENALTY = "other_penalty"


def minimal_pairs(
    constraint: str,
    *,
    n: int = defaults.DEFAULT_ITEMS,
    on: str | Iterable[str] | None = None,
    exact: str | Iterable[str] = (),
    tolerance: float = defaults.DEFAULT_TOLERANCE,
    **options: Unpack[Options],
) -> Stimuli:
    """Pair nonce words that differ in one segment: one violates the constraint, and one obeys it.

    Partners are as alike as can be found on ``other_penalty``, which is that of all the other
    constraints, and ``on`` the measures given. Both meet the conditions.
    """
    supplier = Supplier(options)
    grammar, plan = supplier.grammar, plan_of(n, ["penalty"], on, exact, "item", tolerance)
    others = grammar.weights.copy()
    others[grammar.find(constraint)] = 0.0
    violating, obeying = options.copy(), options.copy()
    violating["violates"] = (*as_names(options.get("violates")), constraint)
    obeying["obeys"] = (*as_names(options.get("obeys")), constraint)

    def design(population: Population) -> tuple[Pool, Ints, Floats]:
        best = None
        for growth in _TRIES:
            size = growth * max(500, 10 * n)
            violators, more = supplier.generated(population, size, (1.0, 0.7), n)
            pool, pairs, reshaped = _partners(supplier, violators, obeying, others)
            rest = _penalties(pool, others)
            chosen, imbalance = _closest(supplier, pool, pairs, reshaped, rest, plan)
            if best is None or (-chosen.shape[1], imbalance) < best[0]:
                best = (-chosen.shape[1], imbalance), pool, chosen, rest
            if not more or (chosen.shape[1] == n and imbalance < tolerance):
                break
        assert best is not None
        if (found := best[2].shape[1]) < n:
            obstacle = f"finding a nonce partner that obeys {constraint}, one segment away"
            raise _too_few(found, n, len(violators), more, obstacle)
        return best[1:]

    pool, chosen, rest = supplier.first_met(violating, design)
    plan = replace(plan, on=[*plan.on, OTHER_PENALTY])
    names, extra = ["obeys", "violates"], {OTHER_PENALTY: rest}
    return report(pool, chosen, names, ["penalty"], plan, ipa=supplier.ipa, extra=extra)


def _penalties(pool: Pool, weights: Floats) -> Floats:
    return pool.parsed.walk.penalties(pool.parsed.grammar.compiled.tiers, weights)


def _partners(
    supplier: Supplier, violators: Pool, conditions: Conditions, others: Floats
) -> tuple[Pool, Ints, Floats]:
    """Give a pool, rows of (partner, violator) shaped (2, pairs), and 1 for each reshaped pair."""
    segments, own = segments_of(violators.parsed), _penalties(violators, others)
    words, owners, reshaped = [segments], [], []
    for first in range(0, len(segments), _WORDS_AT_ONCE):
        batch = np.arange(first, min(first + _WORDS_AT_ONCE, len(segments)))
        variants, of, changed = one_edit(segments.take(batch), supplier.scorer.chart, resize=False)
        pool = supplier.of(variants)
        rows = np.flatnonzero(supplier.meeting(pool, conditions) & ~supplier.real(variants))
        costs = np.abs(_penalties(pool, others) - own[first + of]) + _RESHAPED * changed
        rows = _lowest(supplier.rng.permutation(rows), of, costs, _PARTNERS)
        words.append(variants.take(rows))
        owners.append(first + of[rows])
        reshaped.append(changed[rows])
    violator = np.concatenate(owners)
    pairs = np.array([len(segments) + np.arange(len(violator)), violator])
    return supplier.of(joined(words)), pairs, np.concatenate(reshaped).astype(np.float64)


def _lowest(rows: Ints, owners: Ints, costs: Floats, count: int) -> Ints:
    """Keep each owner's cheapest rows, in order of owner and then cost."""
    rows = rows[np.lexsort((costs[rows].round(9), owners[rows]))]
    return rows[np.arange(len(rows)) - np.searchsorted(owners[rows], owners[rows]) < count]


def _closest(
    supplier: Supplier, pool: Pool, pairs: Ints, reshaped: Floats, rest: Floats, plan: Plan
) -> tuple[Ints, float]:
    """Take pairs one by one, each the cheapest once the imbalance so far is counted in."""
    exact = [name for name in plan.matched if plan.is_exact(name, pool)]
    near = np.array([rest, *(pool.numbers(name) for name in plan.matched if name not in exact)])
    scores = balancing.standardised(near.T)
    gaps = scores[pairs[1]] - scores[pairs[0]]
    costs = (gaps**2).sum(axis=1) + _RESHAPED * reshaped + _WELL_FORMED * scores[pairs[1], 0]
    for name in exact:
        values = np.asarray(pool.measure(name))[pairs]
        costs[values[0] != values[1]] = np.inf
    sounds, taken = supplier.real.sounds(pool.parsed.words)[pairs], list[int]()
    while len(taken) < plan.n and np.isfinite(costs).any():
        drift = gaps[taken].sum(axis=0)
        taken.append(int((costs + ((gaps + drift) ** 2).sum(axis=1)).argmin()))
        for used in sounds[:, taken[-1]]:
            costs[(sounds == used).any(axis=0)] = np.inf
    chosen = pairs[:, taken]
    return chosen, max(abs(balancing.difference(one[chosen])) if taken else 0.0 for one in near)


def _too_few(found: int, n: int, searched: int, more: bool, obstacle: str) -> TooFewWordsError:
    among = f"{searched:,} candidates" if more else f"all the {searched:,} words that there are"
    return TooFewWordsError(
        f"only {found:,} of the {n:,} items were found among {among}; the obstacle is {obstacle}. "
        "Ask for fewer items, or change the conditions.",
        obstacle,
        found,
    )


def disagreements(
    first: str | Grammar,
    second: str | Grammar,
    pool: WordsLike | None = None,
    *,
    n: int = defaults.DEFAULT_ITEMS,
    on: str | Iterable[str] = "length",
    exact: str | Iterable[str] = (),
    by: defaults.By = defaults.DEFAULT_BY,
    tolerance: float = defaults.DEFAULT_TOLERANCE,
    **options: Unpack[Options],
) -> Stimuli:
    """Pick the ``n`` words that each of two models most prefers to the other's judgement.

    A model is a measure, as for `match`, or a grammar, whose column is ``penalty_1`` or
    ``penalty_2``. Higher is better for all but penalties. ``disagreement`` is a word's percentile
    under the second model less that under the first, among the pool's words of its length.
    """
    models = first, second
    names = [one if isinstance(one, str) else f"penalty_{i}" for i, one in enumerate(models, 1)]
    if names[0] == names[1]:
        raise InputError("a model cannot disagree with itself; name two different ones")
    plan = plan_of(n, names, on, exact, by, tolerance)

    def scores(words: Pool, model: str | Grammar) -> Floats:
        if isinstance(model, str):
            return words.numbers(model)
        alphabet = words.parsed.grammar.compiled.alphabet
        return parse_words(model, alphabet.spell(words.parsed.words)).penalties

    def disagreement(words: Pool) -> Floats:
        signs = [1 if isinstance(one, str) and one != "penalty" else -1 for one in models]
        lengths = words.parsed.words.lengths
        a, b = (
            _percentiles(s * scores(words, m), lengths) for s, m in zip(signs, models, strict=True)
        )
        return b - a

    supplier = Supplier(options)
    rivals = [] if pool is not None else [s for one in models for s in _sources(supplier, one)]
    found, chosen = search(supplier, pool, plan, 2, disagreement, rivals)
    extra = {
        name: scores(found, one) for name, one in zip(names, models, strict=True) if one != name
    }
    extra["disagreement"] = disagreement(found)
    sets = [f"{name}_prefers" for name in names]
    return report(found, chosen, sets, names, plan, ipa=options.get("ipa", False), extra=extra)


def _sources(supplier: Supplier, model: str | Grammar) -> Iterator[Source]:
    """Give the model as a source of words in the main grammar's segments, if it can be one."""
    if isinstance(model, Grammar):
        if model.chart.segments == supplier.grammar.chart.segments:
            yield Source.of_grammar(model)
    elif model.split(":")[0] in NGRAM_ORDERS and "tier" not in model:
        yield ngram_source(supplier.scorer, with_an_end(model))


def _percentiles(values: Floats, groups: Ints) -> Floats:
    """Rank values within their groups, from 0 to 100. Ties share their mean rank."""
    ranks, rounded = np.empty(len(values)), np.array([float(f"{one:.10g}") for one in values])
    for group in np.unique(groups):
        own = rounded[groups == group]
        ordered = np.sort(own)
        both = np.searchsorted(ordered, own) + np.searchsorted(ordered, own, side="right")
        ranks[groups == group] = 50 * both / len(own)
    return ranks


def isolates(
    *,
    n: int = defaults.DEFAULT_ITEMS,
    near_misses: int = defaults.DEFAULT_NEAR_MISSES,
    **options: Unpack[Options],
) -> Stimuli:
    """Give ``n`` nonce words two edits from the nearest real word, each with its near misses.

    A near miss is a nonce word one edit from its isolate and one from a real word, with the
    isolate's syllable count and stress. An isolate keeps up to ``near_misses``, those of lowest
    penalty, and no word is used twice. All meet the conditions, but a near miss may be any length.
    """
    import pandas as pd

    check_count(n, MAX_ITEMS)
    if near_misses < 1:
        raise InputError("the number of near misses must be 1 or more")
    supplier = Supplier(options)
    any_length = options.copy()
    any_length["length"] = None

    def design(population: Population) -> tuple[Pool, list[Words]]:
        for growth in _TRIES:
            pool, more = supplier.generated(population, growth * max(2000, 40 * n), (1.0,), n)
            alone = np.flatnonzero(pool.numbers(supplier.any_neighbors) == 0)
            words = segments_of(pool.parsed).take(alone)
            families = _families(supplier, words, any_length, n, near_misses)
            if len(families) == n:
                return pool, families
            if not more:
                break
        raise _too_few(len(families), n, len(pool), more, "being exactly two edits from a word")

    pool, families = supplier.first_met(options, design)
    words = supplier.of(joined(families))
    sizes = np.array([len(family) for family in families])
    is_isolate = np.isin(np.arange(len(words)), np.cumsum(sizes) - sizes)
    names, measures = ["isolate", "near_miss"], ["penalty", "length", "neighbors"]
    table = pd.DataFrame(
        {"item": np.repeat(np.arange(n) + 1, sizes), "set": np.where(is_isolate, *names)}
        | words.shown([*measures, "neighbors:list"], ipa=supplier.ipa)
    )
    balance = pd.DataFrame(
        balance_row(name, role, names, [values[is_isolate], values[~is_isolate]])
        for name, role in zip(measures, ["free", "free", "differs"], strict=True)
        for values in [words.numbers(name)]
    )
    return Stimuli(table, balance, (), len(pool))


def _families(
    supplier: Supplier, alone: Words, conditions: Conditions, n: int, near_misses: int
) -> list[Words]:
    """Give up to ``n`` lists of an isolate and then its near misses."""
    families, used, step = list[Words](), set[int](), min(_WORDS_AT_ONCE, 4 * n)
    for first in range(0, len(alone), step):
        batch = alone.take(np.arange(first, min(first + step, len(alone))))
        variants, of, changed = one_edit(batch, supplier.scorer.chart, resize=True)
        variants, of = variants.take(np.flatnonzero(~changed)), of[~changed]
        rows = np.flatnonzero(supplier.of(variants).numbers("neighbors") > 0)
        if not len(rows):
            continue
        variants, of = variants.take(rows), of[rows]
        pool, sounds = supplier.of(variants), supplier.real.sounds(variants)
        rows = np.flatnonzero(supplier.meeting(pool, conditions))
        rows = _lowest(rows, of, pool.numbers("penalty"), len(rows))
        for isolate in dict.fromkeys(of[rows].tolist()):
            own = rows[of[rows] == isolate]
            own = own[firsts(sounds[own])]
            own = own[[sound not in used for sound in sounds[own].tolist()]][:near_misses]
            if len(own):
                used.update(sounds[own].tolist())
                families.append(joined([batch.take(np.array([isolate])), variants.take(own)]))
            if len(families) == n:
                return families
    return families
