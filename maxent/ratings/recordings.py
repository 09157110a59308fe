"""Find the words of results that name audio files.

A file's name need not spell its word, so a table of items says which word it is.
"""

from __future__ import annotations

from collections.abc import Sequence

import pandas as pd

from maxent.errors import InputError, Location, Option, RowErrors
from maxent.files.tables import Table, column_key
from maxent.files.text import StrPath
from maxent.reading.cells import RECORDING, holds_numbers, names_recordings
from maxent.reading.headings import ALL_WORD_NAMES
from maxent.reading.layout import read_table
from maxent.reading.plan import YOU, Plan


def _names(cells: Sequence[str]) -> list[str]:
    """Give each file's name without its folder or ending, which change when it is uploaded."""
    return [match[1] if (match := RECORDING.fullmatch(cell)) else "" for cell in cells]


def _recordings(table: Table) -> list[int]:
    """Index the columns of audio files, first the one with the most: another may be a beep."""
    found = [at for at, cells in enumerate(table.columns) if names_recordings(cells)]
    return sorted(found, key=lambda at: -len(set(table.columns[at])))


def with_recorded_words(
    table: Table, plan: Plan, items: pd.DataFrame | StrPath | None
) -> tuple[Table, Plan]:
    """Add the columns of the ``items``. Only if she chooses it is a file's name its word."""
    columns = _recordings(table)
    if items is not None:
        if not columns:
            problem = "no column names audio files; drop "
            raise InputError((problem, Option("items")), Location(table.name))
        return _with_items(table.as_text(), columns[0], items), plan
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


def _with_items(table: Table, column: int, source: pd.DataFrame | StrPath) -> Table:
    if isinstance(source, pd.DataFrame):
        items = Table.from_frame(source).as_text()
    else:
        items = read_table(source, keys=("audio", *ALL_WORD_NAMES))
    if not items.header or not (own := _recordings(items)):
        problem = "the items need a header, and a column that names their audio files"
        raise InputError(problem, Location(items.name))
    keys = list(map(column_key, items.header))
    words = [items.columns[at] for at, key in enumerate(keys) if key in ALL_WORD_NAMES]
    rows: dict[str, int] = {}
    for row, name in enumerate(_names(items.columns[own[0]])):
        first = rows.setdefault(name, row)
        if name and any(cells[first] != cells[row] for cells in words):
            problem = f"two words have a file named {name!r}; give each a name of its own"
            raise InputError(problem, items.location(row))
    names = _names(table.columns[column])
    if lost := {name: row for row, name in enumerate(names) if name and name not in rows}:
        raise RowErrors(
            [
                InputError(f"no item has the audio file {name!r}", table.location(row))
                for name, row in lost.items()
            ],
            "Add a row for each to the items. If its word is empty, its trials are left out.",
        )
    present = set(map(column_key, table.header or ()))
    added = {
        heading: [cells[rows[name]] if name else "" for name in names]
        for at, (heading, cells) in enumerate(zip(items.header, items.columns, strict=True))
        if at not in own and (keys[at] not in present or keys[at] in ALL_WORD_NAMES)
    }
    return table.with_columns(added)
