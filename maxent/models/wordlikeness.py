"""The grammar and the neighbourhood together.

exp(−penalty) and 1 + neighbours each say how good a word is up to a constant factor, and their
geometric mean trusts both alike. Its logarithm needs no fitted scale, and gives a word the same
value whatever it is listed with.
"""

from maxent.arrays import Floats
from maxent.models.names import ModelName, parse_model

DEFAULT_MIX = 0.5  # From principle, not from ratings.
DEFAULT_TERM = "neighbors"  # Chosen by ratings, so judge it only by `calibrate`'s held-out figure.


def term_of(name: ModelName) -> ModelName:
    """Name the model that gives the neighbourhood's part of the score."""
    term = name.options.get("term", DEFAULT_TERM)
    return parse_model(f"{term}:scale=log" + ":nostress" * ("nostress" in name))


def wordlikeness(penalties: Floats, term: Floats, mix: float = DEFAULT_MIX) -> Floats:
    """``mix`` is the neighbourhood's share: 0 is the grammar alone, and 1 is the term alone."""
    return mix * term - (1 - mix) * penalties
