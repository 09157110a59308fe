"""The options that say what generated words must be, shared by ``generate`` and ``match``."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

import click

from maxent.cli import grammar_options, model_options, options
from maxent.grammar.reading import load_grammar
from maxent.phonology.word_lists import DEFAULT_LEXICON

if TYPE_CHECKING:
    from maxent.stimuli.conditions import Span


def _span(_context: click.Context, _option: click.Parameter, text: str | None) -> Span | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:([-–])\s*([0-9]{1,9})?\s*)?", text)
    if not found:
        raise click.BadParameter("write a number or a range, such as 4, 3-5 or 2-")
    return (int(found[1]), int(found[3]) if found[3] else None) if found[2] else int(found[1])


shared = options.together(
    grammar_options.grammar,
    click.option("--length", metavar="N[-M]", callback=_span, help="The number of segments."),
    click.option("--syllables", metavar="N[-M]", callback=_span, help="The number of syllables."),
    click.option("--template", metavar="PATTERN", help='What a whole word matches: "{S} C V C".'),
    click.option("--min-penalty", type=float, help="The lowest penalty allowed."),
    click.option("--max-penalty", type=float, help="The highest penalty allowed."),
    click.option("--violates", multiple=True, metavar="NAME", help="A constraint to violate."),
    click.option("--obeys", multiple=True, metavar="NAME", help="A constraint not to violate."),
    click.option("--satisfies", metavar="GRAMMAR", help="A second grammar, to be obeyed in full."),
    options.lexicon(
        f"The real words, which the rival models also learn from.  [default: {DEFAULT_LEXICON}]"
    ),
    model_options.features,
    click.option("--ipa", is_flag=True, help="Write IPA, not the chart's own symbols."),
    options.seed,
    options.skip_unknown,
)


def load(given: dict[str, Any]) -> list[str | None]:
    """Put the grammars in place of their names, and list the files to protect from output."""
    files = model_options.input_files(given["grammar"], given["lexicon"], given["features"])
    files.append(options.file_of(given["satisfies"], "grammars"))
    given["grammar"] = model_options.given_grammar(given["grammar"])
    for name in ("grammar", "satisfies"):
        if given[name] is not None:
            given[name] = load_grammar(given[name])
            files.append(given[name].chart.file)
    return files
