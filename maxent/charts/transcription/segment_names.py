"""The ways in which a chart's segments may be typed, and how one word splits into them.

A *token* is a spelling without its stress mark. What it stands for depends on the stress that the
word gives it: with the English chart ``æ`` is AE1 after ˈ, AE2 after ˌ, AE0 elsewhere in a word
that has marks, and any of the three in a word that has none.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable
from functools import cached_property

import numpy as np

from maxent.charts.convention import Convention
from maxent.charts.features import FeatureChart, as_sets
from maxent.charts.ipa.composition import compose, is_syllabic, sound_of
from maxent.charts.ipa.tables import NON_SYLLABIC
from maxent.charts.tones import (
    BEARER,
    PLAIN,
    PRIMARY,
    SECONDARY,
    STRESS_MARKS,
    is_tone,
    loosely,
    registers,
    take_apart,
    tone_value,
)
from maxent.charts.transcription.marks import BREAK_KINDS
from maxent.charts.transcription.segmentation import segment as cut_up
from maxent.charts.words import MORPHEME, SYLLABLE
from maxent.errors import Excerpt, InputError, MaxentError, near_name

# A segment for each of the three stresses (-1 if none), then whether the stress may be chosen.
Reading = tuple[int, int, int, bool]
NOTHING: Reading = (-1, -1, -1, False)

_REDUCED = ("ə", "ɚ", "ər", "əɹ")  # Unstressed unless marked.
_LOOKALIKES = str.maketrans(
    {"ɡ": "g", ":": "ː", "’": "'", "ʼ": "'", "\u0361": "", "\u035c": ""}
    | {"ʧ": "tʃ", "ʤ": "dʒ", "ʦ": "ts", "ʣ": "dz", "ʨ": "tɕ", "ʥ": "dʑ"}
)


def _plainer(text: str) -> str:
    return text.translate(_LOOKALIKES)


class SegmentNames:
    """Every token of a chart, with the marks that may stand between tokens."""

    def __init__(self, chart: FeatureChart) -> None:
        self._chart = chart
        self._members: dict[str, int] = {}
        names = [(name, index) for index, name in enumerate(chart.segments)]
        ipa = [(one, index) for index, several in enumerate(chart.ipa) for one in several]
        marked = not any(set(text[1:] or text) & STRESS_MARKS.keys() for text, _ in names + ipa)
        self._names = _readings(names, marked, digits=chart.find_feature("stress") is not None)
        self._ipa = _readings(ipa, marked, digits=False)
        self.tokens = self._ipa | self._names
        used = set("".join(self.tokens))
        stressed = any(
            max(reading[PRIMARY : SECONDARY + 1]) >= 0 for reading in self.tokens.values()
        )
        marks = BREAK_KINDS | (STRESS_MARKS | {"'": PRIMARY} if stressed else {})
        if used & set("’ʼ"):
            marks.pop("'", None)
        self.marks = {mark: kind for mark, kind in marks.items() if mark not in used}
        letters = "".join(self._names)
        self._any_case, self._lower_case = letters.isupper(), letters.islower()
        alike = defaultdict(set)
        for token, reading in self.tokens.items():
            alike[plain := _plainer(token)].add(reading)
            bare = plain.replace(NON_SYLLABIC, "")
            if len(bare) > 1 and all(map(is_syllabic, bare)):  # The diphthong ai is ai̯.
                alike[bare if bare != plain else plain + NON_SYLLABIC].add(reading)
        self._lookalikes = {token: one.pop() for token, one in alike.items() if len(one) == 1}

    def read(self, token: str) -> Reading | None:
        """Look a token up as typed, then without regard to case or lookalike characters."""
        return (
            self.tokens.get(token)
            or (self._names.get(token.upper()) if self._any_case else None)
            or self._lookalikes.get(_plainer(token))
            or (None if token.isascii() or token[0] in "ˈˌ" else self._as_sound(token))
        )

    def _as_sound(self, token: str) -> Reading | None:
        reading = self.read_sound(token, self._chart.convention.numbers)
        return None if reading == NOTHING else reading

    def read_sound(self, name: str, numbers: str | None) -> Reading:
        """Look an IPA segment up by its sound and tone, however the chart spells them."""
        _, bare, tone = take_apart(name)
        tones, value = self._sounds.get(sound_of(bare), {}), tone_value(tone, numbers)
        if all(tone_value(written, numbers) != value for written in tones):
            value = self._own_value(tone, numbers)
        slots = [-1, -1, -1]
        for written, segments in tones.items():
            for stress, index in segments if tone_value(written, numbers) == value else ():
                if slots[stress] >= 0 and not self._chart.is_ipa:
                    return NOTHING  # The chart tells two spellings apart, and this is neither.
                if slots[stress] < 0 or self._chart.segments[index] == name:
                    slots[stress] = index
        return _reading(bare + tone, slots)

    @cached_property
    def own_tones(self) -> set[str]:
        """The tones of the lexicon's vowels, as written; "" if one of them has none."""
        chart, known = self._chart, len(self._chart.segments) - self._chart.unseen
        tones = chart.prosody.tone[:known]
        tones = tones[chart.is_vowel[:known] | (tones > 0)]
        return {chart.prosody.tones[tone] for tone in tones.tolist()}

    def _own_value(self, tone: str, numbers: str | None) -> str:
        """Give the one tone of the chart that this can mean, or else its value as it stands.

        H and á give only a register, so they meet ˥ or ˦ halfway; ˥ and ˦ are two tones.
        """
        value = tone_value(tone, numbers)
        own = {written: tone_value(written, numbers) for written in self.own_tones}
        near = {other for other in own.values() if loosely(other) == loosely(value)}
        if not near and not self._chart.broad and registers(value):
            near = {
                other
                for written, other in own.items()
                if registers(other) == registers(value) and _is_pitch(written) != _is_pitch(tone)
            }
        return near.pop() if len(near) == 1 else value

    def misfit(self, name: str) -> str | None:
        """Say why a segment that the lexicon lacks is no new sound, but has its tone amiss."""
        own, numbers = self.own_tones, self._chart.convention.numbers
        _, bare, tone = take_apart(name)
        if self._chart.broad or not any(own) or not (tone or is_syllabic(bare)):
            return None
        listed = " ".join(sorted(own)).strip()
        if not tone and "" not in own:
            return (
                f"{name!r} has no tone, but every vowel of the lexicon has one; add one of {listed}"
            )
        are_names = all("#" in tone_value(one, numbers) for one in own if one)
        if tone and are_names and "#" not in tone_value(tone, numbers):
            return f"{name!r} has a pitch, but the lexicon only numbers its tones: use {listed}"
        return None

    @cached_property
    def _sounds(self) -> dict[Hashable, dict[str, list[tuple[int, int]]]]:
        """Each sound's tones as they are written, and for each the stresses and their segments."""
        sounds: dict[Hashable, dict[str, list[tuple[int, int]]]] = defaultdict(dict)
        for index, name in enumerate(self._chart.segments):
            stress, bare, tone = take_apart(name)
            if (sound := sound_of(bare)) is not None:
                sounds[sound].setdefault(tone, []).append((stress, index))
        return dict(sounds)

    def has(self, name: str) -> bool:
        return self.read_sound(name, self._chart.convention.numbers)[take_apart(name).stress] >= 0

    def lacks(self, token: str) -> bool:
        """Say whether a token in braces is good IPA that no segment answers to."""
        try:
            return not self.members(token)
        except InputError:
            return False

    def members(self, token: str) -> int:
        """Give the segments that a token in braces stands for.

        A vowel stands for all its stresses and tones, unless one is marked, and a tone for all
        that bear it. A sound that an IPA chart lacks stands for nothing.
        """
        if token not in self._members:
            self._members[token] = self._find_members(token)
        return self._members[token]

    def _find_members(self, token: str) -> int:
        chart, braces = self._chart, self._chart.convention.braces or "all"
        if braces == "all" and (found := self._in_any_prosody(token)):
            return found
        if token in chart.segments and braces == "exact":
            return 1 << chart.segments.index(token)
        stress = self.marks.get(token[0], PLAIN) if len(token) > 1 else PLAIN
        stress = stress if stress in (PRIMARY, SECONDARY) else PLAIN
        if reading := self.read(token[1:] if stress else token):
            segments = [reading[stress]] if stress else reading[: 3 if reading[3] else 1]
            if found := sum(1 << segment for segment in set(segments) if segment >= 0):
                return found
        if token in chart.segments:
            return 1 << chart.segments.index(token)
        if found := self.bearers(token):
            return found
        if chart.is_ipa and (compose(token) or is_tone(token) or token.startswith(BEARER)):
            return 0
        raise InputError(self._unknown(token))

    def _in_any_prosody(self, token: str) -> int:
        chart, prosody = self._chart, self._chart.prosody
        if token in chart.segments:
            index = chart.segments.index(token)
            chosen = prosody.bare == prosody.bare[index]
            if prosody.tone[index]:
                chosen &= prosody.tone == prosody.tone[index]
            if prosody.stress[index] or (token[-1] == "0" and not prosody.tone[index]):
                chosen &= prosody.stress == prosody.stress[index]
            if not chart.is_ipa:
                return as_sets(chosen[None])[0]
        stress, bare, tone = take_apart(token)
        sound = sound_of(bare)
        same = [name == bare for name in prosody.bare_names]
        if sound is not None and (chart.is_ipa or not (any(same) or bare.isascii())):
            same = [sound_of(name) == sound for name in prosody.bare_names]
        chosen = np.array(same)[prosody.bare] & ((prosody.stress == stress) | (not stress))
        return as_sets(chosen[None])[0] & (self.bearers(tone) if tone else -1)

    def bearers(self, tone: str) -> int:
        """Give the segments with a tone. H, M and L cover every pitch in their register."""
        prosody, numbers = self._chart.prosody, self._chart.convention.numbers
        if not is_tone(tone.strip("ꜜꜛ")) and BEARER not in tone and tone not in ("ꜜ", "ꜛ"):
            return 0
        values = [
            value if "ꜜ" in tone or "ꜛ" in tone else value.strip("ꜜꜛ◌") for value in prosody.values
        ]
        value = tone_value(tone, numbers)
        pitch = tone_value(tone, "pitches")
        tests: list[Callable[[str], bool]] = [
            lambda other: other == value,
            lambda other: loosely(other) == loosely(pitch),
        ]
        if tone.isascii() and tone.isalpha():
            tests = [lambda other: registers(other) == loosely(tone)]
        for test in tests:
            if any(fits := [bool(other) and test(other) for other in values]):
                return as_sets(np.array(fits)[prosody.tone][None])[0]
        return 0

    def are_plain(self, texts: list[str]) -> list[bool]:
        """Mark the words to cut at their `long_tokens`: unspaced, and in one notation only."""
        if self._ipa:
            return [" " not in text and not text.isascii() for text in texts]
        return [self._splits_alike and " " not in text for text in texts]

    @cached_property
    def _splits_alike(self) -> bool:
        """Say that no lookalike can also be split, as ts for t͡s can where there are t and s."""
        forms = {_plainer(token) for token in self.tokens} - self.tokens.keys()
        return not any(self._notations[0].split(form) for form in forms)

    @property
    def long_tokens(self) -> re.Pattern[str]:
        """Match the longest token of several characters in the usual notation."""
        return self._notations[bool(self._ipa)].long

    def respace(self, texts: list[str]) -> list[str | MaxentError]:
        """Rewrite each word with a space between tokens, or give an error that says why not."""
        results: list[str | MaxentError] = []
        for text in texts:
            text = text.lower() if self._lower_case and text.isupper() else text
            try:
                is_spaced = len(text.split(None, 1)) > 1
                results.append(self._check_spaced(text) if is_spaced else self._split(text))
            except InputError as error:
                results.append(error.with_traceback(None))
        failed = [row for row, result in enumerate(results) if not isinstance(result, str)]
        if failed and not self._ipa:
            # A chart of IPA segments has each tone on its vowel, wherever it was written.
            cut = cut_up([texts[row] for row in failed], Convention("segments"), strict=False)
            known = [bool(self.read(name.lstrip("".join(self.marks)))) for name in cut.names]
            dots, pluses = (cut.words.broken(kind).tolist() for kind in (SYLLABLE, MORPHEME))
            starts = cut.words.starts.tolist()
            for row, word, start in zip(failed, cut.words.tuples(), starts, strict=True):
                text = " ".join(
                    ". " * dots[at] + "+ " * pluses[at] + cut.names[one]
                    for at, one in enumerate(word, start)
                )
                used = set(texts[row]) & set(BREAK_KINDS) | set(text) & set(BREAK_KINDS)
                if word and all(known[one] for one in word) and used <= self.marks.keys():
                    results[row] = text
            for index, problem in cut.errors.items() if self._chart.prosody.tone.any() else ():
                results[failed[index]] = problem
        return results

    def _check_spaced(self, text: str) -> str:
        for match in re.finditer(f"[^\\s{re.escape(''.join(self.marks))}]+", text):
            if not self.read(match[0]):
                raise InputError(self._unknown(match[0]), excerpt=Excerpt(text, *match.span()))
        return text

    def _split(self, text: str) -> str:
        if self.read(text):
            return text
        names, ipa, lookalikes = self._notations
        as_ipa = ipa.split(text) if self._ipa else None
        as_names = None if as_ipa and not text.isascii() else names.split(text)
        if as_ipa and as_names and list(map(self.read, as_ipa)) != list(map(self.read, as_names)):
            raise InputError(
                f"{text!r} can be read as {' '.join(as_names)} or as IPA {' '.join(as_ipa)}; "
                "put spaces between its segments"
            )
        if tokens := as_ipa or as_names or lookalikes.split(text):
            return " ".join(tokens)
        # Blame the notation that gets furthest; capitals show that the word is not in IPA.
        tried = [ipa, names] if self._ipa and text == text.lower() else [names]
        at = max(notation.failure(text) for notation in tried)
        problem = self._unknown(text[at : at + 1])
        if self._ipa and text.isascii() and text.isalpha():
            problem = f"{problem} (the word was taken for sounds, not for ordinary spelling)"
        raise InputError(problem, excerpt=Excerpt(text, at, at + 1))

    @cached_property
    def _notations(self) -> tuple[_Notation, _Notation, _Notation]:
        def notation(readings: dict[str, Reading], fold: Callable[[str], str]) -> _Notation:
            return _Notation([*readings, *self.marks], fold)

        return (
            notation(self._names, str.upper if self._any_case else str),
            notation(self._ipa, str),
            notation(self._lookalikes, _plainer),
        )

    def _unknown(self, token: str) -> str:
        problem = f"unknown segment {token[:40]!r}"
        if self._chart.is_ipa:
            return f"{problem}; it is not one segment of the IPA, so correct it or put in a space"
        if near := near_name(token, self._chart.segments):
            return f"{problem}; did you mean {near!r}?"
        return f"{problem}; correct it, or add it to the feature chart"


def _is_pitch(tone: str) -> bool:
    return not tone.isupper() and BEARER not in tone


def _readings(spelled: list[tuple[str, int]], marked: bool, digits: bool) -> dict[str, Reading]:
    slots: dict[str, list[int]] = defaultdict(lambda: [-1, -1, -1])
    for text, segment in spelled:
        stress = STRESS_MARKS.get(text[0], PLAIN) if marked else PLAIN
        slots[text[1:] if stress else text][stress] = segment
    whole = set(slots)
    for text, segment in spelled if digits else []:
        if text[-1] in "012" and text[:-1] and text[:-1] not in whole:
            slots[text[:-1]][int(text[-1])] = segment
    return {token: _reading(token, three) for token, three in slots.items()}


def _reading(token: str, slots: list[int]) -> Reading:
    plain, main, second = slots
    return plain, main, second, max(main, second) >= 0 and (plain < 0 or token not in _REDUCED)


class _Notation:
    """Splits unspaced text, taking at each point the longest token that lets the rest be read."""

    def __init__(self, tokens: Collection[str], fold: Callable[[str], str]) -> None:
        self._tokens, self._fold = frozenset(tokens), fold
        self._characters = frozenset("".join(tokens))
        long = sorted((token for token in tokens if len(token) > 1), key=len, reverse=True)
        self._sizes = sorted({len(token) for token in tokens}, reverse=True)
        endings = defaultdict(list)
        for token in long:
            endings[token[0]].append(re.escape(token[1:]))
        choices = [f"{re.escape(first)}(?:{'|'.join(rest)})" for first, rest in endings.items()]
        self.long = re.compile(f"({'|'.join(choices) or '(?!)'})")
        self._greedy = re.compile("|".join([*choices, "."]), re.DOTALL).findall

    def split(self, text: str) -> list[str] | None:
        text = self._fold(text)
        if not self._characters.issuperset(text):
            return None
        tokens: list[str] = self._greedy(text)
        if self._tokens.issuperset(tokens):
            return tokens
        ends = {len(text): len(text)}  # Where a readable rest begins, and its first token's end.
        for start in reversed(range(len(text))):
            for end in (start + size for size in self._sizes):
                if end in ends and text[start:end] in self._tokens:
                    ends[start] = end
                    break
        if 0 not in ends:
            return None
        tokens, start = [], 0
        while start < len(text):
            tokens.append(text[start : ends[start]])
            start = ends[start]
        return tokens

    def failure(self, text: str) -> int:
        at = 0
        for token in self._greedy(self._fold(text)):
            if token not in self._tokens:
                break
            at += len(token)
        return min(at, len(text) - 1)
