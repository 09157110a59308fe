"""Turn a pattern that mentions syllables or morphemes into one over plain symbols.

Between two neighbours on a tier is a *gap*, which holds any breaks that fall there, beside
segments off the tier too. ``.`` and `` + `` in a pattern ask that the gap has such a break, or is
at the word's edge. *Within* a domain, no gap inside the match may have its break; *across* one,
some gap must.

Breaks are no symbols, but two neighbouring symbols show which stand between them. So the new
pattern reads every symbol, and each of its positions knows the old position last matched, the
breaks in the gap so far, and the kind of symbol just read.

Where words are not syllabified, a syllable begins with the one consonant before its vowel. The new
pattern then guesses each consonant's role. It reads back to a vowel or the word's edge, and one
symbol on, so that only the right guess survives.
"""

from __future__ import annotations

from functools import cache, reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from maxent.charts.features import as_sets, indices
from maxent.charts.syllables import Alphabet
from maxent.charts.words import MORPHEME, SYLLABLE
from maxent.engine.acceptors import reachable
from maxent.engine.positions import Positions
from maxent.errors import InputError, LimitError
from maxent.notation.expressions import Expression, PositionGraph
from maxent.notation.patterns import MAX_PATTERN_SIZE
from maxent.notation.tokens import INNER_EDGE, WORD_EDGE

_BEFORE, _AFTER = -1, -2  # In place of a position: the symbols that show the gaps around a match.
# The roles that may follow each: the boundary, a vowel, and an initial, onset or coda consonant.
_ROLES = {"#": "VI", "V": "#VOC", "I": "#VI", "O": "V", "C": "#OC"}


class _Kind(NamedTuple):
    """Symbols alike in the breaks that they can ``begin`` after, and ``end`` before."""

    symbols: int
    begin: int
    end: int
    role: str = ""  # Only where words are not syllabified.

    @property
    def is_guess(self) -> bool:
        return self.role not in "#V"


class _Node(NamedTuple):
    position: int
    kind: _Kind
    gap: int = 0
    crossed: bool = False
    skipped: bool = False  # The symbol is off the tier, and comes after the position's.


def _kinds(alphabet: Alphabet, breaks: int) -> list[_Kind]:
    if breaks & SYLLABLE and not alphabet.syllabified:
        *plain, boundary = _kinds(alphabet, breaks & MORPHEME)
        vowels = alphabet.symbols.vowels
        roles = {
            "V": (1, 1),
            "I": (0, 0),
            "O": (1, 0),
            "C": (0, 1),
        }  # May it begin one, or end one?
        return [
            _Kind(symbols, kind.begin | SYLLABLE * begins, kind.end | SYLLABLE * ends, role)
            for kind in plain
            for role, (begins, ends) in roles.items()
            if (symbols := kind.symbols & (vowels if role == "V" else ~vowels))
        ] + [boundary._replace(role="#")]
    begin = SYLLABLE * (alphabet.is_onset | alphabet.is_nucleus) | MORPHEME * alphabet.is_initial
    end = SYLLABLE * ~alphabet.is_onset | MORPHEME
    parts = np.column_stack([begin, end]) & breaks
    distinct = np.unique(parts, axis=0)
    sets = as_sets((parts == distinct[:, None]).all(axis=2))
    kinds = [_Kind(one, *part) for one, part in zip(sets, distinct.tolist(), strict=True)]
    return [*kinds, _Kind(1 << alphabet.size, WORD_EDGE, WORD_EDGE)]


def without_edges(
    pattern: Expression,
    alphabet: Alphabet,
    tier: int,
    *,
    within: int = 0,
    across: int = 0,
    whole: bool = False,
) -> tuple[PositionGraph, ...]:
    """Give patterns for the default tier whose violations add up to this one's on ``tier``.

    One has the matches that end in a class, and one those that end in an edge. A pattern for a
    ``whole`` word is not matched together with the symbols around it.
    """
    old = Positions()
    ends = sum(1 << position for position in old.add(pattern))
    asked = [symbols >> alphabet.size + 1 for symbols in old.symbols]
    is_edge = sum(1 << position for position, breaks in enumerate(asked) if breaks)
    kinds = _kinds(alphabet, reduce(or_, asked, within | across))
    tier |= 1 << alphabet.size

    @cache
    def beyond(position: int, gap: int) -> tuple[list[int], bool]:
        """Pass the edges that a gap has. Give the classes reached, and whether a match ended."""
        reached = old.first if position == _BEFORE else old.follow(1 << position)
        has = gap | (SYLLABLE | MORPHEME if gap & WORD_EDGE else INNER_EDGE * bool(gap & SYLLABLE))
        held = sum(1 << one for one in indices(is_edge) if has & asked[one])
        while fresh := old.follow(reached & held) & ~reached:
            reached |= fresh
        return indices(reached & ~is_edge), bool(reached & held & ends)

    def label(node: _Node) -> int:
        if node.skipped or node.position < 0:
            own = ~tier if node.skipped else tier if node.position == _AFTER else -1
            return node.kind.symbols & own
        return node.kind.symbols & old.symbols[node.position]

    def following(node: _Node) -> list[_Node]:
        found, inside = [], node.position != _BEFORE
        for kind in kinds if node.position != _AFTER else ():
            if kind.role not in _ROLES.get(node.kind.role, ""):
                continue
            if kind.is_guess and not inside:
                found.append(_Node(_BEFORE, kind))
            gap = node.gap | node.kind.end & kind.begin | (node.kind.end | kind.begin) & WORD_EDGE
            gap &= -1 if is_edge else ~WORD_EDGE
            classes, ended = beyond(node.position, gap)
            found.append(_Node(node.position, kind, gap, node.crossed, skipped=True))
            if not (inside and gap & within):
                crossed = node.crossed or bool(inside and gap & across)
                found += [_Node(one, kind, crossed=crossed) for one in classes]
            if ended and inside and not whole:
                found.append(_Node(_AFTER, kind, crossed=node.crossed))
        return list(filter(label, found))

    looks_back = bool(old.first & is_edge) or any(kind.is_guess for kind in kinds)
    starts = [*beyond(_BEFORE, 0)[0], *[_BEFORE] * (looks_back and not whole)]
    sure = [kind for kind in kinds if not kind.is_guess]
    first = [node for one in starts for kind in sure if label(node := _Node(one, kind))]
    nodes, rows = reachable(first, following, _check_size)
    arcs = {node: [nodes[one] for one in row] for node, row in zip(nodes, rows, strict=True)}

    networks = []
    complete = [node for node in nodes if not node.skipped and (node.crossed or not across)]
    endings = []
    for last in (
        [node for node in complete if node.position >= 0 and ends >> node.position & 1],
        [node for node in complete if node.position == _AFTER],
    ):
        endings.append({node for node in last if not node.kind.is_guess})
        endings.append(set() if whole else _confirmed(last, kinds, arcs, -2 - len(endings)))
    for ending in endings:
        bits = {node: 1 << number for number, node in enumerate(_leading_to(ending, arcs))}
        if ending:
            shown = [node for node in bits if node.position >= 0 and not node.skipped]
            sets = [sum(bits.get(node, 0) for node in some) for some in (first, ending, shown)]
            follows = tuple(sum(bits.get(one, 0) for one in arcs[node]) for node in bits)
            networks.append(PositionGraph(tuple(map(label, bits)), follows, *sets))
    if not networks:
        raise InputError(
            "no word can match this pattern with these edges; a match across a break needs two "
            "classes, and one within a syllable or morpheme can have its edges only at the ends"
        )
    return tuple(networks)


def _confirmed(
    last: list[_Node], kinds: list[_Kind], arcs: dict[_Node, list[_Node]], position: int
) -> set[_Node]:
    """Add to ``arcs``, at a ``position`` of their own, the symbols that bear out a last guess."""
    added = set()
    for node in (one for one in last if one.kind.is_guess):
        proofs = [_Node(position, kind) for kind in kinds if kind.role in _ROLES[node.kind.role]]
        arcs[node] += proofs
        arcs.update({proof: [] for proof in proofs})
        added.update(proofs)
    return added


def _check_size(nodes: int) -> None:
    if nodes > MAX_PATTERN_SIZE:
        raise LimitError(
            f"with its edges written out, the pattern is past the limit of "
            f"{MAX_PATTERN_SIZE:,} classes; use fewer variables or repeats"
        )


def _leading_to(last: set[_Node], arcs: dict[_Node, list[_Node]]) -> list[_Node]:
    """Keep, in their order, the nodes from which a match can be completed."""
    sources: dict[_Node, list[_Node]] = {node: [] for node in arcs}
    for node, targets in arcs.items():
        for target in targets:
            sources[target].append(node)
    useful = set(reachable(last, sources.__getitem__)[0])
    return [node for node in arcs if node in useful]
