"""Word lists: lexicons to learn from, and lists to score."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

import numpy as np

from maxent.arrays import Floats, Ints, totals
from maxent.bundled import locate
from maxent.errors import InputError, Location, RowErrors, unknown
from maxent.files.tables import Table, read_table
from maxent.files.text import StrPath
from maxent.phonology.features import FeatureChart
from maxent.phonology.transcription import Transcribed
from maxent.phonology.words import Words

if TYPE_CHECKING:
    import pandas as pd

logger = logging.getLogger(__name__)

Counts = Literal["auto", "type", "token", "log"]
COUNTS: tuple[Counts, ...] = get_args(Counts)
DEFAULT_COUNTS: Counts = "auto"
DEFAULT_LEXICON = "english"
MAX_COUNT = 1e15
WORD_KEYS = ("word",)
FREQUENCY_KEYS = ("frequency", "freq")
_PROBE = 200  # Words that are tried before the whole of the bundled lexicon is.
# Likely headers that many charts could read as sounds.
_OTHER_HEADERS = (
    *("words", "item", "items", "stimulus", "stimuli", "nonword", "nonwords", "pseudoword"),
    *("transcription", "pronunciation", "phonemes", "segments", "arpabet"),
)


@dataclass(frozen=True, eq=False)
class WordList:
    """Words as typed, with the rest of their table. It belongs to no chart until transcribed."""

    table: Table

    @property
    def words(self) -> Sequence[str]:
        table = self.table
        return table.columns[table.require("word") if table.header else 0] if table.columns else []

    def __len__(self) -> int:
        return len(self.table)

    def columns(self) -> dict[str, Sequence[str]]:
        return self.table.named_columns(self.table.require("word") if self.table.header else 0)

    def transcribe(self, chart: FeatureChart, *, skip_unknown: bool = False) -> Transcribed:
        """Read the words, reporting all the bad ones together, or else how many are skipped."""
        read = chart.transcriber.read(self.words)
        first_word = self.words[0] if len(self) and not self.table.header else ""
        if first_word.casefold() in _OTHER_HEADERS and 0 not in read.errors:
            raise InputError(
                f"{first_word!r} may be a header or a word; name the column 'word', "
                "or put that header above it",
                self.table.location(0),
            )
        for row, error in read.errors.items():
            in_file = self.table.name is not None
            error.location = self.table.location(row) if in_file else Location(f"word {row + 1}")
        if read.errors and not skip_unknown:
            remedy = f"{len(read.errors):,} of {len(self):,} words cannot be read"
            remedy += "; mend them, or carry on without them with --skip-unknown"
            if 0 in read.errors and self.table.name and not self.table.header:
                remedy += ". If the file has a header, name its column of transcriptions 'word'"
            raise RowErrors(list(read.errors.values()), remedy)
        if read.errors:
            first = next(iter(read.errors.values()))
            logger.warning(
                "skipped %d of %d words; the first is %s: %s",
                *(len(read.errors), len(self), first.location, first.message),
            )
        return read


@dataclass(frozen=True, eq=False)
class Corpus:
    """Transcribed words, how much each counts, and its row in the lexicon."""

    words: Words
    counts: Floats
    rows: Ints

    def take(self, rows: Ints) -> Corpus:
        return Corpus(self.words.take(rows), self.counts[rows], self.rows[rows])

    @property
    def length_counts(self) -> Floats:
        """The count of each length, from 0 to the longest."""
        return totals(self.words.lengths, self.counts)


@dataclass(frozen=True, eq=False)
class Lexicon(WordList):
    """A word list to learn from. ``counts`` has one number for each row, or is None."""

    counts: Floats | None = None
    name: str = ""

    @classmethod
    def from_words(cls, words: WordsLike, counts: Iterable[float] | None = None) -> Lexicon:
        """Make a lexicon of words, or of a DataFrame, whose ``count`` column serves by default."""
        table = as_word_list(words).table
        if counts is None and (column := table.find("count")) is not None:
            counts = table.numbers(column, "count", negative=False)
        numbers = None if counts is None else np.fromiter(counts, np.float64)
        if numbers is not None and (len(numbers) != len(table) or not (numbers >= 0).all()):
            raise InputError("counts must be one number, 0 or more, for each word")
        return cls(table, numbers)

    def take(self, rows: Sequence[int]) -> Lexicon:
        counts = None if self.counts is None else self.counts[list(rows)]
        return Lexicon(self.table.take(rows), counts, self.name)

    @property
    def spellings(self) -> Sequence[str] | None:
        column = self.table.find("spelling")
        return None if column is None else self.table.columns[column]

    def frequencies(self) -> Floats:
        """Give each row's count, or else its ``frequency``, or else 1."""
        column = self.table.find(*FREQUENCY_KEYS)
        if self.counts is None and column is not None:
            return self.table.numbers(column, "frequency", negative=False)
        return np.ones(len(self)) if self.counts is None else self.counts

    def weigh(self, words: Words, rows: Ints, counts: Counts = DEFAULT_COUNTS) -> Corpus:
        """Decide how much each transcribed row counts. Rows that count for nothing are left out.

        ``auto`` takes the counts as given, or 1 a row. ``token`` also takes a ``frequency``
        column. ``type`` counts each entry once and ``log`` by ln(1 + its frequency), where rows
        with the same sounds and the same ``spelling`` are one entry.
        """
        if counts not in COUNTS:
            raise InputError(unknown("kind of count", counts, COUNTS))
        given = np.ones(len(self)) if self.counts is None else self.counts
        weights = (self.frequencies() if counts in ("token", "log") else given)[rows]
        if counts in ("type", "log"):
            spellings = self.spellings or [""] * len(self)
            entries = zip(words.tuples(), map(spellings.__getitem__, rows.tolist()), strict=True)
            first: dict[object, int] = {}
            merged = np.fromiter((first.setdefault(e, i) for i, e in enumerate(entries)), np.intp)
            sums = np.bincount(merged, weights, len(rows))
            weights = np.log1p(sums) if counts == "log" else (sums > 0).astype(np.float64)
        if not weights.any():
            raise InputError(
                "the lexicon is empty: it needs a readable word with a count above 0",
                Location(self.table.name),
            )
        if weights.max() > MAX_COUNT:
            where = self.table.location(int(rows[weights.argmax()]))
            raise InputError(
                f"the count is past the limit of {MAX_COUNT:g}; scale them down", where
            )
        corpus = Corpus(words, weights, rows)
        return corpus if weights.all() else corpus.take(np.flatnonzero(weights))


# One word, several, or a table with a ``word`` column.
WordsLike: TypeAlias = "WordList | pd.DataFrame | str | Iterable[str]"


def as_word_list(words: WordsLike) -> WordList:
    if isinstance(words, WordList):
        return words
    if hasattr(words, "columns") and hasattr(words, "items"):  # A DataFrame.
        header = tuple(str(name) for name, _ in words.items())
        columns = [column.tolist() for _, column in words.items()]
        return WordList(Table(None, header, columns, range(1, len(columns[0]) + 1)))
    listed = [words] if isinstance(words, str) else list(words)
    return WordList(Table(None, ("word",), [listed], range(1, len(listed) + 1)))


def load_words(path: StrPath) -> WordList:
    """Read words to score, from a file, standard input (``-``) or a bundled lexicon."""
    return WordList(read_table(path if path == "-" else locate(path, "corpora"), keys=WORD_KEYS))


def load_lexicon(path: StrPath = DEFAULT_LEXICON) -> Lexicon:
    """Read a lexicon: words with optional counts, or a table with a ``word`` column."""
    return lexicon_from_table(load_words(path).table, str(path))


def default_lexicon_for(chart: FeatureChart) -> Lexicon | None:
    """Give the bundled English lexicon if the chart can read every word of it."""
    if chart.broad:
        return None
    lexicon, read = load_lexicon(), chart.transcriber.read
    return None if read(lexicon.words[:_PROBE]).errors or read(lexicon.words).errors else lexicon


def lexicon_from_table(table: Table, name: str) -> Lexicon:
    if not len(table):
        raise InputError(
            "the lexicon is empty; it needs one word on each line", Location(table.name)
        )
    counts = None
    if table.header and (column := table.find("count")) is not None:
        counts = table.numbers(column, "count", negative=False)
    elif not table.header and len(table.columns) > 1:
        if len(table.columns) > 2 and table.separator == ",":
            raise InputError(
                "a lexicon with more than two columns needs a header that names 'word' and 'count'",
                table.location(next(row for row, cell in enumerate(table.columns[2]) if cell)),
            )
        try:
            counts = table.numbers(1, "count", blank=1.0, negative=False)
        except RowErrors as error:
            remedy = "Without a header that names a 'word' column, the second column is the count."
            raise RowErrors(error.errors, remedy) from None
    lexicon = Lexicon(table, counts, name)
    if len(lexicon) > 2 and lexicon.words[-1].casefold() in ("total", "sum"):
        *parts, last = lexicon.frequencies()
        if np.isclose(last, sum(parts)):
            raise InputError("this row is a total, not a word; remove it", table.location(-1))
    return lexicon
