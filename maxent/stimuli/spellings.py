"""Spellings for stimuli: a real word's own, and for a nonce word one that reads back as itself."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from maxent import progress
from maxent.arrays import Bools
from maxent.inputs import Language, default_lexicon, is_english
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
        """Mark the words that have a spelling, and an unambiguous one if that is asked."""
        spelled = self._spell(words)
        return np.array(
            [bool(one and one.unambiguous >= self.unambiguous) for one in spelled], bool
        )

    def __call__(self, words: Corpus) -> list[str]:
        """Spell words, with an empty text where no spelling reads back."""
        return [one.text if one else "" for one in self._spell(words)]

    def _spell(self, words: Corpus) -> list[Spelling | None]:
        texts, found = words.segments.spell(self._names), self._found
        new = [text for text in dict.fromkeys(texts) if text not in found]
        found |= {text: Spelling(own, True) for text in new if (own := self._own(text))}
        new = [text for text in new if text not in found]
        for first in range(0, len(new), _WORDS_AT_ONCE):
            progress.count("spelling", first, len(new))
            some = new[first : first + _WORDS_AT_ONCE]
            sounds = [text.split() for text in some]
            spelled = self._orthography.spell(sounds, avoid=self._avoid)
            found.update(zip(some, spelled, strict=True))
        return [found[text] for text in texts]

    def _own(self, text: str) -> str | None:
        """Give a real word's spelling. Among homophones, the lexicon's commonest comes first."""
        codes, sounds = self._orthography.codes, text.split()
        if not all(sound in codes.codes for sound in sounds):
            return None
        listed = self._dictionary.get(codes.encoded(sounds).translate(codes.without_stress))
        return listed and self._commonest.get(text, listed)

    @cached_property
    def _dictionary(self) -> dict[str, str]:
        dictionary, codes = self._orthography.dictionary, self._orthography.codes
        sounds = "\n".join(dictionary.sounds).translate(codes.without_stress).split("\n")
        return dict(zip(sounds, dictionary.spellings, strict=True))

    @cached_property
    def _commonest(self) -> dict[str, str]:
        chart = self._language.chart
        lexicon = default_lexicon(chart) if is_english(chart) else self._language.lexicon
        if lexicon is None:
            return {}
        corpus = Corpus.attempt(lexicon, chart)
        corpus = corpus.take(np.argsort(lexicon.frequencies()[corpus.rows], kind="stable"))
        return dict(zip(corpus.segments.spell(self._names), corpus.labels(), strict=True))
