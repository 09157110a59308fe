"""The options that say how to read ratings."""

import click

from maxent.cli import options

group = click.option("--group", metavar="NAME", help="The column of groups, if not 'group'.")
columns = options.together(
    click.option("--rating", metavar="NAME", help="The column of ratings, if not 'rating'."),
    click.option("--participant", metavar="NAME", help="The column that tells participants apart."),
    click.option("--z-score", is_flag=True, help="Standardise each participant's ratings first."),
)
