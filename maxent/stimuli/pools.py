"""Candidate words with their measures: the user's own, or generated for a design."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import numpy as np

from maxent.arrays import Bools, Floats, Ints
from maxent.engine.conditions import accepts
from maxent.engine.selection import fingerprints, firsts
from maxent.errors import InputError, RowErrors, unknown
from maxent.files.columns import Column
from maxent.files.numbers import parse_number
from maxent.files.tables import Table, column_key
from maxent.grammar.model import Grammar
from maxent.grammar.scoring import Parsed
from maxent.models.names import MODELS, parse_model, split_names
from maxent.models.scoring import Scorer, segments_of
from maxent.phonology.transcription import transcriber_of
from maxent.phonology.word_lists import WordList, WordsLike
from maxent.phonology.words import Words, joined
from maxent.seeds import DEFAULT_SEED, generator
from maxent.stimuli.conditions import (
    Condition,
    Conditions,
    Options,
    carried_over,
    check_names,
    limiting,
    limits,
    penalty_range,
    speakable,
    typable,
)
from maxent.stimuli.population import Population, Source, TooFewWordsError
from maxent.stimuli.real_words import RealWords
from maxent.stimuli.requests import as_parsed, grammar_of, real_words, scorer_of

logger = logging.getLogger(__name__)

COUNTED = ("length", "syllables")  # Matched exactly.
_SHORT, _MEDIAN = 0.2, 0.5  # Arbitrary: the quantiles of length that make a usual stimulus.
_COMMON = 0.1  # Arbitrary: a trait is usual if this share of the words have it.
_T = TypeVar("_T")
_OWN = ("penalty", "log_prob", *COUNTED)


def measure_names(names: str | Iterable[str]) -> list[str]:
    """Read names, each of which may be several joined by commas."""
    return list(dict.fromkeys(split_names(names)))


@dataclass(frozen=True, eq=False)
class Pool:
    """``table`` has the user's rows, in step with the words, or is None for generated words."""

    scorer: Scorer
    parsed: Parsed
    table: Table | None = None
    _known: dict[str, Column] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.parsed.words)

    def take(self, rows: Ints) -> Pool:
        old = self.parsed
        parsed = Parsed(old.grammar, old.source, old.words.take(rows), rows, old.stress_chosen)
        known: dict[str, Column] = {k: np.asarray(v)[rows] for k, v in self._known.items()}
        table = None if self.table is None else self.table.take(rows.tolist())
        return Pool(self.scorer, parsed, table, known)

    @cached_property
    def columns(self) -> dict[str, Sequence[str]]:
        return {} if self.table is None else WordList(self.table).columns()

    def column_named(self, name: str) -> str | None:
        return next((own for own in self.columns if column_key(own) == column_key(name)), None)

    def measure(self, name: str) -> Column:
        """Give numbers, or text for a column of labels. The user's column comes before a model."""
        if name not in self._known:
            own = self.column_named(name)
            self._known[name] = self._computed(name) if own is None else self._read(own)
        return self._known[name]

    def numbers(self, name: str) -> Floats:
        if not self.is_numeric(name):
            raise InputError(f"{name!r} is not a column of numbers")
        return np.asarray(self.measure(name), dtype=np.float64)

    def is_numeric(self, name: str) -> bool:
        return np.asarray(self.measure(name)).dtype.kind in "fiu"

    def _read(self, name: str) -> Column:
        assert self.table is not None
        cells = ["" if cell is None or cell != cell else str(cell) for cell in self.columns[name]]
        table = Table(self.table.name, (name,), [cells], self.table.lines, self.table.separator)
        filled = [cell for cell in cells if cell]
        numeric = sum(parse_number(cell.replace(",", ".")) is not None for cell in filled)
        if 2 * numeric > len(filled):
            return table.numbers(0, f"value of {name}")
        if empty := [table.location(row) for row, cell in enumerate(cells) if not cell]:
            problem = f"{name} is empty; fill it in or remove the row"
            raise RowErrors([InputError(problem, where) for where in empty])
        return np.array(cells, dtype=object)

    def _computed(self, name: str) -> Column:
        parsed, chart = self.parsed, self.scorer.chart
        if name == "length":
            return parsed.words.lengths
        if name == "syllables":
            if not chart.vowels:
                raise InputError("to count syllables, the chart needs vowels that are +syllabic")
            is_vowel = chart.is_vowel.astype(np.intp)
            return np.add.reduceat(is_vowel[segments_of(parsed).symbols], parsed.words.starts)
        if name in _OWN:
            if self.scorer.grammar is None:
                raise InputError(f"{name} needs the language's fitted grammar; give it with -g")
            return parsed.penalties if name == "penalty" else parsed.log_probs()
        try:
            parse_model(name)
        except InputError:
            if ":" in name:
                raise
            raise InputError(unknown("measure", name, [*_OWN, *MODELS, *self.columns])) from None
        (values,) = self.scorer.values(parsed, name).values()
        return values if isinstance(values, np.ndarray) else np.array(values, dtype=object)

    def shown(self, measures: Sequence[str], *, ipa: bool) -> dict[str, Column]:
        """Give the words, the user's other columns as they were, and these measures."""
        table: dict[str, Column] = dict(self.columns)
        if ipa or self.table is None:
            table["word"] = self.parsed.grammar.compiled.alphabet.spell(self.parsed.words, ipa=ipa)
        return table | {one: self.measure(one) for one in measures if not self.column_named(one)}


class Supplier:
    """Gives pools of words that meet the conditions."""

    def __init__(self, options: Options) -> None:
        check_names(options, Options.__optional_keys__)
        self.options, self.ipa = options, options.get("ipa", False)
        self.rng, self.scorer = generator(options.get("seed", DEFAULT_SEED)), scorer_of(options)

    @property
    def grammar(self) -> Grammar:
        return grammar_of(self.scorer)

    @cached_property
    def real(self) -> RealWords:
        return real_words(self.grammar.compiled.alphabet, self.scorer, self.options)

    @property
    def any_neighbors(self) -> str:
        """The measure that counts neighbours whatever their stress, if the chart has any."""
        chart = self.scorer.chart
        feature = chart.find_feature("stress")
        stressed = transcriber_of(chart).stresses.any() or (feature and chart.valued[f"+{feature}"])
        return "neighbors:nostress" if stressed else "neighbors"

    def read(self, words: WordsLike) -> Pool:
        """Take the user's words that meet the conditions, each once."""
        source = WordList.of(words)
        parsed = self.scorer.read(source)
        if not len(parsed.words):
            raise InputError("the pool is empty; it needs one word on each line")
        pool = Pool(self.scorer, parsed, source.table.take(parsed.rows.tolist()))
        rows = firsts(fingerprints(parsed.words, parsed.grammar.compiled.alphabet.size))
        if len(rows) < len(pool):
            logger.info("%d rows repeat an earlier word, and are left out", len(pool) - len(rows))
        rows = rows[self.meeting(pool, self.options)[rows]]
        if not len(rows):
            raise InputError("0 words of the pool meet the conditions; loosen them")
        return pool.take(rows)

    def meeting(self, pool: Pool, conditions: Conditions) -> Bools:
        words, kept = pool.parsed.words, np.ones(len(pool), dtype=bool)
        for condition in limiting(pool.parsed.grammar, conditions):
            kept &= accepts(condition.acceptor, words)
        if (span := conditions.get("length")) is not None:
            least, most = limits(span, "the length", 1)
            kept &= (words.lengths >= least) & (words.lengths <= (most or np.inf))
        low, high = penalty_range(conditions)
        if np.isfinite([low, high]).any():
            penalties = pool.numbers("penalty").round(9)
            kept &= (penalties >= low) & (penalties <= high)
        return kept

    def populations(self, conditions: Conditions) -> Iterator[Population]:
        """Give words that are sayable and of a usual length, then drop each of those in turn.

        The last has only the conditions that were asked for, so its failure is the one to report.
        """
        source = Source.of_grammar(self.grammar)
        limited = [*typable(source.alphabet), *limiting(self.grammar, conditions)]
        if conditions.get("template") is None:
            added = [([one], conditions) for one in self._usual(source)]
            if all(conditions.get(name) is None for name in COUNTED):
                short = conditions.copy()
                short["length"] = source.length_at(_SHORT), source.length_at(_MEDIAN)
                added.insert(0, (added[0][0] if added else [], short))
            for more, asked in added:
                if (usual := Population(source, [*limited, *more], asked)).has_words:
                    yield usual
        yield Population(source, limited, conditions)

    def _usual(self, source: Source) -> list[Condition]:
        """Keep the marks of a sayable word that the language has: a list of onsets has none."""
        if not (marks := list(speakable(source.alphabet))):
            return []
        samples = [as_parsed(self.grammar, Population(source, [], {}).plain_draws()).words]
        if self.options.get("lexicon") is not None:
            scorer = self.scorer
            read = scorer.lexicon.transcribe(scorer.chart, skip_unknown=scorer.skip_unknown)
            if not len(read.open_positions):  # If stress is left off, the grammar must tell.
                samples.append(as_parsed(self.grammar, read.words).words)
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
    ) -> tuple[Pool, bool]:
        """Draw up to ``size`` nonce words, no two alike but for stress; say if more exist.

        Each of the ``rivals`` adds as many as one temperature, so its favourites are there too.
        """
        parts, share, more = [], -(-size // len(temperatures)), True
        for temperature in temperatures:
            picked = population.selector(temperature).sample(share, self.rng, self.real)
            parts.append(population.source.alphabet.unsyllabify(picked.words))
            if len(picked.words) < min(share, needed):
                raise population.shortfall(needed, picked)
            if not (more := len(picked.words) == share):
                break
        for rival in rivals if more else ():
            carried = Condition("", carried_over(population.acceptor, self.grammar, rival.alphabet))
            span = int(population.lengths[0]), int(population.lengths[-1])
            other = Population(rival, [carried], {"length": span})
            picked = other.selector(1.0).sample(share, self.rng, RealWords.none(rival.alphabet))
            words = rival.alphabet.unsyllabify(picked.words)
            kept = self.meeting(self.of(words), self.options) & ~self.real(words)
            parts.append(words.take(np.flatnonzero(kept)))
        words = joined(parts)
        return self.of(words.take(firsts(self.real.sounds(words)))), more

    def of(self, segments: Words) -> Pool:
        return Pool(self.scorer, as_parsed(self.grammar, segments))
