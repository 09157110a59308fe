"""Find the segments that the pairs lack, but that their changes would make of other segments."""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from maxent.charts.features import FeatureChart
from maxent.charts.ipa.composition import compose, ipa_rows
from maxent.learning.induction.changes.sites import GAP, Sites

_MAJOR = ("syllabic", "sonorant")


def analogues(sites: Sites, chart: FeatureChart, common: tuple[str, ...]) -> set[str]:
    """If /b d/ become [p t], give f for /v/. If /t s/ become [tʲ sʲ], give zʲ for /z/.

    A change must be seen in two segments. It is extended to those of their major classes, and
    must give exactly a ``common`` segment, or one with the same diacritic.
    """
    names = chart.segments
    changed = (sites.symbols != GAP) & (sites.heard != sites.symbols) & (sites.heard < len(names))
    seen = sorted(
        {
            (names[a], names[b])
            for a, b in zip(sites.symbols[changed], sites.heard[changed], strict=True)
        }
    )
    marks = sorted({b.removeprefix(a) for a, b in seen if b.startswith(a)})
    marked = (one + mark for mark in marks for one in names if mark not in one)
    every = list(dict.fromkeys([*names, *common, *filter(compose, marked)]))
    features, rows = ipa_rows(every, chart.convention.numbers)
    named = {rows[one]: one for one in reversed(every) if one in rows}
    major = [features.index(one) for one in _MAJOR]
    sources = defaultdict(list)
    for a, b in seen:
        differing = np.flatnonzero(np.array([*rows[a]]) != np.array([*rows[b]])).tolist()
        sources[tuple((at, rows[b][at]) for at in differing)].append(a)
    found = set()
    for change, some in sources.items():
        kinds, values = {tuple(rows[one][at] for at in major) for one in some}, dict(change)
        for row in (rows[one] for one in names if some[1:]):
            if tuple(row[at] for at in major) in kinds:
                found.add(named.get("".join(values.get(at, old) for at, old in enumerate(row))))
    return {one for one in found if one and one not in names}
