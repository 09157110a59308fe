"""The likelihood of a lexicon, which enters only as violation totals and length histograms."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from maxent.arrays import Floats, totals
from maxent.engine.matching import Walk
from maxent.engine.partition import Partition, Sums
from maxent.grammar.model import Grammar
from maxent.reading.corpus import Corpus

UNSEEN = 4.0  # Measured: the curvature of a constraint that the lexicon never violates.


@dataclass(frozen=True, eq=False)
class Stratum:
    """Words that are normalised on their own, under the weights times ``scales``.

    ``length_counts`` runs from length 0. Most lexicons are one stratum, with no scaling.
    """

    length_counts: Floats
    scales: Floats | float = 1.0
    number: int = 0


@dataclass(frozen=True, eq=False)
class LikelihoodAt:
    """−log likelihood; and by stratum, its sums and the words of each length that are expected."""

    loss: float
    strata: list[tuple[Sums, Stratum]]

    @cached_property
    def expected(self) -> Floats:
        parts = [one.scales * sums.expected(one.length_counts) for sums, one in self.strata]
        expected: Floats = np.sum(parts, axis=0)
        return expected


@dataclass(frozen=True, eq=False)
class Likelihood:
    """With ``joint``, all the lengths of a stratum share one Z."""

    partition: Partition
    observed: Floats
    strata: tuple[Stratum, ...]
    joint: bool = False
    background_cost: float = 0.0

    @classmethod
    def of(
        cls, grammar: Grammar, corpus: Corpus, counts: Floats | None = None, *, arcs: bool = False
    ) -> Likelihood:
        """Take a prepared grammar and its corpus, perhaps with other ``counts`` for the words.

        With ``arcs``, the weights go on with a number to add to each arc of the background.
        """
        compiled, longest = grammar.compiled, grammar.fitted.lengths.max_length
        counts = corpus.counts if counts is None else counts
        table, cost, strata = compiled.background, 0.0, []
        added = np.ones(table.next.size if table and arcs else 0)
        observed = np.zeros(len(compiled.members) + len(added))
        for stratum, indices, part in corpus.by_stratum():
            if (own := counts[indices]).any():
                scales = np.append(compiled.scales[stratum], added) if grammar.strata else 1.0
                walk = Walk(part.words, compiled.alphabet.size)
                observed += scales * walk.observed(compiled.tiers, own, len(observed))
                if table:
                    cost += float(own @ walk.penalties([table], np.zeros(len(compiled.members))))
                lengths = totals(part.words.lengths, own, (longest or 0) + 1)
                strata.append(Stratum(lengths, scales, stratum))
        return cls(compiled.partition, observed, tuple(strata), longest is not None, cost)

    @property
    def curvature(self) -> Floats:
        """A guess at the Hessian's diagonal: near the optimum, a count's variance is its mean."""
        return self.observed + UNSEEN

    @property
    def cells(self) -> int:
        """The size of one pass: states times lengths."""
        return self.partition.automaton.size * sum(len(one.length_counts) for one in self.strata)

    def at(self, weights: Floats) -> LikelihoodAt:
        loss, strata = weights @ self.observed + self.background_cost, []
        for stratum in self.strata:
            counts = stratum.length_counts
            sums = self.partition.sums(weights * stratum.scales, len(counts) - 1)
            if self.joint:
                log_total = np.logaddexp.reduce(sums.log_z[1:])
                loss += counts.sum() * log_total
                counts = np.append(0.0, counts.sum() * np.exp(sums.log_z[1:] - log_total))
            else:
                loss += counts[counts > 0] @ sums.log_z[counts > 0]
            strata.append((sums, replace(stratum, length_counts=counts)))
        return LikelihoodAt(float(loss), strata)

    def loss(self, weights: Floats) -> tuple[float, Floats]:
        """Give −log likelihood and its gradient, which is observed minus expected violations."""
        evaluation = self.at(weights)
        return evaluation.loss, self.observed - evaluation.expected
