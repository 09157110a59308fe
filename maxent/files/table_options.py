"""The options for reading a table, which every command and function that reads one takes."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias, TypedDict

from maxent.errors import InputError, Option, near_name
from maxent.files.text import StrPath, normalise

# {"Language_ID": "Eryuan"}, {"list": [1, 2]}, "list=1" or ["list=1", "block!=practice"].
Where: TypeAlias = Mapping[str, object] | str | Sequence[str] | None
Recode: TypeAlias = Mapping[str, str] | StrPath | None


class TableOptions(TypedDict, total=False):
    """``words`` is the column of words, by name or by number from 1. ``sheet`` is a workbook's.

    ``where`` keeps the rows with the given values. ``recode`` replaces segments before they are
    read: a mapping, or a file with the columns ``from`` and ``to``. ``spelled`` or ``sounds``
    says that the words are ordinary spelling, or transcriptions.
    """

    words: str | int | None
    sheet: str | None
    where: Where
    recode: Recode
    spelled: bool
    sounds: bool


def check_options(options: TableOptions, known: type = TableOptions) -> None:
    """Refuse a misspelt keyword, as Python would if ``**options`` did not take it in."""
    for name in options.keys() - known.__annotations__.keys():
        near = near_name(name, known.__annotations__)
        hint = f"; did you mean {near!r}?" if near else ""
        raise TypeError(f"got an unexpected keyword argument {name!r}{hint}")


def conditions_of(where: Where) -> dict[tuple[str, bool], list[str]]:
    """List the values for each column, and whether they are wanted or to be left out."""
    conditions: dict[tuple[str, bool], list[str]] = {}
    if isinstance(where, Mapping):
        for name, values in where.items():
            listed = values if isinstance(values, list | tuple | set | range) else [values]
            conditions[name, True] = [normalise(str(value)).strip() for value in listed]
        return conditions
    for text in [where] if isinstance(where, str) else where or ():
        name, sign, value = normalise(text).partition("=")
        if not sign:
            raise InputError((f"{text!r} has no value; write ", Option("where", "COLUMN=VALUE")))
        key = name.removesuffix("!").strip(), not name.endswith("!")
        conditions.setdefault(key, []).append(value.strip())
    return conditions


def condition_text(column: str, wanted: bool, value: str) -> str:
    return f"{column}{'=' if wanted else '!='}{value}"
