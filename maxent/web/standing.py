"""Where a penalty falls among those of a lexicon's words."""

from __future__ import annotations

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.grammar.model import Grammar
from maxent.grammar.scoring import parse_words
from maxent.models.scoring import Scorer, segments_of
from maxent.web.fields import Reply

_DECIMALS = 9  # Sums of the same weights in another order must tie.
_BARS = 32
_SHOWN = 0.995  # The share of the words that set the histogram's scale.


class Standing:
    """Each row of the lexicon counts once, unless its count is 0."""

    def __init__(self, grammar: Grammar, scorer: Scorer) -> None:
        lexicon = scorer.lexicon
        parsed = parse_words(grammar, lexicon, skip_unknown=scorer.skip_unknown)
        kept = lexicon.weigh(parsed.words, parsed.rows).rows
        kept = np.searchsorted(parsed.rows, kept)
        order = kept[np.argsort(parsed.penalties[kept])]
        self._penalties = parsed.penalties[order].round(_DECIMALS)
        self._lengths = parsed.words.lengths[order]
        labels = lexicon.spellings or [""] * len(lexicon)
        entries = zip(segments_of(parsed).take(kept).tuples(), parsed.rows[kept], strict=True)
        self.spelling_of = {word: labels[row] for word, row in reversed(list(entries))}

    def percentiles(self, penalties: Floats, lengths: Ints | None = None) -> Floats:
        """Give the percentage of real words, or of those as long, whose penalty is no lower."""
        penalties = penalties.round(_DECIMALS)
        if lengths is None:
            return _no_lower(self._penalties, penalties)
        found = np.full(len(penalties), np.nan)
        for length in np.intersect1d(lengths, self._lengths):
            own = lengths == length
            found[own] = _no_lower(self._penalties[self._lengths == length], penalties[own])
        return found

    def histograms(self, lengths: set[int]) -> Reply:
        """Count the real words of each length in steps of penalty. The last takes the tail."""
        low = min(0.0, float(self._penalties[0]))
        high = max(low + 1, float(np.ceil(1.25 * np.quantile(self._penalties, _SHOWN))))
        clipped = self._penalties.clip(max=high)
        counts = {
            length: np.histogram(clipped[self._lengths == length], _BARS, (low, high))[0]
            for length in lengths
        }
        return {"low": low, "high": high, "counts": counts, "words": len(clipped)}


def _no_lower(ordered: Floats, penalties: Floats) -> Floats:
    shares: Floats = 100 * (len(ordered) - np.searchsorted(ordered, penalties)) / len(ordered)
    return shares
