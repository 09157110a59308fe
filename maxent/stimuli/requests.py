"""What `generate` and the designs make of the options that they share."""

from __future__ import annotations

import logging

import numpy as np

from maxent.errors import InputError, LimitError
from maxent.grammar.model import Grammar
from maxent.grammar.scoring import Parsed
from maxent.models.scoring import Scorer
from maxent.phonology.features import FeatureChart
from maxent.phonology.syllables import Alphabet
from maxent.phonology.word_lists import DEFAULT_LEXICON, WordList
from maxent.phonology.words import Words
from maxent.stimuli.conditions import Options
from maxent.stimuli.real_words import RealWords, is_english

logger = logging.getLogger(__name__)


def check_count(n: int, most: int) -> None:
    if n < 1:
        raise InputError("n must be 1 or more")
    if n > most:
        raise LimitError(f"n is past the limit of {most:,}")


def scorer_of(options: Options) -> Scorer:
    scorer = Scorer(
        grammar=options.get("grammar"),
        lexicon=options.get("lexicon"),
        features=options.get("features"),
        skip_unknown=options.get("skip_unknown", False),
    )
    if options.get("ipa") and _lacks_ipa(scorer.chart):
        logger.warning(
            "the chart's own names are printed where it gives no IPA; to add spellings, "
            "give the chart a column headed ipa, with one for each segment"
        )
    return scorer


def _lacks_ipa(chart: FeatureChart) -> bool:
    """Say if a segment has neither an IPA spelling nor a name that is plainly IPA."""
    from maxent.phonology.ipa import ipa_rows

    names = [name for row, name in enumerate(chart.segments) if not (chart.ipa and chart.ipa[row])]
    if chart.broad or not names:
        return False
    # In a chart typed all in ASCII, "sh" and "ny" are spelling, though the IPA could compose them.
    digraphs = "".join(names).isascii() and max(map(len, names)) > 1
    return digraphs or not all(ipa_rows([name])[1] for name in names)


def grammar_of(scorer: Scorer) -> Grammar:
    if scorer.grammar is None:
        raise InputError("to generate words, give the language's fitted grammar with -g")
    return scorer.grammar


def real_words(alphabet: Alphabet, scorer: Scorer, options: Options) -> RealWords:
    given = None if options.get("lexicon") is None else scorer.lexicon
    if given is None and not is_english(alphabet.chart):
        logger.warning("real words are not being excluded; to exclude them, give --lexicon FILE")
    elif given is None and scorer.grammar is not None:
        source = scorer.grammar.fitted.record.get("lexicon", DEFAULT_LEXICON)
        if source != DEFAULT_LEXICON:
            logger.warning(
                "the words of %s are not being excluded, only the bundled English ones; "
                "to exclude them, give --lexicon FILE",
                source,
            )
    return RealWords.of(alphabet, given, skip_unknown=scorer.skip_unknown)


def as_parsed(grammar: Grammar, segments: Words) -> Parsed:
    """Take words of the chart's segments as the grammar would have read them."""
    words = grammar.compiled.alphabet.syllabify(segments, grammar.compiled.onsets)
    return Parsed(grammar, WordList.of([]), words, np.arange(len(words)), False)
