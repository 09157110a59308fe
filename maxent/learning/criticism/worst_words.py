"""The real words that a grammar likes least."""

from __future__ import annotations

import numpy as np
import pandas as pd

from maxent.grammar.background import BACKGROUND
from maxent.learning.fitting import FitResult


def worst_words(fitted: FitResult, n: int) -> pd.DataFrame:
    """List the real words with the highest penalties, each transcription once."""
    grammar, corpus = fitted.grammar, fitted.corpus
    penalties, words = grammar.penalties(corpus), corpus.source.words
    firsts: dict[str, int] = {}
    for index in np.argsort(-penalties.round(9), kind="stable").tolist():
        if len(firsts) == n:
            break
        firsts.setdefault(words[corpus.rows[index]], index)
    worst = np.array(list(firsts.values()), dtype=np.intp)
    table = pd.DataFrame({"rank": np.arange(1, len(worst) + 1), "word": list(firsts)})
    if spellings := corpus.source.spellings:
        table["spelling"] = [spellings[row] for row in corpus.rows[worst].tolist()]
    none = BACKGROUND if grammar.background else ""
    heaviest = [
        grammar.constraints[costs.argmax()].name if (costs > 0).any() else none
        for costs in fitted.violations[worst].toarray() * grammar.weights
    ]
    return table.assign(penalty=penalties[worst], heaviest=heaviest)
