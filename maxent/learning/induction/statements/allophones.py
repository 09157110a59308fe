"""Find like segments of which one stands only where a statement bans the other."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from maxent.arrays import Bools
from maxent.charts.features import membership
from maxent.learning.induction.statements.sites import Site
from maxent.learning.induction.statements.wording import SELDOM, Statement
from maxent.reading.evidence import ENOUGH

_NEAREST = 3  # A segment's allophone is among so many that are most like it.
_FILLED = 0.25  # It fills at least this share of the gap that the ban leaves.


def complementary(statement: Statement, site: Site) -> list[str]:
    """Give a sentence on any segments that are thus in complementary distribution."""
    if site.shape.relation != "ban" or site.shape.skeleton or site.any_distance:
        return []
    cells, observed = site.cells(*statement.sets), site.observed
    xs, ys = cells.max(axis=1), cells.max(axis=0)
    pairs = list(_pairs(statement, site, site.x_kind, xs, observed[:, ys].sum(axis=1)))
    if not pairs and site.y_kind is not None and not site.is_negated:
        pairs = list(_pairs(statement, site, site.y_kind, ys[:-1], observed[xs].sum(axis=0)[:-1]))
    if not pairs:
        return []
    *sides, overlaps = zip(*pairs, strict=True)
    left, right = (statement.vocabulary.listed(sum(set(side))).phrase for side in sides)
    are = "are nearly" if any(overlaps) else "are"
    return [f"{left} and {right} {are} in complementary distribution, and may be allophones."]


def _pairs(
    statement: Statement, site: Site, kind: int, banned: Bools, counts: Any
) -> Iterator[tuple[int, int, bool]]:
    """Give a banned segment, its partner, and whether either is ever out of its place.

    ``counts`` has how often each segment of the kind stands in the statement's context.
    """
    words, singles = site.words, [one.members for one in statement.vocabulary.singles(kind)]
    holds = words.holds(singles, kind).astype(np.intp)
    total = holds @ np.bincount(words.columns[words.symbols[words.places[kind]]])
    inside = holds @ counts
    outside, share = total - inside, inside.sum() / total.sum()
    is_banned = (holds @ ~banned == 0) & (total * share >= ENOUGH)
    elsewhere = total * (1 - share)
    is_confined = (holds @ banned == 0) & (outside < SELDOM * elsewhere) & (elsewhere >= ENOUGH)
    firsts = membership(singles, words.edge).argmax(axis=1)
    rows = np.array([list(words.chart.rows[first]) for first in firsts])
    near = np.argsort((rows[:, None] != rows).sum(axis=2), kind="stable")[:, 1 : _NEAREST + 1]
    for one in np.flatnonzero(is_banned):
        for other in near[one][is_confined[near[one]]][:1]:
            if one in near[other] and inside[other] >= _FILLED * total[one] * share:
                yield singles[one], singles[other], bool(outside[other] or inside[one])
