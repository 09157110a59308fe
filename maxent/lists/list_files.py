"""Write lists as PsychoPy and jsPsych load them.

PsychoPy's ``importConditions`` takes a CSV file or a workbook whose headings are names of
variables. It reads cells with pandas, which takes some words for missing values, and it runs as
Python any cell that stands in square brackets. jsPsych's ``timeline_variables`` is an array of
objects.
"""

from __future__ import annotations

import ast
import keyword
import logging
import re
from pathlib import Path

import pandas as pd

from maxent.errors import InputError, Location
from maxent.files.delimited import guard
from maxent.files.numbers import parse_number
from maxent.files.output import dumped
from maxent.files.text import StrPath, atomic_file
from maxent.lists.dealing import list_numbers

logger = logging.getLogger(__name__)

_OURS = re.compile(r"list_\d+\.(csv|xlsx|json)")
_MISSING_TO_PANDAS = ("None", "null", "NULL")
_NUMBERS_TO_PYTHON = ("nan", "inf", "infinity")


def list_files(trials: pd.DataFrame) -> dict[str, bytes]:
    """Give each file's name and contents, for the trials that `make_lists` has dealt."""
    variables = _variables([str(name) for name in trials.columns])
    texts = {cell for cell in trials.to_numpy(object).ravel() if isinstance(cell, str)}
    # In a CSV file such a cell needs an apostrophe, which PsychoPy would show.
    form = "xlsx" if any(guard(text) != text for text in texts) else "csv"
    for text in sorted(one for one in texts if one.casefold() in _NUMBERS_TO_PYTHON):
        logger.warning("PsychoPy takes %r for a number, and may not show it", text)
    for name, column in trials.items():
        codes = sorted({cell for cell in column if isinstance(cell, str)})
        numbers = pd.Series(list(map(parse_number, codes)), index=codes, dtype=float).dropna()
        if len(same := numbers[numbers.duplicated(keep=False)].sort_values(kind="stable").index):
            logger.warning(
                "PsychoPy takes %r and %r in %s for one number; put a letter before such codes",
                *(*same[:2], name),
            )
    padded = {text: f"{text} " for text in texts if _is_misread(text)}
    files = {}
    for number, own in trials.groupby(list_numbers(trials)):
        conditions = own.astype(object).replace(padded) if padded else own
        files[f"list_{number}.{form}"] = dumped(conditions.set_axis(variables, axis=1), form)
        files[f"list_{number}.json"] = dumped(own, "json")
    arrays = b",\n".join(data.rstrip() for name, data in files.items() if name.endswith(".json"))
    # The byte-order mark makes a browser read UTF-8, whatever the page declares.
    return files | {"lists.js": "\ufeffvar lists = [\n".encode() + arrays + b"\n];\n"}


def write_lists(trials: pd.DataFrame, folder: StrPath) -> list[Path]:
    """Save lists for PsychoPy and jsPsych.

    Write the `list_files` into a folder, which is made if need be.
    """
    files, target = list_files(trials), Path(folder)
    try:
        target.mkdir(exist_ok=True)
    except OSError as error:
        problem = f"the folder cannot be made: {error.strerror}"
        raise InputError(problem, Location(str(folder))) from None
    for path in sorted(target.iterdir()):
        if _OURS.fullmatch(path.name) and path.name not in files:
            problem = "this list is from another dealing; remove it, or choose another folder"
            raise InputError(problem, Location(str(path)))
    for name, data in files.items():
        with atomic_file(target / name) as file:
            file.write(data)
    return [target / name for name in files]


def _variables(headings: list[str]) -> list[str]:
    names: list[str] = []
    for heading in headings:
        name = heading
        if not heading.isidentifier() or keyword.iskeyword(heading) or heading in names:
            name = re.sub(r"\W+", "_", heading).strip("_")
            if not name.isidentifier() or keyword.iskeyword(name):
                name = f"column_{name}"
            while name in headings or name in names:
                name += "_"
            logger.info("the column %r is headed %s in PsychoPy's files", heading, name)
        names.append(name)
    return names


def _is_misread(text: str) -> bool:
    """Say if a cell needs a space after it, to stay text. A list such as [1, 0] is meant as one."""
    if text.startswith("[") and text.endswith("]"):
        try:
            ast.literal_eval(text)
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            return True
    return text in _MISSING_TO_PANDAS
