"""Time ``maxent check``, ``compare`` and ``fit --sigma auto``: python benchmarks/check.py

The target is two seconds each for `check english`, `report english` and `compare starter english`.
"""

import tempfile
from functools import partial
from pathlib import Path

import timing

import maxent
from maxent.learning.criticism.comparison import compare
from maxent.learning.criticism.critique import check
from maxent.learning.criticism.garbage import garbage_test
from maxent.learning.criticism.weights import weight_table

TARGET_SECONDS = 2.0


def against_fit(job: str, interface: str, checked: timing.Timing, fitted: timing.Timing) -> None:
    timing.row(f"fit {job}", interface, fitted)
    timing.row(f"check {job}", interface, checked, f"{checked.seconds / fitted.seconds:.1f} fits")


def commands(job: str, grammar: str, lexicon: object, out: Path) -> None:
    checked = timing.command("check", grammar, lexicon, repeats=3)
    against_fit(
        job, "command", checked, timing.command("fit", grammar, lexicon, "-o", out, repeats=3)
    )


def speed(folder: Path) -> None:
    lexicon, out, large = maxent.load_lexicon(), folder / "fitted.yaml", folder / "large.txt"
    english, starter = maxent.load_grammar("english"), maxent.load_grammar("starter")
    large.write_text("\n".join([*lexicon.words] * 10), encoding="utf-8")
    for job in ("check english", "report english", "compare starter english"):
        output = folder / ("report.html" if job.startswith("report") else "table.tsv")
        taken = timing.command(*job.split(), "-o", output, repeats=3)
        timing.row(job, "command", taken, timing.verdict(taken.seconds <= TARGET_SECONDS))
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


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        speed(Path(folder))


if __name__ == "__main__":
    main()
