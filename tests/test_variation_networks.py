import math
import sys
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from maxent import MaxentError, variation
from maxent.variation import Network, NetworkNode

LIAISON = Path(__file__).parent / "stored" / "network-1.yaml"


def joint(network, evidence):
    """The slow, obvious way: the probability of every full assignment that fits the evidence."""
    choices = [[evidence[n.name]] if n.name in evidence else n.values for n in network.nodes]
    values = {node.name: node.values for node in network.nodes}
    for combination in product(*choices):
        state = dict(zip(values, combination, strict=True))
        entries = [
            node.probabilities[tuple(values[n].index(state[n]) for n in (*node.parents, node.name))]
            for node in network.nodes
        ]
        yield state, math.prod(entries)


def total(network, evidence):
    return sum(probability for _, probability in joint(network, evidence))


def random_network(random):
    nodes = []
    for index in range(random.integers(1, 7)):
        parents = [nodes[i] for i in random.permutation(index) if random.random() < 0.5]
        values = tuple("abc"[: random.integers(2, 4)])
        table = random.random([*(len(parent.values) for parent in parents), len(values)])
        table[table < 0.6 * table.max(axis=-1, keepdims=True)] *= random.integers(2)
        table /= table.sum(axis=-1, keepdims=True)
        nodes.append(NetworkNode(f"x{index}", values, tuple(p.name for p in parents), table))
    return Network(tuple(nodes[i] for i in random.permutation(len(nodes))))


@settings(max_examples=300)
@given(st.integers(0, 10**6))
def test_queries_equal_enumeration(seed):
    random = np.random.default_rng(seed)
    network = random_network(random)
    evidence = {
        n.name: str(random.choice(n.values)) for n in network.nodes if random.random() < 0.5
    }
    states = list(joint(network, evidence))
    mass = sum(probability for _, probability in states)
    if mass == 0:
        with pytest.raises(MaxentError, match="impossible evidence"):
            variation.query_network(network, given=evidence)
        return
    for row in variation.query_network(network, network.names, given=evidence).itertuples():
        expected = sum(p for state, p in states if state[row.node] == row.value) / mass
        assert row.probability == pytest.approx(expected, abs=1e-12)


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_predictions_for_tokens_with_gaps_equal_enumeration(seed):
    random = np.random.default_rng(seed)
    network = random_network(random)
    tokens = variation.simulate_network(network, 12, seed=seed)
    tokens = tokens.mask(random.random(tokens.shape) < 0.3)
    table = variation.predict_network(network, tokens, "x0").table
    for row, token in tokens.iterrows():
        evidence = token.drop("x0").dropna().to_dict()
        expected = total(network, evidence | {"x0": "a"}) / total(network, evidence)
        assert table.p_a[row] == pytest.approx(expected, abs=1e-12)


def first_values(**evidence):
    table = variation.query_network(variation.load_network("french"), given=evidence)
    return table.groupby("node").probability.first()


def test_the_french_network_gives_bergens_figures():
    social = ["age", "nationality", "gender", "social_class"]
    heard = first_values(word="ananas", final_consonant="pronounced")
    unheard = first_values(word="ananas", final_consonant="silent")
    assert (round(heard.following, 3), round(unheard.following, 2)) == (0.575, 0.37)
    assert heard[social].round(2).tolist() == [0.52, 0.53, 0.52, 0.52]
    assert unheard[social].round(2).tolist() == [0.46, 0.46, 0.47, 0.46]
    most = dict(zip(social, ["young", "french", "female", "low"], strict=True))
    least = dict(zip(social, ["old", "belgian", "male", "high"], strict=True))
    for following, speaker, expected in [
        ("vowel", {}, 0.73),
        ("consonant", {}, 0.54),
        ("vowel", most, 0.8),
        ("consonant", least, 0.41),
    ]:
        found = first_values(word="ananas", following=following, **speaker).final_consonant
        assert found == pytest.approx(expected)
    assert round(first_values().final_consonant, 2) == 0.96


@pytest.mark.parametrize(
    ("evidence", "message"),
    [
        (
            "age=old word=coq final_consonant=silent",
            "probability 0 to word = coq with final_consonant = silent;",
        ),
        ("word=coq word=cinq", "impossible evidence"),
        ("word=anannas", "unknown value of word 'anannas'; did you mean 'ananas'?"),
        ("wrod=coq", "did you mean 'word'?"),
        ("coq", "NAME=VALUE"),
    ],
)
def test_bad_evidence_is_refused(run, evidence, message):
    options = [f"--given={item}" for item in evidence.split()]
    assert message in run("variation", "query", "french", *options, status=1).stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "[short, long]",
            "[short, long]\n    parents: [liaison]",
            "yaml:13:.*cycle, liaison -> len",
        ),
        ("[class, length]", "[class, liaison]", "yaml:12:.*cycle, liaison -> liaison"),
        ("[class, length]", "[class, lenght]", "yaml:12:22: unknown node 'lenght'"),
        ("noun: [0.2, 0.8]", "nouns: [0.2, 0.8]", "yaml:16:7: unknown value of class"),
        ("      noun: [0.2, 0.8]\n", "", "no probabilities for class = noun"),
        ("[0.2, 0.8]", "[0.67, 0.23]", "yaml:16:13: .*sum to 0.9"),
        ("[0.2, 0.8]", "[1.2, -0.2]", "negative"),
        ("[0.2, 0.8]", "0.2", "list of 2 probabilities"),
        ("[yes, no]", "[yes, yes]", "listed twice"),
        ("[yes, no]", "[yes]", "two values or more"),
        ("format: 1", "format: 2", "format 1 only"),
        ("    probabilities: [0.5, 0.5]\n", "", "no probabilities for length"),
    ],
)
def test_bad_networks_are_refused(write, old, new, message):
    path = write("n.yaml", LIAISON.read_text().replace(old, new))
    with pytest.raises(MaxentError, match=message):
        variation.query_network(variation.load_network(path))


def test_a_network_too_dense_for_an_exact_answer_is_refused():
    even = np.full((2, 2, 2), 0.5)
    roots = [NetworkNode(f"r{i}", ("a", "b"), (), even[0, 0]) for i in range(30)]
    pairs = [(f"r{i}", f"r{j}") for i in range(30) for j in range(i)]
    links = [NetworkNode("".join(pair), ("a", "b"), pair, even) for pair in pairs]
    with pytest.raises(MaxentError, match="densely linked"):
        variation.query_network(Network((*roots, *links)))


def test_a_missing_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyagrum", None)
    assert "'networks' extra" in run("variation", "query", "french", status=1).stderr


@pytest.mark.parametrize(("smoothing", "expected"), [(0, 3 / 4), (1, 4 / 6)])
def test_complete_tokens_are_counted(run, write, tmp_path, smoothing, expected):
    tokens = write("t.csv", "class,length,liaison,count\nnoun,long,yes,3\nnoun,long,no,1\n")
    out = tmp_path / "out.yaml"
    result = run("variation", "learn", LIAISON, tokens, "-o", out, "--smoothing", smoothing)
    assert "liaison: no token has 5 of the 6 combinations" in result.stderr
    table = run("variation", "score", out, tokens, "liaison").table()
    assert table.p_yes.tolist() == pytest.approx([expected] * 2)


def test_bad_tokens_are_reported_together(write):
    tokens = write("t.csv", "class,length,liaison\nverb,long,yes\nnoun,long,ye\n")
    with pytest.raises(MaxentError, match=r"csv:2: unknown value of class 'verb'.*\n.*csv:3: "):
        variation.learn_network(variation.load_network(LIAISON), tokens)
    with pytest.raises(MaxentError, match="unknown column 'length'"):
        variation.learn_network(variation.load_network(LIAISON), write("u.csv", "class\nnoun\n"))


def test_em_recovers_a_hidden_cause_from_tokens_with_gaps():
    sign = np.array([[0.9, 0.1], [0.2, 0.8]])
    cause = NetworkNode("dialect", ("north", "south"), (), np.array([0.3, 0.7]), hidden=True)
    true = Network((cause, *(NetworkNode(n, ("y", "n"), ("dialect",), sign) for n in "abc")))
    tokens = variation.simulate_network(true, 20_000)
    tokens = tokens.mask(np.random.default_rng(3).random(tokens.shape) < 0.1)
    blank = Network(tuple(replace(node, probabilities=None) for node in true.nodes))
    fit = variation.learn_network(blank, tokens)
    shares, *signs = fit.network.tables()
    assert fit.converged
    assert_allclose(np.sort(shares), [0.3, 0.7], atol=0.02)
    assert_allclose([table[np.argsort(shares)] for table in signs], [sign] * 3, atol=0.02)
    expected = sum(
        count * math.log(total(fit.network, {n: v for n, v in zip("abc", row, strict=True) if v}))
        for row, count in tokens.fillna("").value_counts().items()
    )
    assert fit.log_likelihood == pytest.approx(expected)
    for seed in range(4):  # Written tables settle which hidden value is which.
        assert variation.learn_network(true, tokens, seed=seed).network.tables()[0][0] < 0.5


def test_a_saved_network_reads_back_the_same(tmp_path):
    odd = NetworkNode("on", ("no", "1.0", "ŋ #", "~", "*a"), (), np.array([1e-20, *[0.25] * 4]))
    french = variation.load_network("french")
    network = replace(french, nodes=(*french.nodes, odd))
    network.save(tmp_path / "n.yaml")
    for old, new in zip(
        network.nodes, variation.load_network(tmp_path / "n.yaml").nodes, strict=True
    ):
        assert vars(new) | {"probabilities": 0} == vars(old) | {"probabilities": 0}
        assert_allclose(new.probabilities, old.probabilities, rtol=1e-15)


@pytest.mark.parametrize("seed", range(5))
def test_the_network_beats_a_rule_without_interactions_on_held_out_liaison(seed):
    network = variation.load_network(LIAISON)
    tokens = variation.simulate_network(network, 4000, seed=seed)
    train, test = tokens[:2000], tokens[2000:]
    learned = variation.learn_network(network, train).network
    score = variation.predict_network(learned, test, "liaison").log_likelihood
    plain = variation.fit_variable_rule(train, "liaison")
    assert score > plain.log_likelihood_of(test) + 20
    crossed = variation.fit_variable_rule(train, "liaison", interactions=["class:length"])
    assert score == pytest.approx(crossed.log_likelihood_of(test))


def test_a_dataframe_of_numbers_with_gaps_is_read_as_values():
    network = Network((NetworkNode("x", ("0", "1")),))
    fit = variation.learn_network(network, pd.DataFrame({"x": [0, 1, 1, 1, None]}))
    assert_allclose(fit.network.tables()[0], [0.25, 0.75], atol=1e-4)
