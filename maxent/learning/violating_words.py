"""The real words that violate each constraint."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

import numpy as np

from maxent.errors import InputError
from maxent.reading.corpus import Corpus


def commonest_exceptions(
    corpus: Corpus, violations: Any, n: int, *, sounds: bool = False
) -> list[str]:
    """Name each constraint's most frequent exceptions, each once; of equals, the shortest.

    ``violations`` is a SciPy matrix stored by column, shaped (words, constraints). Names of letters
    and abbreviations come last. With ``sounds``, a spelling is followed by its transcription.
    """
    try:
        rarity = -corpus.source.frequencies()[corpus.rows]
    except InputError:  # A column of frequencies that the fit does not use need not be numbers.
        rarity = np.zeros(len(corpus))
    labels, spellings = corpus.labels(), corpus.source.spellings
    is_odd = [bool(spellings) and _is_no_word(label) for label in labels]
    order = np.lexsort((corpus.words.lengths, rarity, np.array(is_odd)))
    ranks, named = np.argsort(order), []
    for start, end in pairwise(violations.indptr):
        words: dict[str, int] = {}
        for word in order[np.sort(ranks[violations.indices[start:end]])]:
            if len(words) == n:
                break
            words.setdefault(labels[word], word)
        if sounds and spellings and words:
            said = corpus.take(np.array([*words.values()])).spell(ipa=True)
            words = {
                f"{label} /{one.replace(' ', '')}/": 0
                for label, one in zip(words, said, strict=True)
            }
        named.append(", ".join(words))
    return named


def _is_no_word(spelling: str) -> bool:
    """Tell a letter, an abbreviation or an affix. In a script such as Chinese, a letter is a
    word."""
    letters = [one for one in spelling if one.isalpha()]
    is_letter = len(letters) < 2 and spelling < "\u2e80"
    return is_letter or spelling.isupper() or spelling != spelling.strip("-.'")
