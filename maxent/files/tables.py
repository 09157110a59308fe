"""The one way in for tables: delimited text or a workbook, with or without a header."""

from __future__ import annotations

import logging
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from maxent.errors import InputError, Location, MaxentError, RowErrors, unknown
from maxent.files.delimited import split_columns, transpose
from maxent.files.numbers import decimal_mark, parse_number
from maxent.files.text import StrPath, decode, read_bytes
from maxent.files.workbook import is_workbook, read_sheets

if TYPE_CHECKING:
    import pandas as pd

    from maxent.arrays import Floats

logger = logging.getLogger(__name__)

_TITLE_ROWS = 20
_PROSE = re.compile(r"(?=.*[\s:_])(?=.*[^\W\d_]{4})")


def column_key(name: str) -> str:
    """Reduce a column name to what tells it from others: not its case or spacing."""
    return "_".join(name.casefold().replace("-", " ").split())


@dataclass(frozen=True)
class Table:
    """Columns of stripped text, without blank rows. ``lines`` has each row's line in the file."""

    name: str | None
    header: tuple[str, ...] | None
    columns: Sequence[Sequence[str]]
    lines: Sequence[int]
    separator: str = "\t"

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, name: str | None = None) -> Table:
        """Take a DataFrame's cells as they are. Its rows count from 1."""
        header = tuple(map(str, frame.columns))
        columns = [column.tolist() for _, column in frame.items()]
        return cls(name, header, columns, range(1, len(frame) + 1))

    def __len__(self) -> int:
        return len(self.lines)

    def rows(self) -> list[tuple[str, ...]]:
        return list(zip(*self.columns, strict=True))

    def location(self, row: int) -> Location:
        return Location(self.name, self.lines[row])

    def find(self, *names: str) -> int | None:
        """Index the column headed by the first of ``names`` that is there."""
        keys = [column_key(name) for name in self.header or ()]
        for name in map(column_key, names):
            if keys.count(name) > 1:
                raise InputError(f"two columns are named {name!r}; rename one", Location(self.name))
            if name in keys:
                return keys.index(name)
        return None

    def require(self, name: str) -> int:
        index = self.find(name)
        if index is None:
            problem = unknown("column", name, self.header) if self.header else None
            raise InputError(
                problem or f"a header row with a {name!r} column is needed", Location(self.name)
            )
        return index

    def named_columns(self, words: int) -> dict[str, Sequence[str]]:
        """Name one column ``word``, and the rest as headed or else ``label``, ``label_2``..."""
        names = list(self.header or [""] * max(1, len(self.columns)))
        names[words] = "word"
        named: dict[str, Sequence[str]] = {}
        for name, column in zip(names, self.columns or [[]], strict=True):
            stem, copies = name or "label", 1
            name = stem
            while name in named:
                copies += 1
                name = f"{stem}_{copies}"
            named[name] = column
        return named

    def take(self, rows: Sequence[int]) -> Table:
        columns = [[column[row] for row in rows] for column in self.columns]
        return replace(self, columns=columns, lines=[self.lines[row] for row in rows])

    def under(self, row: int) -> Table:
        """Make ``row`` the header, and drop the title rows above it."""
        if row:
            logger.info("%s: the header is taken to be on line %d", self.name, self.lines[row])
        return replace(
            self,
            header=tuple(column[row] for column in self.columns),
            columns=[column[row + 1 :] for column in self.columns],
            lines=self.lines[row + 1 :],
        )

    def without_empty_columns(self) -> Table:
        names = self.header or [""] * len(self.columns)
        kept = [i for i, column in enumerate(self.columns) if names[i] or any(column)]
        header = self.header and tuple(self.header[i] for i in kept)
        return replace(self, header=header, columns=[self.columns[i] for i in kept])

    def numbers(
        self, column: int, what: str, *, blank: float | None = None, negative: bool = True
    ) -> Floats:
        """Read a column of finite numbers, reporting all its bad cells together.

        An empty cell is ``blank``, or an error without one. ``what`` names a cell in messages.
        """
        import numpy as np

        # A DataFrame's cells may be numbers already. With an exponent they read only one way.
        cells = [
            f"{cell:.17e}" if isinstance(cell, float) else str(cell)
            for cell in self.columns[column]
        ]
        self._check_whole(column, what)
        distinct = list(dict.fromkeys(cells))
        mark = decimal_mark(distinct, self.separator, counts=not negative)
        values: dict[str, float] = {}
        problems: dict[str, str] = {}
        for cell in distinct:
            value = parse_number(cell, mark or ".") if cell else blank
            if value is None:
                problem = f"{cell[:40]!r} is not a number" if cell else "is missing"
                problems[cell] = f"the {what} {problem}; write one such as 12 or 3.5"
            elif mark is None and value != parse_number(cell, ",") and cell:
                problems[cell] = (
                    f"the {what} {cell!r} may have a decimal mark or a thousands separator; "
                    "save the numbers without thousands separators, or with a fourth decimal"
                )
            elif value < 0 and not negative:
                problems[cell] = f"the {what} {cell} is negative; it must be 0 or more"
            else:
                values[cell] = value
        if problems:
            bad = [row for row, cell in enumerate(cells) if cell in problems]
            raise RowErrors([InputError(problems[cells[row]], self.location(row)) for row in bad])
        return np.fromiter(map(values.__getitem__, cells), np.float64, len(cells))

    def _check_whole(self, column: int, what: str) -> None:
        """Refuse an unquoted ``1,5`` in a comma-separated file, which spills past the header."""
        if self.separator != "," or column + 1 == len(self.columns):
            return
        if self.header and not self.header[-1]:
            for row, (cell, spilled) in enumerate(zip(*self.columns[column:][:2], strict=True)):
                if spilled.isdigit() and self.columns[-1][row]:
                    raise InputError(
                        f"this row has more cells than the header, so the {what} may be "
                        f"'{cell},{spilled}'; write it without a comma, or name every column",
                        self.location(row),
                    )


def read_table(path: StrPath, *, keys: Collection[str] = ()) -> Table:
    """Read a file as `parse_table` does; ``-`` is standard input."""
    return parse_table(read_bytes(path), str(path), keys=keys)


def parse_table(
    data: bytes, name: str, *, keys: Collection[str] = (), separator: str | None = None
) -> Table:
    """Read delimited text or a workbook.

    The header is the first row that has one of the ``keys`` as a cell and only titles above it.
    With no such row, ``header`` is None and every row is kept. Of a workbook's sheets, the first
    with a header is read, or else the largest.
    """
    wanted = {column_key(key) for key in keys}
    try:
        if is_workbook(data):
            sheets = read_sheets(data, name) or [[]]
            tables = [_tidy(name, transpose(s), range(1, len(s) + 1), "\t", wanted) for s in sheets]
            return max(tables, key=lambda t: (1, 0) if t.header else (0, len(t) * len(t.columns)))
        split = split_columns(
            decode(data, name), lambda cell: column_key(cell) in wanted, separator
        )
    except MaxentError as error:
        error.location = replace(error.location, file=name)
        raise
    return _tidy(name, *split, wanted)


def _tidy(
    name: str, columns: list[list[str]], lines: Sequence[int], separator: str, keys: set[str]
) -> Table:
    table = Table(name, None, [list(map(str.strip, c)) for c in columns], lines, separator)
    if not any(map(all, table.columns)):
        table = table.take([index for index, row in enumerate(table.rows()) if any(row)])
    top = table.take(range(min(len(table), _TITLE_ROWS))).rows()
    for index, row in enumerate(top):
        if any(column_key(cell) in keys for cell in row):
            if all(_is_title(above, row) for above in top[:index]):
                table = table.under(index)
            break
    return table.without_empty_columns()


def _is_title(row: Sequence[str], header: Sequence[str]) -> bool:
    """Tell a title from a row of a headerless list that happens to contain the word 'word'."""
    filled = [cell for cell in row if cell]
    return len(filled) < sum(map(bool, header)) or any(map(_PROSE.match, filled))
