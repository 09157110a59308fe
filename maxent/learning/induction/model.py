"""A grammar as it grows: the author's constraints, then the induced ones, kept as automata."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial

import numpy as np

from maxent.arrays import Floats
from maxent.engine.automaton import DEFAULT_TIER, Automaton, combine
from maxent.engine.partition import Partition, ScaledSums
from maxent.engine.sampling import sample
from maxent.engine.tiers import TierAutomaton, compile_tier
from maxent.grammar.entries import Entry, Tier
from maxent.grammar.model import Grammar
from maxent.learning.induction.candidates import Candidate, Space
from maxent.learning.induction.ngrams import Ngrams, count_ngrams, expected_ngrams
from maxent.learning.likelihood import Evaluation, Likelihood
from maxent.learning.optimise import Prior, minimise
from maxent.learning.preparation import default_prior, prior_of
from maxent.phonology.corpus import Corpus
from maxent.phonology.expressions import Expression

_FULL_EVIDENCE = 50_000  # Arbitrary: a lexicon of more segments asks more of each constraint.
_LARGEST_SAMPLE = 400_000  # In segments.
_TIERS_KEPT = 64


class Problem:
    """What stays the same through one search. ``spaces`` names its tiers, and may grow."""

    def __init__(self, grammar: Grammar, corpus: Corpus) -> None:
        self.grammar, self.corpus, self.compiled = grammar, corpus, grammar.compiled
        self.alphabet, self.likelihood = self.compiled.alphabet, Likelihood.of(grammar, corpus)
        (self.sigma, self.mu), self.prior = default_prior(grammar), prior_of(grammar)
        self.words = float(corpus.counts.sum())
        self.unit = max(1.0, float(corpus.counts @ corpus.words.lengths) / _FULL_EVIDENCE)
        self.spaces = {
            Space(self.alphabet, members, grammar.tiers.get(name, Tier())): str(name)
            for name, members in self.compiled.tier_members.items()
        }
        self.given = tuple(self.spaces)
        self.observed = lru_cache(None)(partial(count_ngrams, corpus))
        self.compile = lru_cache(_TIERS_KEPT)(self._compile)
        self._side_states = lru_cache(_TIERS_KEPT)(
            lambda induced: len(self.automaton(induced, side_only=True).side)
        )

    def _compile(self, space: Space, patterns: tuple[Expression, ...]) -> TierAutomaton:
        numbered = list(enumerate(patterns))
        return compile_tier(self.spaces[space], space.members, numbered, self.alphabet.size)

    def patterns(self, induced: Sequence[Candidate]) -> dict[Space, list[tuple[int, Expression]]]:
        """Give each tier that is in use its (constraint, pattern) pairs."""
        own = self.compiled.patterns
        by_tier = {space: list(own[name]) for space, name in self.spaces.items() if name in own}
        for index, one in enumerate(induced, len(self.compiled.members)):
            by_tier.setdefault(one.space, []).append((index, one.expression))
        return by_tier

    def automaton(self, induced: Sequence[Candidate], *, side_only: bool = False) -> Automaton:
        tiers = []
        for space, pairs in self.patterns(induced).items():
            if not side_only or self.spaces[space] != DEFAULT_TIER:
                tier = self.compile(space, tuple(pattern for _, pattern in pairs))
                numbers = np.array([number for number, _ in pairs])
                tiers.append(replace(tier, constraint_of=numbers[tier.constraint_of]))
        return combine(tiers, self.alphabet.size, () if side_only else self.compiled.acceptors)

    def side_states(self, induced: Sequence[Candidate]) -> int:
        """Count the states of all the tiers but the default one, taken together."""
        return self._side_states(tuple(c for c in induced if self.spaces[c.space] != DEFAULT_TIER))

    def entry(self, candidate: Candidate, facts: Mapping[str, float]) -> Entry:
        rounded = {key: round(float(value), 3) for key, value in facts.items()}
        return Entry(
            (candidate.pattern,),
            tier=self.spaces[candidate.space],
            facts={"covers": candidate.covers, **rounded},
        )

    def model(self, induced: Sequence[Candidate], weights: Floats) -> Model:
        base = self.likelihood
        if induced:
            observed = [self.observed(one.space).count(one) for one in induced]
            base = replace(
                base,
                partition=Partition(self.automaton(induced)),
                observed=np.append(base.observed, observed),
            )
        return Model(self, tuple(induced), base, weights)


@dataclass(frozen=True, eq=False)
class Model:
    """``weights`` are the author's constraints' and then the ``induced`` ones'."""

    problem: Problem
    induced: tuple[Candidate, ...]
    likelihood: Likelihood
    weights: Floats

    @property
    def automaton(self) -> Automaton:
        return self.likelihood.partition.automaton

    @cached_property
    def evaluation(self) -> Evaluation:
        return self.likelihood.at(self.weights)

    @cached_property
    def taken(self) -> set[tuple[int, Expression]]:
        """Every pattern of the grammar, with its tier's members."""
        patterns = self.problem.patterns(self.induced)
        return {(space.members, one) for space, pairs in patterns.items() for _, one in pairs}

    def has(self, candidate: Candidate) -> bool:
        return (candidate.space.members, candidate.expression) in self.taken

    def refit(self, tolerance: float, task: str, sigmas: Floats | None = None) -> Model:
        """Fit the weights, from where they are. ``sigmas`` are the induced constraints'."""
        problem, own = self.problem, self.problem.prior
        added = np.ones(len(self.induced))
        prior = Prior(
            np.append(own.mu, added * problem.mu),
            np.append(own.sigma, added * problem.sigma if sigmas is None else sigmas),
            np.append(own.lower, added * 0),
            np.append(own.upper, added * np.inf),
        )
        curvature = self.likelihood.curvature
        if sigmas is not None:  # Near the optimum, w/σ² more violations are expected than seen.
            settled = self.likelihood.observed + np.abs(self.weights) * prior.precision
            curvature = np.minimum(curvature, settled + 0.05)
        optimum = minimise(
            self.likelihood.loss,
            prior,
            start=self.weights,
            curvature=curvature,
            tolerance=tolerance,
            task=f"{task}, {len(self.weights)} constraints",
        )
        return replace(self, weights=optimum.weights)

    def exact_ngrams(self, space: Space, effort: float) -> Ngrams | None:
        """Give a tier's expected n-grams, unless that takes over ``effort`` cells of arithmetic."""
        if self.likelihood.cells * self.problem.alphabet.size * space.size > effort:
            return None
        sums, stratum = self.evaluation.strata[0]
        if not isinstance(sums.passes, ScaledSums):
            return None
        return expected_ngrams(sums.passes, stratum.length_counts, space)

    def ngrams(self, spaces: Iterable[Space], sample: Corpus, effort: float) -> dict[Space, Ngrams]:
        """Give each tier's expected n-grams: exact within ``effort``, or else from the sample."""
        return {
            space: self.exact_ngrams(space, effort) or count_ngrams(sample, space)
            for space in spaces
        }

    def sample(self, size: int, rng: np.random.Generator) -> Corpus:
        """Draw about ``size`` words, weighted so that each length counts as the model expects."""
        counts = self.evaluation.strata[0][1].length_counts
        share = min(size / counts.sum(), _LARGEST_SAMPLE / (counts @ np.arange(len(counts))))
        numbers = np.ceil(counts * share).astype(np.intp)
        lengths = np.repeat(np.arange(len(counts)), numbers)
        words = sample(self.likelihood.partition, self.weights, lengths, rng)
        return Corpus.of(self.problem.alphabet, words, counts[lengths] / numbers[lengths])
