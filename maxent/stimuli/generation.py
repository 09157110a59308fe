"""Generate words from a grammar or an n-gram model."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from maxent.errors import InputError
from maxent.files.columns import Column
from maxent.grammar.model import Grammar
from maxent.models.scoring import Scorer
from maxent.seeds import DEFAULT_SEED, generator
from maxent.stimuli.conditions import (
    Conditions,
    Options,
    carried_over,
    check_names,
    limiting,
    typable,
)
from maxent.stimuli.defaults import DEFAULT_TEMPERATURE, DEFAULT_WORDS
from maxent.stimuli.population import Population, Source
from maxent.stimuli.real_words import RealWords
from maxent.stimuli.requests import (
    as_parsed,
    check_count,
    grammar_of,
    real_words,
    scorer_of,
)

if TYPE_CHECKING:
    import pandas as pd

MAX_WORDS = 5_000_000
MIN_TEMPERATURE, MAX_TEMPERATURE = 1e-3, 1e6


class Sampling(Options, total=False):
    """The `Options`, and how to draw: see `generate`."""

    model: str | None
    temperature: float
    best: bool
    independent: bool
    keep_real: bool


def generate(n: int = DEFAULT_WORDS, **options: Unpack[Sampling]) -> pd.DataFrame:
    """Draw ``n`` distinct words that meet the `Conditions`, with their ``penalty``.

    They come in the order of exact draws from which repeats and real words are thrown back.
    ``independent`` throws nothing back, and ``keep_real`` only repeats. The ``lexicon`` of real
    words is by default the bundled one for an English chart, and none for another. ``best`` lists
    the lowest penalties instead; ties go to the shorter word, then by the chart's order.
    ``temperature`` divides the weights. An n-gram ``model``, trained on the lexicon, is sampled in
    place of the grammar. Raises `TooFewWordsError` if the words do not exist.
    """
    import pandas as pd

    return pd.DataFrame(generate_columns(n, **options))


def generate_columns(n: int = DEFAULT_WORDS, **options: Unpack[Sampling]) -> dict[str, Column]:
    """Give the columns of `generate` without importing pandas."""
    check_names(options, Sampling.__optional_keys__)
    check_count(n, MAX_WORDS)
    rng, temperature = (
        generator(options.get("seed", DEFAULT_SEED)),
        options.get("temperature", DEFAULT_TEMPERATURE),
    )
    if not MIN_TEMPERATURE <= temperature <= MAX_TEMPERATURE:
        raise InputError(
            f"the temperature must be from {MIN_TEMPERATURE} to {MAX_TEMPERATURE:,.0f}"
        )
    best, independent = options.get("best", False), options.get("independent", False)
    if best and independent:
        raise InputError("the best words are not drawn at random; ask for best or independent")
    scorer, model = scorer_of(options), options.get("model")
    if model is None:
        grammar = grammar_of(scorer)
        limited = [*typable(grammar.compiled.alphabet), *limiting(grammar, options)]
        population = Population(Source.of_grammar(grammar), limited, options)
    else:
        from maxent.stimuli.ngram_source import with_an_end

        model = with_an_end(model)
        population = _ngram_population(scorer, model, options)
    alphabet, selector = population.source.alphabet, population.selector(temperature)
    keep_real = independent or options.get("keep_real")
    real = RealWords.none(alphabet) if keep_real else real_words(alphabet, scorer, options)
    picked = (
        selector.best(n, real) if best else selector.sample(n, rng, None if independent else real)
    )
    if len(picked.words) < n:
        raise population.shortfall(n, picked, distinct=not independent)
    table: dict[str, Column] = {"word": alphabet.spell(picked.words, ipa=options.get("ipa", False))}
    if model is None:
        return table | {"penalty": picked.costs}
    if scorer.grammar is not None and scorer.grammar.is_weighted:
        table["penalty"] = as_parsed(scorer.grammar, picked.words).penalties
    return table | {model: scorer.model(model).score(picked.words)}


def _ngram_population(scorer: Scorer, model: str, conditions: Conditions) -> Population:
    from maxent.stimuli.ngram_source import ngram_source

    if conditions.get("min_penalty") is not None or conditions.get("max_penalty") is not None:
        raise InputError("a penalty range needs words from the grammar; leave out the model")
    source, grammar = ngram_source(scorer, model), scorer.grammar or Grammar(scorer.chart)
    limited = [
        replace(one, acceptor=carried_over(one.acceptor, grammar, source.alphabet))
        for one in limiting(grammar, conditions)
    ]
    return Population(source, limited, conditions)
