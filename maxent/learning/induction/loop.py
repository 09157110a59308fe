"""The one greedy loop. A method supplies its candidates, its baseline and its ranking."""

from __future__ import annotations

from threading import Event
from typing import Protocol


class Growing(Protocol):
    """The constraints that a method has taken so far."""

    def __len__(self) -> int: ...

    def step(self, room: int) -> bool:
        """Take up to ``room`` more, the best first. Say whether it is worth going on."""


def grow(growing: Growing, most: int, cancel: Event) -> None:
    """Take constraints until there are ``most``, none is left to take, or it is cancelled."""
    while len(growing) < most and not cancel.is_set() and growing.step(most - len(growing)):
        pass
