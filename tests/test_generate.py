import re
from collections import Counter

import numpy as np
import pytest
from oracle import HEADER, strings, syllabify
from test_sampling import assert_drawn_from

import maxent
from maxent.designs.generation import generate
from maxent.models.scoring import Scorer, score
from maxent.pools.options import PoolOptions, SizedPoolOptions
from maxent.pools.population import TooFewWordsError

TOY = f"""{HEADER}syllabify: [p, b, pb]
constraints:
  - {{name: NoCoda, pattern: "[+rhyme]", weight: 0.7}}
  - {{name: Hiatus, pattern: "[+syllabic][+syllabic]", weight: 1.1}}
  - {{name: Harmony, pattern: "[αback][-αback]", tier: vowel, weight: 0.9}}
  - {{name: Initial, pattern: "# x", for: {{x: "{{b i}}"}}, weight: 0.4}}
"""
LENGTHS = "fitted:\n  length_counts: {1: 1e6, 2: 2e6, 3: 5e6, 4: 3e6}\n"
JOINT = "fitted:\n  length: joint\n  max_length: 4\n"
WORDS = [word for length in range(1, 5) for word in strings(length)]


@pytest.fixture(scope="module")
def toy():
    return maxent.parse_grammar(TOY + LENGTHS)


@pytest.fixture(scope="module")
def starter():
    return maxent.load_grammar("starter")


def plain(table):
    return table.word.str.replace(" ", "").tolist()


def bare(words):
    return {re.sub(r"\d", "", word) for word in words}


def has_coda(word):
    return not syllabify(word, ["p", "b", "pb"]).islower()


NO_BB = maxent.parse_grammar(HEADER + 'constraints: ["{b}{b}", {pattern: "{a}", weight: 0}]')
NO_CODA = maxent.parse_grammar(HEADER + 'syllabify: [p]\nconstraints: ["[+rhyme]"]')


@pytest.mark.parametrize("lengths", [LENGTHS, JOINT])
@pytest.mark.parametrize(
    ("conditions", "fits"),
    [
        ({}, lambda word, penalty: True),
        ({"syllables": 2}, lambda word, _: len(re.findall("[ai]", word)) == 2),
        ({"syllables": (3, None)}, lambda word, _: len(re.findall("[ai]", word)) >= 3),
        ({"template": "Stop? V []*"}, lambda word, _: re.fullmatch("[pb]?[ai].*", word)),
        (
            {"template": "# C=x V C=x | V V #"},
            lambda w, _: re.fullmatch(r"([pb])[ai]\1|[ai]{2}", w),
        ),
        ({"template": "CV.CV"}, lambda word, _: re.fullmatch("([pb][ai]){2}", word)),
        ({"violates": "Harmony"}, lambda word, _: {"a", "i"} <= set(word)),
        ({"violates": "Initial", "obeys": "NoCoda"}, lambda w, _: w[0] in "bi" and not has_coda(w)),
        ({"obeys": ["Initial[b]"]}, lambda word, _: word[0] != "b"),
        ({"min_penalty": 1.1, "max_penalty": 2}, lambda _, penalty: 1.09 < penalty < 2.01),
        ({"satisfies": NO_BB}, lambda word, _: "bb" not in word),
        ({"satisfies": NO_CODA}, lambda word, _: syllabify(word, ["p"]).islower()),
    ],
)
def test_frequencies_are_the_scored_probabilities_given_the_conditions(lengths, conditions, fits):
    grammar = maxent.parse_grammar(TOY + lengths)
    scored = grammar.score(WORDS)
    weights = {
        row.word: np.exp(row.log_prob) for row in scored.itertuples() if fits(row.word, row.penalty)
    }
    drawn = generate(20_000, grammar=grammar, independent=True, length=(1, 4), **conditions)
    assert_drawn_from(plain(drawn), weights)
    everything = generate(len(weights), grammar=grammar, length=(1, 4), **conditions)
    assert set(plain(everything)) == set(weights)


def test_without_a_length_every_likely_length_is_drawn():
    grammar = maxent.parse_grammar(TOY)
    lengths = [min(len(w), 30) for w in plain(generate(20_000, grammar=grammar, independent=True))]
    geometric = {length: (5 / 6) ** length for length in range(1, 30)}
    assert_drawn_from(lengths, geometric | {30: 6 * (5 / 6) ** 30})


def test_temperature_divides_the_weights(toy):
    scored = toy.with_weights(toy.weights / 0.4).score(WORDS)
    drawn = generate(20_000, grammar=toy, independent=True, temperature=0.4)
    assert_drawn_from(plain(drawn), dict(zip(WORDS, np.exp(scored.log_prob), strict=True)))
    assert drawn.penalty.to_numpy() == pytest.approx(toy.score(drawn.word).penalty)


def test_temperature_divides_the_background_and_keeps_the_lengths():
    plan = maxent.parse_grammar(HEADER + "background: true\nconstraints: []")
    grammar = maxent.fit(plan, ["p a", "b a p", "p i p", "a b", "b i", "p a p"] * 5).grammar
    scored = grammar.score([word for word in WORDS if len(word) in (2, 3)])
    lengths, cooled = scored.word.str.len(), np.exp(-scored.penalty / 2)
    shares = np.exp(scored.log_prob).groupby(lengths).transform("sum")
    weights = shares * cooled / cooled.groupby(lengths).transform("sum")
    drawn = generate(20_000, grammar=grammar, independent=True, temperature=2, length=(2, 3))
    assert_drawn_from(plain(drawn), dict(zip(scored.word, weights, strict=True)))


@pytest.mark.parametrize("model", ["unigram", "bigram:k=0.5", "trigram:kn"])
def test_ngram_samples_follow_the_models_own_scores(toy, model):
    lexicon = maxent.Lexicon.from_words(["p a", "b a p", "p i p a", "a", "b i b i", "p b a"])
    options = {"grammar": toy, "lexicon": lexicon, "length": (1, 4), "obeys": "NoCoda"}
    drawn = generate(20_000, model=model, independent=True, **options)
    allowed = [word for word in WORDS if not has_coda(word)]
    scored = Scorer(grammar=toy, lexicon=lexicon, models=drawn.columns[-1]).score(allowed)
    assert_drawn_from(plain(drawn), dict(zip(allowed, np.exp(scored.iloc[:, -1]), strict=True)))
    assert drawn.penalty.to_numpy() == pytest.approx(toy.score(drawn.word).penalty)


def test_an_ngram_needs_no_grammar(run, write):
    lexicon = write("words.txt", "q o\nt o q o\nq u x u\n")
    table = run("generate", "-m", "bigram", "--lexicon", lexicon).table()
    assert list(table) == ["word", "bigram"]
    assert "q o" not in set(table.word)


def test_the_best_words_come_in_order_of_penalty_length_and_chart(toy):
    scored = toy.score(WORDS).round(9).sort_values("penalty", kind="stable")
    lexicon = maxent.Lexicon.from_words(["p", "p a"])
    best = generate(40, grammar=toy, best=True, length=(1, 4), lexicon=lexicon)
    expected = scored[~scored.word.isin(["p", "pa"])]
    assert best.penalty.to_numpy() == pytest.approx(expected.penalty[:40])
    assert plain(best)[:10] == expected.word[:10].tolist()
    above = generate(5, grammar=toy, best=True, length=(1, 4), min_penalty=2)
    assert above.penalty.to_numpy() == pytest.approx(scored.penalty[scored.penalty >= 2][:5])


@pytest.mark.parametrize("ipa", [[], ["--ipa"]])
@pytest.mark.parametrize("grammar", ["english", "starter"])
def test_words_read_back_with_the_same_penalty(run, grammar, ipa):
    printed = run("generate", "-g", grammar, "-n", 3000, "--temperature", 6, "--no-spelling", *ipa)
    scored = run("score", "-g", grammar, stdin=printed.stdout).table()
    assert scored.penalty.to_numpy() == pytest.approx(printed.table().penalty, abs=1e-7)
    assert ("ˈ" in printed.stdout) == bool(ipa)


def test_a_chart_whose_stress_is_a_mark_gives_only_words_that_can_be_typed():
    chart = "segment,syllabic,stress\n  t,-,0\n  a,+,-\n  ˈa,+,+"
    constraint = '{pattern: "[-stress]", weight: 1}'
    text = f"features: inline\nchart: |\n  {chart}\nconstraints: [{constraint}]"
    grammar = maxent.parse_grammar(text)
    drawn = generate(200, grammar=grammar)
    assert grammar.score(drawn.word).penalty.to_numpy() == pytest.approx(drawn.penalty)


def test_the_seed_decides_the_output(run):
    first, again, other = (run("generate", "--seed", seed).stdout for seed in (7, 7, 8))
    assert first == again != other
    assert first.startswith("word\tspelling\tpenalty\n")


def test_real_words_are_left_out_whatever_their_stress(starter):
    real = bare(maxent.load_lexicon().words)
    nonce = generate(3000, grammar=starter, template="CVC", spelling=False)
    assert nonce.word.is_unique
    assert not bare(nonce.word) & real
    kept = generate(3000, grammar=starter, template="CVC", spelling=False, keep_real=True)
    assert kept.word.is_unique
    assert bare(kept.word) & real
    assert not generate(
        3000, grammar=starter, template="CVC", spelling=False, independent=True
    ).word.is_unique


def test_the_bundled_lexicon_is_only_for_english_segments():
    def grammar(vowel):
        chart = f"segment,syllabic\n  B,-\n  {vowel},+"
        return maxent.parse_grammar(f"features: inline\nchart: |\n  {chart}\nconstraints: []")

    assert len(generate(4, grammar=grammar("i"), length=2)) == 4
    assert "B IY" not in set(generate(2, grammar=grammar("IY"), length=2).word)
    with pytest.raises(TooFewWordsError, match="obstacle is leaving out real words"):
        generate(4, grammar=grammar("IY"), length=2)


def test_words_too_improbable_ever_to_be_drawn_still_fill_a_request(toy):
    drawn = generate(255, grammar=toy, length=4, temperature=0.005)
    assert drawn.word.is_unique
    assert (np.diff(drawn.penalty) > -0.05).all()


@pytest.mark.parametrize(("low", "high"), [(12, 12.005), (120, None), (None, 4)])
def test_narrow_and_distant_ranges_are_met_in_a_large_grammar(low, high):
    drawn = generate(20, min_penalty=low, max_penalty=high, spelling=False)
    assert maxent.load_grammar().score(drawn.word).penalty.between(low or 0, high or np.inf).all()


def test_a_penalty_copied_from_the_output_is_a_range_that_has_its_word(run):
    word, _, penalty = run("generate", "-n", 1, "--length", 3).stdout.splitlines()[1].split("\t")
    copied = {"min_penalty": float(penalty), "max_penalty": float(penalty)}
    assert word in set(generate(200, length=3, independent=True, **copied).word)


def test_conditions_may_need_words_longer_than_any_in_the_lexicon(toy):
    assert Counter(map(len, plain(generate(5, grammar=toy, template="(C V)<15>")))) == {30: 5}
    assert min(map(len, plain(generate(5, grammar=toy, syllables=12)))) >= 12


@pytest.mark.parametrize(
    ("conditions", "obstacle", "available"),
    [
        ({"length": 1}, "the length 1", 4),
        ({"template": "V"}, "the template 'V'", 2),
        ({"length": 2, "syllables": 3}, "the syllable count 3", 0),
        ({"template": "C V C", "obeys": "Initial"}, "obeying Initial", 4),
        ({"violates": "Hiatus", "obeys": "Hiatus"}, "obeying Hiatus", 0),
        ({"min_penalty": 0.1, "max_penalty": 0.3}, "the penalty range 0.1 to 0.3", 0),
        ({"max_penalty": -1, "best": True}, "the penalty of at most -1", 0),
        ({"min_penalty": 900, "independent": True}, "the penalty of at least 900", 0),
        ({"template": "{b}{b} []", "length": 4}, "the template '{b}{b} []'", 0),
    ],
)
def test_a_request_that_cannot_be_met_names_its_obstacle(toy, conditions, obstacle, available):
    with pytest.raises(TooFewWordsError, match=f"{available} words meet") as caught:
        generate(5, grammar=toy, **conditions)
    assert (caught.value.obstacle, caught.value.available) == (obstacle, available)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-n", 0], "n must be 1 or more"),
        (["-n", 10**9], "past the limit"),
        (["--length", "5-3"], "range must run upwards"),
        (["--length", "many"], "write a number or a range"),
        (["--length", 5000], "past the limit of 200"),
        (["--temperature", "nan"], "temperature must be"),
        (["--min-penalty", 3, "--max-penalty", 2], "range is empty"),
        (["--violates", "NoHiatis"], "did you mean 'NoHiatus'"),
        (["--template", "[+voise]"], "did you mean 'voice'"),
        (["--template", "[]* V []<30>"], "past the limit"),
        (["--seed", -1], "seed must be"),
        (["--best", "--independent"], "--best or --independent"),
        (["-m", "gnm"], "unknown n-gram model"),
        (["-m", "bigram", "--max-penalty", 1], "leave out the model"),
    ],
)
def test_bad_options_are_explained(run, arguments, message):
    result = run("generate", "-g", "starter", *arguments, status=None)
    assert result.exit_code
    assert message in result.stderr


def test_an_input_is_never_overwritten(run, write):
    lexicon = write("words.tsv", "K AE1 T\n")
    run("generate", "--lexicon", lexicon, "-o", lexicon, status=1)
    assert lexicon.read_text(encoding="utf-8") == "K AE1 T\n"


def test_words_at_a_low_temperature_can_still_be_given_a_high_penalty():
    drawn = generate(20, temperature=0.05, min_penalty=20, length=6)
    assert score(drawn.word).penalty.between(20, 21).all()


@pytest.mark.parametrize(
    ("function", "arguments", "options"),
    [
        (maxent.generate, [], SizedPoolOptions),
        (maxent.match, [], SizedPoolOptions),
        (maxent.isolates, [], SizedPoolOptions),
        (maxent.minimal_pairs, ["NoCoda"], SizedPoolOptions),
        (maxent.disagreements, ["penalty", "bigram"], SizedPoolOptions),
        (maxent.nonwords_for, [["blanket"]], PoolOptions),
    ],
)
def test_shared_options_are_explained_and_checked(function, arguments, options):
    assert [name for name in options.__annotations__ if f"``{name}``" not in function.__doc__] == []
    with pytest.raises(TypeError, match="'max_penalti'; did you mean 'max_penalty'"):
        function(*arguments, max_penalti=3)


def test_a_nonword_cannot_be_asked_for_another_length_than_its_words():
    with pytest.raises(TypeError, match="'length'"):
        maxent.nonwords_for(["blanket"], length=4)
