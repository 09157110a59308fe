"""Score words with IPA segments that a grammar's lexicon lacked.

The penalty is that of the grammar's constraints, with the new segments in every class that their
features put them in. But the grammar's probabilities are for words of its own segments, and sum to
1. So each segment is taken to go astray with the tiny chance `STRAY`, and then to change each
feature with a chance of 2 in 100. A word with new segments has the probability of the most like
word without them, times that of going astray in just this way, and less if its penalty is higher.
"""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import product

import numpy as np

from maxent.arrays import Floats, Ints, totals
from maxent.charts.features import FeatureChart
from maxent.charts.growing import nearest_known
from maxent.charts.ipa.tables import tables
from maxent.charts.syllables import Alphabet
from maxent.grammar.compiled import Compiled
from maxent.reading.corpus import Corpus

STRAY = 1e-12  # Arbitrary: too small to show in any other word's log_prob.
_CHANGE = 0.01  # Arbitrary: the chance of each of a feature's two other values.


def stand_ins(chart: FeatureChart) -> tuple[Ints, Floats]:
    """For each segment, give the lexicon's that stands for it, and the log chance of straying."""
    forms, log_chances = np.arange(len(chart.segments)), np.zeros(len(chart.segments))
    keeping = len(tables().features) * math.log1p(-2 * _CHANGE)
    known = len(forms) - chart.unseen
    forms[known:], changes = nearest_known(chart, chart.segments[known:])
    log_chances[known:] = math.log(STRAY) + keeping + np.maximum(1, changes) * math.log(_CHANGE)
    return forms, log_chances


def keep_members(wide: Compiled, own: Compiled) -> None:
    """Let a wider chart add no member to a family, and syllabify as if with the stand-ins."""
    known = {(one.entry, one.label) for one in own.members}
    wide.members = tuple(one for one in wide.members if (one.entry, one.label) in known)
    forms = stand_ins(wide.alphabet.chart)[0]
    choices = [np.flatnonzero(forms == segment).tolist() for segment in range(len(forms))]
    onsets = (one for onset in own.onsets for one in product(*(choices[s] for s in onset)))
    wide.__dict__["onsets"] = tuple(onsets)
    if wide.footed and own.footed:
        keep_members(wide.footed, own.footed)


def in_own_segments(corpus: Corpus, own: FeatureChart) -> tuple[Corpus, Floats]:
    """Put stand-ins in place of new segments, and give each word's log chance of straying."""
    forms, log_chances = stand_ins(corpus.chart)
    words = corpus.segments
    astray = totals(words.owners, log_chances[words.symbols], len(words))
    plain = replace(Corpus.of(Alphabet(own), words.recode(forms)), feet=corpus.feet)
    return replace(plain, rows=corpus.rows, source=corpus.source, strata=corpus.strata), astray


def unseen_in(corpus: Corpus) -> list[str]:
    """Name each word's new segments."""
    words, names = corpus.segments, corpus.chart.segments
    found: list[dict[str, None]] = [{} for _ in range(len(words))]
    places = np.flatnonzero(words.symbols >= len(names) - corpus.chart.unseen)
    for row, segment in zip(words.owners[places], words.symbols[places], strict=True):
        found[row][names[segment]] = None
    return [" ".join(one) for one in found]
