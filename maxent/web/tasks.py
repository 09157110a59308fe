"""A request that has words to work on."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from threading import Event

from maxent.web.fields import Fields
from maxent.web.files import Source
from maxent.web.inputs import Inputs


@dataclass(frozen=True)
class Task:
    """A request with its files looked up. ``words`` is the list to score.

    ``lists`` has any others by their roles. A worker sets ``cancel`` when the user asks it to stop.
    """

    inputs: Inputs
    words: Source
    fields: Fields
    lists: Mapping[str, Source]
    studies: tuple[Source, ...]
    cancel: Event | None = None

    def form(self, name: str) -> Fields:
        return self.fields.part("forms").part(name)
