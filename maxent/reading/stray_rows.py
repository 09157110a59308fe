"""Find the rows of a table that are not data: totals, repeated headers, notes and instructions.

A plan lists them by their text, and not by their line, so that sorting the file changes nothing.
"""

from __future__ import annotations

import logging
import math
import re
import statistics
from collections.abc import Callable, Mapping, Sequence
from itertools import compress

from maxent.errors import first_few
from maxent.files.numbers import MISSING, parse_number
from maxent.files.tables import Table, column_key
from maxent.reading.cells import is_number, is_prose, is_sounds, sample, share
from maxent.reading.evidence import NEARLY_ALL, TOP
from maxent.reading.plan import Plan
from maxent.reading.where import rows_where

logger = logging.getLogger(__name__)

NO_WORD, INSTRUCTION = "no word", "an instruction"
_GAP = " | "
_TOTAL = "total|totals|totale|totaal|gesamt|gesamtergebnis|合计|合計|总计|итого"
_STATISTICS: dict[str, Callable[[Sequence[float]], float]] = {
    f"{_TOTAL}|sum|summe|suma|somme|all|overall|Σ": math.fsum,
    "mean|m|average|avg|mittelwert|moyenne|media|all|overall": statistics.fmean,
    "median": statistics.median,
    r"s\.?d|std|std?\.? ?dev|standard deviation|sem?|var|variance": statistics.stdev,
    "min|minimum": min,
    "max|maximum|range": max,
    "count|n": len,
}
_SUMMARY = re.compile(
    rf"(?:(?:grand|sub|overall|column)[ -]?)?({'|'.join(_STATISTICS)})"
    r"(?: ?\(.*\)| (?:of )?(?:all )?(?:[a-z]{4,}|rt))?[:.]?|.{1,40} (?:sub)?(total)",
    re.I,
)
_IS_TOTAL = re.compile(f"{_TOTAL}|:$", re.I)
# Columns that jsPsych, PsychoPy, Gorilla and OpenSesame write.
_TRIAL_LOG = re.compile(r"trial_type|trial_index|time_elapsed|.*\.this\w*n|zone_type|subject_nr")
_NOT_SHOWN = frozenset({"NA", "null", "undefined", "+"})
_NOT_SPEECH = frozenset({"sil", "spn", "SIL", "SPN"})


def data_rows(table: Table, plan: Plan) -> Table:
    """Keep the rows that the plan wants, of a table that need not have words."""
    text = table.as_text() if table.frame is not None else table
    reasons = reasons_in(text, with_strays(text, plan))
    rows = [row for row in range(len(table)) if row not in reasons]
    report_left_out(text, reasons)
    wanted = rows_where(text.take(rows) if reasons else text, plan.where)
    return table if len(wanted) == len(table) else table.take([rows[at] for at in wanted])


def reasons_in(table: Table, plan: Plan, words: Sequence[str] | None = None) -> dict[int, str]:
    """Say why each row is left out: the plan names it or its word, or it has no word."""
    named, reasons = plan.leave_out or {}, dict[int, str]()
    firsts = {text.partition(_GAP)[0] for text in named}
    for column in table.columns if named else ():
        for row in compress(range(len(table)), map(firsts.__contains__, column)):
            if reason := named.get(_text(table, row)):
                reasons[row] = reason
    if words is not None and (named or not all(words)):
        by_word = {**named, "": NO_WORD}
        reasons = {row: by_word[w] for row, w in enumerate(words) if w in by_word} | reasons
    return dict(sorted(reasons.items()))


def report_left_out(table: Table, reasons: Mapping[int, str], level: int = logging.WARNING) -> None:
    for reason in dict.fromkeys(reasons.values()):
        rows = [row for row, one in reasons.items() if one == reason]
        shown = first_few((repr(_text(table, row)[:40]) for row in rows), 1)
        is_usual = is_log(table) and reason in (NO_WORD, INSTRUCTION)
        logger.log(
            logging.INFO if is_usual else level,
            "%s: left out %s: %s",
            table.location(rows[0]),
            shown,
            reason,
        )


def with_strays(table: Table, plan: Plan, word: int | None = None) -> Plan:
    """Settle the plan's ``leave_out``. ``word`` is the column of words, if there is one."""
    if plan.leave_out is not None:
        return plan
    rows = dict.fromkeys(_headers(table), "the header again")
    rows |= dict.fromkeys(_footnotes(table), "a note")
    rows |= dict.fromkeys(_summaries(table, word, rows), "a total or other summary")
    named = {}
    if word is not None:
        rows = dict.fromkeys(_cut_by_commas(table, word), "a comma cuts its word") | rows
        named = _not_words(table, table.columns[word], "markup" in (plan.extras or ()))
    named |= {_text(table, row): reason for row, reason in rows.items()}
    return plan.found("they are unlike the other rows" * bool(named), leave_out=named)


def _text(table: Table, row: int) -> str:
    return _GAP.join(column[row] for column in table.columns if column[row])


def is_log(table: Table) -> bool:
    return any(_TRIAL_LOG.fullmatch(column_key(name)) for name in table.header or ())


def _headers(table: Table) -> list[int]:
    """Index the copies of the header that joining several files leaves behind."""
    header, columns = table.header or (), table.columns
    if not table.named or len(header) < 2 or header[0] not in columns[0]:
        return []
    rows = (row for row, cell in enumerate(columns[0]) if cell == header[0])
    return [row for row in rows if all(c[row] == h for c, h in zip(columns, header, strict=True))]


def _footnotes(table: Table) -> list[int]:
    """Index the rows at the end that have a sentence and nothing else, unlike those above."""
    found = []
    for row in reversed(range(1, len(table))):
        filled = [column for column in table.columns if column[row]]
        if len(filled) != 1 or not is_prose(filled[0][row]) or is_prose(filled[0][0]):
            break
        found.append(row)
    return found


def _not_words(table: Table, words: Sequence[str], in_markup: bool) -> dict[str, str]:
    """Name what an experiment showed between its words, and an aligner's entries for noise."""
    named = {}
    if not table.header and (noise := _NOT_SPEECH.intersection(words)) and _all_sounds(words):
        named = dict.fromkeys(sorted(noise), "silence or noise")
    if is_log(table):
        named |= dict.fromkeys(sorted(_NOT_SHOWN.intersection(words)), NO_WORD)
    if is_log(table) or "</" in "".join(words):
        texts = {word: " ".join(re.sub("<[^<>]*>", " ", word).split()) for word in set(words)}
        texts = {word: word for word in texts} if is_log(table) and not in_markup else texts
        named |= {word: INSTRUCTION for word in sorted(texts) if is_prose(texts[word])}
    return named


def _all_sounds(cells: Sequence[str]) -> bool:
    others = [cell for cell in sample(cells) if cell not in _NOT_SPEECH]
    return share(lambda cell: " " in cell and is_sounds(cell), others) > 1 / 2


def _cut_by_commas(table: Table, word: int) -> list[int]:
    """Index the rows with a cell too many, in which what follows the word may be the rest of it."""
    columns = table.columns
    is_headed = table.named and table.header and table.header[-1]
    if (
        table.separator not in ",;\t"
        or word + 1 == len(columns)
        or is_headed
        or 2 * sum(map(bool, columns[-1])) > len(table)
    ):
        return []
    return [
        row
        for row, (own, rest) in enumerate(zip(columns[word], columns[word + 1], strict=True))
        if columns[-1][row] and rest and rest[0] not in "/[" and not is_number(rest)
        if (is_sounds(own) and is_sounds(rest))
        or (table.separator != "\t" and columns[word + 1].count(rest) == 1)
    ]


def _summaries(table: Table, word: int | None, skipped: Mapping[int, str]) -> set[int]:
    """Index totals and means. *Total* and *mean* are words too, so a label is not enough.

    It must stand out from its column, or its number must be right. Only a total may be above the
    foot of the table.
    """
    found: set[int] = set()
    for column in table.columns[:3] if word is None else [table.columns[word]]:
        foot = [row for row in range(max(1, len(table) - TOP), len(table)) if row not in skipped]
        last = max((row for row in foot if not _SUMMARY.fullmatch(column[row])), default=0)
        if word is not None:  # Below the last word may be rows with none.
            last = max(
                (r for r in foot if column[r] and not _SUMMARY.fullmatch(column[r])), default=0
            )
        labelled = [row for row in foot if row > last and column[row]]
        totals = set(re.findall(r"(?m)^.*(?:Total|TOTAL|Subtotal).*$", _with_totals(column)))
        inner = [row for row, cell in enumerate(column) if cell in totals] if totals else []
        rows = [row for row in {*labelled, *inner} if _SUMMARY.fullmatch(column[row])]
        data = set(rows) | skipped.keys()
        others = (
            sample([cell for row, cell in enumerate(column) if row not in data]) if rows else []
        )
        for row in rows if others else ():
            label = column[row]
            has_number = any(is_number(one[row]) for one in table.columns)
            is_total = bool(_IS_TOTAL.search(label)) and row in labelled
            if (_stands_out(label, others) and (has_number or is_total)) or (
                row in labelled and _is_right(table, row, label, data, sure=len(labelled) > 1)
            ):
                found.add(row)
        if not found.isdisjoint(labelled):
            found.update(row for row in labelled if row > min(found.intersection(labelled)))
        if foot[-1:] == [last] and _is_unnamed_sum(table, column, last, found | skipped.keys()):
            found.add(last)
    return found


def _with_totals(column: Sequence[str]) -> str:
    text = "\n".join(column)
    return text if "otal" in text or "TOTAL" in text else ""


def _stands_out(label: str, others: Sequence[str]) -> bool:
    """Tell a capital among lower-case words, or a word among numbers or among spaced sounds."""
    if len(label) < 2 or (is_sounds(label) and label.islower()):
        return False
    return (
        label.endswith(":")
        or (
            (label[0].isupper() and not any(c[0].isupper() and not is_sounds(c) for c in others))
            and not (label.isupper() and len(label) < 3 and any(map(str.isupper, others)))
        )
        or share(is_number, others) > NEARLY_ALL
        or (len(label) > 2 and share(lambda c: " " in c and is_sounds(c), others) > NEARLY_ALL)
    )


def _is_right(table: Table, row: int, label: str, skipped: set[int], *, sure: bool) -> bool:
    """Check a summary's numbers. Unless it is ``sure``, a whole number must be a sum to count."""
    match = _SUMMARY.fullmatch(label)
    name = match[1] or match[2] if match else "sum"
    works = [work for names, work in _STATISTICS.items() if re.fullmatch(names, name, re.I)]
    for column in (column for column in table.columns if is_number(column[row])):
        for mark in ".,":
            cells = (cell for at, cell in enumerate(column[:row]) if at not in skipped)
            parts = [part for cell in cells if (part := parse_number(cell, mark)) is not None]
            value, decimals = parse_number(column[row], mark), column[row].partition(mark)[2]
            for work in works if value and sum(map(bool, parts)) > 1 else ():
                is_telling = sure or work is math.fsum or (decimals and work not in (min, max))
                if is_telling and abs(work(parts) - (value or 0)) <= 0.51 / 10 ** len(
                    decimals[:12]
                ):
                    return True
    # A total that is stale, or over other rows, leaves cells blank that every word fills.
    is_stale = any(not column[row] and all(column[:row]) for column in table.columns)
    return is_stale and bool(_IS_TOTAL.search(label))


def _is_unnamed_sum(table: Table, column: Sequence[str], row: int, skipped: set[int]) -> bool:
    """Tell a last row that adds the others up, with no label or one in another language."""
    texts = [one[row] for one in table.columns if one[row].casefold() not in MISSING]
    texts = [text for text in texts if not is_number(text)]
    if texts and (texts != [column[row]] or row < 3 or not texts[0].istitle()):
        return False
    is_apart = _stands_out(texts[0], sample(column[:row])) if texts else not table.columns[0][row]
    return is_apart and _is_right(table, row, "", skipped, sure=False)
