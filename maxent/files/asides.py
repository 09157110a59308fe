"""Find the rows of a table that are not data: totals, repeated headers, notes and instructions."""

import math
import re
from collections.abc import Sequence

from maxent.files.cells import MISSING, is_number, is_prose, is_sounds, sample, share
from maxent.files.numbers import parse_number

Columns = Sequence[Sequence[str]]

_LAST_ROWS = 6  # Arbitrary: total, mean, standard deviation and a note or two.
_SUMMARY = re.compile(
    r"(?:(?:grand|sub|overall|column)[ -]?)?(?:totals?|totale|totaal|sum|summe|suma|somme|gesamt"
    r"|gesamtergebnis|all|overall|mean|average|avg|median|mittelwert|moyenne|sd|stdev|count|Σ"
    r"|合计|合計|总计|итого)(?: ?\(.*\)| (?:of )?(?:all )?[a-z]{4,})?[:.]?|.{1,40} (?:sub)?total",
    re.I,
)
_TOTAL = re.compile("total|gesamt|合计|合計|总计|итого|:", re.I)
# Columns that jsPsych, PsychoPy, Gorilla and OpenSesame write.
_TRIAL_LOG = re.compile(r"trial_type|trial_index|time_elapsed|.*\.this\w*n|zone_type|subject_nr")


def summary_rows(columns: Columns) -> list[int]:
    """Index the rows of totals and means: those with a label such as ``Total``, and numbers.

    ``total`` and ``mean`` are also words, so the label must stand out from its column, or the
    numbers must be right.
    """
    length = len(columns[0]) if columns else 0
    if length < 2:
        return []
    last = range(max(1, length - _LAST_ROWS), length)
    rows = set(last)
    for column in columns[:3]:
        joined = "\n".join(column)
        if "Total" in joined or "TOTAL" in joined or "Subtotal" in joined:
            rows |= {row for row, cell in enumerate(column) if "total" in cell.casefold()}
    found: list[int] = []
    for row in sorted(rows):
        if _is_summary(columns, row, found, at_end=row in last):
            found.append(row)
    return found


def _is_summary(columns: Columns, row: int, earlier: list[int], *, at_end: bool) -> bool:
    texts = [c for c in columns if c[row].casefold() not in MISSING and not is_number(c[row])]
    texts = [column for column in texts if column[row].strip("-–—0123456789.,% ")]
    is_last = row == len(columns[0]) - 1
    if not texts:  # A sum with no label, under a column of words.
        return is_last and not columns[0][row] and any(_sums_up(c[:row], c[row]) for c in columns)
    if any(is_sounds(column[row]) for column in texts):
        return False
    # A subtotal also has the name of its group, which other rows have too.
    texts = [c for c in texts if _SUMMARY.fullmatch(c[row]) or c[row] != c[row - 1]]
    if not texts:
        return False
    label = texts[0][row]
    named = all(_SUMMARY.fullmatch(column[row]) for column in texts)
    if not (named or (is_last and len(texts) == 1)):
        return False
    others = [cell for cell in sample(texts[0]) if cell != label and not _SUMMARY.fullmatch(cell)]
    if not others:
        return False
    # A capital among lower-case words, a word among numbers, or letters among spaced sounds.
    stands_out = (
        (label[0].isupper() and share(lambda c: c[0].isupper() and not is_sounds(c), others) == 0)
        or share(is_number, others) > 0.9
        or (label.isalpha() and share(lambda c: " " in c and is_sounds(c), others) > 0.9)
    )
    has_number = any(is_number(column[row]) for column in columns)
    if named and stands_out and (_TOTAL.search(label) or (at_end and has_number)):
        return at_end or has_number
    if not (at_end and has_number and (named or (stands_out and row > 2))):
        return False
    is_total = bool(_TOTAL.search(label))
    skipped = set(earlier)
    for column in columns:
        if is_number(column[row]):
            above = [cell for r, cell in enumerate(column[:row]) if r not in skipped]
            is_exact = not column[row].isdigit()
            if _sums_up(above, column[row], or_mean=named and (stands_out or is_exact)):
                return True
    # A total that is stale, or over other rows, leaves cells blank that every word fills.
    return named and is_total and any(not c[row] and all(c[:row]) for c in columns)


def _sums_up(cells: Sequence[str], total: str, *, or_mean: bool = False) -> bool:
    for mark in ".," * is_number(total):
        known = {cell: parse_number(cell, mark) for cell in set(cells)}
        parts = [part for cell in cells if (part := known[cell]) is not None]
        value = parse_number(total, mark)
        if value and sum(map(bool, parts)) > 1:
            slack = 0.51 * 10.0 ** -len(total.partition(mark)[2][:12])
            right = [math.fsum(parts), *([math.fsum(parts) / len(parts)] if or_mean else [])]
            if any(math.isclose(value, one, abs_tol=slack) for one in right):
                return True
    return False


def repeated_headers(header: Sequence[str], columns: Columns) -> list[int]:
    """Index the copies of the header that joining several files leaves behind."""
    if len(header) < 2 or header[0] not in columns[0]:
        return []
    rows = (row for row, cell in enumerate(columns[0]) if cell == header[0])
    return [row for row in rows if all(c[row] == h for c, h in zip(columns, header, strict=True))]


def footnotes(columns: Columns) -> list[int]:
    """Index the rows at the end that have a sentence and nothing else, unlike those above."""
    found = []
    for row in reversed(range(1, len(columns[0]) if columns else 0)):
        filled = [column for column in columns if column[row]]
        if len(filled) != 1 or not is_prose(filled[0][row]) or is_prose(filled[0][0]):
            break
        found.append(row)
    return found[::-1]


def instruction_rows(names: Sequence[str], columns: Columns, words: Sequence[str]) -> list[int]:
    """Index the rows of an experiment's log in which no word was shown."""
    is_log = any(map(_TRIAL_LOG.fullmatch, names))
    if not is_log and all(words) and "</" not in "".join(words):
        return []
    blank = {"", "NA", "null", "undefined", "+"} if is_log else {""}
    return [
        row
        for row, word in enumerate(words)
        if (word in blank and (is_log or any(is_prose(column[row]) for column in columns)))
        or (is_prose(word) and (is_log or is_prose(re.sub("<[^<>]*>", "", word))))
    ]
