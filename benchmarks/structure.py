"""Check strata and morphemes on planted languages: python benchmarks/structure.py [--quechua DIR]

Strata: the share of simulated lexicons in which the 95% interval of ``maxent strata`` holds the
true difference. The words are drawn by listing every string, with none of the package's code.
Morphemes: what ``induce --method gain`` finds where a restriction holds only inside morphemes. DIR
is data/quechua/words_mb of github.com/gouskova/inductive_projection_learner.
"""

import argparse
import itertools
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import mannwhitneyu

import maxent

LYMAN = """\
features: ipa
classes: {VoicedObstruent: "{b d}"}
tiers: {voiced: VoicedObstruent}
constraints:
  - {name: Lyman, pattern: "VoicedObstruent VoicedObstruent", tier: voiced}
  - {name: NoVoicing, pattern: VoicedObstruent}
  - {name: NoCluster, pattern: "[-syllabic] [-syllabic]"}
  - {name: NoHiatus, pattern: "[+syllabic] [+syllabic]"}
"""
SHARED = 0.5, 2.5, 2.0
# Native and loan: their words, and their weights of Lyman's law.
SETTINGS = (
    ((2000, 500), (3.0, 1.0)),
    ((2000, 500), (2.0, 2.0)),
    ((300, 60), (2.0, 0.5)),
    ((1000, 200), (6.0, 1.0)),
)


def stratum(size: int, lyman: float, rng: np.random.Generator) -> list[str]:
    words: list[str] = []
    for length, count in zip((4, 5, 6), rng.multinomial(size, [0.4, 0.4, 0.2]), strict=True):
        strings = np.array(list(itertools.product("ptbdai", repeat=length)))
        voiced, vowel = np.isin(strings, ["b", "d"]).sum(axis=1), np.isin(strings, ["a", "i"])
        pairs = [(both[:, 1:] & both[:, :-1]).sum(axis=1) for both in (~vowel, vowel)]
        masses = np.exp(-np.dot([lyman, *SHARED], [np.maximum(voiced - 1, 0), voiced, *pairs]))
        words += map(" ".join, rng.choice(strings, count, p=masses / masses.sum()))
    return words


def coverage(runs: int) -> None:
    grammar, rng = maxent.parse_grammar(LYMAN), np.random.default_rng(0)
    for sizes, weights in SETTINGS:
        pools = [stratum(n * runs, w, rng) for n, w in zip(sizes, weights, strict=True)]
        native, loan = (rng.permutation(pool).reshape(runs, -1) for pool in pools)
        covered = unviolated = 0
        for words in np.hstack([native, loan]):
            lexicon = pd.DataFrame({"word": words, "origin": np.repeat(["native", "loan"], sizes)})
            table = maxent.compare_strata(grammar, lexicon, by="origin", constraints="Lyman")
            covered += table.low[1] <= weights[1] - weights[0] <= table.high[1]
            unviolated += table.observed[0] == 0
        print(
            f"{sizes} words, weights {weights}: {covered / runs:.1%} of {runs} intervals cover; "
            f"no native word is an exception in {unviolated / runs:.0%}"
        )


def induced(name: str, words: list[str], features: str | Path) -> maxent.Grammar:
    began = time.process_time()
    result = maxent.induce(words, features=features, method="gain")
    print(f"{name}: {result.added} constraints in {time.process_time() - began:.1f} s of CPU")
    table = result.table.sort_values("gain", ascending=False)
    print(table[table.tier != "default"].head(6).to_string(index=False))
    return result.grammar


def planted() -> None:
    """No morpheme has two labials, however far apart, but a word may."""
    rng = np.random.default_rng(0)

    def morpheme() -> str:
        while True:
            onsets = rng.choice(list("ptkbdgmnsl"), rng.integers(1, 4))
            if np.isin(onsets, list("pbm")).sum() < 2:
                return " ".join(f"{onset} {rng.choice(list('aiu'))}" for onset in onsets)

    words = [" + ".join(morpheme() for _ in range(rng.integers(1, 4))) for _ in range(3000)]
    pairs = ["p a t a m a", "p a t a + m a", "p a t a n a", "p a t a + n a"]
    print(induced("planted", words, "ipa").score(pairs).to_string(index=False))


def quechua(folder: Path) -> None:
    words = (folder / "LearningData.txt").read_text("utf-8").replace("¦", "+").splitlines()
    grammar = induced("Quechua", words, folder / "Features.txt")
    tests = pd.read_csv(folder / "TestingData.txt", sep="\t", names=["word", "kind"])
    penalties = grammar.score(tests.word, skip_unknown=True).penalty
    bad, good = (penalties[(tests.kind == "legal") == is_legal] for is_legal in (False, True))
    area = mannwhitneyu(bad, good, nan_policy="omit").statistic / (bad.count() * good.count())
    print(f"area under the curve for the illegal nonce roots: {area:.3f}")
    roots = [f"{a} a {{}}{b} a{end}" for a, b in ("kq", "qk") for end in ("", " s", " m a")]
    controls = [f"m{root[1:]}" for root in roots]
    for place, mark in (("within a morpheme", ""), ("across a boundary", "+ ")):
        bad, good = (
            grammar.score([w.format(mark) for w in ws]).penalty for ws in (roots, controls)
        )
        print(f"k before q or q before k, {place}: {(bad - good).mean():.1f} more than m")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=400, help="0 leaves out the strata.")
    parser.add_argument("--quechua", type=Path, metavar="DIR")
    asked = parser.parse_args()
    if asked.runs:
        coverage(asked.runs)
    planted()
    if asked.quechua:
        quechua(asked.quechua)


if __name__ == "__main__":
    main()
