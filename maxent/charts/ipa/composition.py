"""Compose the feature values of any IPA segment.

No table could list every segment, so a row is built from parts: "kʷʼ" is the row of k, made
[+labial, +round] by ʷ and [+constricted, +ejective] by ʼ. A segment of several letters takes the
row of its head, and the other letters modify it:

    mb, ndʒ   prenasalized      kp, ŋm   doubly articulated    ts, kx   affricate
    tt, aa    long              kw, tj   kʷ, tʲ                ɡǀ, ŋǃ   click with accompaniment
    tr, tl    with a release    aɪ, i̯a   diphthong, with `offglide_` or `onglide_` features
"""

import unicodedata
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache

from maxent.charts.ipa.lookalikes import SPELL_OUT
from maxent.charts.ipa.tables import (
    NON_SYLLABIC,
    SYLLABIC,
    Row,
    decompose,
    has,
    letters,
    tables,
)
from maxent.charts.tones import take_apart, tone_features, tone_value

_STRESSES: tuple[Row, ...] = ({}, {"stress": "+", "main_stress": "+"}, {"stress": "+"})
_LAST_AS_MARK = {"w": "◌ʷ", "j": "◌ʲ", "ɥ": "◌ᶣ", "h": "◌ʰ", "ɦ": "◌ʱ", "ʔ": "◌ˀ"}
_ARTICULATORS = {
    "labial": ("labiodental",),
    "coronal": ("anterior", "distributed", "strident"),
    "dorsal": ("high", "low", "front", "back"),
}
# Marks that a letter or another mark can stand in for, so that the row alone must tell.
_REPLACEABLE = frozenset("ⁿᵐᵑᶮᶯᶬᶰᶢᵍᵏːʷʲᶣʰʱˀʼ˞ʳʴˡˠ\u0303\u0334")
_LOWERED = "◌\u031e"
# Dental, linguolabial, retroflex, raised, lowered and retracted.
_MOVING = frozenset("\u032a\u0346\u033c\u0322\u031d˔\u031e˕\u0320˗")
_MAX_LETTERS = 6  # The longest that can make sense is the like of ŋmɡbɾw.


@lru_cache(maxsize=16384)
def compose(segment: str, numbers: str | None = None, lowered: str | None = None) -> Row | None:
    """Give a segment's values, or None. A numbered tone adds a feature such as ``tone_4``.

    ``numbers`` and ``lowered`` are those of a `Convention`.
    """
    stress, bare, tone = take_apart(segment)
    spelled, marks, glides = _parse(bare)
    row = _join(spelled, glides)
    row = row and _modify(row, [mark for _, mark in marks])
    if not row or (stress and not has(row, "+syllabic")):
        return None
    if lowered == "consonantal" and row["lowered"] == "+":
        plain = (
            _modify(_join(spelled, glides) or row, [m for _, m in marks if m != _LOWERED]) or row
        )
        row = row | {feature: plain[feature] for feature in ("consonantal", "strident")}
    if not tone:
        return row | _STRESSES[stress]
    tonal = tone_features(tone_value(tone, numbers))
    if tonal is None or has(row, "-sonorant -syllabic"):
        return None
    return row | _STRESSES[stress] | tonal


@lru_cache(maxsize=16384)
def sound_of(bare: str) -> Hashable | None:
    """Give what all spellings of a sound share, such as kʷʰ, kʰʷ and kwʰ; None if it is none."""
    row = compose(bare)
    if row is None:
        return None
    spelled, marks, _ = _parse(bare)
    signs = "".join(row.values())
    if len(set(spelled)) > 1 and has(row, "+syllabic"):  # It matters which vowel has a mark.
        return signs, spelled, tuple(sorted(marks))
    own = frozenset(mark for _, mark in marks if _REPLACEABLE.isdisjoint(mark))
    return signs, own, "" if _vowels(spelled, set()) else _head(spelled, row)


def _head(spelled: str, row: Row) -> str:
    """Give a consonant's letters, less those that a mark could stand in for."""
    if has(row, "+click"):
        return ""
    if has(row, "+prenasalized"):
        spelled = spelled.lstrip(letters("+nasal"))
    if has(row, "+preglottalized") and spelled[1:]:
        spelled = spelled.removeprefix("ʔ")
    spelled = spelled[:1] + spelled[1:].rstrip("".join(_LAST_AS_MARK) + "l")
    return "".join(dict.fromkeys(spelled)).replace("tʂ", "ʈʂ").replace("dʐ", "ɖʐ")


def sign(row: Row, feature: str) -> str:
    """Look a feature up. Those of the numbered tones are in a row only where they are ``+``."""
    return row.get(feature, "-" if row["tone"] == "+" else "0")


def is_ipa_feature(feature: str) -> bool:
    return feature in tables().features or (feature[:5] == "tone_" and feature[5:].isdigit())


@lru_cache(maxsize=16384)
def chart_order(segment: str) -> tuple[int, int, str, int, str]:
    """Sort by the table's order of letters, simple forms first, then by stress and tone."""
    stress, bare, tone = take_apart(segment)
    spelled, order = _parse(bare)[0], list(tables().rows)
    folded = decompose(bare).translate(SPELL_OUT)
    place = order.index(spelled if spelled in order else spelled[0])
    return place, len(folded), folded, stress, tone_value(tone)


def ipa_rows(
    segments: Iterable[str] | None = None, numbers: str | None = None, lowered: str | None = None
) -> tuple[tuple[str, ...], dict[str, str]]:
    """Give the features, and each segment's ``+-0`` for them. What is no segment is left out.

    Without ``segments``, give every base segment, alone and with each common diacritic.
    """
    if segments is None:
        rows = dict(_common())
    else:
        found = {
            one: row for one in sorted(set(segments)) if (row := compose(one, numbers, lowered))
        }
        rows = {one: found[one] for one in sorted(found, key=chart_order)}
    features = tables().features
    features += tuple(sorted({name for row in rows.values() for name in row} - set(features)))
    if features == tables().features:
        return features, {segment: "".join(row.values()) for segment, row in rows.items()}
    return features, {one: "".join(sign(row, f) for f in features) for one, row in rows.items()}


def _common() -> Iterator[tuple[str, Row]]:
    rules = [rule for rule in tables().diacritics if rule.default_on]
    for base, row in tables().bases.items():
        yield base, row
        for rule in rules:
            if any((on | rule.attaches_to).items() <= row.items() for on in rule.default_on):
                segment = unicodedata.normalize("NFC", rule.marks[0].replace("◌", base))
                yield segment, row | rule.changes


def _parse(bare: str) -> tuple[str, list[tuple[int, str]], set[int]]:
    """Give the letters, each mark with its letter's number, and which letters are non-syllabic."""
    rows = tables().rows
    spelled = ""
    marks: list[tuple[int, str]] = []
    glides: set[int] = set()
    text = decompose(bare).translate(SPELL_OUT)
    is_complex = sum(character in rows for character in text) > 1
    for character in text:
        if character in rows:
            spelled += character
        elif not spelled and not (marks and unicodedata.combining(character)):
            marks.append((0, f"{character}◌"))
        elif is_complex and character == NON_SYLLABIC:
            glides.add(len(spelled) - 1)
        else:
            marks.append((max(0, len(spelled) - 1), f"◌{character}"))
    return spelled, marks, glides


@lru_cache(maxsize=16384)
def is_syllabic(segment: str) -> bool:
    """Tell a nucleus by its letters and marks, even if they cannot be composed."""
    spelled, marks, glides = _parse(segment)
    signs = {mark[1] for _, mark in marks}
    return SYLLABIC in signs or (NON_SYLLABIC not in signs and bool(_vowels(spelled, glides)))


def letters_of(segment: str) -> str:
    """Give a segment's letters in their usual forms, with the length marks between them."""
    rows, text = tables().rows, decompose(take_apart(segment).bare).translate(SPELL_OUT)
    return "".join(one for one in text if one in rows or one == "ː").rstrip("ː")


def plain_form(bare: str) -> tuple[str, Row | None]:
    """Give a segment's letters and values, less all that leaves its main place and manner alone."""
    spelled, marks, glides = _parse(bare)
    if not _vowels(spelled, glides):
        spelled = spelled[:1] + spelled[1:].rstrip("".join(_LAST_AS_MARK))
    row = _join(spelled, glides)
    # The t of t̪s speaks for the whole affricate, but that of t̪ʃ does not.
    first = 0 if row and has(row, "+anterior") else len(spelled) - 1
    moving = [mark for at, mark in marks if first <= at < len(spelled) and mark[1] in _MOVING]
    return spelled, row and _modify(row, moving)


def _vowels(spelled: str, glides: set[int]) -> list[int]:
    vowels = letters("+syllabic")
    return [i for i, letter in enumerate(spelled) if letter in vowels and i not in glides]


def _join(spelled: str, glides: set[int]) -> Row | None:
    """Compose the row of one or more letters, before any mark applies."""
    if not 0 < len(spelled) <= _MAX_LETTERS:
        return None
    if len(spelled) > 1 and (vowels := _vowels(spelled, glides)):
        return _join_vowels(spelled, vowels)
    return None if glides else _join_consonants(spelled)


def _join_vowels(spelled: str, vowels: list[int]) -> Row | None:
    rows = tables().rows
    if len(spelled) == len(vowels) == 2 and spelled[0] == spelled[1]:
        return rows[spelled[0]] | {"long": "+"}
    # The first vowel is the nucleus, but of three it is the middle one, except in the like of aɪə.
    nucleus = vowels[0]
    opens = [rows[letter]["high"] for letter in spelled[:2]] == ["+", "-"]
    if len(vowels) == 3 and (opens or spelled[-1] not in "əɚ"):
        nucleus = 1
    row = dict(rows[spelled[nucleus]])
    before, after = spelled[:nucleus], spelled[nucleus + 1 :]
    if after.endswith(("ɹ", "ɚ")):
        row["rhotic"] = "+"
        after = after.removesuffix("ɹ").replace("ɚ", "ə")
    if len(after) == 2 and after[1] == "ə":
        row["triphthong"], after = "+", after[0]
    for side, letter in (("onglide", before), ("offglide", after)):
        if not letter:
            continue
        if len(letter) > 1 or not has(rows[letter], "-consonantal +dorsal"):
            return None
        row |= {"diphthong": "+", side: "+"}
        row |= {f"{side}_{f}": value for f, value in rows[letter].items() if f"{side}_{f}" in row}
    if before and after:
        row["triphthong"] = "+"
    return row


def _join_consonants(spelled: str) -> Row | None:
    rows = tables().rows
    if spelled in rows:
        return rows[spelled]
    if spelled[-1] in _LAST_AS_MARK and spelled[-1] != spelled[-2]:
        head = _join_consonants(spelled[:-1])
        return head and _modify(head, [_LAST_AS_MARK[spelled[-1]]])
    return _join_first(spelled) or _join_release(spelled)


def _join_first(spelled: str) -> Row | None:
    """Let the first letter modify the rest."""
    cut = 2 if spelled.startswith("ŋm") else 1
    first, rest = tables().rows[spelled[:cut]], _join_consonants(spelled[cut:])
    if rest is None:
        return None
    if spelled[0] == spelled[1]:
        return rest | {"long": "+", "overlong": rest["long"]}
    if spelled[0] == "ʔ":
        return _modify(rest, ["ˀ◌"])
    if has(rest, "+click"):
        if has(first, "+nasal") and has(rest, "+voice -nasal"):
            return rest | {"prenasalized": "+"}
        if not has(first, "+dorsal -coronal -continuant"):
            return None
        return rest | {feature: first[feature] for feature in ("voice", "nasal", "high")}
    if has(first, "+nasal"):
        if has(rest, "+nasal"):
            return _add_articulator(rest, first)
        if has(rest, "-consonantal"):
            return None
        places = (one for one in ("labial", "dorsal") if (first[one], rest[one]) == ("+", "-"))
        own = () if has(first, "+coronal") else places  # The ɲ of ɲdʒ is at the affricate's place.
        return _modify(rest | {f"prenasal_{place}": "+" for place in own}, ["ⁿ◌"])
    if has(first, "+consonantal -delayed_release") and has(rest, "+consonantal -sonorant"):
        if has(rest, "-continuant"):
            return _add_articulator(rest, first)
        affricate = rest | {"continuant": "-", "voice": first["voice"]}
        if has(first, "-anterior -distributed") and not has(rest, "-anterior -distributed"):
            affricate["retroflex_closure"] = "+"
        return _add_articulator(affricate, first) or affricate
    return None


def _join_release(spelled: str) -> Row | None:
    """Let the last letter be the release of the rest: tr, tl, pm, ǃx, ǃq."""
    head, last = _join_consonants(spelled[:-1]), tables().rows[spelled[-1]]
    if head is None:
        return None
    if "+" in (last["rhotic"], last["trill"]) and has(head, "-sonorant"):
        return head | {"rhotic_release": "+", "trill": last["trill"], "tap": last["tap"]}
    if has(head, "-continuant -sonorant") and has(last, "+sonorant +consonantal"):
        released = _modify(head, ["◌ˡ" if has(last, "+lateral") else "◌ⁿ"])
        return released and (_add_articulator(released, last) or released)
    if has(head, "-continuant") and has(last, "+dorsal -coronal -sonorant"):
        if has(last, "+continuant"):
            return head | {"fricated_release": "+"}
        return head | {"oral_release": "+", "high": last["high"]} if has(head, "+click") else None
    return None


def _add_articulator(row: Row, other: Row) -> Row | None:
    """Give a row the other's place as well as its own; None if that adds no articulator."""
    added = {
        feature: other[feature]
        for articulator, dependents in _ARTICULATORS.items()
        if other[articulator] == "+" and row[articulator] == "-"
        for feature in (articulator, *dependents)
    }
    return row | added | {"double_closure": "+"} if added else None


def _modify(row: Row, marks: list[str]) -> Row | None:
    """Apply marks to a row; None if one is unknown or cannot attach."""
    unused = set(marks)
    for rule in tables().diacritics if marks else ():
        if not unused.isdisjoint(rule.marks) and rule.attaches_to.items() <= row.items():
            row = row | rule.changes
            unused.difference_update(rule.marks)
    if unused:
        return None
    return row | {"overlong": "+"} if marks.count("◌ː") > 1 else row
