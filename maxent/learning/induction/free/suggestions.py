"""Propose constraints that a fitted grammar lacks."""

from __future__ import annotations

from dataclasses import replace

from maxent.arrays import one_thread
from maxent.grammar.chosen_on import BRIEF, CHOSEN, signature_of
from maxent.grammar.entries import Entry
from maxent.grammar.model import Grammar
from maxent.learning.induction.free.draft import Problem
from maxent.learning.induction.free.selection import Choice, Selection, gather
from maxent.reading.corpus import Corpus
from maxent.seeds import DEFAULT_SEED, generator

_SAMPLE = 40_000
_EXACT = 3e7
_WIDTH = 96


def suggest(grammar: Grammar, corpus: Corpus, *, n: int, seed: int = DEFAULT_SEED) -> list[Entry]:
    """Give up to ``n`` constraints to add on the grammar's tiers, best first, with no weights.

    Each is chosen as if those before it had been added, and must gain more than its description
    costs. Of its facts, ``observed`` is exact, and ``expected`` is under the grammar as it stands:
    exact for a small automaton, and else from a sample. ``gain`` estimates the rise in log
    likelihood, net of the prior, once the earlier suggestions are in. ``chosen`` identifies the
    words, which can no longer test it.
    """
    if n < 1:
        return []
    with one_thread():
        problem = Problem(grammar, corpus)
        model = problem.model((), grammar.weights)
        sample = model.sample(_SAMPLE, generator(seed))
        tables = model.ngrams(problem.given, sample, _EXACT)
        pool = gather(model, tables, 1.0, max(_WIDTH, min(n, 4 * _WIDTH)), effort=_EXACT / 10)
        if not pool:
            return []
        selection = Selection(model, pool, sample, 1.0)
        chosen: list[Choice] = []
        for index, choice in selection.best():
            chosen.append(choice)
            if len(chosen) == n:
                break
            selection.take(index, choice.weight)
    entries, mark = [], f"on {grammar.fitted.record['lexicon']}, {signature_of(corpus, BRIEF)}"
    for choice in chosen:
        one = choice.candidate
        observed, expected = problem.observed(one.space).count(one), tables[one.space].count(one)
        facts = {"observed": observed, "expected": expected, "gain": choice.gain}
        entry = problem.entry(one, facts)
        entries.append(replace(entry, facts={**entry.facts, CHOSEN: mark}))
    return entries
