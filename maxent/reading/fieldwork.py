"""Read fieldworkers' dictionaries, in Toolbox's markers or LIFT's XML, as a row for each entry."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from maxent.errors import InputError, Location
from maxent.files.tables import Table
from maxent.files.text import normalise

_Entry = tuple[int, list[tuple[str, str]]]  # Its line, and each field's column and text.
_FORMS = {
    "lexeme": "lexical-unit/form",
    "citation": "citation/form",
    "pronunciation": "pronunciation/form",
    "gloss": "sense/gloss",
}
_VALUES = {"morph_type": "trait[@name='morph-type']", "part_of_speech": "sense/grammatical-info"}
_COLUMNS = ("lexeme", "citation", "pronunciation", "morph_type", "part_of_speech", "gloss")


def parse_toolbox(text: str, name: str) -> Table:
    r"""Give each marker a column. A record begins at ``\lx``, or if there is none the first marker.

    A subentry is another word, so it has its own row, with its ``\se`` in the first column too.
    """
    fields: list[tuple[int, str, list[str]]] = []
    for line, content in enumerate(text.removeprefix("\ufeff").split("\n"), 1):
        if found := re.match(r"\\(\S+)(.*)", content):
            fields.append((line, found[1], [found[2]]))
        elif fields:
            fields[-1][2].append(content)
    markers = [marker for _, marker, _ in fields if not marker.startswith("_")]
    first = "lx" if "lx" in markers else next(iter(markers), "")
    entries: list[_Entry] = []
    for line, marker, lines in fields:
        is_subentry = marker == "se" and first == "lx" and bool("".join(lines).strip())
        if marker == first or is_subentry:
            entries.append((line, [(first, " ".join(lines))] if is_subentry else []))
        if entries and not marker.startswith("_"):
            entries[-1][1].append((marker, " ".join(lines)))
    return _table(name, entries, (first,))


def parse_lift(data: bytes, name: str) -> Table:
    """Read the entries that are not deleted.

    A column has one writing system, the one that most entries use. Others get columns such as
    ``gloss_pt``. A lexeme in a ``-fonipa`` system is the pronunciation of an entry that has none.
    """
    root, lines = _xml(data, name)
    live = [entry for entry in root.iterfind("entry") if not entry.get("dateDeleted")]
    found = [list(_lift_fields(entry)) for entry in live]
    uses = Counter(pair for fields in found for pair in dict.fromkeys(one[:2] for one in fields))
    names: dict[tuple[str, str], str] = {}
    for (column, system), _ in uses.most_common():
        names[column, system] = f"{column}_{system}" if column in names.values() else column
    named = ([(names[column, system], text) for column, system, text in one] for one in found)
    return _table(name, list(zip(map(lines.__getitem__, live), named, strict=True)), _COLUMNS)


def _lift_fields(entry: Element) -> Iterator[tuple[str, str, str]]:
    """Give the column, the writing system and the text of each field."""
    forms = [
        (column, form.get("lang", ""), text)
        for column, path in _FORMS.items()
        for form in entry.iterfind(path)
        if (text := "".join(form.itertext()).strip()) and "-x-audio" not in form.get("lang", "")
    ]
    yield from forms
    said = {system for column, system, _ in forms if column == "pronunciation"}
    for column, system, text in forms:
        if column == "lexeme" and "-fonipa" in system and system not in said:
            yield "pronunciation", system, text
    for column, path in _VALUES.items():
        yield from ((column, "", one.get("value", "")) for one in entry.iterfind(path))


def _xml(data: bytes, name: str) -> tuple[Element, dict[Element, int]]:
    """Give the tree and each element's line. Only a DTD can declare entities, so refuse those."""
    parser, builder, lines = expat.ParserCreate(), TreeBuilder(), {}

    def start(tag: str, attributes: dict[str, str]) -> None:
        lines[builder.start(tag, attributes)] = parser.CurrentLineNumber

    def refuse(*_: object) -> None:
        problem = "a LIFT file has no DOCTYPE and declares no entities; remove the DOCTYPE"
        raise InputError(problem, Location(name, parser.CurrentLineNumber))

    parser.StartElementHandler, parser.EndElementHandler = start, builder.end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, refuse
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError) as error:  # The last two: an odd encoding.
        cause = str(error).partition(": line")[0]
        problem = f"the XML is damaged ({cause}); mend this line, or export the dictionary again"
        raise InputError(problem, Location(name, parser.CurrentLineNumber)) from None
    root = builder.close()
    if root.tag != "lift":
        problem = f"this XML is <{root.tag}>, not LIFT; export the dictionary as LIFT"
        raise InputError(problem, Location(name, lines[root]))
    return root, lines


def _table(name: str, entries: list[_Entry], leading: tuple[str, ...]) -> Table:
    """Join an entry's different values for one column with semicolons. Leave out empty entries."""
    header, rows = dict.fromkeys(leading), []
    for line, fields in entries:
        cells: dict[str, dict[str, None]] = defaultdict(dict)
        for column, text in fields:
            if text := normalise(" ".join(text.split())):
                header[column] = cells[column][text] = None
        if cells:
            rows.append((line, cells))
    if not rows:
        raise InputError("the dictionary has no entries; export it again", Location(name))
    columns = [["; ".join(cells.get(column, ())) for _, cells in rows] for column in header]
    return Table(name, tuple(header), columns, [line for line, _ in rows])
