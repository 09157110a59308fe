"""The sources whose layout is known. To add one, add a row to `PRESETS`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from maxent.files.tables import Table, column_key
from maxent.reading.cells import holds_numbers, share
from maxent.reading.evidence import HALF, MOST
from maxent.reading.plan import NO_COLUMN, SOUNDS, Plan


@dataclass(frozen=True)
class Preset:
    """A source is known by a heading from each of its ``marks``.

    The marks and ``columns`` list headings in order of preference, without any leading number.
    ``choices`` are further fields of the plan, which hold only if its own words are read.
    """

    name: str
    marks: tuple[str, ...]
    columns: Mapping[str, str]
    choices: Mapping[str, Any] = field(default_factory=dict)


_DISC = "PhonStrsDISC PhonSylDISC PhonDISC"
PRESETS = (
    Preset(
        "CLDF",
        ("Language_ID", "Form"),
        {"words": "Segments", "spelling": "Form"},
        {"notation": "cldf", "extras": ("nasal_mark",), "plain": SOUNDS},
    ),
    Preset(
        "IPhOD",
        ("UnTrn StTrn",),
        {"words": "StTrn UnTrn", "spelling": "Word", "frequency": "SFreq"},
        {"notation": "dotted", "alphabet": "arpabet"},
    ),
    Preset(
        "Lexique",
        ("ortho Mot", "phon Phono", "lemme cgram freqfilms2 freqlivres nbphons syll FreqMot"),
        {
            "words": "phon Phono",
            "spelling": "ortho Mot",
            "frequency": "freqfilms2 FreqMot freqlivres",
        },
        {"alphabet": "lexique", "extras": ()},
    ),
    Preset(
        "CELEX",
        (_DISC,),
        {"words": _DISC, "spelling": "WordDia HeadDia Word Head", "frequency": "Cob Inl Mann"},
        {"alphabet": "disc", "extras": ()},
    ),
    Preset(
        "SUBTLEX",
        ("FREQcount WFfreqcount Freq._count WCount",),
        {"frequency": "FREQcount WFfreqcount Freq._count WCount"},
    ),
)
# The formats that make their own headings.
_FIELDWORK = {
    "toolbox": Preset("Toolbox", (), {"words": "ph lx lc", "spelling": "lx"}),
    "lift": Preset("LIFT", (), {"words": "pronunciation lexeme citation", "spelling": "lexeme"}),
}


def with_preset(table: Table, plan: Plan) -> Plan:
    """Fill in the columns and alphabet of a known source. A few of its rows may be unreadable."""
    if table.header is None:
        return _celex(table, plan) if table.separator == "\\" else _wuggy(table, plan)
    keys = [re.sub(r"^\d+_", "", column_key(name)) for name in table.header]

    def find(names: str) -> int | None:
        found = [keys.index(key) for key in map(column_key, names.split()) if key in keys]
        filled = (one for one in found if sum(map(bool, table.columns[one])) > HALF * len(table))
        return next(filled, found[-1] if found else None)

    fitting = (one for one in PRESETS if all(find(mark) is not None for mark in one.marks))
    if (preset := _FIELDWORK.get(plan.format or "") or next(fitting, None)) is None:
        return plan
    columns = {
        role: at for role, names in preset.columns.items() if (at := find(names)) is not None
    }
    if columns.get("spelling") == columns.get("words") or "words" not in columns:
        columns.pop("spelling", None)
    return _applied(table, plan, preset, columns)


def _applied(table: Table, plan: Plan, preset: Preset, columns: dict[str, int]) -> Plan:
    choices = dict(preset.choices) if "words" in columns else {}
    if plan.words is not None and table.choose(plan.words) != columns.get("words"):
        choices, columns = {}, {role: at for role, at in columns.items() if role == "frequency"}
    choices |= {role: table.label(at) for role, at in columns.items()}
    return plan.found("", by=f"the {preset.name} preset", unreadable="skip", **choices)


def _celex(table: Table, plan: Plan) -> Plan:
    """In each of CELEX's files of phonology, DISC comes just before the first field in brackets."""
    bracketed = [share(lambda cell: cell[0] == "[", column) > MOST for column in table.columns]
    if True not in bracketed[4:]:
        return plan
    preset = Preset("CELEX", (), {}, {"alphabet": "disc", "extras": (), "count": NO_COLUMN})
    columns = {"words": bracketed.index(True, 4) - 1, "spelling": 1, "frequency": 2}
    return _applied(table, plan, preset, columns)


def _wuggy(table: Table, plan: Plan) -> Plan:
    """Wuggy's lexicons have a word, the same with hyphens or colons in it, and its frequency."""
    if len(table.columns) != 3 or not holds_numbers(table.columns[2]):
        return plan
    parted = [(word, parts) for word, parts, _ in table.rows() if re.search("[-:]", parts)]
    if sum(re.sub("[-:]", "", parts) == word for word, parts in parted) <= MOST * len(parted):
        return plan
    preset = Preset("Wuggy", (), {}, {"spelling": NO_COLUMN, "count": NO_COLUMN})
    return _applied(table, plan, preset, {"words": 0, "frequency": 2})
