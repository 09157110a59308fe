"""Progress of long work. The library only logs it; the command line and the page show it."""

import logging

logger = logging.getLogger(__name__)


def report(message: str, *values: object) -> None:
    """Say how far the work has come. Each report replaces the last, so call it freely."""
    logger.debug(message, *values)
