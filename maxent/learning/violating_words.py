"""The real words that violate each constraint."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

import numpy as np

from maxent.errors import InputError
from maxent.reading.corpus import Corpus


def commonest_exceptions(corpus: Corpus, violations: Any, n: int) -> list[str]:
    """Name each constraint's most frequent exceptions; of equals, the shortest.

    ``violations`` is a SciPy matrix stored by column, shaped (words, constraints).
    """
    try:
        rarity = -corpus.source.frequencies()[corpus.rows]
    except InputError:  # A column of frequencies that the fit does not use need not be numbers.
        rarity = np.zeros(len(corpus))
    order = np.lexsort((corpus.words.lengths, rarity))
    ranks, labels = np.argsort(order), corpus.labels()
    return [
        ", ".join(labels[word] for word in order[np.sort(ranks[violations.indices[start:end]])[:n]])
        for start, end in pairwise(violations.indptr)
    ]
