"""Fit Hungarian vowel harmony from its 8,915 stems, with written constraints and no tableaux.

The target is each of Hayes, Zuraw, Siptár and Londe's (2009) weights within 0.1, in 5 s. Each stem
counts once, shared between its two suffixes. The stems are looked for under MAXENT_REFERENCE_DATA.
"""

import tempfile
from pathlib import Path

import pandas as pd
import timing

import maxent

TARGET_GAP, TARGET_SECONDS = 0.1, 5
VOWELS = "a á o ó u ú ö ő ü ű i í é e"
CLASSES = {
    "A": "{a e}",
    "B": "{a á o ó u ú}",
    "R": "{ö ő ü ű}",
    "F": "{ö ő ü ű i í é e}",
    "C": "[-syllabic]",
}
# Each constraint's pattern, its tier, and its published weight. The last vowel is the suffix's.
CONSTRAINTS = {
    "Agree(back, local)": ("B {e} #", "vowel", None),
    "Agree(back, nonlocal)": ("B []* {e} #", "vowel", 5.39),
    "Agree(front rounded, local)": ("R {a} #", "vowel", None),
    "Agree(front rounded, nonlocal)": ("R []* {a} #", "vowel", None),
    "Agree(front, local)": ("F {a} #", "vowel", 1.69),
    "Agree(nonhigh front, local)": ("{é e ö ő} {a} #", "vowel", 1.46),
    "Agree(low front, local)": ("{e} {a} #", "vowel", 3.00),
    "Agree(double front, local)": ("F F {a} #", "vowel", 4.04),
    "UseFront / bilabial": ("{p b m} {n}{a}{k} #", "default", 2.45),
    "UseFront / coronal sonorant": ("{n ny l r} {n}{a}{k} #", "default", 1.08),
    "UseFront / sibilant": ("{s sz z zs c cs dz dzs} {n}{a}{k} #", "default", 0.91),
    "UseFront / CC": ("C C {n}{a}{k} #", "default", 1.73),
    "UseBack / monosyllable in í": ("# {í} {e} #", "vowel", 2.42),
}


def write(stems: pd.DataFrame, folder: Path) -> None:
    letters = sorted(set(" ".join(stems["stem"]).split()))
    rows = [f"{one},{'+' if one in VOWELS.split() else '-'}" for one in letters]
    (folder / "chart.csv").write_text("\n".join([",syllabic", *rows]), "utf-8")
    lines = ["features: chart.csv", "sigma: 1000", 'tiers: {vowel: "[+syllabic]"}', "classes:"]
    lines += [f'  {name}: "{members}"' for name, members in CLASSES.items()]
    lines.append("constraints:")
    for name, (pattern, tier, _) in CONSTRAINTS.items():
        lines.append(f'  - {{name: "{name}", pattern: "{pattern}", tier: {tier}}}')
    (folder / "harmony.yaml").write_text("\n".join(lines), "utf-8")
    pairs = stems.melt("stem", var_name="suffix", value_name="count").query("count > 0")
    pairs["input"] = pairs["stem"] + " + n A k"
    pairs["output"] = pairs["stem"] + " " + pairs["suffix"].map(" ".join)
    pairs[["input", "output", "count"]].to_csv(folder / "pairs.tsv", sep="\t", index=False)


def main() -> None:
    if (data := timing.reference_data()) is None:
        return
    stems = pd.read_csv(data / "alternations/hungarian/lexicon.tsv", sep="\t")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write(stems, folder)
        files = folder / "harmony.yaml", folder / "pairs.tsv", "-o", folder / "fitted.yaml"
        taken = timing.command("fit", *files, "--counts", "type", repeats=1)
        fitted = maxent.load_grammar(folder / "fitted.yaml")
    gaps = [
        abs(weight - published)
        for weight, (*_, published) in zip(fitted.weights, CONSTRAINTS.values(), strict=True)
        if published is not None
    ]
    met = timing.verdict(max(gaps) <= TARGET_GAP and taken.seconds < TARGET_SECONDS)
    note = f"within {max(gaps):.3f} of the published weights"
    note += f"; target {TARGET_GAP} in {TARGET_SECONDS} s, {met}"
    timing.row(f"fit Hungarian harmony, {len(stems):,} stems", "command", taken, note)


if __name__ == "__main__":
    main()
