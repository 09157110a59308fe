"""The table of a fit, be it to a lexicon or to pairs."""

import pandas as pd

from maxent.arrays import Floats
from maxent.grammar.model import Grammar


def weight_table(grammar: Grammar, observed: Floats, expected: Floats) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "constraint": [one.name for one in grammar.constraints],
            "tier": [one.tier for one in grammar.constraints],
            "weight": grammar.weights,
            "observed": observed,
            "expected": expected,
        }
    )
