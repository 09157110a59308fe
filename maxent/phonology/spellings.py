"""The ways in which a chart's segments may be typed, and how one word splits into them.

A *token* is a spelling without its stress mark. What it stands for depends on the stress that the
word gives it: with the English chart ``æ`` is AE1 after ˈ, AE2 after ˌ, AE0 elsewhere in a word
that has marks, and any of the three in a word that has none.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cached_property

from maxent.errors import Excerpt, InputError, near_name
from maxent.phonology.features import FeatureChart

PLAIN, PRIMARY, SECONDARY = range(3)
# A segment for each of the three stresses (-1 if none), then whether the stress may be chosen.
Reading = tuple[int, int, int, bool]

_MARKS = {"ˈ": PRIMARY, "ˌ": SECONDARY}
_REDUCED = ("ə", "ɚ", "ər", "əɹ")  # Unstressed unless marked.
_BRACKETS = ("//", "[]")
_LOOKALIKES = str.maketrans(
    {"ɡ": "g", ":": "ː", "’": "'", "ʼ": "'", "\u0361": "", "\u035c": "", "\u032f": ""}
    | {"ʧ": "tʃ", "ʤ": "dʒ", "ʦ": "ts", "ʣ": "dz", "ʨ": "tɕ", "ʥ": "dʑ"}
)


def _plainer(text: str) -> str:
    return text.translate(_LOOKALIKES)


class Spellings:
    """Every token of a chart, with the marks that may stand between tokens."""

    def __init__(self, chart: FeatureChart) -> None:
        self._chart = chart
        names = [(name, index) for index, name in enumerate(chart.segments)]
        ipa = [(one, index) for index, several in enumerate(chart.ipa) for one in several]
        marked = not any(set(text[1:] or text) & _MARKS.keys() for text, _ in names + ipa)
        self._names = _readings(names, marked, digits=chart.find_feature("stress") is not None)
        self._ipa = _readings(ipa, marked, digits=False)
        self.tokens = self._ipa | self._names
        used = set("".join(self.tokens))
        stressed = any(
            max(reading[PRIMARY : SECONDARY + 1]) >= 0 for reading in self.tokens.values()
        )
        marks = {".": PLAIN} | (_MARKS | {"'": PRIMARY} if stressed else {})
        if used & set("’ʼ"):
            marks.pop("'", None)
        self.marks = {mark: stress for mark, stress in marks.items() if mark not in used}
        letters = "".join(self._names)
        self._any_case, self._lower_case = letters.isupper(), letters.islower()
        alike = defaultdict(set)
        for token, reading in self.tokens.items():
            alike[_plainer(token)].add(reading)
        self._lookalikes = {token: one.pop() for token, one in alike.items() if len(one) == 1}

    def read(self, token: str) -> Reading | None:
        """Look a token up as typed, then without regard to case or lookalike characters."""
        return (
            self.tokens.get(token)
            or (self._names.get(token.upper()) if self._any_case else None)
            or self._lookalikes.get(_plainer(token))
        )

    def members(self, token: str) -> int:
        """Give the segments that a token in braces stands for: ``IH`` is IH0, IH1 and IH2."""
        # The broad chart has stresses unasked, and a word must not escape {a} by taking one.
        if token in self._chart.segments and not self._chart.broad:
            return 1 << self._chart.segments.index(token)
        stress = self.marks.get(token[0]) if len(token) > 1 else None
        reading = self.read(token[1:] if stress else token)
        if reading:
            segments = [reading[stress]] if stress else reading[: 3 if reading[3] else 1]
            if found := sum(1 << segment for segment in set(segments) if segment >= 0):
                return found
        raise InputError(self._unknown(token))

    def respace(self, word: str) -> str:
        """Rewrite a word with a space between tokens, or raise an error that underlines why not."""
        text = word.strip()
        if text[:1] + text[-1:] in _BRACKETS and len(text) > 1 and text[0] not in self.tokens:
            text = text[1:-1].strip()
        if self._lower_case and text.isupper():
            text = text.lower()
        try:
            return self._split(text) if len(text.split(None, 1)) == 1 else self._check_spaced(text)
        except InputError:
            if self._ipa or text.isascii():
                raise
            from maxent.phonology.ipa import split_ipa

            # A chart cut from the IPA has each tone on its vowel, wherever it was written.
            segments = split_ipa(text)
            if not all(self.read(segment.lstrip("".join(self.marks))) for segment in segments):
                raise
            return " ".join(segments)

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
            problem = f"{problem} (words are typed as sounds, not in ordinary spelling)"
        raise InputError(problem, excerpt=Excerpt(text, at, at + 1))

    @cached_property
    def _notations(self) -> tuple[_Notation, _Notation, _Notation]:
        def notation(readings: dict[str, Reading], fold: Callable[[str], str]) -> _Notation:
            return _Notation([*readings, *self.marks], self._yielding(readings), fold)

        return (
            notation(self._names, str.upper if self._any_case else str),
            notation(self._ipa, str),
            notation(self._lookalikes, _plainer),
        )

    def _yielding(self, readings: dict[str, Reading]) -> dict[str, str]:
        """Find spellings such as ``ər``, whose consonant belongs to a vowel that follows."""
        vowels = {t for t, r in readings.items() if self._chart.vowels >> max(r[:3]) & 1}
        ahead = f"(?![{re.escape(''.join(sorted({token[0] for token in vowels})))}])"
        return {
            token: ahead
            for token in vowels & set(_REDUCED)
            if token[:-1] in vowels and token[-1] in readings
        }

    def _unknown(self, token: str) -> str:
        problem = f"unknown segment {token[:40]!r}"
        if self._chart.broad:
            return f"{problem}; if it is IPA, name it in a constraint or fit to words that have it"
        if near := near_name(token, self._chart.segments):
            return f"{problem}; did you mean {near!r}?"
        return f"{problem}; correct it, or add it to the feature chart"


def _readings(spelled: list[tuple[str, int]], marked: bool, digits: bool) -> dict[str, Reading]:
    slots: dict[str, list[int]] = defaultdict(lambda: [-1, -1, -1])
    for text, segment in spelled:
        stress = _MARKS.get(text[0], PLAIN) if marked else PLAIN
        slots[text[1:] if stress else text][stress] = segment
    whole = set(slots)
    for text, segment in spelled if digits else []:
        if text[-1] in "012" and text[:-1] and text[:-1] not in whole:
            slots[text[:-1]][int(text[-1])] = segment
    return {
        token: (a, b, c, max(b, c) >= 0 and (a < 0 or token not in _REDUCED))
        for token, (a, b, c) in slots.items()
    }


class _Notation:
    """Splits unspaced text, taking at each point the longest token that lets the rest be read."""

    def __init__(
        self, tokens: Collection[str], conditions: dict[str, str], fold: Callable[[str], str]
    ) -> None:
        self._tokens, self._fold = frozenset(tokens), fold
        self._characters = frozenset("".join(tokens))
        long = sorted((token for token in tokens if len(token) > 1), key=len, reverse=True)
        self._sizes = sorted({len(token) for token in tokens}, reverse=True)
        choices = [re.escape(token) + conditions.get(token, "") for token in long]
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
