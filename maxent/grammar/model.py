"""The Grammar value."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from os import PathLike
from typing import TYPE_CHECKING, Unpack

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.engine.best_reading import best_readings, tells_apart
from maxent.engine.matching import Walk
from maxent.errors import InputError, LimitError, location_of, unknown
from maxent.files.columns import Column
from maxent.files.table_options import TableOptions
from maxent.files.text import StrPath, write_text
from maxent.grammar.background import BACKGROUND
from maxent.grammar.compiled import Compiled
from maxent.grammar.entries import Entry, Fitted, Written
from maxent.grammar.explanation import explained
from maxent.grammar.own_lexicon import fitted_lexicon
from maxent.grammar.writing import grammar_text
from maxent.phonology.corpus import Corpus
from maxent.phonology.word_lists import WordList, WordsLike

if TYPE_CHECKING:
    import pandas as pd

MAX_VIOLATION_CELLS = 500_000_000


@dataclass(frozen=True, slots=True)
class Constraint:
    """A constraint, with the ``entry`` it comes from. A family's members are named ``Name[p]``."""

    name: str
    weight: float | None
    entry: Entry

    @property
    def tier(self) -> str:
        return str(self.entry.tier)

    @property
    def pattern(self) -> str:
        return " | ".join(self.entry.patterns)


@dataclass(frozen=True, repr=False)
class Grammar(Written):
    """Constraints over a chart, with their meaning. Higher penalties are worse; zero is perfect."""

    def __repr__(self) -> str:
        sizes = f"{len(self.constraints)} constraints, {len(self.chart.segments)} segments"
        return f"<Grammar: {sizes}>"

    @cached_property
    def compiled(self) -> Compiled:
        return Compiled(self)

    @cached_property
    def constraints(self) -> tuple[Constraint, ...]:
        """Every constraint in the author's order, which is that of all arrays."""
        members = [(member, self.entries[member.entry]) for member in self.compiled.members]
        return tuple(
            Constraint(member.name, entry.weights.get(member.label, entry.weight), entry)
            for member, entry in members
        )

    @cached_property
    def weights(self) -> Floats:
        """The weights, read-only. It is an error if a constraint has none yet."""
        if missing := [one for one in self.constraints if one.weight is None]:
            others = f" and {len(missing) - 1} more have" if missing[1:] else " has"
            raise InputError(
                f"the constraint {missing[0].name!r}{others} no weight; "
                "fit the grammar, or write the weights in",
                location_of(missing[0].entry.patterns[0]),
            )
        if self.background and not self.compiled.background:
            problem = "the background is not fitted yet; fit the grammar to a lexicon"
            raise InputError(problem, location_of(self.source))
        weights = np.array([one.weight for one in self.constraints], dtype=np.float64)
        weights.flags.writeable = False
        return weights

    @property
    def is_weighted(self) -> bool:
        unfitted = self.background and not self.compiled.background
        return not unfitted and all(one.weight is not None for one in self.constraints)

    @property
    def _has_weights(self) -> bool:
        """Whether there are constraints, all weighted, whatever the state of the background."""
        return {one.weight is None for one in self.constraints} == {False}

    def find(self, name: str) -> list[int]:
        """Index the constraint of this name, or all the members of a family."""
        names = [(one.name, one.entry.name) for one in self.constraints]
        found = [index for index, both in enumerate(names) if name in both]
        if not found:
            known = dict.fromkeys(str(one) for both in names for one in both if one)
            raise InputError(unknown("constraint", name, known))
        return found

    def with_weights(self, weights: Floats | Sequence[float]) -> Grammar:
        """Give the grammar with these weights, one for each of `constraints`."""
        by_entry: list[dict[str, float]] = [{} for _ in self.entries]
        for member, weight in zip(self.compiled.members, weights, strict=True):
            by_entry[member.entry][member.label] = float(weight) + 0.0
        entries = (
            replace(entry, weights=own) if entry.family else replace(entry, weight=own[""])
            for entry, own in zip(self.entries, by_entry, strict=True)
        )
        return self.annotated(entries=tuple(entries), fitted=self.fitted)

    def annotated(self, *, entries: tuple[Entry, ...], fitted: Fitted) -> Grammar:
        """Change weights, notes or records, but no pattern or onset, and keep the automata."""
        changed = replace(self, entries=entries, fitted=fitted)
        if fitted.background is self.fitted.background:
            changed.__dict__["compiled"] = self.compiled
        return changed

    def read(self, words: WordsLike, *, skip_unknown: bool = False) -> Corpus:
        source, lexicon = WordList.of(words), partial(fitted_lexicon, self)
        return self.parse(Corpus.read(source, self.chart, lexicon, skip_unknown=skip_unknown))

    def parse(self, corpus: Corpus) -> Corpus:
        """Syllabify words, and give those typed without stress their best pattern."""
        compiled, unsettled = self.compiled, corpus.open_symbols
        if compiled.alphabet.syllabified:
            corpus = corpus.syllabified(compiled.onsets)
        words = corpus.words
        if len(unsettled) and (self.is_weighted or self._has_weights):
            weights = np.array([one.weight for one in self.constraints], dtype=np.float64)
            words = best_readings(
                compiled.tiers, weights, words, unsettled.positions, unsettled.options
            )
        elif len(unsettled):
            undecided = corpus.rows[
                np.flatnonzero(np.bincount(words.owners[unsettled.positions]) > 1)
            ]
            if len(undecided) and tells_apart(compiled.tiers, unsettled.options):
                raise InputError(
                    f"{corpus.source.words[undecided[0]]!r} has no stress marks, and a grammar "
                    "without weights cannot choose them; mark the stress, or leave stress out of "
                    "the constraints",
                    corpus.source.table.location(int(undecided[0])),
                )
        return replace(corpus, alphabet=compiled.alphabet, words=words)

    def penalties(self, corpus: Corpus) -> Floats:
        """Give the penalty of each word that `parse` has seen."""
        return Walk(corpus.words, corpus.alphabet.size).penalties(self.compiled.tiers, self.weights)

    def log_probs(self, penalties: Floats, lengths: Ints) -> Floats:
        """Give log P(word) = log P(length) − penalty − log Z(length), with Z worked out afresh."""
        model = self.fitted.lengths
        longest = max(int(lengths.max(initial=1)), model.max_length or 1)
        log_z = self.compiled.partition.log_z(self.weights, longest)
        return model.log_probs(log_z)[lengths] - log_z[lengths] - penalties

    def violations(self, words: WordsLike | Corpus) -> Ints:
        """Count violations, shaped (words, constraints).

        Overlaps count separately: "a a a" violates *VV twice.
        """
        corpus = words if isinstance(words, Corpus) else self.read(words)
        if len(corpus) * len(self.constraints) > MAX_VIOLATION_CELLS:
            raise LimitError(
                f"words times constraints is past the limit of {MAX_VIOLATION_CELLS:,}; "
                "ask for the violations of fewer words at a time"
            )
        walk = Walk(corpus.words, corpus.alphabet.size)
        return walk.violations(self.compiled.tiers, len(self.constraints))

    def results(
        self, corpus: Corpus, *, parse: bool = False, violations: bool = False
    ) -> dict[str, Column]:
        """Give the columns that `score` adds. Violations need no weights."""
        results: dict[str, Column] = {}
        if violations and not self.is_weighted:
            results["penalty"] = results["log_prob"] = np.full(len(corpus), np.nan)
        else:
            results["penalty"] = penalties = self.penalties(corpus)
            results["log_prob"] = self.log_probs(penalties, corpus.words.lengths)
        if parse or len(corpus.open_symbols):
            results["parse"] = corpus.spell(syllables=True)
        if violations:
            taken = ("word", BACKGROUND) if self.background else ("word",)
            for one, counts in zip(self.constraints, self.violations(corpus).T, strict=True):
                clashes = one.name in results or one.name in taken
                results[f"*{one.name}" if clashes else one.name] = counts
            if self.is_weighted and self.compiled.background:
                walk = Walk(corpus.words, corpus.alphabet.size)
                results[BACKGROUND] = walk.penalties([self.compiled.background], self.weights)
        return results

    def score(
        self,
        source: WordsLike | PathLike[str],
        /,
        *,
        parse: bool = False,
        violations: bool = False,
        skip_unknown: bool = False,
        **options: Unpack[TableOptions],
    ) -> pd.DataFrame:
        """Give each word's ``penalty`` and natural ``log_prob``, with the input's other columns.

        A ``parse`` column is added on request, and whenever a word's stress had to be chosen. With
        ``skip_unknown``, unreadable words keep their rows, with missing scores. A Series or
        DataFrame keeps its index, so the scores can be assigned back to it.
        """
        corpus = self.read(WordList.of(source, **options), skip_unknown=skip_unknown)
        return corpus.to_frame(self.results(corpus, parse=parse, violations=violations))

    def explain(self, words: WordsLike, *, skip_unknown: bool = False) -> pd.DataFrame:
        """List every violation: its ``constraint``, ``where`` it is in the word, and its ``cost``.

        A word with no violation has one row, with no constraint.
        """
        corpus = self.read(words, skip_unknown=skip_unknown)
        return explained(self.compiled, self.weights, corpus, corpus.to_frame(self.results(corpus)))

    def to_yaml(self) -> str:
        return grammar_text(self)

    def save(self, path: StrPath) -> None:
        """Write one portable file, which holds its own copy of the chart."""
        write_text(path, self.to_yaml())
