"""Split IPA transcriptions, and compose feature values for their segments.

No table could list every segment, so a row is built from parts. `features/ipa.tsv` has the base
segments and `features/rules/ipa-diacritics.tsv` says what each mark changes: "kʷʼ" is the row of
k, made [+labial, +round] by ʷ and [+constricted, +ejective] by ʼ.

In the table of diacritics, ◌ shows which side of the letter a mark is written on. Rules apply from
the top, whatever the order of the marks, and each mark takes the first rule whose `attaches_to`
fits. `pitch` is a tone in Chao's levels, from 1 (lowest) to 5. `default_on` picks the base segments
that carry the rule's first mark in the default inventory.

A segment of several letters takes the row of its head, and the other letters modify it:

    mb, ndʒ   prenasalized      kp, ŋm   doubly articulated    ts, kx   affricate
    tt, aa    long              kw, tj   kʷ, tʲ                ɡǀ, ŋǃ   click with accompaniment
    aɪ, i̯a    diphthong, whose glide is described by the `offglide_` or `onglide_` features

A tone has up to three targets, described by the `tone_`, `turn_` and `end_` features.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby, pairwise

from maxent.bundled import bundled_path

_Row = dict[str, str]

_TIES = "\u0361\u035c"
_SYLLABIC = "\u0329\u030d"
_NON_SYLLABIC = "\u032f\u0311"
_TONE_LETTERS = "˥˦˧˨˩⁵⁴³²¹"
# Written before the syllable, but borne by its nucleus.
_SYLLABLE_MARKS = "ˈˌꜜꜛ"

# Segments that differ only by these are one segment.
_LOOKALIKES = {"g": "ɡ", ":": "ː", "'": "ʼ", "’": "ʼ"} | dict.fromkeys(_TIES, "")
_LIGATURES = {"ʦ": "ts", "ʣ": "dz", "ʧ": "tʃ", "ʤ": "dʒ", "ʨ": "tɕ", "ʥ": "dʑ"}
# Other ways to write a letter or mark, among them Greek epsilon and the turned e.
_VARIANTS = {"ɫ": "lˠ", "ˁ": "ˤ", "\u03b5": "ɛ", "\u01dd": "ə", "!": "ǃ", "|": "ǀ"}
_FOLD = str.maketrans(_LOOKALIKES | _LIGATURES)
_SPELL_OUT = str.maketrans(_LOOKALIKES | _LIGATURES | _VARIANTS)

_SECOND_ARTICULATIONS = {"w": "◌ʷ", "j": "◌ʲ", "ɥ": "◌ᶣ"}
_ARTICULATORS = {
    "labial": ("labiodental",),
    "coronal": ("anterior", "distributed", "strident"),
    "dorsal": ("high", "low", "front", "back"),
}


@dataclass(frozen=True)
class _Diacritic:
    marks: tuple[str, ...]
    attaches_to: _Row
    changes: _Row
    pitch: str
    default_on: _Row | None


@dataclass(frozen=True)
class _Chart:
    features: tuple[str, ...]
    bases: dict[str, _Row]
    diacritics: tuple[_Diacritic, ...]
    # Letters without a tie bar -> their row, and their place in the chart.
    rows: dict[str, _Row]
    order: dict[str, int]
    # Mark, with its ◌ -> the Chao levels of its tone, or nothing.
    pitches: dict[str, str]


def split_ipa(word: str) -> list[str]:
    """Split one transcription into NFC segments, each as the user spelt it.

    In a spaced word each token is a segment; otherwise only a tie bar joins two letters. A stress
    mark moves to the next syllabic segment and a tone letter to the previous one, so "ˈpan˥" gives
    p, ˈa˥, n. Syllable dots and enclosing slashes or brackets are dropped. Nothing raises: an
    unknown character, or a mark with nothing to bear it, comes back as an item of its own.
    """
    text = _decompose(word).strip()
    if len(text) > 1 and text[0] + text[-1] in ("//", "[]"):
        text = text[1:-1]
    tokens = text.split()
    if len(tokens) > 1:
        tokens = [token.replace(".", "") for token in tokens]
    else:
        tokens = [token for token in _segment_pattern().findall(text.strip()) if token != "."]

    segments: list[str] = []
    waiting = ""
    nucleus: int | None = None
    for token in tokens:
        unmarked = token.lstrip(_SYLLABLE_MARKS)
        waiting += token.removesuffix(unmarked)
        body = unmarked.rstrip(_TONE_LETTERS)
        tone = unmarked.removeprefix(body)
        if _is_syllabic(body):
            nucleus, body, waiting = len(segments), waiting + body, ""
        if body:
            segments.append(body)
        if nucleus is not None:
            segments[nucleus] += tone
        elif tone:
            segments.append(tone)
    return [unicodedata.normalize("NFC", segment) for segment in (*segments, *waiting)]


def ipa_rows(segments: Iterable[str] | None = None) -> tuple[tuple[str, ...], dict[str, str]]:
    """Return the feature names, and for each segment one of `+-0` per feature, in chart order.

    Segments that cannot be composed are left out. Of those that differ only by lookalikes (g and
    ɡ, : and ː, ' and ʼ, a ligature, a tie bar or none), the first in sorted order is kept. Other
    notations for one sound, such as á and a˦, are all kept and have equal rows.

    Without `segments`, return every base segment, alone and with each common diacritic.
    """
    chart = _chart()
    if segments is None:
        return chart.features, {name: "".join(row.values()) for name, row in _inventory()}
    spellings: dict[str, str] = {}
    for segment in sorted(set(segments)):
        spellings.setdefault(_decompose(segment).translate(_FOLD), segment)
    found = []
    for folded, segment in spellings.items():
        letters, marks, glides = _parse(segment)
        if (row := _join(letters, glides)) and (row := _modify(row, marks)):
            position = chart.order.get(letters, chart.order[letters[0]])
            found.append((position, len(folded), folded, segment, "".join(row.values())))
    return chart.features, {segment: values for *_, segment, values in sorted(found)}


def _read(name: str) -> list[list[str]]:
    text = bundled_path("features", name).read_text(encoding="utf-8")
    return [line.split("\t") for line in text.splitlines()]


def _values(description: str) -> _Row:
    return {value[1:]: value[0] for value in description.split() if value != "any"}


@cache
def _chart() -> _Chart:
    (_, *features), *lines = _read("ipa.tsv")
    bases = {segment: dict(zip(features, values, strict=True)) for segment, *values in lines}
    diacritics = tuple(
        _Diacritic(
            marks=tuple(marks.split()),
            attaches_to=_values(attaches_to),
            changes=_values(changes),
            pitch="" if pitch == "none" else pitch,
            default_on=None if default_on == "none" else _values(default_on),
        )
        for marks, _, attaches_to, changes, pitch, default_on in _read("rules/ipa-diacritics.tsv")[
            1:
        ]
    )
    rows = {segment.translate(_FOLD): row for segment, row in bases.items()}
    return _Chart(
        features=tuple(features),
        bases=bases,
        diacritics=diacritics,
        rows=rows,
        order={letters: position for position, letters in enumerate(rows)},
        pitches={mark: rule.pitch for rule in diacritics for mark in rule.marks},
    )


def _has(row: _Row, values: _Row) -> bool:
    return values.items() <= row.items()


def _is(row: _Row, description: str) -> bool:
    return _has(row, _values(description))


def _inventory() -> Iterator[tuple[str, _Row]]:
    chart = _chart()
    common = [(rule, rule.default_on) for rule in chart.diacritics if rule.default_on is not None]
    for base, row in chart.bases.items():
        yield base, row
        for rule, default_on in common:
            if _has(row, default_on) and _has(row, rule.attaches_to):
                segment = unicodedata.normalize("NFC", rule.marks[0].replace("◌", base))
                yield segment, row | rule.changes


def _decompose(text: str) -> str:
    """Separate letters from their marks. The cedilla of ç is part of the letter."""
    return unicodedata.normalize("NFD", text).replace("c\u0327", "ç")


@cache
def _letters(description: str) -> str:
    """List the characters, variants included, that spell a base segment with these values."""
    rows = _chart().rows
    return "".join(
        character
        for character in (*rows, *_LOOKALIKES, *_LIGATURES, *_VARIANTS)
        if len(character) == 1
        and (row := rows.get(character.translate(_SPELL_OUT)[:1]))
        and _is(row, description)
    )


@cache
def _segment_pattern() -> re.Pattern[str]:
    """Match one segment of an unspaced word, or else one character with its accents."""
    marks = _chart().pitches
    before = {mark[0] for mark in marks if mark[1] == "◌"} - set(_SYLLABLE_MARKS)
    after = {mark[1] for mark in marks if mark[0] == "◌"} - set(_TONE_LETTERS)
    after |= {typed for typed in (*_LOOKALIKES, *_VARIANTS) if typed.translate(_SPELL_OUT) in after}
    letter, vowel, consonant, obstruent, prefix, suffix = (
        f"[{re.escape(''.join(sorted(characters)))}]"
        for characters in (
            _letters("any"),
            _letters("+syllabic"),
            _letters("-syllabic"),
            _letters("-sonorant"),
            before,
            after,
        )
    )
    accent = "[\u0300-\u036f\u1dc0-\u1dff]"
    tied = f"[{_TIES}]{accent}*{letter}"
    # Some marks go on either side of a letter. After a vowel, ʰ and ⁿ open a following obstruent
    # (a.ʰta, a.ⁿda); after a consonant they are its release.
    return re.compile(
        f"{vowel}(?:{tied}|{accent}|(?![ʰⁿᵐᵑ]{obstruent}){suffix})*"
        f"|{prefix}*{consonant}(?:{tied}|{accent}|(?![ᵐᵑ]{obstruent}){suffix})*"
        f"|.{accent}*"
    )


def _parse(segment: str) -> tuple[str, list[str], set[int]]:
    """Return a segment's letters, its marks, and which of several letters are non-syllabic."""
    rows = _chart().rows
    letters = ""
    marks: list[str] = []
    glides: set[int] = set()
    text = _decompose(segment).translate(_SPELL_OUT)
    is_complex = sum(character in rows for character in text) > 1
    for character in text:
        if character in rows:
            letters += character
        elif not letters:
            marks.append(f"{character}◌")
        elif is_complex and character in _NON_SYLLABIC:
            glides.add(len(letters) - 1)
        else:
            marks.append(f"◌{character}")
    return letters, marks, glides


@lru_cache(maxsize=4096)
def _is_syllabic(segment: str) -> bool:
    letters, marks, glides = _parse(segment)
    if any(mark[1] in _SYLLABIC + _NON_SYLLABIC for mark in marks):
        return any(mark[1] in _SYLLABIC for mark in marks)
    return bool(_vowels(letters, glides))


def _vowels(letters: str, glides: set[int]) -> list[int]:
    vowels = _letters("+syllabic")
    return [i for i, letter in enumerate(letters) if letter in vowels and i not in glides]


def _join(letters: str, glides: set[int]) -> _Row | None:
    """Compose the row of one or more letters, before any mark applies."""
    if not letters:
        return None
    if len(letters) > 1 and (vowels := _vowels(letters, glides)):
        return _join_vowels(letters, vowels)
    return None if glides else _join_consonants(letters)


def _join_vowels(letters: str, vowels: list[int]) -> _Row | None:
    rows = _chart().rows
    if len(letters) == len(vowels) == 2 and letters[0] == letters[1]:
        return rows[letters[0]] | {"long": "+"}
    # The first vowel is the nucleus, except in a triphthong that opens and closes, such as iau.
    nucleus = vowels[0]
    if len(vowels) == 3 and [rows[letter]["high"] for letter in letters[:2]] == ["+", "-"]:
        nucleus = 1
    row = dict(rows[letters[nucleus]])
    before, after = letters[:nucleus], letters[nucleus + 1 :]
    if after.endswith(("ɹ", "ɚ")):
        row["rhotic"] = "+"
        after = after.removesuffix("ɹ").replace("ɚ", "ə")
    if len(after) == 2 and after[1] == "ə":
        row["triphthong"], after = "+", after[0]
    for side, letter in (("onglide", before), ("offglide", after)):
        if not letter:
            continue
        if len(letter) > 1 or not _is(rows[letter], "-consonantal +dorsal"):
            return None
        row |= {"diphthong": "+", side: "+"}
        row |= {f"{side}_{f}": value for f, value in rows[letter].items() if f"{side}_{f}" in row}
    if before and after:
        row["triphthong"] = "+"
    return row


def _join_consonants(letters: str) -> _Row | None:
    rows = _chart().rows
    if letters in rows:
        return rows[letters]
    if len(letters) > 5:  # The longest that can make sense is the like of ŋmɡbw.
        return None
    if letters[-1] in _SECOND_ARTICULATIONS and letters[-1] != letters[-2]:
        head = _join_consonants(letters[:-1])
        return head and _modify(head, [_SECOND_ARTICULATIONS[letters[-1]]])
    cut = 2 if letters.startswith("ŋm") else 1
    first, rest = rows[letters[:cut]], _join_consonants(letters[cut:])
    if rest is None:
        return None
    if letters[0] == letters[1]:
        return rest | {"long": "+", "overlong": rest["long"]}
    if _is(rest, "+click"):
        if not _is(first, "+dorsal -coronal -continuant"):
            return None
        return rest | {feature: first[feature] for feature in ("voice", "nasal", "high")}
    if _is(first, "+nasal"):
        if _is(rest, "+nasal"):
            return _add_articulator(rest, first)
        # The nasal takes its place from what follows, so md would be mistaken for nd.
        misplaced = _is(first, "+labial") and _is(rest, "-labial")
        return None if misplaced else _modify(rest, ["ⁿ◌"])
    if _is(first, "+consonantal -delayed_release") and _is(rest, "+consonantal -sonorant"):
        if _is(rest, "-continuant"):
            return _add_articulator(rest, first)
        affricate = rest | {"continuant": "-", "voice": first["voice"]}
        return _add_articulator(affricate, first) or affricate
    return None


def _add_articulator(row: _Row, other: _Row) -> _Row | None:
    """Give a row the other's place as well as its own; None if that adds no articulator."""
    added = {
        feature: other[feature]
        for articulator, dependents in _ARTICULATORS.items()
        if other[articulator] == "+" and row[articulator] == "-"
        for feature in (articulator, *dependents)
    }
    return row | added | {"double_closure": "+"} if added else None


def _modify(row: _Row, marks: list[str]) -> _Row | None:
    """Apply marks to a row; None if one is unknown or cannot attach."""
    chart = _chart()
    unused = set(marks)
    for rule in chart.diacritics:
        if not unused.isdisjoint(rule.marks) and _has(row, rule.attaches_to):
            row = row | rule.changes
            unused.difference_update(rule.marks)
    if unused:
        return None
    if marks.count("◌ː") > 1:
        row = row | {"overlong": "+"}
    levels = [int(level) for level, _ in groupby("".join(chart.pitches[mark] for mark in marks))]
    if len(levels) > 3:
        return None
    return row | _tone(levels) if levels else row


def _tone(levels: list[int]) -> _Row:
    """Describe one to three pitch targets. A tone with no turn has its first target there too."""
    values = {
        "tone_rising": any(a < b for a, b in pairwise(levels)),
        "tone_falling": any(a > b for a, b in pairwise(levels)),
    }
    turn = levels[1] if len(levels) == 3 else levels[0]
    for target, level in (("tone", levels[0]), ("turn", turn), ("end", levels[-1])):
        values[f"{target}_high"] = level > 3
        values[f"{target}_low"] = level < 3
        values[f"{target}_extreme"] = level in (1, 5)
    return {feature: "+" if value else "-" for feature, value in values.items()}
