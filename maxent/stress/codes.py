"""Bailey's Syllable Priority Codes, as Heinz (2006) uses them.

``23..89/9R`` counts from the right (``R``). Its first term says: stress the first heavy syllable
from position 2 to the far edge (``9``). Its last term is the default: stress the far edge.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from maxent.errors import Excerpt, InputError, Location

WEIGHTS = "LHSX"
_NEAR = "12345"  # These digits count from the named edge, and 9, 8, 7, 6 from the other.
_TERM = re.compile(r"((?:[1-9]+\.\.)*[1-9]+)((?:@s|@w[1-4])*)")


@dataclass(frozen=True)
class Slot:
    """Syllables that may take primary stress.

    Positions count from 1 at the named edge, and from -1 at the opposite one.
    """

    first: int
    last: int
    weight: int = 0  # The lightest that will do, as an index into WEIGHTS.
    secondary: bool = False
    default: bool = False

    def covers(self, near: int, far: int) -> bool:
        """Test the syllable that is ``near`` from the named edge and ``far`` from the other."""
        if self.first != self.last:
            return near >= max(self.first, self.last) and far >= -min(self.first, self.last)
        own, other = (near, far) if self.first > 0 else (far, near)
        # A default that a short word lacks falls on the farthest syllable there is.
        return own == abs(self.first) or (self.default and other == 1 and own < abs(self.first))


@dataclass(frozen=True)
class Code:
    """Slots in order of preference. With none that is a default, a word may have no stress."""

    text: str
    from_right: bool
    slots: tuple[Slot, ...]
    weights: int


def looks_like_code(text: str) -> bool:
    return re.fullmatch(r"\d[\d./@sw\s…]*[LR]?", text.strip(), re.IGNORECASE) is not None


def parse_code(text: str, location: Location | None = None) -> Code:
    text = "".join(text.split()).replace("…", "..")  # Word processors make an ellipsis of dots.

    def error(message: str, start: int, end: int) -> InputError:
        return InputError(message, location, Excerpt(text, start, end))

    if not text.endswith(("L", "R", "l", "r")):
        raise error("a code ends in L or R, the edge to count from", len(text), len(text) + 1)
    *terms, default = text[:-1].lower().split("/")
    if len(terms) >= len(WEIGHTS):
        raise error(f"a code has at most {len(WEIGHTS)} terms, one for each weight", 0, len(text))
    slots: list[Slot] = []
    at = 0
    for index, term in enumerate(terms):
        match = _TERM.fullmatch(term)
        if not match or (spans := _spans(match[1])) is None:
            raise error(
                "a term lists positions, as in 12, 12..89 or 23..891, then perhaps @s or @w2; "
                "'..' joins one of 1 to 5 with one of 6 to 9",
                at,
                at + len(term),
            )
        named = re.search(r"@w(\d)", term)
        weight = int(named[1]) - 1 if named else len(terms) - index
        slots += [Slot(first, last, weight, "@s" in term) for first, last in spans]
        at += len(term) + 1
    if not re.fullmatch("[0-9]", default):
        raise error("the last term is the default: one position, or 0 for none", at, len(text) - 1)
    if default != "0":
        slots.append(Slot(_position(default), _position(default), default=True))
    weights = max([len(terms), *(slot.weight for slot in slots)]) + 1
    return Code(text, text[-1] in "Rr", tuple(slots), weights)


def _position(digit: str) -> int:
    return int(digit) if digit in _NEAR else int(digit) - 10


def _spans(digits: str) -> list[tuple[int, int]] | None:
    """Read ``23..891`` as the run from 2 to the far edge, then 1.

    The digits beside the dots only show the run: in a word of two syllables, ``23..89`` does not
    include position 1, although that is next to the far edge.
    """
    before, dots, after = digits.partition("..")
    left = [_position(digit) for digit in before]
    if not dots:
        return [(position, position) for position in left]
    right = [_position(digit) for digit in after if digit != "."]
    if ".." in after or (left[-1] > 0) == (right[0] > 0):
        return None
    step = 1 if left[-1] > 0 else -1
    first, last = left.pop(), right.pop(0)
    while left and left[-1] == first - step:
        first = left.pop()
    while right and right[0] == last + step:
        last = right.pop(0)
    return [*((p, p) for p in left), (first, last), *((p, p) for p in right)]
