"""The Stimuli job: turn the form into a call of `generate`, `match` or one of the designs."""

from __future__ import annotations

from typing import Any

from maxent.errors import InputError
from maxent.models.names import split_names
from maxent.stimuli import defaults, designs
from maxent.stimuli.conditions import Span, check_count
from maxent.stimuli.generation import generate
from maxent.stimuli.matching import Stimuli, match
from maxent.web.fields import Fields, Reply, given
from maxent.web.files import words_in
from maxent.web.tables import listed
from maxent.web.tasks import Task

MAX_GENERATED = 100_000  # The page holds them all; the command has no such need.
_NO_MEASURES = ("item", "set", "word", "spelling")
_DESIGNS = ("generate", "match", "minimal_pairs", "disagree", "isolates")


def _span(form: Fields, name: str, lowest: int) -> Span | None:
    least, most = form.whole(f"min_{name}"), form.whole(f"max_{name}")
    return None if least is most is None else (lowest if least is None else least, most)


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
        ipa=form.flag("ipa"),
        seed=form.whole("seed"),
    )


def _design(design: str, task: Task, form: Fields, options: dict[str, Any]) -> Stimuli:
    if design == "isolates":
        return designs.isolates(**options, **given(near_misses=form.whole("near_misses")))
    options |= given(
        on=form.text("on").strip(), exact=form.text("exact"), tolerance=form.number("tolerance")
    )
    if design == "minimal_pairs":
        if not (constraint := form.text("constraint").strip()):
            raise InputError("name the constraint that the pairs are to test")
        return designs.minimal_pairs(constraint, **options)
    pool = words_in(task.words) if form.text("pool") else None
    options["by"] = form.choice("by", defaults.BY, defaults.DEFAULT_BY)
    if design == "disagree":
        return designs.disagreements(form.text("first"), form.text("second"), pool, **options)
    return match(pool, **options, **given(differ=form.text("differ"), sets=form.whole("sets")))


def make_stimuli(task: Task) -> Reply:
    form = task.form("design")
    design, options = form.choice("design", _DESIGNS, "generate"), _options(task, form)
    if design == "generate":
        check_count(options.get("n", defaults.DEFAULT_WORDS), MAX_GENERATED)
        options |= given(temperature=form.number("temperature"), model=form.text("model"))
        words = generate(best=form.flag("best"), keep_real=form.flag("keep_real"), **options)
        return {"words": listed(words), "own": _NO_MEASURES}
    found = _design(design, task, form, options)
    given_names = words_in(task.words).table.header if form.text("pool") else None
    return {
        "words": listed(found.words),
        "own": [*_NO_MEASURES, *(given_names or ())],
        "balance": listed(found.balance),
        "unbalanced": found.unbalanced,
        "candidates": found.candidates,
    }
