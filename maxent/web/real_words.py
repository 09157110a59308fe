"""The lexicon as Score shows it: the models trained on it, its penalties and its spellings."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from maxent.errors import MaxentError
from maxent.models.grammar_scores import Percentile
from maxent.models.scoring import Scorer
from maxent.web.fields import Reply
from maxent.web.inputs import Inputs
from maxent.web.messages import describe, noted

_BARS = 32
_SHOWN = 0.995  # The share of the words that set the histogram's scale.


class RealWords:
    """With a ``problem`` there is no ``scorer``. Penalties need no lexicon, and are still shown."""

    def __init__(self, inputs: Inputs) -> None:
        self.scorer: Scorer | None = None
        self.problem: Reply | None = None
        self.spelling_of: dict[tuple[int, ...], str] = {}
        with noted() as self.notes:
            try:
                self._learn(inputs)
            except MaxentError as error:
                self.problem = describe(error)

    def _learn(self, inputs: Inputs) -> None:
        grammar = inputs.grammar
        scorer = Scorer(grammar=grammar, lexicon=inputs.lexicon, skip_unknown=inputs.skip_unknown)
        if scorer.grammar is None:
            remedy = "to compare with real words, press Refit, which cuts the chart to the lexicon"
            raise MaxentError(remedy)
        percentile = scorer.model("percentile")
        assert isinstance(percentile, Percentile)
        real = grammar.parse(scorer.language.corpus).weighed()
        labels = real.source.spellings or [""] * len(real.source)
        entries = zip(real.segments.tuples(), real.rows.tolist(), strict=True)
        self.spelling_of = {word: labels[row] for word, row in reversed(list(entries))}
        self._penalties, self._lengths = percentile.penalties, percentile.lengths
        self.scorer = scorer

    def histograms(self, lengths: set[int]) -> Reply | None:
        """Count the real words of each length in steps of penalty. The last takes the tail."""
        if self.scorer is None:
            return None
        low = min(0.0, float(self._penalties[0]))
        high = max(low + 1, float(np.ceil(1.25 * np.quantile(self._penalties, _SHOWN))))
        clipped = self._penalties.clip(max=high)
        counts = {
            length: np.histogram(clipped[self._lengths == length], _BARS, (low, high))[0]
            for length in lengths
        }
        return {"low": low, "high": high, "counts": counts, "words": len(clipped)}


real_words = lru_cache(2)(RealWords)
