"""Every word one edit away from some words."""

from __future__ import annotations

import numpy as np

from maxent.arrays import Bools, Ints
from maxent.phonology.features import FeatureChart
from maxent.phonology.transcription import transcriber_of
from maxent.phonology.words import Words, joined


def one_edit(words: Words, chart: FeatureChart, *, resize: bool) -> tuple[Words, Ints, Bools]:
    """Give the variants, the word each comes from, and whether its syllables or stress changed.

    Segments are replaced, and with ``resize`` also put in and taken out. A variant that can be
    made in two ways is there twice.
    """
    size = len(chart.segments)
    shapes = chart.is_vowel * (1 + transcriber_of(chart).stresses)
    variants, owners, reshaped = [], [], []

    def add(table: Ints, rows: Ints, changed: Bools) -> None:
        variants.append(Words(table.ravel(), np.full(len(table), table.shape[1])))
        owners.append(rows)
        reshaped.append(changed)

    for length in np.unique(words.lengths).tolist():
        rows = np.flatnonzero(words.lengths == length)
        table = words.take(rows).symbols.reshape(-1, length)
        each, new = np.divmod(np.arange(len(rows) * size), size)
        for place in range(length + 1):
            if resize:
                add(np.insert(table[each], place, new, axis=1), rows[each], shapes[new] > 0)
            if place == length:
                break
            if resize and length > 1:
                add(np.delete(table, place, axis=1), rows, shapes[table[:, place]] > 0)
            replaced, old = table[each], table[each, place]
            replaced[:, place] = new
            add(
                replaced[new != old],
                rows[each][new != old],
                (shapes[new] != shapes[old])[new != old],
            )
    return joined(variants), np.concatenate(owners), np.concatenate(reshaped)
