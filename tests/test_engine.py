"""Every fast sum against brute force, on random grammars that use the whole notation."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from oracle import HEADER, cases, in_blocks, log_sum, strings

import maxent
from maxent.engine import partition
from maxent.engine.log_sums import LogSums
from maxent.grammar.settings import FitSettings
from maxent.learning.likelihood import Likelihood
from maxent.learning.preparation import prepare

LONGEST = 4
WORDS = [word for length in range(1, LONGEST + 1) for word in strings(length)]
LENGTHS = np.array([len(word) for word in WORDS])


def assert_sums_are_exact(case, sums_of):
    grammar = case.grammar
    violations = np.array([case.violations(word) for word in WORDS]).reshape(len(WORDS), -1)
    assert (grammar.violations(WORDS) == violations).all()
    penalties = violations @ grammar.weights
    assert_allclose(grammar.score(WORDS).penalty, penalties, atol=1e-8)
    log_z = np.array([0, *(log_sum(-penalties[n == LENGTHS]) for n in range(1, LONGEST + 1))])
    counts = np.array([0.0, 2.0, 0.0, 5.0, 3.5])
    expected = (counts[LENGTHS] * np.exp(-penalties - log_z[LENGTHS])) @ violations
    sums = sums_of(grammar).sums(grammar.weights, LONGEST)
    assert_allclose(sums.log_z[1:], log_z[1:], atol=1e-8)
    assert_allclose(sums.expected(counts), expected, atol=1e-7)


@given(cases())
@settings(max_examples=80)
def test_violations_z_and_expected_counts_equal_brute_force(case):
    assert_sums_are_exact(case, lambda grammar: grammar.compiled.partition)


@pytest.mark.parametrize("sparse", [False, True])
@given(case=cases())
@settings(max_examples=25)
def test_the_blocks_of_large_automata_equal_brute_force(case, sparse):
    assert_sums_are_exact(case, lambda grammar: in_blocks(grammar, sparse=sparse))


def test_pairs_of_states_that_no_string_reaches_are_mostly_left_out():
    layout = maxent.load_grammar("english").compiled.partition
    assert len(layout.pairs) < layout.automaton.size / 2


@given(cases(weights=[0.5, 2, 300, 800, -400, 5000]))
@settings(max_examples=40)
def test_huge_weights_lose_nothing_to_underflow(case):
    assert_sums_are_exact(case, lambda grammar: grammar.compiled.partition)


@pytest.mark.parametrize("length", ["conditional", "joint"])
@given(case=cases())
@settings(max_examples=15)
def test_the_gradient_equals_finite_differences(case, length):
    lexicon = maxent.Lexicon.from_words(["pa", "bapi", "ipbab", "a", "ppba"], [3, 1, 2, 1, 0.5])
    loss = Likelihood.of(*prepare(case.grammar, lexicon, FitSettings(length=length))).loss
    weights = case.grammar.weights
    steps = 1e-5 * np.eye(len(weights))
    slopes = [(loss(weights + step)[0] - loss(weights - step)[0]) / 2e-5 for step in steps]
    assert_allclose(loss(weights)[1], slopes, atol=1e-5)


@given(cases())
@settings(max_examples=20)
def test_explanations_add_up_to_the_penalty(case):
    words = strings(4)[::7]
    explained = case.grammar.explain(words).groupby("word")
    assert_allclose(explained.cost.sum(), explained.penalty.first(), atol=1e-9)


def test_a_long_word_has_its_closed_form_probability():
    grammar = maxent.parse_grammar(HEADER + 'constraints: [{pattern: "{p}", weight: 900}]')
    scores = grammar.score(["a" * 1000, "p" * 1000])
    log_length = math.log(1 / 6) + 999 * math.log(5 / 6)
    assert scores.penalty.tolist() == [0, 900_000]
    assert_allclose(scores.log_prob + scores.penalty, log_length - 1000 * math.log(3), rtol=1e-10)


@given(
    weights=st.lists(st.integers(0, 4), min_size=7, max_size=7),
    words=st.lists(
        st.lists(st.sampled_from(["T", "S", "AH", "IY", "AH", "IY1"]), min_size=1, max_size=6),
        min_size=1,
        max_size=5,
    ),
)
@settings(max_examples=40)
def test_the_best_stress_is_the_least_penalty_of_all_patterns(weights, words):
    grammar = maxent.parse_grammar("""
        features: english
        syllabify: [T, S, S T]
        tiers: {main: "[+main_stress]", syllable: "[+syllabic]"}
        constraints:
          - {pattern: "# #", tier: main}
          - {pattern: "[] []", tier: main}
          - {pattern: "[+stress] [+stress]", tier: syllable}
          - {pattern: "[-stress] [-stress] #", tier: syllable}
          - "[+stress, -tense] #"
          - "[-stress] [+rhyme]"
          - "[-stress, +tense]"
    """).with_weights(weights)
    scores = grammar.score([" ".join(word) for word in words], parse=True)
    for word, penalty in zip(words, scores.penalty, strict=True):
        forms = [[s + digit for digit in "012"] if s in ("AH", "IY") else [s] for s in word]
        patterns = grammar.score(map(" ".join, itertools.product(*forms)))
        assert penalty == patterns.penalty.min()
    assert grammar.score(scores.parse).penalty.tolist() == scores.penalty.tolist()


def test_an_exploding_tier_is_refused_by_name():
    text = HEADER + 'constraints: [{pattern: "{a} []<40> {i}", tier: vowel, weight: 1}]'
    with pytest.raises(maxent.LimitError, match="tier 'vowel' is past the limit of 50,000 states"):
        maxent.parse_grammar(text).score(["pa"])


def test_an_exploding_product_names_its_tiers():
    text = (
        HEADER
        + """constraints:
      - {pattern: "{p} []<11> {i}", weight: 1}
      - {pattern: "{a} []<11> {i}", tier: vowel, weight: 1}
    """
    )
    with pytest.raises(maxent.LimitError, match=r"default \(4,096 states\), vowel \(4,096"):
        maxent.parse_grammar(text).score(["pa"])


def test_long_words_with_ordinary_weights_need_no_logarithms():
    grammar = maxent.load_grammar("starter")
    grammar = grammar.with_weights(grammar.weights + 3)
    layout = grammar.compiled.partition
    sums = layout.sums(grammar.weights, 1000, keep=False)
    costs = (
        factor.costs(grammar.weights) for factor in (layout.automaton.main, layout.automaton.side)
    )
    assert isinstance(sums.passes, partition.ScaledSums)
    assert_allclose(sums.log_z[:41], LogSums(layout.automaton, *costs, 40, False).log_z, atol=1e-9)


def test_a_huge_weight_on_the_empty_word_troubles_no_other():
    grammar = maxent.parse_grammar(HEADER + 'constraints: [{pattern: "# #", weight: 5000}]')
    assert grammar.score(["a"]).log_prob.item() == pytest.approx(math.log(1 / 6 / 4))
