"""Find like segments of which one stands only where a statement bans the other."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from maxent.arrays import Bools
from maxent.charts.features import membership
from maxent.learning.induction.statements.sites import Site
from maxent.learning.induction.statements.wording import Statement
from maxent.reading.evidence import ENOUGH, SELDOM

_MOST_UNLIKE = 2  # Arbitrary: an allophone differs in so many features at most.
_FILLED = 0.25  # It fills at least this share of the gap that the ban leaves.


def complementary(statement: Statement, site: Site, said: set[int]) -> list[str]:
    """Give a sentence on any segments that are thus in complementary distribution.

    A pair is mentioned once: it is added to those already ``said``.
    """
    if site.shape.relation != "ban" or site.shape.skeleton or site.any_distance:
        return []
    cells, observed = site.cells(*statement.sets), site.observed
    xs, ys = cells.max(axis=1), cells.max(axis=0)
    pairs = list(_pairs(statement, site, site.x_kind, xs, observed[:, ys].sum(axis=1)))
    if not pairs and site.y_kind is not None and not site.is_negated:
        pairs = list(_pairs(statement, site, site.y_kind, ys[:-1], observed[xs].sum(axis=0)[:-1]))
    if not (pairs := [pair for pair in pairs if pair[0] | pair[1] not in said]):
        return []
    said.update(one | other for one, other, _ in pairs)
    listed = statement.vocabulary.listed
    names, *more = (f"{listed(a).phrase} and {listed(b).phrase}" for a, b, _ in pairs)
    are = "are nearly" if any(overlaps for *_, overlaps in pairs) else "are"
    first = f"{names} {are} in complementary distribution, and may be allophones."
    return [first, f"So are {'; '.join(more)}."] if more else [first]


def _pairs(
    statement: Statement, site: Site, kind: int, banned: Bools, counts: Any
) -> Iterator[tuple[int, int, bool]]:
    """Give a banned segment, its partner, and whether either is ever out of its place.

    ``counts`` has how often each segment of the kind stands in the statement's context. No
    segment is more like either of two partners than the other is.
    """
    words, singles = site.words, [one.members for one in statement.vocabulary.singles(kind)]
    holds = words.holds(singles, kind).astype(np.intp)
    total = holds @ np.bincount(words.columns[words.symbols[words.places[kind]]])
    inside = holds @ counts
    outside, share = total - inside, inside.sum() / total.sum()
    here, elsewhere = total * share, total * (1 - share)
    is_banned = (holds @ ~banned == 0) & (inside < SELDOM * here) & (here >= ENOUGH)
    is_confined = (holds @ banned == 0) & (outside < SELDOM * elsewhere) & (elsewhere >= ENOUGH)
    firsts = membership(singles, words.edge).argmax(axis=1)
    rows = np.array([list(words.chart.rows[first]) for first in firsts])
    unlike = (rows[:, None] != rows).sum(axis=2) + np.diag(np.full(len(rows), np.inf))
    nearest = (unlike == unlike.min(axis=1)) & (unlike <= _MOST_UNLIKE)
    fills = inside >= _FILLED * here[:, None]
    partners = nearest & nearest.T & fills & np.outer(is_banned, is_confined)
    if labial := statement.vocabulary.feature("labial"):  # So /m/ is not taken for /ŋ/.
        is_labial = words.holds([words.chart.valued[f"+{labial}"]], kind)[0] @ holds.T > 0
        partners &= np.equal.outer(is_labial, is_labial)
    for one, other in zip(*np.nonzero(partners), strict=True):
        if partners[one].sum() == partners[:, other].sum() == 1:
            yield singles[one], singles[other], bool(outside[other] or inside[one])
