"""Options that several commands share, so that one meaning has one name."""

from __future__ import annotations

import click

from maxent.bundled import Folder, locate
from maxent.grammar.lengths import DEFAULT_LENGTH, LENGTHS
from maxent.grammar.reading import DEFAULT_GRAMMAR
from maxent.phonology.lexicon import COUNTS, DEFAULT_COUNTS

grammar = click.option(
    "-g",
    "--grammar",
    default=DEFAULT_GRAMMAR,
    metavar="GRAMMAR",
    help="A grammar file or a bundled name.",
)


def _check_grammar_name(_context: click.Context, _option: click.Parameter, path: str) -> str:
    if path == "-" or path.casefold().endswith((".csv", ".tsv", ".xlsx", ".json")):
        raise click.BadParameter("a grammar is written to a YAML file; end its name in .yaml")
    return path


grammar_output = click.option(
    "-o",
    "--output",
    required=True,
    metavar="FILE",
    callback=_check_grammar_name,
    help="The grammar to write, as YAML.",
)
skip_unknown = click.option(
    "--skip-unknown", is_flag=True, help="Carry on without the words that cannot be read."
)
counts = click.option(
    "--counts",
    type=click.Choice(COUNTS, case_sensitive=False),
    default=DEFAULT_COUNTS,
    help="Weigh words as the file does, once each, by frequency, or by ln(1 + frequency).",
)
length = click.option(
    "--length",
    type=click.Choice(LENGTHS, case_sensitive=False),
    default=DEFAULT_LENGTH,
    help="Normalise each word length apart, or all together.",
)


def file_of(name: str | None, folder: Folder) -> str | None:
    """Give the file behind an argument that may be a bundled name, to protect it from output."""
    return None if name in (None, "-") else str(locate(str(name), folder))
