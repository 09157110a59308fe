"""What the benchmarks share: time a whole process or a call, and print a row of the table.

Peak memory comes from ``wait4``, so the benchmarks need Linux or macOS.
"""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

REPEATS = 5
_LONG_SECONDS = 4.0  # A run this long is timed once.
_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # In the units of ru_maxrss.
# A child inherits its parent's peak memory, so a small process in between does the measuring.
_MEASURE = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss, flush=True)
os._exit(status != 0)
"""


@dataclass(frozen=True)
class Timing:
    """Median wall-clock seconds, and for a process its peak resident megabytes."""

    seconds: float
    megabytes: float | None = None


def _median(once: Callable[[], Timing], repeats: int) -> Timing:
    runs = [once()]
    if runs[0].seconds < _LONG_SECONDS:  # The first run only warmed the caches.
        runs = [once() for _ in range(repeats)]
    return Timing(statistics.median(run.seconds for run in runs), runs[-1].megabytes)


def process(command: Sequence[object], *, repeats: int = REPEATS) -> Timing:
    def once() -> Timing:
        arguments = [sys.executable, "-S", "-c", _MEASURE, *map(str, command)]
        done = subprocess.run(arguments, capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode:
            raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr[-2000:]}")
        seconds, peak = map(float, done.stdout.split())
        return Timing(seconds, peak / _MEGABYTE)

    return _median(once, repeats)


def command(*arguments: object, repeats: int = REPEATS) -> Timing:
    """Time ``maxent ARGUMENTS``, from start to exit."""
    return process([sys.executable, "-m", "maxent", *arguments], repeats=repeats)


def call(function: Callable[[], object], *, repeats: int = REPEATS) -> Timing:
    def once() -> Timing:
        start = time.perf_counter()
        function()
        return Timing(time.perf_counter() - start)

    return _median(once, repeats)


def row(job: str, interface: str, timing: Timing, note: str = "") -> None:
    """Print a Markdown row. ``interface`` is command, library, page or a peer's name."""
    memory = "" if timing.megabytes is None else f"{timing.megabytes:.0f}"
    print(f"| {job} | {interface} | {timing.seconds:.3f} | {memory} | {note} |", flush=True)


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def reference_data() -> Path | None:
    """Find other people's data, which some rows need and the project cannot ship."""
    folder = os.environ.get("MAXENT_REFERENCE_DATA")
    return Path(folder) if folder else None
