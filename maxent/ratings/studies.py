"""People's ratings of words, read from item means or from one row for each trial."""

from __future__ import annotations

import logging
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import PurePath
from typing import TYPE_CHECKING

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.errors import InputError, Location, Option, RowErrors
from maxent.files.tables import Table, read_table
from maxent.files.text import StrPath
from maxent.phonology.word_lists import WORD_KEYS, WordList

if TYPE_CHECKING:
    import pandas as pd

logger = logging.getLogger(__name__)

RATING_KEYS = ("rating", "ratings", "mean_rating", "response")
PARTICIPANT_KEYS = ("participant", "subject", "participant_id", "subject_id")
MAX_MAGNITUDE = 1e100  # Squares and their sums stay finite.
_MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none"})


@dataclass(frozen=True, eq=False)
class Group:
    """Some of a study's ``items``, with their mean ``ratings`` in the group's own rows."""

    name: str
    items: Ints
    ratings: Floats


@dataclass(frozen=True, eq=False, kw_only=True)
class Ratings(WordList):
    """One study: a list of distinct words, each with its mean in ``ratings``. Higher is better.

    ``trials`` has the file's rated rows, and ``item_of`` gives the word that each belongs to.
    """

    ratings: Floats
    groups: tuple[Group, ...]
    trials: Table
    item_of: Ints

    @classmethod
    def from_words(  # type: ignore[override]
        cls, words: Iterable[str], ratings: Iterable[float], *, name: str = "ratings"
    ) -> Ratings:
        columns = [list(words), [str(rating) for rating in ratings]]
        if len(columns[0]) != len(columns[1]):
            raise InputError("give one rating for each word")
        table = Table(None, ("word", "rating"), columns, range(1, len(columns[0]) + 1))
        return ratings_from_table(table, name)

    @classmethod
    def from_frame(
        cls,
        frame: pd.DataFrame,
        *,
        name: str = "ratings",
        rating: str | None = None,
        group: str | None = None,
        z_score: bool = False,
    ) -> Ratings:
        """Read a DataFrame as `load_ratings` reads a file."""
        text = frame.astype(object).where(frame.notna(), "")
        table = Table.from_frame(text.map(lambda cell: str(cell).strip()))
        return ratings_from_table(table, name, rating=rating, group=group, z_score=z_score)

    @property
    def trial_counts(self) -> Ints:
        return np.bincount(self.item_of)

    def column(self, name: str) -> Floats:
        """Give each word's mean in another column of numbers; nan where it has none."""
        values = _numbers(self.trials, self.trials.require(name), f"{name!r} value")
        known = ~np.isnan(values)
        return _means(self.item_of[known], values[known], len(self))


def load_ratings(
    path: StrPath, *, rating: str | None = None, group: str | None = None, z_score: bool = False
) -> Ratings:
    """Read a table with ``word``, ``rating`` and perhaps ``group`` columns.

    ``rating`` and ``group`` name other columns to use. Without a header, the columns are in that
    order. Rows with the same word are trials, and are averaged; with ``z_score``, after each
    ``participant``'s ratings are standardised. Rows with an empty or ``NA`` rating are counted in
    a warning and left out.
    """
    table = read_table(path, keys=(*WORD_KEYS, *([rating] if rating else RATING_KEYS)))
    name = "ratings" if path == "-" else PurePath(path).stem
    return ratings_from_table(table, name, rating=rating, group=group, z_score=z_score)


Studies = Ratings | StrPath | Iterable[Ratings | StrPath]


def as_studies(ratings: Studies) -> list[Ratings]:
    """List one study or several, loading those that are given as files."""
    listed = [ratings] if isinstance(ratings, Ratings | str | PathLike) else ratings
    return [one if isinstance(one, Ratings) else load_ratings(one) for one in listed]


def ratings_from_table(
    table: Table,
    name: str,
    *,
    rating: str | None = None,
    group: str | None = None,
    z_score: bool = False,
) -> Ratings:
    headed = table.header is not None
    if not len(table) or not (headed or 2 <= len(table.columns) <= 3):
        raise InputError(
            "ratings need a header with 'word' and 'rating' columns, and rows below it",
            Location(table.name),
        )
    if not headed:
        table = replace(table, header=("word", "rating", "group")[: len(table.columns)])
    word_column = table.find(*WORD_KEYS)
    if word_column is None:
        raise InputError("name the column of transcriptions 'word'", Location(table.name))
    try:
        values = _numbers(table, _rating_column(table, rating), "rating")
    except RowErrors as error:
        remedy = "Without a header that names a 'word' column, the second column is the rating."
        raise RowErrors(error.errors, "" if headed else remedy) from None
    table, values = _rated(table, values)
    if not all(table.columns[word_column]):
        empty = (row for row, word in enumerate(table.columns[word_column]) if not word)
        problem = "the rating has no word; fill it in or remove the row"
        raise RowErrors([InputError(problem, table.location(row)) for row in empty])
    if z_score:
        values = _standardised(table, values)
    words, item_of = _numbered(table.columns[word_column])
    if len(words) < len(table):
        logger.info("%s: %d rows are averaged into %d words", name, len(table), len(words))
    group_column = table.require(group) if group else table.find("group")
    groups = () if group_column is None else _groups(table.columns[group_column], item_of, values)
    items = table.take(np.unique(item_of, return_index=True)[1].tolist())
    return Ratings(
        items,
        name=name,
        ratings=_means(item_of, values, len(words)),
        groups=groups,
        trials=table,
        item_of=item_of,
    )


def _rating_column(table: Table, name: str | None) -> int:
    column = table.require(name) if name else table.find(*RATING_KEYS)
    if column is None:
        problem = (
            f"no column is named 'rating'; choose one of {', '.join(table.header or ())} with "
        )
        raise InputError((problem, Option("rating")), Location(table.name))
    if not name and table.header and table.find("rating") is None:
        logger.info("the ratings are taken from the column %r", table.header[column])
    return column


def _numbers(table: Table, column: int, what: str) -> Floats:
    """Read a column in which empty cells, and R's and Excel's words for them, are nan."""
    cells = table.columns[column]
    if missing := {cell for cell in set(cells) if cell.casefold() in _MISSING}:
        cells = ["" if cell in missing else cell for cell in cells]
    values = replace(table, columns=[cells]).numbers(0, what, blank=np.nan)
    for row in np.flatnonzero(np.abs(values) > MAX_MAGNITUDE).tolist():
        problem = f"the {what} is past the limit of {MAX_MAGNITUDE:g}; scale the column down"
        raise InputError(problem, table.location(row))
    return values


def _rated(table: Table, values: Floats) -> tuple[Table, Floats]:
    missing = np.isnan(values)
    if missing.all():
        raise InputError("no row has a rating; fill them in", Location(table.name))
    if not missing.any():
        return table, values
    logger.warning(
        "%d of %d rows have no rating and are left out; the first is %s",
        *(missing.sum(), len(table), table.location(int(missing.argmax()))),
    )
    return table.take(np.flatnonzero(~missing).tolist()), values[~missing]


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


def _standardised(table: Table, values: Floats) -> Floats:
    column = table.find(*PARTICIPANT_KEYS)
    if column is None:
        raise InputError(
            "z-scores need one row for each trial, and a column named 'participant' or 'subject'",
            Location(table.name),
        )
    names, owners = _labels(table.columns[column], "participants")
    if "" in names:
        where = table.location(table.columns[column].index(""))
        raise InputError("the participant is missing; fill it in on every row", where)
    centred = values - _means(owners, values, len(names))[owners]
    squares = np.bincount(owners, centred**2)
    varies = squares > 1e-24 * np.bincount(owners, values**2)
    if not varies.all():
        logger.warning(
            "%d participants gave one rating throughout, so their z-scores are 0; the first is %r",
            *((~varies).sum(), names[varies.argmin()]),
        )
    spreads = np.sqrt(squares / np.maximum(np.bincount(owners) - 1, 1))
    z_scores: Floats = centred / np.where(varies, spreads, np.inf)[owners]
    return z_scores


def _groups(cells: Sequence[str], item_of: Ints, values: Floats) -> tuple[Group, ...]:
    """Split the rows by their label. A row without one is in no group."""
    names, codes = _labels(cells, "groups")
    by_group = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
    groups = []
    for name, rows in zip(names, by_group, strict=True):
        if name:
            items, owners = np.unique(item_of[rows], return_inverse=True)
            groups.append(Group(name, items, _means(owners, values[rows], len(items))))
    return tuple(groups)
