"""What a grammar, an n-gram, a neighbourhood and a mixture have in common."""

from __future__ import annotations

from typing import Protocol

from maxent.files.columns import Column
from maxent.reading.corpus import Corpus


class Model(Protocol):
    """``sign`` is 1 if higher values are more wordlike, -1 if lower ones are, and 0 for text."""

    sign: int = 1

    def score(self, corpus: Corpus) -> Column:
        """Give a value for each word, as `maxent.inputs.Language.read` has read it."""
