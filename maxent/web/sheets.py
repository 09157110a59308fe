"""The Score job. A list is scored once; the page asks for a screenful of it at a time."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from maxent.arrays import Ints
from maxent.errors import MaxentError
from maxent.files.columns import Column, add_columns
from maxent.files.numbers import parse_number
from maxent.grammar.explanation import explain_columns, find_violations
from maxent.grammar.scoring import Parsed, parse_words, score_columns
from maxent.models.names import parse_models
from maxent.models.scoring import Scorer, segments_of
from maxent.phonology.transcription import transcriber_of
from maxent.web.fields import Fields, Reply, plain
from maxent.web.inputs import File, Inputs, words_in
from maxent.web.messages import describe, noted
from maxent.web.standing import Standing

PAGE_ROWS = 100
_STRESS_MARKS = ("ˈ", "ˌ")


@dataclass(frozen=True)
class _Reference:
    """What the lexicon gives, or else the ``problem`` with it. Penalties need no lexicon."""

    scorer: Scorer | None
    standing: Standing | None
    notes: list[str]
    problem: Reply | None = None


@lru_cache(2)
def _reference(inputs: Inputs) -> _Reference:
    grammar = inputs.grammar
    if grammar.chart.broad:  # The models would number the lexicon's segments in another way.
        remedy = "to compare with real words, load a lexicon and refit, which cuts the chart to it"
        return _Reference(None, None, [], {"message": remedy})
    try:
        with noted() as notes:
            scorer = Scorer(
                grammar=grammar, lexicon=inputs.lexicon, skip_unknown=inputs.skip_unknown
            )
            return _Reference(scorer, Standing(grammar, scorer), notes)
    except MaxentError as error:
        return _Reference(None, None, [], describe(error))


class Sheet:
    def __init__(self, inputs: Inputs, file: File) -> None:
        with noted() as notes:
            self.source = words_in(file)
        with noted():  # Unreadable words are marked in their rows, and need no warning.
            self.parsed = parse_words(inputs.grammar, self.source, skip_unknown=True)
        self._scores = score_columns(self.parsed, parse=True)
        self.reference = _reference(inputs)
        self.notes = [*notes, *self.reference.notes]
        self._models: dict[str, Column] = {}

    @cached_property
    def _percentiles(self) -> dict[str, Column]:
        if (standing := self.reference.standing) is None:
            return {}
        penalties, lengths = self.parsed.penalties, self.parsed.words.lengths
        return {
            "percentile": standing.percentiles(penalties),
            "percentile_at_length": standing.percentiles(penalties, lengths),
        }

    def columns(self, models: list[str]) -> dict[str, Column]:
        added = dict(self._percentiles)
        if (scorer := self.reference.scorer) and len(self.parsed.rows):
            for model in parse_models(models):
                if model.text not in self._models:
                    self._models |= scorer.values(self.parsed, [model.text])
                added[model.text] = self._models[model.text]
        return add_columns(self._scores, {k: self.parsed.in_rows(v) for k, v in added.items()})

    def details(self, rows: list[int]) -> dict[int, Reply]:
        """Give these rows' segments and violations, or the reason why they cannot be read."""
        whole, grammar = self.parsed, self.parsed.grammar
        places = np.flatnonzero(np.isin(whole.rows, rows))
        part = Parsed(grammar, self.source, whole.words.take(places), whole.rows[places], False)
        standing, found = self.reference.standing, dict[int, Reply]()
        for row, segments, symbols, violations in zip(
            part.rows.tolist(),
            segments_of(part).tuples(),
            _symbols(part),
            find_violations(part),
            strict=True,
        ):
            marks = [(grammar.constraints[one.constraint], one.positions) for one in violations]
            found[row] = {
                "segments": symbols,
                "real": standing.spelling_of.get(segments) if standing else None,
                "violations": [
                    {"name": one.name, "note": one.entry.note, "cost": one.weight, "at": positions}
                    for one, positions in marks
                    if one.weight
                ],
            }
        unread = [row for row in rows if row not in found]
        read = transcriber_of(grammar.chart).read([self.source.words[row] for row in unread])
        return found | {unread[at]: {"error": describe(why)} for at, why in read.errors.items()}


def _symbols(parsed: Parsed) -> list[list[Reply]]:
    """Spell each segment both ways. In IPA, a stress mark moves to the start of its syllable."""
    alphabet = parsed.grammar.compiled.alphabet
    names, spelled = alphabet.chart.segments, transcriber_of(alphabet.chart).ipa_names
    breaks = iter(alphabet.syllable_starts(parsed.words).tolist())
    words = []
    for segments in segments_of(parsed).tuples():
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


def _order(columns: dict[str, Column], fields: Fields) -> Ints:
    """Sort by the column asked for. Ties keep the list's order, and blanks come last."""
    column = columns.get(fields.text("sort"))
    if column is None:
        return np.arange(len(columns["word"]))
    if not (isinstance(column, np.ndarray) and column.dtype.kind in "fiu"):
        cells = [str(cell or "").casefold() for cell in column]
        distinct = sorted(set(cells) - {""})
        keys: list[Any] = [parse_number(cell) for cell in distinct]
        value_of = dict(zip(distinct, range(len(keys)) if None in keys else keys, strict=True))
        column = np.array([value_of.get(cell, np.nan) for cell in cells], dtype=np.float64)
    return np.argsort(-column if fields.flag("descending") else column, kind="stable")


def _taken(column: Column, rows: list[int]) -> Column:
    return column[rows] if isinstance(column, np.ndarray) else [column[row] for row in rows]


def score(inputs: Inputs, file: File, fields: Fields) -> Reply:
    """Give a page of rows from ``offset``, and as ``focus`` the row typed on ``line``."""
    sheet = _sheet(inputs, file)
    reference, problem = sheet.reference, sheet.reference.problem
    try:
        columns = sheet.columns(fields.texts("models"))
    except MaxentError as error:
        columns, problem = sheet.columns([]), describe(error)
    total, lines = len(sheet.source), sheet.source.table.lines
    order = _order(columns, fields)
    if fields.flag("unread_only") and len(sheet.parsed.rows) < total:
        order = order[~np.isin(order, sheet.parsed.rows)]
    offset = min(fields.whole("offset") or 0, max(0, len(order) - 1) // PAGE_ROWS * PAGE_ROWS)
    rows: list[int] = order[offset : offset + PAGE_ROWS].tolist()
    rows += [max(0, bisect_right(lines, fields.whole("line") or 0) - 1)] * bool(total)
    details = sheet.details(list(dict.fromkeys(rows)))
    cells = zip(*(plain(_taken(column, rows)) for column in columns.values()), strict=True)
    shown = [
        {"line": lines[row], "cells": values, **details[row]}
        for row, values in zip(rows, cells, strict=True)
    ]
    lengths = {len(one["segments"]) for one in details.values() if "segments" in one}
    return {
        "names": list(columns),
        "given": len(sheet.source.columns()),
        "rows": shown[:-1],
        "focus": shown[-1] if shown else None,
        "offset": offset,
        "page": PAGE_ROWS,
        "listed": len(order),
        "total": total,
        "unread": total - len(sheet.parsed.rows),
        "real": reference.standing and reference.standing.histograms(lengths),
        "problem": problem,
        "notes": sheet.notes,
    }


def table(inputs: Inputs, file: File, fields: Fields) -> dict[str, Column]:
    """Give every row in the page's order; with ``explain``, once for each of its violations."""
    sheet = _sheet(inputs, file)
    columns = sheet.columns(fields.texts("models"))
    order = _order(columns, fields)
    if fields.flag("explain"):
        ranks = "\0"  # A name that no list's column can have.
        columns = explain_columns(sheet.parsed, {ranks: np.argsort(order), **columns})
        order = np.argsort(np.asarray(columns.pop(ranks)), kind="stable")
    rows = order.tolist()
    return {name: _taken(column, rows) for name, column in columns.items()}
