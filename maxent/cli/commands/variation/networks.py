"""``maxent variation query``, ``learn``, ``score`` and ``simulate``."""

from typing import Any

import click

from maxent import variation
from maxent.cli import options
from maxent.cli.commands.variation.shared import count_column_option, pairs
from maxent.cli.messages import say
from maxent.cli.results import show, table_output
from maxent.errors import InputError
from maxent.files.text import protect_inputs
from maxent.reading.options import TableOptions
from maxent.variation.network_learning import DEFAULT_SMOOTHING, DEFAULT_STARTS
from maxent.variation.queries import DEFAULT_TOKENS


@click.command()
@click.argument("network")
@click.argument("nodes", metavar="[NODE]...", nargs=-1)
@click.option("--given", metavar="NODE=VALUE", multiple=True, help="Evidence. Repeat for more.")
@table_output
def query(network: str, nodes: tuple[str, ...], given: tuple[str, ...], output: str | None) -> None:
    """Give a belief network's probabilities, given evidence.

    NETWORK is a YAML file or a bundled name. Try: maxent variation query french --given word=ananas

    A node's probabilities nest by its parents, in order, down to lists that sum to 1 (within
    0.0015). A list given early holds for all later parents. Omit them to learn them. A node may
    have a note and 'hidden: true'. Queries are exact.
    """
    protect_inputs(output, [network])
    evidence: dict[str, str] = {}
    for name, value in pairs(given):
        if evidence.setdefault(name, value) != value:
            raise InputError(
                f"impossible evidence: {name} cannot be both {evidence[name]} and {value}; give one"
            )
    show(variation.query_network(network, nodes, given=evidence), output)


@click.command()
@click.argument("network")
@click.argument("tokens")
@options.yaml_output("network")
@click.option("--smoothing", default=DEFAULT_SMOOTHING, help="Added to every count.")
@click.option("--starts", default=DEFAULT_STARTS, help="Runs of EM, of which the best is kept.")
@count_column_option
@options.reading
@options.seed
def learn(network: str, tokens: str, output: str, reading: TableOptions, **settings: Any) -> None:
    """Learn a belief network's tables from tokens.

    TOKENS has a column for each node that is not hidden. A blank cell is a missing value.

    With hidden nodes or blank cells, taken as missing at random, the best of several runs of EM is
    kept; then trust the predictions, not the tables. Notes are saved, but not comments.
    """
    protect_inputs(output, [network, tokens])
    result = variation.learn_network(network, tokens, **reading, **settings)
    result.network.save(output)
    steps = f", after {result.steps:,} steps of EM" if result.steps else ""
    say(f"{result.observations:,.10g} tokens; log-likelihood {result.log_likelihood:.3f}{steps}")


@click.command()
@click.argument("network")
@click.argument("tokens")
@click.argument("node")
@count_column_option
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


@click.command()
@click.argument("network")
@click.option("-n", default=DEFAULT_TOKENS, help="Number of tokens.")
@options.seed
@table_output
def simulate(network: str, n: int, seed: int, output: str | None) -> None:
    """Draw tokens from a belief network."""
    protect_inputs(output, [network])
    show(variation.simulate_network(network, n, seed=seed), output)
