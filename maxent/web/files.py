"""The files that a request can name: uploads, and those on the command line. None is a path."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from maxent.charts.features import FeatureChart
from maxent.errors import InputError
from maxent.files.yaml_nodes import parse_yaml
from maxent.reading.chart_files import chart_from_table
from maxent.reading.detection import given_plan
from maxent.reading.layout import parse_table
from maxent.reading.options import TableOptions
from maxent.reading.plan_files import plan_text, read_plan
from maxent.reading.word_lists import WordList, parse_lexicon, parse_word_list
from maxent.web.fields import Fields, Reply
from maxent.web.messages import remembered

_CHOICES = (
    "sheet",
    "words",
    "rating",
    "group",
    "participant",
    "where",
    "reading",
    "alphabet",
    "plan",
)
_BYTES_KEPT = 400_000_000


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = field(repr=False)

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(self.name.encode() + b"\0" + self.data).hexdigest()

    def described(self) -> Reply:
        return {"id": self.id, "name": self.name, "bytes": len(self.data), "options": {}}


@dataclass(frozen=True)
class Source:
    """A file, or text that is ``typed``, with the choices that say how to read it."""

    file: File
    typed: bool = False
    sheet: str = ""
    words: str = ""
    rating: str = ""
    group: str = ""
    participant: str = ""
    where: str = ""
    reading: str = ""
    alphabet: str = ""
    plan: str = ""
    recode: tuple[tuple[str, str], ...] = ()

    @classmethod
    def read_with(cls, file: File, options: TableOptions) -> Source:
        """Give each choice to its own control, and keep the rest as a plan."""
        plan = given_plan(options)
        rest = plan.without("sheet", "words", "where", "alphabet", "recode")
        reading = next((key for key in ("spelled", "sounds") if options.get(key)), "")
        return cls(
            file,
            sheet=plan.sheet or "",
            words=plan.words or "",
            where="; ".join(plan.where or ()),
            reading=reading,
            alphabet=plan.alphabet or "",
            plan=plan_text(rest.without("plain") if reading else rest),
            recode=tuple((plan.recode or {}).items()),
        )

    def described(self) -> Reply:
        options = {key: getattr(self, key) for key in _CHOICES if getattr(self, key)}
        return self.file.described() | {"options": options | {"recode": dict(self.recode)}}

    @property
    def options(self) -> TableOptions:
        return TableOptions(
            words=self.words or None,
            sheet=self.sheet or None,
            where=self.where.split(";") if self.where else None,
            recode=dict(self.recode) or None,
            spelled=self.reading == "spelled",
            sounds=self.reading == "sounds",
            alphabet=self.alphabet or None,
            plan=read_plan(parse_yaml(self.plan, "the plan")) if self.plan.strip() else None,
        )


@remembered(4)
def chart_in(file: File) -> FeatureChart:
    return chart_from_table(parse_table(file.data, file.name))


@remembered(4)
def words_in(source: Source) -> WordList:
    return parse_word_list(source.file.data, source.file.name, **source.options)


@remembered(2)
def lexicon_in(source: Source) -> WordList:
    return parse_lexicon(source.file.data, source.file.name, **source.options)


class MissingFileError(InputError):
    """A file that the server does not hold. The page sends it again, by its ``id``."""

    id = ""


class Files:
    """Holds the command line's files for good, and uploads until there is no room."""

    def __init__(self, named: Iterable[File]) -> None:
        self._named = {file.id: file for file in named}
        self._uploads: dict[str, File] = {}
        self._lock = threading.Lock()

    def keep(self, file: File) -> File:
        with self._lock:
            self._uploads.pop(file.id, None)
            self._uploads[file.id] = file
            while sum(len(one.data) for one in self._uploads.values()) > _BYTES_KEPT:
                del self._uploads[next(iter(self._uploads))]
        return file

    def find(self, fields: Fields) -> File:
        wanted = fields.text("id")
        if file := self._named.get(wanted):
            return file
        if file := self._uploads.get(wanted):
            return self.keep(file)
        error = MissingFileError(f"{fields.text('name')} is not in this project; load it again")
        error.id = wanted
        raise error

    def source(self, fields: Fields) -> Source:
        """Take a file in use, or a list, which has a ``file`` or else its ``text``."""
        if fields.values.get("file"):
            fields = fields.part("file")
        options, typed = fields.part("options"), "text" in fields.values or not fields.values
        file = File(fields.text("name"), fields.text("text").encode()) if typed else None
        texts = {key: options.text(key) for key in _CHOICES}
        recode = options.part("recode")
        pairs = tuple((old, recode.text(old)) for old in recode.values)
        return Source(file or self.find(fields), typed, **texts, recode=pairs)
