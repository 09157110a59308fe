"""The exact information matrix: the model's covariance of violations, summed over the lexicon.

The hard part is ``E[Cᵢ·Cⱼ]``. Two violations fall on one arc, or one comes first. For the first
case the arcs' expected uses are enough. For the second, a forward pass carries beside each
``α[state]`` the violations so far, ``A[state, i] = Σ exp(−penalty)·Cᵢ`` over the prefixes that end
there, and every arc that violates *j* joins ``A`` before it to the ordinary ``β`` after it. So one
backward pass serves all pairs, and the forward pass moves many constraints in each matrix product.
The layout (main and side factors, channels) is that of `maxent.engine.partition`.
"""

from __future__ import annotations

from itertools import pairwise
from typing import Any

import numpy as np

from maxent.arrays import Floats
from maxent.engine.automaton import Factor
from maxent.engine.matching import Walk
from maxent.engine.partition import ScaledSums
from maxent.errors import LimitError
from maxent.grammar.model import Grammar
from maxent.grammar.strata import scaled
from maxent.learning.likelihood import Likelihood
from maxent.learning.optimise import one_thread
from maxent.learning.threads import in_threads
from maxent.phonology.corpus import Corpus

MAX_INFORMATION_CONSTRAINTS = 5000
MAX_INFORMATION_CELLS = 100_000_000_000  # States times the longest word times constraints.
_CELLS_AT_ONCE = 12_000_000
_MAX_BLOCK = 64  # Measured: wider blocks of constraints are no quicker.
_ROUNDING = 1e-11  # A variance below this share of the mean square is rounding error.


def information(likelihood: Likelihood, weights: Floats) -> Floats:
    """Give the Hessian of −log likelihood, shaped (constraints, constraints), with no prior."""
    size = len(weights)
    cells = likelihood.cells * size
    if size > MAX_INFORMATION_CONSTRAINTS or cells > MAX_INFORMATION_CELLS:
        raise LimitError(
            f"the information matrix is past the limit of {MAX_INFORMATION_CONSTRAINTS:,} "
            f"constraints, or of {MAX_INFORMATION_CELLS:,} for constraints times states times the "
            "longest word's length; use fewer constraints or tiers"
        )
    matrix, mean_squares = np.zeros((size, size)), np.zeros(size)
    with one_thread():
        for sums, stratum in likelihood.at(weights).strata:
            if not isinstance(sums.passes, ScaledSums):
                raise LimitError(
                    "every word of some length has a penalty in the hundreds, which is past the "
                    "limit of the information matrix; use smaller fixed weights, or a smaller sigma"
                )
            counts = stratum.length_counts
            squares, means = _Moments(sums.passes, counts, size).compute()
            mean_squares += np.diag(squares) * stratum.scales**2
            if likelihood.joint:
                squares -= np.outer(counts @ means, counts @ means) / counts.sum()
            else:
                squares -= (means.T * counts) @ means
            matrix += squares * np.outer(stratum.scales, stratum.scales)
    return _cleaned(matrix, mean_squares)


def lexicon_information(grammar: Grammar, corpus: Corpus) -> Floats:
    """Estimate the information at the best weights from the violations of the words themselves."""
    from scipy.sparse import csr_array

    compiled, counts = grammar.compiled, corpus.counts
    walk = Walk(corpus.words, compiled.alphabet.size)
    violations = walk.sparse_violations(compiled.stated, len(compiled.members))
    groups = corpus.words.lengths * (grammar.fitted.lengths.max_length is None)
    if corpus.strata is not None:
        violations = scaled(violations, compiled.scales, corpus.strata)
        groups = groups * len(compiled.scales) + corpus.strata
    members = csr_array((counts, (groups, np.arange(len(corpus)))))
    sums, sizes = (members @ violations).toarray(), members.sum(axis=1)
    squares = (violations.T @ violations.multiply(counts[:, None])).toarray()
    with one_thread():
        return _cleaned(squares - sums.T / np.where(sizes, sizes, 1) @ sums, np.diag(squares))


def _cleaned(matrix: Floats, mean_squares: Floats) -> Floats:
    varies = np.diag(matrix) > _ROUNDING * mean_squares
    cleaned: Floats = (matrix + matrix.T) / 2 * np.outer(varies, varies)
    return cleaned


def _arc_violations(factor: Factor, constraints: int) -> Any:
    """Count each arc's violations: sparse, with a row for each cell of `Factor.costs`."""
    from scipy.sparse import csc_array

    width = len(factor.columns)
    exists = np.isfinite(factor.costs(np.zeros(constraints))).ravel()
    found, owners = [np.empty(0, np.intp)], [0]
    for tier, states in zip(factor.tiers, factor.states, strict=True):
        active, accepts = tier.active.T[:, states], tier.accepts[:, factor.columns]
        for output, constraint in enumerate(tier.constraint_of.tolist()):
            arcs = np.add.outer(
                np.flatnonzero(active[output]) * width, np.flatnonzero(accepts[output])
            ).ravel()
            if tier.active[0, output] and tier.accepts[output, -1]:  # At the first boundary.
                arcs = np.append(arcs, np.arange(1, len(factor) + 1) * width - 1)
            found.append(arcs[exists[arcs]])
            owners.append(constraint)
    rows, columns = np.concatenate(found), np.repeat(owners, [len(arcs) for arcs in found])
    return csc_array((np.ones(len(rows)), (rows, columns)), (len(exists), constraints))


class _Moments:
    """Axes are named m (main state), s (side state), c (channel), t (step) and i (constraint)."""

    def __init__(self, forward: ScaledSums, counts: Floats, constraints: int) -> None:
        from scipy.sparse import csr_array

        layout = forward.layout
        self.forward, self.layout, self.counts = forward, layout, counts
        self.main = _arc_violations(layout.automaton.main, constraints)
        self.side = _arc_violations(layout.automaton.side, constraints)
        self.steps = len(forward.moved)
        self.alphas = np.stack(forward.alphas, axis=1)  # m t s
        backward = forward.backward(counts)
        self.shares, self.back = backward.shares, backward.ahead  # t, and c t s
        sources = np.arange(layout.targets.size)
        self.scatter = csr_array(
            (forward.side_arcs.ravel(), (layout.targets.ravel(), sources)),
            (forward.final.size, len(sources)),
        )
        firsts = np.flatnonzero(np.diff(layout.kinds, prepend=-1)).tolist()
        self.runs = [slice(*ends) for ends in pairwise([*firsts, len(layout.kinds)])]
        self.groups = [
            (states, *np.unique(channels, return_inverse=True))
            for states, channels in layout.groups
        ]

    def compute(self) -> tuple[Floats, Floats]:
        """Give ``Σ count·E[C Cᵀ]`` over lengths, and ``E[C]`` shaped (lengths, constraints)."""
        size = self.main.shape[1]
        ordered, means = np.zeros((size, size)), np.zeros((len(self.counts), size))
        width = int(np.clip(_CELLS_AT_ONCE // self.alphas.size, 1, _MAX_BLOCK))
        blocks = [slice(start, start + width) for start in range(0, size, width)]
        task, cells = "working out the information matrix", self.alphas.size * min(size, width)
        for block, found in zip(blocks, in_threads(task, self._block, blocks, cells), strict=True):
            ordered[:, block], means[: self.steps + 1, block] = found
        squares = ordered + ordered.T
        uses = self.forward.arc_uses(self.counts)
        for violations, taken in zip((self.main, self.side), uses, strict=True):
            squares += (violations.T @ violations.multiply(taken.reshape(-1, 1))).toarray()
        return squares, means

    def _sources(self, main: Any) -> tuple[Any, Any, Floats]:
        """Give what main arcs add to ``A``: channels, constraints, and values by (t, s)."""
        from scipy.sparse import csr_array

        arcs, listed = self.forward.arcs, main.tocoo()
        states, symbols = np.divmod(listed.row, arcs.shape[1] + 1)
        inner = symbols < arcs.shape[1]
        states, symbols, width = states[inner], symbols[inner], main.shape[1]
        codes = self.layout.channel_of[states, symbols] * width + listed.col[inner]
        pairs, rows = np.unique(codes, return_inverse=True)
        values = listed.data[inner] * arcs[states, symbols]
        matrix = csr_array((values, (rows, states)), (len(pairs), len(arcs)))
        added = matrix @ self.alphas.reshape(len(arcs), -1)
        return pairs // width, pairs % width, added.reshape(len(pairs), *self.alphas.shape[1:])

    def _block(self, block: slice) -> tuple[Floats, Floats]:
        """Total, for all *j*, the pairs in which a constraint of the block comes before *j*.

        Within one step, the main factor counts as coming before the side factor.
        """
        forward, kinds, steps = self.forward, self.layout.kinds, self.steps
        (states, sides), symbols = forward.final.shape, forward.arcs.shape[1]
        main = self.main[:, block]
        width = main.shape[1]
        side = self.side[:, block].toarray().reshape(sides, -1, width)
        on_side = np.flatnonzero(side.any(axis=(0, 1)))
        side_steps = side[:, :, on_side].transpose(1, 0, 2)[kinds]  # c s i
        channels, columns, added = self._sources(main)

        carried = np.empty((states, steps + 1, sides, width))  # This is A.
        carried[:, 0] = now = np.zeros((states, sides, width))
        before_side = np.zeros(side.shape)
        for step in range(steps):
            moved = (forward.transfer @ now.reshape(states, -1)).reshape(-1, sides, width)
            moved[channels, :, columns] += added[:, step]
            for run in self.runs:
                joined = self.back[run, step].T[:, None] @ moved[run].transpose(1, 0, 2)
                before_side[:, kinds[run.start]] += joined[:, 0]
            if len(on_side):
                plain = forward.transfer @ forward.alphas[step]
                moved[:, :, on_side] += plain[:, :, None] * side_steps
            now = (self.scatter / forward.scales[step + 1]) @ moved.reshape(-1, width)
            carried[:, step + 1] = now.reshape(states, sides, width)

        flat = carried.reshape(states, steps + 1, -1)
        shares = self.shares
        ending = (shares @ flat).reshape(states, sides, width) * forward.final[:, :, None]
        before_main = np.empty((states, symbols + 1, width))
        before_main[:, -1] = ending.sum(axis=1)
        earlier = carried.reshape(states, -1, width)[:, : steps * sides]
        back = self.back.reshape(len(kinds), -1)
        for members, distinct, of_symbol in self.groups:
            onward = back[distinct]
            for state in members.tolist():
                before_main[state, :-1] = (onward @ earlier[state])[of_symbol]
        before_main[:, :-1] *= forward.arcs[:, :, None]

        main_end = main.tocsr()[symbols :: symbols + 1].toarray()
        stops = self.alphas * forward.final[:, None]
        before_side[:, -1] = ending.sum(axis=0) + (shares @ stops).T @ main_end
        totals = (forward.final[:, None, None] @ carried).sum(axis=(0, 2))
        totals += stops.sum(axis=2).T @ main_end + stops.sum(axis=0) @ side[:, -1]
        ends = forward.ends[: steps + 1, None]
        pairs = self.main.T @ before_main.reshape(-1, width)
        pairs += self.side.T @ before_side.reshape(-1, width)
        return pairs, np.divide(totals, ends, where=ends > 0, out=np.zeros_like(totals))
