"""Candidate words for a design: the user's own, or drawn from the grammar."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from os import PathLike
from typing import Any, TypeAlias, TypeVar, Unpack

import numpy as np
import pandas as pd

from maxent.arrays import Bools, Ints
from maxent.engine.conditions import accepts
from maxent.engine.selection import fingerprints, firsts
from maxent.errors import InputError, Option
from maxent.files.cells import is_sounds
from maxent.files.columns import Column, add_columns
from maxent.files.table_options import TableOptions
from maxent.grammar.model import Grammar
from maxent.grammar.own_lexicon import LostLexiconError
from maxent.inputs import (
    ChartLike,
    GrammarLike,
    LexiconLike,
    as_lexicon,
    default_lexicon,
    in_stratum,
    is_english,
)
from maxent.models.scoring import Scorer
from maxent.phonology.corpus import Corpus
from maxent.phonology.features import FeatureChart
from maxent.phonology.pronouncing import orthography_of
from maxent.phonology.syllables import Alphabet
from maxent.phonology.transcription import transcriber_of
from maxent.phonology.word_lists import WordList, load_words
from maxent.phonology.words import Words, joined
from maxent.seeds import generator
from maxent.spelling.known_words import KnownWords, english_words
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
from maxent.stimuli.spellings import Speller

logger = logging.getLogger(__name__)

_SHORT, _MEDIAN = 0.2, 0.5  # Arbitrary: the quantiles of length that make a usual stimulus.
_COMMON = 0.1  # Arbitrary: a trait is usual if this share of the words have it.
_SPELLABLE = 0.1  # Arbitrary: if fewer of the words drawn can be spelled, the request is for such.
_RESPELLINGS = 12  # Arbitrary. Each round leaves about a fifth as many words without a spelling.
_T = TypeVar("_T")
# Words to leave out: a file, a table or words, or several files or tables.
Excluded: TypeAlias = "LexiconLike | Sequence[WordList | pd.DataFrame | PathLike[str]]"


def scorer_of(
    grammar: GrammarLike | None,
    stratum: str | None,
    lexicon: LexiconLike | None,
    features: ChartLike | None,
    skip_unknown: bool,
    reading: TableOptions,
) -> Scorer:
    for name in reading.keys() - TableOptions.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    if lexicon is not None:
        lexicon = as_lexicon(lexicon, **reading)
    elif given := [name for name, value in reading.items() if value]:
        problem = " says how to read a list or a lexicon, and there is neither"
        raise InputError((Option(given[0]), problem))
    grammar = in_stratum(grammar, stratum)
    return Scorer(grammar=grammar, lexicon=lexicon, features=features, skip_unknown=skip_unknown)


def as_list(source: LexiconLike, /, **reading: Unpack[TableOptions]) -> WordList:
    """Take a list of words. One string is its file."""
    if isinstance(source, str | PathLike):
        return load_words(source, **reading)
    return WordList.of(source, **reading)


class Supplier:
    """Reads, draws, measures and shows the words of one language."""

    def __init__(
        self,
        scorer: Scorer,
        exclude: Excluded,
        keep_real: bool,
        spelling: bool,
        unambiguous: bool,
        ipa: bool,
        seed: int,
    ) -> None:
        self.rng, self.ipa = generator(seed), ipa
        self.scorer = scorer
        self.language, self.chart = self.scorer.language, self.scorer.chart
        self.measures = Measures(self.scorer, self.letters)
        self._keep_real, self._spelling, self.unambiguous = keep_real, spelling, unambiguous
        self.excluded = self._read_excluded(exclude)
        if unambiguous:
            self._need_speller(Option("unambiguous", True))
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
        listed = list(self.excluded)
        if self._keep_real:
            return RealWords(self.chart, listed, keep_real=True)
        english = is_english(self.chart)
        try:
            if self.language.lexicon is not None:
                listed.append(self.language.corpus)
            elif not english:
                logger.warning(
                    "real words are not being excluded; to exclude them, give %s", Option("lexicon")
                )
        except LostLexiconError as error:
            if not english:
                error.parts += (", or let real words through with ", Option("keep_real", True))
                raise
            logger.warning(
                "%s, so only English words are excluded; give it with %s",
                *(error.cause, Option("lexicon")),
            )
        return RealWords(self.chart, listed, keep_real=False)

    @cached_property
    def speller(self) -> Speller | None:
        if not self._spelling:
            return None
        try:
            orthography = orthography_of(self.chart, lambda: self.language.lexicon)
        except InputError:  # There are no spellings to learn from.
            return None
        spelled = KnownWords.of(spellings=[word for one in self.excluded for word in one.labels()])
        avoid = spelled | english_words() if is_english(self.chart) else spelled
        return Speller(self.language, orthography, avoid, unambiguous=self.unambiguous)

    def _need_speller(self, purpose: str | Option) -> Speller:
        if not self._spelling:
            raise InputError((purpose, " does not go with ", Option("spelling", False)))
        if self.speller is None:
            problem = " needs a lexicon with spellings to learn from; give one with "
            raise InputError((purpose, problem, Option("lexicon")))
        return self.speller

    def _read_excluded(self, exclude: Excluded) -> list[Corpus]:
        lists: list[Any] = [exclude]
        if isinstance(exclude, list | tuple) and not any(isinstance(one, str) for one in exclude):
            lists = list(exclude)
        return [corpus for one in lists for corpus in self._either_way(as_list(one))]

    def _either_way(self, source: WordList) -> list[Corpus]:
        """Read words as sounds and as spelling. To leave out one too many does no harm."""
        readings = [Corpus.attempt(replace(source, spelled=False), self.chart)]
        if not all(map(is_sounds, source.words)):
            with suppress(InputError):  # The language may have no spellings.
                spelled = replace(source, spelled=True)
                readings.append(Corpus.attempt(spelled, self.chart, lambda: self.language.lexicon))
        if unread := set.intersection(*(set(one.errors) for one in readings)):
            first = readings[-1].errors[min(unread)]
            logger.warning(
                "%d words to exclude cannot be read; the first is %s: %s",
                *(len(unread), first.location, first.message),
            )
        return [one for one in readings if len(one)]

    @cached_property
    def has_lexicon(self) -> bool:
        try:
            return self.language.lexicon is not None or default_lexicon(self.chart) is not None
        except LostLexiconError:
            return False

    @property
    def any_neighbors(self) -> str:
        """The measure that counts neighbours whatever their stress, if the chart has any."""
        chart, feature = self.chart, self.chart.find_feature("stress")
        stressed = transcriber_of(chart).stresses.any() or (feature and chart.valued[f"+{feature}"])
        return "neighbors:nostress" if stressed else "neighbors"

    def of(self, segments: Words) -> Corpus:
        return self.reader.parse(Corpus.of(Alphabet(self.chart), segments))

    def read(self, words: LexiconLike) -> Corpus:
        corpus, grammar = self.language.read(as_list(words)), self.language.grammar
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
        if self.unambiguous and pool.source.spellings is None:
            rows = rows[self.spellable(pool.take(rows))]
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

    def spellable(self, words: Corpus) -> Ints:
        """Index the words that can be spelled. If hardly any can, it is not required."""
        rows = np.arange(len(words))
        kept = rows[self.speller.usable(words)] if self.speller else rows
        return kept if self.unambiguous or len(kept) >= _SPELLABLE * len(rows) else rows

    def respelled(self, pool: Corpus, chosen: Ints, choose: Callable[[Bools], Ints]) -> Ints:
        """Choose again without the words that turn out to have no spelling, while that can be done.

        Spelling a whole pool would take far longer than choosing from it.
        """
        barred = np.zeros(len(pool), dtype=bool)
        for _ in range(_RESPELLINGS):
            rows = chosen.ravel()
            failed = np.delete(rows, self.spellable(pool.take(rows)))
            if not len(failed):
                break
            barred[failed] = True
            try:
                other = choose(barred)
            except TooFewWordsError:
                break
            if other.size < chosen.size:
                break
            chosen = other
        return chosen

    def letters(self, words: Corpus) -> Ints:
        """Count the letters of the user's own spellings, and elsewhere of ours."""
        own = words.source.spellings
        spellings = [own[row] if own else "" for row in words.rows.tolist()]
        if lacking := [at for at, text in enumerate(spellings) if not text]:
            ours = self._need_speller("counting letters")(words.take(np.array(lacking)))
            for at, text in zip(lacking, ours, strict=True):
                spellings[at] = text
        return np.array(list(map(len, spellings)), dtype=np.intp)

    def shown(self, words: Corpus, measures: Sequence[str]) -> pd.DataFrame:
        """Give the words, the user's columns as they were, spellings, and these measures."""
        added: dict[str, Column] = {}
        if len(words.source):
            source = words.source.take(words.rows.tolist())
            table = replace(words, source=source, rows=np.arange(len(words))).to_frame({})
            if self.ipa:
                added["ipa"] = words.spell(ipa=True)
        else:
            grammar = self.language.grammar
            typed = grammar.in_ipa(words) if grammar and self.ipa else words.spell(ipa=self.ipa)
            table = pd.DataFrame({"word": typed})
        if words.source.spellings is None and self.speller:
            added["spelling"] = spellings = self.speller(words)
            if lacking := spellings.count(""):
                logger.warning(
                    "the spelling is empty for %d of %d words, since none reads back as the same "
                    "sounds; to have only words that can be spelled, give %s",
                    *(lacking, len(words), Option("unambiguous", True)),
                )
        for name in measures:
            if not self.measures.is_repeated(words, name):
                added[name] = self.measures(words, name)
        return add_columns(table, added)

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
        if (
            self.has_lexicon
            and self.language.lexicon
            and not len(self.language.corpus.open_symbols)
        ):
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
        unwanted = self.real.among(population.source.alphabet)
        for temperature in temperatures:
            picked = population.selector(temperature).sample(share, self.rng, unwanted)
            parts.append(population.source.alphabet.unsyllabify(picked.words))
            if len(picked.words) < min(share, needed):
                raise population.shortfall(needed, picked)
            if not (more := len(picked.words) == share):
                break
        for rival in rivals if more else ():
            carried = Condition("", carried_over(population.acceptor, self.grammar, rival.alphabet))
            span = int(population.lengths[0]), int(population.lengths[-1])
            other = Population(rival, [carried], Conditions(length=span))
            picked = other.selector(1.0).sample(share, self.rng, self.real.among(rival.alphabet))
            words = rival.alphabet.unsyllabify(picked.words)
            kept = self.meeting(self.of(words), population.asked)
            parts.append(words.take(np.flatnonzero(kept)))
        words = joined(parts)
        pool = self.of(words.take(firsts(self.real.sounds(words))))
        if self.unambiguous:
            pool = pool.take(self.spellable(pool))
        if not len(pool):
            raise no_spellings(0, needed, len(words))
        return pool, more


def no_spellings(found: int, wanted: int, tried: int) -> TooFewWordsError:
    problem = (
        f"only {found:,} of the {wanted:,} words were found among {tried:,}; the obstacle is "
        "having an unambiguous spelling. Ask for fewer words, or for shorter or better ones."
    )
    return TooFewWordsError(problem, "having an unambiguous spelling", found)


def _lacks_ipa(chart: FeatureChart) -> bool:
    """Say if a segment has neither an IPA spelling nor a name that is plainly IPA."""
    from maxent.phonology.ipa.composition import ipa_rows

    names = [name for row, name in enumerate(chart.segments) if not (chart.ipa and chart.ipa[row])]
    if chart.broad or not names:
        return False
    # In a chart typed all in ASCII, "sh" and "ny" are spelling, though the IPA could compose them.
    digraphs = "".join(names).isascii() and max(map(len, names)) > 1
    return digraphs or not all(ipa_rows([name])[1] for name in names)
