"""The ways of writing a tone, and the one value that they share.

A tone's *value* is its pitch in Chao's levels, from 1 (lowest) to 5, so that á, a˦, a⁴ and aH all
have the value ``4``. A number that only names a tone, as in Pinyin's ``ma4``, has the value ``#4``.
"""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

PLAIN, PRIMARY, SECONDARY = range(3)
STRESS_MARKS = {"ˈ": PRIMARY, "ˌ": SECONDARY}
STEPS = "ꜜꜛ"
BEARER = "◌"
ACCENTS = {
    **{"\u030b": "5", "\u0301": "4", "\u0304": "3", "\u0300": "2", "\u030f": "1"},
    **{"\u030c": "24", "\u0302": "42", "\u1dc4": "34", "\u1dc5": "23", "\u1dc7": "43"},
    **{"\u1dc6": "32", "\u1dc8": "242", "\u1dc9": "424"},
}
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_BARS = "˩˨˧˦˥"
_REGISTERS = {"H": "4", "M": "3", "L": "2"}
_GLOTTAL = "ˀ"
_BREATHY = "\u0324"
_MAX_TARGETS = 3
_DIGITS = str.maketrans(SUPERSCRIPTS, "0123456789")
_LEVELS = str.maketrans(_BARS, "12345") | str.maketrans(_REGISTERS | ACCENTS) | _DIGITS

# A tone that is written apart from its vowel. Vietnamese dictionaries end ˨ˀ˩ with a ʔ.
TONE = (
    f"[{_BARS}]+(?:ˀ[{_BARS}]+(?:ʔ(?![^\\W{_BARS}]))?|[ˀ\u0330\u0324])?"
    f"|[{SUPERSCRIPTS}]+ˀ?|[0-9]+|[HML]{{1,3}}(?![A-Z])"
)
_IS_TONE = re.compile(TONE)
_FINAL_TONE = re.compile(f"(?<![A-Z])(?:{TONE})$")


class Parts(NamedTuple):
    """A segment's name taken apart: ``ˈá`` is PRIMARY, ``a`` and ``◌́``."""

    stress: int
    bare: str
    tone: str


def is_tone(text: str) -> bool:
    return bool(_IS_TONE.fullmatch(text))


@lru_cache(maxsize=8192)
def take_apart(name: str) -> Parts:
    """Split the stress and the tone off a name. A name that is nothing else is left whole."""
    rest = name.lstrip("".join(STRESS_MARKS) + STEPS)
    before = name.removesuffix(rest)
    stress = next((STRESS_MARKS[mark] for mark in before if mark in STRESS_MARKS), PLAIN)
    final = rest[len(rest.rstrip(STEPS)) :]
    rest = rest.removesuffix(final)
    written = match[0] if (match := _FINAL_TONE.search(rest)) else ""
    letters = unicodedata.normalize("NFD", rest.removesuffix(written))
    accents = "".join(mark for mark in letters if mark in ACCENTS)
    bare = unicodedata.normalize("NFC", "".join(one for one in letters if one not in ACCENTS))
    if not bare:
        return Parts(PLAIN, name, "")
    steps = "".join(mark for mark in before if mark in STEPS)
    bearer = BEARER if accents or (final and not written) else ""
    return Parts(stress, bare, steps + bearer + accents + written + final)


@lru_cache(maxsize=4096)
def tone_value(tone: str, numbers: str | None = None) -> str:
    """Give a written tone's value. ``numbers`` says if they are ``pitches`` or ``names``.

    Left unsaid, one plain digit is a name, and any other number from the digits 1 to 5 is a pitch.
    """
    core = tone.strip(STEPS)
    before, _, after = tone.partition(core) if core else (tone, "", "")
    core = core.removeprefix(BEARER).replace("\u0330", _GLOTTAL)
    levels = core.translate(_LEVELS).replace(_GLOTTAL, "").replace("ʔ", "")
    is_number = core.translate(_DIGITS).removesuffix(_GLOTTAL) == levels != ""
    by_default = numbers is None and len(core) == 1 and core.isascii()
    if is_number and (numbers == "names" or by_default or not set(levels) <= set("12345")):
        levels = f"#{levels}"
    elif not set(core).isdisjoint(ACCENTS):  # Both vowels of áí have the one tone.
        levels = _targets(levels)
    return before + levels + _GLOTTAL * (_GLOTTAL in core) + (BEARER + after if after else "")


def _targets(levels: str) -> str:
    return "".join(level for level, _ in groupby(levels))


def loosely(value: str) -> str:
    """Reduce a value to its pitch targets: ˥˥ is ˥ in a language that has only one of them."""
    return value if "#" in value else _targets(value)


def registers(value: str) -> str:
    """Write a pitch as H, M and L: ˥˩ and â are both HL, and ˨˩ is L."""
    return "" if "#" in value else _targets(value.translate(str.maketrans("12345", "LLMHH")))


def tone_features(value: str) -> dict[str, str] | None:
    """Describe a tone; None if it has over three targets. With no turn, the first is there too."""
    core = value.strip(STEPS).removesuffix(BEARER)
    values = {
        "downstep": value.startswith("ꜜ"),
        "upstep": value.startswith("ꜛ"),
        "step_after": BEARER in value,
    }
    if core:
        values |= {"tone": True, "tone_glottal": _GLOTTAL in core}
    if _BREATHY in core:
        values["breathy"] = True
    core = core.removesuffix(_GLOTTAL).removesuffix(_BREATHY)
    if core.startswith("#"):
        values[f"tone_{core[1:]}"] = True
    elif core:
        levels = [int(level) for level in _targets(core)]
        if len(levels) > _MAX_TARGETS:
            return None
        values["tone_rising"] = any(a < b for a, b in pairwise(levels))
        values["tone_falling"] = any(a > b for a, b in pairwise(levels))
        values["tone_held"] = len(levels) < len(core)
        turn = levels[1] if len(levels) == _MAX_TARGETS else levels[0]
        for target, level in (("tone", levels[0]), ("turn", turn), ("end", levels[-1])):
            values[f"{target}_high"] = level > 3
            values[f"{target}_low"] = level < 3
            values[f"{target}_extreme"] = level in (1, 5)
    return {feature: "+" if on else "-" for feature, on in values.items()}
