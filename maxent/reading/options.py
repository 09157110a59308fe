"""The options for reading a table, which every command and function that reads one takes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeAlias, TypedDict

from maxent.errors import InputError, Option, near_name
from maxent.files.text import StrPath
from maxent.reading.plan import Plan

# {"Language_ID": "Eryuan"}, {"list": [1, 2]}, "list=1" or ["freq>=5", "block!=practice"].
Where: TypeAlias = Mapping[str, object] | str | Sequence[str] | None
Recode: TypeAlias = Mapping[str, str] | StrPath | None


class TableOptions(TypedDict, total=False):
    """``words`` is the column of words, by name or by number from 1. ``sheet`` is a workbook's.

    ``where`` keeps the rows that meet some conditions. ``alphabet`` is what transcriptions are
    written in, and ``tones`` a column of tones to join to them. ``recode`` replaces segments before
    they are read: a mapping, or a file with the columns ``from`` and ``to``. ``spelled`` or
    ``sounds`` says whether words in plain letters are spelling or transcriptions. ``plan`` is a
    `Plan` or its file, which the other options overrule.
    """

    words: str | int | None
    sheet: str | None
    where: Where
    alphabet: str | None
    tones: str | int | None
    recode: Recode
    spelled: bool
    sounds: bool
    plan: Plan | StrPath | None


def check_options(options: TableOptions, known: type = TableOptions) -> None:
    """Refuse a misspelt keyword, as Python would if ``**options`` did not take it in."""
    for name in options.keys() - known.__annotations__.keys():
        near = near_name(name, known.__annotations__)
        hint = f"; did you mean {near!r}?" if near else ""
        raise TypeError(f"got an unexpected keyword argument {name!r}{hint}")


def refuse_options(options: Mapping[str, object], why: str, *names: str) -> None:
    """Refuse those of ``names`` that are given, or any at all, where they could do nothing."""
    for name in names or options:
        if options.get(name):
            raise InputError((f"{why}; drop ", Option(name)))
