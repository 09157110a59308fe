"""Count the handbook facts that ``maxent induce`` states: python benchmarks/handbook.py [NAME...]

Each fact comes with real words, and twins that break it by one edit. It is stated if one or two
statements are violated more by the twin in four pairs of five. A statement does not count if the
share of real words that break it is over 15 points above the fact's own.
"""

import sys
from itertools import combinations_with_replacement
from pathlib import Path

import numpy as np
import pandas as pd
import timing

import maxent

TARGET = 0.9


def facts_stated(path: Path) -> dict[str, bool]:
    lexicon = maxent.load_lexicon(path)
    result = maxent.induce(lexicon, background=False, skip_unknown=True)
    assert isinstance(result, maxent.InductionResult)
    grammar = result.grammar
    names = [one.name for one in grammar.constraints]
    broken = (grammar.violations(result.corpus) > 0).mean(axis=0)
    pairs = pd.read_csv(path.with_suffix(".pairs.tsv"), sep="\t", keep_default_na=False)
    good, bad = (
        grammar.score(pairs[side].tolist(), violations=True, skip_unknown=True)[names].to_numpy()
        for side in ("good", "bad")
    )
    stated = {}
    for fact, rows in pairs.groupby("fact", sort=False):
        worse = (bad > good)[rows.index][:, broken <= rows["exceptions"].iloc[0] + 0.15]
        twos = combinations_with_replacement(worse.T, 2)
        stated[str(fact)] = max((np.mean(a | b) for a, b in twos), default=0) >= 0.8
    return stated


def main() -> None:
    if not (data := timing.reference_data()):
        return
    every: list[bool] = []
    for pairs in sorted((data / "handbook").glob("*.pairs.tsv")):
        if (name := pairs.name.partition(".")[0]) in (sys.argv[1:] or [name]):
            stated = facts_stated(pairs.with_name(f"{name}.tsv"))
            every += stated.values()
            missed = "; ".join(fact for fact, found in stated.items() if not found)
            print(f"{name} {sum(stated.values())}/{len(stated)}", missed and f"missed: {missed}")
    share = float(np.mean(every))
    print(
        f"{share:.0%} of {len(every)} facts; target {TARGET:.0%}, {timing.verdict(share >= TARGET)}"
    )


if __name__ == "__main__":
    main()
