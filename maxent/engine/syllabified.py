"""The acceptor of exactly those strings of onset and coda forms that the syllabifier can produce.

Between two vowels, the onset must be permitted and no longer one may have been available. So a
state remembers the onset so far and its *rivals*: the permitted onsets that would have begun in
the coda. After coda *s* and onset *t*, the rival *st* forbids a vowel.
"""

from __future__ import annotations

import numpy as np

from maxent.engine.acceptors import Acceptor, minimal
from maxent.phonology.syllables import Alphabet, Onsets, trie

_INITIAL, _AFTER_VOWEL = 0, 1


def syllabified_acceptor(alphabet: Alphabet, onsets: Onsets) -> Acceptor:
    children, complete = trie(onsets)
    consonants = np.flatnonzero(~alphabet.chart.is_vowel).tolist()
    coda_of = alphabet.coda_of.tolist()
    # Trie nodes of the onset (0 in a coda) and of its rivals.
    states: list[tuple[int, tuple[int, ...]]] = [(-1, ()), (0, ())]
    numbers = {state: number for number, state in enumerate(states)}
    rows = []

    def step(onset: int, rivals: tuple[int, ...], consonant: int) -> int:
        state = onset, tuple(children[r][consonant] for r in rivals if consonant in children[r])
        if numbers.setdefault(state, len(states)) == len(states):
            states.append(state)
        return numbers[state]

    for onset, rivals in states:  # Grows as it is read.
        row = np.full(alphabet.size, -1)
        rows.append(row)
        if onset < 0:
            row[consonants] = _INITIAL
        else:
            for consonant, longer in children[onset].items():
                row[consonant] = step(longer, rivals, consonant)
        if onset == 0:
            for consonant in consonants:
                row[coda_of[consonant]] = step(0, (*rivals, 0), consonant)
        if (onset <= 0 or complete[onset]) and not any(complete[rival] for rival in rivals):
            row[alphabet.is_vowel] = _AFTER_VOWEL
    return minimal(Acceptor(np.array(rows), np.array([onset <= 0 for onset, _ in states])))
