"""Bring the library's errors, warnings and progress to the page."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from maxent import progress
from maxent.errors import MaxentError, RowErrors
from maxent.web.fields import Reply

# The library's remedies name the command's options; these are the page's own controls.
_CONTROLS = {
    "with --skip-unknown": "by ticking 'Skip unreadable words' under the lexicon",
    "run 'maxent fit' on the grammar": "press Refit under Write",
    "run 'maxent fit' on a lexicon": "press Refit under Write",
    "with --lexicon": "with 'Load lexicon' under Write",
    "add --length joint": "choose it in the fit's settings",
}
_listener: ContextVar[Callable[[logging.LogRecord], None]] = ContextVar("listener")


def _reworded(text: str) -> str:
    for option, control in _CONTROLS.items():
        text = text.replace(option, control)
    return text


def describe(error: MaxentError, grammar_name: str | None = None) -> Reply:
    """Give the message, any excerpt in three parts, and the place if it is in the grammar."""
    place, excerpt = error.location, error.excerpt
    in_grammar = place.file is not None and place.file == grammar_name
    is_plain = in_grammar or isinstance(error, RowErrors) or not place.file
    described: Reply = {
        "message": _reworded(error.message if is_plain else f"{place}: {error.message}")
    }
    if in_grammar:
        described |= {"line": place.line, "column": place.column}
    if excerpt:
        text, start, end = excerpt.text, excerpt.start, excerpt.end
        described["excerpt"] = [text[:start][-60:], text[start:end][:120], text[end:][:60]]
    return described


def describe_bug(error: Exception) -> Reply:
    name = type(error).__name__
    return {"message": f"maxent has a bug ({name}); the terminal has the details to report"}


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if listener := _listener.get(None):
            listener(record)


@contextmanager
def diverted() -> Iterator[None]:
    """Send the library's log to `noted`, and not to a terminal that would fill at every key."""
    logger = logging.getLogger("maxent")
    handlers, levels = logger.handlers, (logger.level, progress.logger.level)
    logger.handlers = [_Handler()]
    logger.setLevel(logging.INFO)
    progress.logger.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        logger.handlers = handlers
        logger.setLevel(levels[0])
        progress.logger.setLevel(levels[1])


@contextmanager
def noted(on_progress: Callable[[str], None] | None = None) -> Iterator[list[str]]:
    """Collect this thread's remarks and warnings, each once."""
    notes: list[str] = []

    def listen(record: logging.LogRecord) -> None:
        if record.name != progress.logger.name:
            if (note := _reworded(record.getMessage())) not in notes:
                notes.append(note)
        elif on_progress:
            on_progress(record.getMessage())

    token = _listener.set(listen)
    try:
        yield notes
    finally:
        _listener.reset(token)
