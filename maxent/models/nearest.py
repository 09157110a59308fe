"""How far texts are from the nearest known ones, by Levenshtein distance."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from maxent import progress
from maxent.arrays import Floats, Ints
from maxent.errors import InputError

NEAREST = 20  # Yarkoni, Balota and Yap's (2008).
_PAIRS_AT_ONCE = 8_000_000
_REACH = 2  # Arbitrary: the difference in length within which the nearest are looked for first.


def _distances(
    texts: Sequence[str], rows: Ints, known: Sequence[str], reach: float
) -> Iterator[tuple[int, NDArray[np.unsignedinteger]]]:
    """Yield each row's distances to the known texts whose length is within ``reach`` of its own."""
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cdist

    known = sorted(known, key=len)
    sizes, lengths = np.array(list(map(len, known))), np.array([len(texts[row]) for row in rows])
    for length in np.unique(lengths).tolist():
        progress.count("finding the nearest words", int((lengths < length).sum()), len(rows))
        low, high = np.searchsorted(sizes, [length - reach, length + reach + 1]).tolist()
        own, step = rows[lengths == length].tolist(), _PAIRS_AT_ONCE // (high - low + 1) + 1
        dtype = np.min_scalar_type(max(length, int(sizes[-1])))
        for start in range(0, len(own), step):
            some = own[start : start + step]
            asked = [texts[row] for row in some]
            found = cdist(asked, known[low:high], scorer=Levenshtein.distance, dtype=dtype)
            yield from zip(some, found, strict=True)


def mean_distances(texts: Sequence[str], known: Sequence[str]) -> Floats:
    """Give the mean distance to the 20 nearest of the distinct ``known`` texts, itself aside."""
    if len(known) <= NEAREST:
        raise InputError(
            f"the {NEAREST} nearest words cannot be found among {len(known)}; give a larger lexicon"
        )
    sums: Floats = np.full(len(texts), np.nan)
    for reach in (_REACH, np.inf):
        for row, distances in _distances(texts, np.flatnonzero(np.isnan(sums)), known, reach):
            # The sum of distances is, over d from 0, the number of them that exceed d.
            wanted, total, distance = NEAREST + np.count_nonzero(distances == 0), 0, 0
            while (further := wanted - np.count_nonzero(distances <= distance)) > 0:
                if distance > reach:  # A text of another length may be nearer.
                    break
                total, distance = total + int(further), distance + 1
            else:
                sums[row] = total
    return sums / NEAREST


def substitutions(texts: Sequence[str], known: Sequence[str]) -> Ints:
    """Count the known texts that differ from each in just one place."""
    counts = np.zeros(len(texts), dtype=np.intp)
    for row, distances in _distances(texts, np.arange(len(texts)), known, 0):
        counts[row] = np.count_nonzero(distances == 1)
    return counts
