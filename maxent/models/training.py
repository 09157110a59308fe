"""Train the model that a name asks for."""

from __future__ import annotations

import logging
from dataclasses import fields
from functools import lru_cache
from typing import cast

import numpy as np

from maxent.arrays import Bools, Ints
from maxent.charts.features import FeatureChart, membership
from maxent.charts.syllables import Alphabet
from maxent.charts.transcription.transcriber import transcriber_of
from maxent.errors import InputError, Option, unknown
from maxent.grammar.model import Grammar
from maxent.inputs import Language
from maxent.models.acceptability import Acceptability, constants_of
from maxent.models.gnm import Exemplars, Gnm, GnmParameters
from maxent.models.grammar_scores import LogProb, Penalty, Percentile
from maxent.models.names import NGRAM_ORDERS, OF_LETTERS, ModelName
from maxent.models.neighbors import NeighborCount, Neighborhood, NeighborList, Pld20
from maxent.models.ngrams import DEFAULT_DISCOUNT, DEFAULT_K, Ngram
from maxent.models.onset_rime import OnsetRime
from maxent.models.positional import Positional
from maxent.models.printed import PrintedWords, PrintMeasure, own_spellings
from maxent.models.protocol import Model
from maxent.models.wordlikeness import DEFAULT_MIX, DEFAULT_TERM, Mixture
from maxent.notation.patterns import Scope
from maxent.notation.tokens import NAME
from maxent.reading.corpus import Corpus
from maxent.reading.word_lists import DEFAULT_COUNTS, Counts

logger = logging.getLogger(__name__)


def train(name: ModelName, language: Language, counts: Counts = DEFAULT_COUNTS) -> Model:
    """Train a model on the language's lexicon. Its grammar lends its penalties and its tiers."""
    if name.base in ("penalty", "log-prob"):
        return (Penalty if name.base == "penalty" else LogProb)(language.need_grammar(name.text))
    if name.base.startswith("percentile"):
        grammar = language.need_grammar(name.text)
        return Percentile(grammar, language.corpus, at_length=name.base != "percentile")
    if name.base == "acceptability":
        return _acceptability(name, language, counts)
    if name.base == "wordlikeness":
        grammar = language.need_grammar(name.base)
        term = ModelName(
            name.text, name.options.get("term", DEFAULT_TERM), {**name.options, "scale": "log"}
        )
        return Mixture(
            Penalty(grammar), train(term, language, counts), name.number("mix", DEFAULT_MIX)
        )
    if name.base in OF_LETTERS:
        return _of_letters(name, language)
    is_near = name.base.startswith("neighbors") or name.base == "pld20"
    # The bundled inflected forms have no frequencies to weight by.
    of_forms = is_near and name.options.get("counts", "type") == "type"
    chart, lexicon = language.chart, language.vocabulary if of_forms else language.corpus
    transcriber = transcriber_of(chart)
    if "nostress" in name and not (transcriber.stresses.any() or chart.find_feature("stress")):
        problem = (
            f"{name.text}: no segment is known to be stressed; drop nostress, "
            "or give a chart with a 'stress' feature with "
        )
        raise InputError((problem, Option("features")))
    # A lexicon with no stress marks says nothing of stress, so the models ignore it.
    stress = lexicon.marks_stress and "nostress" not in name
    forms = np.arange(len(chart.segments)) if stress else transcriber.unstressed
    if name.base == "gnm":
        return _gnm(name, lexicon, forms)
    if name.base == "pld20":
        return Pld20(weighed(lexicon, "auto"), forms)
    if is_near:
        return _neighbors(name, lexicon, forms)
    corpus = weighed(lexicon, cast("Counts", name.options.get("counts", counts)))
    if name.base.startswith("vl-"):
        return Positional(corpus, forms, order=NGRAM_ORDERS[name.base[3:]], mean="mean" in name)
    if name.base == "onset-rime":
        return OnsetRime(
            corpus,
            transcriber.unstressed,
            # A chart may have stress as a feature alone, with no marks to be left off.
            stress=stress or ("nostress" not in name and not transcriber.stresses.any()),
            k=name.number("k", DEFAULT_K),
            summary="worst" if "worst" in name else "mean" if "mean" in name else "sum",
        )
    if "tier" in name:
        forms = np.where(_tier(name.options["tier"], chart, language.grammar), forms, -1)
    return _ngram(name, corpus, forms)


def weighed(lexicon: Corpus, counts: Counts) -> Corpus:
    """Weigh a lexicon, having taken off the default stress if it marks none itself."""
    if not lexicon.marks_stress:
        lexicon = lexicon.merged(transcriber_of(lexicon.chart).unstressed)
    corpus = lexicon.weighed(counts)
    if counts in ("token", "log") and not lexicon.source.has_frequencies:
        logger.warning("the lexicon has no count or frequency column; each row counts 1")
    return corpus


@lru_cache(1)
def printed_words(language: Language) -> PrintedWords:
    return PrintedWords(own_spellings(language.vocabulary))


def _of_letters(name: ModelName, language: Language) -> PrintMeasure:
    known = printed_words(language)
    if not known.spellings:
        problem = f"{name.text} needs a lexicon with spellings; give one with "
        raise InputError((problem, Option("lexicon")))
    if name.base == "old20":
        return PrintMeasure(name.text, known.old20, sign=-1)
    is_count = name.base == "coltheart-n"
    return PrintMeasure(name.text, known.coltheart_n if is_count else known.letter_bigram)


def _acceptability(name: ModelName, language: Language, counts: Counts) -> Acceptability:
    grammar, midpoint, slope = language.need_grammar(name.base), 0.0, 1.0
    if "midpoint" not in name or "slope" not in name:
        counts = cast("Counts", name.options.get("counts", counts))
        real = grammar.parse(language.corpus).weighed(counts)
        midpoint, slope = constants_of(grammar.penalties(real), real.counts)
    return Acceptability(grammar, name.number("midpoint", midpoint), name.number("slope", slope))


def _ngram(name: ModelName, corpus: Corpus, forms: Ints) -> Ngram:
    return Ngram(
        corpus,
        forms,
        order=NGRAM_ORDERS[name.base],
        k=name.number("k", DEFAULT_K),
        discount=name.number("discount", DEFAULT_DISCOUNT) if "kn" in name else None,
        end=name.base != "unigram" or "end" in name,
        summary="geometric" if "geometric" in name else "mean" if "mean" in name else "sum",
    )


def _tier(text: str, chart: FeatureChart, grammar: Grammar | None) -> Bools:
    """Find the segments of a grammar's tier or class, of vowels or consonants, or of a class."""
    scope = Scope(Alphabet(chart)) if grammar is None else grammar.compiled.scope
    alphabet, named = scope.alphabet, {}
    if chart.vowels:
        named = {"vowels": chart.vowels, "consonants": alphabet.symbols.everything & ~chart.vowels}
    named |= {**scope.classes, **(grammar.compiled.tier_members if grammar else {})}
    if text not in named and not chart.features and not text.startswith("{"):
        raise InputError("with no feature chart, list a tier's segments in braces: tier={a e i}")
    if text not in named and NAME.fullmatch(text):
        raise InputError(unknown("tier", text, named))
    symbols = named[text] if text in named else scope.parse_class(text)
    members = membership([symbols & alphabet.symbols.everything], alphabet.size)[0]
    segments: Bools = members[: len(chart.segments)]
    if (segments[alphabet.segment_of] != members).any():
        raise InputError(
            f"the tier {text!r} tells onsets from codas, which n-grams do not; choose another"
        )
    return segments


def _neighbors(name: ModelName, lexicon: Corpus, forms: Ints) -> Model:
    counted = "counts" in name or "homophones" in name
    corpus = weighed(
        lexicon, cast("Counts", name.options.get("counts", "type") if counted else "auto")
    )
    edits = 1 if name.base == "neighbors" else 2
    neighborhood = Neighborhood(
        corpus, forms, edits=edits, itself="self" in name, resize="substitution" not in name
    )
    if "list" in name:
        return NeighborList(neighborhood, corpus.labels())
    log = name.options.get("scale") == "log"
    return NeighborCount(neighborhood, corpus.counts if counted else None, log=log)


def _gnm(name: ModelName, lexicon: Corpus, forms: Ints) -> Gnm:
    given = {
        one.name: name.number(one.name, 0) for one in fields(GnmParameters) if one.name in name
    }
    parameters = GnmParameters(**given)
    if (parameters.a or parameters.b) and not lexicon.source.has_frequencies:
        raise InputError(f"{name.text}: a and b need a lexicon with a count or frequency column")
    return Gnm(
        Exemplars(lexicon, forms),
        parameters,
        itself="noself" not in name,
        log=name.options.get("scale") == "log",
    )
