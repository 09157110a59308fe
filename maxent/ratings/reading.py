"""Read studies: from a file each, or from a file for each participant."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias, Unpack

import pandas as pd

from maxent.errors import InputError, Option, first_few
from maxent.files.text import StrPath, read_bytes
from maxent.ratings.exports import files_in, has_one_participant, is_export, joined
from maxent.ratings.studies import RATING_NAMES, Ratings, ratings_of
from maxent.reading.detection import detect_layout, given_plan
from maxent.reading.headings import SOUND_NAMES, WORD_NAMES
from maxent.reading.options import TableOptions
from maxent.reading.word_lists import read_words

logger = logging.getLogger(__name__)


class Contents(NamedTuple):
    """A file that has been read already."""

    name: str
    data: bytes


StudyLike: TypeAlias = Ratings | pd.DataFrame | StrPath | Contents
Studies: TypeAlias = StudyLike | Iterable[StudyLike]


class RatingOptions(TableOptions, total=False):
    """The options of `load_ratings`."""

    rating: str | None
    group: str | None
    participant: str | None
    z_score: bool


def load_ratings(
    path: StrPath | Iterable[StrPath],
    *,
    rating: str | None = None,
    group: str | None = None,
    participant: str | None = None,
    z_score: bool = False,
    **options: Unpack[TableOptions],
) -> Ratings:
    """Read one study's ratings.

    Read one study: a table with ``word``, ``rating`` and perhaps ``group`` and ``participant``.

    The options of those names choose other columns. Without a header, the first three are in that
    order. A folder or several paths are read as a file for each participant, such as PsychoPy and
    jsPsych save. Rows with the same word are trials, and are averaged; with ``z_score``, after each
    participant's ratings are standardised. Rows with no rating are counted in a warning.
    """
    given = [path] if isinstance(path, str | os.PathLike) else path
    paths = [one for path in given for one in (files_in(path) if Path(path).is_dir() else [path])]
    files = [(str(file), read_bytes(file)) for file in paths]
    return parse_ratings(
        files, rating=rating, group=group, participant=participant, z_score=z_score, **options
    )


def parse_ratings(
    files: Sequence[tuple[str, bytes]],
    *,
    rating: str | None = None,
    group: str | None = None,
    participant: str | None = None,
    z_score: bool = False,
    **options: Unpack[TableOptions],
) -> Ratings:
    """Do what `load_ratings` does, given each file's name and contents."""
    keys = [rating] if rating and not rating.isdecimal() else RATING_NAMES
    path = files[0][0] if len(files) == 1 else _shared_folder(name for name, _ in files)
    plan = given_plan(options)
    if len(files) == 1 and not is_export(files[0][1]):
        table, plan = detect_layout(files[0][1], path, plan, keys)
    else:
        table = joined(files, path, (*keys, *WORD_NAMES, *SOUND_NAMES), plan.sheet)
    rows = read_words(table, plan, options, variants=False, unnamed=("rating", "group"), quiet=True)
    name = "ratings" if path in ("-", "") else Path(path).stem
    study = ratings_of(
        rows, name, rating=rating, group=group, participant=participant, z_score=z_score
    )
    if len(files) > 1:
        _report_files(study, [name for name, _ in files])
    return study


def _shared_folder(paths: Iterable[str]) -> str:
    try:
        return os.path.commonpath([Path(path).parent for path in paths])
    except ValueError:  # There are none, or they have different roots.
        return ""


def _report_files(study: Ratings, paths: Sequence[str]) -> None:
    table, people = study.trials.table, study.participant_of
    owners = people.tolist() if people is not None else range(len(table))
    found = dict.fromkeys((table.location(row).file, one) for row, one in enumerate(owners))
    count, used = len(set(owners)), {file for file, _ in found}
    logger.info(
        "%s: %d files are read as one study of %d participants", study.name, len(used), count
    )
    if idle := [path for path in paths if path not in used]:
        logger.warning("no rating comes from %s", first_few(idle, 1))
    first: dict[int, str | None] = {}
    for file, person in found:
        if first.setdefault(person, file) != file:
            logger.warning("%s and %s name the same participant", first[person], file)
            break


def as_studies(ratings: Studies, **options: Unpack[RatingOptions]) -> list[Ratings]:
    """List one study or several. Files that each hold one participant are together one study."""
    listed = (
        [ratings]
        if isinstance(ratings, Ratings | pd.DataFrame | str | os.PathLike | Contents)
        else list(ratings)
    )
    given = [name for name, value in options.items() if value]
    if given and listed and all(isinstance(one, Ratings) for one in listed):
        raise InputError((Option(given[0]), " is for reading ratings, and these are read already"))
    studies: list[Ratings] = []
    personal: list[tuple[str, bytes]] = []
    place = 0
    for one in listed:
        if isinstance(one, Ratings):
            studies.append(one)
        elif isinstance(one, pd.DataFrame):
            studies.append(Ratings.from_frame(one, **options))
        elif not isinstance(one, Contents) and Path(one).is_dir():
            studies.append(load_ratings(one, **options))
        else:
            file = one if isinstance(one, Contents) else Contents(str(one), read_bytes(one))
            if len(listed) > 1 and has_one_participant(*file):
                personal.append(file)
                place = len(studies)
            else:
                studies.append(parse_ratings([file], **options))
    if personal:
        studies.insert(place, parse_ratings(personal, **options))
    return studies
