"""The segments behind each class that a grammar names or uses."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass

from maxent.charts.features import indices
from maxent.errors import InputError
from maxent.grammar.model import Grammar

# Braces are matched so that a "[" among their segments opens nothing.
_MATRIX = re.compile(r"\{[^}]*\}|(\[[^\[\]]*\])")


@dataclass(frozen=True)
class Members:
    """A class's ``segments``, under "" or else the only place where they belong to it."""

    name: str
    definition: str
    segments: dict[str, str]


def class_members(grammar: Grammar) -> dict[str, list[Members]]:
    """List the named classes, the tiers, and the feature matrices that have no variable."""
    compiled = grammar.compiled
    matrices = []
    texts = [pattern for entry in grammar.entries for pattern in entry.patterns]
    for entry in grammar.entries:
        for values in entry.family.values():
            texts += [values] if isinstance(values, str) else values
    for matrix in dict.fromkeys(
        found for text in texts for found in _MATRIX.findall(text) if found
    ):
        with suppress(InputError):
            members = compiled.scope.parse_class(matrix)
            matrices.append(Members(matrix, "", _segments(grammar, members)))
    groups = {
        "Named classes": [
            Members(name, text, _segments(grammar, compiled.scope.classes[name]))
            for name, text in grammar.classes.items()
        ],
        "Tiers": [
            Members(name, tier.segments, _segments(grammar, compiled.tier_members[name]))
            for name, tier in grammar.tiers.items()
        ],
        "Feature matrices in the patterns": matrices,
    }
    return {title: listed for title, listed in groups.items() if listed}


def _segments(grammar: Grammar, members: int) -> dict[str, str]:
    alphabet, boundary = grammar.compiled.alphabet, grammar.compiled.scope.boundary
    places: dict[str, list[str]] = {"": [], "in onsets": [], "in codas": []}
    for segment in sorted(set(alphabet.segment_of[indices(members & ~boundary)].tolist())):
        onset, coda = members >> segment & 1, members >> int(alphabet.coda_of[segment]) & 1
        place = "" if onset and coda else "in onsets" if onset else "in codas"
        places[place].append(grammar.chart.segments[segment])
    places[""] += ["#"] * bool(members & boundary)
    return {place: " ".join(names) for place, names in places.items() if names}
