from typing import Any

import click

from maxent.cli import fit_options, options
from maxent.cli.messages import constraints, say
from maxent.cli.results import show
from maxent.files.text import protect_inputs
from maxent.grammar.entries import PAIRS
from maxent.grammar.reading import load_grammar
from maxent.learning.fitting import fit
from maxent.learning.optimise import MAX_ITERATIONS
from maxent.learning.pair_fitting import PairFit
from maxent.learning.restarts import DEFAULT_RESTARTS
from maxent.reading.options import TableOptions


@click.command("fit")
@click.argument("grammar")
@click.argument("lexicon")
@options.grammar_output
@fit_options.settings()
@click.option("--max-iterations", type=click.IntRange(1), default=MAX_ITERATIONS)
@click.option(
    "--restarts",
    type=click.IntRange(0),
    default=DEFAULT_RESTARTS,
    help="With hidden structure, how many more times to fit, from random weights.",
)
@options.reading
def command(
    grammar: str, lexicon: str, output: str, reading: TableOptions, **settings: Any
) -> None:
    """Fit the weights of a GRAMMAR to a LEXICON.

    In place of words, the table may have pairs: the columns input, output and perhaps count.

    The output may be the grammar's own file: its comments and order are kept.

    Weights are rounded to six decimals, and the expected counts are those of the rounded weights.
    At the optimum, expected exceeds observed by (weight - mu) / sigma², unless the weight is held
    at 0. A fit has converged when each weight's projected gradient, divided by √(observed + 4 +
    1/sigma²), is under 0.0001 or as small as rounding allows. If it has not, the command warns and
    the file says so.

    --counts auto takes each word's count, or else once a row; token also accepts a frequency
    column. For type and log, rows with the same sounds are one word unless a spelling column tells
    them apart, and a count of 0 stays 0.

    --sigma auto doubles or halves sigma from 1 while the held-out log likelihood gains more than
    0.1. Whole counts are dealt among the folds one by one; with --counts token or log, each word is
    held out whole.

    A grammar that names morphemes gains the constraint Boundary, "[] + []", which learns how often
    they meet. A family's members are named by their values, as Rime[{IY} M], and one with an empty
    class is left out.

    Any background is fitted after the weights, to whatever they leave unexplained. A segment that
    the lexicon lacked costs 6 to 12 more in the background than the most like one that it had.

    The file that is written has 'features: inline' and its own chart. Its 'fitted' has the
    lexicon's onsets and word lengths, and a record of the fit; its 'ipa' says how the lexicon was
    written.
    """
    written = load_grammar(grammar)
    protect_inputs(output, [options.file_of(lexicon, "corpora"), written.chart.file])
    result = fit(written, lexicon, **reading, **settings)
    result.grammar.save(output)
    show(result.table)
    if result.sigmas_tried:
        tried = ", ".join(f"{one:g}: {held:.2f}" for one, held in result.sigmas_tried.items())
        say(f"chose sigma {result.sigma:g}; held-out log likelihood at {tried}")
    size = (
        f"{result.grammar.fitted.record[PAIRS]:,} pairs"
        if isinstance(result, PairFit)
        else f"{len(result.corpus):,} words"
    )
    outcome = "converged" if result.converged else "did not converge"
    say(
        f"{constraints(len(result.observed))}, {size}: "
        f"{outcome} in {result.iterations} iterations; "
        f"log likelihood {result.log_likelihood:.3f}, objective {result.objective:.3f}"
    )
