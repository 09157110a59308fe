"""Say which constraints each word violates, where, and at what cost."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from maxent.arrays import Floats
from maxent.engine.cost_table import CostTable
from maxent.engine.matching import Walk
from maxent.files.columns import Column, add_columns
from maxent.grammar.background import BACKGROUND
from maxent.grammar.compiled import Compiled
from maxent.phonology.corpus import Corpus
from maxent.phonology.expressions import Network, starts
from maxent.phonology.features import membership
from maxent.phonology.words import Words

if TYPE_CHECKING:
    import pandas as pd

_UNCOMMON, _RARE, _VERY_RARE = 3.0, 5.0, 8.0  # Arbitrary costs, in nats, at which the words change.

_Row = tuple[str | None, str | None, float | None, str | None]  # Constraint, where, cost, reason.


@dataclass(frozen=True, slots=True)
class Violation:
    """The shortest match at one place. Position 0 is the first boundary, 1 the first segment."""

    constraint: int
    positions: tuple[int, ...]


def find_violations(compiled: Compiled, corpus: Corpus) -> list[list[Violation]]:
    """List each readable word's violations from left to right. Those on a tier skip positions."""
    boundary = compiled.alphabet.size
    walk = Walk(corpus.words, boundary)
    words = [(boundary, *word, boundary) for word in corpus.words.tuples()]
    found: list[list[Violation]] = [[] for _ in words]
    for tier in compiled.stated:
        patterns = compiled.patterns[tier.name]
        members = compiled.projections[tier.name] | compiled.scope.boundary
        on_tier = membership([members], boundary + 1)[0].tolist()
        places = [[at for at, symbol in enumerate(word) if on_tier[symbol]] for word in words]
        projected = [[symbol for symbol in word if on_tier[symbol]] for word in words]
        for rows, position, outputs in walk.matches(tier):
            for row, index in zip(rows.tolist(), tier.pattern_of[outputs].tolist(), strict=True):
                constraint, pattern = patterns[index]
                if (
                    corpus.strata is not None
                    and not compiled.scales[corpus.strata[row], constraint]
                ):
                    continue
                end = places[row].index(position) + 1
                if isinstance(pattern, Network):
                    matched = pattern.match(projected[row], end)
                else:
                    matched = list(range(max(starts(pattern, projected[row], {end})), end))
                found[row].append(Violation(constraint, tuple(places[row][at] for at in matched)))
    for violations in found:
        violations.sort(key=lambda one: (one.positions[0], one.positions[-1], one.constraint))
    return found


def _marked(symbols: list[str], marks: list[str], positions: tuple[int, ...]) -> str:
    """Bracket each run of matched symbols, as in ``[# B N] IH1 K #``."""
    marked = symbols.copy()
    for at in positions:
        opening, closing = "[" * (at - 1 not in positions), "]" * (at + 1 not in positions)
        marked[at] = opening + marked[at] + closing
    return " ".join(mark + symbol for mark, symbol in zip(marks, marked, strict=True))


def _background_rows(
    table: CostTable, symbols: list[str], marks: list[str], word: tuple[int, ...]
) -> list[_Row]:
    """Give a row to each costly step, and one to all the rest."""
    rows: list[_Row] = []
    state, rest = table.start, 0.0
    for at, symbol in enumerate((*word, -1), 1):
        cost, state = float(table.table[state, symbol]), table.next[state, symbol]
        if cost < _UNCOMMON:
            rest += cost
            continue
        degree = "very rare" if cost >= _VERY_RARE else "rare" if cost >= _RARE else "uncommon"
        place = f"after /{' '.join(symbols[max(1, at - 2) : at])}/"
        place = "at the start" if at == 1 else f"ending {place}" if symbol < 0 else place
        rows.append((BACKGROUND, _marked(symbols, marks, (at,)), cost, f"{degree} {place}"))
    return (
        [*rows, (BACKGROUND, _marked(symbols, marks, ()), rest, "ordinary sounds")]
        if rest
        else rows
    )


def explained(
    compiled: Compiled, weights: Floats, corpus: Corpus, scores: pd.DataFrame
) -> pd.DataFrame:
    """Repeat each row of ``scores`` for each of its word's violations, and background costs."""
    by_row: list[list[_Row]] = [[] for _ in range(len(corpus.source))]
    alphabet, words, by_stratum = corpus.alphabet, corpus.words, weights * compiled.scales
    breaks = alphabet.breaks(words, syllables=compiled.names_syllables).astype(np.intp)
    names = [corpus.chart.segments[segment] for segment in alphabet.segment_of]
    strata = 0 * corpus.rows if corpus.strata is None else corpus.strata
    found = words.tuples(), Words(breaks, words.lengths).tuples(), find_violations(compiled, corpus)
    for row, stratum, word, kinds, violations in zip(corpus.rows, strata, *found, strict=True):
        symbols = ["#", *(names[symbol] for symbol in word), "#"]
        marks = [alphabet.marks[kind] for kind in (0, *kinds, 0)]
        for one in violations:
            name, place = (
                compiled.members[one.constraint].name,
                _marked(symbols, marks, one.positions),
            )
            by_row[row].append((name, place, by_stratum[stratum, one.constraint], None))
        if compiled.background:
            by_row[row] += _background_rows(compiled.background, symbols, marks, word)
    rows = [row for row, own in enumerate(by_row) for _ in range(max(1, len(own)))]
    listed = [one for own in by_row for one in own or [(None, None, None, None)]]
    added: dict[str, Column] = {
        "constraint": [one[0] for one in listed],
        "where": [one[1] for one in listed],
        "cost": np.array([one[2] for one in listed], float),
    }
    if compiled.background:
        added["reason"] = [one[3] for one in listed]
    return add_columns(scores.iloc[rows].reset_index(drop=True), added)
