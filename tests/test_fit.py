import math

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from oracle import HEADER, log_sum, random_case, strings
from scipy.optimize import brentq, minimize

import maxent

WORDS, COUNTS = ["pa", "bapi", "ipba", "a", "pbab", "bib"], [3, 1, 2, 1, 0.5, 4]
LEXICON = maxent.Lexicon.from_words(WORDS, COUNTS)


def fit(constraint, lexicon=LEXICON, **options):
    grammar = maxent.parse_grammar(f"{HEADER}constraints: [{constraint}]")
    return maxent.fit(grammar, lexicon, **options)


def closed_form(mu, sigma, uses=6.5, segments=33):
    """*{p} acts on each segment apart, so P(p) = 1 / (1 + 3eʷ)."""
    return brentq(lambda w: uses - segments / (1 + 3 * math.exp(w)) + (w - mu) / sigma**2, -9, 9)


@pytest.mark.parametrize(
    ("keys", "options", "weight"),
    [
        ("", {}, closed_form(0, 1)),
        ("", {"sigma": 0.2, "mu": 1}, closed_form(1, 0.2)),
        (", sigma: 3, mu: 2", {"sigma": 0.2}, closed_form(2, 3)),
        (", mu: -5", {}, 0),
        (", mu: -5, sign: free", {}, closed_form(-5, 1)),
        (", fixed: true, weight: 1.23456789", {}, 1.23456789),
        ("", {"sigma": math.inf}, math.log((33 / 6.5 - 1) / 3)),
    ],
)
def test_one_weight_equals_its_closed_form(keys, options, weight):
    result = fit(f'{{pattern: "{{p}}"{keys}}}', **options)
    assert result.converged
    assert result.grammar.weights.item() == pytest.approx(weight, abs=1e-5)
    assert result.observed.item() == 6.5
    assert result.expected.item() == pytest.approx(33 / (1 + 3 * math.exp(weight)), abs=1e-4)


@pytest.mark.parametrize("length", ["conditional", "joint"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_fit_equals_a_brute_force_optimiser(seed, length):
    case = random_case(seed)
    tables = {n: np.array([case.violations(word) for word in strings(n)]) for n in range(1, 5)}

    def objective(weights):
        log_z = {n: log_sum(-table @ weights) for n, table in tables.items()}
        if length == "joint":
            log_z = dict.fromkeys(log_z, log_sum(list(log_z.values())))
        costs = [np.dot(case.violations(word), weights) + log_z[len(word)] for word in WORDS]
        return np.dot(COUNTS, costs) + weights @ weights / 2

    best = minimize(objective, np.zeros(len(case.lines)))
    result = maxent.fit(case.grammar, LEXICON, length=length)
    assert_allclose(result.grammar.weights, best.x, atol=1e-3)
    assert result.objective == pytest.approx(best.fun, abs=1e-6)


@pytest.mark.parametrize("length", ["conditional", "joint"])
def test_probabilities_approach_one_from_below_and_no_length_is_impossible(length):
    fitted = maxent.fit(random_case(1).grammar, LEXICON, length=length).grammar
    grammar = maxent.parse_grammar(fitted.to_yaml())
    words = [word for size in range(1, 8) for word in strings(size)]
    assert 0.98 < np.exp(grammar.score(words).log_prob).sum() < 1
    assert np.isfinite(grammar.score(["pa" * 100]).log_prob.item())


def test_the_joint_model_has_one_z():
    scores = fit('"[]", "{p}"', length="joint").grammar.score(WORDS)
    assert np.ptp(scores.penalty + scores.log_prob) < 1e-9


def test_a_maximum_length_below_the_datas_is_refused():
    with pytest.raises(maxent.InputError, match="must be from 4, the longest word's"):
        fit('"[]"', length="joint", max_length=3)


@pytest.mark.parametrize(
    ("text", "counts", "observed"),
    [
        ("pa\t3\np a\t4\nip\nba\n", "auto", 8),
        ("pa\t3\np a\t4\nip\npi\t0\n", "type", 2),
        ("pa\t3\np a\t4\nip\n", "log", math.log(8) + math.log(2)),
        ("word,frequency\npa,30\nip,5\n", "auto", 2),
        ("word,frequency\npa,30\nip,5\n", "token", 35),
        ("word,spelling\npa,pah\npa,paw\npa,paw\n", "type", 2),
    ],
)
def test_kinds_of_count(write, text, counts, observed):
    result = fit('"{p}"', maxent.load_lexicon(write("words", text)), counts=counts)
    assert result.observed.item() == pytest.approx(observed)


def test_a_fit_that_stops_early_says_so(caplog):
    result = maxent.fit(random_case(1).grammar, LEXICON, max_iterations=1)
    assert not result.converged
    assert "did not converge" in caplog.text
    assert 'converged: "false"' in result.grammar.to_yaml()


@pytest.mark.parametrize(("word", "count"), [("a", 1), ("pa" * 100, 1), ("bab", 1e12)])
def test_a_one_word_lexicon_reaches_the_optimum(word, count):
    result = fit('"{p}", "{i}"', maxent.Lexicon.from_words([word], [count]))
    assert result.converged
    assert result.expected[1] == pytest.approx(result.grammar.weights[1], rel=1e-3)


def test_onsets_come_from_the_lexicon_and_an_impossible_form_has_no_probability():
    grammar = maxent.parse_grammar(HEADER + 'syllabify: true\nconstraints: ["# [+rhyme]"]')
    result = maxent.fit(grammar, LEXICON)
    assert result.grammar.fitted.onsets == ("p", "b", "p b")
    assert result.expected.item() == 0


def test_unmarked_stress_in_a_lexicon_is_refused_only_if_it_would_matter():
    lexicon = maxent.Lexicon.from_words(["pɪt", "pɪtɪk"])
    blind = maxent.parse_grammar('features: english\nconstraints: ["{IH} {T}"]')
    assert maxent.fit(blind, lexicon).observed.item() == 2
    with pytest.raises(maxent.InputError, match="'pɪtɪk' has no stress marks"):
        maxent.fit(maxent.parse_grammar('features: english\nconstraints: ["[+stress]"]'), lexicon)


@pytest.mark.parametrize(("column", "counts"), [("count", "auto"), ("frequency", "token")])
def test_a_dataframes_counts_weigh_the_fit(column, counts):
    frame = pd.DataFrame({"word": ["pa", "bap"], column: [1.125, 3]})
    assert fit('"{p}"', maxent.Lexicon.from_words(frame), counts=counts).observed.item() == 4.125


def test_functions_take_a_bundled_name_a_path_or_a_value(write):
    path = write("words.txt", "P AE1 T\nS T AA1 P\nT IH1 P S\n")
    by_value = maxent.fit(maxent.load_grammar("starter"), maxent.load_lexicon(path))
    for lexicon in (path, str(path), ["P AE1 T", "S T AA1 P", "T IH1 P S"]):
        assert maxent.fit("starter", lexicon).objective == by_value.objective
    checked = maxent.check("starter", path, sections="weights")
    compared = maxent.compare(["starter"], path, folds=0)
    assert checked.log_likelihood == pytest.approx(by_value.log_likelihood, abs=1e-3)
    assert compared.log_likelihood.item() == pytest.approx(
        maxent.fit("starter", path, sigma=1000).log_likelihood, abs=0.01
    )


def test_induction_takes_every_setting_of_a_fit():
    start = maxent.parse_grammar(HEADER)
    options = {"sigma": "auto", "mu": 0.5, "length": "joint", "max_length": 6, "folds": 2}
    result = maxent.induce(WORDS, grammar=start, n=1, method="gain", **options)
    stored = maxent.parse_grammar(result.grammar.to_yaml()).fitted.settings
    assert (stored.mu, stored.length, stored.max_length) == (0.5, "joint", 6)
    assert stored.sigma in result.sigmas_tried
