import math

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from maxent import MaxentError, variation


@pytest.fixture(scope="module")
def tokens():
    random = np.random.default_rng(2)
    table = pd.DataFrame(
        {
            "after": random.choice(["cons", "pause", "vowel"], 900, p=[0.5, 0.2, 0.3]),
            "style": random.choice(["casual", "careful"], 900),
            "year": random.integers(1940, 2000, 900),
        }
    )
    odds = (table.after == "cons") * (1 + (table["style"] == "casual")) + (table.year - 2000) / 50
    return table.assign(deleted=(random.logistic(size=900) < odds).astype(int))


def logit(formula, tokens):
    from statsmodels.formula.api import logit

    return logit(f"deleted ~ {formula}", tokens).fit(disp=False)


def test_factor_weights_equal_logistic_regression(tokens):
    rule = variation.fit_variable_rule(
        tokens, "deleted", continuous=["year"], interactions=["after:style"]
    )
    peer = logit("C(after, Sum) * C(style, Sum) + center(year)", tokens)
    values = ["", "cons", "pause", "careful", "cons:careful", "pause:careful", "(per unit)"]
    ours = rule.table.set_index("value").loc[values]
    assert_allclose(ours.log_odds, peer.params, atol=1e-6)
    assert_allclose(ours.factor_weight[:-1], 1 / (1 + np.exp(-peer.params[:-1])), atol=1e-6)
    assert_allclose(ours.standard_error, peer.bse, atol=1e-6)
    assert_allclose(ours.p_value, peer.pvalues, atol=1e-5)
    assert (rule.log_likelihood, rule.aic, rule.bic) == pytest.approx(
        (peer.llf, peer.aic, peer.bic)
    )
    last = rule.table.set_index("value").loc["vowel"]
    contrast = peer.t_test([0, -1, -1, 0, 0, 0, 0])
    assert last.log_odds == pytest.approx(contrast.effect.item(), abs=1e-6)
    assert last.standard_error == pytest.approx(contrast.sd.item(), abs=1e-6)
    assert_allclose(rule.predict(tokens[:50]).probability, peer.predict()[:50], atol=1e-6)
    assert rule.log_likelihood_of(tokens) == pytest.approx(peer.llf)


def test_each_factor_is_tested_without_its_interactions(tokens):
    rule = variation.fit_variable_rule(
        tokens, "deleted", factors=["after"], interactions=["after:style"]
    )
    formulas = ("style", "after", "after + style", "after * style")
    style, after, both, full = (logit(formula, tokens).llf for formula in formulas)
    gains = [both - style, both - after, full - both]
    assert_allclose(rule.tests.chi_square, 2 * np.array(gains), atol=1e-6)
    assert rule.tests.df.tolist() == [2, 1, 2]
    assert rule.tests.p_value[2] == pytest.approx(math.exp(both - full))


def test_counts_stand_for_tokens(tokens, run, write):
    each = tokens.drop(columns="year")
    counted = write("counted.csv", each.value_counts().reset_index().to_csv(index=False))
    expected = variation.fit_variable_rule(each, "deleted")
    result = run("variation", "rule", counted, "deleted", "--held-out", counted)
    assert_allclose(result.table().factor_weight, expected.table.factor_weight, atol=1e-6)
    assert f"held-out log-likelihood {expected.log_likelihood:.3f}" in result.stderr
    tests = run("variation", "rule", counted, "deleted", "--tests").table()
    assert_allclose(tests.chi_square, expected.tests.chi_square, atol=1e-5)


KNOCKOUT = "f,out,count\na,yes,3\na,no,1\nb,yes,1\nb,no,3\nc,yes,5\nd,no,2\n"


def test_knockouts_are_all_named_and_each_remedy_works(run, write):
    command = ("variation", "rule", write("k.csv", KNOCKOUT), "out")
    message = run(*command, status=1).stderr
    assert "always applied where f = c (5 of 5 tokens)" in message
    assert "never applied where f = d (0 of 2 tokens)" in message
    table = run(*command, "--exclude", "f=c", "--exclude", "f=d").table()
    assert_allclose(table.factor_weight, [0.5, 0.75, 0.25], atol=1e-6)
    rows = run(*command, "--sigma", 2).table()[1:]
    expected = rows.tokens / (
        1 + np.exp(-rows.log_odds - run(*command, "--sigma", 2).table().log_odds[0])
    )
    assert_allclose(rows.applied - expected, rows.log_odds / 4, atol=1e-5)


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ("f,out a,yes b,yes", {}, "never or always applied"),
        ("f,out a,t a,0 b,t b,0", {}, "option 'applied'"),
        ("f,out a,t a,0", {"applied": "d"}, "unknown value of out 'd'"),
        ("f,out a,yes a,no b,Yes", {}, "csv:4: 'Yes' and 'yes' differ only in case"),
        ("f,out a,1 a,0 b,1 b,0 ,1", {}, "csv:6: the f is missing"),
        ("f,out a,1 a,0", {}, "f does not vary"),
        ("f,outt a,1 a,0", {}, "did you mean 'outt'"),
        ("f,out", {}, "no tokens"),
        ("f,out a,1 a,0 b,1 b,0", {"factors": ["out"]}, "holds the outcome"),
        ("f,out a,1 a,0 b,1 b,0", {"interactions": ["f"]}, "must join different"),
        ("f,g,out a,x,1 a,x,0 b,y,1 b,y,0", {}, "f, g cannot be told apart"),
        ("f,g,out a,x,1 a,x,0 b,y,1 b,y,0", {"interactions": ["f:g"]}, "no token has f:g = a:y"),
        ("f,g,out a,x,1 a,y,1 a,y,0 b,x,1 b,x,0 b,y,0", {}, "by f, g, .* would be infinite"),
        ("f,out 1,0 2,0 3,1 4,1", {"continuous": ["f"]}, "by f, .* would be infinite"),
    ],
)
def test_bad_tokens_are_refused(write, rows, options, message):
    with pytest.raises(MaxentError, match=message):
        variation.fit_variable_rule(write("t.csv", rows.replace(" ", "\n")), "out", **options)


def test_predicting_an_unknown_value_names_its_line(tokens, write):
    rule = variation.fit_variable_rule(tokens, "deleted", factors=["after"])
    with pytest.raises(MaxentError, match=r"csv:3: .*did you mean 'vowel'"):
        rule.predict(write("new.csv", "after\ncons\nvowl\n"))


def test_numbers_taken_as_categories_are_pointed_out(tokens, caplog):
    variation.fit_variable_rule(tokens, "deleted", sigma=1)
    assert "each number in year is taken as a category" in caplog.text
