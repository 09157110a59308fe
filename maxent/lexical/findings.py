"""What every study returns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Findings:
    """A study's table as arrays, the number of ``words`` behind it, and its significance level."""

    columns: Mapping[str, NDArray[Any]] = field(repr=False)
    words: int
    alpha: float

    @property
    def table(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.columns)
