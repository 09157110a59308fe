"""Point at a fault in a word as it was typed, however the word was rewritten on its way in."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from maxent.charts.ipa.lookalikes import TYPOGRAPHIC
from maxent.errors import Excerpt, InputError
from maxent.files.text import normalise

_QUOTED = 40  # The most characters that a message quotes.


class Fault(NamedTuple):
    """A rewritten word in ``pieces``, the bad one's ``place``, and a message that quotes it."""

    pieces: Sequence[str]
    place: int
    problem: Callable[[str], str]

    @classmethod
    def at(cls, text: str, start: int, end: int, problem: Callable[[str], str]) -> Fault:
        return cls((text[:start], text[start:end], text[end:]), 1, problem)

    def error(self, typed: str) -> InputError:
        typed, gap = normalise(typed).strip(), " " * (" " in typed)
        pieces = [normalise(one).strip() for one in self.pieces]
        before = "".join(one + gap for one in pieces[: self.place] if one)
        text = before + gap.join(filter(None, pieces[self.place :]))
        start, end = _as_typed(typed, text, len(before), len(before) + len(pieces[self.place]))
        problem = self.problem(typed[start:end][:_QUOTED])
        return InputError(problem, None, Excerpt(typed, start, end))


def _as_typed(typed: str, text: str, start: int, end: int) -> tuple[int, int]:
    """Find what became ``text[start:end]``, by lining the two words up."""
    piece = text[start:end]
    if piece and typed.count(piece) == text.count(piece):  # It was left alone, as is usual.
        start = len(typed) - len(typed.split(piece, text.count(piece, 0, start) + 1)[-1])
        return start - len(piece), start
    (ours, sources), (theirs, places) = _plain(text), _plain(typed)
    found: list[int] = []
    for _, first, last, low, high in SequenceMatcher(None, ours, theirs).get_opcodes():
        for at in (at for at in range(first, last) if start <= sources[at] < end):
            found += [places[low + at - first]] if last - first == high - low else places[low:high]
    found = [at for at in found if typed[at] in piece or typed[at] not in " .ˈˌ"]
    return (found[0], found[-1] + 1) if found else (0, len(typed))


def _plain(text: str) -> tuple[list[str], list[int]]:
    """Give characters with no regard to case or font, and the place that each came from."""
    forms = [TYPOGRAPHIC.get(one) or one.lower() for one in text]
    return [*"".join(forms)], [at for at, form in enumerate(forms) for _ in form]
