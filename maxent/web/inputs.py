"""All that a request can reach: bundled data, the files on the command line, and uploads.

The browser keeps the user's work and sends it with each request, so the server has only caches.
A name in a request is looked up among `File` values, and never opened.
"""

from __future__ import annotations

import hashlib
import threading
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path

from maxent.bundled import bundled_path, locate
from maxent.errors import InputError, MaxentError, Option
from maxent.files.tables import parse_table
from maxent.files.text import StrPath, read_bytes, read_text
from maxent.files.yaml_nodes import parse_yaml
from maxent.grammar.model import Grammar
from maxent.grammar.reading import DEFAULT_GRAMMAR, parse_grammar
from maxent.grammar.schema import read_written
from maxent.inputs import default_lexicon
from maxent.phonology.chart_files import chart_from_table, load_features
from maxent.phonology.features import FeatureChart
from maxent.phonology.word_lists import WORD_KEYS, WordList, lexicon_from_table
from maxent.web.fields import Fields

BUNDLED_CHARTS = ("english", "ipa")
_UPLOADS_KEPT = 16


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = field(repr=False)

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(self.name.encode() + b"\0" + self.data).hexdigest()

    def chart(self) -> FeatureChart:
        return chart_from_table(parse_table(self.data, self.name))

    def words(self) -> WordList:
        return WordList(parse_table(self.data, self.name, keys=WORD_KEYS))

    def lexicon(self) -> WordList:
        return lexicon_from_table(self.words().table, self.name)


_chart_in = lru_cache(4)(File.chart)
words_in = lru_cache(4)(File.words)
_lexicon_in = lru_cache(2)(File.lexicon)


@cache
def _bundled_chart(name: str) -> FeatureChart:
    return load_features(bundled_path("features", f"{name}.tsv"))


def _find_chart(charts: tuple[File, ...], name: str) -> FeatureChart:
    for file in charts:
        if file.name == name:
            return _chart_in(file)
    if name.casefold() in BUNDLED_CHARTS:
        return _bundled_chart(name.casefold())
    known = ", ".join(dict.fromkeys([*(file.name for file in charts), *BUNDLED_CHARTS]))
    raise InputError(
        f"the chart {name[:100]!r} is not loaded, and the page opens no files by name; "
        f"press 'Load chart', or choose from {known}"
    )


@lru_cache(8)
def _grammar(text: str, name: str, charts: tuple[File, ...]) -> Grammar:
    return parse_grammar(text, name, charts=partial(_find_chart, charts))


@dataclass(frozen=True)
class Inputs:
    """A grammar's text with its files. Without a lexicon, the library chooses one."""

    text: str
    name: str
    charts: tuple[File, ...] = ()
    own_lexicon: File | None = None
    skip_unknown: bool = False

    @property
    def grammar(self) -> Grammar:
        return _grammar(self.text, self.name, self.charts)

    @property
    def chart(self) -> FeatureChart:
        """The grammar's chart, whatever is wrong with its constraints."""
        root = parse_yaml(self.text, self.name)
        pairs = root.pairs("a grammar")
        kept = [
            n for pair in pairs if pair[0].value.casefold() in ("features", "chart") for n in pair
        ]
        charts = partial(_find_chart, self.charts)
        return read_written(replace(root, children=kept), charts).chart

    @property
    def lexicon(self) -> WordList | None:
        return _lexicon_in(self.own_lexicon) if self.own_lexicon else None

    def need_lexicon(self, chart: FeatureChart) -> WordList:
        if (lexicon := self.lexicon or default_lexicon(chart)) is None:
            raise InputError(("give the language's words with ", Option("lexicon")))
        return lexicon


class MissingUploadError(InputError):
    """An upload that the server has forgotten. The page sends it again."""


class Desk:
    """What the command line named, which is read once, and the latest uploads."""

    def __init__(self, grammar: StrPath | None, lexicon: StrPath | None) -> None:
        default = bundled_path("grammars", f"{DEFAULT_GRAMMAR}.yaml")
        path = default if grammar is None else locate(grammar, "grammars")
        is_bundled = path.parent == default.parent
        self.identity = hashlib.sha256(
            bytes(Path(path.name) if is_bundled else path.resolve())
        ).hexdigest()[:16]
        text = read_text(path)
        self.opened = Inputs(text, path.name, _chart_files(text, path), _lexicon_file(lexicon))
        self._uploads: dict[str, File] = {}
        self._lock = threading.Lock()

    def keep(self, file: File) -> File:
        """Remember a file, and forget the one that has gone unused for longest."""
        with self._lock:
            self._uploads.pop(file.id, None)
            self._uploads[file.id] = file
            if len(self._uploads) > _UPLOADS_KEPT:
                del self._uploads[next(iter(self._uploads))]
        return file

    def upload(self, fields: Fields, key: str) -> File | None:
        if not (wanted := fields.part("files").text(key)):
            return None
        if (file := self._uploads.get(wanted)) is None:
            raise MissingUploadError(f"the {key} file is no longer at hand; load it again")
        return self.keep(file)

    def inputs(self, fields: Fields) -> Inputs:
        chart = self.upload(fields, "chart")
        return Inputs(
            fields.text("grammar"),
            fields.text("name") or self.opened.name,
            (*([chart] if chart else []), *self.opened.charts),
            self.upload(fields, "lexicon") or self.opened.own_lexicon,
            fields.flag("skip_unknown"),
        )

    def words(self, fields: Fields) -> File:
        """The list to score: a large upload, or else what is typed."""
        return self.upload(fields, "list") or File("the list", fields.text("words").encode())


def _chart_files(text: str, path: Path) -> tuple[File, ...]:
    """Read the chart that the opened grammar names. A faulty grammar opens too, to be mended."""
    found: list[File] = []

    def read(name: str) -> FeatureChart:
        chart = locate(name, "features", beside=path.parent)
        if chart != bundled_path("features", f"{name.casefold()}.tsv"):
            found.append(File(name, read_bytes(chart)))
        return _find_chart(tuple(found), name)

    with suppress(MaxentError):
        parse_grammar(text, path.name, charts=read)
    return tuple(found)


def _lexicon_file(name: StrPath | None) -> File | None:
    if name is None:
        return None
    file = File(Path(name).name, read_bytes(locate(name, "corpora")))
    _lexicon_in(file)  # A mistake is reported at the command line.
    return file
