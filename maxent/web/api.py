"""What the page can ask for. Each call takes a JSON object; an upload takes a file's bytes."""

from __future__ import annotations

import io
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pandas as pd

from maxent.errors import InputError, Location
from maxent.files.output import dump_table
from maxent.files.text import decode
from maxent.files.workbook import is_workbook
from maxent.models.names import MODELS
from maxent.phonology.word_lists import DEFAULT_LEXICON
from maxent.seeds import DEFAULT_SEED
from maxent.stimuli import defaults
from maxent.version import __version__
from maxent.web import editing, sheets
from maxent.web.fields import Fields, Reply
from maxent.web.inputs import Desk, File, Inputs
from maxent.web.jobs import Jobs
from maxent.web.messages import noted
from maxent.web.tasks import Task
from maxent.web.worker import TASKS

MAX_UPLOAD_BYTES = 20_000_000
_EDITABLE_ROWS = 20_000  # A longer list would make the text box slow, so it stays a file.
_POLL_SECONDS = 0.25
_ROLES = ("grammar", "chart", "lexicon", "list")


@dataclass(frozen=True)
class Api:
    desk: Desk
    jobs: Jobs
    key: str

    def calls(self) -> dict[str, Callable[[Fields], Reply | bytes]]:
        return {
            "key": lambda _: {"key": self.key},
            "start": self.start,
            "status": partial(self._with_inputs, editing.status),
            "class": partial(self._with_inputs, editing.look_up),
            "add": partial(self._with_inputs, editing.add_constraint),
            "chart": partial(self._with_inputs, editing.use_chart),
            "score": self.score,
            "scores": self.download_scores,
            "table": download_table,
            "run": self.run,
            "wait": lambda fields: self.jobs.wait(fields.text("job"), _POLL_SECONDS),
            "cancel": self.cancel,
        }

    def _with_inputs(self, call: Callable[[Inputs, Fields], Reply], fields: Fields) -> Reply:
        return call(self.desk.inputs(fields), fields)

    def start(self, _: Fields) -> Reply:
        opened = self.desk.opened
        return {
            "identity": self.desk.identity,
            "name": opened.name,
            "text": opened.text,
            "lexicon": opened.own_lexicon.name if opened.own_lexicon else DEFAULT_LEXICON,
            "chart": opened.charts[0].name if opened.charts else None,
            "models": MODELS,
            "upload_limit": MAX_UPLOAD_BYTES,
            "version": __version__,
            "defaults": {
                "n": defaults.DEFAULT_WORDS,
                "seed": DEFAULT_SEED,
                "temperature": defaults.DEFAULT_TEMPERATURE,
                "differ": defaults.DEFAULT_DIFFER,
                "on": ", ".join(defaults.DEFAULT_ON),
                "sets": defaults.DEFAULT_SETS,
                "tolerance": defaults.DEFAULT_TOLERANCE,
                "near_misses": defaults.DEFAULT_NEAR_MISSES,
            },
        }

    def upload(self, fields: Fields, data: bytes) -> Reply:
        """Read a file in its ``role``. What the page can edit comes back as ``text``."""
        file = File(fields.text("name").strip() or "upload", data)
        role, reply = fields.choice("role", _ROLES, "list"), Reply(name=file.name)
        if role == "grammar":
            if is_workbook(data):
                raise InputError("this is a workbook; a grammar is YAML text", Location(file.name))
            return reply | {"text": decode(data, file.name), "notes": []}
        with noted() as notes:
            if role == "chart":
                reply["size"] = len(file.chart().segments)
            elif role == "lexicon":
                reply["size"] = len(file.lexicon())
            else:
                words = file.words()
                if not len(words):
                    raise InputError("there are no words in the file", Location(file.name))
                reply["size"] = len(words)
                if len(words) <= _EDITABLE_ROWS:
                    reply["text"] = _dumped(words.to_frame(), "tsv").decode()
        return reply | {"id": self.desk.keep(file).id, "notes": notes}

    def score(self, fields: Fields) -> Reply:
        return sheets.score(self.desk.inputs(fields), self.desk.words(fields), fields)

    def download_scores(self, fields: Fields) -> bytes:
        table = sheets.download(self.desk.inputs(fields), self.desk.words(fields), fields)
        return _dumped(table, _format(fields))

    def run(self, fields: Fields) -> Reply:
        kind = fields.choice("kind", TASKS, "fit")
        task = Task(kind, self.desk.inputs(fields), self.desk.words(fields), fields)
        return {"job": self.jobs.start(task)}

    def cancel(self, fields: Fields) -> Reply:
        self.jobs.cancel(fields.text("job"))
        return {}


def _format(fields: Fields) -> str:
    return fields.choice("format", ("csv", "xlsx", "tsv"), "csv")


def _dumped(table: pd.DataFrame, form: str) -> bytes:
    file = io.BytesIO()
    dump_table(table, file, form)
    return file.getvalue()


def download_table(fields: Fields) -> bytes:
    """Write a table that the page holds, such as stimuli made before the server was restarted."""
    names, columns = fields.texts("names"), fields.values.get("columns")
    if not (
        isinstance(columns, list)
        and len(columns) == len(names)
        and all(isinstance(one, list) and len(one) == len(columns[0]) for one in columns)
        and not any(isinstance(cell, list | dict) for one in columns for cell in one)
    ):
        raise InputError("a table needs one column of cells for each name, all of one length")
    return _dumped(
        pd.DataFrame(dict(zip(names, columns, strict=True)), dtype=object), _format(fields)
    )
