"""Learn from a lexicon how to syllabify the words that have no breaks written in them.

An onset is a cluster that begins words. But a few loans must not divide every native word anew:
one Hungarian word in 5,000 begins with *st*, and a hundred have it between vowels, as *asz.tal*.
So a cluster that is rare at the start of words, and far commoner inside them, is no onset. Where
the lexicon writes its breaks, they decide instead.
"""

from __future__ import annotations

import numpy as np

from maxent.arrays import Bools, Floats
from maxent.charts.features import FeatureChart, membership
from maxent.charts.syllables import Alphabet, Nuclei, Onsets, clusters, suffixes
from maxent.charts.words import SYLLABLE, Words

# Set by eye on English, Hungarian, Finnish, German and Spanish. A loan cluster begins less than
# the first share of words, and precedes more than the second share of later vowels.
_RARE, _HARMFUL = 0.005, 0.0015
# Its first share is also under this fraction of its second. An obstruent and a liquid or glide
# make an onset in most languages, and are given more room: Spanish *bl* has 0.23.
_LOAN, _RISING_LOAN = 0.5, 0.15


def writes_breaks(chart: FeatureChart, words: Words) -> bool:
    """Say whether most of the words with a consonant between vowels have a syllable break."""
    if words.breaks is None or not chart.vowels:
        return False
    nuclei = Nuclei.of(chart.is_vowel, words)
    apart = nuclei.medial[~chart.is_vowel[words.symbols[nuclei.medial - 1]]]
    long, broken = (np.unique(words.owners[at]) for at in (apart, words.broken(SYLLABLE)))
    return 2 * len(broken) > len(long)


def written_alphabet(chart: FeatureChart, words: Words, onsets: Onsets) -> Alphabet:
    """Give the alphabet that syllabifies a lexicon as it is written."""
    plain = Alphabet(chart, True)
    if writes_breaks(chart, words):
        nuclei = Nuclei.of(chart.is_vowel, words)
        joined = chart.is_vowel[words.symbols[nuclei.medial - 1]] & (nuclei.written < 0)
        return Alphabet(chart, True, free_breaks=True, diphthongs=bool(joined.any()))
    return Alphabet(chart, True, free_breaks=bool(plain.overruled(words, onsets).any()))


def learn_onsets(chart: FeatureChart, words: Words) -> Onsets:
    """List the onsets of words of segments, the shortest first."""
    nuclei = Nuclei.of(chart.is_vowel, words)
    initial = clusters(words, nuclei.first, words.places[nuclei.first])
    written = nuclei.written if writes_breaks(chart, words) else np.full(len(nuclei.medial), -1)
    listed = list(initial | clusters(words, nuclei.medial, written))
    medial, votes = np.zeros((2, len(listed)))
    for size, found, onsets in suffixes(words.symbols, nuclei.medial, listed, len(chart.segments)):
        sizes = written[found]
        medial += np.bincount(onsets, minlength=len(listed))
        votes += np.bincount(
            onsets, (sizes == size) * 1.0 - (sizes >= 0) * (sizes < size), len(listed)
        )
    shares = np.array([initial[onset] for onset in listed]) / max(1, len(nuclei.first))
    loans = _loans(chart, listed, shares, medial / max(1, len(nuclei.medial)))
    kept = np.where(votes == 0, (shares > 0) & ~loans, votes > 0)
    return tuple(sorted((listed[i] for i in np.flatnonzero(kept)), key=lambda one: (len(one), one)))


def _loans(
    chart: FeatureChart, onsets: list[tuple[int, ...]], initial: Floats, medial: Floats
) -> Bools:
    sonorants, nasals = chart.having("sonorant", "son"), chart.having("nasal", "nas")
    sonorant, oral = membership([sonorants, sonorants & ~nasals], len(chart.segments))
    sizes = np.array([len(onset) for onset in onsets])
    rising = [len(one) > 1 and oral[one[-1]] and not sonorant[one[-2]] for one in onsets]
    rare = (sizes > 1) & (initial < _RARE)
    loans = rare & (medial > _HARMFUL) & (initial < np.where(rising, _RISING_LOAN, _LOAN) * medial)
    beginnings = {onsets[index] for index in np.flatnonzero(loans)}  # With st goes str.
    longer = np.array([onset[:2] in beginnings for onset in onsets], dtype=bool)
    return np.asarray(loans | rare & longer)
