"""Deal observations into the folds of a cross-validation."""

import numpy as np

from maxent.arrays import Ints
from maxent.errors import InputError, LimitError
from maxent.seeds import generator

MAX_FOLDS = 1000
MAX_FOLD_CELLS = 100_000_000


def deal_folds(units: Ints, folds: int, seed: int) -> Ints:
    """Deal each item's ``units`` one by one into equal folds, shaped (folds, items).

    An item of one unit stays whole: its fold is the ``argmax`` of its column.
    """
    if not 2 <= folds <= units.sum():
        raise InputError(
            f"{folds} folds are impossible; use from 2 to the number of words, {units.sum():,}"
        )
    if folds > MAX_FOLDS or folds * len(units) > MAX_FOLD_CELLS:
        raise LimitError(
            f"the folds are past the limit of {MAX_FOLDS:,}, or of {MAX_FOLD_CELLS:,} for folds "
            "times words; use fewer"
        )
    rng, left, dealt = generator(seed), units.copy(), np.empty((folds, len(units)), np.int64)
    for fold in range(folds):
        dealt[fold] = rng.multivariate_hypergeometric(left, left.sum() // (folds - fold))
        left -= dealt[fold]
    return dealt
