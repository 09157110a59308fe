"""The files that are not yet plain tables: dictionaries with spaces, and fieldworkers' databases.

aalborg(2) AA1 L B AO0 R G # place     spaced: CMUdict and older aligners
the → 0.99 → 0.04 → 2.14 → 1.15 → ð ə  aligner: the Montreal Forced Aligner, with up to four numbers
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from maxent.errors import InputError, Location
from maxent.files.numbers import parse_number
from maxent.files.tables import Table
from maxent.files.text import decode
from maxent.files.workbook import is_workbook
from maxent.reading.cells import has_vowel, is_arpabet, is_sounds, is_spaced, letters, sample
from maxent.reading.evidence import HALF, MOST
from maxent.reading.fieldwork import parse_lift, parse_toolbox
from maxent.reading.ibex import is_ibex, parse_ibex
from maxent.reading.plan import Plan

_CMUDICT_07 = b";;; # CMUdict"  # This release is in Latin-1.
_HEAD_BYTES = 100_000
_PICKLE = re.compile(rb"\x80[\x02-\x05]")
_LIFT = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<lift\b")
_MARKER = re.compile(r"(?m)^\\\w+(?: |\r?$)")


def _lines(data: bytes, name: str) -> dict[int, str]:
    if data.startswith(_CMUDICT_07):
        data = data.decode("latin-1").encode()
    lines = enumerate(decode(data, name).split("\n"), 1)
    return {number: line for number, line in lines if line.strip() and line[:3] != ";;;"}


def _spaced_entry(line: str) -> tuple[str, str]:
    spelling, *sounds = line.partition(" #")[0].split() or [""]
    while sounds and "." in sounds[0] and parse_number(sounds[0]) is not None:
        del sounds[0]
    return spelling, " ".join(sounds)


def _aligner_entry(line: str) -> tuple[str, str]:
    cells = line.strip().split("\t")
    return cells[0].strip(), cells[-1].strip() * (len(cells) > 1)


def _dictionary(entry: Callable[[str], tuple[str, str]]) -> Callable[[bytes, str], Table]:
    def parse(data: bytes, name: str) -> Table:
        lines = _lines(data, name)
        columns = map(list, zip(*map(entry, lines.values()), strict=True))
        return Table(name, None, list(columns), list(lines))

    return parse


FORMATS: dict[str, Callable[[bytes, str], Table]] = {
    "spaced": _dictionary(_spaced_entry),
    "aligner": _dictionary(_aligner_entry),
    "toolbox": lambda data, name: parse_toolbox(decode(data, name), name),
    "lift": parse_lift,
    "ibex": lambda data, name: parse_ibex(decode(data, name), name),
}


def beginning(data: bytes) -> str:
    text = data[:_HEAD_BYTES].decode("utf-16" if b"\0" in data[:99] else "utf-8-sig", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def with_format(data: bytes, name: str, plan: Plan) -> Plan:
    if _PICKLE.match(data):
        raise InputError(
            "this is a Python pickle, such as a .corpus of Phonological CorpusTools, which is not "
            "safe to open; export it from that program as a delimited text file",
            Location(name),
        )
    if plan.format is not None:
        return plan
    if is_workbook(data) or plan.sheet is not None or plan.separator is not None:
        return plan.found("", format="table")
    # The beginning tells most files apart, and spares a long list a second reading.
    text = beginning(data)
    head = [line for line in text.splitlines() if line.strip() and line[:3] != ";;;"]
    head = head[:-1] if len(data) > _HEAD_BYTES else head
    if data.startswith(_CMUDICT_07):
        return plan.found("it is headed as CMUdict is", format="spaced")
    if is_ibex(text):
        return plan.found("comments name its columns, as Ibex's do", format="ibex")
    if _LIFT.match(text):
        return plan.found("it is XML with a <lift> element", format="lift")
    if len(_MARKER.findall(text)) > HALF * len(head) > 0 and head[0].startswith("\\"):
        return plan.found("its lines begin with backslash markers", format="toolbox")
    if "\t" in text and _has_probabilities(head):
        return plan.found("probabilities stand between spellings and sounds", format="aligner")
    if "\t" not in text and _spelled_first(head):
        return plan.found("a line has a spelling, a space and its sounds", format="spaced")
    return plan.found("", format="table")


def _has_probabilities(lines: Sequence[str]) -> bool:
    rows = [line.strip().split("\t") for line in lines]
    numbers = [parse_number(cell) for row in rows for cell in row[1:-1]]
    if not numbers or None in numbers or any(parse_number(row[-1]) is not None for row in rows):
        return False
    are_chances = all((parse_number(row[1]) or 0) <= 1 for row in rows if row[2:])
    sounds = (sum(is_sounds(row[at]) for row in rows) / len(rows) for at in (0, -1))
    return are_chances and next(sounds) < HALF <= next(sounds)


def _spelled_first(lines: Sequence[str]) -> bool:
    entries = list(map(_spaced_entry, sample(lines)))
    long = [
        (spelling, sounds)
        for spelling, sounds in entries
        if _is_spelling(spelling, sounds)
        and not re.search(".[,;]", spelling + sounds)
        and not is_arpabet(spelling)
        and is_sounds(sounds)
        and (is_spaced(sounds) or is_arpabet(sounds) or sounds[0] == "/")
    ]
    if len(long) <= HALF * len(entries):
        return False
    # "tsh a m" begins with a segment, which is shorter than the rest, and begins many words.
    spelled = sum(letters(s) * (3 if s > "\u0400" else 1) for s, _ in long)
    varied = len({spelling for spelling, _ in long}) > HALF * len(long)
    sure = len(long) > 2 or all(is_arpabet(sounds) for _, sounds in long)
    return sure and varied and spelled > MOST * sum(len(sounds.split()) for _, sounds in long)


def _is_spelling(text: str, sounds: str) -> bool:
    is_long = (letters(text) > 2 and has_vowel(text)) or text > "\u0400"
    return is_long or (text.islower() and sounds.isupper() and "1" in sounds)
