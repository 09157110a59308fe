"""A fitted background: an automaton over segments, with a cost on each arc.

It is stored whole, so a file's scores do not depend on how its states were chosen. The text is
base64 of a zlib stream of three arrays of signed 16-bit numbers, each with all its low bytes
first: the next states, the costs' whole tenths, and their remaining thousandths.
"""

from __future__ import annotations

import base64
import binascii
import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.charts.features import FeatureChart
from maxent.charts.syllables import Alphabet
from maxent.engine.cost_table import CostTable

BACKGROUND = "background"
MAX_ARCS = 2_000_000
MAX_STATES = 32_000
MAX_COST = 3000.0
# What a segment that the lexicon lacked costs, beyond the most like it, for each feature that
# differs and once more. Arbitrary: one feature away, it is about 400 times as rare.
_NOVELTY = 3.0
_MOST_FEATURES_AWAY = 3


@dataclass(frozen=True, eq=False)
class Background:
    """Words start in state 0. ``following`` is shaped (states, segments).

    ``costs`` has one more column, for ending the word. Every word also costs ``start``.
    """

    segments: tuple[str, ...]
    following: Ints
    costs: Floats
    start: float = 0.0

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Background)
            and (self.segments, self.start) == (other.segments, other.start)
            and np.array_equal(self.following, other.following)
            and np.array_equal(self.costs, other.costs)
        )

    def __hash__(self) -> int:
        return hash(self.segments)

    @cached_property
    def text(self) -> str:
        """The two tables, with costs to three decimals."""
        parts = self.following.T, *np.divmod(np.rint(self.costs * 1000), 100)
        planes = (part.astype("<i2").ravel().view(np.uint8).reshape(-1, 2).T for part in parts)
        packed = zlib.compress(b"".join(plane.tobytes() for plane in planes))
        return base64.encodebytes(packed).decode("ascii")

    @classmethod
    def from_text(
        cls, segments: tuple[str, ...], states: int, start: float, text: str
    ) -> Background | None:
        """Undo `text`, or give None if it is damaged."""
        width = len(segments)
        sizes = 2 * states * np.array([width, width + 1, width + 1])
        if not (width and 0 < states <= MAX_STATES and states * width <= MAX_ARCS):
            return None
        stream = zlib.decompressobj()
        try:
            data = stream.decompress(base64.b64decode(text), int(sizes.sum()) + 1)
        except (zlib.error, binascii.Error, ValueError):
            return None
        if len(data) != sizes.sum() or not stream.eof:
            return None
        planes = np.split(np.frombuffer(data, np.uint8), np.cumsum(sizes)[:-1])
        following, tenths, rest = (
            one.reshape(2, -1).T.ravel().view("<i2").astype(np.intp) for one in planes
        )
        if following.min() < 0 or following.max() >= states:
            return None
        costs = ((100 * tenths + rest) / 1000).reshape(states, -1)
        return cls(segments, following.reshape(width, states).T.copy(), costs, start)

    def automaton(self, alphabet: Alphabet, constraints: int) -> CostTable | None:
        """Lay the tables over an alphabet, or give None if its chart has none of the segments.

        State 0 of the result is the one before the word's first boundary.
        """
        found = _stand_ins(self.segments, alphabet.chart)
        if found is None:
            return None
        columns, surcharges = found[0][alphabet.segment_of], found[1][alphabet.segment_of]
        following = np.ones((len(self.costs) + 1, alphabet.size + 1), np.intp)
        table = np.zeros(following.shape)
        following[1:, :-1] += self.following[:, columns]
        table[1:, :-1] = self.costs[:, columns] + surcharges
        table[:, -1] = np.append(self.start, self.costs[:, -1])
        return CostTable.of(following, table, constraints)


def _stand_ins(known: tuple[str, ...], chart: FeatureChart) -> tuple[Ints, Floats] | None:
    """For each segment of a chart, give the known one most like it, and what it costs beyond."""
    numbers = {name: number for number, name in enumerate(known)}
    columns = np.array([numbers.get(name, -1) for name in chart.segments])
    old, surcharges = np.flatnonzero(columns >= 0), np.zeros(len(columns))
    if not len(old):
        return None
    new = np.flatnonzero(columns < 0)
    nearest, away = chart.nearest(new, old)
    columns[new] = columns[nearest]
    surcharges[new] = _NOVELTY * (1 + np.minimum(away, _MOST_FEATURES_AWAY))
    return columns, surcharges
