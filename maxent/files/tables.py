"""The one way in for tables: delimited text or a workbook, with or without a header."""

from __future__ import annotations

import logging
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from maxent.errors import InputError, Location, MaxentError, Option, RowErrors, unknown
from maxent.files.asides import footnotes, repeated_headers, summary_rows
from maxent.files.cells import is_number, is_prose, is_sounds, share
from maxent.files.delimited import split_columns, transpose
from maxent.files.numbers import decimal_mark, parse_number
from maxent.files.table_options import Where, conditions_of
from maxent.files.text import StrPath, decode, normalise, read_bytes
from maxent.files.values import values_of
from maxent.files.workbook import Sheet, is_workbook, read_sheets

if TYPE_CHECKING:
    import pandas as pd

    from maxent.arrays import Floats

logger = logging.getLogger(__name__)

_TITLE_ROWS = 20
_LABELS = {"word", "nonword", "non_word", "pseudoword", "nonce", "item", "filler", "target"}
_NO_VALUE = frozenset({"nan", "None", "<NA>", "NaT"})
_PROSE = re.compile(r"(?=.*[\s:_])(?=.*[^\W\d_]{4})")


def column_key(name: str) -> str:
    """Reduce a column name to what tells it from others: not its case or spacing."""
    return "_".join(name.casefold().replace("-", " ").split())


def distinct_names(names: Sequence[str]) -> list[str]:
    """Call a column with no name ``label``, and number repeats: ``label_2``."""
    given: dict[str, None] = {}
    for name in names:
        stem, copies = name or "label", 1
        name = stem
        while name in given:
            copies += 1
            name = f"{stem}_{copies}"
        given[name] = None
    return list(given)


def _as_text(cells: Sequence[object]) -> list[str]:
    texts = list(map(str, cells))
    joined = "\0".join(texts)
    if normalise(joined) != joined:
        texts = list(map(normalise, texts))
    if ".0\0" in joined + "\0" or not _NO_VALUE.isdisjoint(texts):
        # A missing value makes floats of whole numbers.
        texts = [
            text if isinstance(cell, str) else text.removesuffix(".0") * (text not in _NO_VALUE)
            for cell, text in zip(cells, texts, strict=True)
        ]
    return list(map(str.strip, texts))


@dataclass(frozen=True)
class Table:
    """Columns of stripped text, without blank rows. ``lines`` has each row's line in the file.

    ``named`` is false if the header is ours, because the file has none.
    """

    name: str | None
    header: tuple[str, ...] | None
    columns: Sequence[Sequence[str]]
    lines: Sequence[int]
    separator: str = "\t"
    named: bool = True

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

    def choose(self, name: str | int) -> int:
        """Index the column that an option gives by its name, or else by its number from 1."""
        text = normalise(str(name))
        if self.find(text) is None and text.isdecimal() and 0 < int(text) <= len(self.columns):
            return int(text) - 1
        return self.require(text)

    def named_columns(self, words: int) -> dict[str, Sequence[object]]:
        """Name one column ``word`` and the rest as headed, with numbers and dates as such."""
        names = list(self.header or [""] * max(1, len(self.columns)))
        names[words] = "word"
        named: dict[str, Sequence[object]] = {}
        for name, column in zip(distinct_names(names), self.columns or [[]], strict=True):
            is_text = name in ("word", "spelling") or self.name is None
            named[name] = column if is_text else values_of(column, self.separator)
        return named

    def as_text(self) -> Table:
        """Write out the numbers and missing values that a DataFrame's cells may be."""
        return replace(self, columns=list(map(_as_text, self.columns)))

    def rows_but(self, rows: Sequence[int], what: str, *, level: int) -> list[int]:
        """Say that ``rows`` are left out, and index the others."""
        shown = next(filter(None, (column[rows[0]] for column in self.columns)), "")
        count = "1 row" if len(rows) == 1 else f"{len(rows):,} rows"
        logger.log(
            level,
            "%s: left out %s of %s (%r%s)",
            *(self.location(rows[0]), count, what, shown[:40], ", ..." * (len(rows) > 1)),
        )
        dropped = set(rows)
        return [row for row in range(len(self)) if row not in dropped]

    def leave_out(self, rows: Sequence[int], what: str, *, level: int = logging.WARNING) -> Table:
        return self.take(self.rows_but(rows, what, level=level)) if rows else self

    def data_only(self) -> Table:
        """Leave out totals, copies of the header and notes at the foot."""
        table = self.leave_out(
            repeated_headers(self.header or (), self.columns), "the header again"
        )
        table = table.leave_out(footnotes(table.columns), "notes")
        return table.leave_out(summary_rows(table.columns), "totals or means")

    def where(self, conditions: Where) -> Table:
        """Keep the rows that have, in each column named, one of the values given for it."""
        table = self
        for (name, wanted), values in conditions_of(conditions).items():
            cells = table.columns[table.choose(name)]
            present, chosen = dict.fromkeys(cells), set[str]()
            for value in values:
                number = parse_number(value)
                alike = (
                    {value} & present.keys()
                    or {c for c in present if len(c) > 1 and c.casefold() == value.casefold()}
                    or {c for c in present if number is not None and parse_number(c) == number}
                )
                if not alike:
                    problem = unknown(f"value of {name}", value, filter(None, present))
                    raise InputError(problem, Location(self.name))
                chosen |= alike
            table = table.take([r for r, cell in enumerate(cells) if (cell in chosen) == wanted])
        if len(self) and not len(table):
            raise InputError(("no row is left; change ", Option("where")), Location(self.name))
        if len(table) < len(self):
            kept = f"{len(table):,} of {len(self):,}"
            logger.info("%s: %s keeps %s rows", self.name or "the table", Option("where"), kept)
        return table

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


def read_table(path: StrPath, *, keys: Collection[str] = (), sheet: str | None = None) -> Table:
    """Read a file as `parse_table` does; ``-`` is standard input."""
    return parse_table(read_bytes(path), str(path), keys=keys, sheet=sheet)


def parse_table(
    data: bytes,
    name: str,
    *,
    keys: Collection[str] = (),
    separator: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Read delimited text or a workbook.

    The header is the first row that has one of the ``keys`` as a cell and only titles above it.
    With no such row, ``header`` is None and every row is kept. Without ``sheet``, a workbook must
    have one that fits best: by the keys in its header, or else by being no page of notes.
    """
    wanted = {column_key(key) for key in keys}
    try:
        if is_workbook(data):
            return _choose_sheet(read_sheets(data, name), name, wanted, sheet)
        if sheet is not None:
            raise InputError(("this is no workbook, so it has no sheets; drop ", Option("sheet")))
        columns, lines, separator = split_columns(
            decode(data, name), lambda cell: column_key(cell) in wanted, separator
        )
    except MaxentError as error:
        error.location = replace(error.location, file=name)
        raise
    stripped = [list(map(str.strip, column)) for column in columns]
    return _tidy(Table(name, None, stripped, lines, separator), wanted)


def _choose_sheet(sheets: list[Sheet], name: str, keys: set[str], asked: str | None) -> Table:
    if asked is not None:
        titles = [column_key(sheet.name) for sheet in sheets]
        numbers = [str(number + 1) for number in range(len(sheets))]
        key = column_key(normalise(str(asked)))
        if key not in titles + numbers:
            raise InputError(unknown("sheet", str(asked), [sheet.name for sheet in sheets]))
        sheets = [sheets[(titles if key in titles else numbers).index(key)]]
    else:
        sheets = [s for s in sheets if not s.hidden and any(map(any, s.rows))] or sheets[:1]
    tables = [Table(name, None, transpose(s.rows), range(1, len(s.rows) + 1)) for s in sheets]
    tables = [_tidy(table, keys) for table in tables]

    def fit(table: Table) -> tuple[bool, int, bool]:
        is_notes = len(table.columns) < 3 and any(share(is_prose, c) > 0.3 for c in table.columns)
        found = keys.intersection(map(column_key, table.header or ()))
        return len(table) > 0, min(len(found), 2), not is_notes

    fits = list(map(fit, tables))
    best = [index for index, one in enumerate(fits) if one == max(fits)]
    if best[1:]:
        listed = ", ".join(repr(sheets[index].name) for index in best)
        raise InputError(
            (f"the sheets {listed} could each be meant; choose with ", Option("sheet"))
        )
    sheet = sheets[best[0]]
    if cells := sheet.uncalculated:
        raise InputError(
            f"the cell {cells[0]} of the sheet {sheet.name!r} has a formula with no stored result"
            + (f", like {len(cells) - 1:,} more" if cells[1:] else "")
            + "; open the workbook in a spreadsheet program, recalculate it and save it"
        )
    if sheets[1:]:
        logger.info("%s: the sheet %r is read; %s chooses", name, sheet.name, Option("sheet"))
    return tables[best[0]]


def _tidy(table: Table, keys: set[str]) -> Table:
    if not any(map(all, table.columns)):
        table = table.take([index for index, row in enumerate(table.rows()) if any(row)])
    top = table.take(range(min(len(table), _TITLE_ROWS))).rows()
    headers = [
        index
        for index, row in enumerate(top)
        if any(column_key(cell) in keys for cell in row)
        and all(_is_title(above, row) for above in top[:index])
        and not _is_entry(table, index, keys)
    ]
    if headers:  # A name alone on its line may be a title.
        table = table.under(min(headers, key=lambda index: sum(map(bool, top[index])) < 2))
    return table.without_empty_columns()


def _is_title(row: Sequence[str], header: Sequence[str]) -> bool:
    """Tell a title from a row of a headerless list that happens to contain the word 'word'."""
    filled = [cell for cell in row if cell]
    if any(is_sounds(cell) and not _PROSE.match(cell) for cell in filled):
        return False
    return len(filled) < sum(map(bool, header)) or any(map(_PROSE.match, filled))


def _is_entry(table: Table, row: int, keys: set[str]) -> bool:
    """Tell a header from the entry for 'form' in a dictionary, or an item labelled 'word'."""
    filled = [(column[row], column[row + 1 :]) for column in table.columns if column[row]]
    others = [(cell, below) for cell, below in filled if column_key(cell) not in keys]
    if any(is_sounds(cell) and share(is_sounds, below) > 0.3 for cell, below in others):
        return True
    if len(filled) - len(others) > 1 or not others:
        return False
    key, below = next(pair for pair in filled if column_key(pair[0]) in keys)
    if key != filled[0][0] and share(lambda cell: column_key(cell) in _LABELS, below) > 0.7:
        return True
    if key in below and 2 * len(set(below)) <= max(len(below), 4) and key != filled[0][0]:
        return not all(cell in column for cell, column in others)
    return len(others) == 1 and is_number(others[0][0]) and share(is_sounds, below) < 0.3
