"""What words are matched on: a column of the user's, a count, or a model's value."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from maxent.arrays import Floats, Ints, numbered
from maxent.errors import InputError, RowErrors, unknown
from maxent.files.columns import Column, whatever_case
from maxent.files.numbers import parse_number
from maxent.files.tables import Table, column_key
from maxent.models.names import MEASURES, MODELS, OF_LETTERS, base_of, parse_model, split_names
from maxent.models.printed import PrintMeasure, as_printed
from maxent.models.scoring import Scorer
from maxent.reading.corpus import Corpus
from maxent.reading.word_lists import WordList

logger = logging.getLogger(__name__)

COUNTED = ("length", "syllables")  # Matched exactly.
LETTERS = "letters"
# Scores that belong to one grammar. A column of them may well be left over from another.
_OF_A_GRAMMAR = re.compile(
    "(penalty|log_prob|percentile(_at_length)?|acceptability|wordlikeness)(:.*)?"
)


def measure_names(names: str | Iterable[str], words: WordList | None = None) -> list[str]:
    """Read names. Each may be several joined by commas, unless it heads a column of the words."""
    found: list[str] = []
    for name in [names] if isinstance(names, str) else names:
        found += [name] if words and words.table.find(name) is not None else split_names(name)
    return list(dict.fromkeys(found))


def is_of_letters(name: str) -> bool:
    return name == LETTERS or base_of(name) in OF_LETTERS


class Measures:
    """Measures each corpus once.

    The user's column comes before a model of the same name, but a grammar's scores are worked
    out afresh.
    """

    def __init__(self, scorer: Scorer, spellings: Callable[[Corpus], list[str]]) -> None:
        self._scorer, self._spellings = scorer, spellings
        self._known = WeakKeyDictionary[Corpus, dict[str, Column]]()

    def __call__(self, corpus: Corpus, name: str) -> Column:
        """Give numbers, or text for a column of labels."""
        known = self._known.setdefault(corpus, {})
        if name not in known:
            column = self.column(corpus, name)
            if column is None:
                known[name] = self._computed(corpus, name)
            else:
                known[name] = _read(corpus.source.table.take(corpus.rows.tolist()), column, name)
        return known[name]

    def column(self, corpus: Corpus, name: str) -> int | None:
        """Index the user's column that stands for this measure."""
        grammar = self._scorer.grammar
        if grammar and grammar.is_weighted and _OF_A_GRAMMAR.fullmatch(column_key(name)):
            return None
        return corpus.source.table.find(name)

    def is_repeated(self, corpus: Corpus, name: str) -> bool:
        """Say if the user's table has this measure already. If its values differ, warn."""
        column = corpus.source.table.find(name)
        if column is None or column == self.column(corpus, name):
            return column is not None
        own = corpus.source.table.columns[column]
        cells = [parse_number(str(own[row]).replace(",", ".")) for row in corpus.rows.tolist()]
        if np.allclose(
            np.array(cells, dtype=float), self.numbers(corpus, name), rtol=1e-8, atol=1e-8
        ):
            return True
        logger.warning(
            "the list's %s is not this grammar's, so it is worked out afresh and added under a "
            "numbered heading",
            name,
        )
        return False

    def codes(self, corpus: Corpus, name: str) -> Ints:
        """Number the different values. Her numbers are compared as written: 2.1 is not 2.10."""
        cells = np.asarray(self(corpus, name)).tolist()
        if (column := self.column(corpus, name)) is not None and self.is_numeric(corpus, name):
            cells = map(corpus.source.table.columns[column].__getitem__, corpus.rows.tolist())
        return numbered(cells)

    def is_numeric(self, corpus: Corpus, name: str) -> bool:
        return np.asarray(self(corpus, name)).dtype.kind in "fiu"

    def numbers(self, corpus: Corpus, name: str) -> Floats:
        if not self.is_numeric(corpus, name):
            raise InputError(f"{name!r} is not a column of numbers")
        return np.asarray(self(corpus, name), dtype=np.float64)

    def sign(self, corpus: Corpus, name: str) -> int:
        """Give -1 if lower values are the more wordlike, and otherwise 1."""
        if name in (*COUNTED, LETTERS) or self.column(corpus, name) is not None:
            return -1 if name == "penalty" else 1
        self.numbers(corpus, name)
        return self._scorer.model(name).sign

    def of_spellings(self, spellings: Sequence[str], name: str) -> Floats | Ints:
        """Give a measure that `is_of_letters`."""
        if name == LETTERS:
            return np.array([len(as_printed(text)) for text in spellings], dtype=np.intp)
        model = self._scorer.model(name)
        assert isinstance(model, PrintMeasure)
        return model.of_spellings(spellings)

    def _computed(self, corpus: Corpus, name: str) -> Column:
        if name == "length":
            return corpus.words.lengths
        if is_of_letters(name):
            return self.of_spellings(self._spellings(corpus), name)
        if name == "syllables":
            if not corpus.chart.vowels:
                raise InputError("to count syllables, the chart needs vowels that are +syllabic")
            words = corpus.words
            return np.add.reduceat(
                corpus.alphabet.is_nucleus[words.symbols], words.starts, dtype=int
            )
        try:
            parse_model(name)
        except InputError:
            if ":" in name:
                raise
            known = ["penalty", "log_prob", *COUNTED, LETTERS, *MODELS, *MEASURES]
            known += corpus.source.table.header or ()
            raise InputError(unknown("measure", name, known)) from None
        values = self._scorer.model(name).score(corpus)
        return values if isinstance(values, np.ndarray) else np.array(values, dtype=object)


def _read(table: Table, column: int, name: str) -> Column:
    cells = ["" if cell is None or cell != cell else str(cell) for cell in table.columns[column]]
    filled = [cell for cell in cells if cell]
    numeric = sum(parse_number(cell.replace(",", ".")) is not None for cell in filled)
    if 2 * numeric > len(filled):
        return replace(table, header=(name,), columns=[cells]).numbers(0, f"value of {name}")
    if empty := [table.location(row) for row, cell in enumerate(cells) if not cell]:
        problem = f"{name} is empty; fill it in or remove the row"
        raise RowErrors([InputError(problem, where) for where in empty])
    cells = [cell.strip() for cell in cells]
    labels = whatever_case(cells)
    if merged := next((pair for pair in zip(cells, labels, strict=True) if len({*pair}) > 1), None):
        logger.warning("labels of %s that differ only in case are one: %r is %r", name, *merged)
    return np.array(labels, dtype=object)
