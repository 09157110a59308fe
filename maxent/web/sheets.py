"""The Score job. A list is scored once; the page asks for a screenful of it at a time."""

from __future__ import annotations

from bisect import bisect_right
from functools import lru_cache

import numpy as np
import pandas as pd

from maxent.arrays import Ints
from maxent.errors import MaxentError
from maxent.files.columns import Column
from maxent.files.numbers import parse_number
from maxent.grammar.explanation import explained, find_violations
from maxent.models.names import PERCENTILES, parse_models
from maxent.phonology.corpus import Corpus
from maxent.phonology.transcription import transcriber_of
from maxent.web.fields import Fields, Reply, plain
from maxent.web.inputs import File, Inputs, words_in
from maxent.web.messages import describe, noted
from maxent.web.real_words import real_words

PAGE_ROWS = 100
_STRESS_MARKS = ("ˈ", "ˌ")


class Sheet:
    def __init__(self, inputs: Inputs, file: File) -> None:
        self.grammar = grammar = inputs.grammar
        with noted() as notes:
            self.corpus = grammar.parse(Corpus.attempt(words_in(file), grammar.chart))
            self._scores = grammar.results(self.corpus, parse=True)
        self.real = real_words(inputs)
        self.notes = [*notes, *self.real.notes]
        self._models: dict[str, Column] = {}

    def table(self, models: list[str]) -> pd.DataFrame:
        names = [one.text for one in parse_models([*PERCENTILES, *models])]
        if self.real.scorer is None:
            names = []
        elif new := [name for name in names if name not in self._models]:
            self._models |= self.real.scorer.values(self.corpus, new)
        return self.corpus.to_frame(self._scores | {name: self._models[name] for name in names})

    def details(self, rows: list[int]) -> dict[int, Reply]:
        """Give these rows' segments and violations, or the reason why they cannot be read."""
        whole, grammar = self.corpus, self.grammar
        part = whole.take(np.flatnonzero(np.isin(whole.rows, rows)))
        found: dict[int, Reply] = {}
        for row, segments, symbols, violations in zip(
            part.rows.tolist(),
            part.segments.tuples(),
            _symbols(part),
            find_violations(grammar.compiled, part),
            strict=True,
        ):
            marks = [(grammar.constraints[one.constraint], one.positions) for one in violations]
            found[row] = {
                "segments": symbols,
                "real": self.real.spelling_of.get(segments),
                "violations": [
                    {"name": one.name, "note": one.entry.note, "cost": one.weight, "at": positions}
                    for one, positions in marks
                    if one.weight
                ],
            }
        unread = (row for row in rows if row not in found)
        return found | {row: {"error": describe(whole.errors[row], placed=False)} for row in unread}


def _symbols(corpus: Corpus) -> list[list[Reply]]:
    """Spell each segment both ways. In IPA, a stress mark moves to the start of its syllable."""
    alphabet = corpus.alphabet
    names, spelled = corpus.chart.segments, transcriber_of(corpus.chart).ipa_names
    breaks = iter(alphabet.syllable_starts(corpus.words).tolist())
    words = []
    for segments in corpus.segments.tuples():
        word: list[Reply] = []
        for segment in segments:
            ipa = spelled[segment]
            word.append({"name": names[segment], "ipa": ipa, "break": next(breaks), "stress": ""})
            if alphabet.syllabified and ipa.startswith(_STRESS_MARKS) and ipa[1:]:
                start = next((one for one in reversed(word) if one["break"]), word[0])
                start["stress"], word[-1]["ipa"] = ipa[0], ipa[1:]
        words.append(word)
    return words


_sheet = lru_cache(2)(Sheet)


def _order(table: pd.DataFrame, fields: Fields) -> Ints:
    """Sort by the column asked for. Ties keep the list's order, and blanks come last."""
    if (name := fields.text("sort")) not in table:
        return np.arange(len(table))
    keys = table[name].to_numpy()
    if keys.dtype.kind not in "fiu":
        cells = table[name].fillna("").astype(str).str.casefold()
        distinct = sorted(set(cells) - {""})
        numbers = [parse_number(cell) for cell in distinct]
        ranks = range(len(numbers)) if None in numbers else numbers
        keys = cells.map(dict(zip(distinct, ranks, strict=True))).to_numpy(float)
    return np.argsort(-keys if fields.flag("descending") else keys, kind="stable")


def score(inputs: Inputs, file: File, fields: Fields) -> Reply:
    """Give a page of rows from ``offset``, and as ``focus`` the row typed on ``line``."""
    sheet = _sheet(inputs, file)
    corpus, problem = sheet.corpus, sheet.real.problem
    try:
        table = sheet.table(fields.texts("models"))
    except MaxentError as error:
        table, problem = sheet.table([]), describe(error)
    total, lines = len(table), corpus.source.table.lines
    order = _order(table, fields)
    if fields.flag("unread_only") and corpus.errors:
        order = order[~np.isin(order, corpus.rows)]
    offset = min(fields.whole("offset") or 0, max(0, len(order) - 1) // PAGE_ROWS * PAGE_ROWS)
    rows: list[int] = order[offset : offset + PAGE_ROWS].tolist()
    rows += [max(0, bisect_right(lines, fields.whole("line") or 0) - 1)] * bool(total)
    details = sheet.details(list(dict.fromkeys(rows)))
    cells = plain(table.take(rows).to_numpy(object))
    shown = [
        {"line": lines[row], "cells": values, **details[row]}
        for row, values in zip(rows, cells, strict=True)
    ]
    lengths = {len(one["segments"]) for one in details.values() if "segments" in one}
    return {
        "names": list(table),
        "given": max(1, len(corpus.source.table.columns)),
        "rows": shown[:-1],
        "focus": shown[-1] if shown else None,
        "offset": offset,
        "page": PAGE_ROWS,
        "listed": len(order),
        "total": total,
        "unread": len(corpus.errors),
        "real": sheet.real.histograms(lengths),
        "problem": problem,
        "notes": sheet.notes,
    }


def download(inputs: Inputs, file: File, fields: Fields) -> pd.DataFrame:
    """Give every row in the page's order; with ``explain``, once for each of its violations."""
    sheet = _sheet(inputs, file)
    table = sheet.table(fields.texts("models"))
    order = _order(table, fields)
    if fields.flag("explain"):
        ranks, grammar = "\0", sheet.grammar  # A name that no list's column can have.
        table[ranks] = np.argsort(order)
        table = explained(grammar.compiled, grammar.weights, sheet.corpus, table)
        order = np.argsort(table.pop(ranks).to_numpy(), kind="stable")
    return table.take(order)
