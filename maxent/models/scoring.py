"""Score words by a grammar and by the rival models, in one table."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np

from maxent.errors import InputError, RowErrors, unknown
from maxent.files.columns import Column, add_columns
from maxent.files.text import StrPath
from maxent.grammar.model import Grammar
from maxent.grammar.reading import DEFAULT_GRAMMAR, load_grammar
from maxent.grammar.scoring import Parsed, index_of, parse_words, score_columns
from maxent.phonology.chart_files import load_features
from maxent.phonology.features import FeatureChart
from maxent.phonology.lexicon import (
    DEFAULT_COUNTS,
    DEFAULT_LEXICON,
    Counts,
    Lexicon,
    WordsLike,
    as_word_list,
    load_lexicon,
)
from maxent.phonology.words import Words

if TYPE_CHECKING:
    import pandas as pd

    from maxent.models.evidence import Evidence
    from maxent.models.names import ModelName
    from maxent.models.ngrams import Ngram
    from maxent.models.training import Model
    from maxent.phonology.transcription import Transcribed

logger = logging.getLogger(__name__)

NO_FEATURES = "none"
_NO_LEXICON = (
    "the models learn from the bundled English lexicon, which this chart cannot read; "
    "give the language's own with --lexicon"
)


class Scorer:
    """A grammar and rival models, trained once to score many lists.

    Words are read by the ``grammar``'s chart, or by ``features``. With neither, they are English,
    unless the ``lexicon`` is in other symbols (or ``features`` is ``"none"``): then its own symbols
    are the chart. ``grammar`` is None afterwards if there is none to give ``penalty`` and
    ``log_prob``. ``counts`` weighs the lexicon for the n-gram, positional and onset-rime models.
    ``skip_unknown`` passes over unreadable words, in the lexicon and in the lists.
    """

    def __init__(
        self,
        *,
        grammar: Grammar | StrPath | None = None,
        models: str | Iterable[str] = (),
        lexicon: Lexicon | StrPath | None = None,
        features: FeatureChart | StrPath | None = None,
        counts: Counts = DEFAULT_COUNTS,
        skip_unknown: bool = False,
    ) -> None:
        if grammar is not None and features is not None:
            raise InputError("a grammar has its own chart; give a grammar or features, not both")
        self.counts, self.skip_unknown = counts, skip_unknown
        self._lexicon = load_lexicon(lexicon) if isinstance(lexicon, str | PathLike) else lexicon
        self._read: Transcribed | None = None
        self._trained: dict[str, Model] = {}
        self.grammar = load_grammar(grammar) if isinstance(grammar, str | PathLike) else grammar
        if features is not None:
            self.chart = self._chart_of(features)
        elif self.grammar is None:
            self.grammar, self.chart = self._by_default()
        else:
            self.chart = self.grammar.chart
        if self.grammar is not None and self.chart.broad and lexicon is not None:
            self.grammar, self.chart = None, self._chart_of(self.chart)  # Not yet fitted.
        self.models = tuple(name.text for name in self._names(models))
        for name in self.models:
            self.model(name)

    @cached_property
    def lexicon(self) -> Lexicon:
        return load_lexicon(DEFAULT_LEXICON) if self._lexicon is None else self._lexicon

    def _chart_of(self, features: FeatureChart | StrPath) -> FeatureChart:
        from maxent.models.symbols import own_chart

        if features == NO_FEATURES:
            return own_chart(self.lexicon)
        chart = features if isinstance(features, FeatureChart) else load_features(features)
        if chart.broad and self._lexicon is None:
            raise InputError(_NO_LEXICON)
        return chart.cut_to(self.lexicon.words)

    def _by_default(self) -> tuple[Grammar | None, FeatureChart]:
        english = load_grammar(DEFAULT_GRAMMAR)
        if self._lexicon is None:
            return english, english.chart
        from maxent.models.symbols import in_arpabet, not_english

        read = english.chart.transcriber.read(self._lexicon.words)
        if reason := not_english(self._lexicon, english.chart, read):
            logger.info(
                "%s, so the lexicon's own symbols are used, and there is no penalty or log_prob; "
                "give the language's grammar with -g to have them",
                reason,
            )
            return None, self._chart_of(NO_FEATURES)
        if not in_arpabet(self._lexicon):
            logger.info(
                "the lexicon is read as English; for another language, give --features or -g"
            )
        self._read = None if read.errors else read
        return english, english.chart

    @cached_property
    def evidence(self) -> Evidence:
        """The lexicon, transcribed."""
        from maxent.models.evidence import Evidence

        try:
            read = self._read or self.lexicon.transcribe(self.chart, skip_unknown=self.skip_unknown)
        except RowErrors:
            if self._lexicon is not None:
                raise
            raise InputError(_NO_LEXICON) from None
        return Evidence(self.chart, self.lexicon, read)

    def _names(self, models: str | Iterable[str]) -> tuple[ModelName, ...]:
        listed = [models] if isinstance(models, str) else list(models)
        if not listed:
            return ()
        from maxent.models.names import parse_models

        return parse_models(listed)

    def model(self, name: str) -> Model:
        """Give a trained model, listed in `models` or not. It scores the chart's segments."""
        if name not in self._trained:
            from maxent.models.names import parse_model
            from maxent.models.training import train

            asked = parse_model(name)
            if asked.base == "wordlikeness" and not (self.grammar and self.grammar.is_weighted):
                raise InputError(
                    "wordlikeness needs the language's fitted grammar; give it with -g"
                )
            self._trained[name] = train(asked, self.evidence, self.counts, self.grammar)
        return self._trained[name]

    def ngram(self, name: str) -> Ngram:
        """Give an n-gram model, whose ``table()`` has its conditional probabilities."""
        from maxent.models.names import NGRAM_ORDERS
        from maxent.models.ngrams import Ngram

        model = self.model(name)
        if not isinstance(model, Ngram):
            raise InputError(unknown("n-gram model", name, NGRAM_ORDERS))
        return model

    def read(self, words: WordsLike) -> Parsed:
        """Read words. Stress that is left off is chosen by the grammar, or else put first."""
        if self.grammar is not None and (self.grammar.is_weighted or not self.models):
            return parse_words(self.grammar, words, skip_unknown=self.skip_unknown)
        source = as_word_list(words)
        try:
            read = source.transcribe(self.chart, skip_unknown=self.skip_unknown)
        except RowErrors as error:
            if self.chart.features:
                raise
            remedy = (
                "Without a chart, only the lexicon's symbols are known; mend these words, give a "
                "chart with --features, or carry on without them with --skip-unknown"
            )
            raise RowErrors(error.errors, remedy) from None
        chosen = bool(len(read.open_positions)) and self.evidence.marks_stress
        return Parsed(self._bare, source, read.words, read.rows, chosen)

    @cached_property
    def _bare(self) -> Grammar:
        return Grammar(self.chart)

    def values(
        self, parsed: Parsed, models: str | Iterable[str] | None = None
    ) -> dict[str, Column]:
        """Give each model's value for each readable word."""
        values: dict[str, Column] = {}
        for name in self._names(self.models if models is None else models):
            column = self.model(name.text).score(segments_of(parsed))
            if name.base == "wordlikeness":
                from maxent.models.wordlikeness import DEFAULT_MIX, wordlikeness

                mix = name.number("mix", DEFAULT_MIX)
                column = wordlikeness(parsed.penalties, np.asarray(column), mix)
            values[name.text] = column
        return values

    def columns(
        self,
        words: WordsLike,
        *,
        models: str | Iterable[str] | None = None,
        parse: bool = False,
        violations: bool = False,
        explain: bool = False,
    ) -> dict[str, Column]:
        """Give the columns of `score` without importing pandas."""
        parsed = self.read(words)
        table: dict[str, Column] = dict(parsed.source.columns())
        if parsed.grammar is self.grammar:
            table = score_columns(parsed, parse=parse, violations=violations)
        elif violations or explain:
            raise InputError("violations need the language's fitted grammar; give it with -g")
        elif parse or parsed.stress_chosen:
            spelled = parsed.words.spell(self.chart.segments)
            table = add_columns(table, {"parse": parsed.in_rows(spelled)})
        values = self.values(parsed, models)
        table = add_columns(table, {name: parsed.in_rows(one) for name, one in values.items()})
        if explain:
            from maxent.grammar.explanation import explain_columns

            table = explain_columns(parsed, table)
        return table

    def score(
        self,
        words: WordsLike,
        *,
        models: str | Iterable[str] | None = None,
        parse: bool = False,
        violations: bool = False,
        explain: bool = False,
    ) -> pd.DataFrame:
        """Give `Grammar.score`'s table and a column for each model, or for these ``models``."""
        import pandas as pd

        return pd.DataFrame(
            self.columns(words, models=models, parse=parse, violations=violations, explain=explain),
            index=None if explain else index_of(words),
        )


def segments_of(parsed: Parsed) -> Words:
    """Give the words as the rival models take them, with no onset and coda forms."""
    return parsed.grammar.compiled.alphabet.unsyllabify(parsed.words)


def score(
    words: WordsLike,
    *,
    grammar: Grammar | StrPath | None = None,
    models: str | Iterable[str] = (),
    lexicon: Lexicon | StrPath | None = None,
    features: FeatureChart | StrPath | None = None,
    counts: Counts = DEFAULT_COUNTS,
    parse: bool = False,
    violations: bool = False,
    explain: bool = False,
    skip_unknown: bool = False,
) -> pd.DataFrame:
    """Give each word's ``penalty`` and ``log_prob``, and a column named after each model.

    `Scorer` describes the options, and spares training again when there are several lists.
    """
    scorer = Scorer(
        grammar=grammar,
        models=models,
        lexicon=lexicon,
        features=features,
        counts=counts,
        skip_unknown=skip_unknown,
    )
    return scorer.score(words, parse=parse, violations=violations, explain=explain)
