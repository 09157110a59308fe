"""Give a chart that is drawn from the IPA further segments, which go at its end, and features."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest

from maxent.arrays import Ints
from maxent.charts.convention import Convention
from maxent.charts.feature_changes import changed
from maxent.charts.features import MAX_SEGMENTS, FeatureChart
from maxent.charts.ipa.composition import (
    compose,
    ipa_rows,
    is_ipa_feature,
    letters_of,
    sign,
    sound_of,
)
from maxent.charts.ipa.tables import TIES, Row, letters, tables
from maxent.charts.tones import BEARER, is_tone, take_apart, tone_value
from maxent.charts.transcription.transcriber import transcriber_of
from maxent.errors import LimitError

# Something for each feature that no common segment has, so that a class can name it.
_SAMPLE_TONES = ("˥", "˦", "˧", "˨", "˩", "˥˩", "˩˥", "˨˩˨", "˦˥˦", "˨ˀ˩")
_SAMPLES = ("ai", "au", "aɪ", "aʊ", "aə", "i̯a", "u̯a", "iau", "ˈaː", "ˈai", "ˈã", "ꜜa", "ꜛa")


def including(chart: FeatureChart, named: Iterable[str], words: Iterable[str]) -> FeatureChart:
    """Give an IPA chart the features among a grammar's ``words``; a broad one, its segments too."""
    if not chart.is_ipa:
        return chart
    named = frozenset(named)
    features = frozenset(filter(is_ipa_feature, map(str.casefold, words)))
    plain = replace(chart.unchanged, needed=features, named=named)
    if not chart.broad:
        return changed(with_features(plain, sorted(features)), chart.changes)
    segment_names = transcriber_of(plain).segment_names
    tones = {one for one in named if is_tone(one) or one.startswith(BEARER)}
    wanted = {*named, *(f"a{tone.removeprefix(BEARER)}" for tone in tones)} - tones
    _, added = ipa_rows(one for one in wanted if not segment_names.read(one.lstrip("ˈˌ")))
    untied = (letters_of(one) for one in named if compose(one) and set(TIES).isdisjoint(one))
    joined = {one for one in untied if len(set(one)) > 1}
    found = Convention(joined=tuple(sorted(joined)))
    return changed(with_segments(replace(plain, found=found), list(added)), chart.changes)


def with_samples(chart: FeatureChart, more: Sequence[str] = ()) -> FeatureChart:
    """Give a broad chart some tones, diphthongs and rare marks, for the classes that name them."""
    vowels = [one for one in tables().bases if one in letters("+syllabic")]
    tones = [one for one in chart.named if is_tone(one) or one.startswith(BEARER)]
    tones += [one[5:] for one in chart.needed if one[5:].isdigit()]
    toned = (v + tone.removeprefix(BEARER) for v in vowels for tone in (*_SAMPLE_TONES, *tones))
    marked = (mark.replace("◌", base) for mark in tables().marks for base in "tna")
    segment_names = transcriber_of(chart).segment_names
    _, rows = ipa_rows(
        one for one in (*toned, *marked, *_SAMPLES, *more) if not segment_names.has(one)
    )
    added = one_each(dict.fromkeys(rows, 1), None)
    return changed(with_segments(chart.unchanged, list(added)), chart.changes)


def widened(chart: FeatureChart, unseen: Sequence[str], convention: Convention) -> FeatureChart:
    """Add segments for the sake of words to score. They are marked as ``unseen``."""
    added = list(one_each(dict.fromkeys(unseen, 1), convention.numbers))
    plain = with_segments(replace(chart.unchanged, found=convention), added)
    return changed(replace(plain, unseen=len(added)), chart.changes)


def nearest_known(chart: FeatureChart, names: Sequence[str]) -> tuple[Ints, Ints]:
    """Give each name the `nearest` of the lexicon's segments, by all the features of the IPA."""
    known = chart.segments[: len(chart.segments) - chart.unseen]
    every = (*known, *names)
    features, rows = ipa_rows(every, chart.convention.numbers, chart.convention.lowered)
    full = FeatureChart(every, features, tuple(map(rows.__getitem__, every)))
    return full.nearest(range(len(known), len(every)), range(len(known)))


def one_each(counts: dict[str, int], numbers: str | None) -> dict[str, list[str]]:
    """Name each sound by its commonest spelling, in the chart's order, and list its others."""
    spellings: dict[Hashable, list[str]] = defaultdict(list)
    for name in sorted(counts, key=lambda one: (-counts[one], _oddness(one), one)):
        stress, bare, tone = take_apart(name)
        spellings[stress, sound_of(bare), tone_value(tone, numbers)].append(name)
    others = {first: rest for first, *rest in spellings.values()}
    return {name: others[name] for name in ipa_rows(others, numbers)[1]}


def _oddness(name: str) -> tuple[int, int, int]:
    """Prefer the IPA's own characters, a mark to a letter, and the shorter spelling."""
    return len(set(name) & set("g:'")), len(letters_of(name)), len(name)


def with_segments(chart: FeatureChart, names: Sequence[str]) -> FeatureChart:
    """Add segments. A value that was edited by hand passes to the sounds most like its own."""
    numbers, lowered = chart.convention.numbers, chart.convention.lowered
    if len(chart.segments) + len(names) > MAX_SEGMENTS:
        raise LimitError(
            f"the words have more segments than the limit of {MAX_SEGMENTS:,}; are they all IPA, "
            "and of one language?"
        )
    hosts = nearest_known(chart, names)[0].tolist() if chart.segments and not chart.broad else []
    rows = []
    for name, host in zip_longest(names, hosts):
        row = compose(name, numbers, lowered)
        assert row is not None
        signs = [sign(row, feature) for feature in chart.features]
        if host is not None:
            theirs: Row = compose(chart.segments[host], numbers, lowered) or row
            for index, feature in enumerate(chart.features):
                if sign(theirs, feature) == signs[index]:
                    signs[index] = chart.rows[host][index]
        rows.append("".join(signs))
    wider = replace(chart, segments=(*chart.segments, *names), rows=(*chart.rows, *rows))
    return with_features(wider, sorted(chart.needed)) if chart.broad else wider


def with_features(chart: FeatureChart, features: Sequence[str]) -> FeatureChart:
    added = [one for one in features if not chart.find_feature(one)]
    numbers, lowered = chart.convention.numbers, chart.convention.lowered
    composed = [compose(name, numbers, lowered) for name in chart.segments] * bool(added)
    rows = (
        old + "".join(sign(row, feature) if row else "0" for feature in added)
        for old, row in zip(chart.rows, composed, strict=False)
    )
    return replace(chart, features=(*chart.features, *added), rows=(*rows,)) if added else chart
