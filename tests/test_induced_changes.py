"""Induction from pairs: planted rules come back, and what is said is true of the grammar."""

import random
import re
from dataclasses import replace
from threading import Event

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import maxent
from maxent.alternations.contexts import InputText
from maxent.alternations.pairs import load_pairs, prepare_pairs
from maxent.cli import cli
from maxent.grammar.faithfulness import Changes, Faithfulness
from maxent.learning.criticism.weights import weight_table
from maxent.learning.induction.changes.environments import LEFT, RIGHT, Side
from maxent.learning.induction.changes.sites import GAP, Sites
from maxent.learning.induction.statements.vocabulary import Vocabulary
from maxent.reading.corpus import Corpus

C, V = "ptkbdɡszmnl", "aeiou"
VOICELESS = str.maketrans("bdɡz", "ptks")


def inputs(size, seed, suffixes=("", "", "+a", "+ta", "+un")):
    rng = random.Random(seed)
    shapes = rng.choices(["CVC", "CVCV", "CVCVC", "CVCCVC"], k=size)
    stems = ("".join(rng.choice(C if one == "C" else V) for one in shape) for shape in shapes)
    return [stem + rng.choice(suffixes) for stem in stems]


def table(words, rule):
    outputs = [" ".join(rule(word).replace("+", "")) for word in words]
    return pd.DataFrame({"input": [" ".join(word) for word in words], "output": outputs})


def devoice(word):
    return word[:-1] + word[-1].translate(VOICELESS)


def sub(pattern, replacement):
    return lambda word: re.sub(pattern, replacement, word)


def statements(result):
    return result.table[result.table.statement != ""]


def accuracy(grammar, pairs):
    found = maxent.predict(grammar, pairs.input.tolist(), n=1)
    return (found.output == pairs.output).mean()


@pytest.mark.parametrize(
    ("rule", "sentence"),
    [
        (devoice, "Obstruents devoice at the end of a word."),
        (sub(rf"[{V}](?=\+[{V}])", ""), "Vowels delete before a vowel."),
        (sub(rf"(?<=[{V}]\+)(?=[{V}])", "ʔ"), "[ʔ] is inserted between vowels."),
        (sub(rf"(?<=[{C}])$", "ə"), "[ə] is inserted after a consonant and at the end of a word."),
        (sub("s(?=i)", "ʃ"), "/s/ becomes"),
        (
            sub(rf"([{V}])([{C}]*\+[{C}]*)[{V}]", r"\1\2\1"),
            "Vowels become the same as the previous vowel",
        ),
    ],
)
def test_a_planted_rule_comes_back(rule, sentence):
    result = maxent.induce(table(inputs(250, 0), rule))
    (found,) = statements(result).itertuples()
    assert found.statement.startswith(sentence)
    assert found.pairs == sum(rule(one) != one for one in inputs(250, 0))
    assert found.exceptions == 0
    assert accuracy(result.grammar, table(inputs(200, 1), rule)) == 1


def test_identical_pairs_give_no_statement():
    pairs = table(inputs(50, 0), str)
    result = maxent.induce(pairs)
    assert result.added == 0
    assert result.table.empty
    assert accuracy(result.grammar, pairs) == 1


def test_markedness_drives_a_change_unless_it_is_opaque():
    plain = maxent.induce(table(inputs(200, 0), devoice)).grammar
    assert plain.constraints[0].name == "*VoicedObstruent#"
    assert min(plain.weights) >= 0

    def opaque(word):
        return re.sub(f"[{V}]$", "", devoice(word))

    result = maxent.induce(table(inputs(200, 0), opaque))
    row = result.table.set_index("statement").loc["Obstruents devoice at the end of a word."]
    assert row.weight < 0
    assert accuracy(result.grammar, table(inputs(200, 1), opaque)) == 1


def test_a_run_of_insertions_does_not_repeat():
    def suffixed(word):
        return word + ("iz" if word[-1] in "sz" else "z")

    result = maxent.induce(table(inputs(150, 0, [""]), suffixed))
    assert accuracy(result.grammar, table(inputs(100, 1, [""]), suffixed)) == 1


def test_exceptions_are_counted_and_every_pair_is_possible():
    pairs = table(inputs(200, 0), devoice)
    odd = pd.DataFrame(
        {"input": ["l a d", "l a d", "m i l"], "output": ["l a d", "l a t", "m i l"]}
    )
    pairs = pd.concat([pairs, odd], ignore_index=True)
    result = maxent.induce(pairs, n=1)
    (found,) = statements(result).itertuples()
    assert found.statement == "Obstruents usually devoice at the end of a word."
    assert found.exceptions == 1
    assert found.examples.endswith("but l a d → l a d")
    assert maxent.predict(maxent.induce(pairs, n=0).grammar, pairs, given=True).probability.all()


def test_a_phonotactic_grammar_explains_only_what_it_bans(tmp_path):
    path = tmp_path / "given.yaml"
    path.write_text(
        "features: ipa\nconstraints:\n"
        '- {name: Final, pattern: "[-sonorant, +voice] #", weight: 4}\n'
    )
    pairs = table(inputs(200, 0), lambda word: sub(rf"[{V}](?=\+[{V}])", "")(devoice(word)))
    result = maxent.induce(pairs, grammar=path)
    assert dict(statements(result)[["statement", "explained_by"]].to_numpy()) == {
        "Obstruents devoice at the end of a word.": "Final",
        "Vowels delete before a vowel.": "",
    }
    with pytest.raises(maxent.InputError, match="finds the faithfulness constraints itself"):
        maxent.induce(pairs, grammar=result.grammar)


def test_the_order_of_the_rows_changes_no_statement():
    pairs = table(inputs(60, 2), lambda word: sub("s(?=i)", "ʃ")(devoice(word)))
    first, second = (maxent.induce(one).table for one in (pairs, pairs[::-1]))
    assert first.statement.tolist() == second.statement.tolist()


def test_options_for_a_lexicon_are_refused_and_a_search_can_be_cancelled():
    pairs, cancel = table(inputs(50, 0), devoice), Event()
    with pytest.raises(maxent.InputError, match="for a lexicon, not pairs"):
        maxent.induce(pairs, method="gain")
    cancel.set()
    result = maxent.induce(pairs, cancel=cancel)
    assert (result.cancelled, result.added) == (True, 0)


def test_the_command_saves_the_grammar_with_its_statements(tmp_path):
    pairs, path, saved = table(inputs(80, 0), devoice), tmp_path / "p.tsv", tmp_path / "g.yaml"
    pairs.to_csv(path, sep="\t", index=False)
    run = CliRunner().invoke(cli, ["induce", str(path), "-o", str(saved)])
    assert run.exit_code == 0, run.output
    grammar = maxent.load_grammar(saved)
    assert grammar.entries[0].note == "Obstruents devoice at the end of a word."
    assert accuracy(grammar, pairs) == 1


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_the_search_sees_each_environment_where_the_grammar_does(side):
    listed = load_pairs(table(inputs(30, 0), devoice))
    grammar, pairs = prepare_pairs(maxent.Grammar(maxent.load_features("ipa")), listed)
    vocabulary = Vocabulary(Corpus.of(grammar.compiled.alphabet, pairs.outputs), {})
    sites = Sites(grammar.chart, pairs)
    scope = maxent.Grammar(grammar.chart, classes=vocabulary.definitions).compiled.input_scope
    text = InputText(pairs.inputs.take(pairs.input_of), pairs.readings, scope.alphabet.size)
    found, is_gap = Side(sites, vocabulary, side), sites.symbols == GAP
    for environment, holds in zip(found.environments, found.holds.T, strict=True):
        own = environment.text(vocabulary)
        written = Faithfulness("max", "[]", context=f"_ {own}" if side == RIGHT else f"{own} _")
        gaps, segments = text.holds(Changes.of(written, scope, grammar.chart.everything))
        np.testing.assert_array_equal(holds[is_gap], gaps, err_msg=own)
        inside = text.sites.symbols < len(pairs.readings)
        np.testing.assert_array_equal(holds[~is_gap], segments[inside], err_msg=own)


def test_the_pairs_that_chose_a_constraint_do_not_test_it(tmp_path):
    own, path = table(inputs(60, 0), devoice), tmp_path / "g.yaml"
    other = table([one for one in inputs(60, 1) if one not in inputs(60, 0)], devoice)
    maxent.induce(own).grammar.save(path)
    for pairs, is_spent in ((own, True), (own[:10:-1], True), (other, False)):
        weights = weight_table(path, pairs)
        assert (weights.interval_note == "none: chosen on these pairs").all() == is_spent
        assert weights.standard_error.isna().all() == is_spent
        compared = maxent.compare([path], pairs, folds=2)
        figures = compared[["aic", "bic", "held_out_log_likelihood"]]
        assert (figures.isna() == is_spent).all(axis=None)


def test_weights_of_which_only_the_difference_counts_have_no_estimate():
    grammar = maxent.induce(table(inputs(60, 0), devoice)).grammar
    pairs = pd.DataFrame({"input": "l u d", "output": ["l u t", "l u d"], "count": [30, 10]})
    written = replace(grammar, entries=tuple(replace(one, facts={}) for one in grammar.entries))
    weights = weight_table(written, pairs)
    assert weights.estimate.isna().all()
    assert weights.interval_note.str.contains("only together").all()


def test_a_pair_counts_for_every_statement_that_it_shows():
    words = [one[:2] + one for one in inputs(300, 0, [""])]
    first, second = sub("e(?=[mn])", "i"), sub("(?<=[ptk])e", "i")
    found = statements(maxent.induce(table(words, lambda word: first(second(word)))))
    assert sorted(found.pairs) == sorted(
        sum(rule(one) != one for one in words) for rule in (first, second)
    )


def test_a_change_may_give_a_segment_that_no_pair_has():
    grammar = maxent.induce(table([*inputs(100, 0), "vata", "lav+a"], devoice)).grammar
    assert maxent.predict(grammar, ["l a v"], n=1).output[0] == "l a f"


def test_an_inserted_copy_of_a_long_vowel_may_be_short():
    words = [(c, v, v + length) for c in C for v in V for length in ("", "ː")]
    rows = [(f"{c} {own} l + n", f"{c} {own} l {v} n") for c, v, own in words]
    rows += [(f"{c} {own} l + a", f"{c} {own} l a") for c, _, own in words]
    (found,) = statements(maxent.induce(pd.DataFrame(rows, columns=["input", "output"]))).statement
    assert found.startswith("A short copy of the previous vowel is inserted")


def test_a_geminate_is_halved_and_other_clusters_stay():
    words = [f"{c}a{one}{other}" for c in "pl" for one in C for other in C]
    words += [word + "+a" for word in words[:121]]
    pairs = table(words, sub(r"(.)\1$", r"\1"))
    result = maxent.induce(pairs)
    (found,) = statements(result).itertuples()
    assert "delete if identical to the" in found.statement
    assert (found.pairs, accuracy(result.grammar, pairs)) == (22, 1)


def test_an_inserted_vowel_may_harmonize():
    def broken(word):
        return word[:-1] + ("i" if word[1] in "ie" else "u") + word[-1] if "+" not in word else word

    words = [f"{c}{v}{d}n{end}" for c in "pl" for v in "ieou" for d in "tks" for end in ("", "+o")]
    result = maxent.induce(table(words, broken))
    (found,) = statements(result).statement
    assert "made to agree in" in found
    assert accuracy(result.grammar, table(words, broken)) == 1
