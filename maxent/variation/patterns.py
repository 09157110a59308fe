"""Count a phonotactic grammar's patterns on the candidates of tableaux."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from maxent.errors import InputError, Location, RowErrors
from maxent.files.tables import Table
from maxent.files.text import StrPath
from maxent.inputs import GrammarLike, as_grammar
from maxent.reading.word_lists import WordList
from maxent.variation.choice import check_size
from maxent.variation.tableau_files import load_tableaux
from maxent.variation.tableaux import TableauConstraint, Tableaux

NULL_CANDIDATES = ("∅", "⊙")


def with_grammar(tableaux: Tableaux | StrPath, grammar: GrammarLike) -> Tableaux:
    """Add a grammar's constraints to tableaux.

    Add a grammar's constraints, with their weights and priors, after the tableaux' own.

    Each candidate is read as a word. The null candidate, ∅ or ⊙, matches no pattern.
    """
    tableaux, grammar = load_tableaux(tableaux), as_grammar(grammar)
    if shared := [c.name for c in grammar.constraints if c.name in tableaux.names]:
        raise InputError(
            f"the grammar also has a constraint {shared[0]!r}; remove the column, or rename one",
            Location(tableaux.name),
        )
    candidates = tableaux.candidates
    check_size(len(candidates), len(tableaux.constraints) + len(grammar.constraints))
    rows = [row for row, candidate in enumerate(candidates) if candidate not in NULL_CANDIDATES]
    words = Table(tableaux.name, None, [candidates], tableaux.lines).take(rows)
    violations = np.zeros((len(candidates), len(grammar.constraints)))
    try:
        listed = WordList(words, words.columns[0], words.columns[0])
        violations[rows] = grammar.violations(WordList.of(listed, **tableaux.options))
    except RowErrors as error:
        raise RowErrors(error.errors, "Write candidates in the grammar's segments.") from None
    added = tuple(
        TableauConstraint(
            c.name,
            weight=c.weight,
            mu=c.entry.mu,
            sigma=c.entry.sigma,
            fixed=c.entry.fixed,
            free_sign=c.entry.free_sign,
        )
        for c in grammar.constraints
    )
    choices = tableaux.choices
    return replace(
        tableaux,
        constraints=tableaux.constraints + added,
        choices=replace(choices, violations=np.hstack([choices.violations, violations])),
        sigma=tableaux.sigma if grammar.sigma is None else grammar.sigma,
        mu=tableaux.mu if grammar.mu is None else grammar.mu,
    )
