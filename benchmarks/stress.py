"""Time ``maxent stress``. The target is the table of 66 figures in under a minute."""

import tempfile
from functools import partial
from pathlib import Path

import timing

from maxent import stress

TARGET_SECONDS = 60


def main() -> None:
    table = timing.command("stress", "table")
    note = f"target {TARGET_SECONDS} s, {timing.verdict(table.seconds < TARGET_SECONDS)}"
    timing.row("stress table", "command", table, note)
    timing.row("stress table", "library", timing.call(stress.run_experiment))
    with tempfile.TemporaryDirectory() as folder:
        words, saved = Path(folder, "words.txt"), Path(folder, "learned.yaml")
        for system, longest in (("mam", 7), ("mam", 9)):
            listed = list(stress.load_acceptor(system).words(longest))
            jobs = {
                "words": ["words", system, "--max-length", longest, "-o", words],
                "learn": ["learn", words, "-o", saved],
                "test": ["test", saved, "-i", words],
            }
            for name, arguments in jobs.items():
                taken = timing.command("stress", *arguments, repeats=3)
                timing.row(f"stress {name}, {len(listed):,} words", "command", taken)
            taken = timing.call(partial(stress.learn, listed), repeats=3)
            timing.row(f"stress learn, {len(listed):,} words", "library", taken)


if __name__ == "__main__":
    main()
