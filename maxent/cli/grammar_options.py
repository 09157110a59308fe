"""Options that choose a grammar, and say how a lexicon's words count for it."""

from functools import partial

import click

from maxent.cli import options
from maxent.grammar.reading import DEFAULT_GRAMMAR
from maxent.reading.word_lists import COUNTS, DEFAULT_COUNTS

grammar = options.grammar("A grammar file or a bundled name.", default=DEFAULT_GRAMMAR)
counts_option = partial(
    click.option,
    "--counts",
    type=options.choice(COUNTS),
    help="Weigh words as the file does, once each, by frequency, or by ln(1 + frequency).",
)
counts = counts_option(default=DEFAULT_COUNTS)
stratum = click.option(
    "--stratum", metavar="NAME", help="The stratum of all the words, if the grammar has strata."
)
