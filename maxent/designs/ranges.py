"""Conditions that the user sets by ranges of a measure."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from math import inf
from typing import TypeAlias

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.errors import InputError

# Each set's least and greatest value, both included. None is no limit.
Ranges: TypeAlias = Mapping[str, tuple[float | None, float | None]]


def _limits(ranges: Ranges) -> list[tuple[float, float, str]]:
    return [
        (-inf if least is None else least, inf if most is None else most, name)
        for name, (least, most) in ranges.items()
    ]


def check_ranges(ranges: Ranges) -> None:
    for least, most, name in _limits(ranges):
        if not least <= most:
            raise InputError(f"the range {name!r} must run upwards")
    for (_, end, first), (start, _, second) in pairwise(sorted(_limits(ranges))):
        if start <= end:
            raise InputError(
                f"the ranges {first!r} and {second!r} overlap; a range includes both its ends, "
                "so leave a gap between them"
            )


def bands_within(values: Floats, ranges: Ranges) -> Ints:
    """Number the range that each value is in, or give -1."""
    bands, values = np.full(len(values), -1), values.round(9)
    for band, (least, most, _) in enumerate(_limits(ranges)):
        bands[(values >= round(least, 9)) & (values <= round(most, 9))] = band
    return bands
