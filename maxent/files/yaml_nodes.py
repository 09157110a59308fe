"""Read YAML as a tree of strings that remember where they stand.

Nothing is converted until the schema asks: ``ON`` and ``no`` may be segments. Positions serve
error messages, and let weights be written back between the author's comments.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import yaml

from maxent.errors import Excerpt, InputError, LimitError, Location, unknown
from maxent.files.numbers import parse_number

MAX_DEPTH = 30
MAX_NODES = 1_000_000  # With aliases expanded.

_LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
# A comment, or a quoted value with what it holds.
_QUOTED = re.compile(
    r"""(?<!\S)#.*|(?:(?<=[:,-] )|(?<=\[))("(?:[^"\\]|\\[\s\S])*+"|'(?:[^']|'')*+')"""
)
_AFTER_VALUE = re.compile(r"[ \t]+#|[ \t]*(?:[\r\n,\]}]|\Z)")
_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")
_COMMENT = re.compile(r"[ \t]*#")
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_KINDS = {"text": "a single value", "list": "a list", "mapping": "'key: value' lines"}


@dataclass(slots=True)
class Node:
    """A value from ``start`` to ``end`` in the text. ``style`` is empty if unquoted.

    ``before_comment`` marks unquoted text that a ``#`` may have cut short.
    """

    kind: Literal["text", "list", "mapping"]
    location: Location
    start: int
    end: int
    value: str = ""
    style: str = ""
    flow: bool = False
    children: list[Node] = field(default_factory=list)
    size: int = 1
    before_comment: bool = False

    @property
    def is_empty(self) -> bool:
        return self.kind == "text" and not self.style and self.value in ("", "~")

    def error(self, message: str) -> InputError:
        return InputError(message, self.location)

    def _expect(self, kind: str, what: str) -> None:
        if self.kind != kind:
            remedy = "; put it in quotes" if kind == "text" and self.flow else ""
            raise self.error(f"{what} must be {_KINDS[kind]}{remedy}")

    def text(self, what: str) -> str:
        self._expect("text", what)
        return self.value

    def number(self, what: str) -> float:
        text = self.text(what)
        number = None if "," in text else parse_number(text)
        if number is None:
            raise self.error(f"{what} must be a number such as 2 or 0.5, not {text[:40]!r}")
        return number

    def boolean(self, what: str) -> bool:
        return _BOOLEANS[self.choice(what, _BOOLEANS)]

    def choice(self, what: str, choices: Collection[str]) -> str:
        text = self.text(what)
        if text.strip().casefold() not in choices:
            raise self.error(unknown(f"value of {what}", text, choices))
        return text.strip().casefold()

    def items(self, what: str) -> list[Node]:
        if not self.is_empty:
            self._expect("list", what)
        return self.children

    def pairs(self, what: str) -> list[tuple[Node, Node]]:
        """List keys and values as written, followed by those that ``<<`` merges in."""
        if not self.is_empty:
            self._expect("mapping", what)
        own: dict[str, tuple[Node, Node]] = {}
        merged: list[Node] = []
        for key, value in zip(self.children[::2], self.children[1::2], strict=True):
            if key.text("a key") in own:
                raise _duplicate(key, own[key.value][0])
            if key.value == "<<" and not key.style:
                merged += value.children if value.kind == "list" else [value]
            else:
                own[key.value] = key, value
        for source in merged:
            for key, value in source.pairs("what '<<' merges"):
                own.setdefault(key.value, (key, value))
        return list(own.values())

    def fields(self, what: str, keys: Collection[str]) -> dict[str, Node]:
        """Map the schema's lower-case ``keys`` to values, refusing any other key."""
        found: dict[str, tuple[Node, Node]] = {}
        for key, value in self.pairs(what):
            name = key.value.strip().casefold()
            if name not in keys:
                raise key.error(unknown("key", key.value, keys))
            if name in found:
                raise _duplicate(key, found[name][0])
            found[name] = key, value
        return {name: value for name, (_, value) in found.items()}

    def versioned_fields(self, what: str, keys: Collection[str], version: int) -> dict[str, Node]:
        """Give `fields`, having first checked ``format``, since a later one may have other keys."""
        known = range(1, version + 1)
        for key, value in self.pairs(what):
            if key.value.strip().casefold() == "format" and value.number("format") not in known:
                raise value.error(
                    f"this release reads format {' or '.join(map(str, known))} only; "
                    "upgrade maxent, or mend this line"
                )
        return self.fields(what, keys)


def _duplicate(key: Node, first: Node) -> InputError:
    return key.error(
        f"duplicate key {key.value!r}, also on line {first.location.line}; remove one of them"
    )


def _runaway_quote(text: str, end: int) -> int | None:
    """Find a quote that runs past its line, to where nothing ends. YAML blames that later line."""
    for match in _QUOTED.finditer(text):
        if match.start() >= end:
            break
        if "\n" in (match[1] or "") and not _AFTER_VALUE.match(text, match.end()):
            return match.start()
    return None


def parse_yaml(text: str, name: str) -> Node:
    """Parse one YAML document, within the limits on depth and size."""
    line_starts = [0, *(match.end() for match in _LINE_BREAK.finditer(text)), len(text)]
    try:
        return _build(yaml.parse(str(text), Loader=_LOADER), text, name, line_starts)
    except yaml.MarkedYAMLError as error:
        unclosed = "quoted" in str(error.context) or "simple key" in str(error.context)
        mark = error.context_mark if unclosed else error.problem_mark
        row, column = (mark.line, mark.column) if mark else (0, 0)
        if quote := _runaway_quote(text, line_starts[min(row + 1, len(line_starts) - 1)]):
            row = len(_LINE_BREAK.findall(text, 0, quote))
            column, line = quote - line_starts[row], _LINE_BREAK.split(text)[row]
            place, excerpt = Location(name, row + 1, column + 1), Excerpt(line, column, len(line))
            raise InputError("this quote is not closed; add the other", place, excerpt) from None
        line = [*_LINE_BREAK.split(text), ""][row]
        remedy = "check the indentation, and put patterns and text with ':' or '#' in quotes"
        if "\t" in line:
            remedy = "indent with spaces, not tabs"
        elif set(line) & set("“”‘’"):
            remedy = "use straight quotes, not curly ones"
        raise InputError(
            f"this is not valid YAML ({error.problem}); {remedy}",
            Location(name, row + 1, column + 1),
            Excerpt(line, column, column + 1),
        ) from None
    except (yaml.YAMLError, UnicodeError):
        bad = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line_number = text.count("\n", 0, bad.start()) + 1 if bad else None
        raise InputError(
            "YAML allows no control characters; delete the one here", Location(name, line_number)
        ) from None


def _build(events: Iterator[Any], text: str, name: str, line_starts: list[int]) -> Node:
    root = Node("list", Location(name, 1, 1), 0, 0)
    open_nodes: list[tuple[Node, str | None]] = [(root, None)]
    anchors: dict[str, Node] = {}
    for event in events:
        first, last = event.start_mark, event.end_mark
        location = Location(name, first.line + 1, first.column + 1)
        start, end = line_starts[first.line] + first.column, line_starts[last.line] + last.column
        if isinstance(event, yaml.ScalarEvent):
            node = Node("text", location, start, end, event.value, event.style or "")
            node.before_comment = not node.style and bool(_COMMENT.match(text, end))
            anchor = event.anchor
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(open_nodes) > MAX_DEPTH:
                raise LimitError(f"YAML is nested past the limit of {MAX_DEPTH} levels", location)
            kind: Any = "list" if isinstance(event, yaml.SequenceStartEvent) else "mapping"
            node = Node(kind, location, start, end, flow=bool(event.flow_style))
            open_nodes.append((node, event.anchor))
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            node, anchor = open_nodes.pop()
            node.end = end if node.flow else node.children[-1].end
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise InputError("a leading '*' makes a YAML alias; put this in quotes", location)
            node, anchor = replace(anchors[event.anchor], start=start, end=end), None
        else:
            continue
        if anchor:
            anchors[anchor] = node
        parent = open_nodes[-1][0]
        parent.children.append(node)
        parent.size += node.size
        if parent.size > MAX_NODES:
            raise LimitError(
                f"with its aliases expanded, the YAML passes the limit of {MAX_NODES:,} values",
                location,
            )
    documents = [node for node in root.children if not node.is_empty]
    if len(documents) > 1:
        raise documents[1].error("a second YAML document starts here; remove the '---' above")
    if not documents:
        raise InputError("the file is empty", Location(name))
    return documents[0]
