"""The acceptor of exactly those strings of onset and coda forms that the syllabifier can produce.

Between two vowels, the onset must be permitted and no longer one may have been available. So a
state remembers the onset so far and its *rivals*: the permitted onsets that would have begun in
the coda. After coda *s* and onset *t*, the rival *st* forbids a vowel.
"""

from __future__ import annotations

import numpy as np

from maxent.engine.acceptors import Acceptor, explore, minimal
from maxent.phonology.syllables import Alphabet, Onsets, trie

# Trie nodes of the onset (0 in a coda) and of its rivals.
_State = tuple[int, tuple[int, ...]]
_INITIAL, _AFTER_VOWEL = (-1, ()), (0, ())


def syllabified_acceptor(alphabet: Alphabet, onsets: Onsets) -> Acceptor:
    children, complete = trie(onsets)
    roles = zip(alphabet.segment_of.tolist(), alphabet.is_vowel.tolist(), strict=True)
    symbols = [(segment, vowel, segment != symbol) for symbol, (segment, vowel) in enumerate(roles)]

    def step(state: _State, segment: int, is_vowel: bool, is_coda: bool) -> _State | None:
        onset, rivals = state
        if is_vowel:
            longest = not any(complete[rival] for rival in rivals)
            return _AFTER_VOWEL if (onset <= 0 or complete[onset]) and longest else None
        if onset < 0:
            return None if is_coda else _INITIAL
        if onset > 0 if is_coda else segment not in children[onset]:
            return None
        begun = (*rivals, 0) if is_coda else rivals
        rivals = tuple(children[rival][segment] for rival in begun if segment in children[rival])
        return 0 if is_coda else children[onset][segment], rivals

    start: _State = _INITIAL
    states, table = explore(start, lambda state: [step(state, *symbol) for symbol in symbols])
    return minimal(Acceptor(table, np.array([onset <= 0 for onset, _ in states])))
