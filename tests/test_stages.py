"""Beside a background the words set the weights, and a constraint carries what it states."""

import logging
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose

import maxent
from maxent.engine.sampling import sample
from maxent.learning.background.joint import Joint
from maxent.learning.families import as_evidence
from maxent.learning.optimise import Prior
from maxent.learning.preparation import prepare

GRAMMAR = """\
features: ipa
tiers: {vowel: "[+syllabic]", consonant: "[-syllabic]"}
constraints:
  - {name: Hiatus, pattern: "[+syllabic][+syllabic]", weight: 5}
  - {name: Cluster, pattern: "[-syllabic][-syllabic]", weight: 2}
  - {name: FinalVoice, pattern: "{b d ɡ} #", weight: 2}
  - {name: Harmony, pattern: "[αback][-αback]", tier: vowel, weight: 1.5}
  - {name: Velars, pattern: "{k ɡ}{k ɡ}", tier: consonant, weight: 1}
  - {name: Idle, pattern: "{b d}{o u}", weight: 0}
"""
WRITTEN = maxent.parse_grammar(f"background: true\n{GRAMMAR}")
PLANTED = WRITTEN.weights_so_far
SEGMENTS = "t n s l m r p k d b ɡ", "a i e o u"  # The later, the rarer.
TWINS = ["t a a n t", "t a n a t"]


@cache
def words(size=4000):
    rarity = "".join(
        f'  - {{pattern: "{{{segment}}}", weight: {weight}}}\n'
        for kind in map(str.split, SEGMENTS)
        for segment, weight in zip(kind, np.linspace(0, 1.6, len(kind)), strict=True)
    )
    inventory = maxent.Lexicon.from_words(SEGMENTS)
    truth, rng = (
        prepare(maxent.parse_grammar(GRAMMAR + rarity), inventory)[0],
        np.random.default_rng(0),
    )
    drawn = sample(truth.compiled.partition, truth.weights, rng.integers(5, 9, size), rng)
    return truth.compiled.alphabet.spell(drawn)


@cache
def fitted():
    return maxent.fit(WRITTEN, words())


def ban(grammar):
    return -grammar.score(TWINS)["penalty"].diff()[1]


def test_planted_weights_are_found_whatever_the_priors_mean():
    assert_allclose(fitted().grammar.weights, PLANTED, atol=0.4)
    assert_allclose(maxent.fit(WRITTEN, words(), mu=4).grammar.weights, PLANTED, atol=0.4)


def test_induced_statements_carry_a_planted_ban():
    legal = [word for word in words() if not re.search("[aeiou] [aeiou]", word)]
    grammar = maxent.induce(legal[:1000]).grammar
    # Each twin has the same sounds, with a consonant moved from between two vowels.
    twins = [re.sub(r"^(. [aeiou]) (.) ([aeiou])$", r"\1 \3 \2", word[:7]) for word in legal]
    pairs = [(word[:7], twin) for word, twin in zip(legal, twins, strict=True) if twin != word[:7]]
    good, bad = (grammar.score(list(one), violations=True) for one in zip(*pairs, strict=True))
    whole, background = ((bad[key] - good[key]).mean() for key in ("penalty", "background"))
    assert whole > 5
    assert abs(background) < 0.3 * whole


@pytest.mark.parametrize("weight", [0.0, 20.0])
def test_the_background_does_not_make_up_for_a_fixed_weight(weight):
    before = fitted().grammar
    edited = replace(before.entries[0], weight=weight, fixed=True)
    after = maxent.fit(replace(before, entries=(edited, *before.entries[1:])), words()).grammar
    assert ban(after) - ban(before) == pytest.approx(weight - before.weights[0], abs=0.3)


def test_a_refit_says_that_the_background_takes_over_from_a_deleted_constraint(caplog):
    saved = maxent.parse_grammar(fitted().grammar.to_yaml())
    with caplog.at_level(logging.WARNING):
        maxent.fit(saved, words()[:200])
        assert not caplog.text
        maxent.fit(replace(saved, entries=saved.entries[1:]), words()[:200])
    assert "constraints were deleted" in caplog.text


def test_a_converged_fit_is_at_its_optimum():
    result = fitted()
    joint, weights = Joint(result.grammar, as_evidence(result.corpus)), result.grammar.weights
    held = Prior(weights, weights + np.inf, weights, weights)
    assert result.converged
    assert joint.fit(held, weights).objective < 0.1 + (
        joint.fit(held, weights, tolerance=1e-6).objective
    )
    assert maxent.check(result.grammar, words(), sections="worst").moved < 0.001


def test_a_fit_that_stops_early_says_why(caplog):
    result = maxent.fit(WRITTEN, words()[:200], max_iterations=3)
    assert not result.converged
    assert "stopped: it ran out of iterations" in result.grammar.to_yaml().replace('"', "")
    assert "it ran out of iterations" in caplog.text


def test_the_penalty_is_the_manuals_formula():
    grammar = fitted().grammar
    tables = grammar.fitted.background
    for word in [*TWINS, *words()[:20]]:
        state, total = 0, grammar.violations([word])[0] @ grammar.weights + tables.start
        for column in map(tables.segments.index, word.split()):
            state, total = tables.following[state, column], total + tables.costs[state, column]
        total += tables.costs[state, -1]
        assert grammar.score([word])["penalty"][0] == pytest.approx(total, abs=1e-9)
