"""Turn IPA words into segments, by a convention and with no chart.

A stress mark moves to the next vowel and a tone to the last one, so "ˈpan˥" is p, ˈa˥, n.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from maxent.arrays import Bools, Ints
from maxent.charts.convention import Convention
from maxent.charts.ipa.composition import compose, is_syllabic
from maxent.charts.ipa.tables import SYLLABIC, TIES, decompose, has, letters, modifiers
from maxent.charts.tones import ACCENTS, is_tone, take_apart
from maxent.charts.transcription import marks as kinds
from maxent.charts.transcription import tokens
from maxent.charts.transcription.marks import END_TOKEN, Marks, Numbering
from maxent.charts.words import Words, joined
from maxent.errors import Excerpt, InputError, MaxentError
from maxent.files.text import normalise

_LONE_TONE = "a tone has no vowel to bear it; write it on or after its syllable's vowel"
_ADVICE = {
    "|": "write ǀ for the click, or . for a break",
    "!": "write ǃ for the click, or remove it",
    **dict.fromkeys("'’", "write ˈ for stress, ʔ for a glottal stop, or ʼ after an ejective"),
    **dict.fromkeys(",;~/", "put each pronunciation in a row of its own"),
}


@dataclass(frozen=True, eq=False)
class Segmented:
    """Every row's segments, which index ``names``. A row with one of the ``errors`` is empty.

    ``passed_over`` has the rows of each kind of mark that was read and is in no segment.
    """

    names: tuple[str, ...]
    words: Words
    errors: dict[int, MaxentError]
    passed_over: dict[str, list[int]]

    def counts(self) -> dict[str, int]:
        counts = np.bincount(self.words.symbols, minlength=len(self.names)).tolist()
        return {name: count for name, count in zip(self.names, counts, strict=True) if count}

    def tuples(self) -> list[tuple[str, ...]]:
        rows = self.words.tuples() if len(self.words) else []
        return [tuple(map(self.names.__getitem__, row)) for row in rows]


def segment(texts: Sequence[str], convention: Convention, *, strict: bool = True) -> Segmented:
    """Cut words up. Unless ``strict``, a piece that is not IPA is a segment like any other."""
    cutter = _Cutter(convention, strict)
    parts = [cutter.cut(first, batch) for first, batch in kinds.batches(texts, cutter.errors)]
    words = joined([Words.of([]), *parts])
    passed_over = {
        what: kept
        for what, rows in cutter.passed_over.items()
        if (kept := sorted(rows - cutter.errors.keys()))
    }
    return Segmented(tuple(cutter.names), words, cutter.errors, passed_over)


class _Cutter:
    def __init__(self, convention: Convention, strict: bool) -> None:
        self._convention, self._strict = convention, strict
        self._long = tokens.by_letters(convention.joined or (), every=False)
        self._tokens = Numbering({"": 0, END_TOKEN: 1})
        # For each token: its kind, its name's number, and whether it is a vowel, could be made a
        # nucleus, and has lost an accent.
        self._facts: list[tuple[int, int, bool, bool, bool]] = []
        self.names = Numbering()
        self.errors: dict[int, MaxentError] = {}
        self.passed_over: dict[str, set[int]] = defaultdict(set)

    def cut(self, first: int, texts: list[str]) -> Words:
        self._first, self._texts = first, self._prepared(first, texts)
        by_spaces = self._convention.spaces != "syllables"
        self._spaced = [
            " " in text and (by_spaces or tokens.spaces_of(text) == "segments")
            for text in self._texts
        ]
        ways = self._code_spaced, self._code_unspaced
        self._codes = codes = kinds.coded_two_ways(self._texts, self._spaced, ways, 1)
        self._facts += map(self._look_at, islice(self._tokens, len(self._facts), None))
        kind, name, is_vowel, can_bear, stripped = np.array(self._facts, dtype=np.int32).T
        self._marks = marks = Marks(codes, kind[codes])
        pieces = marks.words.symbols
        self._refuse(marks.of(kinds.UNKNOWN), self._unknown)
        if stripped.any():
            self._pass_over("tone marks", marks.words.owners[stripped[pieces] > 0])
        vowels = is_vowel.astype(bool)[pieces]
        stress, stray = marks.stresses(vowels)
        toned, nuclei = self._tones(vowels, can_bear.astype(bool)[pieces], stress)
        if self._convention.stress == "none":
            self._pass_over("stress marks", marks.row[marks.of(kinds.MAIN, kinds.SECOND)])
            stress[:] = 0
        else:
            self._refuse(stray, lambda _: kinds.STRAY_STRESS)
        symbols = self._named(name[pieces], stress, toned, nuclei & ~vowels)
        self._refuse(marks.stray_boundaries(), lambda _: kinds.STRAY_BOUNDARY)
        good = np.ones(len(texts), dtype=bool)
        good[[row - first for row in self.errors if row >= first]] = False
        return kinds.without(Words(symbols, marks.words.lengths, marks.breaks(nuclei)), good)

    def _prepared(self, first: int, texts: list[str]) -> list[str]:
        text = END_TOKEN.join(texts)
        if not self._strict:
            return decompose(text).split(END_TOKEN)
        if "⁻" in text:
            rows = (first + i for i, one in enumerate(texts) if "⁻" in one)
            self.passed_over["the tone before ⁻"].update(rows)
        for mark in tokens.PASSED_OVER:
            if mark in text:
                self.passed_over[mark] |= {first + i for i, one in enumerate(texts) if mark in one}
                text = text.replace(mark, "")
        text = re.sub("[^\\S ]", " ", tokens.prepared(text, self._convention))
        return text.split(END_TOKEN)

    def _code_spaced(self, texts: list[str]) -> Ints:
        text = tokens.respaced(END_TOKEN.join([*texts, ""]))
        return self._tokens.numbers(tokens.between_spaces().findall(text))

    def _code_unspaced(self, texts: list[str]) -> Ints:
        return self._tokens.cut(END_TOKEN.join([*texts, ""]), self._long)

    def _look_at(self, token: str) -> tuple[int, int, bool, bool, bool]:
        convention, kind = self._convention, tokens.MARK_KINDS.get(token)
        if kind is None and not token.strip():
            kind = kinds.SPACE
        if kind is None and is_tone(token):
            refused = token.isascii() and "none" in (convention.tones, convention.numbers)
            kind = kinds.UNKNOWN if refused else kinds.TONE
        if kind is not None:
            return kind, 0, False, False, False
        name = token
        if convention.tones == "none":
            name = "".join(one for one in token if one not in ACCENTS)
        is_punctuation = token == "!" and convention.spaces == "syllables"
        row = None if is_punctuation else compose(normalise(name))
        if row is None and self._strict:
            return kinds.UNKNOWN, 0, False, False, False
        hums = row is not None and has(row, "+voice +consonantal")
        can_bear = row is not None and hums and "+" in (row["sonorant"], row["continuant"])
        return (
            kinds.SEGMENT,
            self.names[normalise(name)],
            is_syllabic(name),
            can_bear,
            name != token,
        )

    def _tones(self, vowels: Bools, can_bear: Bools, stress: Ints) -> tuple[Ints, Bools]:
        """Give each segment's tokens for a step before it, a tone and a step after; and the nuclei.

        In a syllable with no vowel, a tone makes the last sonorant or voiced fricative a nucleus.
        """
        marks = self._marks
        tones, steps = marks.of(kinds.TONE), marks.of(kinds.STEP)
        toned = np.zeros((3, len(vowels) if len(tones) + len(steps) else 0), dtype=np.int32)
        if self._convention.tones == "none":
            self._pass_over("tone marks", marks.row[np.append(tones, steps)])
        if self._convention.tones == "none" or not len(tones) + len(steps):
            return toned[:, :0], vowels
        if self._convention.tones == "before":
            targets = marks.next_bearers(tones, stress == kinds.MAIN)
            limits = np.append(marks.gap[tones][1:], len(vowels))[: len(tones)]
            first_vowels = marks.next_bearers(tones, vowels)
            targets = np.where((targets >= 0) & (targets < limits), targets, first_vowels)
            late = np.flatnonzero(marks.gap[tones] > marks.words.starts[marks.row[tones]])
            spaces = marks.at[marks.of(kinds.SPACE, kinds.PLUS)]
            late = late[~np.isin(marks.at[tones[late]] - 1, spaces)]
            targets[late] = marks.last_bearers(tones[late], vowels, tones)
        else:
            walls = marks.of(kinds.TONE, kinds.DOT)
            targets = marks.last_bearers(tones, vowels, walls)
            targets = np.where(targets >= 0, targets, marks.last_bearers(tones, can_bear, walls))
        lone = (targets < 0) | kinds.repeated(targets)
        self._refuse(tones[lone], lambda _: _LONE_TONE)
        toned[1, targets[~lone]] = self._codes[marks.at[tones[~lone]]]
        nuclei = vowels | (toned[1] > 0)
        ahead = marks.next_bearers(steps, nuclei)
        targets = np.where(ahead >= 0, ahead, marks.last_bearers(steps, nuclei, steps[:0]))
        sides = np.where(ahead >= 0, 0, 2)
        lone = (targets < 0) | kinds.repeated(2 * targets + (ahead < 0))
        self._refuse(steps[lone], lambda _: _LONE_TONE)
        toned[sides[~lone], targets[~lone]] = self._codes[marks.at[steps[~lone]]]
        return toned, nuclei

    def _named(self, symbols: Ints, stress: Ints, toned: Ints, made_nuclei: Bools) -> Ints:
        """Give each segment the number of its name with its stress and tone."""
        places = np.flatnonzero((stress > 0) | (toned.any(axis=0) if toned.size else False))
        parts = np.zeros((6, len(places)), dtype=np.int64)
        parts[:3] = symbols[places], stress[places], made_nuclei[places]
        if toned.size:
            parts[3:] = toned[:, places]
        keys = parts[0]
        for part in parts[1:]:
            if part.any():
                keys = keys * (part.max() + 1) + part
                keys = keys if keys.max() < 2**31 else np.unique(keys, return_inverse=True)[1]
        _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
        names, texts, numbers = list(self.names), list(self._tokens), []
        for index, (body, level, made, step, tone, after) in enumerate(parts.T[firsts].tolist()):
            name = f"{('', 'ˈ', 'ˌ')[level]}{texts[step]}{names[body]}{SYLLABIC * made}"
            name = normalise(name + texts[tone] + texts[after])
            numbers.append(self.names[name])
            twice = tone and take_apart(names[body]).tone
            if self._strict and (twice or not compose(name, self._convention.numbers)):
                problem = f"the tone of {name!r} cannot be read; write one, of up to three pitches"
                for row in self._marks.words.owners[places[which == index]].tolist():
                    self.errors.setdefault(self._first + row, InputError(problem))
        symbols[places] = np.array(numbers, dtype=np.int32)[which]
        return symbols

    def _pass_over(self, what: str, rows: Ints) -> None:
        self.passed_over[what].update((rows + self._first).tolist())

    def _refuse(self, which: Ints, problem: Callable[[str], str]) -> None:
        """Give the rows of these marks an error that underlines them."""
        marks = self._marks
        starts = np.append(0, marks.at[marks.kind == kinds.END] + 1) if len(which) else which
        for row, at in zip(marks.row[which].tolist(), marks.at[which].tolist(), strict=True):
            if self._first + row in self.errors:
                continue
            text, pattern = self._texts[row], tokens.by_letters(self._convention.joined or ())
            if self._spaced[row]:
                text, pattern = tokens.respaced(text + END_TOKEN)[:-1], tokens.between_spaces()
            match = next(islice(pattern.finditer(text), at - int(starts[row]), None))
            start, end = (len(normalise(text[:place])) for place in match.span())
            excerpt = Excerpt(normalise(text), start, end)
            self.errors[self._first + row] = InputError(problem(normalise(match[0])), None, excerpt)

    @staticmethod
    def _unknown(token: str) -> str:
        known = letters() + modifiers("◌{}") + modifiers("{}◌") + "".join(ACCENTS) + TIES
        text = decompose(token)
        odd = next((one for one in text if one not in known or one in _ADVICE), None)
        if odd in _ADVICE:
            advice = _ADVICE[odd]
        elif odd:
            advice = f"{odd!r} is not in the IPA, so correct it or recode it"
        elif sum(one in letters() for one in text) > 1:
            advice = "these letters cannot be one segment, so put spaces between all the segments"
        else:
            advice = "a mark in it cannot stand there, so move it or remove it"
        return f"unknown segment {token[:40]!r}; {advice}"
