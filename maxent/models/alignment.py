"""Weighted edit distances from some words to every word of a lexicon, exactly.

Inserting and deleting everything costs indel·(m + n). Each pair of aligned segments saves
2·indel − substitution of that, so the distance follows from the greatest saving:

    S[i, j] = max(S[i − 1, j], S[i, j − 1], S[i − 1, j − 1] + saving(xᵢ, yⱼ)).

Every alignment cuts x somewhere opposite the middle of y, so S(x, y) is the greatest, over the
cuts, of S(x's head, y's first half) + S(x's tail, y's second half). A lexicon has far fewer halves
than words, and in a trie the halves share their columns of S as well.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.charts.words import Words
from maxent.models.tries import Trie, backwards

# Measured: the sizes at which the working arrays stay in the processor's cache.
_WORDS_AT_ONCE = 4
_CELLS_AT_ONCE = 65_536
_MAX_TABLE_CELLS = 8_000_000


class Aligner:
    """``costs`` is the cost of each substitution, shaped (segments, segments)."""

    def __init__(self, lexicon: Words, costs: Floats) -> None:
        self._lengths, self._costs = lexicon.lengths, costs
        heads = lexicon.lengths // 2
        in_head = lexicon.places < np.repeat(heads, lexicon.lengths)
        tails = Words(lexicon.symbols[~in_head], lexicon.lengths - heads)
        self._heads = Trie(Words(lexicon.symbols[in_head], heads), len(costs))
        self._tails = Trie(backwards(tails), len(costs))

    def batches(self, words: Words, indels: int) -> Iterator[tuple[Ints, Ints]]:
        """Yield a few rows of one length at a time, with their symbols shaped (positions, rows)."""
        nodes = self._heads.size + self._tails.size
        for length in sorted(set(words.lengths.tolist())):
            rows = np.flatnonzero(words.lengths == length)
            step = min(_WORDS_AT_ONCE, _MAX_TABLE_CELLS // (nodes * (length + 1) * indels)) or 1
            for start in range(0, len(rows), step):
                some = rows[start : start + step]
                yield some, words.symbols[words.starts[some] + np.arange(length)[:, None]]

    def distances(self, symbols: Ints, indels: Floats) -> Floats:
        """Give a batch's distances, shaped (rows, indels, lexicon), as precisely as ``indels``."""
        length, rows = symbols.shape
        savings = (2 * indels - self._costs[:, symbols, None]).astype(indels.dtype)
        saved = self._saved(savings.reshape(len(savings), length, rows * len(indels)))
        saved = saved.reshape(rows, len(indels), -1)
        dearest = indels[:, None] * (self._lengths + length).astype(indels.dtype)
        np.subtract(dearest, saved, out=saved)
        return saved

    def _saved(self, savings: Floats) -> Floats:
        """Take savings shaped (segments, positions, words)."""
        by_position = savings.transpose(1, 0, 2)
        heads = _table(self._heads, np.ascontiguousarray(by_position))
        tails = _table(self._tails, np.ascontiguousarray(by_position[::-1]))[::-1]
        saved = np.empty((savings.shape[2], len(self._lengths)), savings.dtype)
        step = _CELLS_AT_ONCE // len(saved)
        for start in range(0, len(self._lengths), step):
            firsts, seconds = (
                trie.ends[start : start + step] for trie in (self._heads, self._tails)
            )
            # At the outermost cuts, one half faces nothing and saves nothing.
            best = np.maximum(_rows(heads[-1], firsts), _rows(tails[0], seconds))
            for head, tail in zip(heads[1:-1], tails[1:-1], strict=True):
                both = _rows(head, firsts)
                both += _rows(tail, seconds)
                np.maximum(best, both, out=best)
            saved[:, start : start + step] = best.T
        return saved


def _rows(table: Floats, rows: Ints) -> Floats:
    return table.take(rows, axis=0, mode="clip")  # No row is out of range; this skips the check.


def _table(trie: Trie, savings: Floats) -> Floats:
    """Give S for every head of the words and every node, shaped (positions + 1, nodes, words)."""
    table = np.empty((len(savings) + 1, trie.size, savings.shape[2]), savings.dtype)
    table[0] = table[:, 0] = 0.0
    for first, parents, symbols in trie.levels:
        level = table[:, first : first + len(parents)]
        diagonal = np.zeros_like(level[0])
        for i, saving in enumerate(savings, 1):
            diagonal += _rows(saving, symbols)
            np.maximum(diagonal, level[i - 1], out=level[i])
            diagonal = _rows(table[i], parents)
            np.maximum(level[i], diagonal, out=level[i])
    return table
