"""Generate words from a grammar or an n-gram model."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from maxent.errors import InputError, Option
from maxent.inputs import ChartLike, GrammarLike, LexiconLike
from maxent.phonology.corpus import Corpus
from maxent.seeds import DEFAULT_SEED
from maxent.stimuli.conditions import Conditions, Span, carried_over, check_count, limiting, typable
from maxent.stimuli.defaults import DEFAULT_TEMPERATURE, DEFAULT_WORDS
from maxent.stimuli.ngram_source import ngram_source, with_an_end
from maxent.stimuli.population import Population, Source
from maxent.stimuli.real_words import RealWords
from maxent.stimuli.supply import Supplier

MAX_WORDS = 5_000_000
MIN_TEMPERATURE, MAX_TEMPERATURE = 1e-3, 1e6


def generate(
    n: int = DEFAULT_WORDS,
    *,
    model: str | None = None,
    temperature: float = DEFAULT_TEMPERATURE,
    best: bool = False,
    independent: bool = False,
    keep_real: bool = False,
    length: Span | None = None,
    syllables: Span | None = None,
    template: str | None = None,
    min_penalty: float | None = None,
    max_penalty: float | None = None,
    violates: str | Sequence[str] | None = None,
    obeys: str | Sequence[str] | None = None,
    satisfies: GrammarLike | None = None,
    grammar: GrammarLike | None = None,
    lexicon: LexiconLike | None = None,
    features: ChartLike | None = None,
    skip_unknown: bool = False,
    ipa: bool = False,
    seed: int = DEFAULT_SEED,
) -> pd.DataFrame:
    """Draw ``n`` distinct words that meet the `Conditions`, with their ``penalty``.

    They come in the order of exact draws from which repeats and real words are thrown back.
    ``independent`` throws nothing back, and ``keep_real`` only repeats. The ``lexicon`` of real
    words is by default the bundled one for an English chart, and none for another. ``best`` lists
    the lowest penalties instead; ties go to the shorter word, then by the chart's order.
    ``temperature`` divides the weights. An n-gram ``model``, trained on the lexicon, is sampled in
    place of the grammar. Raises `TooFewWordsError` if the words do not exist.
    """
    check_count(n, MAX_WORDS)
    if not MIN_TEMPERATURE <= temperature <= MAX_TEMPERATURE:
        problem = f" must be from {MIN_TEMPERATURE} to {MAX_TEMPERATURE:,.0f}"
        raise InputError((Option("temperature"), problem))
    if best and independent:
        either = Option("best", True), " or ", Option("independent", True)
        raise InputError(("the best words are not drawn at random; ask for ", *either))
    asked = Conditions(
        length, syllables, template, min_penalty, max_penalty, violates, obeys, satisfies
    )
    supplier = Supplier(grammar, lexicon, features, skip_unknown, ipa, seed)
    if model is None:
        source = Source.of_grammar(supplier.grammar)
        limited = [*typable(source.alphabet), *limiting(supplier.grammar, asked)]
    else:
        if min_penalty is not None or max_penalty is not None:
            raise InputError("a penalty range needs words from the grammar; leave out the model")
        model, reader = with_an_end(model), supplier.reader
        source = ngram_source(supplier.scorer, model)
        limited = [
            replace(one, acceptor=carried_over(one.acceptor, reader, source.alphabet))
            for one in limiting(reader, asked)
        ]
    population = Population(source, limited, asked)
    selector = population.selector(temperature)
    real = RealWords.none(source.alphabet) if independent or keep_real else supplier.real
    if best:
        picked = selector.best(n, real)
    else:
        picked = selector.sample(n, supplier.rng, None if independent else real)
    if len(picked.words) < n:
        raise population.shortfall(n, picked, distinct=not independent)
    words = Corpus.of(source.alphabet, picked.words)
    if model is None:
        return supplier.shown(words, []).assign(penalty=picked.costs)
    weighted = supplier.scorer.grammar and supplier.reader.is_weighted
    return supplier.shown(supplier.of(words.segments), ["penalty", model] if weighted else [model])
