"""Write a rule as constraints, and say it in a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from maxent.arrays import Bools
from maxent.grammar.entries import Entry
from maxent.grammar.faithfulness import Faithfulness
from maxent.learning.induction.changes.environments import (
    LEFT,
    NEAREST_VOWEL,
    NEIGHBOUR,
    RIGHT,
    grouped,
)
from maxent.learning.induction.changes.search import Rule
from maxent.learning.induction.changes.sites import GAP, Sites
from maxent.learning.induction.statements.vocabulary import Vocabulary, plural


def _cases(rule: Rule, vocabulary: Vocabulary) -> Iterator[tuple[str, str, str]]:
    """Give each result with its left and right contexts. Only a rule that copies has several."""
    for result, models in rule.operation.results:
        environments = list(rule.environments)
        if rule.operation.source:
            own = environments[rule.operation.source[0]]
            assert own.filler is not None
            if rule.target and rule.operation.kind == "max":  # The target is its model's twin.
                models &= rule.target.members
            if not (members := models & own.filler.members):
                continue
            names = " ".join(vocabulary.chart.names(members))
            environments[own.side] = replace(own, filler=replace(own.filler, text=f"{{{names}}}"))
        left, right = (one.text(vocabulary) for one in environments)
        yield result, left, right


def licences(rule: Rule, vocabulary: Vocabulary, insertions: int) -> list[Faithfulness]:
    """Give the faithfulness constraints that allow a rule's change in its context."""
    found, kind = [], rule.operation.kind
    for result, left, right in _cases(rule, vocabulary):
        context = f"{left} _ {right}".strip() if left or right else None
        if rule.target:
            target = rule.target.text
            subject = f"{target} -> {result}" if kind == "change" else result or target
            found.append(Faithfulness(kind, subject, context=context))
            continue
        # Where a gap has room for several segments, each is told what follows it, lest it repeat.
        run = [f"{{{one}}}" for one in result.split()]
        last = "#" if right == "#" else f"([] - {run[-1]})"
        for one, following in zip(run, [*run[1:], last], strict=True):
            after = f"_ {following}" if insertions > 1 else None
            found.append(Faithfulness(kind, one, context=context, output_context=after))
    return found


def driver(rule: Rule, vocabulary: Vocabulary) -> Entry | None:
    """Ban what a word would have if it did not undergo the rule."""
    patterns, label = [], ""
    for result, left, right in _cases(rule, vocabulary):
        target, label = (rule.target.text, rule.target.label) if rule.target else ("", "")
        if result and rule.operation.kind == "max":
            target = result
        elif rule.target and result:
            members = rule.target.members & ~_members(result, vocabulary)
            if not members:
                continue
            target = f"{grouped(target)} - {result}"
            named = (one for some in vocabulary.classes for one in some if one.members == members)
            if one := next(named, None):
                target, label = one.text, one.label
        patterns.append(" ".join(filter(None, (left, grouped(target), right))))
    name = "*" + label.join(one.label for one in rule.environments)
    name = rule.operation.label if rule.operation.source and rule.target else name
    return Entry(tuple(patterns), name=name) if any(patterns) else None


def _members(result: str, vocabulary: Vocabulary) -> int:
    chart = vocabulary.chart
    if result[0] == "{":
        return 1 << chart.segments.index(result[1:-1])
    members = chart.everything
    for value in result[1:-1].split(", "):
        members &= chart.valued[value]
    return members


def exceptions(sites: Sites, unexplained: Bools, names: tuple[str, ...]) -> list[Entry]:
    """Allow anywhere, at a cost, the changes that no rule makes. Then every pair can be fitted."""
    changes: dict[int, set[int]] = {}
    deleted = set()
    for site in np.flatnonzero(unexplained).tolist():
        symbol, outcome = int(sites.symbols[site]), sites.outcomes[sites.heard[site]]
        if outcome:
            changes.setdefault(symbol, set()).update(outcome)
        else:
            deleted.add(symbol)

    def listed(segments: set[int]) -> str:
        return f"{{{' '.join(names[one] for one in sorted(segments))}}}"

    found = {"Max": Faithfulness("max", listed(deleted))} if deleted else {}
    if GAP in changes:
        found["Dep"] = Faithfulness("dep", listed(changes.pop(GAP)))
    for symbol, outputs in sorted(changes.items()):
        subject = f"{listed({symbol})} -> {listed(outputs)}"
        found[f"Keep({names[symbol]})"] = Faithfulness("change", subject)
    return [Entry.faithful(one, name=name) for name, one in found.items()]


def sentence(rule: Rule, adverb: str, overriding: list[str]) -> str:
    operation, verb = rule.operation, rule.operation.verb
    if operation.source:
        side, place = operation.source
        nearest = f"the {'next' if side == RIGHT else 'previous'} "
        furthest = f"the word's {'first' if side == LEFT else 'last'} vowel"
        verb += " " + {NEIGHBOUR: nearest + "segment", NEAREST_VOWEL: nearest + "vowel"}.get(
            place, furthest
        )
    if rule.target is None:
        clause = f"{verb if verb[0] == '[' else verb.capitalize()} is {adverb} inserted"
    elif not rule.target.is_listed:
        subject = plural(rule.target.phrase)
        clause = f"{subject[0].upper()}{subject[1:]} {adverb} {verb}"
    else:
        first, *rest = verb.split()
        ending = "s" * (" " not in rule.target.phrase)
        clause = " ".join([rule.target.phrase, adverb, first + ending, *rest])
    phrases = [one.phrase for one in rule.environments]
    if operation.source:  # That there is a vowel to copy goes without saying.
        side = operation.source[0]
        phrases[side] = re.sub(r"when there is a \w+ vowel$", "", phrases[side]).strip()
    left, right = phrases
    if (left, right) == ("after a vowel", "before a vowel"):
        left, right = "between vowels", ""
    where = " and ".join(filter(None, (left, right)))
    unless = f", except where {' or '.join(overriding)} applies" * bool(overriding)
    return " ".join(f"{clause} {where}".split()) + unless + "."
