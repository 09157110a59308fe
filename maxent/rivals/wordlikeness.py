"""The grammar and the neighbourhood together.

exp(−penalty) and gnm each say how good a word is up to a constant factor. Their geometric mean
lets either one veto a word, and trusts both alike. Its logarithm needs no fitted scale, and gives
a word the same value whatever it is listed with.
"""

from maxent.arrays import Floats

DEFAULT_MIX = 0.5  # From principle, not from ratings.


def wordlikeness(penalties: Floats, log_gnm: Floats, mix: float = DEFAULT_MIX) -> Floats:
    """``mix`` is the neighbourhood's share: 0 is the grammar alone, and 1 is gnm alone."""
    return mix * log_gnm - (1 - mix) * penalties
