"""Say which constraints each word violates, where, and at what cost."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from maxent.arrays import Floats
from maxent.engine.matching import Walk
from maxent.files.columns import Column, add_columns
from maxent.grammar.compiled import Compiled
from maxent.phonology.corpus import Corpus
from maxent.phonology.expressions import starts
from maxent.phonology.features import membership

if TYPE_CHECKING:
    import pandas as pd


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
    for tier in compiled.tiers:
        patterns = compiled.patterns[tier.name]
        members = compiled.tier_members[tier.name] | compiled.scope.boundary
        on_tier = membership([members], boundary + 1)[0].tolist()
        places = [[at for at, symbol in enumerate(word) if on_tier[symbol]] for word in words]
        projected = [[symbol for symbol in word if on_tier[symbol]] for word in words]
        for rows, position, outputs in walk.matches(tier):
            for row, index in zip(rows.tolist(), tier.pattern_of[outputs].tolist(), strict=True):
                constraint, pattern = patterns[index]
                end = places[row].index(position) + 1
                start = max(starts(pattern, projected[row], {end}))
                found[row].append(Violation(constraint, tuple(places[row][start:end])))
    for violations in found:
        violations.sort(key=lambda one: (one.positions[0], one.positions[-1], one.constraint))
    return found


def _marked(symbols: list[str], positions: tuple[int, ...]) -> str:
    """Bracket each run of matched symbols, as in ``[# B N] IH1 K #``."""
    marked = symbols.copy()
    for at in positions:
        opening, closing = "[" * (at - 1 not in positions), "]" * (at + 1 not in positions)
        marked[at] = opening + marked[at] + closing
    return " ".join(marked)


def explained(
    compiled: Compiled, weights: Floats, corpus: Corpus, scores: pd.DataFrame
) -> pd.DataFrame:
    """Repeat each row of ``scores`` for each of its word's violations."""
    found = zip(corpus.spell(), find_violations(compiled, corpus), strict=True)
    by_row = dict(zip(corpus.rows.tolist(), found, strict=True))
    rows: list[int] = []
    names: list[str | None] = []
    places: list[str | None] = []
    costs: list[float | None] = []
    for row in range(len(corpus.source)):
        word, violations = by_row.get(row, ("", []))
        symbols = ["#", *word.split(), "#"]
        rows += [row] * max(1, len(violations))
        names += [compiled.members[one.constraint].name for one in violations] or [None]
        places += [_marked(symbols, one.positions) for one in violations] or [None]
        costs += [weights[one.constraint] for one in violations] or [None]
    added: dict[str, Column] = {
        "constraint": names,
        "where": places,
        "cost": np.array(costs, float),
    }
    return add_columns(scores.iloc[rows].reset_index(drop=True), added)
