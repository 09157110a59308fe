"""Learn a noisy grammar from tableaux, and say what it could not learn."""

from __future__ import annotations

import logging
from dataclasses import dataclass
from itertools import compress

import numpy as np

from maxent.arrays import Bools, Floats, Ints
from maxent.errors import InputError, Option, first_few
from maxent.seeds import generator
from maxent.variation.gradual import Learned, learn
from maxent.variation.noisy import Contest, Noise, TableauModel
from maxent.variation.parses import Parses
from maxent.variation.tableaux import Tableaux

logger = logging.getLogger(__name__)

_NAMED = 5


@dataclass(frozen=True)
class Learning:
    noise: Noise
    steps: int
    seed: int


def signs(tableaux: Tableaux, free_sign: bool) -> Bools:
    """Mark the weights that may be negative."""
    return np.array([free_sign or c.free_sign for c in tableaux.constraints], bool)


def learn_noisy(
    tableaux: Tableaux, model: TableauModel, free_sign: bool, learning: Learning, label: str = ""
) -> Learned:
    """``label`` begins each warning, to tell one model's from another's."""
    if fixed := [c.name for c in tableaux.constraints if c.fixed]:
        raise InputError(
            f"{fixed[0]!r} has a fixed maxent weight, which means nothing in {model}; "
            "remove 'fixed' from the grammar"
        )
    contest = Contest(tableaux.choices, model, signs(tableaux, free_sign))
    learned = learn(contest, learning.noise, learning.steps, generator(learning.seed))
    if learned.moving.any():
        logger.warning(
            "%sthe learner has not converged: the data still push %s one way. If raising %s does "
            "not help, it cannot match these frequencies with these constraints",
            label,
            ", ".join(compress(tableaux.names, learned.moving)),
            Option("steps"),
        )
    warn_of_losers(tableaux, learned.probabilities, learning.noise, label)
    return learned


def predict_held_out(
    tableaux: Tableaux,
    fold: Ints,
    model: TableauModel,
    free_sign: bool,
    learning: Learning,
    label: str,
) -> Floats:
    """Give each candidate its probability under a grammar learned from the other folds."""
    choices, free, noise = tableaux.choices, signs(tableaux, free_sign), learning.noise
    probabilities, moving, rng = np.empty(len(fold)), 0, generator(learning.seed)
    for number in np.unique(fold):
        taught, held = (
            Contest(choices.take(r), model, free) for r in (fold != number, fold == number)
        )
        learned = learn(taught, noise, learning.steps, rng)
        moving += bool(learned.moving.any())
        probabilities[fold == number] = held.probabilities(learned.values, noise, rng)
    if moving:
        logger.warning("%s: the learner has not converged in %d of the folds", label, moving)
    warn_of_losers(tableaux, probabilities, noise, f"{label}, held out: ")
    return probabilities


def warn_of_losers(tableaux: Tableaux, probabilities: Floats, noise: Noise, label: str) -> None:
    never = Parses.of(tableaux).summed(probabilities) == 0
    rows = np.flatnonzero(never & (tableaux.choices.frequencies > 0)).tolist()
    names = list(dict.fromkeys(f"{tableaux.inputs[r]} → {tableaux.candidates[r]}" for r in rows))
    if names:
        logger.warning(
            "%sattested candidates never won in %s evaluations: %s. The log-likelihood gives each "
            "half a win, and may truly be much lower",
            label,
            f"{noise.samples:,}",
            first_few(names, _NAMED, ", "),
        )
