"""Time the start-up and the longest fits, each against its target."""

import sys
import tempfile
from pathlib import Path

import timing

FIRST_RELEASE = 2.6  # Seconds for `fit english english` in 0.1.0, on two EPYC cores.


def within(job: str, taken: timing.Timing, seconds: float, megabytes: int = 1000) -> None:
    met = taken.seconds <= seconds and (taken.megabytes or 0) <= megabytes
    note = f"target {seconds:.2f} s and {megabytes} MB, {timing.verdict(met)}"
    timing.row(job, "command", taken, note)


def main() -> None:
    imports = timing.process([sys.executable, "-c", "import numpy, pandas"], repeats=15)
    timing.row("import NumPy and pandas", "Python", imports)
    within("score 1 word", timing.command("score", "B L IH1 K", repeats=15), 2 * imports.seconds)
    within("--help", timing.command("--help"), imports.seconds)
    with tempfile.TemporaryDirectory() as folder:
        output = "-o", Path(folder) / "out.yaml"
        within(
            "fit english", timing.command("fit", "english", "english", *output), FIRST_RELEASE / 3
        )
        if data := timing.reference_data():
            taken = timing.command("fit", data / "grammars/overlapping.yaml", "english", *output)
            within("fit 2,033 overlapping constraints", taken, 60)
        taken = timing.command("induce", "english", "--method", "accuracy", *output)
        within("induce english, accuracy", taken, 30)


if __name__ == "__main__":
    main()
