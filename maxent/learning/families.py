"""How much independent evidence each word is.

Thirty forms of one root show that root's sounds once, and so does a word that is said a thousand
times. Repeats are plain to see. Relatives are found by their beginnings, from the longest to the
shortest. Say that *m* lineages (words, or families already found) begin with *imanta*, where a
trigram model of the lexicon expects *e*. Then ``m = j + k``, of which

- ``j ≥ 1`` came there by chance. Since the trigram is only roughly right, their number is negative
  binomial with mean *e*;
- ``k`` are relatives of one of those. With probability ``1 − q`` there are none, and otherwise
  their number has Yule's distribution, ``1 / k(k + 1)``.

For each length of beginning, the lexicon sets *q* and the spread of *j* by maximum likelihood.
Among unrelated words *q* is about 0. The *m* lineages go on as the posterior mean of *j*, and their
words share that count. The trigram is then fitted to the new counts, so that it too forgets the
roots.

Forms that differ by a prefix are not seen to be related.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from maxent.arrays import Floats, Ints, totals
from maxent.charts.words import Words
from maxent.reading.corpus import Corpus

_ROUNDS = 6  # Measured: further rounds change a real lexicon's total by under a tenth.
_SHAPES = (1.0, 4.0, 16.0, 256.0)  # Of the negative binomial, from geometric to nearly Poisson.
_HALVINGS, _TINY = 16, 1e-200


def independent_counts(corpus: Corpus) -> Floats:
    """Give each word of a weighed corpus its worth as evidence, above 0 and at most 1.

    Rows with the same sounds share one word's worth. Each stratum is taken by itself.
    """
    found = np.empty(len(corpus))
    for _, indices, part in corpus.by_stratum():
        hashes = part.segments.hashes(part.chart.segments)
        _, firsts, word_of = np.unique(hashes, return_index=True, return_inverse=True)
        words = part.segments.take(firsts).recode(part.chart.prosody.bare)
        found[indices] = (_among_relatives(words) / np.bincount(word_of))[word_of]
    return found


def lists_clusters(corpus: Corpus) -> bool:
    """Say whether the rows have no vowels, so that a count is of the words that have a cluster."""
    return not corpus.chart.is_vowel[corpus.segments.symbols].any()


def as_evidence(corpus: Corpus) -> Corpus:
    """Count a weighed corpus in independent words, which a list of clusters already does."""
    return corpus if lists_clusters(corpus) else replace(corpus, counts=independent_counts(corpus))


@dataclass(frozen=True, eq=False)
class _Beginnings:
    """A tree of all the words' beginnings, numbered from the empty one, shortest first.

    ``levels`` has those of each length from 1, and ``whole`` the one that is each word.
    ``last`` has each one's last three symbols, latest first, with 0 for the word's edge.
    """

    parent: Ints
    last: Ints
    levels: list[slice]
    whole: Ints

    @classmethod
    def of(cls, words: Words) -> _Beginnings:
        base, whole = int(words.symbols.max()) + 2, np.zeros(len(words), np.intp)
        codes, levels, size = [np.zeros(1, np.intp)], [], 1
        for place in range(int(words.lengths.max())):
            going = np.flatnonzero(words.lengths > place)
            longer = whole[going] * base + words.symbols[words.starts[going] + place] + 1
            distinct, numbers = np.unique(longer, return_inverse=True)
            whole[going] = size + numbers
            codes.append(distinct)
            levels.append(slice(size, size := size + len(distinct)))
        parent, symbol = np.divmod(np.concatenate(codes), base)
        return cls(
            parent, np.stack([symbol, symbol[parent], symbol[parent[parent]]]), levels, whole
        )

    def summed(self, counts: Floats) -> Floats:
        """Total the counts of the words that have each beginning."""
        sums = totals(self.whole, counts, len(self.parent))
        for level in reversed(self.levels):
            np.add.at(sums, self.parent[level], sums[level].copy())
        return sums

    def multiplied(self, factors: Floats) -> Floats:
        """Multiply each beginning's factor by those of the shorter ones within it."""
        products = factors.copy()
        for level in self.levels:
            products[level] *= products[self.parent[level]]
        return products


def _among_relatives(words: Words) -> Floats:
    tree, counts = _Beginnings.of(words), np.ones(len(words))
    base = int(tree.last.max()) + 1
    histories = [0 * tree.parent, tree.last[1], tree.last[1] * base + tree.last[2]]
    ngrams = [np.unique(one * base + tree.last[0], return_inverse=True) for one in histories]
    for _ in range(_ROUNDS):
        uses, chances = tree.summed(counts), np.full(len(tree.parent), 1 / base)
        uses[0] = 0
        for codes, ngram_of in ngrams:  # Witten and Bell's smoothing.
            seen, history = totals(ngram_of, uses), codes // base
            total, kinds = totals(history, seen)[history], totals(history, seen.clip(0, 1))[history]
            chances = (seen[ngram_of] + kinds[ngram_of] * chances) / (total + kinds)[ngram_of]
        chances[0] = counts.sum()
        expected, shares = tree.multiplied(chances), np.ones(len(chances))
        lineages = totals(tree.whole, np.ones(len(words)), len(chances))
        for level in reversed(tree.levels):
            shares[level] = _unrelated_share(lineages[level], expected[level])
            np.add.at(lineages, tree.parent[level], lineages[level] * shares[level])
        counts = tree.multiplied(shares)[tree.whole]
    return counts


def _unrelated_share(lineages: Floats, expected: Floats) -> Floats:
    """Give the mean of ``j / m`` for each beginning of one length."""
    m = np.rint(lineages).astype(np.intp)
    owner = np.repeat(np.arange(len(m)), m)
    k = np.arange(len(owner)) - np.repeat(np.cumsum(m) - m, m)
    j, steps = m[owner] - k, np.arange(m.max())
    yule = np.where(k > 0, 1 / (k * (k + 1.0)).clip(1), 0.0)
    fits = []
    for shape in _SHAPES:
        log_choices = np.append(0.0, np.cumsum(np.log((shape + steps) / (1 + steps))))
        log_none = -shape * np.log1p(expected / shape)
        log_scale = log_none - np.log(-np.expm1(log_none))
        log_ratio = -np.log1p(shape / expected)
        chance = np.exp(log_choices[j] + j * log_ratio[owner] + log_scale[owner]) + _TINY
        unrelated, related = chance[k == 0], totals(owner, chance * yule)
        q = _best_mixture(unrelated, related)
        either = q * related + (1 - q) * unrelated
        fits.append((np.log(either).sum(), q * totals(owner, chance * yule * k) / either))
    shares: Floats = 1 - max(fits, key=lambda fit: fit[0])[1] / m
    return shares


def _best_mixture(first: Floats, second: Floats) -> float:
    """Give the share of the second likelihood that fits best, by bisection."""
    gap, share = second - first, 0.0
    if (gap / first).sum() > 0:
        share = 0.5
        for halving in range(2, _HALVINGS):
            share += np.sign((gap / (first + share * gap)).sum()) / 2**halving
    return share
