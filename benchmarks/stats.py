"""Time ``maxent stats`` on the bundled lexicon and on one ten times its size."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import timing

import maxent
from maxent.files.text import write_text
from maxent.lexical.cooccurrence import syllable_cooccurrence, tier_cooccurrence
from maxent.lexical.gaps import gaps
from maxent.lexical.onsets_and_codas import consonant_positions

STUDIES: dict[str, Callable[[Path | None], object]] = {
    "positions": consonant_positions,
    "syllables": syllable_cooccurrence,
    "syllables --shape all": partial(syllable_cooccurrence, shape="all"),
    "pairs --tier consonants": partial(tier_cooccurrence, tier="consonants"),
    "gaps": gaps,
}


def main() -> None:
    words = maxent.load_lexicon().words
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder, "compounds.txt")
        pairs = np.random.default_rng(0).choice(words, (9 * len(words), 2))
        write_text(large, "\n".join([*words, *map(" ".join, pairs.tolist())]))
        for lexicon, size in ((None, len(words)), (large, 10 * len(words))):
            for arguments, study in STUDIES.items():
                job = f"stats {arguments}, {size:,} words"
                command = ["stats", *arguments.split(), *([lexicon] if lexicon else [])]
                timing.row(job, "command", timing.command(*command, repeats=3))
                timing.row(job, "library", timing.call(partial(study, lexicon), repeats=3))
        symbols = np.array([f"s{number}" for number in range(150)])
        shares = 1 / np.arange(1, 151)
        invented = np.random.default_rng(0).choice(symbols, (20_000, 6), p=shares / shares.sum())
        write_text(large, "\n".join(map(" ".join, invented.tolist())))
        timed = timing.command("stats", "gaps", large, "--place", "anywhere", repeats=1)
        met = timing.verdict((timed.megabytes or 0) <= 300)
        timing.row("stats gaps, all three of 150 segments", "command", timed, f"300 MB: {met}")
        drawn = timing.command("stats", "syllables", "--plot", Path(folder, "plot.png"), repeats=3)
        timing.row("stats syllables --plot", "command", drawn)


if __name__ == "__main__":
    main()
