"""Train the model that a name asks for."""

from __future__ import annotations

from dataclasses import fields
from typing import Protocol, cast

import numpy as np

from maxent.arrays import Bools, Ints
from maxent.errors import InputError, unknown
from maxent.files.columns import Column
from maxent.grammar.model import Grammar
from maxent.models.evidence import Evidence
from maxent.models.gnm import Exemplars, Gnm, GnmParameters
from maxent.models.names import NGRAM_ORDERS, ModelName
from maxent.models.neighbors import NeighborCount, Neighborhood, NeighborList
from maxent.models.ngrams import DEFAULT_DISCOUNT, DEFAULT_K, Ngram
from maxent.models.onset_rime import OnsetRime
from maxent.models.positional import Positional
from maxent.models.wordlikeness import term_of
from maxent.phonology.features import FeatureChart, membership
from maxent.phonology.lexicon import Corpus, Counts
from maxent.phonology.patterns import NAME, Scope
from maxent.phonology.syllables import Alphabet
from maxent.phonology.words import Words


class Model(Protocol):
    def score(self, words: Words) -> Column:
        """Give a value for each word, in the chart's segments."""


def train(name: ModelName, evidence: Evidence, counts: Counts, grammar: Grammar | None) -> Model:
    """Train a model; for ``wordlikeness``, its neighbourhood term. The grammar lends its tiers."""
    if name.base == "wordlikeness":
        name = term_of(name)
    if "nostress" in name and not _knows_stress(evidence.chart):
        raise InputError(
            f"{name.text}: no segment is known to be stressed; drop nostress, "
            "or give a chart with a 'stress' feature with --features"
        )
    forms = evidence.forms(stress="nostress" not in name)
    if name.base == "gnm":
        return _gnm(name, evidence, forms)
    if name.base.startswith("neighbors"):
        return _neighbors(name, evidence, forms)
    corpus = evidence.corpus(cast("Counts", name.options.get("counts", counts)))
    if name.base.startswith("vl-"):
        return Positional(corpus, forms, order=NGRAM_ORDERS[name.base[3:]], mean="mean" in name)
    if name.base == "onset-rime":
        return OnsetRime(
            corpus,
            evidence.chart,
            evidence.chart.transcriber.unstressed,
            stress="nostress" not in name and not _stress_is_open(evidence),
            k=name.number("k", DEFAULT_K),
            summary="worst" if "worst" in name else "mean" if "mean" in name else "sum",
        )
    if "tier" in name:
        forms = np.where(_tier(name.options["tier"], evidence.chart, grammar), forms, -1)
    return _ngram(name, corpus, forms)


def _knows_stress(chart: FeatureChart) -> bool:
    return bool(chart.transcriber.stresses.any() or chart.find_feature("stress"))


def _stress_is_open(evidence: Evidence) -> bool:
    """A chart may have stress as a feature alone, with no marks to be left off."""
    return not evidence.marks_stress and bool(evidence.chart.transcriber.stresses.any())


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


def _neighbors(name: ModelName, evidence: Evidence, forms: Ints) -> Model:
    weighed = "counts" in name or "homophones" in name
    corpus = evidence.corpus(
        cast("Counts", name.options.get("counts", "type") if weighed else "auto")
    )
    edits = 1 if name.base == "neighbors" else 2
    neighborhood = Neighborhood(corpus, forms, edits=edits, itself="self" in name)
    if "list" in name:
        words, spellings = evidence.lexicon.words, evidence.lexicon.spellings
        labels = [(spellings and spellings[row]) or words[row] for row in corpus.rows.tolist()]
        return NeighborList(neighborhood, labels)
    log = name.options.get("scale") == "log"
    return NeighborCount(neighborhood, corpus.counts if weighed else None, log=log)


def _gnm(name: ModelName, evidence: Evidence, forms: Ints) -> Gnm:
    given = {
        one.name: name.number(one.name, 0) for one in fields(GnmParameters) if one.name in name
    }
    parameters = GnmParameters(**given)
    if (parameters.a or parameters.b) and not evidence.has_frequencies:
        raise InputError(f"{name.text}: a and b need a lexicon with a count or frequency column")
    return Gnm(
        Exemplars(evidence.entries(forms), evidence.chart, forms),
        parameters,
        itself="noself" not in name,
        log=name.options.get("scale") == "log",
    )
