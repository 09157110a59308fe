"""An n-gram model as an automaton, so that it is sampled and conditioned just as a grammar is."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from maxent.arrays import Floats
from maxent.engine.acceptors import Acceptor
from maxent.engine.automaton import DEFAULT_TIER, combine
from maxent.engine.partition import Partition
from maxent.engine.tiers import TierAutomaton
from maxent.errors import InputError
from maxent.models.names import parse_model
from maxent.models.scoring import Scorer
from maxent.phonology.syllables import Alphabet
from maxent.stimuli.conditions import MAX_LENGTH
from maxent.stimuli.population import Source, log_z_from_one


@dataclass(frozen=True, eq=False)
class _Contexts(TierAutomaton):
    """A state is a context, and an arc costs its surprisal times the one weight."""

    surprisals: Floats

    def costs(self, weights: Floats) -> Floats:
        return self.surprisals * float(weights[0])


def with_an_end(name: str) -> str:
    """A plain unigram model never ends a word, so give the variant that does."""
    asked = parse_model(name)
    if "tier" in asked:
        raise InputError(f"{name}: a tier's n-grams do not make whole words; leave out tier=")
    return f"{name}:end" if asked.base == "unigram" and "end" not in asked else name


def ngram_source(scorer: Scorer, name: str) -> Source:
    table = scorer.ngram(name).table()
    width = len(table)
    rows = table.reshape(-1, width)
    # State 0 is before the first boundary, and the last context is all boundaries.
    following = 1 + np.arange(rows.size).reshape(rows.shape) % len(rows)
    following[:, -1] = len(rows)
    surprisals = -np.log(np.where(rows > 0, rows, 1.0))
    none = np.zeros((0, 0), dtype=bool), np.zeros(0, dtype=np.intp)
    tier = _Contexts(
        *(DEFAULT_TIER, np.vstack([following[-1], following]), none[0], none[0], none[1], none[1]),
        np.vstack([np.zeros(width), surprisals]),
    )
    known = Acceptor(np.where(rows[-1:, :-1] > 0, 0, -1), np.ones(1, dtype=bool))
    partition, weight = Partition(combine([tier], width - 1, [known])), np.ones(1)
    log_z = partition.log_z(weight, MAX_LENGTH).copy()
    log_z[0] = -np.inf

    def offsets(longest: int, scale: float) -> Floats:
        return log_z[: longest + 1] - log_z_from_one(partition, weight * scale, longest)

    log_lengths = log_z - np.logaddexp.reduce(log_z)
    alphabet = Alphabet(scorer.chart)
    return Source(alphabet, [tier], [known], weight, lambda: partition, offsets, log_lengths)
