"""Options of the commands that fit a written grammar: fit, check and compare."""

from __future__ import annotations

import click

from maxent.learning.cross_validation import DEFAULT_FOLDS
from maxent.learning.fitting import Sigma
from maxent.learning.optimise import DEFAULT_SIGMA
from maxent.learning.training import DEFAULT_MU


def _read_sigma(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> Sigma | None:
    if text is None:
        return None
    try:
        return "auto" if text.casefold() == "auto" else float(text)
    except ValueError:
        raise click.BadParameter(f"{text!r} is neither a number nor 'auto'") from None


sigma = click.option(
    "--sigma",
    metavar="NUMBER|auto",
    callback=_read_sigma,
    show_default=f"the grammar's, or {DEFAULT_SIGMA:g}",
    help="The prior's standard deviation; auto chooses it by cross-validation.",
)
mu = click.option(
    "--mu", type=float, show_default=f"the grammar's, or {DEFAULT_MU:g}", help="The prior's mean."
)
folds = click.option(
    "--folds", type=int, default=DEFAULT_FOLDS, help="The number of parts in cross-validation."
)
