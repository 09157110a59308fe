"""The Grammar value."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.errors import InputError, location_of, unknown
from maxent.files.text import StrPath, write_text
from maxent.grammar import scoring
from maxent.grammar.compiled import Compiled
from maxent.grammar.entries import Entry, Fitted, Tier
from maxent.phonology.features import FeatureChart
from maxent.phonology.lexicon import WordsLike

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, slots=True)
class Constraint:
    """A constraint, with the ``entry`` it comes from. A family's members are named ``Name[p]``."""

    name: str
    weight: float | None
    entry: Entry

    @property
    def tier(self) -> str:
        return str(self.entry.tier)

    @property
    def pattern(self) -> str:
        return " | ".join(self.entry.patterns)


@dataclass(frozen=True)
class Grammar:
    """Constraints over a chart. Higher penalties are worse; zero is perfect.

    ``syllabify`` is False, True (onsets come from the lexicon) or a list of onsets. ``sigma`` and
    ``mu`` are the prior of constraints that have none of their own. ``source`` is the YAML that the
    grammar was read from, whose comments and order `save` keeps.
    """

    chart: FeatureChart
    entries: tuple[Entry, ...] = ()
    tiers: Mapping[str, Tier] = field(default_factory=dict)
    classes: Mapping[str, str] = field(default_factory=dict)
    syllabify: bool | tuple[str, ...] = False
    sigma: float | None = None
    mu: float | None = None
    fitted: Fitted = field(default_factory=Fitted)
    source: str | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        sizes = f"{len(self.constraints)} constraints, {len(self.chart.segments)} segments"
        return f"<Grammar: {sizes}>"

    @cached_property
    def compiled(self) -> Compiled:
        return Compiled(self)

    @cached_property
    def constraints(self) -> tuple[Constraint, ...]:
        """Every constraint in the author's order, which is that of all arrays."""
        members = [(member, self.entries[member.entry]) for member in self.compiled.members]
        return tuple(
            Constraint(member.name, entry.weights.get(member.label, entry.weight), entry)
            for member, entry in members
        )

    @cached_property
    def weights(self) -> Floats:
        """The weights, read-only. It is an error if a constraint has none yet."""
        if missing := [one for one in self.constraints if one.weight is None]:
            others = f" and {len(missing) - 1} more have" if missing[1:] else " has"
            raise InputError(
                f"the constraint {missing[0].name!r}{others} no weight; "
                "run 'maxent fit' on the grammar, or write the weights in",
                location_of(missing[0].entry.patterns[0]),
            )
        weights = np.array([one.weight for one in self.constraints], dtype=np.float64)
        weights.flags.writeable = False
        return weights

    @property
    def is_weighted(self) -> bool:
        return all(one.weight is not None for one in self.constraints)

    def find(self, name: str) -> list[int]:
        """Index the constraint of this name, or all the members of a family."""
        names = [(one.name, one.entry.name) for one in self.constraints]
        found = [index for index, both in enumerate(names) if name in both]
        if not found:
            known = dict.fromkeys(str(one) for both in names for one in both if one)
            raise InputError(unknown("constraint", name, known))
        return found

    def with_weights(self, weights: Floats | Sequence[float]) -> Grammar:
        """Give the grammar with these weights, one for each of `constraints`."""
        by_entry: list[dict[str, float]] = [{} for _ in self.entries]
        for member, weight in zip(self.compiled.members, weights, strict=True):
            by_entry[member.entry][member.label] = float(weight) + 0.0
        entries = (
            replace(entry, weights=own) if entry.family else replace(entry, weight=own[""])
            for entry, own in zip(self.entries, by_entry, strict=True)
        )
        return self.annotated(entries=tuple(entries), fitted=self.fitted)

    def annotated(self, *, entries: tuple[Entry, ...], fitted: Fitted) -> Grammar:
        """Change weights, notes or records, but no pattern or onset, and keep the automata."""
        changed = replace(self, entries=entries, fitted=fitted)
        changed.__dict__["compiled"] = self.compiled
        return changed

    def score(
        self,
        words: WordsLike,
        *,
        parse: bool = False,
        violations: bool = False,
        skip_unknown: bool = False,
    ) -> pd.DataFrame:
        """Give each word's ``penalty`` and natural ``log_prob``, with the input's other columns.

        A ``parse`` column is added on request, and whenever a word's stress had to be chosen. With
        ``skip_unknown``, unreadable words keep their rows, with missing scores. A Series or
        DataFrame keeps its index, so the scores can be assigned back to it.
        """
        import pandas as pd

        parsed = scoring.parse_words(self, words, skip_unknown=skip_unknown)
        columns = scoring.score_columns(parsed, parse=parse, violations=violations)
        return pd.DataFrame(columns, index=scoring.index_of(words))

    def explain(self, words: WordsLike, *, skip_unknown: bool = False) -> pd.DataFrame:
        """List every violation: its ``constraint``, ``where`` it is in the word, and its ``cost``.

        A word with no violation has one row, with no constraint.
        """
        import pandas as pd

        from maxent.grammar.explanation import explain_columns

        parsed = scoring.parse_words(self, words, skip_unknown=skip_unknown)
        return pd.DataFrame(explain_columns(parsed, scoring.score_columns(parsed)))

    def violations(self, words: WordsLike) -> Ints:
        """Count violations, shaped (words, constraints).

        Overlaps count separately: "a a a" violates *VV twice.
        """
        return scoring.parse_words(self, words).violations()

    def to_yaml(self) -> str:
        from maxent.grammar.writing import grammar_text

        return grammar_text(self)

    def save(self, path: StrPath) -> None:
        """Write one portable file, which holds its own copy of the chart."""
        write_text(path, self.to_yaml())
