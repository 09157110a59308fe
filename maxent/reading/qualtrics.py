"""Qualtrics's export: a row for each respondent, and a column for each question.

Under the header stand the questions' texts and, except in a workbook, a row of their identifiers,
such as ``{"ImportId":"QID4_1"}``. A matrix or a loop joins a word to its question with " - ".
"""

from __future__ import annotations

import logging
import re

from maxent.errors import InputError, Location, first_few
from maxent.files.tables import Table, column_key
from maxent.reading.cells import is_prose, without_markup
from maxent.reading.prompts import prompted

logger = logging.getLogger(__name__)

_QUESTION = re.compile(r"(?:.*\W)?(?:\w+_)?Q(?:ID)?\d")
_NO_RATING = re.compile(
    r"_(?:TEXT|DO)(?:\b|_)|(?i:_(?:first|last).click|_page.submit|_click.count)"
)
_NO_RESPONDENT = re.compile(r"(?i)1|2|8|9|12|17|.*(?:preview|test|spam).*")  # By its Status.
_UNANSWERED = "-99"


def is_qualtrics(table: Table) -> bool:
    if "responseid" not in map(column_key, table.header or ()) or not len(table):
        return False
    return not str(table.columns[table.require("ResponseId")][0]).startswith("R_")


def qualtrics_trials(table: Table) -> Table:
    """Give a row for each rating. The answers to other questions stay, as columns."""
    header, person = table.header or (), table.require("ResponseId")
    has_ids = len(table) > 1 and "ImportId" in table.columns[person][1]
    ids = [column[1] for column in table.columns] if has_ids else header
    texts = {
        at: without_markup(table.columns[at][0].replace(" - ", "\n"))
        for at, one in enumerate(ids)
        if _QUESTION.match(one) and not _NO_RATING.search(one)
    }
    if found := prompted(texts.values()):
        asked = {at: found[text] for at, text in texts.items() if text in found}
    else:
        asked = {at: ("", text) for at, text in texts.items() if not is_prose(text)}
    if len({word for _, word in asked.values()}) < 2:
        raise InputError(
            "the questions' texts do not show their words; write each word in the second row, "
            "under its question",
            Location(table.name),
        )
    if others := [header[at] for at in texts if at not in asked]:
        logger.warning("%s: no word is seen in the question %s", table.name, first_few(others, 3))
    rows = range(1 + has_ids, len(table))
    status = [""] * len(table) if (kind := table.find("Status")) is None else table.columns[kind]
    real = [row for row in rows if not _NO_RESPONDENT.fullmatch(status[row])]
    if len(real) < len(rows):
        logger.warning("%s: left out %d previews, tests or spam", table.name, len(rows) - len(real))
    trials, places, cells = table.take(real).stacked(list(asked))
    return trials.with_columns(
        {
            "participant": trials.columns[trials.require("ResponseId")],
            "word": [asked[at][1] for at in places],
            "rating": ["" if cell == _UNANSWERED else cell for cell in cells],
            "question": [header[at] for at in places],
            "prompt": [asked[at][0] for at in places],
        }
    )
