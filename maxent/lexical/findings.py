"""What every study returns."""

from dataclasses import dataclass, field

import pandas as pd


@dataclass(frozen=True, eq=False)
class Findings:
    """The result of `consonant_positions`.

    A study's ``table``, the number of ``words`` behind it, and its significance level.
    """

    table: pd.DataFrame = field(repr=False)
    words: int
    alpha: float
