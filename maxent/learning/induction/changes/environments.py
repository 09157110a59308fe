"""What may stand on one side of a change. To teach the search a new shape, add a row."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from maxent.arrays import Bools, Ints
from maxent.charts.features import membership
from maxent.learning.induction.changes.sites import Sites
from maxent.learning.induction.statements.vocabulary import Named, Vocabulary, indefinite

LEFT, RIGHT = range(2)
NEIGHBOUR, NEAREST_VOWEL, OUTERMOST_VOWEL = "neighbour", "nearest vowel", "outermost vowel"
_OF_BOTH_KINDS = (
    ("voice", "+", "voiced"),
    ("sonorant", "+", "sonorant"),
    ("continuant", "+", "continuant"),
    ("consonantal", "-", "non-consonantal"),
    ("nasal", "+", "nasal"),
    ("front", "+", "front"),
    ("round", "+", "rounded"),
)
_OF_ANY_VOWEL = re.compile(r"the (previous|next) vowel is \{\}")


@dataclass(frozen=True)
class Shape:
    """``items`` run outwards from the change, and ``terms`` is their cost beside that of X.

    X is any class, Y one of vowels and Z one of consonants; W is a Z or the word's edge. C is a
    consonant, V a vowel, S any segment, and K a consonant or the word's edge. A change may copy
    the X or Y of a ``source``.
    """

    items: str
    terms: float
    left: str
    right: str
    source: str | None = None


SHAPES = (
    Shape("", 0, "", ""),
    Shape("#", 0.8, "at the start of a word", "at the end of a word"),
    Shape("+", 1, "at the start of a morpheme", "at the end of a morpheme"),
    Shape(
        "K",
        1.3,
        "after a consonant or at the start of a word",
        "before a consonant or at the end of a word",
    ),
    Shape("X", 0, "after {}", "before {}", NEIGHBOUR),
    Shape(
        "+ X",
        0.4,
        "after {} that ends the previous morpheme",
        "before {} that begins the next morpheme",
        NEIGHBOUR,
    ),
    Shape("X #", 0.8, "after {} that begins the word", "before {} that ends the word", NEIGHBOUR),
    Shape(
        "X +", 0.9, "after {} that begins a morpheme", "before {} that ends a morpheme", NEIGHBOUR
    ),
    Shape("X V", 1, "after {} that follows a vowel", "before {} that precedes a vowel", NEIGHBOUR),
    Shape(
        "X C",
        1,
        "after {} that follows a consonant",
        "before {} that precedes a consonant",
        NEIGHBOUR,
    ),
    Shape(
        "X K", 1.2, "after {} that follows no vowel", "before {} that precedes no vowel", NEIGHBOUR
    ),
    Shape("C X", 1.2, "after a consonant that follows {}", "before a consonant that precedes {}"),
    Shape("W", 1, "after {} or at the start of a word", "before {} or at the end of a word"),
    Shape(
        "C W",
        1.8,
        "after a consonant that follows {} or begins the word",
        "before a consonant that precedes {} or ends the word",
    ),
    Shape("V X", 1.2, "after a vowel that follows {}", "before a vowel that precedes {}"),
    Shape(
        "X C K",
        2,
        "after {} that follows a consonant with no vowel before it",
        "before {} that precedes a consonant with no vowel after it",
    ),
    Shape(
        "X V #",
        2,
        "after {} that follows a word's initial vowel",
        "before {} that precedes a word's final vowel",
    ),
    Shape("C* Y", 0.5, "when the previous vowel is {}", "when the next vowel is {}", NEAREST_VOWEL),
    Shape(
        "C C* Y",
        1,
        "after a consonant when the previous vowel is {}",
        "before a consonant when the next vowel is {}",
        NEAREST_VOWEL,
    ),
    Shape(
        "C* + C* Y",
        0.7,
        "when the previous vowel is {} in an earlier morpheme",
        "when the next vowel is {} in a later morpheme",
        NEAREST_VOWEL,
    ),
    Shape(
        "S* + C* Y",
        0.9,
        "when an earlier morpheme's last vowel is {}",
        "when a later morpheme's first vowel is {}",
    ),
    Shape(
        "S* Y C* #",
        1.2,
        "when the word's first vowel is {} and comes earlier",
        "when the word's last vowel is {} and comes later",
        OUTERMOST_VOWEL,
    ),
    Shape(
        "V* Z",
        1.2,
        "when the previous consonant is {}",
        "when the next consonant is {}",
    ),
    Shape("S* X", 1.3, "anywhere after {}", "anywhere before {}"),
    Shape("S* + S", 1, "after the first morpheme", "before the last morpheme"),
    Shape("C* #", 1.5, "with no vowel earlier in the word", "with no vowel later in the word"),
    Shape(
        "C* V C* #",
        2,
        "with just one vowel earlier in the word",
        "with just one vowel later in the word",
    ),
    Shape(
        "C* V C* V",
        2,
        "with two or more vowels earlier in the word",
        "with two or more vowels later in the word",
    ),
    Shape(
        "X S* V S* V",
        2.2,
        "after {} with two or more vowels before it",
        "before {} with two or more vowels after it",
    ),
)


@dataclass(frozen=True)
class Environment:
    """A shape on one ``side``, with the class that fills it."""

    shape: Shape
    side: int
    filler: Named | None

    @property
    def terms(self) -> float:
        return self.shape.terms + (self.filler.terms if self.filler else 0)

    @property
    def phrase(self) -> str:
        template = self.shape.right if self.side == RIGHT else self.shape.left
        if self.filler and self.filler.phrase == "vowel":
            template = _OF_ANY_VOWEL.sub(r"there is a \1 vowel", template)
        return template.format(indefinite(self.filler.phrase) if self.filler else "")

    @property
    def label(self) -> str:
        items = self.shape.items.replace("*", "₀").split()[:: 1 if self.side == RIGHT else -1]
        own = self.filler.label if self.filler else ""
        return "".join(
            own if one in "XYZ" else f"({own}|#)" if one == "W" else one for one in items
        )

    def text(self, vocabulary: Vocabulary) -> str:
        consonant, vowel = (one.text for one in vocabulary.kinds)
        own = grouped(self.filler.text) if self.filler else ""
        texts = {
            "C": consonant,
            "V": vowel,
            "S": "[]",
            "K": f"({consonant} | #)",
            "X": own,
            "Y": own,
            "Z": own,
            "W": f"({own} | #)",
        }
        items = [texts.get(one[0], one[0]) + one[1:] for one in self.shape.items.split()]
        return " ".join(items if self.side == RIGHT else items[::-1])


def grouped(text: str) -> str:
    return f"({text})" if " & " in text or " - " in text else text


def _of_both_kinds(vocabulary: Vocabulary) -> Iterator[Named]:
    """Give classes that join consonants and vowels, as in "after a continuant segment"."""
    for name, sign, adjective in _OF_BOTH_KINDS:
        if own := vocabulary.feature(name):
            members = vocabulary.chart.valued[sign + own]
            yield Named(members, f"[{sign}{own}]", f"{adjective} segment", 1.6, (own,))


class Side:
    """Every environment on one side, cheapest first. ``holds`` is shaped (sites, environments)."""

    def __init__(self, sites: Sites, vocabulary: Vocabulary, side: int) -> None:
        way, self._size = (1 if side == RIGHT else -1), sites.nothing
        self._items, self._breaks = sites.items[::way], sites.breaks[::way]
        self._gaps = sites.right if side == RIGHT else len(sites.items) - sites.left
        consonant, vowel = (one.members for one in vocabulary.kinds)
        edge = 1 << self._size
        self._fixed = {"C": consonant, "V": vowel, "S": edge - 1, "#": edge, "K": consonant | edge}
        consonants, vowels = vocabulary.classes
        self._fillers = {
            "X": [*consonants, *vowels, *_of_both_kinds(vocabulary)],
            "Y": vowels,
            "Z": consonants,
            "W": consonants,
        }
        found, rows = [], []
        for shape in SHAPES:
            fillers = next((v for k, v in self._fillers.items() if k in shape.items), None)
            if fillers != [] and (sites.has_morphemes or "+" not in shape.items):
                named = [Environment(shape, side, one) for one in fillers or ()]
                found += named or [Environment(shape, side, None)]
                rows.append(self._matches(shape, [one.members for one in fillers or ()]))
        holds = np.vstack(rows)
        packed = np.packbits(holds, axis=1)
        distinct: dict[tuple[bytes, str | None], int] = {}
        for at in sorted(
            np.flatnonzero(packed.any(axis=1)).tolist(), key=lambda at: found[at].terms
        ):
            distinct.setdefault((packed[at].tobytes(), found[at].shape.source), at)
        self.environments = [found[at] for at in distinct.values()]
        self.holds: Bools = np.ascontiguousarray(holds[list(distinct.values())].T)
        self.terms = np.array([one.terms for one in self.environments])

    def _matches(self, shape: Shape, fillers: list[int]) -> Bools:
        """Mark the sites at which a shape holds, with a row for each class that fills it."""
        gaps = np.ones((1, len(self._breaks)), bool)
        for item in shape.items.split()[::-1]:
            if item == "+":
                gaps = gaps & self._breaks
                continue
            classes = fillers if item in self._fillers else [self._fixed[item[0]]]
            if item == "W":
                classes = [one | self._fixed["#"] for one in classes]
            inside = membership(classes, self._size + 2)[:, self._items]
            if item.endswith("*"):
                while (fresh := inside & gaps[:, 1:] & ~gaps[:, :-1]).any():
                    gaps[:, :-1] |= fresh
            else:
                gaps = np.pad(inside & gaps[:, 1:], ((0, 0), (0, 1)))
        return gaps[:, self._gaps]

    @cached_property
    def sources(self) -> dict[str, tuple[Ints, Bools]]:
        """For each source, its segment at each site (or -1), and the environments that name it."""
        found = {}
        for shape in SHAPES:
            if shape.source and shape.source not in found:
                kind = self._fixed["V" if "Y" in shape.items else "S"]
                marks = self._matches(shape, [kind & 1 << one for one in range(self._size)])
                naming = np.array([one.shape.source == shape.source for one in self.environments])
                found[shape.source] = np.where(marks.any(axis=0), marks.argmax(axis=0), -1), naming
        return found
