"""Show the library's warnings and summaries on standard error, and progress on a terminal."""

import logging
import shlex
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from maxent import progress
from maxent.errors import Option, worded_record

_QUIET_SECONDS = 1.0  # Work that ends sooner shows no progress.
_REDRAW_SECONDS = 0.1
# The other flags are regular.
_FLAGS = {"grammar": "-g", "n": "-n", "output": "-o", "models": "--model", "constraints": "-c"}


def as_flag(option: Option) -> str:
    """Word an option as the command spells it."""
    flag = _FLAGS.get(option.name, "--" + option.name.replace("_", "-"))
    if option.value is False:
        return f"--no-{flag.removeprefix('--')}"
    return flag if option.value in (None, True) else f"{flag} {shlex.quote(str(option.value))}"


class _Handler(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._due = time.monotonic() + _QUIET_SECONDS
        self._showing, self._clock = False, progress.Clock()
        self._warned: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if not isinstance(record.msg, progress.Progress):
            self.clear()
            prefix = "warning: " if record.levelno >= logging.WARNING else ""
            text = prefix + worded_record(record, as_flag)
            if not prefix or text not in self._warned:  # A command may read one list twice.
                print(text, file=sys.stderr)
            self._warned.add(text)
            return
        line = self._clock.worded(record.msg)
        if time.monotonic() >= self._due and sys.stderr.isatty():
            self.clear()
            self._showing, self._due = True, time.monotonic() + _REDRAW_SECONDS
            width = shutil.get_terminal_size().columns - 1
            print(line[:width], end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._showing:
            blank = " " * (shutil.get_terminal_size().columns - 1)
            print(f"\r{blank}\r", end="", file=sys.stderr, flush=True)
            self._showing = False


@contextmanager
def shown() -> Iterator[None]:
    handler, logger = _Handler(), logging.getLogger("maxent")
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    progress.logger.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        handler.clear()
        logger.removeHandler(handler)
        logger.setLevel(logging.NOTSET)
        progress.logger.setLevel(logging.NOTSET)


def clear_progress() -> None:
    for handler in logging.getLogger("maxent").handlers:
        if isinstance(handler, _Handler):
            handler.clear()


def constraints(number: int) -> str:
    return f"{number:,} constraint{'s' * (number != 1)}"


def say(text: str) -> None:
    """Print a summary, apart from the results."""
    clear_progress()
    print(text, file=sys.stderr)
