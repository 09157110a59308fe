"""Compare the ``ipa`` chart with PHOIBLE: how many segments it reads, and how far the values agree.

    python benchmarks/phoible.py phoible-segments-features.tsv

The table is raw-data/FEATURES/phoible-segments-features.tsv in github.com/phoible/dev. Values are
compared where both have a plain + or -, which leaves out PHOIBLE's contours such as "+,-".
"""

import csv
import sys
from collections import Counter, defaultdict
from pathlib import Path

from maxent.charts.convention import Convention
from maxent.charts.ipa.composition import compose, sound_of
from maxent.charts.transcription.segmentation import segment

SAME_NAME = (
    "syllabic long consonantal sonorant continuant approximant tap trill nasal lateral labial "
    "round labiodental coronal anterior distributed strident dorsal high low front back tense "
    "fortis click"
)
THEIRS = {name: name for name in SAME_NAME.split()} | {
    "delayed_release": "delayedRelease",
    "voice": "periodicGlottalSource",
    "spread": "spreadGlottis",
    "constricted": "constrictedGlottis",
    "ejective": "raisedLarynxEjective",
    "implosive": "loweredLarynxImplosive",
    "advanced_root": "advancedTongueRoot",
}


def main(path: Path) -> None:
    with path.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["tone"] != "+"]
    cut = segment([f"ʔ {row['segment']}" for row in rows], Convention("segments"))
    pairs = list(zip(rows, cut.tuples(), strict=True))
    read = [(row, word[1]) for row, word in pairs if len(word) == 2]
    print(f"read {len(read):,} of {len(rows):,} consonants and vowels: {len(read) / len(rows):.1%}")
    print("refused:", *(row["segment"] for row, word in pairs if len(word) != 2))
    compared: Counter[str] = Counter()
    differing = defaultdict(list)
    alike: dict[str, dict[object, str]] = defaultdict(dict)
    for theirs, name in read:
        ours = compose(name) or {}
        alike["".join(ours.values())].setdefault(sound_of(name), name)
        for feature, their_name in THEIRS.items():
            if {ours[feature], theirs[their_name]} <= {"+", "-"}:
                compared[feature] += 1
                if ours[feature] != theirs[their_name]:
                    differing[feature].append(name)
    twins = sum(len(group) for group in alike.values() if len(group) > 1)
    print(f"segments that share their values with another sound: {twins}")
    agreement = 1 - sum(map(len, differing.values())) / compared.total()
    print(f"values that agree: {agreement:.1%} of {compared.total():,}")
    for feature in sorted(differing, key=lambda one: -len(differing[one]) / compared[one]):
        share = 1 - len(differing[feature]) / compared[feature]
        print(f"  {feature:16}{share:7.1%}  differs on", *differing[feature][:10])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
