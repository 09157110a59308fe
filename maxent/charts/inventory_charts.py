"""Lay a language's segments out as a handbook does, in a consonant chart and a vowel chart."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import pandas as pd

from maxent.charts.features import FeatureChart
from maxent.charts.ipa.cells import (
    BACKNESSES,
    HEIGHTS,
    MANNERS,
    PLACES,
    PLACING_FEATURES,
    Cell,
    cell_of,
)
from maxent.charts.ipa.composition import compose, is_syllabic
from maxent.charts.ipa.tables import has
from maxent.charts.tones import take_apart

_KINDS = ("other consonants", "syllabic consonants", "diphthongs", "other vowels", "other segments")


def inventory_charts(
    chart: FeatureChart, segments: Iterable[int]
) -> tuple[pd.DataFrame, pd.DataFrame, list[tuple[str, str]]]:
    """Give the consonant chart, the vowel chart, and the segments that are in neither, by kind.

    Only a segment whose IPA is known has a cell. A name in somebody's own chart is no guide, since
    ``y``, ``c`` and ``j`` stand for many sounds.
    """
    found = list(_placed(chart, segments))
    cells = [(name, where) for name, where in found if isinstance(where, Cell)]
    cells.sort(key=lambda one: one[1].second)
    others = [(kind, " ".join(name for name, own in found if own == kind)) for kind in _KINDS]
    return (
        _table(cells, "manner", MANNERS, PLACES),
        _table(cells, "height", HEIGHTS, BACKNESSES),
        [(kind, names) for kind, names in others if names],
    )


def _placed(chart: FeatureChart, segments: Iterable[int]) -> Iterator[tuple[str, Cell | str]]:
    """Name a vowel once for all its stresses and tones, unless they differ, as AH0 and AH1 do."""
    forms: dict[str, dict[str, Cell | str]] = defaultdict(dict)
    for segment in sorted(segments):
        bare = chart.prosody.bare_names[chart.prosody.bare[segment]]
        forms[bare][chart.segments[segment]] = _where(chart, segment)
    for bare, own in forms.items():
        places = set(own.values())
        yield from own.items() if len(places) > 1 else [(bare, places.pop())]


def _where(chart: FeatureChart, segment: int) -> Cell | str:
    """Give a segment's cell, or else its kind."""
    name = chart.segments[segment]
    spellings = [name] if chart.is_ipa else chart.ipa[segment] if chart.ipa else ()
    spelling = take_apart(spellings[0]).bare if spellings else ""
    row, is_vowel = compose(spelling), bool(chart.is_vowel[segment])
    if not chart.vowels:
        if not row:
            return "other segments"
        is_vowel = is_syllabic(spelling)
    if row and is_vowel == has(row, "+syllabic") and not _is_redefined(chart, segment):
        if cell := cell_of(spelling):
            return cell
        if is_vowel and has(row, "+diphthong"):
            return "diphthongs"
        if is_vowel and has(row, "+consonantal"):
            return "syllabic consonants"
    return "other vowels" if is_vowel else "other consonants"


def _is_redefined(chart: FeatureChart, segment: int) -> bool:
    """Say if the grammar has given a segment another place or manner than its letter's."""
    if not chart.changes:
        return False
    original = chart.unchanged
    before = dict(zip(original.features, original.rows[segment], strict=True))
    values = zip(chart.features, chart.rows[segment], strict=True)
    return any(name in PLACING_FEATURES and before.get(name, now) != now for name, now in values)


def _table(
    cells: Sequence[tuple[str, Cell]], heading: str, rows: Sequence[str], columns: Sequence[str]
) -> pd.DataFrame:
    """Leave out the rows and columns that are empty."""
    names: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name, cell in cells:
        names[cell.row, cell.column].append(name)
    rows = [row for row in rows if any(names[row, column] for column in columns)]
    columns = [column for column in columns if any(names[row, column] for row in rows)]
    lines = [[row, *(" ".join(names[row, column]) for column in columns)] for row in rows]
    return pd.DataFrame(lines, columns=[heading, *columns])
