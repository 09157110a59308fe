"""Letters and sounds as this package holds them: a word is a string, one character a symbol."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from maxent.arrays import Ints

Sounds = tuple[str, ...]

_STRESS = re.compile("[ˈˌ]|(?<=[A-Z])[012]$")
_MAIN_STRESS = re.compile("ˈ|[A-Z]1$")
_VOWEL = re.compile("[ˈˌ]?[AEIOUaeiouyæøœɐɑɒɔəɘɚɛɜɝɞɤɨɪɯɵɶʉʊʌʏ](?!.?\u032f)")
_FIRST_CODE = 0x100  # Past every character that has a meaning in a regular expression.


def letters_of(spelling: str) -> str:
    """Lower the case and part letters from their accents, and Hangul syllables into letters."""
    return unicodedata.normalize("NFD", spelling.lower()).replace("’", "'")


def stressless(sound: str) -> str:
    return _STRESS.sub("", sound)


def has_main_stress(sound: str) -> bool:
    return _MAIN_STRESS.search(sound) is not None


def is_vowel(sound: str) -> bool:
    """Tell an ARPABET or IPA vowel by its letter. Other sounds are learned without this hint."""
    return _VOWEL.match(unicodedata.normalize("NFD", sound)) is not None


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le"), "<i4")


class SoundCodes:
    """One character for each sound of a language."""

    def __init__(self, sounds: Iterable[str]) -> None:
        self.sounds = tuple(sorted(set(sounds)))
        self.codes = {sound: chr(_FIRST_CODE + at) for at, sound in enumerate(self.sounds)}
        self._sounds = {code: sound for sound, code in self.codes.items()}

    def encoded(self, sounds: Sequence[str]) -> str:
        return "".join(map(self.codes.__getitem__, sounds))

    def decoded(self, codes: str) -> Sounds:
        return tuple(map(self._sounds.__getitem__, codes))

    @cached_property
    def without_stress(self) -> dict[int, str]:
        """A table for `str.translate` that makes all degrees of stress alike."""
        return self._merging([stressless(sound) for sound in self.sounds])

    @cached_property
    def without_minor_stress(self) -> dict[int, str]:
        """A table for `str.translate` that keeps only the main stress apart."""
        return self._merging([s if has_main_stress(s) else stressless(s) for s in self.sounds])

    @cached_property
    def without_weak_contrast(self) -> dict[int, str]:
        """A table for `str.translate` that sets stress aside, and takes IH0 for the schwa."""
        return self._merging(["AH" if s == "IH0" else stressless(s) for s in self.sounds])

    def _merging(self, kinds: Sequence[str]) -> dict[int, str]:
        first: dict[str, str] = {}
        return {
            ord(code): first.setdefault(kind, code)
            for code, kind in zip(self.codes.values(), kinds, strict=True)
        }
