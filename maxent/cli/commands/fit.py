from typing import Any

import click

from maxent.cli import fit_options, options
from maxent.cli.messages import say
from maxent.cli.results import show
from maxent.files.table_options import TableOptions
from maxent.files.text import protect_inputs
from maxent.grammar.reading import load_grammar
from maxent.learning.fitting import fit
from maxent.learning.optimise import MAX_ITERATIONS


@click.command("fit")
@click.argument("grammar")
@click.argument("lexicon")
@options.grammar_output
@fit_options.settings()
@click.option("--max-iterations", type=click.IntRange(1), default=MAX_ITERATIONS)
@options.reading
def command(
    grammar: str, lexicon: str, output: str, reading: TableOptions, **settings: Any
) -> None:
    """Fit the weights of a GRAMMAR to a LEXICON.

    The output may be the grammar's own file: its comments and order are kept.
    """
    written = load_grammar(grammar)
    protect_inputs(output, [options.file_of(lexicon, "corpora"), written.chart.file])
    result = fit(written, lexicon, **reading, **settings)
    result.grammar.save(output)
    show(result.table)
    if result.sigmas_tried:
        tried = ", ".join(f"{one:g}: {held:.2f}" for one, held in result.sigmas_tried.items())
        say(f"chose sigma {result.sigma:g}; held-out log likelihood at {tried}")
    outcome = "converged" if result.converged else "did not converge"
    say(
        f"{len(result.observed)} constraints, {result.grammar.fitted.record['words']:,} words: "
        f"{outcome} in {result.iterations} iterations; "
        f"log likelihood {result.log_likelihood:.3f}, objective {result.objective:.3f}"
    )
