"""Progress of long work. The library only logs it; the command line and the page show it."""

from __future__ import annotations

import logging
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

logger = logging.getLogger(__name__)

Item = TypeVar("Item")
_SETTLED_SECONDS = 1.0  # A rate measured over less says little about the time left.
_within_step = ContextVar("within_step", default=False)


@dataclass(frozen=True)
class Progress:
    """How far a task has come. ``total`` is 0 if nobody knows how far it has to go."""

    task: str
    done: int = 0
    total: int = 0

    def __str__(self) -> str:
        return f"{self.task}: {self.done:,} of {self.total:,}" if self.total else self.task


def count(task: str, done: int, total: int) -> None:
    """Say that ``done`` of ``total`` like steps are over. Each report replaces the last."""
    if not _within_step.get():
        logger.debug(Progress(task, done, total))


def report(message: str, *values: object) -> None:
    """Say what is going on in work of unknown length."""
    if logger.isEnabledFor(logging.DEBUG):
        count(message % values if values else message, 0, 0)


def each(task: str, items: Collection[Item]) -> Iterator[Item]:
    """Count the items as a loop takes them, and silence the reports from within its body."""
    was_within = _within_step.get()
    for done, item in enumerate(items):
        count(task, done, len(items))
        _within_step.set(was_within or len(items) > 1)
        try:
            yield item
        finally:
            _within_step.set(was_within)


@contextmanager
def silenced() -> Iterator[None]:
    """Drop this thread's reports, as those of one step among several that run at once."""
    token = _within_step.set(True)
    try:
        yield
    finally:
        _within_step.reset(token)


class Clock:
    """Words progress with the time left, judged from the task's rate so far."""

    def __init__(self) -> None:
        self._first, self._since = Progress(""), 0.0

    def worded(self, now: Progress) -> str:
        first, moment = self._first, time.monotonic()
        if (now.task, now.total) != (first.task, first.total) or now.done <= first.done:
            self._first, self._since = now, moment
            return str(now)
        if (elapsed := moment - self._since) < _SETTLED_SECONDS:
            return str(now)
        left = elapsed * (now.total - now.done) / (now.done - first.done)
        amount = f"{max(1, round(left))} s" if left < 90 else f"{round(left / 60)} min"
        return f"{now}, about {amount} left"
