"""Score words under every setting of the parameters that a model's name leaves open."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import product
from typing import cast

import numpy as np

from maxent.arrays import Floats
from maxent.errors import InputError
from maxent.inputs import Language
from maxent.models.acceptability import Acceptability, accepted
from maxent.models.gnm import Gnm
from maxent.models.names import TERMS, ModelName, parse_model
from maxent.models.training import train
from maxent.models.wordlikeness import Mixture
from maxent.reading.corpus import Corpus

DECAYS = (0.5, 0.75, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 5.75, 6.5, 7.5, 9, 11, 13, 16)
INDELS = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.25, 1.5)
MIXES = np.arange(21) / 20
# In units of the range of the words' penalties, from the lowest.
_MIDPOINTS = np.linspace(-0.5, 1.5, 161)
_SLOPES = np.geomspace(1, 128, 57)
_SHAPE_STEPS = 12

# Batches of settings as they are added to the name, and their scores, shaped (settings, words).
Variants = Iterator[tuple[list[str], Floats]]


def variants(name: ModelName, language: Language, words: Corpus) -> Variants:
    search, parameters = _SEARCHES.get(name.base, (None, ()))
    if search is None or all(parameter in name for parameter in parameters):
        raise InputError(f"{name.text} has nothing to fit; choose from {', '.join(_SEARCHES)}")
    return search(name, language, words)


def _acceptabilities(name: ModelName, language: Language, words: Corpus) -> Variants:
    """Try the lexicon's constants, then curves from nearly straight to nearly a step."""
    model = cast("Acceptability", train(name, language))
    penalties = model.grammar.penalties(words)
    yield [""], model.score(words)[None]
    low, span = penalties.min(), np.ptp(penalties) or 1.0
    midpoints = _settings(name, "midpoint", model.midpoint, low + span * _MIDPOINTS)
    for text, slope in _settings(name, "slope", model.slope, _SLOPES / span).items():
        scores = accepted(penalties, np.array([*midpoints.values()])[:, None], slope)
        yield [midpoint + text for midpoint in midpoints], scores


def _settings(name: ModelName, parameter: str, own: float, tried: Floats) -> dict[str, float]:
    """Give each value with what it adds to the name, or the one that the name fixes."""
    if parameter in name:
        return {"": own}
    return {f":{parameter}={value:.4g}": float(f"{value:.4g}") for value in tried.tolist()}


def _mixtures(name: ModelName, language: Language, words: Corpus) -> Variants:
    for term in [""] if "term" in name else [f":term={term}" for term in TERMS]:
        mixture = cast("Mixture", train(parse_model(name.text + term), language))
        mixes = _settings(name, "mix", mixture.mix, MIXES)
        yield [term + mix for mix in mixes], mixture.mixed(words, list(mixes.values()))


def _gnms(name: ModelName, language: Language, corpus: Corpus) -> Variants:
    gnm, words = cast("Gnm", train(name, language)), corpus.segments
    shapes, coefficients = _shapes(gnm, name)
    decays = np.array([gnm.parameters.decay] if "decay" in name else DECAYS)
    indels = [gnm.parameters.indel] if "indel" in name else INDELS
    # Single precision halves the time, and moves no correlation in its first five decimals.
    least, sums = gnm.exemplars.sums(
        words, gnm.exemplars.powers, decays, np.array(indels, np.float32), itself=gnm.itself
    )
    for (i, indel), (j, decay) in product(enumerate(indels), enumerate(decays.tolist())):
        settings = (("decay", decay), ("indel", indel))
        stem = "".join(f":{key}={value:g}" for key, value in settings if key not in name)
        scores = gnm.scaled(coefficients @ sums[:, i, j].T, decay * least[:, i])
        yield [stem + shape for shape in shapes], scores


def _shapes(gnm: Gnm, name: ModelName) -> tuple[list[str], Floats]:
    """List parabolas that are positive at all the lexicon's frequencies, the flat one first.

    With t running from 0 to 1 over the lexicon's f, each is u·(1 − t)² + v·2t(1 − t) + w·t²,
    for positive u, v and w whose mean is 1.
    """
    low, high = gnm.exemplars.f_range
    given = [gnm.parameters.a, gnm.parameters.b, gnm.parameters.c]
    if high - low < 0.01 or any(coefficient in name for coefficient in "abc"):
        return [""], np.array([given])
    basis = np.array([[1, -2 * high, high**2], [-2, 2 * (low + high), -2 * low * high]])
    basis = np.vstack([basis, [1, -2 * low, low**2]]) / (high - low) ** 2
    shares = [
        (u, v, _SHAPE_STEPS - u - v)
        for u in range(1, _SHAPE_STEPS)
        for v in range(1, _SHAPE_STEPS - u)
    ]
    curved = np.array([one for one in shares if len(set(one)) > 1]) @ basis * 3 / _SHAPE_STEPS
    curved = curved.round(6) + 0.0
    names = [f":a={a:.12g}:b={b:.12g}:c={c:.12g}" for a, b, c in curved.tolist()]
    return ["", *names], np.vstack([given, curved])


_SEARCHES: dict[str, tuple[Callable[[ModelName, Language, Corpus], Variants], tuple[str, ...]]] = {
    "gnm": (_gnms, ("decay", "indel", "a", "b", "c")),
    "wordlikeness": (_mixtures, ("term", "mix")),
    "acceptability": (_acceptabilities, ("midpoint", "slope")),
}
