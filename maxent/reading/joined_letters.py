"""Find the letters that a list means as one segment with no tie bar, such as ts and ai."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from maxent.charts.ipa.composition import compose, is_syllabic, letters_of
from maxent.charts.ipa.tables import has, letters, tables
from maxent.charts.tones import BEARER, take_apart
from maxent.charts.transcription.segmentation import Segmented
from maxent.charts.words import MORPHEME, SYLLABLE
from maxent.reading.evidence import ENOUGH, RARE, SLIPS, is_rule


def joined_letters(cut: Segmented, is_spaced: bool) -> tuple[str, ...]:
    """List them, given words in which only ties, or spaces round them, have joined letters."""
    words, plain = cut.tuples(), {name: letters_of(name) for name in cut.names}
    units: Counter[str] = Counter()
    for name, count in cut.counts().items():
        if len(set(plain[name])) > 1:
            units[plain[name]] += count
    # The letters of the segments that have one, with other things between them blanked out.
    forms = {name: "|" if one[1:] else one + "ː" * name.count("ː") for name, one in plain.items()}
    loose = "\n".join("".join(map(forms.__getitem__, word)) for word in words)
    found = set()
    for unit, count in units.items():
        apart = loose.count(unit) if is_spaced else len(re.findall(f"{unit}.*", loose))
        if apart < count and (is_spaced or apart <= 1):
            found.add(unit)
    if not is_spaced:  # A list that ties some of a kind means the untied ones to be apart.
        tied = {name for name in plain if plain[name] in units}
        if cut.words.having([name in tied and not is_syllabic(name) for name in plain]) <= 1:
            found.update(_affricates(words, plain))
        if cut.words.having([name in tied and is_syllabic(name) for name in plain]) <= 1:
            found.update(_diphthongs(words, cut, plain))
    return tuple(sorted(unit for unit in found if compose(unit)))


def _affricates(words: list[tuple[str, ...]], plain: dict[str, str]) -> Iterator[str]:
    """Find the like of ts: it begins words more often than all of ps, ks and their kind do."""
    stops, fricatives = letters("-sonorant -continuant"), letters("-sonorant +continuant")
    pairs = Counter(
        plain[word[0]] + plain[word[1]]
        for word in words
        if len(word) > 2 and plain[word[0]] in stops and plain[word[1]] in fricatives
    )
    affricates = {one for one, row in tables().rows.items() if has(row, "+delayed_release")}
    affricates = (affricates | {"tʂ", "dʐ"}) - {"kx", "ɡɣ", "qχ", "ɢʁ"}
    clusters = sum(count for pair, count in pairs.items() if pair not in affricates)
    least = max(ENOUGH, clusters + 1, RARE * len(words))
    return (pair for pair, count in pairs.items() if pair in affricates and count >= least)


def _diphthongs(words: list[tuple[str, ...]], cut: Segmented, plain: dict[str, str]) -> set[str]:
    """Find vowels that share a syllable where syllables are marked, or that are never apart."""
    is_vowel = {name: is_syllabic(name) for name in cut.names}
    tones = {name: take_apart(name).tone for name in cut.names}
    closes = {name: bool(tone) and BEARER not in tone for name, tone in tones.items()}
    opens = cut.words.broken(SYLLABLE | MORPHEME).tolist()
    runs: Counter[tuple[str, ...]] = Counter()
    divided = undivided = 0
    for word, start in zip(words, cut.words.starts.tolist(), strict=True):
        syllables: list[list[str]] = [[]]
        for place, name in enumerate(word):
            if opens[start + place] or (place and closes[word[place - 1]]):
                syllables.append([])
            syllables[-1].append(name)
        nuclei = [
            [tuple(run) for vowel, run in groupby(one, is_vowel.__getitem__) if vowel]
            for one in syllables
        ]
        runs.update(run for one in nuclei for run in one)
        crowded = any(len(one) > 1 for one in nuclei)
        undivided += crowded
        divided += not crowded and (len(syllables) > 1 or any(map(closes.get, word)))
    spelled: Counter[tuple[str, ...]] = Counter()
    for run, count in runs.items():
        spelled[tuple(plain[one] + "ː" * bool(set(one) & set("ː:")) for one in run)] += count
    is_toned = is_rule(sum(any(map(closes.get, word)) for word in words), len(words), SLIPS)
    if (divided >= ENOUGH or (is_toned and divided > 1)) and is_rule(divided, divided + undivided):
        return {"".join(run).rstrip("ː") for run in spelled if len(set(run)) > 1}
    # English has a, e and o only before ɪ and ʊ, which shows those two to be its offglides.
    totals: Counter[str] = Counter()
    gliding: Counter[str] = Counter()
    for run, count in spelled.items():
        totals.update(dict.fromkeys(run, count))
        for one, following in pairwise(run):
            if following in "ɪʊʏ" and one in letters("-high -rhotic -reduced"):
                gliding[one + following] += count
    bound = (
        total >= ENOUGH and is_rule(sum(n for p, n in gliding.items() if p[0] == one), total)
        for one, total in totals.items()
    )
    if not any(bound):
        return set()
    return {pair for pair, count in gliding.items() if count >= SLIPS * totals[pair[0]]}
