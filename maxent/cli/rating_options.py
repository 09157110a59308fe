"""The options that say how to read ratings."""

import click

from maxent.cli import options
from maxent.ratings.times import MEASURES

group = click.option("--group", metavar="NAME", help="The column of groups, if not 'group'.")
columns = options.together(
    click.option("--rating", metavar="NAME", help="The column of ratings, if not 'rating'."),
    click.option("--participant", metavar="NAME", help="The column that tells participants apart."),
    click.option("--z-score", is_flag=True, help="Standardise each participant's ratings first."),
    click.option(
        "--measure",
        type=click.Choice(MEASURES),
        help="What to predict.  [default: time for a column such as rt, or else rating]",
    ),
    click.option("--correct", metavar="NAME", help="The column that marks right answers."),
    click.option(
        "--items",
        metavar="FILE",
        multiple=True,
        help="A table with the word of each audio file. Repeatable.",
    ),
)
