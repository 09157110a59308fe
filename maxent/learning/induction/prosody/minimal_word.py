"""The minimal word: the monosyllables that a language has fewer of than chance would give."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from maxent.arrays import Floats
from maxent.learning.induction.prosody.rule import Rule
from maxent.learning.induction.prosody.weight import TENSE, Syllables
from maxent.learning.induction.statements.objective import ODDS, Objective
from maxent.notation.syllable_terms import CODA, LONG
from maxent.reading.corpus import Corpus
from maxent.reading.evidence import FEW, SLIPS

_NAME = "MinimalWord"
_ONE = "A word of one syllable {always} has "
# What makes a monosyllable big enough, and what is banned. Only the first may be a tendency.
_BY_LENGTH = (
    ((LONG, CODA), "# σ[short, open] #", _ONE + "a long vowel, a diphthong or a coda."),
    ((LONG,), "# σ[short] #", _ONE + "a long vowel or a diphthong."),
    ((CODA,), "# σ[open] #", _ONE + "a coda."),
)
_BY_TENSENESS = (((TENSE, CODA), "# σ[open] - [+tense] #", _ONE + "a tense vowel or a coda."),)
_DISYLLABIC = Rule(_NAME, "# σ #", "Words {never} have just one syllable.", 1)


def minimal_word(syllables: Syllables, corpus: Corpus, counts: Floats) -> Rule | None:
    """By chance, a monosyllable would be small as often as a longer word's last syllable is.

    And there would be one for each onset and vowel that the second syllables of disyllables have.
    """
    sizes, found = syllables.sizes, []
    single, longer = counts * (sizes == 1), counts * (sizes > 1)
    if not longer.any():
        return None
    objective = Objective(float(counts.sum()), is_ban=True, is_familiar=True)
    minima = _BY_TENSENESS if syllables.heavy([LONG]) is None else _BY_LENGTH
    for number, (criterion, pattern, sentence) in enumerate(minima):
        if (heavy := syllables.heavy(criterion)) is None:
            continue
        is_small = ~heavy[syllables.lasts]
        observed, chance = single @ is_small, float(longer @ is_small / longer.sum())
        if number == 0 or observed <= FEW * single.sum():
            saving = objective.saving(observed, single.sum() * chance, single.sum())
            found.append(Rule(_NAME, pattern, sentence, 1, 1, chance, float(saving)))
    symbols, lasts = corpus.segments.symbols, syllables.nuclei[syllables.lasts[sizes == 2]]
    endings = len(np.unique(symbols[lasts - 1] * corpus.alphabet.size + symbols[lasts]))
    if single.sum() <= SLIPS * endings:
        saving = objective.saving(single.sum(), endings)
        found.append(replace(_DISYLLABIC, chance=endings / len(counts), saving=float(saving)))
    cost = ODDS + math.log(1 + len(minima))
    best = max(found, key=lambda one: one.saving, default=None)
    return replace(best, worth=best.saving - cost) if best and best.saving > cost else None
