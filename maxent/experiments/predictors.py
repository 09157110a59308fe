"""Score rated words with everything that is to be judged, on the same items."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import PurePath

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.errors import InputError, Location, RowErrors
from maxent.experiments.evaluation import (
    DEFAULT_CONFIDENCE,
    DEFAULT_RESAMPLES,
    DEFAULT_SEED,
    MEAN,
    MIN_ITEMS,
    Evaluation,
    Study,
)
from maxent.experiments.ratings import Ratings, load_ratings
from maxent.files.text import StrPath
from maxent.grammar.model import Grammar
from maxent.grammar.reading import DEFAULT_GRAMMAR, load_grammar
from maxent.grammar.scoring import parse_words

logger = logging.getLogger(__name__)

Grammars = Grammar | StrPath | Sequence[Grammar | StrPath] | Mapping[str, Grammar | StrPath]


def evaluate(
    ratings: Ratings | StrPath | Iterable[Ratings | StrPath],
    grammars: Grammars | None = None,
    *,
    columns: Sequence[str] = (),
    resamples: int = DEFAULT_RESAMPLES,
    confidence: float = DEFAULT_CONFIDENCE,
    seed: int = DEFAULT_SEED,
    skip_unknown: bool = False,
) -> Evaluation:
    """Compare scores with the ratings of one or more studies.

    A grammar's score is its negated penalty; pass a mapping to name the grammars. ``columns`` are
    scores already in the ratings' tables, taken as they stand. The default grammar is ``english``,
    unless only columns are given; ``grammars=()`` means none. With ``skip_unknown``, a word that
    any model cannot score is left out for all of them.
    """
    listed = [ratings] if isinstance(ratings, Ratings | str | PathLike) else ratings
    loaded = [one if isinstance(one, Ratings) else load_ratings(one) for one in listed]
    columns = [columns] if isinstance(columns, str) else list(dict.fromkeys(columns))
    if grammars is None:
        grammars = () if columns else DEFAULT_GRAMMAR
    named = _named(grammars, taken=columns)
    if not loaded or not (named or columns):
        raise InputError("give ratings, and a grammar, model or column to compare them with")
    names = _distinct(
        [(one.name, one.table.name) for one in loaded], taken=[MEAN] if loaded[1:] else []
    )
    studies = []
    for name, rated in zip(names, loaded, strict=True):
        scores = {key: _negated_penalties(one, rated, skip_unknown) for key, one in named.items()}
        scores |= {column: rated.column(column) for column in columns}
        items = _scored_by_all(rated, scores, skip_unknown)
        studies.append(Study(name, rated, scores, items, frozenset(named)))
    return Evaluation(tuple(studies), resamples, confidence, seed)


def _distinct(names: Sequence[tuple[str, str | None]], taken: Iterable[str]) -> list[str]:
    """Take each short name, or where two clash their paths, and number any that still do."""
    used = set(taken)
    copies = Counter([*used, *(short for short, _ in names)])
    chosen = []
    for short, path in names:
        name = stem = path if path and copies[short] > 1 else short
        number = 1
        while name in used:
            number += 1
            name = f"{stem} ({number})"
        used.add(name)
        chosen.append(name)
    return chosen


def _named(grammars: Grammars, taken: Iterable[str]) -> dict[str, Grammar]:
    names: list[tuple[str, str | None]]
    if isinstance(grammars, Mapping):
        listed, names = list(grammars.values()), [(name, None) for name in grammars]
    else:
        listed = [grammars] if isinstance(grammars, Grammar | str | PathLike) else list(grammars)
        names = [
            ("grammar", None) if isinstance(one, Grammar) else (PurePath(one).stem, str(one))
            for one in listed
        ]
    loaded = [one if isinstance(one, Grammar) else load_grammar(one) for one in listed]
    return dict(zip(_distinct(names, taken), loaded, strict=True))


def _negated_penalties(grammar: Grammar, ratings: Ratings, skip_unknown: bool) -> Floats:
    parsed = parse_words(grammar, ratings, skip_unknown=skip_unknown)
    return 0.0 - np.asarray(parsed.in_rows(parsed.penalties), dtype=np.float64)


def _scored_by_all(ratings: Ratings, scores: Mapping[str, Floats], skip_unknown: bool) -> Ints:
    unscored = [
        InputError(f"{name} has no score for {ratings.words[row]!r}", ratings.table.location(row))
        for name, values in scores.items()
        for row in np.flatnonzero(~np.isfinite(values)).tolist()
    ]
    if unscored and not skip_unknown:
        raise RowErrors(unscored, "Fill them in, or carry on without them with --skip-unknown")
    items = np.flatnonzero(np.isfinite(list(scores.values())).all(axis=0))
    if unscored:
        logger.warning(
            "%s: %d of %d items lack a score, and are left out for every model",
            *(ratings.name, len(ratings) - len(items), len(ratings)),
        )
    if len(items) < MIN_ITEMS:
        raise InputError(
            f"a correlation needs {MIN_ITEMS} or more different words with a rating and a score",
            Location(ratings.table.name),
        )
    return items
