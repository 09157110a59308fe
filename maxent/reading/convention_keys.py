"""A convention as YAML, which is the same in a reading plan and in a grammar."""

from __future__ import annotations

from maxent.charts.convention import CHOICES, Convention
from maxent.charts.ipa.composition import compose, letters_of
from maxent.files.text import normalise
from maxent.files.yaml_edits import Value
from maxent.files.yaml_nodes import Node


def convention_fields(convention: Convention) -> dict[str, Value]:
    return {**convention.made()}


def read_convention(node: Node | None) -> Convention:
    if node is None or node.is_empty:
        return Convention()
    fields = node.fields("a transcription", (*CHOICES, "joined"))
    made = {key: one.choice(key, CHOICES[key]) for key, one in fields.items() if key in CHOICES}
    if "joined" not in fields:
        return Convention(**made, joined=None)
    units = [(one, normalise(one.text("a segment"))) for one in fields["joined"].items("joined")]
    for one, unit in units:
        if not compose(unit) or len(letters_of(unit)) < 2:
            raise one.error(f"{unit!r} is not letters that can be one segment, such as ts or ai")
    return Convention(**made, joined=tuple(letters_of(unit) for _, unit in units))
