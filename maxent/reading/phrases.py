"""The entries of a lexicon that are several words."""

from __future__ import annotations

import re
from collections.abc import Sequence

from maxent.reading.cells import has_vowel, is_spaced, letters, share
from maxent.reading.evidence import MOST, SLIPS
from maxent.reading.plan import Plan

_TONE = re.compile("[˥-˩⁰-⁹¹²³1-9]")


def phrase_rows(words: Sequence[str], spellings: Sequence[str] | None) -> list[int]:
    """Index the entries of several words. If there are spellings, theirs must show it too."""
    rows = range(len(words))
    if spellings is not None:
        rows = [row for row in rows if " " in spellings[row] or "-" in spellings[row]]  # type: ignore[assignment]
    return [row for row in rows if " " in words[row] and _is_phrase(words[row])]


def _is_phrase(word: str) -> bool:
    parts = word.split()
    whole = [part for part in parts if has_vowel(part)]
    if len(whole) < 2 or is_spaced(word) or all(map(_TONE.search, whole)):
        return False
    return any(letters(part) > 1 for part in whole) and not {".", "+"} & set(parts)


def with_phrases(words: Sequence[str], spellings: Sequence[str] | None, plan: Plan) -> Plan:
    if plan.phrases is not None:
        return plan
    if share(lambda word: " " in word, words) > MOST / (1 if spellings else 2):
        return plan.found("spaces part this list's segments or syllables", phrases="keep")
    count = len(phrase_rows(words, spellings))
    if spellings and plan.unreadable == "skip" and count > SLIPS / 2 * len(words):
        return plan.found(f"{count:,} are too many to lose", phrases="split")
    return plan.found(f"there are {count:,}", phrases="drop")


def word_by_word(
    words: Sequence[str], spellings: Sequence[str], rows: Sequence[int]
) -> list[tuple[int, str, str]]:
    """List rows, words and spellings. A phrase gives those of its words that the list lacks."""
    seen, phrases = {word.strip("/[]") for word in words}, set(rows)
    entries = []
    for row, (word, spelling) in enumerate(zip(words, spellings, strict=True)):
        if row not in phrases:
            entries.append((row, word, spelling))
            continue
        parts, names = word.strip("/[] ").split(), spelling.split()
        for place, part in enumerate(parts):
            if part not in seen and has_vowel(part):
                seen.add(part)
                entries.append((row, part, names[place] if len(names) == len(parts) else spelling))
    return entries
