"""Judge how the default ``maxent induce`` predicts words and people: python benchmarks/languages.py

Bits are for each segment of held-out words, with the word's end counted as one. ρ is Spearman's,
between item means and the negated penalty. The LSTM's figures were measured once, with one layer
of 128 or 256 units; ``--lstm PYTHON`` times `lstm.py` under a Python that has PyTorch.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import timing
from scipy.stats import spearmanr

import maxent

LSTM_BITS = {
    **{"deu": 2.945, "evn": 2.825, "fin": 3.000, "hun": 3.235},
    **{"khk": 3.065, "myv": 3.011, "tel": 2.884},
}
ENGLISH_STUDIES = ["daland2011", "albright_hayes2003", "scholes1966"]
# The lexicon, its chart, its studies, and the best ρ of a bigram, a trigram and the LSTM.
STUDIES = {
    "Spanish": ("lexicons/spanish.tsv", None, ["spanish"], 0.704),
    "Mandarin": ("lexicons/mandarin.tsv", None, ["mandarin"], 0.546),
    "Polish": ("onsets/polish.tsv", "onsets/polish_features.tsv", ["polish_onsets"], 0.894),
    "Aymara": ("lexicons/aymara.tsv", None, ["aymara"], 0.586),
    "English": ("english/hayes_lexicon.tsv", None, ENGLISH_STUDIES, 0.810),
}
FIELD_LIST = 300


def bits(words: list[str], held_out: list[str]) -> tuple[float, float]:
    """Give ours and the trigram's, on the held-out words that have no new segment."""
    known = {segment for word in words for segment in word.split()}
    held_out = [word for word in held_out if known.issuperset(word.split())]
    grammar = maxent.induce(words).grammar
    scores = maxent.score(
        held_out, grammar=grammar, lexicon=words, models=["log_prob", "trigram:kn"]
    )
    nats = np.log(2) * sum(len(word.split()) + 1 for word in held_out)
    return -scores["log_prob"].sum() / nats, -scores["trigram:kn"].sum() / nats


def held_out_words(data: Path) -> None:
    rows = {}
    for name, lstm in LSTM_BITS.items():
        words, held_out = (
            list(maxent.load_words(data / f"small-lexicons/{name}.{part}.txt").words)
            for part in ("train", "heldout")
        )
        few = np.random.default_rng(0).permutation(words)[:FIELD_LIST].tolist()
        rows[name] = (*bits(words, held_out), lstm, *bits(few, held_out))
    models = ["ours", "trigram", "LSTM", f"ours on {FIELD_LIST}", f"trigram on {FIELD_LIST}"]
    table = pd.DataFrame(rows, index=models)
    table["mean"] = table.mean(axis=1)
    met = table["mean"]["ours"] <= 2.995 and (table.loc["ours"] < table.loc["trigram"]).all()
    print(table.round(3).to_string(), f"\nHeld-out bits: {timing.verdict(bool(met))}")


def ratings(data: Path) -> None:
    found = {}
    for name, (lexicon, chart, studies, peer) in STUDIES.items():
        grammar = maxent.induce(data / lexicon, features=chart and data / chart).grammar
        each = []
        for study in studies:
            items = pd.read_csv(data / f"ratings/{study}.tsv", sep="\t", keep_default_na=False)
            each.append(spearmanr(-grammar.score(items["word"])["penalty"], items["rating"])[0])
        found[name] = rho = float(np.mean(each))
        print(f"{name}: ρ {rho:.3f}, best peer {peer:.3f}: {timing.verdict(rho >= peer - 0.05)}")
    mean = np.mean(list(found.values()))
    print(f"Mean ρ: {mean:.3f}, aim .73: {timing.verdict(bool(mean >= 0.73))}")


def speed(data: Path, python: str | None) -> None:
    spanish = list(maxent.load_words(data / "lexicons/spanish.tsv").words)
    with tempfile.TemporaryDirectory() as folder:
        words = Path(folder) / "words.txt"
        chosen = np.random.default_rng(0).permutation(spanish)[:20_000]
        words.write_text("\n".join(chosen), encoding="utf-8")
        lexicons = {"20,000 Spanish": words, "18,033 English": data / STUDIES["English"][0]}
        for name, lexicon in lexicons.items():
            taken = timing.command("induce", lexicon, "-o", Path(folder) / "g.yaml", repeats=1)
            met = taken.seconds <= 5 and (taken.megabytes or 0) <= 500
            timing.row(f"Induce from {name} words", "command", taken, timing.verdict(met))
        if python:
            taken = timing.process([python, Path(__file__).with_name("lstm.py"), words], repeats=1)
            timing.row("Train on 20,000 Spanish words", "LSTM", taken)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lstm", metavar="PYTHON")
    parser.add_argument("--only", choices=["speed", "bits", "ratings"])
    options = parser.parse_args()
    if not (data := timing.reference_data()):
        return
    if options.only in (None, "speed"):
        speed(data, options.lstm)
    if options.only in (None, "bits"):
        held_out_words(data)
    if options.only in (None, "ratings"):
        ratings(data)


if __name__ == "__main__":
    main()
