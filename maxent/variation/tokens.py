"""Tables of tokens: a row for each observation, or for several with a ``count`` column."""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from maxent.arrays import Floats, Ints
from maxent.errors import InputError, Location, MaxentError, RowErrors, unknown
from maxent.files.tables import Table, read_table
from maxent.files.text import StrPath, normalise

Tokens: TypeAlias = "StrPath | pd.DataFrame"
MISSING = -1


def read_tokens(tokens: Tokens, keys: Collection[str]) -> Table:
    """Read a file whose header has one of the ``keys``, or take a DataFrame's cells as text."""
    if isinstance(tokens, str | os.PathLike):
        table = read_table(tokens, keys=keys)
        if table.header is None and len(table):
            table = table.under(0)  # So that a misspelt column gets the near name.
    else:
        columns = [_texts(column) for _, column in tokens.items()]
        header = tuple(normalise(str(name)) for name in tokens.columns)
        table = Table(None, header, columns, range(1, len(tokens) + 1))
    if not len(table):
        raise InputError(
            "there are no tokens; give a header and a row for each", Location(table.name)
        )
    return table


def _texts(column: pd.Series[Any]) -> list[str]:
    codes, values = column.factorize()
    # A missing value turns a column of whole numbers into floats.
    whole = [int(v) if isinstance(v, float) and v.is_integer() else v for v in values]
    texts = np.array([*(normalise(str(value)).strip() for value in whole), ""], object)
    return list(texts[codes])


def find_counts(table: Table, count_column: str | None) -> int | None:
    return table.find("count") if count_column is None else table.require(count_column)


def token_counts(table: Table, count_column: str | None) -> Floats:
    column = find_counts(table, count_column)
    if column is None:
        return np.ones(len(table))
    values = table.numbers(column, "count", negative=False)
    if not values.any():
        raise InputError("every count is 0; there must be some tokens", Location(table.name))
    return values


def encode(table: Table, values: dict[str, Sequence[str]], *, blanks: bool = False) -> Ints:
    """Index the cells of each named column in its values: (tokens, columns).

    An empty cell is `MISSING` if ``blanks`` are allowed. All bad cells are reported together.
    """
    codes = np.empty((len(table), len(values)), np.int64)
    errors: list[MaxentError] = []
    for place, (name, known) in enumerate(values.items()):
        cells = table.columns[table.require(name)]
        index = {value: code for code, value in enumerate(known)}
        if blanks:
            index[""] = MISSING
        empty = f"the {name} is missing; fill it in, or remove the row"
        bad = {
            cell: unknown(f"value of {name}", cell, known) if cell else empty
            for cell in set(cells) - set(index)
        }
        if bad:
            errors += [
                InputError(bad[c], table.location(r)) for r, c in enumerate(cells) if c in bad
            ]
        else:
            codes[:, place] = np.fromiter(map(index.__getitem__, cells), np.int64, len(cells))
    if errors:
        raise RowErrors(sorted(errors, key=lambda error: error.location.line or 0))
    return codes


def distinct_rows(columns: Sequence[Ints | Floats], length: int) -> tuple[Ints, Ints]:
    """Give one row of each kind, and each row's kind. Much quicker than ``unique(axis=0)``."""
    kinds: Ints = np.zeros(length, np.int64)
    for column in columns:
        codes, values = pd.factorize(column)
        kinds = pd.factorize(kinds * len(values) + codes)[0]
    examples = np.empty(kinds.max() + 1, np.int64)
    examples[kinds[::-1]] = np.arange(length)[::-1]
    return examples, kinds


def with_predictions(table: Table, added: dict[str, Floats]) -> pd.DataFrame:
    """Put new columns after the tokens' own, which must not be lost under the same name."""
    header = table.header or ()
    if taken := [name for name in added if name in header]:
        raise InputError(f"there is already a column {taken[0]!r}; rename it", Location(table.name))
    frame = pd.DataFrame(dict(enumerate([*table.columns, *added.values()])))
    return frame.set_axis([*header, *added], axis=1)
