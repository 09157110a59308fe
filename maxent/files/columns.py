"""Results as named columns, from which a DataFrame is made only when one is asked for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

Column: TypeAlias = "Sequence[Any] | NDArray[Any]"


def add_columns(table: dict[str, Column], added: dict[str, Column]) -> dict[str, Column]:
    """Append columns. One that is already there keeps its values, under the name ``input_...``."""
    kept = {}
    for name, column in table.items():
        if name in added:
            while name in added or name in table or name in kept:
                name = f"input_{name}"
        kept[name] = column
    return kept | added


def records(columns: Mapping[str, Column]) -> list[dict[str, Any]]:
    """Turn columns into rows."""
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
