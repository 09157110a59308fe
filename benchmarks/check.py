"""Time ``maxent check``, ``compare`` and ``fit --sigma auto``: python benchmarks/check.py

The target is a check of the English grammar within five times its fit. With ``--accuracy N``, the
approximate likelihood lost is instead set against real refits, for N of its constraints.
"""

import argparse
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import timing

import maxent
from maxent.learning.criticism.comparison import compare
from maxent.learning.criticism.critique import check
from maxent.learning.criticism.garbage import garbage_test
from maxent.learning.criticism.weights import weight_table

TARGET_RATIO = 5


def against_fit(job: str, interface: str, checked: timing.Timing, fitted: timing.Timing) -> None:
    ratio = checked.seconds / fitted.seconds
    verdict = f": {timing.verdict(ratio <= TARGET_RATIO)}" if job == "english" else ""
    timing.row(f"fit {job}", interface, fitted)
    timing.row(f"check {job}", interface, checked, f"{ratio:.1f} times the fit{verdict}")


def commands(job: str, grammar: str, lexicon: object, out: Path) -> None:
    checked = timing.command("check", grammar, lexicon, repeats=3)
    against_fit(
        job, "command", checked, timing.command("fit", grammar, lexicon, "-o", out, repeats=3)
    )


def speed(folder: Path) -> None:
    lexicon, out, large = maxent.load_lexicon(), folder / "fitted.yaml", folder / "large.txt"
    english, starter = maxent.load_grammar("english"), maxent.load_grammar("starter")
    large.write_text("\n".join([*lexicon.words] * 10), encoding="utf-8")
    commands("english", "english", "english", out)
    checked = timing.call(lambda: check(english, lexicon))
    against_fit("english", "library", checked, timing.call(lambda: maxent.fit(english, lexicon)))
    timing.row(
        "weight table of english", "library", timing.call(lambda: weight_table(english, lexicon))
    )
    timing.row(
        "garbage test of english", "library", timing.call(lambda: garbage_test(english, lexicon))
    )

    fewer = folder / "fewer.yaml"
    maxent.Grammar(
        starter.chart, starter.entries[:5], classes=starter.classes, syllabify=True
    ).save(fewer)
    pair = [starter, maxent.load_grammar(fewer)]
    for size, source in (("the lexicon", "english"), ("ten times the lexicon", large)):
        words = maxent.load_lexicon(source)
        commands(f"starter on {size}", "starter", source, out)
        job = f"compare two small grammars on {size}"
        timing.row(
            job,
            "command",
            timing.command("compare", "starter", fewer, "--lexicon", source, repeats=3),
        )
        timing.row(job, "library", timing.call(partial(compare, pair, words), repeats=3))
        job = f"fit starter with sigma auto on {size}"
        auto = timing.command("fit", "starter", source, "--sigma", "auto", "-o", out, repeats=3)
        timing.row(job, "command", auto)
        timing.row(
            job,
            "library",
            timing.call(partial(maxent.fit, starter, words, sigma="auto"), repeats=3),
        )


def accuracy(n: int) -> None:
    english = maxent.load_grammar("english")
    names = [one.name for one in english.constraints if one.weight]
    chosen = np.random.default_rng(0).permutation(names)[:n].tolist()
    table = check(english, sections="weights", exact=chosen).sections["weights"]
    table = table[table.likelihood_lost.notna()]
    print(table[["constraint", "approx_likelihood_lost", "likelihood_lost"]].to_string(index=False))
    large = table[table.likelihood_lost >= 1]
    ratios = large.approx_likelihood_lost / large.likelihood_lost
    print(
        f"{len(large)} losses of 1 or more: median error {(ratios - 1).abs().median():.0%}; "
        f"from {ratios.min():.2f} to {ratios.max():.2f} times the exact"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--accuracy", type=int, metavar="N")
    if n := parser.parse_args().accuracy:
        accuracy(n)
    else:
        with tempfile.TemporaryDirectory() as folder:
            speed(Path(folder))


if __name__ == "__main__":
    main()
