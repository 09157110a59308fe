"""Time and test the free n-gram methods: python benchmarks/induce.py [--wilson DIR] [--methods]

Without ``--wilson``, speeds are set against the times recorded below. ``--methods`` also compares
the two methods on every shared language, and shows how the figures vary with the seed.
"""

import argparse
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import timing
import wilson

import maxent
from maxent.charts.features import FeatureChart
from maxent.engine.sampling import sample
from maxent.grammar.entries import Entry
from maxent.learning.induction.learner import METHODS, induce
from maxent.reading.chart_files import chart_text, load_features
from maxent.reading.ipa_charts import cut_to

# Language: constraints, times faster, held-out target, and Wilson's seconds on two EPYC cores.
RACES = {"shona": (60, 30, 13.96, 44.1), "quechua": (38, 200, 21.41, 133.2)}
STUDIES = {
    "english": ("scholes1966_onsets",),
    "polish": ("polish_onsets",),
    "words": ("daland2011", "albright_hayes2003", "scholes1966"),
}


def held_out(grammar: maxent.Grammar, folder: Path) -> float:
    return -float(grammar.score(maxent.load_words(folder / "heldout.txt")).log_prob.mean())


def agreement(grammar: maxent.Grammar, data: Path, study: str) -> tuple[float, float]:
    scores = grammar.score(maxent.load_words(data / f"ratings/{study}.tsv"))
    ours, theirs = -scores.penalty.round(9), scores.rating.astype(float)
    return ours.corr(theirs), ours.corr(theirs, method="spearman")


def auc(grammar: maxent.Grammar, data: Path) -> float:
    scores = grammar.score(maxent.load_words(data / "quechua/nonce.txt"))
    legal = scores.label == "legal"
    return float((scores.log_prob.rank()[legal].mean() - (legal.sum() + 1) / 2) / (~legal).sum())


def inputs(data: Path, language: str) -> tuple[Path, Path]:
    if language == "words":
        return data / "english/hayes_lexicon.tsv", Path("english")
    if language in STUDIES:
        return data / f"onsets/{language}.tsv", data / f"onsets/{language}_features.tsv"
    return data / language / "train.txt", data / language / "Features.txt"


def run(
    work: Path, lexicon: object, chart: object, *options: object, repeats: int = 1
) -> tuple[timing.Timing, maxent.Grammar]:
    output = work / "induced.yaml"
    arguments = "induce", lexicon, "--features", chart, "-o", output, "--method", "gain", *options
    return timing.command(*arguments, repeats=repeats), maxent.load_grammar(output)


def summary(grammar: maxent.Grammar) -> str:
    tiers = " ".join(tier.segments for tier in grammar.tiers.values()) or "none"
    return f"{len(grammar.constraints)} constraints; tiers {tiers}"


def races(data: Path, work: Path, peer: Path | None) -> dict[str, float]:
    seconds = {}
    for language, (n, times, target, recorded) in RACES.items():
        job, (lexicon, chart) = f"Induce {language.title()}, {n}", inputs(data, language)
        if peer:
            theirs = wilson.induce(peer, chart, lexicon, wilson.INDUCTIONS[language])
            timing.row(job, "Wilson", theirs)
            recorded = theirs.seconds
        taken, grammar = run(
            work, lexicon, chart, "-n", n, "--tiers", "none", repeats=timing.REPEATS
        )
        ratio, loss = recorded / taken.seconds, held_out(grammar, data / language)
        note = f"{ratio:.0f} times Wilson's, target {times}: {timing.verdict(ratio >= times)}; "
        note += f"held-out {loss:.2f}, target {target}: {timing.verdict(loss <= target)}"
        timing.row(job, "command", taken, note)
        seconds[language] = taken.seconds
    return seconds


def scaling(data: Path, work: Path, shona: float) -> None:
    path, chart = inputs(data, "shona")
    larger = work / "tenfold.txt"
    larger.write_text((path.read_text(encoding="utf-8").rstrip() + "\n") * 10, encoding="utf-8")
    for job, file in (("Induce Shona, 60", path), ("Induce Shona ×10, 60", larger)):
        lexicon = maxent.load_lexicon(file)
        taken = timing.call(
            partial(induce, lexicon, features=chart, method="gain", n=60, tiers="none")
        )
        timing.row(job, "library", taken)
    taken, _ = run(work, larger, chart, "-n", 60, "--tiers", "none", repeats=3)
    note = (
        f"{taken.seconds / shona:.1f} times as long: {timing.verdict(taken.seconds < 10 * shona)}"
    )
    timing.row("Induce Shona ×10, 60", "command", taken, note)
    taken, grammar = run(work, *inputs(data, "words"), "-n", 300, "--syllabify")
    ratio = taken.seconds / shona
    note = (
        f"{summary(grammar)}; {ratio:.1f} times Shona, target 20: {timing.verdict(ratio <= 20)}; "
    )
    note += f"under 1 GB: {timing.verdict((taken.megabytes or 0) < 1000)}"
    timing.row("Induce Hayes's English, 300", "command", taken, note)


def defaults(data: Path, work: Path) -> None:
    # In each pair the first word is the better: by harmony, or by having one main stress.
    pairs = {
        "shona": [("p i n d i r a", "p i n d e r a"), ("t e n d e r a", "t e n d i r a")],
        "wargamay": [
            ("b a1 d a0 g a2 r a0", "b a1 d a0 g a1 r a0"),
            ("b a1 d a0 g a2 r a0", "b a2 d a0 g a2 r a0"),
        ],
    }
    for language in ("shona", "quechua", "wargamay"):
        lexicon, chart = inputs(data, language)
        taken, grammar = run(work, lexicon, chart)
        plain = induce(
            maxent.load_lexicon(lexicon), features=chart, method="gain", tiers="none"
        ).grammar
        loss, without = (held_out(one, data / language) for one in (grammar, plain))
        note = f"{summary(grammar)}; held-out {loss:.2f}, with no tiers {without:.2f}; "
        if language == "quechua":
            area = auc(grammar, data)
            note += f"AUC {area:.4f}, target 0.99: {timing.verdict(area >= 0.99)}"
        else:
            gap = min(np.diff(grammar.score(pair).penalty)[0] for pair in pairs[language])
            note += (
                f"least cost of a breach {gap:.1f}: {timing.verdict(loss < without and gap > 2)}"
            )
        timing.row(f"Induce {language.title()}, defaults", "command", taken, note)
    taken, grammar = run(work, *inputs(data, "english"), "--method", "accuracy")
    _, rho = agreement(grammar, data, "scholes1966_onsets")
    note = f"ρ {rho:.4f}, target .889: {timing.verdict(rho >= 0.889)}"
    timing.row("Induce English onsets, accuracy", "command", taken, note)
    taken, grammar = run(work, *inputs(data, "polish"))
    r, _ = agreement(grammar, data, "polish_onsets")
    note = f"r {r:.3f}, target .820: {timing.verdict(r > 0.820)}"
    timing.row("Induce Polish onsets, defaults", "command", taken, note)


def large_chart(work: Path) -> None:
    """Plant three constraints in a language with 150 segments of the IPA."""
    ipa, rng = load_features("ipa"), np.random.default_rng(0)
    whole = cut_to(ipa, [*ipa.segments, *(s + mark for s in "ptkqbdsxmn" for mark in "ʲʷː")])
    kept = sorted(rng.choice(len(whole.segments), 150, replace=False).tolist())
    chart = FeatureChart(
        tuple(whole.segments[i] for i in kept), whole.features, tuple(whole.rows[i] for i in kept)
    )
    planted = "[-syllabic][-syllabic][-syllabic]", "[+syllabic][+syllabic]", "[-sonorant, +voice]#"
    source = maxent.Grammar(chart, tuple(Entry((pattern,), weight=5.0) for pattern in planted))
    words = sample(source.compiled.partition, source.weights, rng.integers(3, 9, 10_000), rng)
    (work / "words.txt").write_text("\n".join(words.spell(chart.segments)), encoding="utf-8")
    (work / "chart.csv").write_text(chart_text(chart), encoding="utf-8")
    for job, options in (("defaults", ()), ("60", ("-n", 60))):
        taken, grammar = run(work, work / "words.txt", work / "chart.csv", *options)
        ours, theirs = ({m.expressions for m in g.compiled.members} for g in (grammar, source))
        note = f"{summary(grammar)}; {len(ours & theirs)} of 3 planted come back"
        timing.row(f"Induce with 150 segments, {job}", "command", taken, note)


def methods(data: Path) -> None:
    rows = []
    for language in ("shona", "quechua", "wargamay", *STUDIES):
        path, chart = inputs(data, language)
        lexicon, words = maxent.load_lexicon(path), language == "words"
        for method, seed in [(m, s) for m in METHODS[1:] for s in range(5 if m == "gain" else 1)]:
            n = 100 if words else None
            grammar = induce(
                lexicon, features=chart, method=method, seed=seed, n=n, syllabify=words
            ).grammar
            figures = {"constraints": float(len(grammar.constraints))}
            for study in STUDIES.get(language, ()):
                figures[f"{study} r"], figures[f"{study} ρ"] = agreement(grammar, data, study)
            if language not in STUDIES:
                figures["held-out"] = held_out(grammar, data / language)
            if language == "quechua":
                figures["AUC"] = auc(grammar, data)
            rows += [(language, name, method, value) for name, value in figures.items()]
    table = pd.DataFrame(rows, columns=["language", "figure", "method", "value"])
    grouped = table.groupby(["language", "figure", "method"], sort=False).value
    print(grouped.agg(["first", "min", "mean", "max"]).round(3).to_string())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    wilson.add_option(parser)
    parser.add_argument("--methods", action="store_true", help="compare methods and seeds")
    options, data = parser.parse_known_args()[0], timing.reference_data()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        if data:
            scaling(data, work, races(data, work, options.wilson)["shona"])
            defaults(data, work)
        large_chart(work)
    if data and options.methods:
        methods(data)


if __name__ == "__main__":
    main()
