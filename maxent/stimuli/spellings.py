"""Spellings for stimuli: a real word's own, and for a nonce word one that reads back as itself."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from maxent import progress
from maxent.arrays import Bools
from maxent.inputs import Language
from maxent.phonology.corpus import Corpus
from maxent.spelling.known_words import KnownWords
from maxent.spelling.orthography import Orthography, Spelling
from maxent.stimuli.real_words import sound_names

_WORDS_AT_ONCE = 2000


class Speller:
    """Spells each word once. A nonce word gets no spelling that ``avoid`` knows."""

    def __init__(
        self, language: Language, orthography: Orthography, avoid: KnownWords, *, unambiguous: bool
    ) -> None:
        self._language, self._orthography, self._avoid = language, orthography, avoid
        self._names, self.unambiguous = sound_names(language.chart), unambiguous
        self._found: dict[str, Spelling | None] = {}

    def usable(self, words: Corpus) -> Bools:
        """Mark the words that have a likely spelling, and an unambiguous one if that is asked."""
        spelled = self._spell(words, thorough=False)
        return np.array([bool(one and one.unambiguous >= self.unambiguous) for one in spelled], bool)

    def __call__(self, words: Corpus, *, thorough: bool = True) -> list[str]:
        """Spell words, with an empty text where no spelling reads back."""
        return [one.text if one else "" for one in self._spell(words, thorough=thorough)]

    def _spell(self, words: Corpus, *, thorough: bool) -> list[Spelling | None]:
        texts, found, listed = words.segments.spell(self._names), self._found, self._listed
        new = [text for text in dict.fromkeys(texts) if not found.get(text)]
        found |= {text: Spelling(listed[text], True) for text in new if text in listed}
        new = [text for text in new if text not in found or (thorough and not found[text])]
        for first in range(0, len(new), _WORDS_AT_ONCE):
            progress.count("spelling", first, len(new))
            some = new[first : first + _WORDS_AT_ONCE]
            sounds = [text.split() for text in some]
            spelled = self._orthography.spell(sounds, avoid=self._avoid, thorough=thorough)
            found.update(zip(some, spelled, strict=True))
        return [found[text] for text in texts]
