"""Check and time the rival models: python benchmarks/rivals.py [--uci PROGRAM] [--only PART]

PROGRAM (or MAXENT_UCI) is the ``uci-phonotactic-calculator`` command, version 1.0.1. It is timed as
one run for each of the four measures that both tools have. Its neighbour count holds a megabyte for
each word scored, up to 32,000 words, so that count is never run on more than 1,000: its time for
100,000 is extrapolated from one word and 1,000.
"""

import argparse
import csv
import math
import os
import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import timing

from maxent.models.gnm import GnmParameters, similarities
from maxent.models.names import MODELS
from maxent.models.scoring import Scorer, score
from maxent.ratings.calibration import calibrate
from maxent.ratings.reading import load_ratings
from maxent.reading.word_lists import WordList, load_lexicon

STUDIES = ("daland2011", "albright_hayes2003", "scholes1966")
SPEEDUPS = {1000: 10, 100_000: 30}
MAX_MEGABYTES = 500
GNM_SPEEDUP = 200
GNM_CHECKED = 40  # The plain version is timed on this many of the 1,000 words, unless --full.
TYPING_SECONDS = 0.05
_SLOTS = "--position-strategy absolute --boundary-mode none --prob-mode joint "
_SLOTS += "--smoothing-scheme none --aggregate sum_plus1"
_ADD_ONE = "--prob-mode conditional --smoothing-scheme laplace"
# The calculator's options for each of our models. The first four are the ones timed.
UCI = {
    "vl-unigram": f"--model ngram -n 1 {_SLOTS}",
    "vl-bigram": f"--model ngram -n 2 {_SLOTS}",
    "bigram": f"--model ngram -n 2 {_ADD_ONE}",
    "neighbors": "--model neighbourhood",
    "unigram": f"--model ngram -n 1 --boundary-mode none {_ADD_ONE}",
    "vl-unigram:counts=log": f"--model ngram -n 1 --weight-mode log {_SLOTS}",
    "vl-bigram:counts=log": f"--model ngram -n 2 --weight-mode log {_SLOTS}",
    "bigram:counts=log": f"--model ngram -n 2 --weight-mode log {_ADD_ONE}",
    "bigram:counts=token": f"--model ngram -n 2 --weight-mode raw {_ADD_ONE}",
    "trigram": f"--model ngram -n 3 {_ADD_ONE}",
}
SHARED = list(UCI)[:4]


def blends(size: int, seed: int = 0) -> list[str]:
    """Make nonce words from the first half of one English word and the second of another."""
    words, rng = [word.split() for word in load_lexicon().words], random.Random(seed)
    pairs = (rng.choices(words, k=2) for _ in range(size))
    return [" ".join(head[: len(head) // 2] + tail[len(tail) // 2 :]) for head, tail in pairs]


def written(path: Path, lines: Sequence[str]) -> Path:
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def run_uci(program: str, train: Path, test: Path, options: str) -> tuple[timing.Timing, Path]:
    out = test.with_name("uci.csv")
    command = [program, train, test, out, "--no-progress", *options.split()]
    return timing.process(command, repeats=1), out


def check_values(program: str, lexicon: WordList, train: Path, test: Path) -> None:
    words = test.read_text(encoding="utf-8").splitlines()
    scorer = Scorer(lexicon=lexicon, models=UCI)
    ours = scorer.score(words)
    for model, options in UCI.items():
        taken, out = run_uci(program, train, test, options)
        with out.open(encoding="utf-8", newline="") as file:
            theirs = np.array([row[-1] for row in list(csv.reader(file))[1:]], dtype=float)
        expected = np.asarray(ours[model]) + model.startswith("vl-")  # It adds 1 to these.
        if model == "trigram":  # It predicts a second final boundary.
            endings = Counter(word.split()[-1] for word in lexicon.words)
            counts = np.array([endings[word.split()[-1]] for word in words])
            outcomes = np.count_nonzero(scorer.ngram(model).table()[-1, -1])
            expected += np.log((counts + 1) / (counts + outcomes))
        given = np.isfinite(theirs)
        gap = np.abs(theirs - expected)[given].max()
        note = f"differs by at most {gap:.1e}, with {np.count_nonzero(~given)} nan"
        timing.row(f"{model}, 1,000 words", "UCI", taken, f"{note}: {timing.verdict(gap < 1e-9)}")


def side_by_side(folder: Path, arguments: argparse.Namespace) -> None:
    lexicon, uci = load_lexicon(), arguments.uci
    rows = [f"{w},{f:.0f}" for w, f in zip(lexicon.words, lexicon.frequencies(), strict=True)]
    train, small = written(folder / "train.csv", rows), min(SPEEDUPS)
    if uci:
        short = written(folder / "short.csv", blends(small))
        check_values(uci, lexicon, train, short)
        timing.row("Default run, 1,000 words", "UCI", run_uci(uci, train, short, "")[0])
        one = run_uci(uci, train, written(folder / "one.csv", blends(1)), UCI["neighbors"])[0]
        many = run_uci(uci, train, short, UCI["neighbors"])[0]
    for size, target in SPEEDUPS.items():
        words = blends(size)
        test = written(folder / "test.csv", words)
        seconds = sum(run_uci(uci, train, test, UCI[m])[0].seconds for m in SHARED[:3] if uci)
        for models in (SHARED[:3], SHARED):
            job = f"{', '.join(models)}, {size:,} words"
            ours = timing.command("score", "-i", test, "--model", ",".join(models))
            fits = timing.verdict((ours.megabytes or 0) < MAX_MEGABYTES)
            timing.row(job, "command", ours, f"under {MAX_MEGABYTES} MB: {fits}")
            timing.row(job, "library", timing.call(partial(score, words, models=models)))
            if not uci:
                continue
            note = ""
            if models is SHARED:
                seconds += one.seconds + (many.seconds - one.seconds) * size / small
                note = f": {timing.verdict(seconds >= target * ours.seconds)}"
                note += "; its neighbours are extrapolated" * (size > small)
            note = f"we are {seconds / ours.seconds:.0f} times as fast{note}"
            timing.row(job, "UCI", timing.Timing(seconds), note)


def plain_gnm(word: list[str], known: list[list[str]], cost: dict[str, dict[str, float]]) -> float:
    indel, total = GnmParameters.indel, 0.0
    for other in known:
        above = [j * indel for j in range(len(other) + 1)]
        for segment in word:
            row, costs = [above[0] + indel], cost[segment]
            for j, facing in enumerate(other):
                row.append(min(above[j] + costs[facing], above[j + 1] + indel, row[j] + indel))
            above = row
        total += math.exp(-GnmParameters.decay * above[-1])
    return total


def gnm(folder: Path, arguments: argparse.Namespace) -> None:
    known = list(load_lexicon().words)[:20_000]
    known += blends(20_000 - len(known), seed=1)
    words, job = blends(1000), "gnm, 1,000 words against 20,000"
    lexicon = WordList.from_words(known)
    ours = timing.call(partial(score, words, models="gnm", lexicon=lexicon))
    timing.row(job, "library", ours, "with training")
    files = written(folder / "test.txt", words), written(folder / "known.txt", known)
    whole = timing.command("score", "-i", files[0], "--lexicon", files[1], "--model", "gnm")
    timing.row(job, "command", whole)
    scorer, checked = Scorer(lexicon=lexicon), words if arguments.full else words[:GNM_CHECKED]
    names, costs = scorer.chart.segments, (1 - similarities(scorer.chart)).tolist()
    cost = {x: dict(zip(names, row, strict=True)) for x, row in zip(names, costs, strict=True)}
    split, start = [word.split() for word in known], time.perf_counter()
    plain = [plain_gnm(word.split(), split, cost) for word in checked]
    share = len(" ".join(checked).split()) / len(" ".join(words).split())
    seconds = (time.perf_counter() - start) / share
    gap = np.abs(scorer.score(checked, models="gnm")["gnm"].to_numpy() / plain - 1).max()
    note = f"from {len(checked):,} words; equal to {gap:.0e}; the library is "
    note += f"{seconds / ours.seconds:.0f} times as fast, the command {seconds / whole.seconds:.0f}"
    met = gap < 1e-9 and seconds / whole.seconds >= GNM_SPEEDUP
    timing.row(job, "plain Python", timing.Timing(seconds), f"{note}: {timing.verdict(met)}")


def every_model(folder: Path, _arguments: argparse.Namespace) -> None:
    scorer = Scorer(models="all")
    typed = timing.call(partial(scorer.score, blends(1, seed=2)))
    quick = timing.verdict(typed.seconds < TYPING_SECONDS)
    timing.row("All models, trained, one word", "library", typed, f"under 50 ms: {quick}")
    for size in (1000, 10_000):
        words, job = blends(size, seed=2), f"All models, {size:,} words"
        test = written(folder / "test.txt", words)
        timing.row(job, "command", timing.command("score", "-i", test, "--model", "all"))
        timing.row(job, "library", timing.call(partial(score, words, models="all")))
    for size in (100, 1000):
        words, job = blends(size, seed=3), f"Calibrate gnm, {size:,} ratings"
        rated = written(folder / "rated.tsv", [f"{word}\t{len(word)}" for word in words])
        timed = timing.command("calibrate", rated, repeats=1)
        timing.row(job, "command", timed, f"2 s: {timing.verdict(timed.seconds <= 2)}")
        timing.row(job, "library", timing.call(partial(calibrate, rated), repeats=1))


def agreement(_folder: Path, _arguments: argparse.Namespace) -> None:
    """Print the table of docs/models.md. A model that gives every word one score has r = 0."""
    if (data := timing.reference_data()) is None:
        return
    studies = [load_ratings(data / "ratings" / f"{study}.tsv") for study in STUDIES]
    print(f"\n| Model | {' | '.join(STUDIES)} | Mean | Mean, Hayes's lexicon |", flush=True)
    print("|---" * 6 + "|")
    found: list[dict[str, list[float]]] = []
    chosen = [""]
    # Naming the bundled lexicon would count neighbours among its stems, unlike the default.
    for lexicon in (None, load_lexicon(data / "english" / "hayes_lexicon.tsv")):
        scorer, r = Scorer(models="all,acceptability", lexicon=lexicon), dict[str, list[float]]()
        for study in studies:
            table = scorer.score(study)
            table["penalty"] *= -1
            rivals = [one for one in MODELS if one != "wordlikeness"]
            for name in ("penalty", "log_prob", "acceptability", *rivals):
                flat = table[name].nunique() == 1
                value = 0.0 if flat else np.corrcoef(table[name], study.ratings)[0, 1]
                r.setdefault(name, []).append(float(value))
        # The default wordlikeness has a term chosen by ratings, so it has held-out rows only.
        for model in ("gnm", "acceptability", "wordlikeness:mix=0.5", "wordlikeness"):
            held_out = calibrate(studies, model=model, lexicon=lexicon).table[:-1]
            r[f"{model}, fitted to the other two"] = held_out.r.tolist()
            names = ", ".join(held_out.fitted)
            source = "the defaults" if lexicon is None else Path(lexicon.name).stem
            chosen.append(f"Chosen with {source}: {names}")
        found.append(r)
    for name, own in found[0].items():
        cells = [*own, *(np.mean(r[name]) for r in found)]
        print(f"| {name} | {' | '.join(f'{cell:.3f}' for cell in cells)} |")
    print("\n".join(chosen))
    for label, r in zip(("Bundled lexicon", "Hayes's lexicon"), found, strict=True):
        means = {name: float(np.mean(values)) for name, values in r.items()}
        best = max((name for name in means if "wordlikeness" not in name), key=means.__getitem__)
        for name in (name for name in means if "wordlikeness" in name):
            note = f"{means[name]:.4f} against {means[best]:.4f} for {best}"
            print(f"{label}, {name}: {note}: {timing.verdict(means[name] > means[best])}")


PARTS: dict[str, Callable[[Path, argparse.Namespace], None]] = {
    "uci": side_by_side,
    "gnm": gnm,
    "models": every_model,
    "agreement": agreement,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--uci", default=os.environ.get("MAXENT_UCI"), metavar="PROGRAM")
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--full", action="store_true", help="run plain gnm on all 1,000 words")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name, part in PARTS.items():
            if arguments.only in (None, name):
                part(Path(folder), arguments)


if __name__ == "__main__":
    main()
