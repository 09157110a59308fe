"""The Stimuli job: turn the form into a call of `generate`, one of the designs, or `make_lists`."""

from __future__ import annotations

import io
import zipfile
from typing import Any

from maxent.designs import defaults
from maxent.designs.disagreements import disagreements
from maxent.designs.generation import generate
from maxent.designs.isolates import isolates
from maxent.designs.matching import match
from maxent.designs.minimal_pairs import minimal_pairs
from maxent.designs.nonwords import nonwords_for
from maxent.designs.results import Stimuli
from maxent.errors import InputError
from maxent.lists.dealing import make_lists
from maxent.lists.list_files import list_files
from maxent.models.names import split_names
from maxent.pools.conditions import Span, check_count
from maxent.reading.word_lists import WordList
from maxent.web.fields import Fields, Reply, given
from maxent.web.files import words_in
from maxent.web.tables import held, listed, unlisted
from maxent.web.tasks import Task

MAX_GENERATED = 100_000  # The page holds them all; the command has no such need.
_DESIGNS = ("generate", "nonwords", "match", "minimal_pairs", "disagree", "isolates", "lists")
_NO_MEASURES = ("item", "set", "word", "spelling", "source", "item_2", "set_2", "source_2")


def _span(form: Fields, name: str, lowest: int) -> Span | None:
    least, most = form.whole(f"min_{name}"), form.whole(f"max_{name}")
    return None if least is most is None else (lowest if least is None else least, most)


def _list(task: Task, role: str) -> WordList | None:
    return words_in(task.lists[role]) if role in task.lists else None


def _needed_list(task: Task, role: str) -> WordList:
    if (words := _list(task, role)) is None or not len(words):
        raise InputError("choose a list with words in it; type or open one under Score")
    return words


def _options(task: Task, form: Fields) -> dict[str, Any]:
    """Name each option. The library takes paths for some, so none is passed on as it came."""
    inputs = task.inputs
    return given(
        grammar=inputs.grammar,
        lexicon=inputs.lexicon,
        skip_unknown=inputs.skip_unknown,
        n=form.whole("n"),
        length=_span(form, "length", 1),
        syllables=_span(form, "syllables", 0),
        template=form.text("template").strip(),
        min_penalty=form.number("min_penalty"),
        max_penalty=form.number("max_penalty"),
        violates=split_names(form.text("violates")) or None,
        obeys=split_names(form.text("obeys")) or None,
        exclude=_list(task, "exclude"),
        keep_real=form.flag("keep_real"),
        spelling=False if form.values.get("spelling") is False else None,
        unambiguous=form.flag("unambiguous"),
        ipa=form.flag("ipa"),
        seed=form.whole("seed"),
    )


def _design(design: str, task: Task, form: Fields, options: dict[str, Any]) -> Stimuli:
    if design == "isolates":
        return isolates(**options, **given(near_misses=form.whole("near_misses")))
    options |= given(on=form.text("on").strip())
    if design == "nonwords":
        words = _needed_list(task, "given")
        return nonwords_for(words, **options, **given(overlap=form.number("overlap")))
    options |= given(exact=form.text("exact"), tolerance=form.number("tolerance"))
    if design == "minimal_pairs":
        if not (constraint := form.text("constraint").strip()):
            raise InputError("name the constraint that the pairs are to test")
        return minimal_pairs(constraint, **options)
    pool = _list(task, "pool")
    options["by"] = form.choice("by", defaults.BY, defaults.DEFAULT_BY)
    if design == "disagree":
        return disagreements(form.text("first"), form.text("second"), pool, **options)
    return match(pool, **options, **given(differ=form.text("differ"), sets=form.whole("sets")))


def _deal(task: Task, form: Fields) -> Reply:
    fillers = _list(task, "fillers")
    trials = make_lists(
        _needed_list(task, "given").to_frame(),
        None if fillers is None else fillers.to_frame(),
        every_row=form.flag("every_row"),
        **given(
            n=form.whole("n"),
            condition=form.text("condition").strip(),
            item=form.text("item").strip(),
            max_run=form.whole("max_run"),
            seed=form.whole("seed"),
        ),
    )
    return {"words": held(trials), "dealt": True}


def make_stimuli(task: Task) -> Reply:
    """``own`` names the columns that are the items' own, and no measures of them."""
    form = task.form("design")
    if (design := form.choice("design", _DESIGNS, "generate")) == "lists":
        return _deal(task, form)
    options = _options(task, form)
    if design == "generate":
        check_count(options.get("n", defaults.DEFAULT_WORDS), MAX_GENERATED)
        options |= given(temperature=form.number("temperature"), model=form.text("model"))
        return {"words": listed(generate(best=form.flag("best"), **options)), "own": _NO_MEASURES}
    found = _design(design, task, form, options)
    words = _list(task, "pool") or _list(task, "given")
    return {
        "words": held(found.words),
        "own": [*_NO_MEASURES, *((words.table.header or ()) if words else ())],
        "balance": listed(found.balance),
        "unbalanced": found.unbalanced,
        "candidates": found.candidates,
    }


def download_lists(fields: Fields) -> bytes:
    """Give the files that PsychoPy and jsPsych load, in one archive."""
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as folder:
        for name, data in list_files(unlisted(fields)).items():
            folder.writestr(name, data)
    return archive.getvalue()
