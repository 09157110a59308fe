"""Widen the broad ``ipa`` chart to what a grammar names, and cut it down to a lexicon."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from maxent.errors import InputError
from maxent.phonology.features import FeatureChart
from maxent.phonology.ipa import ipa_rows, split_ipa
from maxent.phonology.transcription import transcriber_of


def including(chart: FeatureChart, segments: Iterable[str]) -> FeatureChart:
    """Add to a broad chart those of these segments that it lacks and the IPA can compose."""
    spellings = transcriber_of(chart).spellings
    _, added = ipa_rows({one for one in segments if not spellings.read(one.lstrip("ˈˌ"))})
    return replace(chart, segments=(*chart.segments, *added), rows=(*chart.rows, *added.values()))


def cut_to(chart: FeatureChart, words: Iterable[str]) -> FeatureChart:
    """Cut a broad chart down to the segments of ``words``. Any other is returned whole."""
    if not chart.broad:
        return chart
    features, rows = ipa_rows({segment for word in set(words) for segment in split_ipa(word)})
    if not rows:
        raise InputError("no word is in IPA; give the chart that the words are written in")
    used = [i for i in range(len(features)) if any(row[i] != "0" for row in rows.values())]
    values = tuple("".join(row[i] for i in used) for row in rows.values())
    return FeatureChart(tuple(rows), tuple(features[i] for i in used), values)
