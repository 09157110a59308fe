"""Keep the rows of a table that meet conditions such as ``list=1`` and ``freq>=5``."""

from __future__ import annotations

import logging
import math
import operator
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from maxent.errors import InputError, Location, Option, unknown
from maxent.files.numbers import MISSING, parse_number
from maxent.files.tables import Table
from maxent.files.text import normalise
from maxent.reading.options import Where

logger = logging.getLogger(__name__)

_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_CONDITION = re.compile(r"(.*?)\s*(!=|>=|<=|=|>|<)\s*(.*)", re.DOTALL)


def conditions_of(where: Where) -> tuple[str, ...]:
    """Write each condition as text."""
    if isinstance(where, Mapping):
        where = [
            f"{name}={value}"
            for name, values in where.items()
            for value in (values if isinstance(values, list | tuple | set | range) else [values])
        ]
    texts = [where] if isinstance(where, str) else where or ()
    return tuple("".join(parts_of(text)) for text in texts)


def parts_of(condition: str) -> tuple[str, str, str]:
    """Give the column, the sign and the value."""
    if not (match := _CONDITION.fullmatch(normalise(condition).strip())):
        problem = f"{condition!r} has no value; write "
        raise InputError((problem, Option("where", "COLUMN=VALUE"), ", or compare with < or >"))
    return match[1], match[2], match[3]


def rows_where(table: Table, conditions: Sequence[str] | None) -> Sequence[int]:
    """Index the rows that meet every condition. Of several ``=`` on one column, one will do."""
    if not conditions:
        return range(len(table))
    kept, wanted = set(range(len(table))), dict[int, set[int]]()
    for name, sign, value in map(parts_of, conditions):
        column = table.choose(name)
        if sign in _COMPARISONS:
            kept &= _compared(table, column, sign, value)
        elif sign == "=":
            wanted.setdefault(column, set()).update(_equal(table, column, name, value))
        else:
            kept -= _equal(table, column, name, value)
    kept.intersection_update(*wanted.values())
    if len(table) and not kept:
        raise InputError(("no row is left; change ", Option("where")), Location(table.name))
    if len(kept) < len(table):
        share = f"{len(kept):,} of {len(table):,}"
        logger.info("%s: %s keeps %s rows", table.name or "the table", Option("where"), share)
    return sorted(kept)


def _equal(table: Table, column: int, name: str, value: str) -> set[int]:
    present, number = dict.fromkeys(table.columns[column]), parse_number(value)
    alike = (
        {value} & present.keys()
        or {cell for cell in present if len(cell) > 1 and cell.casefold() == value.casefold()}
        or {cell for cell in present if number is not None and parse_number(cell) == number}
    )
    if not alike:
        problem = unknown(f"value of {name}", value, filter(None, present))
        raise InputError(problem, Location(table.name))
    return {row for row, cell in enumerate(table.columns[column]) if cell in alike}


def _compared(table: Table, column: int, sign: str, value: str) -> set[int]:
    """A missing number meets no comparison."""
    if (number := parse_number(value)) is None or "," in value:
        raise InputError((Option("where"), f" has {sign} before {value!r}; write a number, as 2.5"))
    cells = ["" if cell.casefold() in MISSING else cell for cell in table.columns[column]]
    what = f"value of {table.label(column)}"
    values = replace(table, columns=[cells]).numbers(0, what, blank=math.nan)
    return set(_COMPARISONS[sign](values, number).nonzero()[0].tolist())
