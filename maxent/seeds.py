"""Where all randomness comes from: one seed, with a fixed default."""

from __future__ import annotations

from typing import TYPE_CHECKING

from maxent.errors import InputError

if TYPE_CHECKING:
    from numpy.random import Generator

DEFAULT_SEED = 0


def check_seed(seed: int) -> int:
    if seed < 0:
        raise InputError(f"the seed must be 0 or more, not {seed}")
    return seed


def generator(seed: int) -> Generator:
    from numpy.random import default_rng

    return default_rng(check_seed(seed))
