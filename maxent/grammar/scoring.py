"""From typed words to penalties, log probabilities and violation counts."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.engine.matching import Walk
from maxent.errors import InputError, LimitError
from maxent.files.columns import Column, add_columns
from maxent.phonology.lexicon import WordList, WordsLike, as_word_list
from maxent.phonology.words import Words

if TYPE_CHECKING:
    from maxent.grammar.model import Grammar
    from maxent.phonology.transcription import Transcribed

MAX_VIOLATION_CELLS = 500_000_000


@dataclass(frozen=True, eq=False)
class Parsed:
    """The readable words of a list as the grammar's symbols, and their ``rows`` in the list."""

    grammar: Grammar
    source: WordList
    words: Words
    rows: Ints
    stress_chosen: bool

    @cached_property
    def walk(self) -> Walk:
        return Walk(self.words, self.grammar.compiled.alphabet.size)

    @cached_property
    def penalties(self) -> Floats:
        return self.walk.penalties(self.grammar.compiled.tiers, self.grammar.weights)

    def log_probs(self) -> Floats:
        return log_probs(self.grammar, self.penalties, self.words.lengths)

    def violations(self) -> Ints:
        constraints = len(self.grammar.constraints)
        if len(self.words) * constraints > MAX_VIOLATION_CELLS:
            raise LimitError(
                f"words times constraints is past the limit of {MAX_VIOLATION_CELLS:,}; "
                "ask for the violations of fewer words at a time"
            )
        return self.walk.violations(self.grammar.compiled.tiers, constraints)

    def in_rows(self, values: Column) -> Column:
        """Spread one value for each readable word over the list's rows, leaving gaps missing."""
        if len(self.rows) == len(self.source):
            return values
        numeric = isinstance(values, np.ndarray) and values.dtype.kind in "fiu"
        spread = np.full(len(self.source), np.nan if numeric else None)
        spread[self.rows] = values
        return spread


def log_probs(grammar: Grammar, penalties: Floats, lengths: Ints) -> Floats:
    """Give log P(word) = log P(length) − penalty − log Z(length), with Z worked out afresh."""
    model = grammar.fitted.lengths
    longest = max(int(lengths.max(initial=1)), model.max_length or 1)
    log_z = grammar.compiled.partition.log_z(grammar.weights, longest)
    return model.log_probs(log_z)[lengths] - log_z[lengths] - penalties


def to_symbols(grammar: Grammar, read: Transcribed, source: WordList) -> Words:
    """Syllabify words, and give those typed without stress their best pattern."""
    compiled = grammar.compiled
    words = compiled.alphabet.syllabify(read.words, compiled.onsets)
    if not len(read.open_positions):
        return words
    if grammar.is_weighted:
        from maxent.engine.best_reading import best_readings

        return best_readings(
            compiled.tiers, grammar.weights, words, read.open_positions, read.options
        )
    undecided = np.flatnonzero(np.bincount(words.owners[read.open_positions]) > 1)
    if len(undecided) and _sees_stress(grammar, read):
        raise InputError(
            f"{source.words[read.rows[undecided[0]]]!r} has no stress marks, and a grammar without "
            "weights cannot choose them; mark the stress, or leave stress out of the constraints",
            source.table.location(int(read.rows[undecided[0]])),
        )
    return words


def _sees_stress(grammar: Grammar, read: Transcribed) -> bool:
    options = np.unique(read.options, axis=0)
    others = np.where(options < 0, options.max(axis=1, keepdims=True), options)
    return any(
        (table[:, others] != table[:, others[:, :1]]).any()
        for tier in grammar.compiled.tiers
        for table in (tier.next, tier.accepts)
    )


def parse_words(grammar: Grammar, words: WordsLike, *, skip_unknown: bool = False) -> Parsed:
    source = as_word_list(words)
    read = source.transcribe(grammar.chart, skip_unknown=skip_unknown)
    symbols = to_symbols(grammar, read, source)
    return Parsed(grammar, source, symbols, read.rows, bool(len(read.open_positions)))


def index_of(words: object) -> Any:
    """Give the index of a Series or a DataFrame, or else None."""
    return getattr(words, "index", None) if hasattr(words, "iloc") else None


def score_columns(
    parsed: Parsed, *, parse: bool = False, violations: bool = False
) -> dict[str, Column]:
    """Give the columns of `Grammar.score`. Violations can be had from a grammar without weights."""
    grammar = parsed.grammar
    added: dict[str, Column] = {}
    if violations and not grammar.is_weighted:
        added["penalty"] = added["log_prob"] = np.full(len(parsed.words), np.nan)
    else:
        added["penalty"], added["log_prob"] = parsed.penalties, parsed.log_probs()
    if parse or parsed.stress_chosen:
        added["parse"] = grammar.compiled.alphabet.spell(parsed.words, syllables=True)
    if violations:
        for constraint, counts in zip(grammar.constraints, parsed.violations().T, strict=True):
            clashes = constraint.name in added or constraint.name == "word"
            added[f"*{constraint.name}" if clashes else constraint.name] = counts
    spread = {name: parsed.in_rows(column) for name, column in added.items()}
    return add_columns(dict(parsed.source.columns()), spread)
