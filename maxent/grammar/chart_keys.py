"""The keys of a grammar's YAML that make its chart: read them, and write them back."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from maxent.charts.feature_changes import changed
from maxent.charts.features import FeatureChart
from maxent.charts.growing import including
from maxent.charts.ipa.composition import compose
from maxent.errors import Located, MaxentError
from maxent.files.text import normalise
from maxent.files.yaml_edits import Quoted, Value
from maxent.files.yaml_nodes import Node
from maxent.grammar.migrations import chart_from_format_1, chart_from_format_2
from maxent.notation.tokens import bare_words
from maxent.reading.chart_files import chart_from_table
from maxent.reading.convention_keys import convention_fields, read_convention
from maxent.reading.layout import parse_table
from maxent.reading.plan import Plan

INLINE = "inline"  # As the value of `features`: the chart is under the key `chart`.
CHART_KEYS = ("values", "transcription", "ipa")
_NAMING_KEYS = ("classes", "tiers", "constraints", "values", "heavy")
_PROSE_KEYS = ("name", "note", "covers", "examples", "weights")


def read_chart(
    fields: dict[str, Node], charts: Callable[[str], FeatureChart], version: int
) -> FeatureChart:
    chart = replace(_table(fields, charts), stated=read_convention(fields.get("transcription")))
    if version <= 2:
        chart = chart_from_format_2(chart, _has_weight(fields))
    if chart.is_ipa or version == 1:
        chart = _for_patterns(chart, fields, version)
    changes = tuple(
        (_located(key, "a segment"), _located(value, "the values"))
        for key, value in _pairs(fields.get("values"), "values")
    )
    return changed(chart, changes)


def _for_patterns(chart: FeatureChart, fields: dict[str, Node], version: int) -> FeatureChart:
    """Give the chart the segments and features that the grammar names, as its format meant them."""
    texts = [text for key in _NAMING_KEYS if key in fields for text in _texts(fields[key])]
    named = frozenset(
        token
        for text in texts
        for inside in re.findall(r"\{([^{}]*)\}", text)
        for token in inside.replace(",", " ").split()
    )
    registers = {word for text in texts for word in bare_words(text) if set(word) <= set("HML")}
    defined = {key.value for name in ("classes", "tiers") for key, _ in _pairs(fields.get(name))}
    words = re.findall("[A-Za-z0-9_]+", " ".join(texts)) if chart.is_ipa else []
    chart = including(chart, named, words)
    chart = replace(chart, named=chart.named | (registers - defined)) if chart.broad else chart
    if version == 1:
        chart = chart_from_format_1(chart, named, _has_weight(fields))
    return chart


def chart_fields(chart: FeatureChart) -> dict[str, Value | None]:
    """Give the values of `CHART_KEYS`."""
    return {
        "values": {str(target): Quoted(values) for target, values in chart.changes} or None,
        "transcription": convention_fields(chart.stated) or None,
        "ipa": None if chart.broad or chart.found is None else convention_fields(chart.found),
    }


def _table(fields: dict[str, Node], charts: Callable[[str], FeatureChart]) -> FeatureChart:
    node = fields["features"]
    name = node.text("features").strip()
    if name.casefold() != INLINE:
        try:
            return charts(name).unchanged
        except MaxentError as error:
            error.location = error.location if error.location.file else node.location
            raise
    if "chart" not in fields:
        raise node.error("'features: inline' needs the table under 'chart'; is the file cut short?")
    node = fields["chart"]
    text = "\n" * (node.location.line or 0) + node.text("chart")  # So that lines are the file's.
    table = parse_table(text.encode(), node.location.file or "", plan=Plan(separator=","))
    chart = chart_from_table(table, stored=True)
    if "ipa" not in fields or fields["ipa"].value == "false":
        return chart
    found = read_convention(fields["ipa"])
    if odd := [one for one in chart.segments if not compose(one, found.numbers)]:
        raise fields["ipa"].error(
            f"the chart's segment {odd[0]!r} is not IPA; correct it, or write 'ipa: false'"
        )
    return replace(chart, found=found)


def _pairs(node: Node | None, what: str = "") -> list[tuple[Node, Node]]:
    if node is None or node.is_empty or (node.kind != "mapping" and not what):
        return []
    return node.pairs(what)


def _located(node: Node, what: str) -> Located:
    if node.kind == "list":  # Unquoted, [+back, -round] is a list to YAML.
        return Located.at(" ".join(one.text(what) for one in node.children), node.location)
    return Located.at(normalise(node.text(what)), node.location)


def _texts(node: Node) -> Iterator[str]:
    """List the texts under a node that may name a segment or a feature."""
    if node.kind == "text":
        yield normalise(node.value)
    children = list(node.children)
    if node.kind == "mapping":
        pairs = zip(children[::2], children[1::2], strict=True)
        children = [one for pair in pairs if pair[0].value not in _PROSE_KEYS for one in pair]
    for child in children:
        yield from _texts(child)


def _has_weight(fields: dict[str, Node]) -> bool:
    listed = fields["constraints"].children if "constraints" in fields else ()
    entries = (one for one in listed if one.kind == "mapping")
    return any(key.value in ("weight", "weights") for one in entries for key in one.children[::2])
