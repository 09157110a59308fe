"""Decide how a lexicon is tidied, so that no habit of transcription is learned as a law."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from maxent.charts.convention import Convention
from maxent.charts.features import FeatureChart
from maxent.charts.ipa.composition import is_syllabic, letters_of
from maxent.charts.ipa.tables import decompose
from maxent.charts.transcription.segmentation import Segmented
from maxent.charts.transcription.tidying import doubled, glide_places, is_glide, is_long, tidied
from maxent.reading.evidence import ENOUGH, FEW, MOST, is_habit, shows
from maxent.reading.splits import merged_letters

UNTIDIED = Convention(offglides="apart", geminates="apart", double_vowels="apart", merged=())


def tidying_for(cut: Segmented) -> Convention:
    """Choose for words that have not been tidied."""
    return Convention(
        offglides="joined",
        semivowels=_semivowels(cut) or None,
        geminates=_geminates(cut),
        double_vowels="long" if _mixes_long_vowels(cut) else None,
        merged=merged_letters(cut.names, cut.words) or None,
    )


def as_fitted(convention: Convention, chart: FeatureChart) -> Convention:
    """Tidy just as a chart's first lexicon was, since its segments and constraints rest on that."""
    keys = (*UNTIDIED.made(), "semivowels")
    return replace(convention, **{key: getattr(chart.convention, key) for key in keys})


def sparing(convention: Convention, chart: FeatureChart) -> Convention:
    """Tidy away nothing that the grammar names, unless it says so itself."""
    named = decompose(" ".join(chart.named))
    merged = tuple(pair for pair in convention.merged or () if decompose(pair[0]) not in named)
    spared = replace(convention, merged=merged or None)
    if any(map(is_glide, chart.named)):
        spared = replace(spared, offglides="apart")
    names_long = any(is_long(one) and not is_syllabic(one) for one in chart.named)
    if convention.geminates == "double" and (names_long or "long" in chart.needed):
        spared = replace(spared, geminates="apart")
    return chart.stated.over(spared)


def explain_tidying(convention: Convention, cut: Segmented) -> dict[str, str]:
    """Say what each step does to words that have not been tidied, and to how many."""
    listed = ", ".join(f"{old} as {new}" for old, new in convention.merged or ())
    geminates = "a double consonant is read as one long one"
    if convention.geminates == "double":
        geminates = "a long consonant is read as two"
    said = {}
    for key, saying in {
        "offglides": "a vowel and its off-glide are one nucleus",
        "geminates": geminates,
        "double_vowels": "a double vowel is read as one long one",
        "merged": f"letters that seldom share a word are one sound, so read {listed}",
    }.items():
        step = Convention(**{key: getattr(convention, key)}, semivowels=convention.semivowels)
        names, words = tidied(cut.names, cut.words, step)
        count = int((words.lengths != cut.words.lengths).sum())
        if key == "merged":
            count = cut.words.having([name not in names for name in cut.names])
        if count:
            said[key] = f"{saying} ({count:,} of {len(words):,} words)"
    if convention.semivowels and "offglides" in said:
        said["semivowels"] = f"before a vowel, {' or '.join(convention.semivowels)} is a consonant"
    return said


def _geminates(cut: Segmented) -> str:
    """Keep the notation that more of the words have."""
    long = cut.words.having([is_long(name) and not is_syllabic(name) for name in cut.names])
    double = cut.words.count_at(doubled(cut.names, cut.words, vowels=False))
    return "long" if long > double and is_habit(long, len(cut.words)) else "double"


def _semivowels(cut: Segmented) -> tuple[str, ...]:
    """List the glides that open syllables: the u̯ of Latin u̯ita, and so of au̯is."""
    glides, after_vowel, before_vowel = glide_places(cut.names, cut.words)
    found = []
    for number in np.unique(cut.words.symbols[glides]).tolist():
        own = cut.words.symbols == number
        total, opening, before = (
            cut.words.count_at(own & places)
            for places in (own, before_vowel & ~after_vowel, before_vowel)
        )
        if shows(opening, total, FEW) or (before >= ENOUGH and shows(before, total, MOST)):
            found.append(cut.names[number])
    return tuple(sorted(found))


def _mixes_long_vowels(cut: Segmented) -> bool:
    """Say that aː and a a are both common, and a a commoner than other vowels in a row explain."""
    words, vowels = cut.words, np.array([is_syllabic(name) for name in cut.names], dtype=bool)
    long = words.having(vowels & np.array([is_long(name) for name in cut.names], dtype=bool))
    if long < ENOUGH:
        return False
    doubles = doubled(cut.names, words, vowels=True)
    double, is_vowel = words.count_at(doubles), vowels[words.symbols]
    if not shows(min(long, double), max(long, double), FEW) or double < ENOUGH:
        return False
    qualities = np.unique([letters_of(name) for name in cut.names], return_inverse=True)[1]
    alike = ((np.bincount(qualities[words.symbols[is_vowel]]) / is_vowel.sum()) ** 2).sum()
    hiatus = (is_vowel & np.roll(is_vowel, 1) & (words.places > 0) & ~doubles).sum()
    return bool(hiatus * alike < MOST * doubles.sum() * (1 - alike))
