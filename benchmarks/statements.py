"""Judge the statements of the default ``maxent induce``: python benchmarks/statements.py

For each textbook pattern, a pair is a real word that was not learned from, and its twin with one
change that breaks the pattern.
"""

import re
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import timing
from induce import auc

import maxent

PATTERNS = ("finnish", "hungarian", "german", "polish", "thai", "navajo")


def terms(pattern: str) -> int:
    """Count features, listed segments and class names, and one more for each complement."""
    inside = [one for part in re.findall(r"[\[{](.*?)[\]}]", pattern) for one in part.split()]
    return len(inside) + len(re.findall(r"\w+|-", re.sub(r"[\[{].*?[\]}]|=x", "", pattern)))


def patterns(data: Path) -> None:
    rows = []
    for name in PATTERNS:
        grammar = maxent.induce(data / f"patterns/{name}.words.txt", skip_unknown=True).grammar
        pairs = pd.read_csv(data / f"patterns/{name}.pairs.tsv", sep="\t", keep_default_na=False)
        good, bad = (grammar.score(pairs[side], violations=True) for side in ("good", "bad"))
        names = [one.name for one in grammar.constraints]
        single = np.sign(bad[names] - good[names]).mean()
        length = np.mean([terms(one.pattern) for one in grammar.constraints])
        whole = (bad["penalty"] > good["penalty"]).mean()
        met = timing.verdict(whole >= 0.95 and single.max() >= 0.8)
        rows.append((name, whole, single.max(), single.idxmax(), len(names), length, met))
    columns = ["language", "grammar", "one", "statement", "statements", "terms", "target"]
    print(pd.DataFrame(rows, columns=columns).round(2).to_string(index=False))


def stability(data: Path) -> None:
    lexicon, chart = data / "onsets/polish.tsv", data / "onsets/polish_features.tsv"
    attested = set(maxent.load_words(lexicon).words)
    segments = [word for word in attested if " " not in word]
    unattested = sorted({f"{a} {b}" for a in segments for b in segments} - attested)
    grammars = [maxent.induce(lexicon, features=chart, seed=seed).grammar for seed in range(3)]
    least = np.corrcoef([one.score(unattested)["penalty"] for one in grammars]).min()
    print(f"Unattested Polish onsets, least r over three seeds: {least:.4f}")
    for name in PATTERNS[:4]:
        words = list(maxent.load_words(data / f"patterns/{name}.words.txt").words)
        halves = [maxent.induce(words[at::2], background=False).grammar for at in (0, 1)]
        left, right = ([one.name for one in half.constraints] for half in halves)
        print(
            f"{name}: of one half's first ten, {len(set(left[:10]) & set(right))} are the other's"
        )


def known(data: Path) -> None:
    shona, quechua = (
        maxent.induce(data / name / "train.txt", features=data / name / "Features.txt").grammar
        for name in ("shona", "quechua")
    )
    print("Shona's tiers:", ", ".join(tier.segments for tier in shona.tiers.values()))
    print(f"Quechua's AUC: {auc(quechua, data):.4f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for lexicon in ("english", "finnish"):
            taken = timing.command("induce", lexicon, "-o", Path(folder) / "g.yaml", repeats=1)
            timing.row(f"Induce {lexicon}", "command", taken)
    if data := timing.reference_data():
        patterns(data)
        stability(data)
        known(data)


if __name__ == "__main__":
    main()
