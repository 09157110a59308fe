"""Time ``maxent stress``, whole commands from start to exit: python benchmarks/stress.py

The target is the table of 66 figures in under a minute. For scale, ``listed`` runs the same
experiment the plain way, learning from listed words, with the same learners.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from maxent import stress
from maxent.bundled import bundled_path

TARGET_SECONDS = 60
LONGEST_LISTED = 7  # The greatest published figure; the table itself rules out every length.


def seconds(arguments: list[str], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        command = [sys.executable, "-m", "maxent", "stress", *arguments]
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def listed() -> float:
    start = time.perf_counter()
    for system in stress.bundled_systems():
        target = stress.load_acceptor(system)
        for learner in stress.LEARNERS:
            for length in range(1, LONGEST_LISTED + 1):
                if stress.equivalent(stress.learn(target.words(length), learner=learner), target):
                    break
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    english = str(bundled_path("corpora", "english.tsv"))
    with tempfile.TemporaryDirectory() as folder:
        words, saved = str(Path(folder, "mam.txt")), str(Path(folder, "learned.yaml"))
        cases = {
            "table": ["table"],
            "list Mam to 9 syllables": ["words", "mam", "--max-length", "9", "-o", words],
            "learn from those 349,524 words": ["learn", words, "-o", saved],
            "learn from the English lexicon": ["learn", english, "-o", saved],
            "test the English lexicon": ["test", saved, "-i", english],
        }
        results = {name: seconds(arguments, repeats) for name, arguments in cases.items()}
    print("case\tseconds")
    for name, value in (results | {"listed": listed()}).items():
        print(f"{name}\t{value:.3f}")
    if results["table"] > TARGET_SECONDS:
        sys.exit(f"the table missed its target of {TARGET_SECONDS} s")


if __name__ == "__main__":
    main()
