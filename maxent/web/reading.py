"""Try a file in its role before the page takes it, and show its first rows if it is ambiguous."""

from __future__ import annotations

from maxent.errors import InputError, Location, MaxentError
from maxent.files.output import dumped
from maxent.files.results import Results
from maxent.files.text import decode
from maxent.files.workbook import is_workbook, read_sheets
from maxent.reading.layout import parse_table
from maxent.reading.plan import Plan
from maxent.reading.plan_files import plan_text
from maxent.web.fields import Reply
from maxent.web.files import Source, chart_in, lexicon_in, words_in
from maxent.web.messages import describe, noted
from maxent.web.ratings import studies_in
from maxent.web.tasks import Task

_ROLES = ("grammar", "chart", "lexicon", "list", "ratings")
_EDITABLE_ROWS = 20_000  # A longer list would make the text box slow, so it stays a file.
_PREVIEW_ROWS, _PREVIEW_COLUMNS = 8, 60
_FIRST_WORDS = 5


def read(task: Task) -> Reply:
    """Give the file's ``size`` in its ``role``, and as ``text`` what the page can edit."""
    role = task.fields.choice("role", _ROLES, "list")
    if role == "list" and task.inputs.text:
        try:
            task.inputs.read(task.words, widen=True)
        except MaxentError as error:
            if "ambiguous" in describe(error):  # Score reports any other.
                raise
    with noted() as notes:
        return _read(task.words, role) | {"notes": notes}


def _read(source: Source, role: str) -> Reply:
    file = source.file
    if role == "grammar":
        if is_workbook(file.data):
            raise InputError("this is a workbook; a grammar is YAML text", Location(file.name))
        return {"text": decode(file.data, file.name)}
    if role == "chart":
        return {"size": len(chart_in(file).segments)}
    readers = {"list": words_in, "lexicon": lexicon_in}
    words = studies_in([source])[0] if role == "ratings" else readers[role](source)
    if not len(words):
        raise InputError("there are no words in the file", Location(file.name))
    is_editable = role == "list" and len(words) <= _EDITABLE_ROWS
    plan, table = words.plan, words.table
    rows = [row for row in range(len(table)) if not row or table.lines[row] != table.lines[row - 1]]
    return {
        "size": len(words),
        "first": list(words.words[:_FIRST_WORDS]),
        "plan": plan_text(plan),
        "text": dumped(Results(table.take(rows), {}), "tsv").decode() if is_editable else None,
        "text_options": {
            "words": (table.header or ("",))[words.role("words") or 0],
            "alphabet": plan.alphabet or "",
            "plan": plan_text(Plan(tones=plan.tones, notation=plan.notation, recode=plan.recode)),
        },
    }


def preview(source: Source) -> Reply:
    """Give a sheet's first rows as they stand, with no row taken for a header."""
    file = source.file
    found = read_sheets(file.data, file.name) if is_workbook(file.data) else []
    sheets = [one.name for one in found if any(map(any, one.rows))]
    sheet = source.sheet or next(iter(sheets), None)
    try:
        table = parse_table(file.data, file.name, plan=Plan(sheet=sheet))
        rows = table.take(range(min(len(table), _PREVIEW_ROWS))).rows()
    except MaxentError:  # Another sheet may do, and `read` says what is wrong with this one.
        rows = []
    return {"sheets": sheets, "sheet": sheet, "rows": [row[:_PREVIEW_COLUMNS] for row in rows]}
