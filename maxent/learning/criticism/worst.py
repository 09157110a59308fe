"""The real words that a grammar likes least."""

from __future__ import annotations

import numpy as np

from maxent.files.columns import Column
from maxent.learning.criticism.weights import Estimate


def worst_columns(fitted: Estimate, n: int) -> dict[str, Column]:
    """List the real words with the highest penalties, each transcription once."""
    grammar, corpus, lexicon = fitted.grammar, fitted.training.corpus, fitted.lexicon
    penalties = fitted.violations @ grammar.weights
    words = lexicon.words
    firsts: dict[str, int] = {}
    for index in np.argsort(-penalties.round(9), kind="stable").tolist():
        if len(firsts) == n:
            break
        firsts.setdefault(words[corpus.rows[index]], index)
    worst = np.array(list(firsts.values()), dtype=np.intp)
    columns: dict[str, Column] = {"rank": np.arange(1, len(worst) + 1), "word": list(firsts)}
    if spellings := lexicon.spellings:
        columns["spelling"] = [spellings[row] for row in corpus.rows[worst].tolist()]
    columns["penalty"] = penalties[worst]
    columns["heaviest"] = [
        grammar.constraints[costs.argmax()].name if (costs > 0).any() else ""
        for costs in fitted.violations[worst].toarray() * grammar.weights
    ]
    return columns
