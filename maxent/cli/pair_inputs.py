"""The grammar and the inputs of a command that gives outputs for inputs."""

from pathlib import Path

import click

from maxent.files.text import protect_inputs
from maxent.grammar.model import Grammar
from maxent.grammar.reading import load_grammar


def grammar_and_inputs(
    grammar: str, inputs: tuple[str, ...], path: str | None, output: str | None
) -> tuple[Grammar, tuple[str, ...] | str | Path]:
    """Load the grammar, choose the typed inputs or their file, and keep ``output`` off both."""
    if bool(inputs) == bool(path):
        raise click.UsageError("give some inputs, or a file of them with -i, but not both")
    written = load_grammar(grammar)
    protect_inputs(output, [path, grammar, written.chart.file])
    return written, inputs if path is None else path if path == "-" else Path(path)
