"""People's ratings of words: a study's trials, and the items that they are averaged into."""

from __future__ import annotations

import logging
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Unpack

import numpy as np
import pandas as pd

from maxent.arrays import Floats, Ints, numbered
from maxent.errors import InputError, Location, Option, RowErrors
from maxent.files.numbers import MISSING
from maxent.files.tables import Table
from maxent.grammar.model import Grammar
from maxent.ratings.exports import PARTICIPANT_NAMES, answer_column, check_one_task
from maxent.reading.cells import is_number, is_prose
from maxent.reading.corpus import Corpus
from maxent.reading.detection import given_plan
from maxent.reading.options import TableOptions, refuse_options
from maxent.reading.stray_rows import NO_WORD, is_log
from maxent.reading.word_lists import WordList, read_words

logger = logging.getLogger(__name__)

RATING_NAMES = ("rating", "ratings", "mean_rating", "response")
MAX_MAGNITUDE = 1e100  # Squares and their sums stay finite.


@dataclass(frozen=True, eq=False)
class Group:
    """Some of a study's ``items``, with their mean ``ratings`` in the group's own ``trials``."""

    name: str
    items: Ints
    ratings: Floats
    trials: Ints


@dataclass(frozen=True, eq=False, kw_only=True)
class Ratings(WordList):
    """One study's words and ratings.

    One study: a list of distinct words, each with its mean in ``ratings``. Higher is better.

    ``trials`` has the rated rows. For each there is its rating in ``values``, its word's number in
    ``item_of``, and its number among the ``participants`` in ``participant_of``, if rows name them.
    """

    ratings: Floats
    groups: tuple[Group, ...]
    trials: WordList
    values: Floats
    item_of: Ints
    participants: tuple[str, ...]
    participant_of: Ints | None

    @classmethod
    def from_words(  # type: ignore[override]
        cls, words: Iterable[str], ratings: Iterable[float], *, name: str = "ratings"
    ) -> Ratings:
        columns = [list(words), [str(rating) for rating in ratings]]
        if len(columns[0]) != len(columns[1]):
            raise InputError("give one rating for each word")
        table = Table(None, ("word", "rating"), columns, range(1, len(columns[0]) + 1))
        return ratings_of(WordList(table, columns[0], columns[0]), name)

    @classmethod
    def from_frame(
        cls,
        frame: pd.DataFrame,
        *,
        name: str = "ratings",
        rating: str | None = None,
        group: str | None = None,
        participant: str | None = None,
        z_score: bool = False,
        **options: Unpack[TableOptions],
    ) -> Ratings:
        """Read a DataFrame as `load_ratings` reads a file."""
        refuse_options(options, "only a workbook has sheets", "sheet")
        table, plan = Table.from_frame(frame), given_plan(options)
        rows = read_words(table, plan, options, variants=False, quiet=True)
        rows = replace(rows, table=rows.table.as_text())
        return ratings_of(
            rows, name, rating=rating, group=group, participant=participant, z_score=z_score
        )

    @property
    def trial_counts(self) -> Ints:
        return np.bincount(self.item_of)

    @cached_property
    def least_words(self) -> list[str]:
        """The least of the ways in which each item is written, whichever row comes first."""
        written = set(zip(self.item_of.tolist(), self.trials.words, strict=True))
        least = dict(sorted(written, reverse=True))
        return [least[item] for item in range(len(self))]

    def column(self, name: str) -> Floats:
        """Give each word's mean in another column of numbers; nan where it has none."""
        table = self.trials.table
        values = _numbers(table, table.require(name), f"{name!r} value")
        known = ~np.isnan(values)
        return _means(self.item_of[known], values[known], len(self))

    def check_strata(self, grammar: Grammar | None) -> None:
        """Refuse a word that was rated in two of a grammar's strata, and so has two scores."""
        table = self.trials.table
        if (
            not (grammar and grammar.strata)
            or (column := table.find(grammar.strata.column)) is None
        ):
            return
        cells, own = table.columns[column], self.table.columns[column]
        for row, item in enumerate(self.item_of.tolist()):
            if cells[row] != own[item]:
                problem = f"{self.words[item]!r} is rated in two strata; take one at a time, with "
                choice = Option("where", f"{grammar.strata.column}={cells[row]}")
                raise InputError((problem, choice), table.location(row))

    def by_sound(self, readings: Iterable[Corpus]) -> tuple[Ratings, Ints]:
        """Make one item of the words that all these ``readings`` of them find alike.

        Also give the present number of each new item's first word.
        """
        keys = []
        for corpus in readings:
            own = np.arange(len(self)) + len(self)  # A word that cannot be read is like no other.
            strata = 0 * corpus.rows if corpus.strata is None else corpus.strata
            own[corpus.rows] = numbered(zip(corpus.words.tuples(), strata.tolist(), strict=True))
            keys.append(own.tolist())
        codes = numbered(zip(*keys, strict=True)) if keys else np.arange(len(self))
        firsts = np.unique(codes, return_index=True)[1]
        if len(firsts) == len(self):
            return self, firsts
        copy = np.setdiff1d(np.arange(len(self)), firsts)[0]
        logger.info(
            "%s: words with the same sounds, such as %r and %r, are one item, which leaves %d",
            *(self.name, self.words[firsts[codes[copy]]], self.words[copy], len(firsts)),
        )
        groups = {group.name: group.trials for group in self.groups}
        merged = _averaged(
            self.trials,
            self.name,
            self.values,
            codes[self.item_of],
            (self.participants, self.participant_of),
            groups,
        )
        return merged, firsts


def ratings_of(
    rows: WordList,
    name: str,
    *,
    rating: str | None = None,
    group: str | None = None,
    participant: str | None = None,
    z_score: bool = False,
) -> Ratings:
    """Average the rows that have the same word."""
    table = rows.table
    if not len(table) or not (table.named or len(table.columns) > 1):
        raise InputError(
            "ratings need a header with 'word' and 'rating' columns, and rows below it",
            Location(table.name),
        )
    rated = _rating_column(table, rating)
    try:
        values = _numbers(table, rated, "rating")
    except RowErrors as error:
        remedy = "Without a header that names a 'word' column, the second column is the rating."
        raise RowErrors(error.errors, "" if table.named else remedy) from None
    _refuse_wordless(rows, rated)
    rows.report_left_out()
    rows, values = _rated(rows, values)
    table = rows.table
    check_one_task(table, rows.words)
    people, participant_of = _participants(table, participant, needed=z_score)
    if z_score and participant_of is not None:
        values = _standardised(values, people, participant_of)
    words, item_of = _numbered(rows.words)
    if len(words) < len(table):
        logger.info("%s: %d rows are averaged into %d words", name, len(table), len(words))
    groups: dict[str, Ints] = {}
    if (column := table.choose(group) if group else table.find("group")) is not None:
        labels, codes = _labels(table.columns[column], "groups")
        parts = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
        groups = {label: part for label, part in zip(labels, parts, strict=True) if label}
    return _averaged(rows, name, values, item_of, (people, participant_of), groups)


def _averaged(
    trials: WordList,
    name: str,
    values: Floats,
    item_of: Ints,
    people: tuple[tuple[str, ...], Ints | None],
    groups: dict[str, Ints],
) -> Ratings:
    def group(label: str, rows: Ints) -> Group:
        items, owners = np.unique(item_of[rows], return_inverse=True)
        return Group(label, items, _means(owners, values[rows], len(items)), rows)

    items = replace(trials.take(np.unique(item_of, return_index=True)[1].tolist()), name=name)
    return Ratings(
        **{field.name: getattr(items, field.name) for field in fields(WordList)},
        ratings=_means(item_of, values, len(items)),
        groups=tuple(group(label, rows) for label, rows in groups.items()),
        trials=trials,
        values=values,
        item_of=item_of,
        participants=people[0],
        participant_of=people[1],
    )


def _rating_column(table: Table, name: str | None) -> int:
    if name:
        asked = table.find(name, f"response.{name}")  # A survey's question has its own name.
        return table.choose(name) if asked is None else asked
    column = table.find(*RATING_NAMES[:-1])
    column = answer_column(table) if column is None else column
    column = table.find("response") if column is None else column
    if column is None:
        problem = (
            f"no column is named 'rating'; choose one of {', '.join(table.header or ())} with "
        )
        raise InputError((problem, Option("rating")), Location(table.name))
    if table.header and table.find("rating") is None:
        logger.info("the ratings are taken from the column %r", table.header[column])
    return column


def _numbers(table: Table, column: int, what: str) -> Floats:
    """Read a column in which empty cells, and R's and Excel's words for them, are nan."""
    cells = table.columns[column]
    if missing := {cell for cell in set(cells) if cell.casefold() in MISSING}:
        cells = ["" if cell in missing else cell for cell in cells]
    values = replace(table, columns=[cells]).numbers(0, what, blank=np.nan)
    for row in np.flatnonzero(np.abs(values) > MAX_MAGNITUDE).tolist():
        problem = f"the {what} is past the limit of {MAX_MAGNITUDE:g}; scale the column down"
        raise InputError(problem, table.location(row))
    return values


def _refuse_wordless(rows: WordList, column: int) -> None:
    """Refuse a rating with no word, which may be meant for the word above."""
    if rows.left_out is None or is_log(rows.table):
        return
    others, reasons = rows.left_out
    wordless = [
        InputError("the rating has no word; fill it in or remove the row", others.location(row))
        for row, cells in enumerate(others.as_text().rows())
        if reasons[row] == NO_WORD and is_number(cells[column]) and not any(map(is_prose, cells))
    ]
    if wordless:
        raise RowErrors(wordless)


def _rated(rows: WordList, values: Floats) -> tuple[WordList, Floats]:
    missing = np.isnan(values)
    if missing.all():
        raise InputError("no row has a rating; fill them in", Location(rows.table.name))
    if not missing.any():
        return rows, values
    logger.warning(
        "%d of %d rows have no rating and are left out; the first is %s",
        *(missing.sum(), len(rows), rows.table.location(int(missing.argmax()))),
    )
    return rows.take(np.flatnonzero(~missing).tolist()), values[~missing]


def _numbered(cells: Sequence[str]) -> tuple[list[str], Ints]:
    """Give the distinct cells, whatever their spacing, and each row's place among them."""
    distinct: dict[str, int] = {}
    codes = {
        cell: distinct.setdefault(" ".join(cell.split()), len(distinct))
        for cell in dict.fromkeys(cells)
    }
    return list(distinct), np.fromiter(map(codes.__getitem__, cells), np.intp, len(cells))


def _labels(cells: Sequence[str], what: str) -> tuple[list[str], Ints]:
    """Number labels. Near twins stay apart, since ``N`` and ``n`` may be two segments."""
    names, codes = _numbered(cells)
    first: dict[str, str] = {}
    for name in names:
        twin = first.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)
        if twin != name:
            logger.warning(
                "%r and %r are two %s; if they are one, spell them alike", twin, name, what
            )
    return names, codes


def _means(owners: Ints, values: Floats, size: int) -> Floats:
    counts = np.bincount(owners, minlength=size)
    order = np.argsort(values)  # The same ratings in any order must give the very same mean.
    totals = np.bincount(owners[order], values[order], size)
    means: Floats = np.divide(totals, counts, out=np.full(size, np.nan), where=counts > 0)
    return means


def _participants(
    table: Table, name: str | None, *, needed: bool
) -> tuple[tuple[str, ...], Ints | None]:
    """Give the participants' names in order, and each row's number among them."""
    column = table.choose(name) if name else table.find(*PARTICIPANT_NAMES)
    if column is None:
        if needed:
            problem = (
                "z-scores need a row for each trial, and a 'participant' column; name it with "
            )
            raise InputError((problem, Option("participant")), Location(table.name))
        return (), None
    names, owners = _labels(table.columns[column], "participants")
    if "" in names:
        where = table.location(table.columns[column].index(""))
        if needed or name:
            raise InputError("the participant is missing; fill it in on every row", where)
        logger.warning("%s: the participant is missing, so intervals allow only for items", where)
        return (), None
    ordered, ranks = np.unique(np.array(names, dtype=object), return_inverse=True)
    return tuple(ordered), ranks[owners]


def _standardised(values: Floats, names: Sequence[str], owners: Ints) -> Floats:
    centred = values - _means(owners, values, len(names))[owners]
    squares = np.bincount(owners, centred**2)
    varies = squares > 1e-24 * np.bincount(owners, values**2)
    if not varies.all():
        logger.warning(
            "%d participants gave one rating throughout, so their z-scores are 0; the first is %r",
            *((~varies).sum(), names[int(varies.argmin())]),
        )
    spreads = np.sqrt(squares / np.maximum(np.bincount(owners) - 1, 1))
    z_scores: Floats = centred / np.where(varies, spreads, np.inf)[owners]
    return z_scores
