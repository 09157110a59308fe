"""Read what the page sends, and turn results into what JSON can hold."""

from __future__ import annotations

import datetime
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import numpy as np
import pandas as pd

from maxent.errors import InputError, unknown
from maxent.files.numbers import parse_number

Reply: TypeAlias = dict[str, Any]
Choice = TypeVar("Choice", bound=str)


@dataclass(frozen=True)
class Fields:
    """A JSON object, read by type. A form's blank field counts as left out."""

    values: Mapping[str, object]

    @classmethod
    def of(cls, value: object) -> Fields:
        if not isinstance(value, dict):
            raise InputError("the request must be a JSON object")
        return cls(value)

    def part(self, key: str) -> Fields:
        return Fields.of(self.values.get(key) or {})

    def parts(self, key: str) -> list[Fields]:
        items = self.values.get(key) or []
        return [Fields.of(item) for item in (items if isinstance(items, list) else [items])]

    def text(self, key: str) -> str:
        return _text(self.values.get(key), key)

    def texts(self, key: str) -> list[str]:
        items = self.values.get(key) or []
        return [_text(item, key) for item in (items if isinstance(items, list) else [items])]

    def flag(self, key: str) -> bool:
        return self.values.get(key) is True

    def choice(self, key: str, choices: Collection[Choice], default: Choice) -> Choice:
        text = self.text(key) or default
        for choice in choices:
            if choice == text:
                return choice
        raise InputError(unknown(f"value of {key}", text, choices))

    def number(self, key: str) -> float | None:
        text = self.text(key).strip()
        number = parse_number(text)
        if text and number is None:
            raise InputError(f"{_spoken(key)} must be a number such as 2 or 0.5, not {text[:40]!r}")
        return number

    def whole(self, key: str) -> int | None:
        number = self.number(key)
        if number is not None and not (number.is_integer() and 0 <= number < 2**53):
            raise InputError(f"{_spoken(key)} must be a whole number, 0 or more")
        return None if number is None else int(number)


def _spoken(key: str) -> str:
    return key.replace("_", " ")


def _text(value: object, key: str) -> str:
    if isinstance(value, list | dict):
        raise InputError(f"{_spoken(key)} must be text")
    # A browser's strings may hold half of a surrogate pair.
    return "" if value is None else str(value).encode(errors="replace").decode()


def given(**options: object) -> dict[str, Any]:
    """Keep the options that were filled in, so that the rest take the library's defaults."""
    return {name: value for name, value in options.items() if value not in (None, "")}


def plain(value: Any) -> Any:
    """Replace arrays by lists, missing numbers by None, infinite ones by text, and tag dates."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if value is pd.NA or value is pd.NaT:
        return None
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    if isinstance(value, datetime.date | datetime.time):
        kind = "datetime" if isinstance(value, datetime.datetime) else type(value).__name__
        return {"kind": kind, "text": str(value)}
    if isinstance(value, datetime.timedelta):
        return str(value)
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value
