"""Add results to a user's table without losing any column of hers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

Column: TypeAlias = "Sequence[Any] | NDArray[Any]"


def add_columns(table: pd.DataFrame, added: Mapping[str, Column]) -> pd.DataFrame:
    """Append columns. One that is already there keeps its values, under the name ``input_...``."""
    import pandas as pd

    renamed: dict[str, str] = {}
    for old in (name for name in table.columns if name in added):
        name = old
        while name in added or name in table or name in renamed.values():
            name = f"input_{name}"
        renamed[old] = name
    new = pd.DataFrame(dict(added), index=table.index)
    return pd.concat([table.rename(columns=renamed), new], axis=1)
