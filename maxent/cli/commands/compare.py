from typing import Any

import click

from maxent.cli import fit_options, options
from maxent.cli.results import show, table_output
from maxent.files.table_options import TableOptions
from maxent.files.text import protect_inputs
from maxent.grammar.own_lexicon import has_own_lexicon, lexicon_files, own_lexicon
from maxent.grammar.reading import load_grammar
from maxent.learning.criticism.comparison import compare
from maxent.phonology.word_lists import DEFAULT_LEXICON


@click.command("compare")
@click.argument("grammars", nargs=-1, required=True, metavar="GRAMMAR...")
@options.lexicon("The words to fit and to hold out.  [default: the first grammar's]")
@fit_options.settings()
@table_output
@options.reading
def command(
    grammars: tuple[str, ...],
    lexicon: str | None,
    output: str | None,
    reading: TableOptions,
    **settings: Any,
) -> None:
    """Compare grammars by held-out likelihood, AIC and BIC.

    Each is fitted afresh, and has a likelihood-ratio test against the first if either contains
    the other. --folds 0 leaves out the cross-validation.
    """
    if len(set(grammars)) < len(grammars):
        raise click.UsageError("a grammar is named twice; name each once")
    loaded = {name: load_grammar(name) for name in grammars}
    charts = [grammar.chart.file for grammar in loaded.values()]
    first = loaded[grammars[0]]
    words = lexicon or (own_lexicon(first) if has_own_lexicon(first) else DEFAULT_LEXICON)
    protect_inputs(
        output, [*lexicon_files(first), options.file_of(lexicon, "corpora"), *grammars, *charts]
    )
    show(compare(loaded, words, **reading, **settings), output)
