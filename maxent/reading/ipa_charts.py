"""Charts that are drawn from the IPA: the broad one, and those cut down to a lexicon.

A cut chart has the lexicon's segments, one for each sound, and the features that do some work
among them or that the grammar names. It can take further segments, which go at its end.
"""

from __future__ import annotations

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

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
from maxent.charts.transcription.english import has_english_ipa
from maxent.charts.transcription.marks import BREAK_KINDS
from maxent.charts.transcription.segmentation import segment
from maxent.charts.transcription.transcriber import transcriber_of
from maxent.errors import InputError, LimitError, first_few
from maxent.files.text import normalise
from maxent.reading.conventions import convention_for, detect_convention, explain

logger = logging.getLogger(__name__)

_NAMES, _GROUPS = 24, 8  # The most that a message lists.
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
        return changed(_with_features(plain, sorted(features)), chart.changes)
    segment_names = transcriber_of(plain).segment_names
    tones = {one for one in named if is_tone(one) or one.startswith(BEARER)}
    wanted = {*named, *(f"a{tone.removeprefix(BEARER)}" for tone in tones)} - tones
    _, added = ipa_rows(one for one in wanted if not segment_names.read(one.lstrip("ˈˌ")))
    untied = (letters_of(one) for one in named if compose(one) and set(TIES).isdisjoint(one))
    joined = {one for one in untied if len(set(one)) > 1}
    found = Convention(joined=tuple(sorted(joined)))
    return changed(_with_segments(replace(plain, found=found), list(added)), chart.changes)


def with_samples(chart: FeatureChart) -> FeatureChart:
    """Give a broad chart some tones, diphthongs and rare marks, for the classes that name them."""
    vowels = [one for one in tables().bases if one in letters("+syllabic")]
    tones = [one for one in chart.named if is_tone(one) or one.startswith(BEARER)]
    tones += [one[5:] for one in chart.needed if one[5:].isdigit()]
    toned = (v + tone.removeprefix(BEARER) for v in vowels for tone in (*_SAMPLE_TONES, *tones))
    marked = (mark.replace("◌", base) for mark in tables().marks for base in "tna")
    segment_names = transcriber_of(chart).segment_names
    _, rows = ipa_rows(one for one in (*toned, *marked, *_SAMPLES) if not segment_names.has(one))
    added = _one_each(dict.fromkeys(rows, 1), None)
    return changed(_with_segments(chart.unchanged, list(added)), chart.changes)


def widened(chart: FeatureChart, unseen: Sequence[str], convention: Convention) -> FeatureChart:
    """Add segments for the sake of words to score. They are marked as ``unseen``."""
    added = list(_one_each(dict.fromkeys(unseen, 1), convention.numbers))
    plain = _with_segments(replace(chart.unchanged, found=convention), added)
    return changed(replace(plain, unseen=len(added)), chart.changes)


def cut_to(chart: FeatureChart, words: Sequence[str]) -> FeatureChart:
    """Make a chart ready for a lexicon, and remember how that is written.

    The broad chart is cut down to its segments. One that was cut before gains those that it lacks,
    and is returned itself if there are none. A chart that is not from the IPA keeps its segments.
    """
    if has_english_ipa(chart) and not chart.stated.e and "ɪ" in "".join(words[:1000]):
        meaning = convention_for(chart, words).e
        return replace(chart, stated=replace(chart.stated, e=meaning)) if meaning else chart
    if not chart.is_ipa:
        return chart
    old = None if chart.broad else chart.unchanged
    if old:
        read = transcriber_of(chart).transcribe(words)
        amiss = len(read.errors) + sum(map(len, read.notes.values()))
        if not read.unseen and amiss <= 0.1 * len(words):
            return chart
    convention = detect_convention(words, chart.stated)
    if chart.stated.joined is None:
        joined = {*(chart.convention.joined or ()), *(convention.joined or ())}
        convention = replace(convention, joined=tuple(sorted(joined)))
    if old:  # What the chart has, it must go on reading.
        said = old.convention.stress, old.convention.tones, old.convention.numbers
        stress, tones, numbers = (None if one == "none" else one for one in said)
        kept = Convention(stress=stress, tones=tones, numbers=numbers, y=old.convention.y)
        convention = kept.over(convention)
    segmented = segment(words, convention)
    counts = segmented.counts()
    if not counts:
        problem = "no word is in IPA; mend them, or give the chart that they are written in"
        reasons = (f". In {words[row][:40]!r}: {one}" for row, one in segmented.errors.items())
        raise InputError(problem + next(reasons, "").partition("\n")[0])
    found = replace(convention, braces=None, e=None)
    if old:
        unseen = transcriber_of(replace(old, found=found)).transcribe(words).unseen
        added = _one_each({name: counts[name] for name in unseen}, found.numbers)
        if not added and found == old.found:
            return chart
        plain = _with_segments(replace(old, found=found), list(added))
        logger.info("the chart gains %s", first_few(added, _NAMES) or "no segment")
    else:
        added = _one_each(counts, found.numbers)
        empty = replace(chart.unchanged, segments=(), features=(), rows=(), broad=False)
        plain = _with_segments(replace(empty, found=found), list(added))
    features, rows = ipa_rows(plain.segments, found.numbers)
    wanted = {*_working(features, list(rows.values())), *chart.needed}
    wanted.update(
        filter(is_ipa_feature, re.findall(r"\w+", " ".join(map(" ".join, chart.changes))))
    )
    ordered = [*(one for one in features if one in wanted), *sorted(wanted - set(features))]
    cut = changed(_with_features(plain, ordered), chart.changes)
    _report(cut, added, words)
    return cut


def nearest(chart: FeatureChart, names: Sequence[str]) -> tuple[Ints, Ints]:
    """Give each name the most like of the lexicon's segments, and how many values differ."""
    known = chart.segments[: len(chart.segments) - chart.unseen]
    features, rows = ipa_rows([*known, *names], chart.convention.numbers)
    old, new = (
        np.frombuffer("".join(map(rows.__getitem__, some)).encode(), np.uint8).reshape(
            -1, len(features)
        )
        for some in (known, names)
    )
    differences = np.array([(old != row).sum(axis=1) for row in new], np.intp).reshape(-1, len(old))
    syllabic = features.index("syllabic")
    best = (differences + len(features) * (new[:, [syllabic]] != old[:, syllabic])).argmin(axis=1)
    return best, differences[np.arange(len(new)), best]


def _one_each(counts: dict[str, int], numbers: str | None) -> dict[str, list[str]]:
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


def _with_segments(chart: FeatureChart, names: Sequence[str]) -> FeatureChart:
    """Add segments. A value that was edited by hand passes to the sounds most like its own."""
    numbers = chart.convention.numbers
    if len(chart.segments) + len(names) > MAX_SEGMENTS:
        raise LimitError(
            f"the words have more segments than the limit of {MAX_SEGMENTS:,}; are they all IPA, "
            "and of one language?"
        )
    hosts = nearest(chart, names)[0].tolist() if chart.segments and not chart.broad else []
    rows = []
    for name, host in zip_longest(names, hosts):
        row = compose(name, numbers)
        assert row is not None
        signs = [sign(row, feature) for feature in chart.features]
        if host is not None:
            theirs: Row = compose(chart.segments[host], numbers) or row
            for index, feature in enumerate(chart.features):
                if sign(theirs, feature) == signs[index]:
                    signs[index] = chart.rows[host][index]
        rows.append("".join(signs))
    wider = replace(chart, segments=(*chart.segments, *names), rows=(*chart.rows, *rows))
    return _with_features(wider, sorted(chart.needed)) if chart.broad else wider


def _with_features(chart: FeatureChart, features: Sequence[str]) -> FeatureChart:
    added = [one for one in features if not chart.find_feature(one)]
    composed = [compose(name, chart.convention.numbers) for name in chart.segments] * bool(added)
    rows = (
        old + "".join(sign(row, feature) if row else "0" for feature in added)
        for old, row in zip(chart.rows, composed, strict=False)
    )
    return replace(chart, features=(*chart.features, *added), rows=(*rows,)) if added else chart


def _working(features: Sequence[str], rows: list[str]) -> list[str]:
    """Keep the features with both signs, but of the rarer ones no copy of an earlier feature.

    Any other stays only if it is needed to tell two segments apart.
    """
    columns = dict(zip(features, map("".join, zip(*rows, strict=True)), strict=True))
    basic = {*features[: features.index("stress") + 1], "tone"}
    kept: dict[str, str] = {}
    for feature, column in columns.items():
        is_copy = {column, column.translate(str.maketrans("+-", "-+"))} & set(kept.values())
        works = "+" in column and "-" in column and (feature in basic or not is_copy)
        if works or feature == "syllabic" or (feature in ("stress", "tone") and "+" in column):
            kept[feature] = column

    def distinct(some: Iterable[str]) -> int:
        return len(set(zip(*some, strict=True)))

    for feature, column in columns.items():
        if distinct([*kept.values(), column]) > distinct(kept.values()):
            kept[feature] = column
    return list(kept)


def _report(chart: FeatureChart, added: dict[str, list[str]], words: Sequence[str]) -> None:
    segment_names = transcriber_of(chart).segment_names
    if said := explain(chart.convention, words):
        logger.info("in this lexicon %s", "; ".join(said.values()))
    if merged := [f"{' and '.join(others)} as {name}" for name, others in added.items() if others]:
        logger.info("one sound has several spellings, so read %s", first_few(merged, _GROUPS, "; "))
    alike = defaultdict(list)
    for name, row in zip(chart.segments, chart.rows, strict=True):
        alike[row].append(name)
    if twins := [" = ".join(group) for group in alike.values() if len(group) > 1]:
        logger.warning(
            "segments with the same features, which only braces can tell apart: %s",
            first_few(twins, _GROUPS, "; "),
        )
    if absent := sorted(one for one in chart.named if segment_names.lacks(one)):
        logger.warning(
            "the grammar names %s, which no word of the lexicon has", first_few(absent, _NAMES)
        )


def bare_chart(words: Sequence[str]) -> FeatureChart:
    """Make a chart with no features: what stands between spaces, or IPA letters if none is spaced.

    Of the spellings of one IPA sound, the commonest is its name.
    """
    counts: dict[str, int] = Counter(normalise(" ".join(words)).split())
    if len(counts) and not any(len(word.split(None, 1)) > 1 for word in words):
        counts = segment(words, Convention("segments"), strict=False).counts()
    else:
        counts = {name: n for name, n in counts.items() if name not in BREAK_KINDS}
    names: dict[Hashable, str] = {}
    for name in sorted(counts, key=lambda one: (-counts[one], one)):
        # Plain letters may be any code, so tt need not be a long t.
        stress, bare, tone = take_apart(name)
        is_code = name.isascii() and len(name.rstrip(":'")) > 1
        sound = None if is_code else sound_of(bare)
        names.setdefault(name if sound is None else (stress, sound, tone_value(tone)), name)
    return FeatureChart(tuple(sorted(names.values())), (), ("",) * len(names))
