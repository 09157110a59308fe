"""Names for the kinds of array that the package passes around, and two ways to count with them."""

import importlib
from collections.abc import Hashable, Iterable
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]


def totals(owners: Ints, values: Floats, size: int = 0) -> Floats:
    """Add up the values of each owner from 0, for at least ``size`` owners."""
    return np.bincount(owners, values, size).astype(np.float64, copy=False)


def numbered(items: Iterable[Hashable]) -> Ints:
    """Number items by first appearance, so that equal ones share a number."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(item, len(numbers)) for item in items], np.intp)


@cache
def _thread_pools(scipy: bool) -> Any:
    from threadpoolctl import ThreadpoolController

    if scipy:  # It brings a BLAS of its own, which must be loaded to be seen.
        importlib.import_module("scipy.linalg")
    return ThreadpoolController()


def one_thread(*, scipy: bool = True) -> AbstractContextManager[object]:
    """Hold BLAS to one thread: quicker on small matrices, and sums keep their order.

    Work that has no need of SciPy's linear algebra can say so, and is spared its import.
    """
    limiter: AbstractContextManager[object] = _thread_pools(scipy).limit(limits=1, user_api="blas")
    return limiter
