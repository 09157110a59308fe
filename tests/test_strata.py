import itertools
import math

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from oracle import HEADER
from scipy.optimize import brentq, minimize_scalar
from scipy.stats import chi2

import maxent


def grammar(*constraints, strata="origin"):
    top = f"strata: {strata}\n" if strata else ""
    return maxent.parse_grammar(f"{HEADER}{top}constraints: [{', '.join(constraints)}]")


def segments(native, loan):
    """Make words of one segment: so many p's, and so many others, in each stratum."""
    rows = [
        (word, name, count)
        for name, counts in (("native", native), ("loan", loan))
        for word, count in zip("pa", counts, strict=True)
    ]
    return pd.DataFrame(rows, columns=["word", "origin", "count"])


def planted(size=600):
    """Loans may have b…b; native words may not."""
    rng, rows = np.random.default_rng(0), []
    while len(rows) < size:
        word = "".join(rng.choice(list("pb")) + rng.choice(list("ai")) for _ in range(2))
        origin = "loan" if len(rows) % 3 == 0 else "native"
        if origin == "loan" or word.count("b") < 2:
            rows.append((word, origin))
    return pd.DataFrame(rows, columns=["word", "origin"])


def test_a_column_switches_a_constraint_on_or_scales_it():
    written = grammar(
        '{pattern: "{p}", in: native, weight: 1}',
        '{pattern: "{b}", in: {native: 2, loan: 0.5}, weight: 1}',
        '{pattern: "{a}", name: A, in: each, weight: 0, weights: {loan: 3}}',
        strata="{origin: [native, loan]}",
    )
    words = pd.DataFrame({"word": ["pba", "pba"], "origin": ["native", "loan"]})
    assert written.score(words).penalty.tolist() == [3, 3.5]
    assert written.violations(words).tolist() == [[1, 1, 1, 0], [0, 1, 0, 1]]
    assert written.explain(words).groupby("origin").cost.sum().tolist() == [3.5, 3]
    strings = list(map("".join, itertools.product("pbai", repeat=2)))
    for name in ("native", "loan"):
        total = np.exp(written.score(strings, stratum=name).log_prob).sum()
        assert total == pytest.approx(5 / 36)


def test_each_stratum_has_its_own_lengths_and_they_are_saved():
    lexicon = pd.DataFrame({"word": ["pa"] * 9 + ["papa"], "origin": ["native"] * 9 + ["loan"]})
    fitted = maxent.parse_grammar(maxent.fit(grammar(), lexicon).grammar.to_yaml())
    assert fitted.stratum_names == ("native", "loan")
    shares = [
        16 * math.exp(fitted.score("pa", stratum=s).log_prob.item()) for s in ("native", "loan")
    ]
    assert_allclose(shares, [(9 + 2 / 9) / 10, 4 / 25 / 2])


@pytest.mark.parametrize("native", [(4, 300), (0, 300)])
def test_the_interval_is_the_profile_likelihoods(native):
    loan = 20, 80

    def loss(weight, counts):
        return counts[0] * weight + sum(counts) * math.log(3 + math.exp(-weight))

    def profile(difference):
        both = lambda w: loss(w, native) + loss(w + difference, loan)  # noqa: E731
        return minimize_scalar(both, bounds=(-5, 60), method="bounded").fun

    best = minimize_scalar(profile, bounds=(-30, 5), method="bounded")
    williams = 1 + (1 / 4 + 1 / 20 - 1 / 24) / 6
    height = williams * chi2.ppf(0.95, 1) if native[0] else -2 * math.log(0.05)
    excess = lambda difference: 2 * (profile(difference) - best.fun) - height  # noqa: E731
    table = maxent.compare_strata(
        grammar('"{p}"', strata=None), segments(native, loan), by="origin"
    )
    assert table.stratum.tolist() == ["native", "loan"]
    assert table.weight[1] == pytest.approx(math.log(4 / 3), abs=1e-3)
    assert table.high[1] == pytest.approx(brentq(excess, best.x, 5), abs=0.02)
    if native[0]:
        assert table.low[1] == pytest.approx(brentq(excess, -30, best.x), abs=0.01)
        assert table.difference[1] == pytest.approx(best.x, abs=0.01)
        assert table.p_value[1] == pytest.approx(
            chi2.sf(2 * (profile(0) - best.fun) / williams, 1), rel=0.01
        )
    else:
        assert (table.weight[0], table.difference[1], table.low[1]) == (np.inf, -np.inf, -np.inf)


def test_one_command_says_whether_a_constraint_is_weaker_in_loans(run, write):
    text = HEADER + 'constraints: [{name: Lyman, pattern: "{b} []* {b}"}, "{b}", "Stop Stop"]'
    files = write("g.yaml", text), write("words.csv", planted().to_csv(index=False))
    result = run("strata", *files, "--by", "origin", "-c", "Lyman")
    assert result.table().constraint.tolist() == ["Lyman", "Lyman"]
    assert "Lyman is weaker in loan than in native" in result.stderr
    assert "--by" in run("strata", *files, status=1).stderr
    assert (
        "also differ in Lyman" in run("strata", *files, "--by", "origin", "-c", "Stop Stop").stderr
    )


def test_words_name_their_stratum_by_a_column_or_an_option(run, write, tmp_path):
    fitted = maxent.fit(grammar('{pattern: "{b} []* {b}", in: native}'), planted()).grammar
    fitted.save(path := tmp_path / "fitted.yaml")
    by_column = run(
        "score", "-g", path, "-i", write("w.csv", "word,origin\nbaba,native\nbaba,loan\n")
    )
    assert by_column.table().penalty.tolist() == pytest.approx([fitted.weights.item(), 0])
    assert run("score", "-g", path, "baba", "--stratum", "loan").table().penalty.item() == 0
    for command in (["score", "baba"], ["generate"]):
        assert "--stratum (native, loan)" in run(*command, "-g", path, status=1).stderr
    wrong = run(
        "score", "-g", path, "-i", write("w.csv", "word,origin\nbaba,native\nbaba,laon\n"), status=1
    )
    assert (
        "w.csv:3: unknown stratum 'laon'; did you mean 'loan'?\n    laon\n    ^^^^" in wrong.stderr
    )
    for name, common in (("native", False), ("loan", True)):
        drawn = maxent.generate(500, grammar=fitted, stratum=name, length=4, independent=True)
        assert ((drawn.word.str.count("b") > 1).mean() > 0.1) == common


def test_a_constraint_cannot_name_an_unknown_stratum():
    with pytest.raises(maxent.InputError, match="unknown stratum 'nativ'; did you mean") as raised:
        maxent.fit(grammar('{pattern: "{p}", in: nativ}'), planted(9))
    assert raised.value.location.line == HEADER.count("\n") + 2


def test_the_critic_tells_strata_apart():
    ban = '{pattern: "{b} [] {b}", name: Ban'
    shape = '"Stop Stop"', '"[+syllabic] [+syllabic]"', '"Stop #"'
    each = grammar(f"{ban}, in: each}}", '{pattern: "{b} [] {b}", in: native}', *shape)
    problems = maxent.check(each, planted()).sections["problems"]
    assert problems[problems.problem == "duplicate"].work_done_by.tolist() == ["Ban[native]"]
    pair = [grammar(f"{ban}}}", *shape, strata=None), grammar(f"{ban}, in: each}}", *shape)]
    row = maxent.compare(pair, planted()).iloc[1]
    assert (row.df, row.note) == (1, "contains grammar 1")
    assert row.p_value < 1e-6


def test_induction_finds_a_constraint_of_one_stratum():
    found = maxent.induce(planted(), grammar=grammar(strata=None), strata="origin", method="gain")
    native, loan = (
        found.grammar.score(["baba", "bapa"], stratum=s).penalty for s in ("native", "loan")
    )
    assert native[0] - native[1] > 2
    assert abs(loan[0] - loan[1]) < 0.5
    assert_allclose(found.table.observed, found.grammar.violations(planted()).sum(axis=0))


def test_a_word_rated_in_two_strata_is_not_averaged_into_one(run, write):
    top = f"{HEADER}strata: {{origin: [native, loan]}}\n"
    path = write("g.yaml", top + 'constraints: [{pattern: "{b}", in: native, weight: 1}]')
    rows = "word,rating,origin\nbaba,1,native\nbapa,2,native\npapa,3,native\npipi,3,native\n"
    both = write("both.csv", rows + "baba,3,loan\n")
    assert "--where origin=loan" in run("evaluate", both, "-g", path, status=1).stderr
    respelled = run("evaluate", write("apart.csv", rows + "b a b a,3,loan\n"), "-g", path).table()
    assert (respelled["items"].item(), respelled.pearson.item()) == (5, pytest.approx(1))


def test_ratings_with_no_column_of_strata_are_given_one_for_all(run, write):
    top = f"{HEADER}strata: {{origin: [native, loan]}}\n"
    entries = '{pattern: "{b}", in: native, weight: 1}, {pattern: "{p}", in: loan, weight: 1}'
    path = write("g.yaml", f"{top}constraints: [{entries}]")
    rated = write("r.csv", "word,rating\nbaba,1\nbapa,2\npapa,3\n")
    assert "--stratum" in run("evaluate", rated, "-g", path, status=1).stderr
    for stratum, r in (("native", 1), ("loan", -1)):
        table = run("evaluate", rated, "-g", path, "--stratum", stratum).table()
        assert table.pearson.item() == pytest.approx(r)
    assert "no grammar has strata" in run("evaluate", rated, "--stratum", "a", status=1).stderr


def test_a_constraint_chosen_by_stratum_is_not_compared_on_the_same_words():
    entry = '{pattern: "{b} []* {b}", gain: 9}'
    for strata, tested in (({}, False), ({"strata": None}, True)):
        table = maxent.compare_strata(grammar(entry, **strata), planted(), by="origin")
        assert table.p_value.notna().tolist() == [False, tested]
