"""Candidate words for a design: the user's own, or drawn from the grammar."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike
from typing import TypeVar

import numpy as np
import pandas as pd

from maxent.arrays import Bools
from maxent.engine.conditions import accepts
from maxent.engine.selection import fingerprints, firsts
from maxent.errors import InputError
from maxent.files.columns import add_columns
from maxent.grammar.model import Grammar
from maxent.inputs import ChartLike, GrammarLike, LexiconLike
from maxent.models.scoring import Scorer
from maxent.phonology.corpus import Corpus
from maxent.phonology.features import FeatureChart
from maxent.phonology.syllables import Alphabet
from maxent.phonology.transcription import transcriber_of
from maxent.phonology.word_lists import load_words
from maxent.phonology.words import Words, joined
from maxent.seeds import generator
from maxent.stimuli.conditions import (
    Condition,
    Conditions,
    carried_over,
    limiting,
    limits,
    penalty_range,
    speakable,
    typable,
)
from maxent.stimuli.measures import Measures
from maxent.stimuli.population import Population, Source, TooFewWordsError
from maxent.stimuli.real_words import RealWords

logger = logging.getLogger(__name__)

_SHORT, _MEDIAN = 0.2, 0.5  # Arbitrary: the quantiles of length that make a usual stimulus.
_COMMON = 0.1  # Arbitrary: a trait is usual if this share of the words have it.
_T = TypeVar("_T")


class Supplier:
    """Reads, draws, measures and shows the words of one language."""

    def __init__(
        self,
        grammar: GrammarLike | None,
        lexicon: LexiconLike | None,
        features: ChartLike | None,
        skip_unknown: bool,
        ipa: bool,
        seed: int,
    ) -> None:
        self.rng, self.ipa = generator(seed), ipa
        self.scorer = Scorer(
            grammar=grammar, lexicon=lexicon, features=features, skip_unknown=skip_unknown
        )
        self.language, self.chart = self.scorer.language, self.scorer.chart
        self.measures = Measures(self.scorer)
        if ipa and _lacks_ipa(self.chart):
            logger.warning(
                "the chart's own names are printed where it gives no IPA; to add spellings, "
                "give the chart a column headed ipa, with one for each segment"
            )

    @property
    def grammar(self) -> Grammar:
        return self.language.need_grammar("generating words")

    @cached_property
    def reader(self) -> Grammar:
        """The grammar, or else one with no constraints, by which conditions are understood."""
        return self.language.grammar or Grammar(self.chart)

    @cached_property
    def real(self) -> RealWords:
        return RealWords.of(self.reader.compiled.alphabet, self.language)

    @property
    def any_neighbors(self) -> str:
        """The measure that counts neighbours whatever their stress, if the chart has any."""
        chart, feature = self.chart, self.chart.find_feature("stress")
        stressed = transcriber_of(chart).stresses.any() or (feature and chart.valued[f"+{feature}"])
        return "neighbors:nostress" if stressed else "neighbors"

    def of(self, segments: Words) -> Corpus:
        return self.reader.parse(Corpus.of(Alphabet(self.chart), segments))

    def read(self, words: LexiconLike) -> Corpus:
        source = load_words(words) if isinstance(words, str | PathLike) else words
        corpus, grammar = self.language.read(source), self.language.grammar
        if not len(corpus):
            raise InputError("the list is empty; it needs one word on each line")
        return grammar.parse(corpus) if grammar and not grammar.is_weighted else corpus

    def pool(self, words: LexiconLike, conditions: Conditions) -> Corpus:
        """Take the user's words that meet the conditions, each once."""
        pool = self.read(words)
        rows = firsts(fingerprints(pool.words, pool.alphabet.size))
        if len(rows) < len(pool):
            logger.info("%d rows repeat an earlier word, and are left out", len(pool) - len(rows))
        rows = rows[self.meeting(pool, conditions)[rows]]
        if not len(rows):
            raise InputError("0 words of the pool meet the conditions; loosen them")
        return pool.take(rows)

    def meeting(self, pool: Corpus, conditions: Conditions) -> Bools:
        words, kept = pool.words, np.ones(len(pool), dtype=bool)
        for condition in limiting(self.reader, conditions):
            kept &= accepts(condition.acceptor, words)
        if conditions.length is not None:
            least, most = limits(conditions.length, "the length", 1)
            kept &= (words.lengths >= least) & (words.lengths <= (most or np.inf))
        low, high = penalty_range(conditions)
        if np.isfinite([low, high]).any():
            penalties = self.measures.numbers(pool, "penalty").round(9)
            kept &= (penalties >= low) & (penalties <= high)
        return kept

    def shown(self, words: Corpus, measures: Sequence[str]) -> pd.DataFrame:
        """Give the words, the user's other columns as they were, and these measures."""
        if len(words.source):
            table = words.source.take(words.rows.tolist()).to_frame()
            table = table.assign(word=words.spell(ipa=True)) if self.ipa else table
        else:
            table = pd.DataFrame({"word": words.spell(ipa=self.ipa)})
        added = [name for name in measures if self.measures.column(words, name) is None]
        return add_columns(table, {name: self.measures(words, name) for name in added})

    def populations(self, conditions: Conditions) -> Iterator[Population]:
        """Give words that are sayable and of a usual length, then drop each of those in turn.

        The last has only the conditions that were asked for, so its failure is the one to report.
        """
        source = Source.of_grammar(self.grammar)
        limited = [*typable(source.alphabet), *limiting(self.grammar, conditions)]
        if conditions.template is None:
            added = [([one], conditions) for one in self._usual(source)]
            if conditions.length is conditions.syllables is None:
                span = source.length_at(_SHORT), source.length_at(_MEDIAN)
                short = replace(conditions, length=span)
                added.insert(0, (added[0][0] if added else [], short))
            for more, asked in added:
                if (usual := Population(source, [*limited, *more], asked)).has_words:
                    yield usual
        yield Population(source, limited, conditions)

    def _usual(self, source: Source) -> list[Condition]:
        """Keep the marks of a sayable word that the language has: a list of onsets has none."""
        if not (marks := list(speakable(source.alphabet))):
            return []
        samples = [self.of(Population(source, [], Conditions()).plain_draws()).words]
        # If the lexicon leaves stress off, the grammar must tell.
        if self.language.given_lexicon is not None and not len(self.language.corpus.open_symbols):
            samples.append(self.of(self.language.corpus.words).words)
        return [
            mark
            for mark in marks
            if all(accepts(mark.acceptor, words).mean() >= _COMMON for words in samples)
        ]

    def first_met(self, conditions: Conditions, design: Callable[[Population], _T]) -> _T:
        """Run a design on the first of the `populations` that has enough words for it."""
        for population in self.populations(conditions):
            try:
                return design(population)
            except TooFewWordsError as error:
                failure = error
        raise failure

    def generated(
        self,
        population: Population,
        size: int,
        temperatures: Sequence[float],
        needed: int,
        rivals: Sequence[Source] = (),
    ) -> tuple[Corpus, bool]:
        """Draw up to ``size`` nonce words, no two alike but for stress; say if more exist.

        Each of the ``rivals`` adds as many as one temperature, so its favourites are there too.
        """
        parts, share, more = [], -(-size // len(temperatures)), True
        for temperature in temperatures:
            picked = population.selector(temperature).sample(share, self.rng, self.real)
            parts.append(picked.words.recode(population.source.alphabet.segment_of))
            if len(picked.words) < min(share, needed):
                raise population.shortfall(needed, picked)
            if not (more := len(picked.words) == share):
                break
        for rival in rivals if more else ():
            carried = Condition("", carried_over(population.acceptor, self.grammar, rival.alphabet))
            span = int(population.lengths[0]), int(population.lengths[-1])
            other = Population(rival, [carried], Conditions(length=span))
            picked = other.selector(1.0).sample(share, self.rng, RealWords.none(rival.alphabet))
            words = picked.words.recode(rival.alphabet.segment_of)
            kept = self.meeting(self.of(words), population.asked) & ~self.real(words)
            parts.append(words.take(np.flatnonzero(kept)))
        words = joined(parts)
        return self.of(words.take(firsts(self.real.sounds(words)))), more


def _lacks_ipa(chart: FeatureChart) -> bool:
    """Say if a segment has neither an IPA spelling nor a name that is plainly IPA."""
    from maxent.phonology.ipa import ipa_rows

    names = [name for row, name in enumerate(chart.segments) if not (chart.ipa and chart.ipa[row])]
    if chart.broad or not names:
        return False
    # In a chart typed all in ASCII, "sh" and "ny" are spelling, though the IPA could compose them.
    digraphs = "".join(names).isascii() and max(map(len, names)) > 1
    return digraphs or not all(ipa_rows([name])[1] for name in names)
