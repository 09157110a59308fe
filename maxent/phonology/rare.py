"""Leave out of a lexicon the few words that would give the language sounds it does not have."""

from __future__ import annotations

import logging
import re
import unicodedata

import numpy as np

from maxent.arrays import Ints
from maxent.errors import InputError, Location, Option
from maxent.phonology.corpus import Corpus
from maxent.phonology.word_lists import WordList
from maxent.phonology.words import Words

logger = logging.getLogger(__name__)

_PROSODY = {
    "tone": re.compile("[\u0300-\u0302\u0304\u030b\u030c\u030f\u1dc4-\u1dc9˥-˩¹²³⁴⁵]"),
    "stress": re.compile("[ˈˌ]"),
}
# Arbitrary. A language with tone, or a list that marks stress, has it in most words.
_LOAN_SHARE, _FEW_LOANS, _FEW_LOANS_SHARE = 0.01, 5, 0.05


def rare_below(words: int) -> int:
    """Give the number of words that a segment must be in, not to be rare. It is arbitrary."""
    return max(words // 500, 3) if words >= 100 else 2 * (words >= 20)


def words_with(words: Words, codes: Ints) -> dict[int, list[int]]:
    """For each code that the words' symbols have, index the words that have it."""
    pairs = np.unique(codes[words.symbols].astype(np.int64) * len(words) + words.owners)
    found, starts = np.unique(pairs // max(1, len(words)), return_index=True)
    parts = np.split(pairs % max(1, len(words)), starts[1:])
    return {code: part.tolist() for code, part in zip(found.tolist(), parts, strict=False)}


def loans(lexicon: WordList) -> dict[str, list[int]]:
    """Index the words with a mark of tone, or of stress, where nearly all the others have none."""
    most = max(_LOAN_SHARE * len(lexicon), min(_FEW_LOANS, _FEW_LOANS_SHARE * len(lexicon)))
    texts = unicodedata.normalize("NFD", "\0".join(lexicon.sounds)).split("\0")
    found = {
        what: [row for row, text in enumerate(texts) if marks.search(text)]
        for what, marks in _PROSODY.items()
    }
    return {what: rows for what, rows in found.items() if 0 < len(rows) <= most}


def rare_segments(corpus: Corpus, fewest: int) -> dict[str, list[int]]:
    """Give the rows of each segment or tone that is in fewer words than ``fewest``."""
    prosody = corpus.chart.prosody
    return {
        names[code]: corpus.rows[having].tolist()
        for codes, names in ((prosody.bare, prosody.bare_names), (prosody.tone, prosody.tones))
        for code, having in words_with(corpus.segments, codes).items()
        if names[code] and len(having) < fewest
    }


def without(lexicon: WordList, rows: set[int]) -> WordList:
    if len(rows) == len(lexicon):
        problem = "every word has a rare segment; lower ", Option("drop_rare")
        raise InputError(problem, Location(lexicon.table.name))
    return (
        lexicon.take([row for row in range(len(lexicon)) if row not in rows]) if rows else lexicon
    )
