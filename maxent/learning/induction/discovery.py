"""Look for tiers: classes whose members restrict each other across the segments between them.

The lexicon and a sample from the grammar are projected onto each simple natural class, and the
classes are ranked by the gain of their best bigram. Only pairs that are apart in the word count,
since the default tier already sees neighbours.
"""

from __future__ import annotations

import re

import numpy as np

from maxent.grammar.entries import Tier
from maxent.learning.induction.candidates import Space, shortest_classes
from maxent.learning.induction.model import Problem
from maxent.learning.induction.ngrams import Stream
from maxent.learning.induction.search import gain, stacked
from maxent.phonology.classes import matrix
from maxent.phonology.features import indices, membership

_FEATURES = 2  # In the description of a tier.
_MOST_TIERS = 300  # Arbitrary: the shortest descriptions are kept.


class Scout:
    """``cost`` is that of naming one tier among those considered, in nats."""

    def __init__(self, problem: Problem) -> None:
        self._problem, chart = problem, problem.alphabet.symbols
        classes = shortest_classes(chart, chart.everything, chart.features, _FEATURES)
        self._tiers = [(members, values) for members, values in classes.items() if values]
        del self._tiers[_MOST_TIERS:]
        self.cost = float(np.log(1 + len(self._tiers)))
        boundary = problem.alphabet.size
        simple = [1 << boundary, chart.everything, *chart.valued.values()]
        self._simple = membership(simple, boundary + 1).astype(np.float32)
        self._symbols = [np.array([*indices(members), boundary]) for members, _ in self._tiers]
        self._observed = [problem.lexicon.distant_pairs(symbols) for symbols in self._symbols]

    def best(self, sample: Stream, count: int) -> list[Space]:
        """Give the ``count`` most promising tiers, and enter them in the problem's ``spaces``."""
        scores = []
        for symbols, observed in zip(self._symbols, self._observed, strict=True):
            classes = self._simple[:, symbols]
            tables = stacked(observed, sample.distant_pairs(symbols))
            scores.append(-float(gain(*classes @ tables @ classes.T).max()))
        return [self._space(index) for index in np.argsort(scores, kind="stable")[:count]]

    def _space(self, index: int) -> Space:
        (members, values), spaces = self._tiers[index], self._problem.spaces
        for space in spaces:
            if space.members == members:
                return space
        words = (("non" if value[0] == "-" else "") + value[1:] for value in values)
        name = re.sub(r"\s", "_", "_".join(words))
        while name in spaces.values():
            name += "_tier"
        space = Space(self._problem.alphabet, members, Tier(matrix(values)))
        spaces[space] = name
        return space
