"""Run Wilson's command-line UCLA learner for the benchmarks that are given ``--wilson DIR``.

DIR is its ``maxent2`` folder, which holds ``jar`` and ``extern``. It needs Java and about 6 GB, and
the three jobs take over ten minutes. Every run has σ = 1 and allows words as long as the longest.
"""

import argparse
import contextlib
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

import timing

import maxent
from maxent.reading.chart_files import load_features

# Left to itself the learner stops on a least gain; these give 60 and 38 constraints.
INDUCTIONS = {"shona": ("-maxConSize\t60", "-minGain\t1"), "quechua": ("-minGain\t150",)}


def add_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--wilson", type=Path, metavar="DIR", help="the learner's maxent2 folder")


def induce(wilson: Path, features: Path, lexicon: Path, options: Sequence[str]) -> timing.Timing:
    """Time induction by gain, of up to trigrams on the default tier."""
    files = {"projections.txt": ["default\tany\tall\t3"]}
    return _run(wilson, features, lexicon, files, ["-select", "-evaluator\tgain", *options])


def fit(wilson: Path, folder: Path) -> timing.Timing:
    """Time a fit, from zero, of a grammar in the files of the learner's graphical version.

    ``folder`` has grammar.txt, Features.txt, LearningData.txt and perhaps Projections.txt.
    """
    grammar, tiers = ["projection\tconstraint\tweight"], ["default\tany\tall\t4"]
    for line in _lines(folder / "grammar.txt"):
        pattern, tier = line.replace("word_boundary", "wb").split("\t")[:2]
        grammar.append(f"{tier.removeprefix('(tier=').removesuffix(')')}\t{pattern[1:]}\t0")
    if (folder / "Projections.txt").exists():
        for line in _lines(folder / "Projections.txt"):
            name, *values = line.split(":")[0].split()
            tiers.append(f"{name}\t{''.join(values)}\tall\t4")
    files = {"projections.txt": tiers, "start.txt": grammar}
    inputs = folder / "Features.txt", folder / "LearningData.txt"
    return _run(wilson, *inputs, files, ["-grammar\tstart.txt"])


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def _run(
    wilson: Path, features: Path, lexicon: Path, files: dict[str, list[str]], options: list[str]
) -> timing.Timing:
    jars = sorted(jar for part in ("jar", "extern") for jar in (wilson / part).glob("*.jar"))
    if not jars:
        raise SystemExit(f"{wilson} has no jar/*.jar; give the learner's maxent2 folder")
    chart, read = load_features(features), maxent.load_lexicon(lexicon)
    counts = read.frequencies().round().astype(int)
    words = [word.split() for word, n in zip(read.words, counts, strict=True) for _ in range(n)]
    edge = "+" + "0" * len(chart.features)
    rows = [
        ("<#", edge),
        ("#>", edge),
        *zip(chart.segments, ("-" + r for r in chart.rows), strict=True),
    ]
    files = {
        **files,
        "features.txt": ["\t".join(["", "wb", *chart.features])]
        + ["\t".join([name, *values]) for name, values in rows],
        "corpus.txt": [" ".join(word) for word in words],
        "params.txt": [
            *("-features\tfeatures.txt", "-corpus\tcorpus.txt", "-projections\tprojections.txt"),
            *("-train", "-l2\t0.5", "-gamma\t0", f"-maxWordLength\t{max(map(len, words))}"),
            *options,
        ],
    }
    java = ["java", "-Xmx8g", "-Dfile.encoding=UTF-8"]
    java += ["-cp", os.pathsep.join(str(jar.resolve()) for jar in jars)]
    with tempfile.TemporaryDirectory() as work, contextlib.chdir(work):
        for name, lines in files.items():
            Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        taken = timing.process([*java, "edu.jhu.maxent.Maxent", "params.txt"], repeats=1)
        if not Path("grammar.txt").exists():
            raise SystemExit("Wilson's learner wrote no grammar")
    return taken
