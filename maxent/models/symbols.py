"""Tell an English lexicon from one in other symbols, and make the second a bare chart."""

from __future__ import annotations

import re
from collections import Counter

from maxent.errors import InputError, LimitError, Location
from maxent.files.text import normalise
from maxent.phonology.features import MAX_SEGMENTS, FeatureChart
from maxent.phonology.lexicon import Lexicon
from maxent.phonology.transcription import Transcribed

_STRAY_SHARE = 0.01  # Arbitrary: so few odd words are slips in an English list.
_SAMPLE = 1000  # Words enough to see a spelling that has that share.
_ARPABET_VOWEL = re.compile("[AEIOU][AEHORWY][012]", re.IGNORECASE)
# Spellings of one segment that an English list may well mix.
_ONE_SOUND = frozenset("əɚɝɜɫɡ")
_PLAIN_VOWELS = frozenset("aeiouː:")


def in_arpabet(lexicon: Lexicon) -> bool:
    sample = lexicon.words[:: max(1, len(lexicon) // _SAMPLE)]
    return 2 * sum(bool(_ARPABET_VOWEL.search(word)) for word in sample) > len(sample)


def not_english(lexicon: Lexicon, english: FeatureChart, read: Transcribed) -> str | None:
    """Say why the English chart would misread a lexicon, or give None if it would not."""
    words = lexicon.words
    if in_arpabet(lexicon):
        return None
    unread = [row for row in read.errors if words[row].strip()]
    if len(unread) > _STRAY_SHARE * len(words):
        return f"the English chart cannot read {words[unread[0]]!r}"
    spellings = english.transcriber.spellings
    rows = read.rows[:: max(1, len(read.rows) // _SAMPLE)].tolist()
    spaced = " ".join(spellings.respace(normalise(words[row])) for row in rows)
    tokens = Counter(spaced.translate(dict.fromkeys(map(ord, spellings.marks), " ")).split())
    readings = ((token, spellings.read(token)) for token in tokens)
    vowels = {token for token, reading in readings if reading and english.is_vowel[reading[0]]}
    if vowels and all(set(token) <= _PLAIN_VOWELS for token in vowels):
        return f"the only vowels are {' '.join(sorted(vowels))}, which is not like English"
    seen: dict[tuple[int, ...], str] = {}
    for token, count in tokens.most_common():
        reading = spellings.read(token)
        if reading and count > _STRAY_SHARE * len(rows) and token[0] not in _ONE_SOUND:
            other = seen.setdefault(reading[:3], token)
            if other != token:
                return f"the English chart would merge {other!r} and {token!r}"
    return None


def own_chart(lexicon: Lexicon) -> FeatureChart:
    """List the lexicon's symbols: what stands between spaces, or IPA letters if none is spaced."""
    words = [normalise(word) for word in set(lexicon.words)]
    if any(len(word.split(None, 1)) > 1 for word in words):
        symbols = set(" ".join(words).split())
    else:
        from maxent.phonology.ipa import split_ipa

        symbols = {symbol for word in words for symbol in split_ipa(word)}
    segments = tuple(sorted(symbols - {"."}))
    where = Location(lexicon.table.name)
    if not segments:
        raise InputError("the lexicon is empty; it needs one word on each line", where)
    if len(segments) > MAX_SEGMENTS:
        raise LimitError(
            f"the lexicon has more symbols than the limit of {MAX_SEGMENTS:,}; "
            "put a space between the segments of every word, or of none",
            where,
        )
    return FeatureChart(segments, (), ("",) * len(segments))
