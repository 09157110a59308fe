"""Start a fit from the written weights, with a guess at the Hessian that costs no exact sum.

Near the optimum, the model's covariance of violations is close to the lexicon's own, taken within
each length. With it, one edit to the English grammar takes about 10 evaluations and not 100.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from maxent.arrays import Floats
from maxent.engine.matching import Walk
from maxent.grammar.model import Grammar
from maxent.learning.optimise import MAX_PRECONDITIONED, Prior
from maxent.phonology.corpus import Corpus

# Measured: steps are then so well aimed that weights lie within 0.001 of the optimum.
HEAD_TOLERANCE = 3e-4
_WIDEST_SIGMA = 10.0  # Under a wider prior, where a search ends can depend on where it began.


class HeadStart(NamedTuple):
    weights: Floats
    hessian: Floats


def head_start(grammar: Grammar, corpus: Corpus, prior: Prior) -> HeadStart | None:
    from scipy.sparse import csr_array

    weights = np.array([one.weight or 0.0 for one in grammar.constraints])
    is_loose = (prior.sigma[prior.lower < prior.upper] > _WIDEST_SIGMA).any()
    if is_loose or grammar.strata or not weights.any() or len(weights) > MAX_PRECONDITIONED:
        return None
    compiled, counts = grammar.compiled, corpus.counts
    walk = Walk(corpus.words, compiled.alphabet.size)
    violations = walk.sparse_violations(compiled.tiers, len(weights)).tocsr()
    by_length = csr_array((counts, (corpus.words.lengths, np.arange(len(counts)))))
    sums, words = (by_length @ violations).toarray(), corpus.length_counts
    sums = sums[words > 0] / np.sqrt(words[words > 0, None])
    squares = (violations.T @ violations.multiply(counts[:, None])).toarray()
    return HeadStart(weights, squares - sums.T @ sums)
