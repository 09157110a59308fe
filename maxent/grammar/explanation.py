"""Say which constraints each word violates, where, and at what cost."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from maxent.files.columns import Column, add_columns
from maxent.grammar.scoring import Parsed
from maxent.phonology.expressions import starts
from maxent.phonology.features import membership


@dataclass(frozen=True, slots=True)
class Violation:
    """The shortest match at one place. Position 0 is the first boundary, 1 the first segment."""

    constraint: int
    positions: tuple[int, ...]


def find_violations(parsed: Parsed) -> list[list[Violation]]:
    """List each readable word's violations from left to right. Those on a tier skip positions."""
    compiled = parsed.grammar.compiled
    boundary = compiled.alphabet.size
    words = [(boundary, *word, boundary) for word in parsed.words.tuples()]
    found: list[list[Violation]] = [[] for _ in words]
    for tier in compiled.tiers:
        patterns = compiled.patterns[tier.name]
        members = compiled.tier_members[tier.name] | compiled.scope.boundary
        on_tier = membership([members], boundary + 1)[0].tolist()
        places = [[at for at, symbol in enumerate(word) if on_tier[symbol]] for word in words]
        projected = [[symbol for symbol in word if on_tier[symbol]] for word in words]
        for rows, position, outputs in parsed.walk.matches(tier):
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


def explain_columns(parsed: Parsed, scores: dict[str, Column]) -> dict[str, Column]:
    """Repeat each row of ``scores`` for each of its word's violations."""
    constraints = parsed.grammar.constraints
    spelled = parsed.grammar.compiled.alphabet.spell(parsed.words)
    by_row = dict(
        zip(parsed.rows.tolist(), zip(spelled, find_violations(parsed), strict=True), strict=True)
    )
    rows: list[int] = []
    names: list[str | None] = []
    places: list[str | None] = []
    costs: list[float | None] = []
    for row in range(len(parsed.source)):
        word, violations = by_row.get(row, ("", []))
        symbols = ["#", *word.split(), "#"]
        rows += [row] * max(1, len(violations))
        names += [constraints[one.constraint].name for one in violations] or [None]
        places += [_marked(symbols, one.positions) for one in violations] or [None]
        costs += [constraints[one.constraint].weight for one in violations] or [None]
    repeated: dict[str, Column] = {
        name: column[rows] if isinstance(column, np.ndarray) else [column[row] for row in rows]
        for name, column in scores.items()
    }
    added: dict[str, Column] = {
        "constraint": names,
        "where": places,
        "cost": np.array(costs, float),
    }
    return add_columns(repeated, added)
