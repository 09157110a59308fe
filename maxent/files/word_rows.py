"""Mend the shape of a word list: its titles, header and glosses, and words cut by a comma."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from maxent.errors import InputError, Location, Option
from maxent.files.cells import (
    CLEAR,
    MISSING,
    VOWEL,
    holds_numbers,
    is_arpabet,
    is_number,
    is_prose,
    is_sounds,
    letters,
    sample,
    share,
    soundness,
)
from maxent.files.column_names import ALL_WORD_NAMES
from maxent.files.tables import Table, column_key, distinct_names

logger = logging.getLogger(__name__)

_TITLE = re.compile(r"[^\W\d_]{4}.*[ :]|[ :].*[^\W\d_]{4}")
_ANNOTATIONS = {
    "number": re.compile(r"^\(?(\d+[a-z]?)(?:\)|\.(?= )) *(?=\D)"),
    "gloss": re.compile(r"(?<=\S) +[‘'`\"“(]([^\W\d][^()]+)[’'\"”)]$"),
}
_LAST_MARK = re.compile(r"[^\dA-Z]+ (?:\d+|[HML]+)")
_SYLLABLES = re.compile(f"{VOWEL.pattern}.*(?!{VOWEL.pattern})[^\\W\\dː].*{VOWEL.pattern}")


def settle_header(table: Table, words: str | int | None) -> Table:
    """Find a header with no familiar name, and ask about a line that may be header or word."""
    if table.header:
        named = [name for name in table.header if name]
        key = column_key(named[0])
        # "form" above "pata" may well be a word, but not above "p a t a".
        if len(named) == 1 and key != "word" and len(key) < 6 and len(table):
            column = table.columns[table.header.index(named[0])]
            if str(words).isdecimal():
                return _header_as_row(table)
            if words is None and named[0].islower() and soundness(column) < CLEAR:
                raise _header_or_word(named[0], Location(table.name, table.lines[0] - 1))
        return table
    if len(table) < 2 or str(words).isdecimal():
        return table
    top = table.take(range(min(len(table), 20))).rows()
    first = 0  # Titles may stand above a list with no header too.
    while first < len(top) - 1 and _is_title(top[first]):
        first += 1
    row, below = top[first], table.take(range(first + 1, len(table), 1 + len(table) // 2000))
    if first and max(map(soundness, below.columns)) < CLEAR and not is_prose(top[0][0]):
        return table
    pairs = [(cell, column) for cell, column in zip(row, below.columns, strict=True) if cell]
    if not any(is_sounds(cell) or is_number(cell) or is_arpabet(cell) for cell, _ in pairs):
        plain = [(c, column) for c, column in pairs if letters(c) and c.casefold() not in MISSING]
        over_sounds = [c for c, column in plain if soundness(column) > 0.8 and column[2:]]
        if any(holds_numbers(column) for _, column in plain) or (
            len(plain) > 1 and over_sounds and min(map(letters, over_sounds)) > 3
        ):
            logger.info("%s: line %d is taken for a header", table.name, table.lines[first])
            return table.under(first)
        for cell, column in plain[:1]:
            capital = cell.istitle() and share(str.istitle, column) == 0
            unspaced = cell.isalpha() and soundness(column) > 0.95 and len(column) > 2
            over = len(column) > 1 and share(is_sounds, column) > 0.5
            if len(cell) > 2 and over and (capital or unspaced):
                raise _header_or_word(cell, table.location(first))
    return table.leave_out(range(first), "titles", level=logging.INFO).without_empty_columns()


def _is_title(row: Sequence[str]) -> bool:
    filled = [cell for cell in row if cell]
    opens = filled[0][0].isupper() or filled[0][0] in "#%"
    is_text = all(not is_sounds(cell) and not is_arpabet(cell) for cell in filled)
    return opens and is_text and bool(_TITLE.search(filled[0])) and len(filled) < max(2, len(row))


def _header_as_row(table: Table) -> Table:
    columns = [
        [name, *cells] for name, cells in zip(table.header or (), table.columns, strict=True)
    ]
    return replace(table, header=None, columns=columns, lines=[table.lines[0] - 1, *table.lines])


def _header_or_word(cell: str, where: Location) -> InputError:
    problem = f"{cell!r} may be a header or a word; say which with "
    return InputError((problem, Option("words", cell), " or ", Option("words", "1")), where)


def split_annotations(table: Table, word: int) -> Table:
    """Move what stands round most of the words, as in ``12. pata 'dog'``, to columns of its own."""
    for name, pattern in _ANNOTATIONS.items():
        cells = table.columns[word]
        # In k a t ' a k ' and the like, the marks are part of the word.
        marked = [match[1] for cell in sample(cells) if (match := pattern.search(cell))]
        if share(pattern.search, cells) < 0.5 or share(is_sounds, marked) > CLEAR:
            continue
        found = [pattern.search(cell) for cell in cells]
        columns = [*table.columns, [match[1] if match else "" for match in found]]
        columns[word] = [pattern.sub("", cell) for cell in cells]
        header = tuple(distinct_names([*(table.header or ()), name]))
        logger.info("%s: each word's %s is set apart", table.name or "the table", name)
        table = replace(table, header=header, columns=columns)
    cells = table.columns[word]
    if share(_LAST_MARK.fullmatch, cells) > 0.9 and share(_SYLLABLES.search, cells) > 0.3:
        row = next(row for row, cell in enumerate(cells) if _SYLLABLES.search(cell))
        raise InputError(
            f"what follows the last space in {cells[row]!r} would be the tone of its last syllable "
            "alone; put a tab before a count or a label, or write each tone after its syllable",
            table.location(row),
        )
    return table


def rejoin_commas(table: Table) -> Table:
    """Put back a stray comma or tab that cut a word in two, so that the stump is never read."""
    if len(table.columns) < 2:
        return table
    names, columns = table.header, [list(column) for column in table.columns]
    at = 0
    if names:
        known = [table.find(name) for name in ALL_WORD_NAMES]
        at = next((index for index in known if index is not None), 0)
    width = len(columns)
    while width > at + 1 and not (names and names[width - 1]):
        usual = 2 * sum(map(bool, columns[width - 1])) > len(table)
        if usual and share(lambda cell: cell[0] in "/[", columns[width - 1]) < 0.9:
            break
        if usual and share(lambda cell: cell[0] in "/[", columns[at]) < 0.9:
            break
        width -= 1
    if width == len(columns):
        return table
    labels = Counter(columns[at + 1])
    for row in (row for row, cell in enumerate(columns[width]) if cell):
        cells = [column[row] for column in columns]
        while any(cells[width:]) and cells[at + 1] and not is_number(cells[at + 1]):
            is_label = labels[cells[at + 1]] > 1 or table.separator == "\t"
            if is_label and not (is_sounds(cells[at + 1]) and is_sounds(cells[at])):
                break
            cells[at : at + 2] = [cells[at] + table.separator.replace("\t", ",") + cells[at + 1]]
            cells.append("")
        for column, cell in zip(columns, cells, strict=True):
            column[row] = cell
    return replace(table, columns=columns).without_empty_columns()
