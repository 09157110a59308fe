"""Find the rows of a table that are not data: totals, repeated headers, notes and instructions.

A plan lists them by their text, and not by their line, so that sorting the file changes nothing.
"""

from __future__ import annotations

import logging
import math
import re
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import compress, product, takewhile

from maxent.errors import first_few
from maxent.files.numbers import MISSING, parse_number
from maxent.files.tables import Table, column_key
from maxent.reading.cells import is_number, is_prose, is_sounds, sample, share, without_markup
from maxent.reading.evidence import ENOUGH, HALF, MANY, NEARLY_ALL, SELDOM, TOP
from maxent.reading.plan import Plan
from maxent.reading.where import parts_of, rows_where

logger = logging.getLogger(__name__)

NO_WORD, INSTRUCTION = "no word", "an instruction"
CAPITAL = "its capital marks it as no item"
_GAP = " | "
_TOTAL = "total|totals|totale|totaal|gesamt|gesamtergebnis|合计|合計|总计|итого"
_STATISTICS: dict[str, Callable[[Sequence[float]], float]] = {
    f"{_TOTAL}|sum|summe|suma|somme|all|overall|Σ": math.fsum,
    "mean|m|average|avg|mittelwert|moyenne|media|all|overall": statistics.fmean,
    "median|mode": statistics.median,
    r"s\.?d|std|std?\.? ?dev|standard deviation|sem?|var|variance|iqr|skew": statistics.stdev,
    "min|minimum": min,
    "max|maximum|range": max,
    "count|n": len,
}
_SUMMARY = re.compile(
    rf"(?:(?:grand|sub|overall|column)[ -]?)?({'|'.join(_STATISTICS)})"
    r"(?: ?\(.*\)| (?:of )?(?:all )?(?:[a-z]{4,}|rt))?[:.]?|.{1,40} (?:sub)?(total)",
    re.I,
)
_INNER = ("Total", "TOTAL", "Subtotal", "Mean", "MEAN", "Average", "Median", "SD")
_IS_TOTAL = re.compile(f"{_TOTAL}|:$", re.I)
# Columns that jsPsych, PsychoPy, OpenSesame, Gorilla, PCIbex and Qualtrics write.
_TRIAL_LOG = re.compile(
    r"trial_type|trial_index|time_elapsed|.*\.this\w*n|subject_nr|zone_type|participant_private_id"
    "|pennelementtype|responseid"
)
_SAID = re.compile(r"[¿¡]?[^\W\d_]{4,} ?[?!.:…]+|.*[？！。]|(?i:ok|go|end)[?!.]+")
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
    named = {text: why or "named in the plan" for text, why in (plan.leave_out or {}).items()}
    reasons: dict[int, str] = {}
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
        # Only these columns have every screen or question. Her own have nothing but items.
        has_screens = column_key(table.label(word)) == "stimulus" or "question" in (
            table.header or ()
        )
        if is_log(table) and has_screens and plan.alphabet is None:
            screens = _screens(set(table.columns[word]) - {"", *named})
            decided = {parts_of(condition)[2] for condition in plan.where or ()}
            named |= {cell: why for cell, why in screens.items() if cell not in decided}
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


def _screens(shown: set[str]) -> dict[str, str]:
    """Name screens too short to be prose: "Ready?", or "Welcome" among words with no capital."""
    texts = {cell: without_markup(cell) for cell in sorted(shown)}
    said = [cell for cell, text in texts.items() if _SAID.fullmatch(text) and not text.islower()]
    titled = [
        cell
        for cell, text in texts.items()
        if re.match(r"[^\W\d_]{3}", text) and text[:3].istitle() and not is_sounds(text)
    ]
    if len(set(titled) - set(said)) > min(MANY * len(texts), ENOUGH):
        titled = []
    reasons = dict.fromkeys(titled, CAPITAL)
    return reasons | dict.fromkeys(said if len(said) < HALF * len(texts) else (), INSTRUCTION)


def _all_sounds(cells: Sequence[str]) -> bool:
    others = [cell for cell in sample(cells) if cell not in _NOT_SPEECH]
    return share(lambda cell: " " in cell and is_sounds(cell), others) > HALF


def _cut_by_commas(table: Table, word: int) -> list[int]:
    """Index the rows with a cell too many, in which what follows the word may be the rest of it."""
    columns = table.columns
    is_headed = table.named and table.header and table.header[-1]
    if (
        table.separator not in ",;\t"
        or word + 1 == len(columns)
        or is_headed
        or sum(map(bool, columns[-1])) > HALF * len(table)
    ):
        return []
    uses = Counter(columns[word + 1])
    return [
        row
        for row, (own, rest) in enumerate(zip(columns[word], columns[word + 1], strict=True))
        if columns[-1][row] and rest and rest[0] not in "/[" and not is_number(rest)
        if (is_sounds(own) and is_sounds(rest)) or (table.separator != "\t" and uses[rest] == 1)
    ]


def _summaries(table: Table, word: int | None, skipped: Mapping[int, str]) -> set[int]:
    """Index totals and means. *Total* and *mean* are words too, so a label is not enough.

    It must stand out from its column, or at the foot of the table have the right number. All
    that follows a summary at the foot is one too.
    """
    found: set[int] = set()
    for column in table.columns[:3] if word is None else [table.columns[word]]:
        foot, text = _foot(column, skipped), "\n".join(column)
        names = [name for name in _INNER if name in text]
        inner = [
            r for r, cell in enumerate(column if names else ()) if any(n in cell for n in names)
        ]
        rows = {*foot, *(row for row in inner if _SUMMARY.fullmatch(column[row]))}
        apart = rows | skipped.keys()
        if not rows or not (others := sample([c for r, c in enumerate(column) if r not in apart])):
            continue
        stands_out = _stands_out_from(others)
        for row in rows:
            label, has_number = column[row], any(is_number(one[row]) for one in table.columns)
            is_total = row in foot and _IS_TOTAL.search(label)
            if _SUMMARY.fullmatch(label) and stands_out(label) and (has_number or is_total):
                found.add(row)
        found.update(_right_rows(table, column, foot, apart))
        found.update(row for row in foot if row > min(found.intersection(foot), default=row))
    last = max((r for r in range(len(table))[1:][-TOP:] if r not in skipped), default=0)
    if last and not table.columns[0][last]:  # A row of sums may have no label at all.
        cells = (column[last] for column in table.columns)
        if all(is_number(cell) or cell.casefold() in MISSING for cell in cells):
            found.update(_right_rows(table, table.columns[0], [last], found | skipped.keys()))
    return found


def _foot(column: Sequence[str], skipped: Mapping[int, str]) -> list[int]:
    """Index the last rows, as far up as each has a summary's name or a capital that others lack."""
    rows = [row for row in range(len(column))[1:][-TOP:] if column[row] and row not in skipped]
    named = list(takewhile(lambda row: _SUMMARY.fullmatch(column[row]), reversed(rows)))
    titled = list(takewhile(lambda row: row in named or column[row].istitle(), reversed(rows)))
    labelled = list(takewhile(lambda row: not is_sounds(column[row]), titled))
    if labelled and len(titled) > len(named):
        above = [cell for cell in sample(column[: titled[-1]]) if not _SUMMARY.fullmatch(cell)]
        if above[1:] and _stands_out_from(above)("Name"):
            return labelled
    return named


def _stands_out_from(others: Sequence[str]) -> Callable[[str], bool]:
    """Tell a capital among lower-case words, or a word among numbers or among spaced sounds."""
    has_capitals = any(cell[0].isupper() and not is_sounds(cell) for cell in others)
    has_symbols = any(map(str.isupper, others))
    are_numbers = share(is_number, others) > NEARLY_ALL
    are_spaced = share(lambda cell: " " in cell and is_sounds(cell), others) > NEARLY_ALL

    def stands_out(label: str) -> bool:
        if len(label) < 2 or (is_sounds(label) and label.islower()):
            return False
        is_short = len(label) == 2
        is_symbol = is_short and label.isupper() and has_symbols
        is_capital = label[0].isupper() and not (has_capitals or is_symbol)
        return label.endswith(":") or is_capital or are_numbers or (are_spaced and not is_short)

    return stands_out


def _right_rows(table: Table, labels: Sequence[str], rows: list[int], apart: set[int]) -> list[int]:
    """Index those ``rows`` whose numbers sum up the rows above them, and hardly by chance.

    An item's number is often the least or greatest, and among small whole numbers the mean. Such
    matches count only if there are two, with different numbers.
    """
    sure, possible = [], dict[float, int]()
    for row in rows:
        match = _SUMMARY.fullmatch(labels[row])
        name = match[1] or match[2] if match else "all"
        works = [work for names, work in _STATISTICS.items() if re.fullmatch(names, name, re.I)]
        for (value, step, parts), work in product(_numbers(table, row, apart), works):
            if abs(work(parts) - value) > 0.51 * step:  # It may have been rounded.
                continue
            if work is math.fsum:
                is_sure = bool(match or parts[2:] or not labels[row])
            else:
                is_fine = step < SELDOM * (max(parts) - min(parts)) or bool(match and step < 1)
                is_sure = is_fine and work not in (min, max, len) and bool(labels[row])
            if is_sure:
                sure.append(row)
            elif match:
                possible[value] = row
        # A total that is stale, or over other rows, leaves cells blank that every word fills.
        is_stale = any(not column[row] and all(column[:row]) for column in table.columns)
        if is_stale and _IS_TOTAL.search(labels[row]):
            sure.append(row)
    return [*sure, *possible.values()] if len(set(possible.values())) > 1 else sure


def _numbers(table: Table, row: int, apart: set[int]) -> Iterator[tuple[float, float, list[float]]]:
    """Give each of a row's numbers, the unit of its last digit, and the numbers above it."""
    for column, mark in product(table.columns, ".,"):
        if value := parse_number(column[row], mark):
            cells = (cell for at, cell in enumerate(column[:row]) if at not in apart)
            parts = [part for cell in cells if (part := parse_number(cell, mark)) is not None]
            if sum(map(bool, parts)) > 1:
                yield value, 10.0 ** -len(column[row].partition(mark)[2][:12]), parts
