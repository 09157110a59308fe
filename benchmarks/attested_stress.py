"""Count the stress patterns that are induced: python benchmarks/attested_stress.py [NAME...]

Each pattern gives the stress of 62 strings of light and heavy syllables. A grammar is induced from
1,000 words, with CV for light and CVː or CVn for heavy. The pattern is learned if, for a new word
of every shape, the right stress has a lower penalty than any other with one main stress.
"""

import logging
import random
import sys
from itertools import product

import pandas as pd
import timing

import maxent

TARGET = 30
MARKS = {"": "", "1": "ˈ", "2": "ˌ"}


def syllables(form: list[str], rng: random.Random) -> list[str]:
    rhymes = (rng.choice("ːn") if one[0] == "H" else "" for one in form)
    return [rng.choice("ptkmsl") + rng.choice("aeiou") + rhyme for rhyme in rhymes]


def spelled(parts: list[str], stresses: tuple[str, ...]) -> str:
    return "".join(MARKS[stress] + part for part, stress in zip(parts, stresses, strict=True))


def shapes_right(forms: list[list[str]]) -> tuple[int, int]:
    """Give the number of shapes that are stressed rightly, and of prosodic statements."""
    rng = random.Random(0)
    drawn = rng.choices(forms, k=1000)
    words = [spelled(syllables(form, rng), tuple(one[1:] for one in form)) for form in drawn]
    result = maxent.induce(words)
    levels = sorted({one[1:] for form in forms for one in form})
    rows = []
    for number, form in enumerate(forms):
        parts, right = syllables(form, rng), tuple(one[1:] for one in form)
        others = (one for one in product(levels, repeat=len(form)) if one.count("1") == 1)
        rows += [(number, spelled(parts, one), one == right) for one in others]
    table = pd.DataFrame(rows, columns=["shape", "word", "right"])
    table["penalty"] = result.grammar.score(table["word"].tolist())["penalty"].to_numpy()
    least = table.groupby(["right", "shape"])["penalty"].min()
    return int((least[True] < least[False]).sum()), int((result.table["topic"] == "prosody").sum())


def main() -> None:
    if not (data := timing.reference_data()):
        return
    logging.disable()
    patterns = pd.read_csv(data / "prosody" / "attested.tsv", sep="\t", index_col=0)
    learned = []
    for name in sys.argv[1:] or patterns.columns:
        right, statements = shapes_right([form.split() for form in patterns[name]])
        learned.append(right == len(patterns))
        print(f"{name} {right}/{len(patterns)} shapes, {statements} statements", flush=True)
    verdict = timing.verdict(sum(learned) >= TARGET)
    print(f"{sum(learned)} of {len(learned)} patterns; target {TARGET}, {verdict}")


if __name__ == "__main__":
    main()
