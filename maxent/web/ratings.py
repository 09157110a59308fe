"""The Ratings job: people's ratings against the grammar's scores and the rival models'."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from pathlib import PurePath

from maxent.ratings.predictors import evaluate
from maxent.ratings.reading import Contents, as_studies
from maxent.ratings.studies import RatingOptions, Ratings
from maxent.web.fields import Reply
from maxent.web.files import Source
from maxent.web.tables import listed
from maxent.web.tasks import Task


def _options(source: Source) -> RatingOptions:
    return {
        **source.options,
        "rating": source.rating or None,
        "group": source.group or None,
        "participant": source.participant or None,
        "z_score": False,
        "measure": None,
        "correct": None,
        "items": None,
    }


def studies_in(sources: Sequence[Source]) -> list[Ratings]:
    """Read files that have the same options together, as one command would."""
    return [
        study
        for options, alike in groupby(sources, _options)
        for study in as_studies(
            [Contents(one.file.name, one.file.data) for one in alike], **options
        )
    ]


def compare(task: Task) -> Reply:
    inputs, models = task.inputs, [name for name in task.fields.texts("models") if name]
    found = evaluate(
        studies_in(task.studies),
        {f"{PurePath(inputs.name).stem} grammar": inputs.grammar},
        models=models,
        lexicon=inputs.lexicon if models else None,
        skip_unknown=inputs.skip_unknown,
    )
    return {
        "models": found.models,
        "negated": sorted(found.studies[0].negated),
        "confidence": found.confidence,
        "correlations": listed(found.correlations),
        "paired": listed(found.paired),
        "scores": listed(found.scores),
    }
