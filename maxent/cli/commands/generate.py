from typing import Any

import click

from maxent.cli import stimulus_options
from maxent.cli.results import show, table_output
from maxent.designs.defaults import DEFAULT_TEMPERATURE, DEFAULT_WORDS
from maxent.files.text import protect_inputs


@click.command("generate")
@click.option("-n", default=DEFAULT_WORDS, help="How many words.")
@stimulus_options.size
@stimulus_options.shared
@click.option(
    "--temperature",
    default=DEFAULT_TEMPERATURE,
    help="Divide the weights by this: below 1 gives better words, above 1 worse.",
)
@click.option("--best", is_flag=True, help="List the words of lowest penalty; do not sample.")
@click.option("--independent", is_flag=True, help="Plain draws, with repeats and real words.")
@click.option("-m", "--model", metavar="NAME", help="Sample from unigram, bigram or trigram.")
@table_output
def command(n: int, output: str | None, **given: Any) -> None:
    """Draw distinct nonce words from a grammar, with spellings.

    For example: maxent generate -n 10 --syllables 2 --template "{S} C []*" --ipa

    In a --template, C and V are the consonants and vowels. --satisfies needs no weights. -m samples
    the lexicon's n-grams, with no smoothing unless you name one (trigram:kn), and by default no
    longer than 99% of its words. More than 20,000 words are spelled only with --spelling. If few
    words can be spelled, some cells are empty, with a warning. If too few words exist, the
    condition to blame is named.
    """
    from maxent.designs.generation import generate

    protect_inputs(output, stimulus_options.load(given))
    show(generate(n, **given), output)
