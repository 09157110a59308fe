"""Set ``maxent induce`` beside Heinz's learner: python benchmarks/stress_induction.py [--train N]

Both get every word of a stress system of up to N syllables, once each. An induced grammar is right
if, for every longer string of syllable weights, each correct stressing has a lower penalty than
each wrong one. No word is listed for that: a shortest path through pairs of stressings finds the
least margin at each length.
"""

import argparse

import numpy as np

import maxent
from maxent import stress
from maxent.arrays import Floats
from maxent.charts.features import FeatureChart
from maxent.engine.acceptors import Acceptor, product
from maxent.engine.trellis import Trellis
from maxent.learning.induction.learner import METHODS, induce

LONGEST = 20
TIE = 1e-3  # Weights are not known more closely.


def chart_of(system: stress.System) -> FeatureChart:
    """Give each weight every degree of stress in use, with one feature for each step of weight."""
    degrees = sorted({symbol[1] for symbol in stress.load_acceptor(system).symbols})
    steps = range(1, len(system.weights))
    rows = {
        weight + degree: "".join("-+"[rank >= step] for step in steps)
        + "-+"[degree != "0"]
        + "-+"[degree == "1"]
        for rank, weight in enumerate(system.weights)
        for degree in degrees
    }
    features = (*("heavy", "superheavy", "extraheavy")[: len(steps)], "stress", "main")
    return FeatureChart(tuple(rows), features, tuple(rows.values()))


def margins(grammar: maxent.Grammar, target: stress.Acceptor, longest: int) -> Floats:
    """For each length from 1, give the least by which a wrong stressing trails a right one."""
    symbols, machine = grammar.chart.segments, stress.minimise(target).walk()
    dead = len(machine.states)
    moves = np.full((dead + 1, len(symbols)), dead)
    for source, symbol, following in machine.arcs:
        moves[source, symbols.index(symbol)] = following
    paths = Trellis(grammar.compiled.partition, grammar.weights, 1)
    targets, costs = paths.arcs(1, np.arange(len(paths.end_costs)))
    joined = product(
        Acceptor(targets, np.ones(len(targets), dtype=bool), int(paths.starts[0])),
        Acceptor(moves, np.isin(np.arange(dead + 1), list(machine.finals))),
        20_000,
    )
    assert joined is not None
    both, own, theirs = joined
    costs, ends, alive = costs[own], paths.end_costs[own], theirs != dead
    # least[x, y]: the penalty of a string that ends in state y, less that of one that ends in x.
    least = np.full((len(own), len(own)), np.inf)
    least[both.start, both.start] = 0
    found = []
    for _ in range(longest):
        following_least = np.full(least.shape, np.inf)
        for weight in {symbol[0] for symbol in symbols}:
            choices = [index for index, symbol in enumerate(symbols) if symbol[0] == weight]
            half = np.full(least.shape, np.inf)
            for x in choices:
                np.minimum.at(half, both.next[alive, x], least[alive] - costs[alive, x, None])
            for y in choices:
                np.minimum.at(following_least.T, both.next[:, y], half.T + costs[:, y, None])
        least = following_least
        totals = least + ends - ends[:, None]
        found.append(totals[both.final][:, ~both.final].min(initial=np.inf))
    return np.array(found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--train", type=int, default=5, metavar="N", help="syllables, at most")
    parser.add_argument("--count", type=int, default=1, help="how often each word is counted")
    options = parser.parse_known_args()[0]
    right = dict.fromkeys(["heinz", *METHODS], 0)
    print("system", "words", *right, sep="\t")
    for system in stress.bundled_systems():
        target = stress.load_acceptor(system)
        words = target.words(options.train)
        lexicon = maxent.WordList.from_words(words, [options.count] * len(words))
        verdicts = {"heinz": "yes" if stress.equivalent(stress.learn(words), target) else "no"}
        for method in METHODS:
            grammar = induce(lexicon, features=chart_of(system), method=method).grammar
            wrong = np.flatnonzero(margins(grammar, target, LONGEST)[options.train :] < TIE)
            verdicts[method] = f"wrong at {wrong[0] + options.train + 1}" if len(wrong) else "yes"
        for learner, verdict in verdicts.items():
            right[learner] += verdict == "yes"
        print(system.name, len(words), *verdicts.values(), sep="\t", flush=True)
    print("right", "", *right.values(), sep="\t")


if __name__ == "__main__":
    main()
