"""Find rules one at a time, each overriding those before it where it applies.

A rule is an operation, a class and an environment on each side, all in the input. Its worth is the
sites that it mends, less those that it spoils, less the length of its description, as in Brill's
(1995) transformation-based learning.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from maxent.arrays import Bools, Floats, Ints, totals
from maxent.charts.features import membership
from maxent.learning.induction.changes.environments import LEFT, RIGHT, Environment, Side
from maxent.learning.induction.changes.operations import Operation, Operations
from maxent.learning.induction.changes.sites import GAP, Sites
from maxent.learning.induction.statements.vocabulary import Named, Vocabulary

# Chosen by held-out forms of textbook problems.
_TERM = 0.3  # The cost of a term, in sites.
_SPOILING = 1.5  # The cost of a wrong change, where a missed one costs 1.
_UNSEEN = 1.0  # The terms that a class costs if none of what it would change is seen to change so.
# These bound the search's time.
_TARGETS, _ENVIRONMENTS = 10, 40
_ROUNDING = 1e-3
_FEW_WEIGHTS = 4
_FEW_INPUTS = 300  # Past so many, a term's cost grows with their root, or accidents would pass.


@dataclass(frozen=True, eq=False)
class Rule:
    """``applies`` marks the sites in its environment that its operation would change."""

    operation: Operation
    target: Named | None
    environments: tuple[Environment, Environment]
    applies: Bools
    cost: float


class _Found(NamedTuple):
    worth: float
    left: int
    right: int


class Rules:
    """The rules so far, as a `Growing`."""

    def __init__(self, sites: Sites, vocabulary: Vocabulary) -> None:
        self.sites, self._taken = sites, list[Rule]()
        self._sides = [Side(sites, vocabulary, side) for side in (LEFT, RIGHT)]
        self._operations = Operations(sites, vocabulary, self._sides).listed()
        self._classes = [*vocabulary.classes[0], *vocabulary.classes[1]]
        self._classes = sorted(
            [*self._classes, replace(vocabulary.any, terms=1.1)], key=lambda one: one.terms
        )
        self._members = membership([one.members for one in self._classes], sites.nothing + 1)
        self._terms = np.array([one.terms for one in self._classes])
        inputs = sites.weights[np.unique(sites.owners, return_index=True)[1]].sum()
        self._term = _TERM * max(1.0, inputs / _FEW_INPUTS) ** 0.5
        self._lengths = [self._length(one) for one in self._operations]
        self._found: dict[tuple[int, bytes, bytes], _Found] = {}

    def __len__(self) -> int:
        return len(self._taken)

    @property
    def rules(self) -> list[Rule]:
        return list(self._taken)

    def step(self, room: int) -> bool:
        if rule := self._best(self._taken, [], range(len(self._operations))):
            self._taken.append(rule)
        return self._revise(refit=rule is None) or rule is not None

    def _worth(self, rules: list[Rule]) -> float:
        sites, outcomes = self.sites, outcomes_of(rules, self.sites)
        return -float(sites.weights @ _losses(outcomes, sites)) - sum(one.cost for one in rules)

    def _revise(self, *, refit: bool) -> bool:
        """Drop each rule that the others have made idle. Say whether anything changed.

        To ``refit`` also seeks each one's class and environments afresh, in its place and as the
        first rule, since it may have been cut to avoid sites that a later rule now decides.
        """
        before = self._taken
        for rule in before if refit else before[:-1]:
            at = self._taken.index(rule)
            others = self._taken[:at] + self._taken[at + 1 :]
            versions = [others]
            for place in sorted({0, at}, reverse=True) if refit else ():
                earlier, later = others[:place], others[place:]
                if found := self._best(earlier, later, [self._operations.index(rule.operation)]):
                    versions.append([*earlier, found, *later])
            best = max(versions, key=self._worth)
            if self._worth(best) > self._worth(self._taken) + _ROUNDING:
                self._taken = best
        return self._taken is not before

    def _best(self, earlier: list[Rule], later: list[Rule], numbers: Iterable[int]) -> Rule | None:
        """Find the best rule with one of these operations, to stand between the others."""
        sites, options, outcomes = self.sites, [], outcomes_of(earlier, self.sites)
        losses = _losses(outcomes, sites)
        weights = sites.weights * (deciders(later, sites) < 0)
        for number in numbers:
            operation = self._operations[number]
            gains = losses - _losses(operation.outcomes, sites)
            gains *= weights * (operation.outcomes != sites.faithful)
            for target, mended in self._targets(operation, gains):
                cost = self._term * self._lengths[number][target]
                options.append((mended - cost, cost, number, target, gains))
        best, rule = 0.0, None
        for bound, cost, number, target, gains in sorted(options, key=lambda one: -one[0]):
            if bound <= best:
                break
            operation = self._operations[number]
            inside = self._members[target][sites.symbols] if target >= 0 else sites.symbols == GAP
            rows = np.flatnonzero(inside & (gains != 0))
            if (key := (number, rows.tobytes(), gains[rows].tobytes())) not in self._found:
                self._found[key] = self._best_environments(operation, rows, gains[rows])
            worth, *chosen = self._found[key]
            if worth - cost > best + _ROUNDING:
                applies = inside & (operation.outcomes != sites.faithful)
                for side, at in zip(self._sides, chosen, strict=True):
                    applies &= side.holds[:, at]
                left, right = (
                    side.environments[at] for side, at in zip(self._sides, chosen, strict=True)
                )
                named = self._classes[target] if target >= 0 else None
                best, cost = worth - cost, cost + self._term * (left.terms + right.terms)
                rule = Rule(operation, named, (left, right), applies, cost)
        return rule

    def _length(self, operation: Operation) -> Floats:
        """Give an operation's terms with each class, and last with none."""
        sites, size = self.sites, self._members.shape[1]
        changes = operation.outcomes != sites.faithful
        would, did = (
            self._members @ (np.bincount(sites.faithful[one], minlength=size) > 0).astype(float)
            for one in (changes, changes & (operation.outcomes == sites.heard))
        )
        unseen = 1 - did / np.maximum(would, 1)
        lengths: Floats = operation.terms + np.append(self._terms + _UNSEEN * unseen, 0)
        return lengths

    def _targets(self, operation: Operation, gains: Floats) -> list[tuple[int, float]]:
        """Give the classes worth trying (-1 for a gap), each with the most that it could mend.

        Of those that could mend the same, these are the simplest and the safest.
        """
        if operation.kind == "dep" or not (gains > 0).any():
            return [(-1, float(gains[gains > 0].sum()))]
        size = self._members.shape[1]
        good, bad = (
            totals(self.sites.faithful, np.maximum(one, 0), size) for one in (gains, -gains)
        )
        mended, risked = self._members @ good, self._members @ bad
        groups: dict[bytes, list[int]] = {}
        for at in np.flatnonzero(mended).tolist():
            group = groups.setdefault(self._members[at, good > 0].tobytes(), [])
            if not group or risked[at] < risked[group[-1]]:
                group.append(at)
        found = [one for group in groups.values() for one in sorted({*group[:2], group[-1]})]
        found.sort(key=lambda at: -mended[at] * (1 + mended[at] / (mended[at] + risked[at])))
        return [(at, float(mended[at])) for at in found[:_TARGETS]]

    def _best_environments(self, operation: Operation, rows: Ints, gains: Floats) -> _Found:
        """Pair the most promising environments of the two sides."""
        shortlists, matrices, good = [], [], gains > 0
        for number, side in enumerate(self._sides):
            holds = side.holds[rows]
            mended = _sums(gains[good], holds[good])
            allowed = mended > 0
            if operation.source and operation.source[0] == number:
                allowed &= side.sources[operation.source[1]][1]
            if not len(some := np.flatnonzero(allowed)):
                return _Found(0, 0, 0)
            mended, risked = mended[some], -_sums(gains[~good], holds[~good])[some]
            # Quinlan's (1990) gain: how many it keeps, times how much purer it makes them.
            purity = np.log(mended / (mended + risked) * np.abs(gains).sum() / gains[good].sum())
            costs = self._term * side.terms[some]
            ranks = (costs - mended * purity, costs - mended + risked, costs - mended)
            some = some[
                np.unique([np.argsort(one, kind="stable")[:_ENVIRONMENTS] for one in ranks])
            ]
            shortlists.append(some)
            matrices.append(holds[:, some].astype(np.float32))
        left, right = (side.terms[some] for side, some in zip(self._sides, shortlists, strict=True))
        worths = (matrices[0].T * gains.astype(np.float32)) @ matrices[1] - self._term * (
            left[:, None] + right
        )
        i, j = np.unravel_index(worths.round(4).argmax(), worths.shape)
        return _Found(float(worths[i, j]), int(shortlists[0][i]), int(shortlists[1][j]))


def _losses(outcomes: Ints, sites: Sites) -> Floats:
    losses: Floats = (outcomes != sites.heard) * np.where(outcomes == sites.faithful, 1, _SPOILING)
    return losses


def _sums(weights: Floats, marks: Bools) -> Floats:
    """Give ``weights @ marks``. Most weights are alike, and counting beats multiplying."""
    values, ones = np.unique(weights), marks.view(np.uint8)
    if len(values) > _FEW_WEIGHTS:
        return weights @ marks
    parts = (one * ones[weights == one].sum(axis=0, dtype=np.uint32) for one in values)
    return sum(parts, np.zeros(marks.shape[1]))


def deciders(rules: list[Rule], sites: Sites) -> Ints:
    """Give the last rule that applies at each site, or -1."""
    found = np.full(len(sites.symbols), -1)
    for number, rule in enumerate(rules):
        found[rule.applies] = number
    return found


def outcomes_of(rules: list[Rule], sites: Sites) -> Ints:
    outcomes = sites.faithful.copy()
    for rule in rules:
        outcomes[rule.applies] = rule.operation.outcomes[rule.applies]
    return outcomes
