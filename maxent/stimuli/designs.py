"""Three designs from the literature: minimal pairs, disagreements, and isolates."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Unpack

import numpy as np
import pandas as pd

from maxent.arrays import Bools, Floats, Ints
from maxent.engine.selection import firsts
from maxent.errors import InputError, Option
from maxent.files.table_options import TableOptions
from maxent.grammar.model import Grammar
from maxent.inputs import ChartLike, GrammarLike, LexiconLike, as_grammar, names_grammar
from maxent.models.names import NGRAM_ORDERS
from maxent.phonology.corpus import Corpus
from maxent.phonology.words import Words, joined
from maxent.seeds import DEFAULT_SEED
from maxent.stimuli import balancing, defaults
from maxent.stimuli.conditions import Conditions, Span, as_names, check_count
from maxent.stimuli.drawing import first_met, generated
from maxent.stimuli.edits import lowest, one_edit
from maxent.stimuli.ngram_source import ngram_source, with_an_end
from maxent.stimuli.population import Population, Source, TooFewWordsError
from maxent.stimuli.real_words import Excluded
from maxent.stimuli.results import Stimuli, balance_row, report
from maxent.stimuli.search import MAX_ITEMS, Plan, plan_of, search
from maxent.stimuli.supply import Supplier, listed, scorer_of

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
    """Make minimal pairs that test a constraint.

    Pair nonce words that differ in one segment: one violates the constraint, and one obeys it.

    Partners are as alike as can be found on ``other_penalty``, which is that of all the other
    constraints, and ``on`` the measures given. Both meet the conditions.
    """
    asked = Conditions(
        length, syllables, template, min_penalty, max_penalty, violates, obeys, satisfies
    )
    supplier = Supplier(
        scorer_of(grammar, stratum, lexicon, features, skip_unknown, reading),
        exclude,
        keep_real,
        spelling,
        unambiguous,
        ipa,
        seed,
    )
    plan = plan_of(n, ["penalty"], on, exact, "item", tolerance)
    weights = supplier.grammar.weights.copy()
    weights[supplier.grammar.find(constraint)] = 0.0
    others = supplier.grammar.with_weights(weights)
    violating = replace(asked, violates=(*as_names(violates), constraint))
    obeying = replace(asked, obeys=(*as_names(obeys), constraint))

    def design(population: Population) -> tuple[Corpus, Ints, Floats]:
        best = None
        for growth in _TRIES:
            size = growth * max(500, 10 * n)
            violators, more = generated(supplier, population, size, (1.0, 0.7), n)
            pool, pairs, reshaped = _partners(supplier, violators, obeying, others)
            rest = others.penalties(pool)
            closest = partial(_closest, supplier, pool, pairs, reshaped, rest, plan)
            chosen = supplier.respelled(pool, closest(np.zeros(len(pool), dtype=bool)), closest)
            near = [rest, *plan.split(supplier.measures, pool)[1]] if chosen.size else []
            imbalance = max((abs(balancing.difference(one[chosen])) for one in near), default=0.0)
            if best is None or (-chosen.shape[1], imbalance) < best[0]:
                best = (-chosen.shape[1], imbalance), pool, chosen, rest
            if not more or (chosen.shape[1] == n and imbalance < tolerance):
                break
        assert best is not None
        if (found := best[2].shape[1]) < n:
            obstacle = f"finding a nonce partner that obeys {constraint}, one segment away"
            raise _too_few(found, n, len(violators), more, obstacle)
        return best[1:]

    pool, chosen, rest = first_met(supplier, violating, design)
    plan = replace(plan, on=[*plan.on, OTHER_PENALTY])
    names, extra = ["obeys", "violates"], {OTHER_PENALTY: rest}
    return report(supplier, pool, chosen, names, ["penalty"], plan, extra)


def _partners(
    supplier: Supplier, violators: Corpus, conditions: Conditions, others: Grammar
) -> tuple[Corpus, Ints, Floats]:
    """Give a pool, rows of (partner, violator) shaped (2, pairs), and 1 for each reshaped pair."""
    segments, own = violators.segments, others.penalties(violators)
    words, owners, reshaped = [segments], [], []
    for first in range(0, len(segments), _WORDS_AT_ONCE):
        batch = np.arange(first, min(first + _WORDS_AT_ONCE, len(segments)))
        variants, of, changed = one_edit(segments.take(batch), supplier.chart, resize=False)
        pool = supplier.of(variants)
        rows = np.flatnonzero(supplier.meeting(pool, conditions) & ~supplier.real(variants))
        costs = np.abs(others.penalties(pool) - own[first + of]) + _RESHAPED * changed
        rows = lowest(supplier.rng.permutation(rows), of, costs, _PARTNERS)
        if supplier.unambiguous:
            rows = rows[supplier.spellable(pool.take(rows))]
        words.append(variants.take(rows))
        owners.append(first + of[rows])
        reshaped.append(changed[rows])
    violator = np.concatenate(owners)
    pairs = np.array([len(segments) + np.arange(len(violator)), violator])
    return supplier.of(joined(words)), pairs, np.concatenate(reshaped).astype(np.float64)


def _closest(
    supplier: Supplier,
    pool: Corpus,
    pairs: Ints,
    reshaped: Floats,
    rest: Floats,
    plan: Plan,
    out: Bools,
) -> Ints:
    """Take pairs one by one, each the cheapest once the imbalance so far is counted in."""
    exact, alike = plan.split(supplier.measures, pool)
    near = np.array([rest, *alike])
    scores = balancing.standardised(near.T)
    gaps = scores[pairs[1]] - scores[pairs[0]]
    costs = (gaps**2).sum(axis=1) + _RESHAPED * reshaped + _WELL_FORMED * scores[pairs[1], 0]
    costs[out[pairs].any(axis=0)] = np.inf
    for name in exact:
        values = np.asarray(supplier.measures(pool, name))[pairs]
        costs[values[0] != values[1]] = np.inf
    sounds, taken = supplier.real.sounds(pool.segments)[pairs], list[int]()
    while len(taken) < plan.n and np.isfinite(costs).any():
        drift = gaps[taken].sum(axis=0)
        taken.append(int((costs + ((gaps + drift) ** 2).sum(axis=1)).argmin()))
        for used in sounds[:, taken[-1]]:
            costs[(sounds == used).any(axis=0)] = np.inf
    return pairs[:, taken]


def _too_few(found: int, n: int, searched: int, more: bool, obstacle: str) -> TooFewWordsError:
    among = f"{searched:,} candidates" if more else f"all the {searched:,} words that there are"
    return TooFewWordsError(
        f"only {found:,} of the {n:,} items were found among {among}; the obstacle is {obstacle}. "
        "Ask for fewer items, or change the conditions.",
        obstacle,
        found,
    )


def disagreements(
    first: GrammarLike,
    second: GrammarLike,
    pool: LexiconLike | None = None,
    *,
    n: int = defaults.DEFAULT_ITEMS,
    on: str | Iterable[str] = "length",
    exact: str | Iterable[str] = (),
    by: defaults.By = defaults.DEFAULT_BY,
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
    """Pick words on which two models disagree.

    Pick the ``n`` words that each of two models most prefers to the other's judgement.

    A model is a measure, as for `match`, or a grammar, whose column is ``penalty_1`` or
    ``penalty_2``. Higher is better for all but penalties. ``disagreement`` is a word's percentile
    under the second model less that under the first, among the pool's words of its length.
    """
    asked = Conditions(
        length, syllables, template, min_penalty, max_penalty, violates, obeys, satisfies
    )
    pool, reading = listed(pool, lexicon, reading)
    supplier = Supplier(
        scorer_of(grammar, stratum, lexicon, features, skip_unknown, reading),
        exclude,
        keep_real,
        spelling,
        unambiguous,
        ipa,
        seed,
    )
    sides = _Side(supplier, first, "penalty_1"), _Side(supplier, second, "penalty_2")
    names = [side.name for side in sides]
    if names[0] == names[1]:
        raise InputError("a model cannot disagree with itself; name two different ones")
    plan = plan_of(n, names, on, exact, by, tolerance, pool)

    def disagreement(words: Corpus) -> Floats:
        return sides[1].percentiles(words) - sides[0].percentiles(words)

    rivals = [source for side in sides if pool is None and (source := side.source())]
    found, chosen = search(supplier, pool, asked, plan, 2, disagreement, rivals)
    extra = {side.name: side.scores(found) for side in sides if side.grammar}
    extra["disagreement"] = disagreement(found)
    sets = [f"{name}_prefers" for name in names]
    return report(supplier, found, chosen, sets, names, plan, extra)


class _Side:
    """A measure, or a ``grammar`` with its own chart, whose penalties are headed ``name``."""

    def __init__(self, supplier: Supplier, given: GrammarLike, name: str) -> None:
        self._supplier = supplier
        self.grammar = as_grammar(given) if names_grammar(given) else None
        self.name = name if self.grammar else str(given)

    def scores(self, words: Corpus) -> Floats:
        if self.grammar is None:
            return self._supplier.measures.numbers(words, self.name)
        return self.grammar.penalties(self.grammar.read(words.spell()))

    def percentiles(self, words: Corpus) -> Floats:
        sign = -1 if self.grammar else self._supplier.measures.sign(words, self.name)
        return _percentiles(sign * self.scores(words), words.words.lengths)

    def source(self) -> Source | None:
        """Give the model as a source of words in the main chart's segments, if it can be one."""
        if self.grammar and self.grammar.chart.segments == self._supplier.chart.segments:
            return Source.of_grammar(self.grammar)
        if self.name.split(":")[0] in NGRAM_ORDERS and "tier" not in self.name:
            return ngram_source(self._supplier.scorer, with_an_end(self.name))
        return None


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
    """Make nonwords with no neighbours.

    Give ``n`` nonce words two edits from the nearest real word, each with its near misses.

    A near miss is a nonce word one edit from its isolate and one from a real word, with the
    isolate's syllable count and stress. An isolate keeps up to ``near_misses``, those of lowest
    penalty, and no word is used twice. All meet the conditions, but a near miss may be any length.
    """
    check_count(n, MAX_ITEMS)
    if near_misses < 1:
        raise InputError((Option("near_misses"), " must be 1 or more"))
    asked = Conditions(
        length, syllables, template, min_penalty, max_penalty, violates, obeys, satisfies
    )
    supplier = Supplier(
        scorer_of(grammar, stratum, lexicon, features, skip_unknown, reading),
        exclude,
        keep_real,
        spelling,
        unambiguous,
        ipa,
        seed,
    )
    any_length, numbers = replace(asked, length=None), supplier.measures.numbers

    def design(population: Population) -> tuple[Corpus, list[Words]]:
        for growth in _TRIES:
            pool, more = generated(supplier, population, growth * max(2000, 40 * n), (1.0,), n)
            alone = np.flatnonzero(numbers(pool, supplier.any_neighbors) == 0)
            words = pool.segments.take(alone)
            families = _families(supplier, words, any_length, n, near_misses)
            if len(families) == n:
                return pool, families
            if not more:
                break
        raise _too_few(len(families), n, len(pool), more, "being exactly two edits from a word")

    pool, families = first_met(supplier, asked, design)
    words = supplier.of(joined(families))
    sizes = np.array([len(family) for family in families])
    is_isolate = np.isin(np.arange(len(words)), np.cumsum(sizes) - sizes)
    names, measures = ["isolate", "near_miss"], ["penalty", "length", "neighbors"]
    table = supplier.shown(words, [*measures, "neighbors:list"])
    table.insert(0, "set", np.where(is_isolate, *names))
    table.insert(0, "item", np.repeat(np.arange(n) + 1, sizes))
    balance = pd.DataFrame(
        balance_row(name, role, names, [values[is_isolate], values[~is_isolate]])
        for name, role in zip(measures, ["free", "free", "differs"], strict=True)
        for values in [numbers(words, name)]
    )
    return Stimuli(table, balance, (), len(pool))


def _families(
    supplier: Supplier, alone: Words, conditions: Conditions, n: int, near_misses: int
) -> list[Words]:
    """Give up to ``n`` lists of an isolate and then its near misses."""
    families, used, step = list[Words](), set[int](), min(_WORDS_AT_ONCE, 4 * n)
    for first in range(0, len(alone), step):
        batch = alone.take(np.arange(first, min(first + step, len(alone))))
        batch = batch.take(supplier.well_spelled(supplier.of(batch)))
        variants, of, changed = one_edit(batch, supplier.chart, resize=True)
        variants, of = variants.take(np.flatnonzero(~changed)), of[~changed]
        rows = np.flatnonzero(supplier.measures.numbers(supplier.of(variants), "neighbors") > 0)
        if not len(rows):
            continue
        variants, of = variants.take(rows), of[rows]
        pool, sounds = supplier.of(variants), supplier.real.sounds(variants)
        rows = np.flatnonzero(supplier.meeting(pool, conditions) & ~supplier.real(variants))
        rows = lowest(rows, of, supplier.measures.numbers(pool, "penalty"), 5 * near_misses)
        rows = rows[supplier.well_spelled(pool.take(rows))]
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
