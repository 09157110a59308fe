"""Find the words of results that name audio files.

A file's name need not spell its word, so a table of items says which word it is.
"""

from __future__ import annotations

import logging
import os
from collections.abc import Collection, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import TypeAlias

import pandas as pd

from maxent.errors import InputError, Location, Option, RowErrors
from maxent.files.tables import Table, column_key
from maxent.files.text import StrPath
from maxent.ratings.times import is_time, marks_accuracy
from maxent.reading.cells import RECORDING, holds_numbers, names_recordings
from maxent.reading.headings import ALL_WORD_NAMES, PARTICIPANT_NAMES, RATING_NAMES
from maxent.reading.layout import read_table
from maxent.reading.plan import YOU, Plan

logger = logging.getLogger(__name__)

Items: TypeAlias = pd.DataFrame | StrPath | Sequence[pd.DataFrame | StrPath]


def _names(cells: Sequence[str]) -> list[str]:
    """Give each file's name without its folder or ending, which change when it is uploaded."""
    return [match[1] if (match := RECORDING.fullmatch(cell)) else "" for cell in cells]


def _recordings(table: Table) -> list[int]:
    """Index the columns of audio files, first the one with the most: another may be a beep."""
    found = [at for at, cells in enumerate(table.columns) if names_recordings(cells)]
    return sorted(found, key=lambda at: -len(set(table.columns[at])))


def with_recorded_words(table: Table, plan: Plan, items: Items | None) -> tuple[Table, Plan]:
    """Add the columns of the ``items``. Only if she chooses it is a file's name its word."""
    columns = _recordings(table)
    sources = [items] if isinstance(items, pd.DataFrame | str | os.PathLike) else items
    if sources:
        if not columns:
            problem = "no column names audio files; drop "
            raise InputError((problem, Option("items")), Location(table.name))
        return _with_items(table.as_text(), columns[0], sources), plan
    if not columns:
        return table, plan
    if plan.words is not None:
        if (chosen := table.choose(plan.words)) not in columns:
            return table, plan
        table = table.as_text()
        named = table.with_columns({"word": _names(table.columns[chosen])})
        return named, plan.without("words").found("", by=YOU, words="word")
    if table.header and not any(
        column_key(name) in ALL_WORD_NAMES and at not in columns and not holds_numbers(cells)
        for at, (name, cells) in enumerate(zip(table.header, table.columns, strict=True))
    ):
        name = table.label(columns[0])
        problem = f"the column {name!r} names audio files; give the table of their words with "
        remedy = Option("items"), ", or if each file's name is its word, ", Option("words", name)
        raise InputError((problem, *remedy), Location(table.name))
    return table, plan


def _read_items(source: pd.DataFrame | StrPath, played: Collection[str]) -> tuple[Table, list[str]]:
    """Give a table's columns other than its audio, and the name of each row's file."""
    if isinstance(source, pd.DataFrame):
        items = Table.from_frame(source).as_text()
    else:
        items = read_table(source, keys=("audio", *ALL_WORD_NAMES))
    if not items.header or not (own := _recordings(items)):
        problem = "the items need a header, and a column that names their audio files"
        raise InputError(problem, Location(items.name))
    files = max(
        (_names(items.columns[at]) for at in own), key=lambda one: len({*one}.intersection(played))
    )
    others = [at for at in range(len(items.columns)) if at not in own]
    header = tuple(_heading(items, at) for at in others)
    return replace(items, header=header, columns=[items.columns[at] for at in others]), files


def _heading(items: Table, column: int) -> str:
    """Keep an item's norms from being taken for a participant's answers."""
    name = items.label(column)
    is_answer = column_key(name) in (*RATING_NAMES, *PARTICIPANT_NAMES)
    is_answer = is_answer or is_time(items, column) or marks_accuracy(items, column)
    return f"item_{name}" if is_answer else name


def _with_items(table: Table, column: int, sources: Sequence[pd.DataFrame | StrPath]) -> Table:
    names = _names(table.columns[column])
    headings: dict[str, str] = {}
    described: dict[str, dict[str, str]] = {}
    varying: set[str] = set()
    words: set[str] | None = None
    for items, files in (_read_items(source, names) for source in sources):
        keys = list(map(column_key, items.header or ()))
        headings = dict(zip(keys, items.header or (), strict=True)) | headings
        own = set(keys).intersection(ALL_WORD_NAMES)
        own = own - {"item"} or own  # Beside words, an item is a code.
        if words not in (None, own):
            problem = "give the words the same headings in every table of items"
            raise InputError(problem, Location(items.name))
        words = own
        for row, name in filter(itemgetter(1), enumerate(files)):
            first = described.setdefault(name, {})
            for key, cells in zip(keys, items.columns, strict=True):
                if first.setdefault(key, cells[row]) != cells[row]:
                    varying.add(key)
            if varying & words:
                problem = f"two words have a file named {name!r}; give each a name of its own"
                raise InputError(problem, items.location(row))
    if lost := {name: row for row, name in enumerate(names) if name and name not in described}:
        raise RowErrors(
            [
                InputError(f"no item has the audio file {name!r}", table.location(row))
                for name, row in lost.items()
            ],
            (
                "Add a row for each to the items, or give their table too with ",
                Option("items"),
                ". If a word is empty, its trials are left out.",
            ),
        )
    if varying:
        shown = ", ".join(name for key, name in headings.items() if key in varying)
        logger.info("the items' %s cannot be used, since one file has several values", shown)
    present = set(map(column_key, table.header or ())).difference(ALL_WORD_NAMES)
    return table.with_columns(
        {
            heading: [described[name].get(key, "") if name else "" for name in names]
            for key, heading in headings.items()
            if key not in varying | present
        }
    )
