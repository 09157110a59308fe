"""Tell spelling from transcription, so that *sheep* is never scored as s-h-e-e-p."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from maxent.charts.features import FeatureChart
from maxent.files.cells import (
    ARPABET_CONSONANT,
    ARPABET_VOWEL,
    is_arpabet,
    is_sounds,
    sample,
    share,
)
from maxent.reading.word_lists import WordList
from maxent.spelling.english import english_orthography
from maxent.spelling.symbols import letters_of

_ARPABET_NAME = re.compile(f"(?:{ARPABET_VOWEL}[012]?|{ARPABET_CONSONANT})(?:Coda)?")
_UNSPACED_ARPABET = re.compile(f"(?:{ARPABET_VOWEL}|{ARPABET_CONSONANT})+")
_ONLY_ARPABET = re.compile(r"AA|A[EHO]|[EIUDHJZ]H|IY|UW|\A[^AEIOU]+\Z")
# A line of letters. Seeking the line break, and leaving at once at "B L" or "AE1", saves much time.
_LETTERS = re.compile(
    r"(?m)\n(?!..?[0-9]|..? [A-Z])"
    r"([A-Za-z](?:[A-Za-z'’-]*|[a-z'’-]* [a-z'’ -]*[a-z]{3}[a-z'’ -]*)[.!?]?)$"
)
_ONLY_SPELLING = re.compile(r"[A-Zcqxy]|([a-z])\1|[gpstw]h|[aeiou][^aeiou]{1,2}es?\Z|ng|wr|ea|oa")
_NOT_IPA = re.compile("[αγδεζηικμνξοπρστυφψω\u0400-\u1cff\u2e80-\ud7ff\U00020000-\U0003ffff]")
# All arbitrary. A share of a list below the first is a few strays, and above the second is most.
_FEW, _MOST = 0.2, 0.6
_TELLING = 0.05  # The share of plain words that must be unlike IPA, if they are to be spelling.
_ENOUGH = 5  # Fewer real words than these may be IPA by chance.


class Spelled(NamedTuple):
    """The rows that are spelling, and those that could be either that or sounds."""

    sure: Sequence[int] = ()
    unsure: Sequence[int] = ()


def is_english(chart: FeatureChart) -> bool:
    """Say whether every segment is ARPABET, with or without a stress digit."""
    return all(map(_ARPABET_NAME.fullmatch, chart.segments))


def is_english_spelling(source: WordList) -> bool:
    """Say whether most of the words are spelled as English words are, and are not IPA too."""
    if source.spelled is False or share(is_sounds, source.words) > _FEW:
        return False
    return bool(spelled_in_english(source).sure) and (
        share(english_orthography().lists, source.words) > _MOST
    )


def spelled_in_english(source: WordList) -> Spelled:
    """Decide from the whole list. ``sheep`` is spelling, and ``blɪk`` and ``B L IH1 K`` are not.

    ``snip`` could be either, so it follows the others, and is unsure if they do not settle it.
    So is a stray ``sheep`` among many transcriptions.
    """
    if source.spelled is not None:
        return Spelled(range(len(source) * source.spelled))
    try:
        words = list(map(str.strip, source.sounds))
    except TypeError:  # The transcriber names the word that is no text.
        return Spelled()
    plain = set(_LETTERS.findall("\n" + "\n".join(words)))
    plain = {word for word in plain if not _is_one_segment(word)}
    capitals = {word for word in plain if word.isupper()}
    if all(map(_UNSPACED_ARPABET.fullmatch, capitals)) and any(map(_ONLY_ARPABET.search, capitals)):
        plain -= capitals
    if not plain:
        return Spelled()
    beside = {
        word: str(one).strip()
        for word, one in zip(words, source.spellings or (), strict=False)
        if one
    }
    own = {word for word in plain if word.casefold() == beside.get(word, "").casefold()}
    plain -= beside.keys() - own
    if capitals and share(lambda word: is_arpabet(word) and is_sounds(word), words) >= _FEW:
        plain -= capitals - own  # Among ARPABET these are slips.
    telling = set(filter(_ONLY_SPELLING.search, plain)) | own
    either = {word for word in plain - telling if not set(word).isdisjoint("aeiou")}
    taken = sample(words)
    in_ipa = sum(not word.isupper() and word not in plain and is_sounds(word) for word in taken)
    in_letters = sum(word in plain or not (word.isupper() or _is_marked(word)) for word in taken)

    def rows(some: set[str]) -> list[int]:
        return [row for row, word in enumerate(words) if word in some] if some else []

    if (
        plain
        and in_letters >= (1 - _FEW) * len(taken)
        and (
            len(telling) >= _TELLING * len(plain)
            or (len(either) >= _ENOUGH and share(english_orthography().lists, taken) > 1 - _FEW)
        )
    ):
        return Spelled(rows(plain | {w for w in words if w not in beside and not _is_marked(w)}))
    if telling and not in_ipa and in_letters >= _FEW * len(taken):
        return Spelled(rows(plain))
    if sum(word in telling for word in taken) >= _FEW * len(taken) and in_ipa <= _MOST * len(taken):
        return Spelled(rows(telling), rows(either))
    if in_ipa > _MOST * len(taken):
        either = set()
    elif in_ipa >= _FEW * len(taken) and not telling:
        either = set(filter(english_orthography().lists, either))
    return Spelled(rows(own), rows((telling | either) - own))


def _is_marked(word: str) -> bool:
    """Tell what is not spelling even among spellings, as *café* and *sheep2* are."""
    return not word.strip() or is_sounds(word) or _is_one_segment(word) or word[0] == "'"


def has_glosses(source: WordList) -> bool:
    """Say whether rows are like ``jama dog``, where the space would be read as a syllable break."""
    rows = [str(word).split() for word in sample(source.sounds)]
    ends = [row[-1] for row in rows if row[1:] and re.fullmatch("[a-z]{3,}", row[-1])]
    if source.spelled is not None or len(ends) < max(_ENOUGH, (1 - _FEW) * len(rows)):
        return False
    is_word = english_orthography().lists
    # Many syllables happen to be short English words, so the longer ones must be the most.
    telling = sum(len(end) > 3 and is_word(end) for end in ends) >= _MOST * len(ends)
    return telling and share(is_word, ends) > 1 - _FEW > share(
        is_word, [row[0] for row in rows if row]
    )


def may_be_spelled(source: WordList) -> bool:
    """Say whether it is worth comparing a list with the spellings of a lexicon."""
    return source.spelled is None and not any(
        is_sounds(word) or " " in word.strip() for word in sample(source.sounds)
    )


def spelled_like(source: WordList, lexicon: Sequence[tuple[str, Sequence[str]]]) -> Spelled:
    """Compare a list with the spellings and sounds of a language other than English.

    Words are sounds unless they are in the spellings' letters, and one of them is a listed word
    that is not said as it is spelled, or has a letter that no transcription has. Only another
    script makes that sure, since a nonce word may have a new sound.
    """
    words = {letters_of(word) for word in sample(source.sounds)}
    letters = set(letters_of("".join(spelling for spelling, _ in lexicon)))
    if not words or sum(map(letters.issuperset, words)) < (1 - _FEW) * len(words):
        return Spelled()
    every = range(len(source))
    if share(_NOT_IPA.search, list(words)) > _MOST:
        return Spelled(every)
    said = {_as_typed("".join(sounds)) for _, sounds in lexicon}
    listed = {letters_of(spelling) for spelling, _ in lexicon}
    heard = set("".join(said))
    telling = [
        word
        for word in words
        if (word in listed and _as_typed(word) not in said) or not heard.issuperset(_as_typed(word))
    ]
    return Spelled((), every) if len(telling) >= _TELLING * len(words) else Spelled()


def _as_typed(sounds: str) -> str:
    """Leave off what a typist may, and part letters from diacritics; but ç is no kind of c."""
    parted = unicodedata.normalize("NFD", re.sub("[ˈˌ\u0361\u035c]", "", sounds))
    return parted.replace("ɡ", "g").replace("c\u0327", "ç")


def _is_one_segment(word: str) -> bool:
    if re.fullmatch("[CQX]", word):  # No word, so a slip for an ARPABET consonant.
        return True
    lower_consonant = word.islower() and re.fullmatch(ARPABET_CONSONANT, word.upper())
    return bool(_ARPABET_NAME.fullmatch(word) or (lower_consonant and word not in "jy"))
