"""The Score job. A list is scored once; the page asks for a screenful of it at a time."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd

from maxent.arrays import Ints
from maxent.engine.matching import Walk
from maxent.errors import MaxentError
from maxent.files.columns import Column
from maxent.files.numbers import decimal_mark, parse_number
from maxent.files.output import dumped
from maxent.files.results import Results
from maxent.grammar.background import BACKGROUND
from maxent.grammar.explanation import explained
from maxent.models.names import PERCENTILES, parse_models
from maxent.web.fields import Fields, Reply
from maxent.web.files import Source
from maxent.web.inputs import Inputs
from maxent.web.messages import describe, noted
from maxent.web.real_words import real_words
from maxent.web.tables import format_of
from maxent.web.tasks import Task
from maxent.web.words import drawn

PAGE_ROWS = 100
_RANK = "\0"  # A name that no result can have.


class Sheet:
    """Only a sheet with no rival models may ``widen`` the chart to segments that it lacks."""

    def __init__(self, inputs: Inputs, source: Source, widen: bool) -> None:
        with noted(rows_shown=True) as notes:
            self.grammar = grammar = inputs.grammar
            self.corpus = inputs.read(source, widen=widen)
            self._scores = grammar.results(self.corpus, parse=True)
        if tables := grammar.for_words(self.corpus).compiled.background:
            walk = Walk(self.corpus.words, self.corpus.alphabet.size)
            self._scores[BACKGROUND] = walk.penalties([tables], grammar.weights)
        self.real = real_words(inputs)
        self.notes = list(dict.fromkeys([*notes, *self.real.notes]))
        self._models: dict[str, Column] = {}
        self._latest: tuple[list[str], Results, pd.DataFrame] | None = None

    def table(self, models: list[str]) -> tuple[Results, pd.DataFrame]:
        names = [one.text for one in parse_models([*PERCENTILES, *models])]
        if self.real.scorer is None or not len(self.corpus):
            names = []
        elif new := [name for name in names if name not in self._models]:
            with noted() as notes:
                self._models |= self.real.scorer.values(self.corpus, new)
            self.notes += [note for note in notes if note not in self.notes]
        if (latest := self._latest) is None or latest[0] != names:
            added = self._scores | {name: self._models[name] for name in names}
            results = self.corpus.beside(added)
            latest = self._latest = names, results, results.to_frame()
        return latest[1:]

    def problem(self, row: int) -> Reply:
        return describe(self.corpus.errors[row], placed=False)

    def details(self, rows: list[int]) -> dict[int, Reply]:
        """Give these rows' segments and violations, or the reason why they cannot be read."""
        part = self.corpus.take(np.flatnonzero(np.isin(self.corpus.rows, rows)))
        words = zip(part.segments.tuples(), drawn(self.grammar, part), strict=True)
        found = {
            row: word | {"real": self.real.spelling_of.get(segments)}
            for row, (segments, word) in zip(part.rows.tolist(), words, strict=True)
        }
        unread = (row for row in rows if row not in found)
        return found | {row: {"error": self.problem(row)} for row in unread}


_sheet = lru_cache(2)(Sheet)


def _sheet_for(task: Task) -> Sheet:
    return _sheet(task.inputs, task.words, not task.fields.texts("models"))


def _order(table: pd.DataFrame, separator: str, fields: Fields) -> Ints:
    """Sort by the column asked for: numbers, then text, then blanks. Ties keep the list's order."""
    if not (name := fields.text("sort")) or name not in table:
        return np.arange(len(table))
    column, sign = table.iloc[:, list(table).index(name)], -1 if fields.flag("descending") else 1
    if column.dtype.kind in "fiu":
        return np.argsort(sign * column.to_numpy(float), kind="stable")
    ranks, texts = pd.factorize(column.fillna("").astype(str).str.casefold(), sort=True)
    mark = decimal_mark(list(texts), separator) or "."
    numbers = np.array([parse_number(text, mark) for text in texts], float)[ranks]
    is_text = np.isnan(numbers)
    return np.lexsort((sign * np.where(is_text, ranks, numbers), is_text, (texts == "")[ranks]))


def _focus(task: Task, lines: Sequence[int]) -> int:
    """Find the ``row`` that was chosen, or else the one on the cursor's ``line``."""
    row, line = task.fields.whole("row"), task.fields.whole("line") or 0
    if row is None:
        # A file is shown in the text box as a header and one row to a line.
        row = bisect_right(lines, line) - 1 if task.words.typed else line - 2
    return max(0, min(row, len(lines) - 1))


def score(task: Task) -> Reply:
    """Give a page of rows from ``offset``, and one row as ``focus``."""
    sheet, fields = _sheet_for(task), task.fields
    corpus, problem = sheet.corpus, sheet.real.problem
    try:
        results, table = sheet.table(fields.texts("models"))
    except MaxentError as error:
        (results, table), problem = sheet.table([]), describe(error)
    total, lines = len(table), corpus.source.table.lines
    order = _order(table, corpus.source.table.separator, fields)
    if fields.flag("unread_only") and corpus.errors:
        order = order[~np.isin(order, corpus.rows)]
    offset = min(fields.whole("offset") or 0, max(0, len(order) - 1) // PAGE_ROWS * PAGE_ROWS)
    rows: list[int] = order[offset : offset + PAGE_ROWS].tolist()
    rows += [_focus(task, lines)] if total else []
    details = sheet.details(list(dict.fromkeys(rows)))
    shown = [
        {"row": row, "line": lines[row], "cells": cells, **details[row]}
        for row, cells in zip(rows, table.take(rows).to_numpy(object), strict=True)
    ]
    lengths = {len(one["segments"]) for one in details.values() if "segments" in one}
    return {
        "names": list(table),
        "given": list(table)[: len(corpus.source.table.columns)],
        "ours": list(results.added),
        "word": corpus.source.role("words") or 0,
        "rows": shown[:-1],
        "focus": shown[-1] if shown else None,
        "offset": offset,
        "page": PAGE_ROWS,
        "listed": len(order),
        "total": total,
        "unread": len(corpus.errors),
        "real": sheet.real.histograms(lengths) if PERCENTILES[0] in results.added else None,
        "problem": problem,
        "notes": sheet.notes,
    }


def download(task: Task) -> bytes:
    """Give every row in the page's order; with ``explain``, once for each of its violations."""
    sheet, fields = _sheet_for(task), task.fields
    (results, table), corpus = sheet.table(fields.texts("models")), sheet.corpus
    ranks = np.argsort(_order(table, corpus.source.table.separator, fields)).astype(float)
    results = results.plus({_RANK: ranks})
    if fields.flag("explain"):
        grammar = sheet.grammar
        results = explained(grammar.for_words(corpus).compiled, grammar.weights, corpus, results)
    problems = {row: MaxentError(sheet.problem(row)["message"]) for row in corpus.errors}
    results = corpus.source.accounted(results, problems)
    added = dict(results.added)
    order, results = np.argsort(added.pop(_RANK), kind="stable"), Results(results.table, added)
    if fields.text("sort"):
        results = results.take(order.tolist())
    return dumped(results, format_of(fields))
