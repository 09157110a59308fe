"""The probability of a word's length, which turns a penalty into a probability.

``conditional``: ``P(n) = (count(n) + G(n)) / (total + 1)``, where G is the geometric distribution
on 1, 2, ... whose mean is one more than the lexicon's. So no length is impossible.

``joint``: ``P(n) = Z(n) / (Z(1) + ... + Z(max_length))``, which is one Z for all words. Longer
words share a reserve of 10⁻⁹ geometrically, so that they too have a finite log probability.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

import numpy as np

from maxent.arrays import Floats

Length = Literal["conditional", "joint"]
LENGTHS: tuple[Length, ...] = get_args(Length)
DEFAULT_LENGTH: Length = "conditional"

_MEAN_WITHOUT_LEXICON = 5.0  # Arbitrary.
_JOINT_RESERVE = 1e-9  # Arbitrary: too small to show in any printed figure.


@dataclass(frozen=True)
class LengthModel:
    """``counts`` are the lexicon's, by length. ``max_length`` is set for the joint model alone."""

    counts: Mapping[int, float] = field(default_factory=dict)
    max_length: int | None = None

    @property
    def kind(self) -> Length:
        return "conditional" if self.max_length is None else "joint"

    def log_probs(self, log_z: Floats) -> Floats:
        """Give log P(length) for the lengths of ``log_z``, which must reach ``max_length``."""
        total = sum(self.counts.values())
        segments = sum(length * count for length, count in self.counts.items())
        stop = 1 / (1 + (segments / total if total else _MEAN_WITHOUT_LEXICON))
        lengths = np.arange(len(log_z))
        geometric = math.log(stop) + (lengths - 1) * math.log1p(-stop)
        if self.max_length is None:
            with np.errstate(divide="ignore"):
                seen = np.log([self.counts.get(length, 0.0) for length in range(len(log_z))])
            log_probs: Floats = np.logaddexp(seen, geometric) - math.log1p(total)
        else:
            whole = np.logaddexp.reduce(log_z[1 : self.max_length + 1])
            log_probs = np.where(
                lengths <= self.max_length,
                log_z - whole + math.log1p(-_JOINT_RESERVE),
                geometric - self.max_length * math.log1p(-stop) + math.log(_JOINT_RESERVE),
            )
        log_probs[0] = -np.inf
        return log_probs
