"""Syllabification by maximal onset, and the alphabet of onset and coda forms.

Consonants before a word's first vowel are onsets, as are those of a word with no vowel, and
consonants after its last vowel are codas. Between two vowels the longest permitted onset goes with
the second: with *str* permitted, ``ɛ k s t r ə`` is ``ɛ k . s t r ə``.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from maxent.arrays import Bools, Ints
from maxent.errors import InputError
from maxent.phonology.features import FeatureChart, indices, membership
from maxent.phonology.transcription import transcriber_of
from maxent.phonology.words import Words

RHYME = "rhyme"
Onsets = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Alphabet:
    """The symbols that constraints see, numbered from 0; the boundary's number is ``size``.

    First come the chart's segments, with their own numbers. If ``syllabified``, the consonants
    among them are the onset forms, and the coda forms follow.
    """

    chart: FeatureChart
    syllabified: bool = False

    def __post_init__(self) -> None:
        if self.syllabified and not self.chart.vowels:
            raise InputError("to syllabify, the chart needs vowels with the feature +syllabic")

    @cached_property
    def segment_of(self) -> Ints:
        """For each symbol, its segment."""
        consonants = self.chart.everything & ~self.chart.vowels if self.syllabified else 0
        return np.array([*range(len(self.chart.segments)), *indices(consonants)])

    @cached_property
    def size(self) -> int:
        return len(self.segment_of)

    @cached_property
    def is_vowel(self) -> Bools:
        return membership([self.chart.vowels], self.size).ravel()

    @cached_property
    def coda_of(self) -> Ints:
        """For each segment, its coda form, or itself if it has none."""
        forms = np.arange(len(self.chart.segments))
        forms[self.segment_of[len(forms) :]] = np.arange(len(forms), self.size)
        return forms

    @cached_property
    def symbols(self) -> FeatureChart:
        """The chart of the symbols: the segments' own, with ``rhyme`` if syllabified."""
        chart = self.chart
        if not self.syllabified:
            return chart
        if chart.find_feature(RHYME):
            raise InputError(f"syllabify adds the feature {RHYME!r}; rename the chart's own")
        codas = self.segment_of[len(chart.segments) :].tolist()
        rows = [row + "-0"[chart.vowels >> index & 1] for index, row in enumerate(chart.rows)]
        return FeatureChart(
            segments=(*chart.segments, *(f"{chart.segments[index]}(coda)" for index in codas)),
            features=(*chart.features, RHYME),
            rows=(*rows, *(chart.rows[index] + "+" for index in codas)),
        )

    def forms(self, segments: int) -> int:
        """Widen a set of segments to all their symbols."""
        return segments | sum(1 << form for form in self.coda_of[indices(segments)].tolist())

    def syllabify(self, words: Words, onsets: Onsets) -> Words:
        """Turn words of segments into words of symbols."""
        if not self.syllabified:
            return words
        nuclei = np.flatnonzero(self.is_vowel[words.symbols])
        # For each word, the range of `nuclei` that is its own.
        first = np.searchsorted(nuclei, words.starts)
        has_vowel = first < np.append(first[1:], len(nuclei))
        medial = np.ones(len(nuclei), dtype=bool)
        medial[first[has_vowel]] = False
        initial_sizes = words.lengths.copy()
        initial_sizes[has_vowel] = nuclei[first[has_vowel]] - words.starts[has_vowel]
        symbols = self.coda_of[words.symbols]
        for ends, sizes in (
            (words.starts + initial_sizes, initial_sizes),
            (nuclei[medial], self._longest_onsets(words.symbols, nuclei[medial], onsets)),
        ):
            while (more := sizes > 0).any():
                ends, sizes = ends[more] - 1, sizes[more] - 1
                symbols[ends] = words.symbols[ends]
        return Words(symbols, words.lengths)

    def _longest_onsets(self, segments: Ints, nuclei: Ints, onsets: Onsets) -> Ints:
        """Walk left from each nucleus through a trie. The vowel before it always ends the walk."""
        children, complete = trie([onset[::-1] for onset in onsets])
        table = np.zeros((len(children), len(self.chart.segments)), dtype=np.intp)
        for node, following in enumerate(children):
            table[node, list(following)] = list(following.values())
        permitted = np.array(complete)
        sizes = np.zeros(len(nuclei), dtype=np.intp)
        walking, nodes, size = np.arange(len(nuclei)), np.zeros_like(sizes), 0
        while len(walking):
            size += 1
            nodes = table[nodes, segments[nuclei[walking] - size]]
            walking, nodes = walking[nodes > 0], nodes[nodes > 0]
            sizes[walking[permitted[nodes]]] = size
        return sizes

    def syllable_starts(self, words: Words) -> Bools:
        """Mark the symbols that begin a syllable other than the word's first."""
        is_onset = ~self.is_vowel & (np.arange(self.size) < len(self.chart.segments))
        starts = np.zeros(len(words.symbols), dtype=bool)
        if self.syllabified:
            is_coda = words.symbols >= len(self.chart.segments)
            starts[1:] = ~is_coda[1:] & ~is_onset[words.symbols[:-1]]
            starts[words.starts] = False
        return starts

    def spell(self, words: Words, *, syllables: bool = False, ipa: bool = False) -> list[str]:
        """Write words of symbols, spaced, so that each reads back as itself."""
        names, codes = self.chart.segments, self.segment_of[words.symbols]
        if ipa:
            transcriber = transcriber_of(self.chart)
            codes = codes + len(names) * transcriber.safe_in_ipa(Words(codes, words.lengths))
            names = (*names, *transcriber.ipa_names)
        if syllables and "." in transcriber_of(self.chart).spellings.marks:
            codes = codes + len(names) * self.syllable_starts(words)
        return Words(codes, words.lengths).spell([*names, *(f". {name}" for name in names)])


def trie(sequences: Sequence[Sequence[int]]) -> tuple[list[dict[int, int]], list[bool]]:
    """Give each node's children and whether a sequence ends there. The root is node 0."""
    children: list[dict[int, int]] = [{}]
    complete = [False]
    for sequence in sequences:
        node = 0
        for item in sequence:
            node = children[node].setdefault(item, len(children))
            if node == len(children):
                children.append({})
                complete.append(False)
        complete[node] = True
    return children, complete


def initial_clusters(chart: FeatureChart, words: Words) -> Onsets:
    """List the consonant clusters that stand between the start of a word and its first vowel."""
    nuclei = np.append(np.flatnonzero(chart.is_vowel[words.symbols]), len(words.symbols))
    sizes = nuclei[np.searchsorted(nuclei, words.starts)] - words.starts
    found: set[tuple[int, ...]] = set()
    for size in set(sizes.tolist()) - {0}:
        starts = words.starts[(sizes == size) & (sizes < words.lengths)]
        found.update(map(tuple, words.symbols[starts[:, None] + np.arange(size)].tolist()))
    return tuple(sorted(found, key=lambda onset: (len(onset), onset)))
