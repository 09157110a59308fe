"""Show the library's warnings, summaries and progress on standard error."""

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
_FLAGS = {"grammar": "-g", "n": "-n", "output": "-o", "models": "--model"}  # The rest are regular.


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
        self._showing = False

    def emit(self, record: logging.LogRecord) -> None:
        if record.name != progress.logger.name:
            self.clear()
            prefix = "warning: " if record.levelno >= logging.WARNING else ""
            print(prefix + worded_record(record, as_flag), file=sys.stderr)
        elif time.monotonic() >= self._due:
            self.clear()
            self._showing = sys.stderr.isatty()
            self._due = time.monotonic() + (0.1 if self._showing else 3.0)
            if self._showing:
                line = record.getMessage()[: shutil.get_terminal_size().columns - 1]
                print(line, end="", file=sys.stderr, flush=True)
            else:
                print(record.getMessage(), file=sys.stderr)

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


def say(text: str) -> None:
    """Print a summary, apart from the results."""
    clear_progress()
    print(text, file=sys.stderr)
