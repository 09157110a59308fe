import click

from maxent.cli import fit_options, grammar_options, options
from maxent.cli.messages import say
from maxent.cli.results import show
from maxent.files.text import protect_inputs
from maxent.grammar.lengths import Length
from maxent.grammar.reading import load_grammar
from maxent.learning.fitting import Sigma, fit
from maxent.learning.optimise import MAX_ITERATIONS
from maxent.phonology.word_lists import Counts, load_lexicon


@click.command("fit")
@click.argument("grammar")
@click.argument("lexicon")
@options.grammar_output
@fit_options.sigma
@fit_options.mu
@grammar_options.length
@click.option(
    "--max-length",
    type=int,
    show_default="the longest word's",
    help="The longest string in the joint model's Z.",
)
@grammar_options.counts
@options.skip_unknown
@click.option("--max-iterations", type=click.IntRange(1), default=MAX_ITERATIONS)
@fit_options.folds
@options.seed
def command(
    grammar: str,
    lexicon: str,
    output: str,
    sigma: Sigma | None,
    mu: float | None,
    length: Length,
    max_length: int | None,
    counts: Counts,
    skip_unknown: bool,
    max_iterations: int,
    folds: int,
    seed: int,
) -> None:
    """Fit the weights of a GRAMMAR to a LEXICON.

    The output may be the grammar's own file: its comments and order are kept.
    """
    written = load_grammar(grammar)
    protect_inputs(output, [options.file_of(lexicon, "corpora"), written.chart.file])
    result = fit(
        written,
        load_lexicon(lexicon),
        sigma=sigma,
        mu=mu,
        length=length,
        max_length=max_length,
        counts=counts,
        skip_unknown=skip_unknown,
        max_iterations=max_iterations,
        folds=folds,
        seed=seed,
    )
    result.grammar.save(output)
    show(result.columns())
    if result.sigmas_tried:
        tried = ", ".join(f"{one:g}: {held:.2f}" for one, held in result.sigmas_tried.items())
        say(f"chose sigma {result.sigma:g}; held-out log likelihood at {tried}")
    outcome = "converged" if result.converged else "did not converge"
    say(
        f"{len(result.observed)} constraints, {result.grammar.fitted.record['words']:,} words: "
        f"{outcome} in {result.iterations} iterations; "
        f"log likelihood {result.log_likelihood:.3f}, objective {result.objective:.3f}"
    )
