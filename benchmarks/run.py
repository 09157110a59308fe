"""Time every command, its library call and its page: python benchmarks/run.py

Each part runs in a process of its own, and can be run alone. See docs/benchmarks.md.
"""

import argparse
import subprocess
import sys
from pathlib import Path

PARTS = (
    *(
        "waits",
        "core",
        "transcribe",
        "statements",
        "handbook",
        "attested_stress",
        "languages",
        "induce",
        "check",
        "rivals",
    ),
    *("evaluate", "stats", "stimuli", "spelling", "report", "web", "stress", "variation"),
    "hidden_structure",
    "alternations",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wilson", metavar="DIR", help="the maxent2 folder of Wilson's learner")
    parser.add_argument("--uci", metavar="PROGRAM", help="the UCI Phonotactic Calculator")
    options = parser.parse_args()
    wilson = ["--wilson", options.wilson] if options.wilson else []
    peers = {"core": wilson, "induce": wilson, "rivals": ["--uci", options.uci] * bool(options.uci)}
    failed = []
    for part in PARTS:
        print(f"\n### {part}\n\n| Job | Through | Seconds | MB | Note |", flush=True)
        print("|---|---|--:|--:|---|", flush=True)
        script = Path(__file__).with_name(f"{part}.py")
        if subprocess.run([sys.executable, script, *peers.get(part, [])]).returncode:
            failed.append(part)
    if failed:
        sys.exit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
