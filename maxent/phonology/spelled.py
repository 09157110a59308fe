"""Tell English spelling from transcription, so that *sheep* is never scored as s-h-e-e-p."""

import re
from collections.abc import Sequence

from maxent.files.cells import ARPABET_CONSONANT, ARPABET_VOWEL, sample
from maxent.phonology.features import FeatureChart
from maxent.phonology.word_lists import WordList

_ARPABET_NAME = re.compile(f"(?:{ARPABET_VOWEL}[012]?|{ARPABET_CONSONANT})(?:Coda)?")
_UNSPACED_ARPABET = re.compile(f"(?:{ARPABET_VOWEL}|{ARPABET_CONSONANT})+")
_ONLY_ARPABET = re.compile(r"AA|A[EHO]|[EIUDHJZ]H|IY|UW|\A[^AEIOU]+\Z")
_LETTERS = re.compile(r"(?m)^[A-Za-z][A-Za-z'’-]*[.!?]?$")
_ONLY_SPELLING = re.compile(r"[A-Zcqxy]|([a-z])\1|[gpstw]h|[aeiou][^aeiou]{1,2}es?\Z|ng|wr|ea|oa")
_IPA_WORDS = 3  # Arbitrary: fewer than these do not show that a list is in IPA.


def is_english(chart: FeatureChart) -> bool:
    """Say whether every segment is ARPABET, with or without a stress digit."""
    return all(map(_ARPABET_NAME.fullmatch, chart.segments))


def spelled_rows(source: WordList, chart: FeatureChart) -> Sequence[int]:
    """Index the words that are ordinary spelling. Unless the user says, only English has any.

    A word in plain letters is spelling, unless the list is IPA and the word could be too, like
    ``snip`` among ``blɪk`` and ``stɪn``; or all such words are ARPABET with no spaces.
    """
    if source.spelled is not None:
        return range(len(source) * source.spelled)
    if not is_english(chart):
        return []
    words = source.sounds
    try:
        plain = set(_LETTERS.findall("\n".join(words)))
    except TypeError:  # The transcriber names the word that is no text.
        return []
    plain = {word for word in plain if not _is_one_segment(word)}
    if not plain:
        return []
    capitals = {word for word in plain if word.isupper()}
    if all(map(_UNSPACED_ARPABET.fullmatch, capitals)) and any(map(_ONLY_ARPABET.search, capitals)):
        plain -= capitals
    taken = sample(words)
    marked = sum(not word.isascii() or word[0] in "/['" for word in taken)
    in_ipa = marked >= _IPA_WORDS and marked > 0.6 * len(taken)
    spelled = {
        word
        for word in plain
        if _ONLY_SPELLING.search(word) or not (in_ipa or set(word).isdisjoint("aeiou"))
    }
    return [row for row, word in enumerate(words) if word in spelled]


def _is_one_segment(word: str) -> bool:
    lower_consonant = word.islower() and re.fullmatch(ARPABET_CONSONANT, word.upper())
    return bool(_ARPABET_NAME.fullmatch(word) or (lower_consonant and word not in "jy"))
