"""Decide whether a lexicon is English, and so is read by the English chart unasked."""

from __future__ import annotations

import logging
from collections import Counter

from maxent.charts.convention import Convention
from maxent.charts.transcription.segmentation import segment
from maxent.charts.transcription.transcriber import transcriber_of
from maxent.errors import Option
from maxent.reading.cells import is_arpabet, sample, share
from maxent.reading.chart_files import DEFAULT_FEATURES, load_features
from maxent.reading.corpus import Corpus
from maxent.reading.evidence import HALF
from maxent.reading.plan import SOUNDS
from maxent.reading.spelled import is_english_spelling
from maxent.reading.word_lists import WordList

logger = logging.getLogger(__name__)

_STRAY_SHARE = 0.01  # Arbitrary: so few odd words are slips in an English list.
# Spellings of one segment that an English list may well mix.
_ONE_SOUND = frozenset("əɚɝɜɫɡ")
_PLAIN_VOWELS = frozenset("aeiouː:")


def reads_as_english(lexicon: WordList) -> bool:
    if surely_english(lexicon):
        return True
    as_sounds = lexicon.all_as(SOUNDS)
    if reason := _not_english(Corpus.attempt(as_sounds, load_features(DEFAULT_FEATURES))):
        logger.info(
            "%s, so the lexicon's own symbols are used, and there is no penalty or log_prob; "
            "give the language's grammar with %s to have them",
            *(reason, Option("grammar")),
        )
        return False
    logger.info(
        "the lexicon is read as English; for another language, give %s or %s",
        *(Option("features"), Option("grammar")),
    )
    return True


def surely_english(lexicon: WordList) -> bool:
    in_arpabet = share(is_arpabet, lexicon.sounds) > HALF
    return in_arpabet or lexicon.plan.alphabet == "klattese" or is_english_spelling(lexicon)


def _not_english(read: Corpus) -> str | None:
    """Say why the English chart would misread a lexicon, or give None if it would not."""
    english, words = read.chart, read.source.sounds
    unread = [row for row in read.errors if words[row].strip()]
    if len(unread) > _STRAY_SHARE * len(words):
        return f"the English chart cannot read {words[unread[0]]!r}"
    segment_names = transcriber_of(english).segment_names
    rows = sample([words[row] for row in read.rows.tolist()])
    convention = Convention("segments", "stress", stress="none")
    tokens = Counter(segment(rows, convention, strict=False).counts())
    readings = ((token, segment_names.read(token)) for token in tokens)
    vowels = {token for token, reading in readings if reading and english.is_vowel[reading[0]]}
    if vowels and all(set(token) <= _PLAIN_VOWELS for token in vowels):
        return f"the only vowels are {' '.join(sorted(vowels))}, which is not like English"
    seen: dict[tuple[int, ...], str] = {}
    for token, count in tokens.most_common():
        reading = segment_names.read(token)
        if reading and count > _STRAY_SHARE * len(rows) and token[0] not in _ONE_SOUND:
            other = seen.setdefault(reading[:3], token)
            if other != token:
                return f"the English chart would merge {other!r} and {token!r}"
    return None
