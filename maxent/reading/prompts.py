"""Find the word in a question that is asked of many words.

"How good is blick?" and "How good is stin?" share the prompt "How good is …?". Each word and each
line of a text is tried as the gap, and the text takes the prompt that most others share.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from maxent.reading.cells import is_prose, letters
from maxent.reading.evidence import HALF

_FEWEST = 3  # Two instructions may well differ in one word.
_LONGEST = 1000  # A longer text is a page of instructions.
_MARKS = "\"“”„‘’'«»?!,.:;()*"
_WORD = re.compile(rf"[^\s{_MARKS}](?:\S*[^\s{_MARKS}])?")


def _gaps(text: str) -> Iterator[tuple[str, str]]:
    for match in (*re.finditer(".+", text), *_WORD.finditer(text)):
        prompt = " ".join(f"{text[: match.start()]}…{text[match.end() :]}".split())
        is_prompt = is_prose(prompt) or re.search(r"[^\W\d_]{4}.*[?:？]|^[A-Z]\w{3}.*…", prompt)
        if is_prompt and letters(match[0]) and not is_prose(match[0]):
            yield prompt, match[0]


def prompted(texts: Iterable[str]) -> dict[str, tuple[str, str]]:
    """Give the prompt and the word of each text that has them; none if bare words are the rule."""
    gaps = {text: dict(_gaps(text)) for text in set(texts) if len(text) < _LONGEST}
    uses = Counter(prompt for own in gaps.values() for prompt in own)
    most = max(uses.values(), default=0)
    if most < _FEWEST or most < sum(len(text.split()) == 1 for text in gaps):
        return {}
    best = {text: max(own, key=uses.__getitem__) for text, own in gaps.items() if own}
    return {text: (one, gaps[text][one]) for text, one in best.items() if uses[one] > HALF * most}
