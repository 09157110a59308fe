import sys

import click

from maxent.cli import options
from maxent.cli.results import show, table_output
from maxent.files.text import protect_inputs
from maxent.grammar.reading import load_grammar
from maxent.grammar.scoring import parse_words, score_columns
from maxent.phonology.lexicon import as_word_list, load_words


@click.command("score")
@click.argument("words", nargs=-1, metavar="[WORD]...")
@click.option("-i", "--input", "source", metavar="FILE", help="A word list; - is standard input.")
@options.grammar
@click.option("--explain", is_flag=True, help="Show each violation, its place and its cost.")
@click.option("--violations", is_flag=True, help="Add a column of counts for each constraint.")
@click.option("--parse", is_flag=True, help="Show the segments, stress and syllables read.")
@options.skip_unknown
@table_output
def command(
    words: tuple[str, ...],
    source: str | None,
    grammar: str,
    explain: bool,
    violations: bool,
    parse: bool,
    skip_unknown: bool,
    output: str | None,
) -> None:
    """Give words their penalty (0 is perfect) and log probability.

    Put a spaced word in quotes: maxent score "B L IH1 K" bnɪk
    """
    if (words and source) or (not words and not source and sys.stdin.isatty()):
        raise click.UsageError("give either words or a list with -i")
    loaded = load_grammar(grammar)
    protect_inputs(output, [options.file_of(source, "corpora"), grammar, loaded.chart.file])
    listed = as_word_list(words) if words else load_words(source or "-")
    parsed = parse_words(loaded, listed, skip_unknown=skip_unknown)
    table = score_columns(parsed, parse=parse, violations=violations)
    if explain:
        from maxent.grammar.explanation import explain_columns

        table = explain_columns(parsed, table)
    show(table, output)
