"""The grammar and the neighbourhood together.

exp(−penalty) and 1 + neighbours each say how good a word is up to a constant factor, and their
geometric mean trusts both alike. Its logarithm needs no fitted scale, and gives a word the same
value whatever it is listed with.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from maxent.arrays import Floats
from maxent.models.protocol import Model
from maxent.reading.corpus import Corpus

DEFAULT_MIX = 0.5  # From principle, not from ratings.
DEFAULT_TERM = "neighbors"  # Chosen by ratings, so judge it only by `calibrate`'s held-out figure.


@dataclass
class Mixture(Model):
    """``mix`` is the neighbourhood's share: 0 is the grammar alone, and 1 is the term alone."""

    penalty: Model
    term: Model
    mix: float = DEFAULT_MIX

    def score(self, corpus: Corpus) -> Floats:
        return self.mixed(corpus, [self.mix]).ravel()

    def mixed(self, corpus: Corpus, mixes: list[float]) -> Floats:
        """Give the scores under each of these mixes, shaped (mixes, words)."""
        shares = np.array(mixes)[:, None]
        term, penalties = (
            np.asarray(one.score(corpus), float) for one in (self.term, self.penalty)
        )
        mixed: Floats = shares * term - (1 - shares) * penalties
        return mixed
