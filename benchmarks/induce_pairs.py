"""Induce grammars from textbook problems: python benchmarks/induce_pairs.py [NAME...]

Each problem is in five folds by stem. A held-out form is right if it is its input's likeliest
output. The time is that of the library's call on the whole problem.

With --english, induce the past tense from a lexicon, and correlate its probabilities with the
ratings of Albright and Hayes's (2003) wugs.
"""

import logging
import os
import sys
import time
from pathlib import Path

import pandas as pd

import maxent

TARGET = 0.89
# The wugs are transcribed otherwise than the lexicon.
AS_IN_LEXICON = {"ɹ": "r", "g": "ɡ", "dʒ": "ʤ", "tʃ": "ʧ", "([aeoɔ][ɪʊ])": "\\1\u032f"}


def held_out(pairs: pd.DataFrame) -> float:
    right = 0
    for _, test in pairs.groupby("fold"):
        grammar = maxent.induce(pairs.drop(test.index)[["input", "output"]]).grammar
        found = maxent.predict(grammar, test["input"].tolist(), n=1)
        right += int((found["output"].to_numpy() == test["output"].to_numpy()).sum())
    return right / len(pairs)


def english(folder: Path) -> None:
    verbs, wugs = (pd.read_csv(folder / f"{one}.tsv", sep="\t") for one in ("lexicon", "wugs"))
    grammar = maxent.induce(verbs.set_axis(["input", "output"], axis=1)).grammar
    print(*filter(None, (one.note for one in grammar.entries)), sep="\n")
    wugs = wugs[wugs["lemma_type"].str.startswith("IOR")]
    pairs = pd.DataFrame({"input": wugs["lemma_ipa"], "output": wugs["past_ipa"]})
    pairs = pairs.replace(AS_IN_LEXICON, regex=True)
    wugs["induced"] = maxent.predict(grammar, pairs, given=True)["probability"].to_numpy()
    for kind, some in wugs.groupby("past_type2"):
        ratings = some["mean_rating_phonotactic_adjusted"]
        ours, peer = (ratings.corr(some[one]) for one in ("induced", "Rule-based model predicted"))
        print(f"{kind}, {len(some)} forms: r = {ours:.3f}; Minimal Generalization {peer:.3f}")


def main() -> None:
    logging.disable(logging.WARNING)  # Held-out inputs have new segments.
    folder = Path(os.environ["MAXENT_REFERENCE_DATA"]) / "alternations" / "textbook"
    if sys.argv[1:] == ["--english"]:
        english(folder.with_name("english_past"))
        return
    scores = []
    print("problem\tpairs\tstatements\tcpu_seconds\theld_out")
    for name in sys.argv[1:] or sorted(path.stem for path in folder.glob("*.tsv")):
        pairs = pd.read_csv(folder / f"{name}.tsv", sep="\t", keep_default_na=False)
        began = time.process_time()
        added = maxent.induce(pairs[["input", "output"]]).added
        seconds = time.process_time() - began
        scores.append(held_out(pairs))
        print(f"{name}\t{len(pairs)}\t{added}\t{seconds:.1f}\t{scores[-1]:.3f}", flush=True)
    print(f"mean {sum(scores) / len(scores):.3f}; target {TARGET}")


if __name__ == "__main__":
    main()
