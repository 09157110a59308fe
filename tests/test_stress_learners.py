"""The learners, against Heinz's figures and a literal implementation with the library's algebra."""

import logging
from itertools import product
from random import Random

import pytest
from automata.fa.dfa import DFA
from automata.fa.nfa import NFA
from hypothesis import given, settings
from hypothesis import strategies as st

from maxent import stress
from maxent.errors import InputError, LimitError

# The figures in the written version of Heinz's talk. Its slides have 5 for Amele, Forward.
PUBLISHED = """\
system forward backward forward_backward
amele 4 5 5
murik 4 4 4
serbo-croatian 4 4 4
maori 5 5 5
kashmiri no 6 6
khalkha 5 5 5
komi 4 4 4
buriat no 5 5
cheremis-eastern 4 4 4
nubian 5 5 5
chuvash 4 4 4
arabic-classical 4 4 4
golin 5 4 5
aguacatec 4 4 4
cheremis-mountain 6 5 6
cheremis-western 6 5 6
seneca 7 no 7
sindhi no 5 6
cheremis-meadow 5 4 5
hindi-kelkar no 5 6
klamath no 6 6
mam 5 5 5
"""
BBB = """\
format: 1
machines:
  - {start: 0, final: [3, 4], arcs: [0 a 0, 0 b 1, 1 b 2, 2 b 3, 3 a 4, 4 a 4]}
"""


def test_the_table_has_all_66_published_figures(run):
    assert run("stress", "table").stdout == PUBLISHED.replace(" ", "\t")


@pytest.mark.parametrize("row", PUBLISHED.splitlines()[1:])
def test_listed_words_give_the_same_figures(row):
    name, *figures = row.split()
    target = stress.load_acceptor(name)
    for learner, figure in zip(stress.LEARNERS, figures, strict=True):
        n = 7 if figure == "no" else int(figure)
        before, at = (stress.learn(target.words(k), learner=learner) for k in (n - 1, n))
        assert not stress.equivalent(before, target)
        assert stress.compare(at, target).relation == ("superset" if figure == "no" else "equal")


def slow_merge(words, backward):
    """Build the tree itself, with prefixes or suffixes as states, and merge it."""
    cuts = [(word, i) for word in words for i in range(len(word))]
    if backward:
        arcs, starts, finals = {(w[i:], w[i], w[i + 1 :]) for w, i in cuts}, set(words), {""}
    else:
        arcs, starts, finals = {(w[:i], w[i], w[: i + 1]) for w, i in cuts}, {""}, set(words)
    merged = {
        state: (
            frozenset(a for _, a, t in arcs if t == state),
            frozenset(a for s, a, _ in arcs if s == state),
            state in starts,
            state in finals,
        )
        for state in starts | finals | {s for s, _, _ in arcs}
    }
    return as_dfa(
        {merged[s] for s in starts},
        {merged[s] for s in finals},
        {(merged[s], a, merged[t]) for s, a, t in arcs},
    )


def as_dfa(starts, finals, arcs):
    moves = {state: {} for state in {*starts, *finals, *(t for _, _, t in arcs)}}
    for source, symbol, target in arcs:
        moves[source].setdefault(symbol, set()).add(target)
    moves["start"] = {"": set(starts)}
    return DFA.from_nfa(
        NFA(
            states=set(moves),
            input_symbols=set("abc"),
            transitions=moves,
            initial_state="start",
            final_states=set(finals),
        )
    )


@given(st.lists(st.text("abc", max_size=6), min_size=1, max_size=10))
def test_learners_equal_a_literal_implementation(words):
    forward, backward = slow_merge(words, False), slow_merge(words, True)
    strings = [s for n in range(1, 5) for s in product("abc", repeat=n)]
    for learner, slow in zip(stress.LEARNERS, (forward, backward, forward & backward), strict=True):
        (machine,) = stress.learn(words, learner=learner).machines
        assert as_dfa(machine.starts, machine.finals, machine.arcs) == slow
        merged = stress.learn(words, learner=learner, minimal=False)
        expected = [" ".join(s) for s in strings if slow.accepts_input("".join(s))]
        assert merged.words(4) == expected == [" ".join(s) for s in strings if merged.accepts(s)]


STATES = st.integers(0, 3)


@settings(max_examples=60)
@given(st.dictionaries(st.tuples(STATES, st.sampled_from("ab")), STATES), st.frozensets(STATES))
def test_the_experiment_equals_learning_from_listed_words(tmp_path_factory, moves, finals):
    arcs = frozenset((s, a, t) for (s, a), t in moves.items())
    target = stress.Acceptor((stress.Machine(frozenset({0}), finals, arcs),))
    path = tmp_path_factory.getbasetemp() / "target.yaml"
    stress.save_acceptor(target, path)
    (outcome,) = stress.run_experiment([path])
    samples = {n: [word.split() for word in target.words(n, min_length=0)] for n in range(1, 10)}
    figures = outcome.forward, outcome.backward, outcome.forward_backward
    for learner, figure in zip(stress.LEARNERS, figures, strict=True):
        successes = (
            n
            for n, words in samples.items()
            if (
                stress.equivalent(stress.learn(words, learner=learner), target)
                if words
                else not stress.minimise(target).machines[0].finals
            )
        )
        assert next(successes, None) == (figure if figure in samples else None)


def test_no_learner_counts_three_bs(run, write):
    path = write("bbb.yaml", BBB)
    assert run("stress", "table", path).stdout.splitlines()[1] == "bbb\tno\tno\tno"
    words = ["a" * i + "bbb" + "a" * j for i in range(5) for j in range(5)]
    found = stress.compare(stress.learn(words), stress.load_acceptor(path))
    assert (found.relation, found.only_first) == ("superset", "b b")
    result = run("stress", "check", path)
    assert result.stdout.splitlines()[1] == "given\t5\tno\t1=2"
    assert set(result.table().distinct) == {"no"}


@pytest.mark.parametrize(("foot", "learnable"), [(2, True), (3, True), (4, False), (5, False)])
def test_feet_of_up_to_three_syllables_are_learnable(write, foot, learnable):
    path = write("feet.yaml", f"code: 1L\nsecondary: [{{at: 1L, every: {foot}}}]")
    word = ["L1", *["L0"] * (foot - 1), "L2"]
    assert stress.load_acceptor(path).words(foot + 1)[-1].split() == word
    (outcome,) = stress.run_experiment([path])
    assert (outcome.forward_backward is not None) == learnable


@pytest.mark.parametrize(
    ("name", "learner", "n", "wrong"),
    [
        ("kashmiri", "forward", 6, "H1 H0 S0 H0"),
        ("buriat", "forward", 5, "H0 L0 H1"),
        ("sindhi", "forward", 6, "H0 L0 H1"),
        ("hindi-kelkar", "forward", 6, "S0 H0 S1"),
        ("klamath", "forward", 6, "S1 H0 H0"),
        ("seneca", "backward", 7, "H0 H2"),
    ],
)
def test_failures_overgeneralise(name, learner, n, wrong):
    target = stress.load_acceptor(name)
    learned = stress.learn(target.words(n), learner=learner)
    assert stress.compare(learned, target) == stress.Comparison(wrong, None)
    assert stress.compare(target, learned).relation == "subset"


def test_klamath_is_unlearnable_without_secondary_stress():
    assert stress.run_experiment(["12..89/23/3R"]) == [
        stress.Outcome("12..89/23/3R", None, None, None)
    ]


def test_every_system_has_a_distinct_minimal_acceptor():
    for system in stress.bundled_systems():
        found = stress.distinctness(system).set_index("acceptor")
        assert found.loc["minimal", "distinct"] == "yes"


def test_a_lexicon_too_large_to_minimise_is_still_learned(monkeypatch, caplog, tmp_path):
    monkeypatch.setattr("maxent.stress.acceptor.MAX_STEPS", 20_000)
    random = Random(0)
    words = ["".join(random.choices("ptkaiumns", k=random.randint(2, 8))) for _ in range(800)]
    with caplog.at_level(logging.INFO, "maxent"):
        acceptor = stress.learn(words)
    assert "too large to minimise" in caplog.text
    stress.save_acceptor(acceptor, tmp_path / "large.yaml")
    assert stress.load_acceptor(tmp_path / "large.yaml") == acceptor
    assert all(map(acceptor.accepts, words))
    assert set(acceptor.words(2)) >= {" ".join(word) for word in words if len(word) == 2}
    assert stress.to_dot(acceptor).count("subgraph") == 2
    with pytest.raises(LimitError, match="20,000 steps"):
        stress.distinctness(acceptor)


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        ([], {}, "no words"),
        ("a b", {}, "neither a file"),
        ([["a b"]], {}, "has a space"),
        (["a"], {"learner": "froward"}, "did you mean 'forward'"),
        (["a"], {"split": "letters"}, "unknown way"),
    ],
)
def test_bad_arguments_get_a_message(words, options, message):
    with pytest.raises(InputError, match=message):
        stress.learn(words, **options)
