"""Add to a grammar the statements that a lexicon supports, with their classes and tiers."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile
from threading import Event

import numpy as np

from maxent.charts.words import OpenSymbols
from maxent.engine.automaton import DEFAULT_TIER
from maxent.errors import LimitError
from maxent.grammar.entries import Entry, Tier
from maxent.grammar.model import Grammar
from maxent.learning.preparation import with_boundaries
from maxent.learning.statements import wording
from maxent.learning.statements.frames import Statement
from maxent.learning.statements.search import StatementSearch
from maxent.learning.statements.sketch import evidence
from maxent.learning.statements.vocabulary import Vocabulary
from maxent.notation.tokens import bare_words
from maxent.reading.corpus import Corpus

DEFAULT_STATEMENTS = 40
_STRATUM_GAIN = 6.0  # In nats, for one more weight: chance gives as much once in 2,000 times.
# The time of a fit grows with the states of the statements' tiers together, times the segments,
# times the longest word's length. Measured: so much takes about two seconds.
_WORK, _TIER_STATES = 14_000, (8, 24)


def add_statements(
    grammar: Grammar,
    lexicon: Corpus,
    most: int,
    find_tiers: bool,
    rng: np.random.Generator,
    cancel: Event,
) -> Grammar:
    """Append at most so many statements, most important first, with no weights."""
    search = StatementSearch(grammar, lexicon, rng, find_tiers=find_tiers)
    found: list[Statement] = []
    size = len(grammar.chart.segments) * lexicon.words.lengths.max()
    room = np.clip(_WORK // size, *_TIER_STATES)

    def states(statements: list[Statement]) -> float:
        distant = [one for one in statements if one.frame.tier.text != "[]"]
        bare = replace(grammar, entries=(), background=False)
        try:
            return len(written(bare, distant, search.vocabulary).compiled.automaton.side)
        except LimitError:
            return np.inf

    def affordable(statement: Statement) -> bool:
        # A harmony that recurs across languages is worth a slower fit.
        limit = _TIER_STATES[1] if statement.frame.is_known else room
        return statement.frame.tier.text == "[]" or states([*found, statement]) <= limit

    wanted = zip(range(most), search.statements(affordable), strict=False)
    for _, statement in takewhile(lambda _: not cancel.is_set(), wanted):
        found.append(statement)
    grown = written(grammar, found, search.vocabulary)
    confined = any(one.frame.within_morpheme for one in found)
    grown = _by_stratum(grown, lexicon, len(grammar.entries)) if grammar.strata else grown
    return with_boundaries(grown) if confined else grown


def _by_stratum(grammar: Grammar, lexicon: Corpus, first: int) -> Grammar:
    """Give a weight in each stratum to the statements that strata break at unlike rates."""
    words = grammar.parse(replace(lexicon, open_symbols=OpenSymbols()))
    counts = np.array([words.counts * (words.strata == one) for one, _, _ in words.by_stratum()])
    observed, sizes = counts @ grammar.sparse_violations(words), counts @ words.words.lengths
    expected = np.outer(sizes / sizes.sum(), observed.sum(axis=0))
    gains = (observed * np.log((observed + 1e-9) / (expected + 1e-9))).sum(axis=0)
    entries = list(grammar.entries)
    for member, gain in zip(grammar.compiled.members, gains, strict=True):
        if member.entry >= first and gain > _STRATUM_GAIN * (len(counts) - 1):
            entries[member.entry] = replace(entries[member.entry], each_stratum=True)
    return replace(grammar, entries=tuple(entries))


def with_evidence(grammar: Grammar, lexicon: Corpus, first: int, seed: int) -> Grammar:
    """Write each statement's O/E and examples into the entries from ``first`` on."""
    entries, table = list(grammar.entries), evidence(grammar, lexicon, seed)
    members = grammar.compiled.members
    # A statement with a weight in each stratum has one O/E, of them all.
    whole = (
        table[["observed", "chance"]]
        .groupby(np.array([one.entry for one in members]))
        .transform("sum")
    )
    ratios = whole.observed / whole.chance.where(whole.chance > 0)
    for member, ratio, examples in zip(members, ratios, table["examples"], strict=True):
        if member.entry >= first and "gain" in entries[member.entry].facts:
            entry = entries[member.entry]
            facts = {
                "o_over_e": round(float(np.nan_to_num(ratio)), 3),
                "examples": examples,
                **entry.facts,
            }
            entries[member.entry] = replace(
                entry, facts={key: one for key, one in facts.items() if one != ""}
            )
    return grammar.annotated(entries=tuple(entries), fitted=grammar.fitted)


def written(grammar: Grammar, statements: list[Statement], vocabulary: Vocabulary) -> Grammar:
    tiers, entries = dict(grammar.tiers), list(grammar.entries)
    known = {members: name for name, members in grammar.compiled.tier_members.items()}
    for statement in statements:
        tier = statement.frame.tier
        if tier.members not in known:
            known[tier.members] = _unused(wording.tier_name(tier), [*tiers, DEFAULT_TIER], "_")
            tiers[known[tier.members]] = Tier(tier.text)
        name, sentence = wording.name_and_sentence(statement)
        entries.append(
            Entry(
                (wording.pattern(statement),),
                _unused(name, [entry.name for entry in entries], "/"),
                known[tier.members],
                sentence,
                within="morpheme" if statement.frame.within_morpheme else None,
                facts={"covers": wording.covers(statement), "gain": round(statement.gain, 1)},
            )
        )
    texts = [*(tier.segments for tier in tiers.values()), *(e.patterns[0] for e in entries)]
    used = set(bare_words(" ".join(texts)))
    classes = {name: text for name, text in vocabulary.definitions.items() if name in used}
    return replace(
        grammar, entries=tuple(entries), tiers=tiers, classes={**grammar.classes, **classes}
    )


def _unused(name: str, taken: list[str | None], gap: str) -> str:
    numbered = (f"{name}{gap}{number}" for number in range(2, len(taken) + 3))
    return name if name not in taken else next(one for one in numbered if one not in taken)
