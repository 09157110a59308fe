import click

from maxent.cli import fit_options, grammar_options, options
from maxent.cli.results import show, table_output
from maxent.files.text import protect_inputs
from maxent.grammar.lengths import Length
from maxent.grammar.reading import load_grammar
from maxent.learning.criticism.comparison import compare
from maxent.learning.fitting import Sigma
from maxent.phonology.word_lists import DEFAULT_LEXICON, Counts, load_lexicon


@click.command("compare")
@click.argument("grammars", nargs=-1, required=True, metavar="GRAMMAR...")
@options.lexicon("The words to fit and to hold out.", default=DEFAULT_LEXICON)
@fit_options.sigma
@fit_options.mu
@grammar_options.length
@grammar_options.counts
@options.skip_unknown
@fit_options.folds
@options.seed
@table_output
def command(
    grammars: tuple[str, ...],
    lexicon: str,
    sigma: Sigma | None,
    mu: float | None,
    length: Length,
    counts: Counts,
    skip_unknown: bool,
    folds: int,
    seed: int,
    output: str | None,
) -> None:
    """Compare grammars by held-out likelihood, AIC and BIC.

    Each is fitted afresh, and has a likelihood-ratio test against the first if either contains
    the other. --folds 0 leaves out the cross-validation.
    """
    if len(set(grammars)) < len(grammars):
        raise click.UsageError("a grammar is named twice; name each once")
    loaded = {name: load_grammar(name) for name in grammars}
    charts = [grammar.chart.file for grammar in loaded.values()]
    protect_inputs(output, [options.file_of(lexicon, "corpora"), *grammars, *charts])
    table = compare(
        loaded,
        load_lexicon(lexicon),
        sigma=sigma,
        mu=mu,
        length=length,
        counts=counts,
        skip_unknown=skip_unknown,
        folds=folds,
        seed=seed,
    )
    show(table, output)
