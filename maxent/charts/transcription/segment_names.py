"""The ways in which a chart's segments may be typed.

A *token* is a spelling without its stress mark. What it stands for depends on the stress that the
word gives it: with the English chart ``æ`` is AE1 after ˈ, AE2 after ˌ, AE0 elsewhere in a word
that has marks, and any of the three in a word that has none.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cached_property

import numpy as np

from maxent.charts.features import FeatureChart, as_sets
from maxent.charts.ipa.composition import compose, is_syllabic, sound_of
from maxent.charts.ipa.lookalikes import TYPOGRAPHIC, lookalike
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
from maxent.errors import InputError, near_name

# A segment for each of the three stresses (-1 if none), then whether the stress may be chosen.
Reading = tuple[int, int, int, bool]
NOTHING: Reading = (-1, -1, -1, False)

_REDUCED = ("ə", "ɚ", "ər", "əɹ")  # Unstressed unless marked.
# An apostrophe may also be a stress mark, so it stays plain.
_PLAINER = str.maketrans(TYPOGRAPHIC | dict.fromkeys("'’ʼ", "'"))


def plainer(text: str) -> str:
    return text.translate(_PLAINER)


class SegmentNames:
    """A chart's tokens, from its ``names`` and its ``ipa`` column, and the marks between them."""

    def __init__(self, chart: FeatureChart) -> None:
        self._chart = chart
        self._members: dict[str, int] = {}
        names = [(name, index) for index, name in enumerate(chart.segments)]
        ipa = [(one, index) for index, several in enumerate(chart.ipa) for one in several]
        marked = not any(set(text[1:] or text) & STRESS_MARKS.keys() for text, _ in names + ipa)
        self.names = _readings(names, marked, digits=chart.find_feature("stress") is not None)
        self.ipa = _readings(ipa, marked, digits=False)
        self.tokens = self.ipa | self.names
        used = set("".join(self.tokens))
        stressed = any(
            max(reading[PRIMARY : SECONDARY + 1]) >= 0 for reading in self.tokens.values()
        )
        marks = BREAK_KINDS | (STRESS_MARKS | {"'": PRIMARY} if stressed else {})
        if used & set("’ʼ"):
            marks.pop("'", None)
        self.marks = {mark: kind for mark, kind in marks.items() if mark not in used}
        letters = "".join(self.names)
        self.any_case, self.lower_case = letters.isupper(), letters.islower()
        alike = defaultdict(set)
        for token, reading in self.tokens.items():
            alike[plain := plainer(token)].add(reading)
            bare = plain.replace(NON_SYLLABIC, "")
            if len(bare) > 1 and all(map(is_syllabic, bare)):  # The diphthong ai is ai̯.
                alike[bare if bare != plain else plain + NON_SYLLABIC].add(reading)
        self.lookalikes = {token: one.pop() for token, one in alike.items() if len(one) == 1}

    def read(self, token: str) -> Reading | None:
        """Look a token up as typed, then without regard to case or lookalike characters."""
        return (
            self.tokens.get(token)
            or (self.names.get(token.upper()) if self.any_case else None)
            or self.lookalikes.get(plainer(token))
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
            return f"has no tone, but every vowel of the lexicon has one; add one of {listed}"
        are_names = all("#" in tone_value(one, numbers) for one in own if one)
        if tone and are_names and "#" not in tone_value(tone, numbers):
            return f"has a pitch, but the lexicon only numbers its tones: use {listed}"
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
        raise InputError(self.unknown(token))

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

    def unknown(self, token: str) -> str:
        problem, guess = f"unknown segment {token[:40]!r}", lookalike(token)
        if self._chart.is_ipa and not (guess and compose(guess)):
            return f"{problem}; it is not one segment of the IPA, so correct it or put in a space"
        if guess and (self._chart.is_ipa or self.read(guess)):
            return f"{problem}; it is probably {guess}, so write that or recode it"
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
