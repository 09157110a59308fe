"""Run all the critic's checks on a grammar, and gather their tables."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from maxent.errors import InputError, unknown
from maxent.files.columns import Column
from maxent.files.yaml_edits import dump
from maxent.grammar.entries import Entry
from maxent.grammar.lengths import Length
from maxent.grammar.model import Grammar
from maxent.grammar.writing import entry_fields
from maxent.learning.criticism.garbage import (
    DEFAULT_ROWS,
    DEFAULT_SAMPLES,
    DEFAULT_SEGMENTS,
    Garbage,
    find_garbage,
)
from maxent.learning.criticism.problems import problem_columns
from maxent.learning.criticism.weights import DEFAULT_EXAMPLES, estimate, weight_columns
from maxent.learning.criticism.worst import worst_columns
from maxent.learning.cross_validation import DEFAULT_FOLDS
from maxent.learning.fitting import Sigma
from maxent.learning.induction.suggestions import suggest
from maxent.phonology.word_lists import Counts, WordList, default_lexicon_for
from maxent.seeds import DEFAULT_SEED

if TYPE_CHECKING:
    import pandas as pd

SECTIONS = ("problems", "weights", "missing", "garbage", "worst")


@dataclass(frozen=True, eq=False)
class Critique:
    """The tables of `check`, by section, and the ``grammar`` with the weights that they judge.

    ``moved`` is the most that the refit changed a written weight. ``lexicon``, ``sigma`` and
    ``log_likelihood`` are None if there was no lexicon.
    """

    grammar: Grammar
    sections: Mapping[str, dict[str, Column]]
    lexicon: WordList | None = None
    sigma: float | None = None
    log_likelihood: float | None = None
    moved: float = 0.0
    suggestions: tuple[Entry, ...] = ()
    garbage: Garbage | None = None

    def columns(self, section: str | None = None) -> dict[str, Column]:
        """Give one section, or all of them stacked under a ``section`` column."""
        if section is not None:
            if section not in self.sections:
                raise InputError(unknown("section", section, self.sections))
            return self.sections[section]
        names = dict.fromkeys(name for table in self.sections.values() for name in table)
        stacked: dict[str, list[Any]] = {name: [] for name in ("section", *names)}
        for title, table in self.sections.items():
            rows = len(next(iter(table.values())))
            stacked["section"] += [title] * rows
            for name in names:
                column = table.get(name, [None] * rows)
                stacked[name] += column.tolist() if isinstance(column, np.ndarray) else column
        return dict(stacked)

    def table(self, section: str | None = None) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.columns(section))

    def suggestions_yaml(self) -> str:
        """Give the constraints to add, as items to paste under ``constraints:``."""
        items = [entry_fields(entry) for entry in self.suggestions]
        return dump({"constraints": items}).partition("\n")[2] if items else ""


def check(
    grammar: Grammar,
    lexicon: WordList | None = None,
    *,
    sections: str | Iterable[str] | None = None,
    refit: bool = True,
    exact: bool | str | Sequence[str] = False,
    n: int = DEFAULT_ROWS,
    examples: int = DEFAULT_EXAMPLES,
    samples: int = DEFAULT_SAMPLES,
    segments: int = DEFAULT_SEGMENTS,
    sigma: Sigma | None = None,
    mu: float | None = None,
    length: Length | None = None,
    counts: Counts | None = None,
    skip_unknown: bool = False,
    folds: int = DEFAULT_FOLDS,
    seed: int = DEFAULT_SEED,
) -> Critique:
    """Fit a grammar, as it was last fitted unless told otherwise, and criticise it.

    The lexicon defaults to the bundled English one if the chart can read it; with none, only
    ``problems`` is filled. ``exact`` names the constraints or families (True for all) whose worth
    is found by a refit without them. ``n`` is the number of suggestions and of listed words.
    """
    asked = [sections] if isinstance(sections, str) else list(sections or ())
    for section in asked:
        if section not in SECTIONS:
            raise InputError(unknown("section", section, SECTIONS))
    if min(n, examples) < 0:
        raise InputError("the numbers of rows and of examples must be 0 or more")
    if exact and not refit:
        raise InputError("the likelihood lost is measured from the best weights; allow the refit")
    if lexicon is None and (lexicon := default_lexicon_for(grammar.chart)) is None:
        if exact or set(asked) - {"problems"}:
            raise InputError("the chart cannot read the English lexicon; give a lexicon of its own")
        return Critique(grammar, {"problems": problem_columns(grammar, None)})

    fitted = estimate(
        grammar,
        lexicon,
        refit=refit,
        sigma=sigma,
        mu=mu,
        length=length,
        counts=counts,
        skip_unknown=skip_unknown,
        folds=folds,
        seed=seed,
    )
    wanted, judged = asked or SECTIONS, fitted.grammar
    dropped = _indices(judged, exact)
    tables: dict[str, dict[str, Column]] = {}
    suggestions: tuple[Entry, ...] = ()
    garbage = None
    if "problems" in wanted:
        tables["problems"] = problem_columns(judged, fitted)
    if "weights" in wanted:
        tables["weights"] = weight_columns(fitted, examples=examples, exact=dropped)
    if "missing" in wanted:
        suggestions = tuple(suggest(fitted.training, n=n, seed=seed))
        tables["missing"] = _missing_columns(suggestions)
    if "garbage" in wanted:
        words = fitted.training.corpus.words
        garbage = find_garbage(judged, words, n=n, samples=samples, segments=segments, seed=seed)
        tables["garbage"] = garbage.columns
    if "worst" in wanted:
        tables["worst"] = worst_columns(fitted, n)
    written = {one.name: one.weight for one in grammar.constraints}
    changes = [
        abs(before - after)
        for one, after in zip(judged.constraints, judged.weights.tolist(), strict=True)
        if (before := written.get(one.name)) is not None
    ]
    moved = max(changes, default=0.0)
    return Critique(
        judged, tables, lexicon, fitted.sigma, -fitted.loss[0], moved, suggestions, garbage
    )


def _indices(grammar: Grammar, exact: bool | str | Sequence[str]) -> list[int]:
    if isinstance(exact, bool):
        return list(range(len(grammar.constraints) * exact))
    names = [exact] if isinstance(exact, str) else exact
    return sorted({index for name in names for index in grammar.find(name)})


def _missing_columns(entries: Sequence[Entry]) -> dict[str, Column]:
    columns: dict[str, Column] = {
        "pattern": [" | ".join(entry.patterns) for entry in entries],
        "tier": [entry.tier for entry in entries],
    }
    for fact in ("observed", "expected", "gain", "covers"):
        columns[fact] = [entry.facts.get(fact) for entry in entries]
    return columns
