"""Say which constraints each word violates, where, and at what cost."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from maxent.arrays import Floats
from maxent.charts.features import membership
from maxent.charts.words import Words
from maxent.engine.cost_table import CostTable
from maxent.engine.matching import Walk
from maxent.files.columns import Column
from maxent.files.results import Results
from maxent.grammar.background import BACKGROUND
from maxent.grammar.compiled import Compiled
from maxent.grammar.footing import best_footings
from maxent.notation.expressions import PositionGraph, starts
from maxent.reading.corpus import Corpus

_UNCOMMON, _RARE, _VERY_RARE = 3.0, 5.0, 8.0  # Arbitrary costs, in nats, at which the words change.

_Row = tuple[str | None, str | None, float | None, str | None]  # Constraint, where, cost, reason.


@dataclass(frozen=True, slots=True)
class Violation:
    """The shortest match at one place. Position 0 is the first boundary, 1 the first segment."""

    constraint: int
    positions: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Cost:
    """A part of a word's penalty. Only the background's has a ``reason``."""

    name: str
    positions: tuple[int, ...]
    cost: float
    reason: str | None = None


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
                if isinstance(pattern, PositionGraph):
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


def _background_costs(table: CostTable, symbols: list[str], word: tuple[int, ...]) -> list[Cost]:
    """List each costly step, and then all the rest as one."""
    costs: list[Cost] = []
    state, rest = table.start, float(table.table[0, -1])
    for at, symbol in enumerate((*word, -1), 1):
        cost, state = float(table.table[state, symbol]), table.next[state, symbol]
        if cost < _UNCOMMON:
            rest += cost
            continue
        degree = "very rare" if cost >= _VERY_RARE else "rare" if cost >= _RARE else "uncommon"
        place = f"after /{' '.join(symbols[max(1, at - 2) : at])}/"
        place = "at the start" if at == 1 else f"ending {place}" if symbol < 0 else place
        costs.append(Cost(BACKGROUND, (at,), cost, f"{degree} {place}"))
    return [*costs, Cost(BACKGROUND, (), rest, "ordinary sounds")] if rest else costs


def _symbols(corpus: Corpus) -> list[list[str]]:
    names = corpus.chart.segments
    return [["#", *(names[one] for one in word), "#"] for word in corpus.segments.tuples()]


def find_costs(compiled: Compiled, weights: Floats, corpus: Corpus) -> list[list[Cost]]:
    """Divide each word's penalty among its violations and the background."""
    if footed := compiled.footed:
        compiled, corpus = footed, replace(corpus, words=best_footings(footed, weights, corpus))
    by_stratum, members = (weights * compiled.scales).tolist(), compiled.members
    strata = 0 * corpus.rows if corpus.strata is None else corpus.strata
    costs = [
        [
            Cost(members[one.constraint].name, one.positions, by_stratum[stratum][one.constraint])
            for one in violations
        ]
        for stratum, violations in zip(strata, find_violations(compiled, corpus), strict=True)
    ]
    if table := compiled.background:
        for own, symbols, word in zip(costs, _symbols(corpus), corpus.words.tuples(), strict=True):
            own += _background_costs(table, symbols, word)
    return costs


def explained(compiled: Compiled, weights: Floats, corpus: Corpus, scores: Results) -> Results:
    """Repeat each row of ``scores`` for each of its word's violations, and background costs."""
    by_row: list[list[_Row]] = [[] for _ in range(len(corpus.source))]
    alphabet, words = corpus.alphabet, corpus.words
    breaks = alphabet.breaks(words, syllables=compiled.names_syllables).astype(np.intp)
    found = Words(breaks, words.lengths).tuples(), find_costs(compiled, weights, corpus)
    for row, symbols, kinds, costs in zip(corpus.rows, _symbols(corpus), *found, strict=True):
        marks = [alphabet.marks[kind] for kind in (0, *kinds, 0)]
        by_row[row] = [
            (one.name, _marked(symbols, marks, one.positions), one.cost, one.reason)
            for one in costs
        ]
    rows = [row for row, own in enumerate(by_row) for _ in range(max(1, len(own)))]
    listed = [one for own in by_row for one in own or [(None, None, None, None)]]
    added: dict[str, Column] = {
        "constraint": [one[0] for one in listed],
        "where": [one[1] for one in listed],
        "cost": np.array([one[2] for one in listed], float),
    }
    if compiled.background:
        added["reason"] = [one[3] for one in listed]
    return scores.take(rows).plus(added)
