"""``maxent variation``: tableaux, variable rules and belief networks."""

from collections.abc import Sequence
from typing import Any

import click

from maxent import variation
from maxent.cli import options
from maxent.cli.messages import say
from maxent.cli.results import show, table_output
from maxent.errors import InputError
from maxent.files.table_options import TableOptions
from maxent.files.text import normalise, protect_inputs
from maxent.variation.choice import NO_PRIOR
from maxent.variation.constraint_files import PRIOR_FORMS, PriorForm
from maxent.variation.grouping import DEFAULT_GROUPING, GROUPINGS, Grouping
from maxent.variation.network_learning import DEFAULT_SMOOTHING, DEFAULT_STARTS
from maxent.variation.queries import DEFAULT_TOKENS

_count_column = click.option(
    "--count-column",
    metavar="COLUMN",
    help="Column of token counts, if it is not named count, n or frequency; or none.",
)
_loading = options.together(
    options.grammar("Add this grammar's constraints, counted on each candidate."),
    click.option(
        "--grouping",
        type=options.choice(GROUPINGS),
        default=DEFAULT_GROUPING,
        help="A tableau is an input's rows until a candidate comes again (auto), each run of "
        "rows (adjacent), or all of them (input).",
    ),
    options.reading,
)
_prior = options.together(
    click.option(
        "--sigma", type=float, help="Standard deviation of the prior. Without it there is none."
    ),
    click.option("--mu", type=float, help="Mean of the prior, if not 0."),
    click.option("--prior", metavar="FILE", help="Table of constraint, mu and sigma."),
    click.option(
        "--prior-form",
        type=options.choice(PRIOR_FORMS),
        help="The program for which a prior file without a header was written.",
    ),
    click.option("--free-sign", is_flag=True, help="Allow negative weights."),
)


def _load(
    path: str,
    grammar: str | None,
    grouping: Grouping,
    reading: TableOptions,
    prior: str | None = None,
    prior_form: PriorForm | None = None,
) -> variation.Tableaux:
    tableaux = variation.load_tableaux(path, grouping=grouping, **reading)
    if grammar is not None:
        tableaux = variation.with_grammar(tableaux, grammar)
    return (
        tableaux if prior is None else variation.with_priors(tableaux, prior, prior_form=prior_form)
    )


def _pairs(texts: Sequence[str]) -> list[tuple[str, str]]:
    parts = [normalise(text).partition("=") for text in texts]
    for name, sign, _ in parts:
        if not sign:
            raise InputError(f"{name!r} has no value; write it as NAME=VALUE")
    return [(name.strip(), value.strip()) for name, _, value in parts]


def _listed(texts: Sequence[str]) -> list[str]:
    return [name.strip() for text in texts for name in normalise(text).split(",")]


def _summary(fit: variation.TableauFit | variation.VariableRule) -> str:
    return (
        f"{fit.observations:,.10g} tokens, {fit.parameters} parameters; log-likelihood "
        f"{fit.log_likelihood:.3f}, AIC {fit.aic:.3f}, BIC {fit.bic:.3f}"
    )


@click.group("variation", cls=options.Group)
def command() -> None:
    """Model variation: tableaux, variable rules, belief networks.

    \b
    Tableaux:         fit, predict, compare
    Variable rules:   rule
    Belief networks:  query, learn, score, simulate
    """


@command.command()
@click.argument("file", metavar="TABLEAUX")
@_loading
@_prior
@table_output
def fit(
    file: str,
    sigma: float | None,
    mu: float | None,
    free_sign: bool,
    output: str | None,
    **loading: Any,
) -> None:
    """Fit weights to tableaux in an OTSoft or maxent.ot file."""
    protect_inputs(output, [file, loading["grammar"], loading["prior"]])
    tableaux = _load(file, **loading)
    result = variation.fit_tableaux(tableaux, sigma=sigma, mu=mu, free_sign=free_sign)
    show(result.table, output)
    say(f"{len(tableaux):,} tableaux, {_summary(result)}")


@command.command()
@click.argument("file", metavar="TABLEAUX")
@click.argument("weights", required=False)
@_loading
@table_output
def predict(file: str, weights: str | None, output: str | None, **loading: Any) -> None:
    """Give each candidate in tableaux its probability.

    WEIGHTS is a table with the columns constraint and weight, such as 'fit' writes.
    """
    protect_inputs(output, [file, weights, loading["grammar"]])
    table = variation.predict_tableaux(_load(file, **loading), weights)
    show(table, output)
    if table["frequency"].any():
        say(f"log-likelihood {table['frequency'] @ table['log_prob']:.3f}")


@command.command()
@click.argument("files", metavar="TABLEAUX...", nargs=-1, required=True)
@click.option(
    "--without",
    metavar="'A + B'",
    multiple=True,
    help="Add the first model less these constraints. Repeat for more models.",
)
@click.option("--folds", type=int, help="Also cross-validate, in this many folds.")
@options.seed
@_loading
@_prior
@table_output
def compare(
    files: tuple[str, ...], without: tuple[str, ...], output: str | None, **settings: Any
) -> None:
    """Compare sets of constraints on the same tableaux.

    With one file and no --without, each constraint is left out in turn.
    """
    loading = {
        key: settings.pop(key) for key in ("grammar", "grouping", "reading", "prior", "prior_form")
    }
    protect_inputs(output, [*files, loading["grammar"], loading["prior"]])
    models = {file: _load(file, **loading) for file in files}
    # Constraints' names hold commas and plus signs, so only a spaced plus parts them.
    sets = [[name.strip() for name in normalise(text).split(" + ")] for text in without]
    show(variation.compare_tableaux(models, without=sets, **settings), output)


@command.command()
@click.argument("tokens")
@click.argument("outcome")
@click.option(
    "--applied", metavar="VALUE", multiple=True, help="The outcome when the rule has applied."
)
@click.option(
    "--factors", metavar="A,B", multiple=True, help="Columns to use.  [default: all the others]"
)
@click.option("--interaction", metavar="A:B", multiple=True, help="Let these factors interact.")
@click.option("--continuous", metavar="A,B", multiple=True, help="Factors that are numbers.")
@click.option("--exclude", metavar="FACTOR=VALUE", multiple=True, help="Leave these tokens out.")
@click.option("--tests", is_flag=True, help="Print each factor's significance, not the weights.")
@click.option("--predict", metavar="FILE", help="Print these tokens' probabilities instead.")
@click.option("--held-out", metavar="FILE", help="Also report these tokens' log-likelihood.")
@_count_column
@options.reading
@click.option("--sigma", default=NO_PRIOR, help="Standard deviation of a prior on log-odds.")
@table_output
def rule(
    tokens: str,
    outcome: str,
    applied: tuple[str, ...],
    factors: tuple[str, ...],
    interaction: tuple[str, ...],
    continuous: tuple[str, ...],
    exclude: tuple[str, ...],
    tests: bool,
    predict: str | None,
    held_out: str | None,
    count_column: str | None,
    sigma: float,
    reading: TableOptions,
    output: str | None,
) -> None:
    """Fit a variable rule's factor weights to tokens.

    TOKENS is a table with a header, and OUTCOME is the column that says what happened.
    """
    if tests and predict:
        raise click.UsageError("--tests and --predict print different tables; choose one")
    protect_inputs(output, [tokens, predict, held_out])
    excluded: dict[str, list[str]] = {}
    for name, value in _pairs(exclude):
        excluded.setdefault(name, []).append(value)
    result = variation.fit_variable_rule(
        tokens,
        normalise(outcome),
        applied=list(map(normalise, applied)),
        factors=_listed(factors),
        interactions=list(map(normalise, interaction)),
        continuous=_listed(continuous),
        exclude=excluded,
        count_column=count_column,
        sigma=sigma,
        **reading,
    )
    others = TableOptions(recode=reading.get("recode"))
    held = (
        None
        if held_out is None
        else result.log_likelihood_of(held_out, count_column=count_column, **others)
    )
    table = result.tests if tests else result.table
    show(result.predict(predict, **others) if predict else table, output)
    say(f"{outcome}: {', '.join(result.applied)} against {', '.join(result.not_applied)}")
    say(_summary(result))
    if not tests:
        for test in result.tests.itertuples():
            say(f"{test.factor}: χ²({test.df}) = {test.chi_square:.2f}, p = {test.p_value:.2g}")
    if held is not None:
        say(f"held-out log-likelihood {held:.3f}")


@command.command()
@click.argument("network")
@click.argument("nodes", metavar="[NODE]...", nargs=-1)
@click.option("--given", metavar="NODE=VALUE", multiple=True, help="Evidence. Repeat for more.")
@table_output
def query(network: str, nodes: tuple[str, ...], given: tuple[str, ...], output: str | None) -> None:
    """Give a belief network's probabilities, given evidence.

    NETWORK is a YAML file or a bundled name. Try: maxent variation query french --given word=ananas
    """
    protect_inputs(output, [network])
    evidence: dict[str, str] = {}
    for name, value in _pairs(given):
        if evidence.setdefault(name, value) != value:
            raise InputError(
                f"impossible evidence: {name} cannot be both {evidence[name]} and {value}; give one"
            )
    show(variation.query_network(network, nodes, given=evidence), output)


@command.command()
@click.argument("network")
@click.argument("tokens")
@options.yaml_output("network")
@click.option("--smoothing", default=DEFAULT_SMOOTHING, help="Added to every count.")
@click.option("--starts", default=DEFAULT_STARTS, help="Runs of EM, of which the best is kept.")
@_count_column
@options.reading
@options.seed
def learn(network: str, tokens: str, output: str, reading: TableOptions, **settings: Any) -> None:
    """Learn a belief network's tables from tokens.

    TOKENS has a column for each node that is not hidden. A blank cell is a missing value.
    """
    protect_inputs(output, [network, tokens])
    result = variation.learn_network(network, tokens, **reading, **settings)
    result.network.save(output)
    steps = f", after {result.steps:,} steps of EM" if result.steps else ""
    say(f"{result.observations:,.10g} tokens; log-likelihood {result.log_likelihood:.3f}{steps}")


@command.command()
@click.argument("network")
@click.argument("tokens")
@click.argument("node")
@_count_column
@options.reading
@table_output
def score(
    network: str,
    tokens: str,
    node: str,
    count_column: str | None,
    reading: TableOptions,
    output: str | None,
) -> None:
    """Predict one node of a belief network for each token."""
    protect_inputs(output, [network, tokens])
    result = variation.predict_network(network, tokens, node, count_column=count_column, **reading)
    show(result.table, output)
    if result.observations:
        say(f"log-likelihood of {node} {result.log_likelihood:.3f}")


@command.command()
@click.argument("network")
@click.option("-n", default=DEFAULT_TOKENS, help="Number of tokens.")
@options.seed
@table_output
def simulate(network: str, n: int, seed: int, output: str | None) -> None:
    """Draw tokens from a belief network."""
    protect_inputs(output, [network])
    show(variation.simulate_network(network, n, seed=seed), output)
