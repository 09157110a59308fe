"""Time `maxent generate` and `maxent match`, and check their targets."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import timing

import maxent
from maxent.stimuli.designs import disagreements, isolates, minimal_pairs
from maxent.stimuli.generation import generate
from maxent.stimuli.matching import match

TIMES_SCORING = 5.0
AS_QUICK = 1.5  # How many times a common template's time a rare one may take.
COMMON, RARE = "C V C []*", "{ZH} {OY} {TH} []*"
SEEDS = range(100, 120)


def _against_scoring(grammar: maxent.Grammar, folder: Path) -> None:
    for size in (100_000, 1_000_000):
        job, path = f"generate {size:,} English words", folder / "words.tsv"
        words = generate(size, grammar=grammar).word.tolist()
        path.write_text("\n".join(words), encoding="utf-8")
        made = timing.command("generate", "-n", size, repeats=3)
        drawn = timing.call(partial(generate, size, grammar=grammar), repeats=3)
        for interface, own, scoring in (
            ("command", made, timing.command("score", "-i", path, repeats=3)),
            ("library", drawn, timing.call(partial(grammar.score, words), repeats=3)),
        ):
            ratio = own.seconds / scoring.seconds
            verdict = f": {timing.verdict(ratio <= TIMES_SCORING)}" if size == 100_000 else ""
            timing.row(job, interface, own, f"{ratio:.1f} times scoring them{verdict}")


def _narrow_requests(grammar: maxent.Grammar) -> None:
    sample = generate(3_000_000, grammar=grammar, independent=True).word
    fitting = int(sample.str.match(r"ZH OY\d TH").sum())
    common, rare = (
        timing.call(partial(generate, 1000, grammar=grammar, template=template))
        for template in (COMMON, RARE)
    )
    timing.row("1,000 words of a common template", "library", common)
    verdict = timing.verdict(rare.seconds <= AS_QUICK * common.seconds and fitting <= 3)
    note = (
        f"{fitting} of {len(sample):,} plain draws fit; {rare.seconds / common.seconds:.1f} times"
    )
    timing.row("1,000 words of a rare template", "library", rare, f"{note} the common: {verdict}")
    requests: dict[str, tuple[int, dict[str, Any]]] = {
        "100 words of penalty 15 to 15.001": (100, {"min_penalty": 15, "max_penalty": 15.001}),
        "100 words of penalty over 140": (100, {"min_penalty": 140}),
        "21,000 of some 22,000 CVC words": (21_000, {"template": "CVC"}),
    }
    for job, (size, conditions) in requests.items():
        timing.row(
            job, "library", timing.call(partial(generate, size, grammar=grammar, **conditions))
        )
    timing.row("the 1,000 best words", "command", timing.command("generate", "-n", 1000, "--best"))


def _matching(grammar: maxent.Grammar) -> None:
    tables = [match(n=100, grammar=grammar, seed=seed).balance for seed in SEEDS]
    found = [table.set_index("measure").std_difference.abs() for table in tables]
    penalty = min(one["penalty"] for one in found)
    neighbors, length = (max(one[name] for one in found) for name in ("neighbors", "length"))
    note = (
        f"worst of {len(SEEDS)} seeds: penalty {penalty:.2f}, neighbours {neighbors:.3f}, "
        f"length {length:g}: {timing.verdict(penalty > 2 and neighbors < 0.1 and not length)}"
    )
    for size in (100, 1000):
        job = f"match {size:,} pairs from nothing"
        timing.row(job, "command", timing.command("match", "-n", size, repeats=3))
        called = timing.call(partial(match, n=size, grammar=grammar), repeats=3)
        timing.row(job, "library", called, note if size == 100 else "")
    for size in (5000, 50_000):
        pool = generate(size, grammar=grammar, temperature=1.5, seed=size).word
        for by in ("item", "group"):
            job = f"match 100 by {by} on three measures, from {size:,} words"
            chosen = partial(
                match, pool, n=100, grammar=grammar, on="length,neighbors,bigram", by=by
            )
            timing.row(job, "library", timing.call(chosen, repeats=1))
    for size in (40, 400):
        for job, design in (
            ("minimal pairs", partial(minimal_pairs, "VoicingAgrees", n=size, grammar="starter")),
            ("disagreements each way", partial(disagreements, "penalty", "bigram", n=size)),
            ("isolates", partial(isolates, n=size)),
        ):
            timing.row(f"{size} {job}", "library", timing.call(design, repeats=1))


def main() -> None:
    grammar = maxent.load_grammar("english")
    with tempfile.TemporaryDirectory() as folder:
        _against_scoring(grammar, Path(folder))
    _narrow_requests(grammar)
    _matching(grammar)


if __name__ == "__main__":
    main()
