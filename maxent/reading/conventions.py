"""Decide how a list of IPA words is written, from all the rows that can be read.

The shares below are arbitrary. Each lies in a wide gap between the published dictionaries that
have a convention and those that have only a few stray rows of it.
"""

from __future__ import annotations

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np

from maxent.arrays import totals
from maxent.charts.convention import Convention
from maxent.charts.features import FeatureChart
from maxent.charts.ipa.composition import compose, is_syllabic, letters_of
from maxent.charts.ipa.tables import TIES, decompose, has, letters, tables
from maxent.charts.tones import BEARER, SUPERSCRIPTS, take_apart
from maxent.charts.transcription import tokens
from maxent.charts.transcription.english import has_english_ipa, respelled
from maxent.charts.transcription.marks import batches
from maxent.charts.transcription.segmentation import Segmented, segment
from maxent.charts.transcription.transcriber import transcriber_of
from maxent.charts.words import MAX_WORD_LENGTH, MORPHEME, SYLLABLE
from maxent.errors import InputError, first_few

logger = logging.getLogger(__name__)

_Y_AND_J = (
    "y stands only where a glide would, but in the IPA it is a vowel and j is the glide; if this "
    "is a practical spelling, recode y as j, and j as the sound that it spells"
)
_MAX_ROWS = 30_000  # Of a longer list, evenly spaced rows tell as much.
_MARKED_SHARE = 0.1  # Of words: fewer with a stress mark or a written tone are strays.
_ACCENTED_SHARE = 0.25  # Accents must be commoner, since loans keep them from their spelling.
_NEARLY_ALL = 0.9
_ENOUGH = 10  # Words that show a habit, and not a chance.
_NUMBER = re.compile(f"[0-9]+|[{SUPERSCRIPTS}]+(?: [{SUPERSCRIPTS}])*")
_PLAIN_TONE = re.compile("(?<=[^\\W\\dA-Z]) ?(?:[0-9]|[HML])")
_DIGITS = str.maketrans(SUPERSCRIPTS + " ", "0123456789\0")


def convention_for(chart: FeatureChart, texts: Sequence[str]) -> Convention:
    """Give the chart's convention, with the choices that it leaves open made from these words."""
    convention = chart.convention
    if chart.broad and not chart.unseen:
        found = detect_convention(texts, chart.stated, lexicon=False)
        joined = {*(convention.joined or ()), *(found.joined or ())}
        return replace(found, joined=tuple(sorted(joined)))
    if has_english_ipa(chart) and not convention.e:
        return replace(convention, e=_meaning_of_e(chart, texts))
    return convention


def _meaning_of_e(chart: FeatureChart, texts: Sequence[str]) -> str | None:
    """Tell by the other vowels whether plain e is that of *bed* or of *day*."""
    if not re.search("e(?!ɪ)", "".join(map(str, texts))):
        return None
    unread = transcriber_of(chart).transcribe(texts, Convention(e="ɛ")).errors
    rows = respelled([text for row, text in enumerate(texts) if row not in unread])[0]
    having = {one: sum(one in row for row in rows) for one in ("ɛ", "eɪ", "ɒ", "əʊ")}
    if having["eɪ"] and not having["ɛ"]:
        return "ɛ"
    is_british = having["eɪ"] or having["ɒ"] or having["əʊ"]
    return "eɪ" if having["ɛ"] >= 3 and not is_british else None


def detect_convention(
    texts: Sequence[str], stated: Convention, *, lexicon: bool = True
) -> Convention:
    """Make the choices that are not ``stated``. Only a ``lexicon`` can lack stress or tone."""
    sample = texts[:: len(texts) // _MAX_ROWS + 1]
    rows = [text for _, batch in batches(sample, {}) for text in batch]
    rows = [row for row in rows if 0 < len(row) <= MAX_WORD_LENGTH]
    while True:
        convention, doubt = _notation(rows, stated)
        cut = segment(rows, convention)
        if not 0 < len(cut.errors) < len(rows):
            break
        rows = [row for index, row in enumerate(rows) if index not in cut.errors]
    if doubt and not cut.errors:
        raise InputError(
            f"the apostrophe in {doubt!r} may mark stress or an ejective; write ˈ for stress and "
            "ʼ for an ejective, or give the grammar 'transcription: {apostrophe: stress}' or "
            "'{apostrophe: ejective}'"
        )
    if lexicon and not stated.y and _has_y_for_a_glide(cut):
        if "j" not in cut.counts():
            return detect_convention(texts, replace(stated, y="glide"))
        logger.warning(_Y_AND_J)
    words = cut.tuples()
    if lexicon:
        convention = stated.over(_prosody(cut, convention))
    if stated.joined is None:
        convention = replace(convention, joined=_joined(rows, words, cut, convention))
    return convention


def explain(convention: Convention, texts: Sequence[str]) -> dict[str, str]:
    """For each choice that matters to these words, say what it does and how many show it."""
    rows, cut = [decompose(text) for text in texts], segment(texts, convention)
    vowels = np.array([is_syllabic(name) for name in cut.names])[cut.words.symbols]
    marks = np.array([take_apart(name).stress for name in cut.names])[cut.words.symbols]
    syllables, stresses = (totals(cut.words.owners, one, len(rows)) for one in (vowels, marks))
    unmarked = int(((syllables > 1) & (stresses == 0)).sum())
    untied = {letters_of(one) for one in cut.counts() if set(TIES).isdisjoint(one)}
    joined = [one for one in convention.joined or () if one in untied]
    said = {}
    for key, value, sign, saying in (
        ("apostrophe", "stress", "['’]", "' marks stress"),
        ("apostrophe", "ejective", "['’]", "' marks an ejective"),
        ("tones", "none", tokens.MACRON, "a macron marks length"),
        ("tones", "before", _NUMBER, "a tone is written before its word"),
        ("y", "glide", "y", "y is the glide j"),
        ("numbers", "names", _NUMBER, "tone numbers are only names"),
        ("capitals", "lower", "^[A-Z]", "a capital begins a name, and is read as lower case"),
    ):
        if getattr(convention, key) == value and (n := sum(bool(re.search(sign, r)) for r in rows)):
            said[key] = f"{saying} ({n:,} of {len(rows):,} words)"
    if joined and convention.spaces != "segments":
        said["joined"] = f"each of {first_few(joined, 24)} is one segment"
    if unmarked and convention.stress == "marked":
        said["stress"] = (
            f"words with no stress mark ({unmarked:,} long ones) are stressed on the first vowel"
        )
    return said


def _notation(rows: list[str], stated: Convention) -> tuple[Convention, str | None]:
    """Make the choices that cutting needs, and give a word whose apostrophe is in doubt."""
    spaces = stated.spaces or _spaces(rows)
    apostrophe = stated.apostrophe or _apostrophe(rows, spaces)
    doubt = None if apostrophe else next(row for row in rows if "'" in row or "’" in row)
    numbered = [found for row in rows if (found := _NUMBER.findall(row))]
    leading = sum(row[0] in SUPERSCRIPTS or row[0].isdigit() for row in rows)
    tones = "before" if 2 * leading > len(numbered) and leading > 1 else "after"
    numbers = [one.translate(_DIGITS).replace("\0", "") for found in numbered for one in found]
    plain = sum(bool(_PLAIN_TONE.search(row)) for row in rows)
    raised = sum(not found[0].isascii() for found in numbered)
    are_pitches = sum(max(one) > "5" for one in numbers) <= 0.01 * len(numbers) and (
        2 * raised > len(numbered) or sum(len(one) > 1 for one in numbers) >= 0.2 * len(numbers)
    )
    kind = "pitches" if are_pitches and tones == "after" else "names"
    if not raised and plain < _ACCENTED_SHARE * len(rows):
        kind = "none"
    made = Convention(spaces, apostrophe or "ejective", tones=tones, numbers=kind)
    if spaces == "syllables" and _has_names(rows):
        made = replace(made, capitals="lower")
    return stated.over(made), doubt


def _has_y_for_a_glide(cut: Segmented) -> bool:
    """Tell the y of yama and kay from a vowel, which often is a syllable's only one."""
    words = cut.words
    is_y = np.array([letters_of(name) == "y" for name in cut.names], dtype=bool)[words.symbols]
    is_marked = any(letters_of(name) == "y" != name.rstrip("ː:") for name in cut.names)
    if is_marked or is_y.sum() < _ENOUGH / 2:
        return False
    is_vowel = np.array([is_syllabic(name) for name in cut.names])[words.symbols] & ~is_y
    inside = np.diff(words.owners) == 0
    before = np.append(is_vowel[1:] & inside, False)[is_y]
    after = np.append(False, is_vowel[:-1] & inside)[is_y]
    opens = (np.append(True, ~inside)[is_y] | after) & before
    return bool((before | after).mean() > 0.97 and opens.mean() > 0.25)


def _has_names(rows: list[str]) -> bool:
    """Tell names from SAMPA and the like: many different capitals, and only ever first."""
    first = [row[0] for row in rows if "A" <= row[0] <= "Z"]
    inside = sum(bool(re.search("[^ ][A-Z]", row)) for row in rows) if first else 0
    return len(set(first)) >= _ENOUGH and inside <= 0.1 * len(first) < 0.02 * len(rows)


def _spaces(rows: list[str]) -> str:
    """Let each spaced row vote: a lone consonant for segments, whole syllables for syllables."""
    spaced = Counter(tokens.spaces_of(row) for row in rows if " " in row)
    votes = spaced["segments"] - spaced["syllables"]
    is_usual = 2 * spaced.total() > len(rows)
    return "segments" if votes > 0 or (not votes and is_usual) else "syllables"


def _apostrophe(rows: list[str], spaces: str) -> str | None:
    """Tell stress, which nearly every long word has once, from ejectives; None if both fit."""
    rows = [row.replace("’", "'") for row in rows]
    having = [row for row in rows if "'" in row]
    with_ipa_mark = sum("ˈ" in row for row in rows)
    if not having:
        return "stress" if with_ipa_mark and not any("ʼ" in row for row in rows) else "ejective"
    vowel = f"[{letters('+syllabic')}]"
    consonant = f"[{letters('-syllabic')}ʷʲʰˤ\u0300-\u036f]"
    free = sum(bool(re.search(f"(?<!{consonant})'", row)) for row in having)
    if free == len(having) and not (with_ipa_mark > len(having)):
        before_consonant = any(re.search(f"' ?{consonant}", row) for row in having)
        if before_consonant or all(row.count("'") == 1 for row in rows):
            return "stress"
    words = rows if spaces == "segments" else [word for row in rows for word in row.split()]
    long = [word for word in words if re.search(f"{vowel}.*{consonant}.*{vowel}", word)]
    once = sum(word.count("'") == 1 for word in long)
    stranded = sum(not re.search(f"'[^']*{vowel}[^']*$", row) for row in having)
    if with_ipa_mark > len(having) and not any("ʼ" in row for row in rows):
        return "stress" if free == len(having) else "ejective"
    if not long or once < 0.6 * len(long) or stranded > 0.02 * len(having):
        return "ejective"
    stops = f"[{letters('-sonorant -voice')}][ʷʲˤː:\u0300-\u036f]*'"
    unlikely = sum(not re.search(stops, row) for row in having)
    if unlikely >= 0.2 * len(having):
        return "stress"
    is_open = once == len(long) < 2 * _ENOUGH and spaces != "segments"
    return None if is_open and all(re.search(f"'{vowel}", row) for row in having) else "ejective"


def _prosody(cut: Segmented, convention: Convention) -> Convention:
    parts = [take_apart(name) for name in cut.names]

    def share(marked: list[bool]) -> float:
        rows = cut.words.owners[np.array(marked, dtype=bool)[cut.words.symbols]]
        return len(np.unique(rows)) / max(1, len(cut.words))

    written = share([bool(one.tone) and "◌" not in one.tone[:2] for one in parts])
    accented = share([bool(one.tone) for one in parts])
    besides_macrons = share([one.tone not in ("", BEARER + tokens.MACRON) for one in parts])
    is_tonal = written >= _MARKED_SHARE or (
        accented >= _ACCENTED_SHARE and besides_macrons >= _MARKED_SHARE * accented
    )
    has_stress = share([one.stress > 0 for one in parts]) >= _MARKED_SHARE
    numbers = convention.numbers if convention.numbers != "none" and is_tonal else None
    return replace(
        convention,
        stress="marked" if has_stress else "none",
        tones=convention.tones if is_tonal else "none",
        numbers=numbers,
    )


def _joined(
    rows: list[str], words: list[tuple[str, ...]], cut: Segmented, convention: Convention
) -> tuple[str, ...]:
    """List the letters that are one segment in an unspaced word."""
    plain = {name: letters_of(name) for name in cut.names}
    units: Counter[str] = Counter()
    for name, count in cut.counts().items():
        if len(plain[name]) > 1 and len(set(plain[name])) > 1:
            units[plain[name]] += count
    is_spaced = convention.spaces == "segments" and 2 * sum(" " in row for row in rows) > len(rows)
    # The letters of the segments that have one, with other things between them blanked out.
    forms = {name: _loose_form(name, plain[name]) for name in cut.names}
    loose = "|".join("".join(map(forms.__getitem__, word)) for word in words)
    found = {
        unit for unit, count in units.items() if loose.count(unit) < (count if is_spaced else 1)
    }
    if not is_spaced:
        vowel_units = [unit for unit in units if is_syllabic(unit)]
        if len(vowel_units) == len(units):
            found.update(_affricates(words, plain))
        if not vowel_units:
            found.update(_diphthongs(words, cut, plain))
    return tuple(sorted(unit for unit in found if compose(unit)))


def _loose_form(name: str, plain: str) -> str:
    if len(plain) > 1:
        return "|"
    return plain + "ː" * name.count("ː")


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
    least = max(_ENOUGH, clusters + 1, 0.002 * len(words))
    return (pair for pair, count in pairs.items() if pair in affricates and count >= least)


def _diphthongs(words: list[tuple[str, ...]], cut: Segmented, plain: dict[str, str]) -> set[str]:
    """Find vowels that share a syllable where syllables are marked, or that are never apart."""
    is_vowel = {name: is_syllabic(name) for name in cut.names}
    closes = {
        name: bool(tone) and "◌" not in tone
        for name in cut.names
        for *_, tone in [take_apart(name)]
    }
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
    enough = 2 if all(any(map(closes.get, word)) for word in words) else _ENOUGH
    if divided >= max(enough, _NEARLY_ALL * (divided + undivided)):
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
        total >= 2 * _ENOUGH and sum(n for p, n in gliding.items() if p[0] == one) > 0.95 * total
        for one, total in totals.items()
    )
    if not any(bound):
        return set()
    return {pair for pair, count in gliding.items() if count >= 0.02 * totals[pair[0]]}
