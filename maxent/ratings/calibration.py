"""Fit gnm's parameters, or the wordlikeness mix, to ratings, and test the fit on other ratings.

Every combination on a grid is tried, and the one with the highest mean Pearson r over the training
studies wins; of equals, the first. Several studies are left out one at a time. A single study is
cut into folds, and each fold's ratings are predicted by a line fitted to the rest.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import cast

import numpy as np
import pandas as pd

from maxent.arrays import Floats, Ints, numbered
from maxent.errors import InputError, Location
from maxent.files.text import StrPath
from maxent.grammar.model import Grammar
from maxent.grammar.scoring import Parsed
from maxent.models.gnm import Gnm
from maxent.models.names import TERMS, ModelName, parse_model
from maxent.models.scoring import Scorer, segments_of
from maxent.models.wordlikeness import wordlikeness
from maxent.phonology.features import FeatureChart
from maxent.phonology.word_lists import WordList
from maxent.phonology.words import Words
from maxent.ratings.correlation import unit_length, varies
from maxent.ratings.evaluation import MEAN
from maxent.ratings.studies import Ratings, Studies, as_studies
from maxent.seeds import DEFAULT_SEED, generator

DEFAULT_MODEL = "gnm"
DEFAULT_FOLDS = 10
MIN_ITEMS = 10  # Arbitrary: with fewer, a fold's training set is too small to choose from.
DECAYS = (0.5, 0.75, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 5.75, 6.5, 7.5, 9, 11, 13, 16)
INDELS = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.25, 1.5)
MIXES = tuple(step / 20 for step in range(21))
_SHAPE_STEPS = 12

# Settings as they are added to a name, and the scores they give, shaped (settings, items).
Candidates = Iterator[tuple[list[str], Floats]]
Choice = tuple[str, Floats]


@dataclass(frozen=True, eq=False)
class Calibration:
    """``model`` names the fit to all the ratings: use it on new words, and never judge it on those.

    ``table`` has each study's ``r`` when fitted without it, its ``r_unfitted`` with the model as
    named, and the model ``fitted`` to the other studies. Several studies end in their mean.
    """

    model: str
    table: pd.DataFrame = field(repr=False)

    @property
    def r(self) -> float:
        """The figure to report."""
        return float(self.table.r.iloc[-1])

    @property
    def r_unfitted(self) -> float:
        return float(self.table.r_unfitted.iloc[-1])


def calibrate(
    ratings: Studies,
    *,
    model: str = DEFAULT_MODEL,
    grammar: Grammar | StrPath | None = None,
    lexicon: WordList | StrPath | None = None,
    features: FeatureChart | StrPath | None = None,
    folds: int = DEFAULT_FOLDS,
    seed: int = DEFAULT_SEED,
    skip_unknown: bool = False,
) -> Calibration:
    """Fit the parameters that ``model`` leaves out of its name: ``gnm:indel=0.7`` keeps that one.

    Those of ``wordlikeness`` are its term and mix. ``folds`` and ``seed`` apply to a single study.
    """
    name = parse_model(model)
    if name.base not in ("gnm", "wordlikeness") or ("mix" in name and "term" in name):
        raise InputError(f"{model} has nothing to fit; choose gnm or wordlikeness")
    if folds < 2:
        raise InputError("cross-validation needs 2 folds or more")
    studies = as_studies(ratings)
    if not studies:
        raise InputError("give the ratings to fit to")
    scorer = Scorer(
        grammar=grammar, models=model, lexicon=lexicon, features=features, skip_unknown=skip_unknown
    )
    parsed = [scorer.read(study) for study in studies]
    rated = [_rated(study, one) for study, one in zip(studies, parsed, strict=True)]
    _check_apart(studies, parsed)
    candidates = _candidates(scorer, name, parsed)
    if len(studies) > 1:
        overall, tests = _across_studies(candidates, rated)
    else:
        overall, tests = _across_folds(candidates, rated[0], _folds(parsed[0].words, folds, seed))
    rows = []
    for study, one, people, (settings, scores) in zip(studies, parsed, rated, tests, strict=True):
        both = np.array([scores, *scorer.values(one).values()])
        r, unfitted = _correlations(both, people).tolist()
        fitted = model + settings if len(studies) > 1 else None
        rows.append((study.name, len(people), r, unfitted, fitted))
    table = pd.DataFrame(rows, columns=["study", "items", "r", "r_unfitted", "fitted"])
    if len(rows) > 1:
        table.loc[len(rows)] = [
            MEAN,
            table["items"].sum(),
            table.r.mean(),
            table.r_unfitted.mean(),
            None,
        ]
    return Calibration(model + overall, table)


def _across_studies(candidates: Candidates, rated: Sequence[Floats]) -> tuple[str, list[Choice]]:
    """Give the settings for all the studies, and for each study the choice made without it."""
    people = np.concatenate(rated)
    items = np.split(np.arange(len(people)), np.cumsum([len(one) for one in rated])[:-1])
    trainings = [items[:index] + items[index + 1 :] for index in range(len(items))]
    *chosen, (overall, _) = _best(candidates, people, [*trainings, items])
    return overall, [(text, scores[own]) for (text, scores), own in zip(chosen, items, strict=True)]


def _across_folds(
    candidates: Candidates, people: Floats, fold_of: Ints
) -> tuple[str, list[Choice]]:
    """Give the settings for the whole study, and each rating as the other folds predict it."""
    trainings = [np.flatnonzero(fold_of != fold) for fold in range(fold_of.max() + 1)]
    everything = np.arange(len(people))
    *chosen, (overall, _) = _best(candidates, people, [[one] for one in (*trainings, everything)])
    lines = [_line(scores, people, one) for (_, scores), one in zip(chosen, trainings, strict=True)]
    return overall, [("", np.array(lines)[fold_of, everything])]


def _rated(study: Ratings, parsed: Parsed) -> Floats:
    ratings = study.ratings[parsed.rows]
    if len(set(parsed.words.tuples())) < MIN_ITEMS or not varies(ratings):
        raise InputError(
            f"a study needs {MIN_ITEMS} or more words, with ratings that differ",
            Location(study.table.name),
        )
    return ratings


def _check_apart(studies: Sequence[Ratings], parsed: Sequence[Parsed]) -> None:
    """Studies may share words, but one given twice would be tested on its own ratings."""
    seen = set()
    for study, one in zip(studies, parsed, strict=True):
        rows = frozenset(zip(one.words.tuples(), study.ratings[one.rows].tolist(), strict=True))
        if rows in seen:
            raise InputError("this study is given twice; give it once", Location(study.table.name))
        seen.add(rows)


def _folds(words: Words, folds: int, seed: int) -> Ints:
    """Deal the words into folds, keeping together those that are one word spelled two ways."""
    word_of = numbered(words.tuples())
    return generator(seed).permutation(int(word_of.max()) + 1)[word_of] % folds


def _candidates(scorer: Scorer, name: ModelName, parsed: Sequence[Parsed]) -> Candidates:
    words = Words.of(word for one in parsed for word in segments_of(one).tuples())
    if name.base == "gnm":
        return _gnm_candidates(cast("Gnm", scorer.model(name.text)), name, words)
    penalties = np.concatenate([one.penalties for one in parsed])
    mixes = {"": name.number("mix", 0)} if "mix" in name else {f":mix={m:g}": m for m in MIXES}
    batches = []
    for term in [""] if "term" in name else [f":term={term}" for term in TERMS]:
        near = np.asarray(scorer.model(name.text + term).score(words))
        scores = np.array([wordlikeness(penalties, near, mix) for mix in mixes.values()])
        batches.append(([term + mix for mix in mixes], scores))
    return iter(batches)


def _gnm_candidates(gnm: Gnm, name: ModelName, words: Words) -> Candidates:
    shapes, coefficients = _shapes(gnm, name)
    decays = np.array([gnm.parameters.decay] if "decay" in name else DECAYS)
    for indel in [gnm.parameters.indel] if "indel" in name else INDELS:
        exemplars = gnm.exemplars
        least, sums = exemplars.sums(words, exemplars.powers, decays, indel, itself=gnm.itself)
        for decay, by_power in zip(decays.tolist(), sums, strict=True):
            settings = (("decay", decay), ("indel", indel))
            stem = "".join(f":{key}={value:g}" for key, value in settings if key not in name)
            scores = gnm.scaled(coefficients @ by_power, decay * least)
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


def _best(
    candidates: Candidates, people: Floats, trainings: Sequence[Sequence[Ints]]
) -> list[Choice]:
    """For each list of training studies, give the best settings and their scores of all items."""
    highest = [-np.inf] * len(trainings)
    best = [("", np.zeros(len(people)))] * len(trainings)
    for settings, scores in candidates:
        for index, studies in enumerate(trainings):
            r = np.mean([_correlations(scores[:, own], people[own]) for own in studies], axis=0)
            if r.max() > highest[index]:
                highest[index], best[index] = r.max(), (settings[r.argmax()], scores[r.argmax()])
    return best


def _correlations(scores: Floats, people: Floats) -> Floats:
    return unit_length(scores) @ unit_length(people)


def _line(scores: Floats, people: Floats, training: Ints) -> Floats:
    """Predict every rating by the least-squares line through the training items."""
    spread = np.ptp(scores[training])
    x = (scores - scores[training].mean()) / (spread or 1.0)
    slope = x[training] @ people[training] / (x[training] @ x[training]) if spread else 0.0
    predicted: Floats = people[training].mean() + slope * x
    return predicted
