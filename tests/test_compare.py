"""Model comparison and the choice of sigma, against separate fits."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracle import HEADER, log_sum, strings
from scipy.stats import chi2

import maxent
from maxent.learning.criticism.comparison import compare

WORDS = ["pa", "pi", "ba", "pap", "bip", "papa", "pipi", "baba", "pai", "bapa", "api", "appa"]
LEXICON = maxent.Lexicon.from_words(WORDS)
CLUSTER, FINAL, HIATUS = 'pattern: "Stop Stop"', 'pattern: "Stop #"', 'pattern: "{a i}{a i}"'


def text_of(*entries, header=HEADER):
    return f"{header}constraints: [{', '.join(f'{{{entry}}}' for entry in entries)}]\n"


def grammar_of(*entries, header=HEADER):
    return maxent.parse_grammar(text_of(*entries, header=header))


def leave_one_out(grammar, **options):
    total = 0.0
    for word in WORDS:
        others = maxent.Lexicon.from_words(other for other in WORDS if other != word)
        fitted = maxent.fit(grammar, others, **options).grammar
        total -= fitted.score(word).penalty[0] + log_sum(-fitted.score(strings(len(word))).penalty)
    return total


def test_every_column_equals_its_definition():
    grammars = [grammar_of(CLUSTER), grammar_of(FINAL, CLUSTER, HIATUS)]
    table = compare(grammars, LEXICON, sigma=2, folds=len(WORDS))
    fits = np.array([maxent.fit(one, LEXICON, sigma=math.inf).log_likelihood for one in grammars])
    assert_allclose(table.log_likelihood, fits, atol=1e-4)
    assert_allclose(table.aic, 2 * np.array([1, 3]) - 2 * fits, atol=1e-3)
    assert_allclose(table.bic, math.log(12) * np.array([1, 3]) - 2 * fits, atol=1e-3)
    held_out = [leave_one_out(one, sigma=2) for one in grammars]
    assert_allclose(table.held_out_log_likelihood, held_out, atol=1e-3)
    assert table.df[1] == 2
    assert table.p_value[1] == pytest.approx(chi2.sf(2 * (fits[1] - fits[0]), 2), rel=1e-3)


def test_parameters_leave_out_weights_that_no_words_could_determine():
    idle = [CLUSTER, 'pattern: "# #"', 'pattern: "[]"', f"{HIATUS}, fixed: true, weight: 1"]
    each_segment = ['pattern: "X", for: {X: "[]"}']
    grammars = [grammar_of(CLUSTER, *idle), grammar_of(*each_segment), grammar_of()]
    assert compare(grammars, LEXICON, folds=0).parameters.tolist() == [1, 3, 0]


@pytest.mark.parametrize(
    ("first", "second", "note"),
    [
        ([], [FINAL], "contains"),
        ([FINAL, HIATUS], ['pattern: "[-syllabic] #", name: Renamed'], "nested in"),
        ([FINAL], ['pattern: "X #", for: {X: Stop}'], "contains"),
        (['pattern: "{p} #"'], [FINAL, 'pattern: "{b} #"'], "not nested"),
        (['pattern: "{p} #"'], [FINAL, 'pattern: "{b} #", sign: free'], "contains"),
        ([FINAL], [CLUSTER, HIATUS], "not nested"),
        (['pattern: "{p}{a}"'], ['pattern: "{a}{p}"', HIATUS], "not nested"),
        ([f"{FINAL}, sign: free"], [FINAL, HIATUS], "not nested"),
        ([f"{FINAL}, fixed: true, weight: 2"], [FINAL], "contains"),
        ([FINAL], [FINAL, CLUSTER, f"{HIATUS}, fixed: true, weight: 2"], "not nested"),
        ([FINAL], [FINAL, FINAL], "not tested"),
    ],
)
def test_only_nested_grammars_are_tested(first, second, note):
    row = compare([grammar_of(*first), grammar_of(*second)], LEXICON, folds=0).iloc[1]
    assert row.note.startswith(note)
    assert math.isnan(row.p_value) == note.startswith("not")


def test_other_syllables_are_compared_but_not_tested():
    syllabified = grammar_of(FINAL, HIATUS, header=HEADER + "syllabify: true\n")
    table = compare([grammar_of(FINAL, HIATUS), syllabified], LEXICON)
    assert table.held_out_log_likelihood[0] == pytest.approx(table.held_out_log_likelihood[1])
    assert "not those of grammar 1" in table.note[1]


def test_grammars_that_read_different_words_are_not_comparable():
    other = grammar_of(FINAL, header=HEADER.replace("  a,+", "  pp,-,-,0\n  a,+"))
    with pytest.raises(maxent.InputError, match="grammar 2 and grammar 1 are not comparable"):
        compare([grammar_of(FINAL), other], LEXICON)


def test_a_word_that_one_grammar_cannot_read_is_skipped_for_all():
    wider = grammar_of(FINAL, header=HEADER.replace("  a,+", "  u,+,+,+\n  a,+"))
    grammars, more = [wider, grammar_of(FINAL)], maxent.Lexicon.from_words([*WORDS, "pu"])
    assert compare(grammars, more, skip_unknown=True).equals(compare(grammars, LEXICON))


def test_folds_ignore_the_order_of_rows_and_whether_words_are_repeated_or_counted():
    lexicons = [
        maxent.Lexicon.from_words(WORDS, [2] * len(WORDS)),
        maxent.Lexicon.from_words(WORDS[::-1] * 2),
    ]
    a, b = (compare([grammar_of(CLUSTER, FINAL)], one) for one in lexicons)
    assert_allclose(a.held_out_log_likelihood, b.held_out_log_likelihood, atol=1e-6)
    reseeded = compare([grammar_of(CLUSTER, FINAL)], lexicons[0], seed=1)
    assert abs(reseeded.held_out_log_likelihood[0] - a.held_out_log_likelihood[0]) > 1e-3


def test_counts_are_held_out_one_by_one_and_frequencies_whole():
    grammar, counted = grammar_of('pattern: "{p}"'), maxent.Lexicon.from_words(["p", "a"], [1, 3])

    def held_out(word, rest):
        weight = maxent.fit(grammar, maxent.Lexicon.from_words(rest)).grammar.weights[0]
        return -weight * (word == "p") - math.log(3 + math.exp(-weight))

    dealt = compare([grammar], counted, folds=4).held_out_log_likelihood[0]
    assert dealt == pytest.approx(held_out("p", "aaa") + 3 * held_out("a", "paa"), abs=1e-4)
    whole = compare([grammar], counted, folds=2, counts="token").held_out_log_likelihood[0]
    assert whole == pytest.approx(held_out("p", "aaa") + 3 * held_out("a", "p"), abs=1e-4)


@pytest.mark.parametrize(
    ("entries", "wider"),
    [
        (['pattern: "{b} #"', 'pattern: "{b} Stop"', 'pattern: "{a i} {i}? {a}"'], True),
        (['pattern: "X Y Z", for: {X: Stop, Y: Stop, Z: Stop}, mu: -2, sign: free'], True),
        (['pattern: "# {a} | {i} {p} #", sign: free', 'pattern: "{b}{i}", sign: free'], False),
    ],
)
def test_sigma_auto_climbs_to_the_best_held_out_likelihood(entries, wider):
    grammar = grammar_of(*entries)
    result = maxent.fit(grammar, LEXICON, sigma="auto", folds=len(WORDS))
    assert (result.sigma > 1) == wider
    assert result.sigmas_tried[result.sigma] >= max(result.sigmas_tried.values()) - 0.1
    held_out = leave_one_out(grammar, sigma=result.sigma)
    assert result.sigmas_tried[result.sigma] == pytest.approx(held_out, abs=1e-2)
    assert (
        result.grammar.weights == maxent.fit(grammar, LEXICON, sigma=result.sigma).grammar.weights
    ).all()


def test_the_commands(run, write, tmp_path):
    words = write("words.txt", "\n".join(WORDS))
    small, large = write("a.yaml", text_of(FINAL)), write("b.yaml", text_of(FINAL, CLUSTER))
    table = run("compare", small, large, "--lexicon", words).table()
    assert table.note[1] == f"contains {small}"
    result = run("fit", large, words, "--sigma", "auto", "-o", tmp_path / "out.yaml")
    fitted = maxent.load_grammar(tmp_path / "out.yaml").fitted
    assert f"chose sigma {fitted.settings.sigma:g};" in result.stderr
    assert "cross-validation" in fitted.record["sigma_from"]
    assert (
        "number of words, 12"
        in run("compare", small, "--lexicon", words, "--folds", 13, status=1).stderr
    )
    assert "nor 'auto'" in run("fit", small, words, "--sigma", "x", "-o", small, status=2).stderr


def test_the_lexicon_is_the_one_that_the_grammars_were_fitted_to():
    own, other = (maxent.fit(grammar_of(FINAL), words).grammar for words in (WORDS, WORDS[1:]))
    pair = [grammar_of(), own]
    assert compare(pair, folds=0).equals(compare(pair, LEXICON, folds=0))
    with pytest.raises(maxent.InputError, match="fitted to different words"):
        compare([own, other])
    with pytest.raises(maxent.InputError, match="give the words"):
        compare([grammar_of(FINAL)])


def test_part_of_the_bundled_lexicon_is_not_taken_for_all_of_it():
    part = maxent.fit("starter", maxent.load_lexicon().take(range(50))).grammar
    assert len(maxent.check(part, sections="problems").lexicon) == 50
    with pytest.raises(maxent.InputError, match="give the lexicon"):
        compare([maxent.parse_grammar(part.to_yaml())])
