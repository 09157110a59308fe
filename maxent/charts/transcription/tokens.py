"""Cut the text of IPA words into tokens: letters with their diacritics, tones and other marks."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from maxent.charts.convention import Convention
from maxent.charts.ipa.composition import compose, is_syllabic
from maxent.charts.ipa.lookalikes import SPELL_OUT
from maxent.charts.ipa.tables import NON_SYLLABIC, SYLLABIC, TIES, decompose, letters, modifiers
from maxent.charts.tones import STEPS, STRESS_MARKS, SUPERSCRIPTS, TONE, is_tone
from maxent.charts.transcription.marks import BREAK_KINDS, END, END_TOKEN, STEP

MARK_KINDS = {END_TOKEN: END, **STRESS_MARKS, **BREAK_KINDS, **dict.fromkeys(STEPS, STEP)}
# Marks that say nothing of a word's own sounds, or that only call a sound optional.
PASSED_OVER = "‿↗↘*⁽⁾()"
MACRON = "\u0304"  # A mid tone, or length in a language with no tones.

_ACCENT = "[\u0300-\u036f\u1dc0-\u1dff]"
_JOINER = "\u200d"  # Some dictionaries have it for a tie bar.
_TONE_SIGNS = f"˥˦˧˨˩{SUPERSCRIPTS}"
_CAPITAL = re.compile("(?<![^\0 ])[A-Z]")
_REWRITTEN = {
    **{"s\u030c": "ʃ", "z\u030c": "ʒ", "c\u030c": "t͡ʃ", "j\u030c": "d͡ʒ", "n\u0303": "ɲ"},
    **{"‖": ".", " | ": " . ", "#": "+", "_": "+", "↓": "ꜜ", "↑": "ꜛ"},
}


def _any(characters: str) -> str:
    return f"[{re.escape(characters)}]"


def prepared(text: str, convention: Convention) -> str:
    """Rewrite words, joined by END_TOKEN, so that each thing has one notation."""
    text = decompose(text)
    for typed, meant in _REWRITTEN.items():
        text = text.replace(typed, meant)
    if convention.apostrophe == "stress":
        text = text.replace("'", "ˈ").replace("’", "ˈ")
    if convention.capitals == "lower":
        text = _CAPITAL.sub(lambda match: match[0].lower(), text)
    if convention.tones == "none" and MACRON in text:
        long = f"({_any(letters('+syllabic'))}{_ACCENT}*){MACRON}({_ACCENT}*)ː?"
        text = re.sub(long, r"\1\2ː", text)
    if convention.y == "glide":
        text = text.replace("y", "j")
    if convention.numbers == "stress":
        numbered = _numbered_nucleus(convention.joined or ())
        text = numbered.sub(lambda match: ("", "ˈ", "ˌ")[int(match[2])] + match[1], text)
    if "⁻" in text:  # In ³⁵⁻⁵⁵ the second tone is the one that is said.
        text = re.sub(f"(?:[{SUPERSCRIPTS}] ?)+⁻ ?", "", text)
    if _JOINER in text:
        for kind in (_any(letters("+syllabic")), _any(letters("-syllabic"))):
            text = re.sub(f"{_JOINER}(?<={kind}.)(?={kind})", TIES[0], text)
        text = text.replace(_JOINER, "")
    return text


@lru_cache(maxsize=32)
def _numbered_nucleus(joined: tuple[str, ...]) -> re.Pattern[str]:
    """Match a nucleus with any coda, and then its digit of stress."""
    vowel, mark = _any(letters("+syllabic")), f"(?:{_ACCENT}|{_any(modifiers('◌{}'))})"
    units = sorted(filter(is_syllabic, joined), key=len, reverse=True)
    spaced = f"(?<![^\0 ])(?:{vowel}{mark}*)+(?=[012](?![^\0 ]))"
    tied = f"{vowel}(?!{NON_SYLLABIC})(?:{_ACCENT}*[{TIES}]{vowel})*"
    nucleus = "|".join([spaced, *units, tied, f".{SYLLABIC}"])
    coda = f"(?: ?{vowel}{NON_SYLLABIC}|{mark}| ?{_any(letters('-syllabic'))})*"
    return re.compile(f"((?:{nucleus}){coda}) ?([012])(?![0-9])")


@cache
def _repairs() -> list[tuple[re.Pattern[str], str]]:
    vowel, obstruent = _any(letters("+syllabic")), _any(letters("-sonorant"))
    consonant = _any(letters("-syllabic"))
    trailing = "".join(set(modifiers("◌{}")) - set(modifiers("{}◌")))
    return [
        (re.compile(pattern), replacement)
        for pattern, replacement in (
            (f" (?<=[{_TONE_SIGNS}] )(?=[{_TONE_SIGNS}])", ""),
            (f" +(?={_any(trailing)}|{_any(modifiers('◌{}'))}[ \0])", ""),
            (f"([ⁿᵐᵑᶮᶯᶬᶰᶢᵍᵏʰ]{_ACCENT}?)(?<=[\0 ].) (?={consonant})", r"\1"),
            (f"({vowel}{_ACCENT}*ː?)([ⁿᵐᵑᶮᶯᶬᶰᶢᵍᵏʰ]+{_ACCENT}?) (?={obstruent})", r"\1 \2"),
            (f"([ᵈᵇᵗ])(?<={vowel}.) (?={consonant})", r" \1"),
            (f" ([{_TONE_SIGNS}]+)ː", r"ː \1"),
            (f"([ⁿᵐᵑᶮᶯᶬᶰᶢᵍᵏ]{_ACCENT}?) (?={obstruent})", r" \1"),
        )
    ]


def respaced(text: str) -> str:
    """Mend what automatic spacing gets wrong: ``⁵ ¹`` for ⁵¹, ``k ʰ`` for kʰ, ``aᵐ b`` for a ᵐb."""
    text = END_TOKEN + text
    for pattern, replacement in _repairs():
        text = pattern.sub(replacement, text)
    return text[1:]


@cache
def between_spaces() -> re.Pattern[str]:
    """Match a token of a word that has spaces between its segments."""
    marks = re.escape("".join(MARK_KINDS))
    return re.compile(f"[^\\s{marks}{_TONE_SIGNS}0-9HML]+|{TONE}|\\S")


def spaces_of(text: str) -> str | None:
    """Tell by a word alone whether its spaces are between ``segments`` or ``syllables``."""
    single, voiced = map(all, zip(*map(_part, text.split() or [""]), strict=True))
    return None if single == voiced else "segments" if single else "syllables"


@lru_cache(maxsize=65536)
def _part(text: str) -> tuple[bool, bool]:
    """Say whether what stands between spaces could be one segment, and one syllable or more."""
    found = between_spaces().findall(prepared(text, Convention()))
    pieces = [one.lstrip("'") for one in found if one not in MARK_KINDS and not is_tone(one)]
    is_one = len(pieces) < 2 and all(map(compose, pieces))
    return is_one, not pieces or any(map(is_syllabic, pieces)) or any(map(is_tone, found))


@lru_cache(maxsize=32)
def by_letters(joined: tuple[str, ...]) -> re.Pattern[str]:
    """Match a letter, or ``joined`` or tied letters, with diacritics; or else any other token.

    Most tokens of one character are passed over, since `Numbering.cut` needs no match for them.
    """
    before = "".join(set(modifiers("{}◌")) - set(STRESS_MARKS))
    prefix, suffix, obstruent = _any(before), _any(modifiers("◌{}")), _any(letters("-sonorant"))
    tied = f"[{TIES}]{_ACCENT}*{_any(letters())}"

    def spellings(letter: str) -> str:
        return letter + "".join(chr(typed) for typed, one in SPELL_OUT.items() if one == letter)

    def head(syllabic: bool) -> str:
        units = sorted((one for one in joined if is_syllabic(one) == syllabic), key=len)[::-1]
        choices = [f"{_ACCENT}*".join(_any(spellings(one)) for one in unit) for unit in units]
        choices = [f"{choice}(?![{TIES}])" for choice in choices]
        return (
            f"(?:{'|'.join([*choices, _any(letters('+syllabic' if syllabic else '-syllabic'))])})"
        )

    alone = set(letters() + "".join(MARK_KINDS)) - {"!"}
    alone -= {typed for unit in joined for typed in spellings(unit[0])}
    # Some marks go on either side of a letter. Before an obstruent, ⁿ opens it, and so does the ʰ
    # after a vowel: a.ⁿda, a.ʰta.
    opening = f"[ⁿᵐᵑᶮᶯᶬᶰᶢᵍᵏ]{_ACCENT}?{obstruent}"
    single = f"{_any(''.join(alone))}(?![{re.escape(modifiers('◌{}'))}{_ACCENT[1:]})"
    token = (
        f"{TONE}|{_any(''.join(MARK_KINDS))}|\\s+"
        f"|ˀ?{head(True)}(?:{tied}|{_ACCENT}|(?!{opening}|ʰ{obstruent}){suffix})*"
        f"|(?:{prefix}{_ACCENT}?)*{head(False)}(?:{tied}|{_ACCENT}|(?!{opening}){suffix})*"
        f"|.{_ACCENT}*"
    )
    return re.compile(f"(?!{single})({token})", re.DOTALL)
