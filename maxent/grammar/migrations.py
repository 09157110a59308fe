"""Say in the present format what an older grammar file meant, so that its scores stay."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from dataclasses import replace

from maxent.charts.convention import Convention
from maxent.charts.feature_changes import Changes, changed
from maxent.charts.features import FeatureChart
from maxent.charts.ipa.composition import compose, ipa_rows, letters_of
from maxent.charts.ipa.tables import decompose, has
from maxent.charts.tones import take_apart
from maxent.charts.transcription.transcriber import transcriber_of
from maxent.errors import Located, location_of
from maxent.grammar.entries import Entry
from maxent.notation.tokens import tighten_repeats

logger = logging.getLogger(__name__)


def chart_from_format_2(chart: FeatureChart, weighted: bool) -> FeatureChart:
    """Keep β̞ and its like consonantal, in a grammar on the IPA that has scores to keep."""
    if not chart.is_ipa or (chart.broad and not weighted):
        return chart
    return replace(chart, stated=chart.stated.over(Convention(lowered="consonantal")))


def chart_from_format_1(chart: FeatureChart, named: frozenset[str], weighted: bool) -> FeatureChart:
    """Keep the meaning of braces, and for a weighted grammar the ``ipa`` chart as it then was.

    A grammar on ``ipa`` with no weight had no scores, and takes the present chart.
    """
    if chart.is_ipa and not (weighted and chart.broad):
        return chart
    stated = replace(chart.stated, braces="stresses" if chart.broad else "exact")
    if _braced(chart, named) == _braced(replace(chart, stated=stated), named):
        stated = chart.stated
    if not chart.broad:
        return replace(chart, stated=stated)
    # Letters were joined only for a segment that the grammar itself brought to the chart.
    common = {letters_of(one) for one in ipa_rows()[1]}
    joined = tuple(one for one in chart.convention.joined or () if one not in common)
    stated = replace(stated, apostrophe="ejective", joined=joined)
    changes: Changes = tuple(
        (target, values)
        for target, values in _old_values(named)
        if chart.needed.intersection(value[1:] for value in values.split())
    )
    return changed(replace(chart, stated=stated), changes)


def entry_from_format_1(entry: Entry) -> Entry:
    """Keep ``A +`` a repeat. It is now the edge of a morpheme."""
    patterns = [Located.at(tighten_repeats(one), location_of(one)) for one in entry.patterns]
    if patterns == list(entry.patterns) or entry.within or entry.across:
        return entry
    logger.warning(
        "%s: in a file of format 1 this + repeats the item before it; for the edge of a morpheme, "
        "write 'format: 2'",
        location_of(entry.patterns[0]),
    )
    return replace(entry, patterns=tuple(patterns))


def _braced(chart: FeatureChart, named: frozenset[str]) -> list[int]:
    segment_names = transcriber_of(chart).segment_names
    return [segment_names.members(one) for one in sorted(named) if one in chart.segments]


def _old_values(named: frozenset[str]) -> Iterator[tuple[str, str]]:
    yield "[+central, +low, -reduced]", "-back"  # a
    yield "[+rhotic, +distributed, -anterior]", "+anterior -distributed"  # ɹ
    for name in sorted(named):
        row, text = compose(name), decompose(take_apart(name).bare)
        if row is None:
            continue
        if has(row, "+offglide") and letters_of(name).endswith("a"):
            yield name, "-offglide_back"
        if "\u0320" in text and letters_of(name) == "l":
            yield name, "+anterior -distributed"
        for mark, value in (("\u0318", "+tense"), ("\u0319", "-tense"), ("ʱ", "+voice")):
            if mark in text:
                yield name, value
