"""Find a language's affixes in its spellings, so that a nonword can keep its word's.

An ending is an affix if it is common, and what comes before it is often a stem: another word, or
one less its last letter (*happ-iness*, *mak-ing*). A word counts for its longest affix only, so
*-ed* does not make one of *-d*. Prefixes are found in the same way, before whole words.
"""

from collections import Counter
from collections.abc import Callable, Sequence

# All arbitrary.
_LONGEST, _SHORTEST_STEM = 5, 3
_COMMON = 1 / 500  # The share of all words that must have an affix on a stem,
_PRODUCTIVE = 0.5  # and the share of those with its letters.


class Affixes:
    def __init__(self, spellings: Sequence[str], vowels: str) -> None:
        self._words, self._vowels = set(spellings), set(vowels)
        clipped = Counter(word[:-1] for word in spellings)
        self._suffixes = _endings(
            spellings,
            lambda stem, size: stem in self._words or clipped[stem] > (size == 1),
        )
        backwards = {word[::-1] for word in spellings}
        self._prefixes = _endings(list(backwards), lambda stem, _: stem in backwards)

    def of(self, word: str) -> tuple[int, int]:
        """Count the letters of a word's prefix and of its suffix."""
        suffix = prefix = 0
        for size in range(1, min(_LONGEST, len(word) - 2) + 1):
            stem = word[:-size]
            is_stem = len(stem) >= _SHORTEST_STEM or stem in self._words
            if word[-size:] in self._suffixes and is_stem and not self._vowels.isdisjoint(stem):
                suffix = size
        for size in range(2, len(word) - suffix - _SHORTEST_STEM + 1):
            if word[:size][::-1] in self._prefixes and word[size:] in self._words:
                prefix = size
        return prefix, suffix


def _endings(words: Sequence[str], is_stem: Callable[[str, int], bool]) -> set[str]:
    found, least = set[str](), max(2, _COMMON * len(words))
    for size in range(_LONGEST, 0, -1):
        long = [word for word in words if len(word) >= size + _SHORTEST_STEM]
        uses = Counter(word[-size:] for word in long)
        common = [word for word in long if uses[word[-size:]] >= least]
        on_stems = Counter(word[-size:] for word in common if is_stem(word[:-size], size))
        found |= {end for end, n in on_stems.items() if n >= max(least, _PRODUCTIVE * uses[end])}
        words = [word for word in words if word[-size:] not in found]
    return found
