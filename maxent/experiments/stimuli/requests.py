"""What `generate` and the designs make of the options that they share."""

from __future__ import annotations

import numpy as np

from maxent.errors import InputError, LimitError
from maxent.experiments.scoring import Scorer
from maxent.experiments.stimuli.conditions import Options
from maxent.experiments.stimuli.real_words import RealWords
from maxent.grammar.model import Grammar
from maxent.grammar.scoring import Parsed
from maxent.phonology.lexicon import as_word_list
from maxent.phonology.syllables import Alphabet
from maxent.phonology.words import Words


def check_count(n: int, most: int) -> None:
    if n < 1:
        raise InputError("n must be 1 or more")
    if n > most:
        raise LimitError(f"n is past the limit of {most:,}")


def scorer_of(options: Options) -> Scorer:
    return Scorer(
        grammar=options.get("grammar"),
        lexicon=options.get("lexicon"),
        features=options.get("features"),
        skip_unknown=options.get("skip_unknown", False),
    )


def grammar_of(scorer: Scorer) -> Grammar:
    if scorer.grammar is None:
        raise InputError("to generate words, give the language's fitted grammar with -g")
    return scorer.grammar


def real_words(alphabet: Alphabet, scorer: Scorer, options: Options) -> RealWords:
    given = None if options.get("lexicon") is None else scorer.lexicon
    return RealWords.of(alphabet, given, skip_unknown=scorer.skip_unknown)


def as_parsed(grammar: Grammar, segments: Words) -> Parsed:
    """Take words of the chart's segments as the grammar would have read them."""
    words = grammar.compiled.alphabet.syllabify(segments, grammar.compiled.onsets)
    return Parsed(grammar, as_word_list([]), words, np.arange(len(words)), False)
