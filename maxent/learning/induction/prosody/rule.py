"""A prosodic statement: its pattern, name and sentence, and what it was worth."""

from __future__ import annotations

from dataclasses import dataclass

STRESS = "Stress("  # How the name of a rule for the main stress begins.


@dataclass(frozen=True)
class Rule:
    """In the ``sentence``, {never}, {always} and {usually} show how many exceptions there are.

    It speaks of the words that have from ``fewest`` to ``most`` syllables. ``chance`` is the share
    of them that would break it if nothing were known. See `Objective` for the last two fields.
    """

    name: str
    pattern: str
    sentence: str
    fewest: int = 2
    most: int | None = None
    chance: float = 0.0
    saving: float = 0.0
    worth: float = 0.0

    @property
    def places_stress(self) -> bool:
        return self.name.startswith(STRESS)

    @property
    def needs_weight(self) -> bool:
        return "heavy" in self.pattern or "light" in self.pattern
