from typing import Any

import click

from maxent.cli import fit_options, options
from maxent.cli.results import show, table_output
from maxent.files.text import protect_inputs
from maxent.grammar.own_lexicon import lexicon_files
from maxent.grammar.reading import load_grammar
from maxent.learning.criticism.comparison import compare
from maxent.reading.options import TableOptions


@click.command("compare")
@click.argument("grammars", nargs=-1, required=True, metavar="GRAMMAR...")
@options.lexicon("The words to fit and to hold out.  [default: the grammars' own]")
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
    the other. Only the held-out figure uses the prior. --folds 0 leaves out the cross-validation.

    parameters counts the weights that words can tell apart. There is a test only if each constraint
    of one grammar is proved to be a constraint of the other, or a sum of them. If chi-square would
    call an exceptionless constraint significant although chance gives no exception 5% of the time,
    that chance is the p-value. A background is refitted for each grammar, and its prior's cost
    counts against the likelihood; it has no number of parameters, so no AIC or BIC.
    """
    if len(set(grammars)) < len(grammars):
        raise click.UsageError("a grammar is named twice; name each once")
    loaded = {name: load_grammar(name) for name in grammars}
    charts = [grammar.chart.file for grammar in loaded.values()]
    own = [path for grammar in loaded.values() for path in lexicon_files(grammar)]
    protect_inputs(output, [*own, options.file_of(lexicon, "corpora"), *grammars, *charts])
    show(compare(loaded, lexicon, **reading, **settings), output)
