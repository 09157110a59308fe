"""Word lists: lexicons to learn from, and lists to score."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, get_args

import numpy as np

from maxent.arrays import Floats
from maxent.bundled import locate
from maxent.errors import InputError, Location, RowErrors
from maxent.files.tables import Table, read_table
from maxent.files.text import StrPath

if TYPE_CHECKING:
    import pandas as pd

Counts = Literal["auto", "type", "token", "log"]
COUNTS: tuple[Counts, ...] = get_args(Counts)
DEFAULT_COUNTS: Counts = "auto"
DEFAULT_LEXICON = "english"
WORD_KEYS = ("word",)
FREQUENCY_KEYS = ("frequency", "freq")


@dataclass(frozen=True, eq=False)
class WordList:
    """Words as typed, with the rest of their table. It belongs to no chart until it is read.

    ``counts`` has a number for each row of a lexicon that gives them. ``index`` is that of the
    Series or DataFrame that the words came from, which results keep.
    """

    table: Table
    counts: Floats | None = None
    name: str = ""
    index: Any = field(default=None, repr=False)

    @classmethod
    def of(cls, words: WordsLike) -> WordList:
        """Take one word, several, or a DataFrame with a ``word`` column."""
        if isinstance(words, WordList):
            return words
        given: Any = words
        index = given.index if hasattr(words, "iloc") else None
        if hasattr(words, "iloc") and given.ndim == 2:
            return cls(Table.from_frame(given), index=index)
        listed = [words] if isinstance(words, str) else list(given)
        return cls(Table(None, ("word",), [listed], range(1, len(listed) + 1)), index=index)

    @classmethod
    def from_words(cls, words: WordsLike, counts: Iterable[float] | None = None) -> WordList:
        """Make a lexicon of words, or of a DataFrame, whose ``count`` column serves by default."""
        table = cls.of(words).table
        if counts is None and (column := table.find("count")) is not None:
            counts = table.numbers(column, "count", negative=False)
        numbers = None if counts is None else np.fromiter(counts, np.float64)
        if numbers is not None and (len(numbers) != len(table) or not (numbers >= 0).all()):
            raise InputError("counts must be one number, 0 or more, for each word")
        return cls(table, numbers)

    def __len__(self) -> int:
        return len(self.table)

    @property
    def _word_column(self) -> int:
        return self.table.require("word") if self.table.header else 0

    @property
    def words(self) -> Sequence[str]:
        return self.table.columns[self._word_column] if self.table.columns else []

    @property
    def spellings(self) -> Sequence[str] | None:
        column = self.table.find("spelling")
        return None if column is None else self.table.columns[column]

    @property
    def has_frequencies(self) -> bool:
        return self.counts is not None or self.table.find(*FREQUENCY_KEYS) is not None

    def frequencies(self) -> Floats:
        """Give each row's count, or else its ``frequency``, or else 1."""
        column = self.table.find(*FREQUENCY_KEYS)
        if self.counts is None and column is not None:
            return self.table.numbers(column, "frequency", negative=False)
        return np.ones(len(self)) if self.counts is None else self.counts

    def take(self, rows: Sequence[int]) -> WordList:
        counts = None if self.counts is None else self.counts[list(rows)]
        return WordList(self.table.take(rows), counts, self.name)

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.table.named_columns(self._word_column), index=self.index)


Lexicon = WordList  # What the manual calls a word list that is learned from.
WordsLike: TypeAlias = "WordList | pd.DataFrame | str | Iterable[str]"


def load_words(path: StrPath) -> WordList:
    """Read words to score, from a file, standard input (``-``) or a bundled lexicon."""
    table = read_table(path if path == "-" else locate(path, "corpora"), keys=WORD_KEYS)
    return WordList(table, name=str(path))


def load_lexicon(path: StrPath = DEFAULT_LEXICON) -> WordList:
    """Read a lexicon: words with optional counts, or a table with a ``word`` column."""
    return lexicon_from_table(load_words(path).table, str(path))


def lexicon_from_table(table: Table, name: str) -> WordList:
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
    lexicon = WordList(table, counts, name)
    if len(lexicon) > 2 and lexicon.words[-1].casefold() in ("total", "sum"):
        *parts, last = lexicon.frequencies()
        if np.isclose(last, sum(parts)):
            raise InputError("this row is a total, not a word; remove it", table.location(-1))
    return lexicon
