"""What is counted as one thing: a segment, a bundle of feature values, or a class."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from maxent.arrays import Ints, numbered
from maxent.charts.classes import matrix
from maxent.charts.words import Words
from maxent.errors import InputError, Option
from maxent.lexical.survey import Survey

BY_SEGMENT = "segment"
NOTHING = "∅"
Features = str | Sequence[str]
Classes = Mapping[str, str] | Sequence[str]


@dataclass(frozen=True, eq=False)
class Categories:
    """The ``names`` of the categories in the chart's order, and each item's number in ``codes``."""

    names: tuple[str, ...]
    codes: Ints

    @classmethod
    def of(cls, labels: Sequence[str]) -> Categories:
        return cls(tuple(dict.fromkeys(labels)), numbered(labels))

    def at(self, items: Ints) -> Categories:
        """Give the categories of these items, without those that none of them has."""
        codes = self.codes[items]
        used = np.bincount(codes, minlength=len(self.names)) > 0
        names = tuple(self.names[code] for code in np.flatnonzero(used).tolist())
        return Categories(names, (np.cumsum(used) - 1)[codes])

    def of_runs(self, runs: Words) -> Categories:
        """Make each distinct run of segments a category, shortest first."""
        distinct, codes = distinct_runs(Words(self.codes[runs.symbols], runs.lengths))
        return Categories(tuple(self.spell(run) for run in distinct), codes)

    def spell(self, run: Sequence[int]) -> str:
        return " ".join(self.names[code] for code in run) or NOTHING


def distinct_runs(runs: Words) -> tuple[list[tuple[int, ...]], Ints]:
    """List the distinct runs by length and then in order, and number each run by that list."""
    codes, found = np.zeros(len(runs), np.intp), 0
    examples = [np.empty(0, np.intp)]
    base = int(runs.symbols.max(initial=0)) + 1
    for size in np.flatnonzero(np.bincount(runs.lengths)).tolist():
        rows = np.flatnonzero(runs.lengths == size)
        first, own = np.zeros(1, np.intp), np.zeros(len(rows), np.intp)
        for place in range(size):
            keys = own * base + runs.symbols[runs.starts[rows] + place]
            _, first, own = np.unique(keys, return_index=True, return_inverse=True)
        codes[rows] = found + own
        found += len(first)
        examples.append(rows[first])
    return runs.take(np.concatenate(examples)).tuples(), codes


def categorise(
    survey: Survey,
    by: Features = BY_SEGMENT,
    vowels_by: Features | None = None,
    classes: Classes = (),
) -> Categories:
    """Put each segment in the class that has it, or else with those that share its values.

    A segment in no class, and with no value for any of the features, stands for itself.
    """
    chart, labels = survey.chart, list(survey.names)
    features = _features(survey, by)
    for_vowels = features if vowels_by is None else _features(survey, vowels_by)
    for segment, row in enumerate(chart.rows):
        own = for_vowels if chart.vowels >> segment & 1 else features
        if values := tuple(row[i] + chart.features[i] for i in own if row[i] != "0"):
            labels[segment] = matrix(values)
    listed = [classes] if isinstance(classes, str) else classes
    named = listed if isinstance(listed, Mapping) else {text: text for text in listed}
    homes: dict[int, str] = {}
    for name, text in named.items():
        segment_of = survey.scope.alphabet.segment_of
        members = survey.members(text)[:-1]
        if not members.any() or (members[segment_of] != members).any():
            raise InputError(f"the class {text} must be made of whole segments, without rhyme or #")
        for segment in np.flatnonzero(members[: len(labels)]).tolist():
            if homes.setdefault(segment, name) != name:
                raise InputError(
                    f"{chart.segments[segment]!r} is in both {homes[segment]} and {name}; "
                    'take it out of one, as in "[+labial] - {w}"'
                )
            labels[segment] = name
    return Categories.of(labels)


def _features(survey: Survey, by: Features) -> list[int]:
    chart = survey.chart
    names = [name.strip() for name in (by.split(",") if isinstance(by, str) else by)]
    if names == [BY_SEGMENT]:
        return []
    if not chart.features:
        raise InputError(("counting by feature needs a chart; give one with ", Option("features")))
    return list(dict.fromkeys(chart.features.index(chart.feature(name)) for name in names))
