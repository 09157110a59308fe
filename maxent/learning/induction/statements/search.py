"""Offer statements one at a time: the one of most worth at any site, given those before it."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from maxent.arrays import Floats
from maxent.charts.classes import enumerate_classes
from maxent.charts.features import indices
from maxent.charts.words import MORPHEME, Words
from maxent.engine.automaton import DEFAULT_TIER
from maxent.grammar.entries import Tier
from maxent.grammar.model import Grammar
from maxent.learning.families import as_evidence
from maxent.learning.induction.statements import terms
from maxent.learning.induction.statements.alternatives import CONSONANT, VOWEL, Alternatives
from maxent.learning.induction.statements.candidates import Candidates, Clause, Fillers
from maxent.learning.induction.statements.familiar import FAMILIAR, familiar_fillers
from maxent.learning.induction.statements.objective import ODDS, Objective
from maxent.learning.induction.statements.shapes import HARMONY, ON_GIVEN_TIERS, SHAPES, Shape
from maxent.learning.induction.statements.sites import Site
from maxent.learning.induction.statements.vocabulary import Named, Vocabulary
from maxent.reading.corpus import Corpus

_MOST_SEGMENTS = 45_000  # A longer lexicon is searched in part; its exceptions are counted in all.
_MOST_NEUTRAL_SETS = 40


class StatementSearch:
    """``find_tiers`` allows other tiers than the grammar's own."""

    def __init__(self, grammar: Grammar, lexicon: Corpus, *, find_tiers: bool) -> None:
        self.grammar, self._find_tiers = grammar, find_tiers
        self._rules = grammar.tiers.get(DEFAULT_TIER, Tier())
        self.vocabulary = Vocabulary(lexicon, grammar.compiled.scope.classes, self._rules.features)
        self.lexicon, counts = _fair_sample(lexicon, as_evidence(lexicon).counts)
        self.words = Alternatives(self.lexicon, counts)
        self._fillers = cache(self._fillers_of)
        shapes = [shape for shape in SHAPES if self._fits(shape)]
        cost = ODDS + math.log(max(1, len(shapes)))
        self._familiarity = math.log(
            len(FAMILIAR) / max(1, len(shapes))
        )  # Named in a shape's place.
        self._sites = [one for shape in shapes for one in self._on_tiers(shape, cost)]
        self._sites += self._on_given_tiers(cost)
        self._heap: list[tuple[float, int, int]] = []
        self._opened = -1
        self._latest: dict[int, Clause] = {}
        self._taken, self._skeletons = 0, list[Site]()

    def best(self) -> Clause | None:
        """Give the clause of most worth, if any pays. Its site is closed unless it is taken."""
        while self._heap or self._opened < self._taken:
            if not self._heap:  # What was said may have brought more to light.
                self._heap = [(-math.inf, number, -1) for number in range(len(self._sites))]
                self._opened = self._taken
            _, number, when = heapq.heappop(self._heap)
            # A worth seldom rises, so an old one need be worked out again only once it leads.
            if when == self._taken:
                self._leader = number
                return self._latest[number]
            if not self._follows(self._sites[number].site) and (
                clause := self._sites[number].best()
            ):
                self._latest[number] = clause
                heapq.heappush(self._heap, (-clause.worth, number, self._taken))
        return None

    def take(self, clause: Clause) -> None:
        """Allow for the clause that `best` gave, so that others like it lose their worth."""
        if clause.site.shape.skeleton:
            self._skeletons.append(clause.site)
        else:
            for kind, places, breaking in clause.site.breaking(clause.cells):
                self.words.allow_for(kind, places, breaking)
            self.words.agreed.add(clause.site.agreement(clause.features))
            self._sites[self._leader].cost = ODDS  # The site has been named.
            heapq.heappush(self._heap, (-clause.worth, self._leader, self._taken))
        self._taken += 1

    def twins(self, clause: Clause, number: int) -> tuple[Corpus, Words]:
        """Give some real words, and each with one segment replaced so that it breaks the clause."""
        site, words = clause.site, self.words
        if site.shape.skeleton:
            places = site.matches[0][words.kinds[site.matches[0]] != site.x_kind]
            breaking = np.ones((len(places), len(words.segments[site.x_kind])), bool)
        else:
            _, places, breaking = site.breaking(clause.cells)[0]
        rows, columns = np.nonzero(breaking)
        some = np.unique(np.linspace(0, len(rows) - 1, number * bool(len(rows))).astype(np.intp))
        places, segments = places[rows[some]], words.segments[site.x_kind][columns[some]]
        real, owners = self.lexicon.take(words.owners[places]), words.owners[places]
        symbols = real.segments.symbols.copy()
        symbols[real.words.starts + places - np.searchsorted(words.owners, owners) - 1] = segments
        return real, replace(real.segments, symbols=symbols)

    def _follows(self, site: Site) -> bool:
        """Say if a word's skeleton is already ruled out: # C C is, once C C is."""

        def text(one: Site) -> str:
            return one.shape.slots.replace("Xc", "C").replace("Xv", "V")

        said = (one for one in self._skeletons if one.stratum in (None, site.stratum))
        return site.shape.skeleton and any(text(one) in text(site) for one in said)

    def _fits(self, shape: Shape) -> bool:
        slots, chart, alphabet = shape.slots.split(), self.lexicon.chart, self.lexicon.alphabet
        has = [len(one) > 0 for one in self.words.segments]
        if not has[CONSONANT] and any(set(slot) & set("Cc") for slot in slots):
            return False
        if not has[VOWEL] and (shape.skeleton or any(slot[-1] in "Vv" for slot in slots)):
            return False
        if (slots[0] in ("Xcoda", "Xonset") and not alphabet.syllabified) or (
            slots == ["Xc", "C|#"] and (alphabet.syllabified or not has[VOWEL])
        ):
            return False
        if shape.name.startswith("*Geminate") and chart.convention.geminates == "long":
            return False  # There mː stands for m m.
        if shape.tier or "…" in slots:
            return self._find_tiers or (
                shape.tier != "" and self._is_given(self.vocabulary.kinds[VOWEL])
            )
        return _allows(self._rules, len(slots))

    def _is_given(self, tier: Named) -> bool:
        return (
            self.lexicon.alphabet.forms(tier.members) in self.grammar.compiled.tier_members.values()
        )

    def _on_tiers(self, shape: Shape, cost: float) -> Iterator[Candidates]:
        vocabulary = self.vocabulary
        yield from self._in_scopes(
            shape, vocabulary.kinds[VOWEL] if shape.tier else vocabulary.any, cost
        )
        if shape.tier == "neutral" and self._find_tiers:
            neutral = self._neutral_sets()
            for members in neutral:
                yield from self._in_scopes(
                    shape, vocabulary.all_but(VOWEL, members), cost + math.log(len(neutral))
                )

    def _neutral_sets(self) -> list[int]:
        """List the natural classes of whole vowels that have at most half of them."""
        vocabulary = self.vocabulary
        vowels, features = (
            vocabulary.singles(VOWEL),
            vocabulary.features([*terms.VOWELS_AGREE, "reduced"]),
        )
        within = vocabulary.chart.vowels & vocabulary.attested
        classes = enumerate_classes(
            vocabulary.chart, within=within, features=features, max_features=3
        )
        mass = np.bincount(self.words.symbols, self.words.weights, self.words.edge + 1)
        found = [one for one in classes if vocabulary.listed(one).members & within == one]
        return [
            one
            for one in found
            if 2 * mass[indices(one)].sum() <= mass[indices(within)].sum() and vowels
        ][:_MOST_NEUTRAL_SETS]

    def _on_given_tiers(self, cost: float) -> Iterator[Candidates]:
        grammar, vocabulary = self.grammar, self.vocabulary
        for name, forms in grammar.compiled.tier_members.items():
            members = forms & vocabulary.chart.everything
            if (
                name == DEFAULT_TIER
                or members == vocabulary.chart.vowels
                or not _allows(grammar.tiers[name], 2)
            ):
                continue
            tier = Named(members, name, f"segment of the tier {name}", 1)
            for shape in ON_GIVEN_TIERS:
                if members & vocabulary.attested & vocabulary.kinds[shape.slots[-1] == "v"].members:
                    yield from self._in_scopes(shape, tier, cost)

    def _in_scopes(self, shape: Shape, tier: Named, cost: float) -> Iterator[Candidates]:
        """Try a shape in all words and in each stratum; across morphemes, and within them."""
        strata = range(len(self.grammar.stratum_names)) if self.lexicon.strata is not None else ()
        is_parsed = self.lexicon.segments.broken(MORPHEME).any() and "#" not in shape.slots
        for stratum in (None, *(strata if len(strata) > 1 else ())):
            for within in (False, True)[: 1 + bool(is_parsed and " " in shape.slots)]:
                site = Site(shape, tier, self.words, stratum, within)
                extra = within * math.log(2) + (0 if stratum is None else math.log(len(strata)))
                candidates = self._candidates(site, cost + extra)
                yield candidates
                yield from self._familiar(candidates, cost + extra + self._familiarity)

    def _familiar(self, whole: Candidates, cost: float) -> Iterator[Candidates]:
        """Give each familiar way to fill the site of ``whole``, by itself."""
        site, vocabulary = whole.site, self.vocabulary
        objective = replace(whole.objective, is_familiar=True)
        for labels in () if vocabulary.is_restricted else familiar_fillers(site.shape):
            xs = ys = self._one_filler(site.x_kind, labels.get("x", "Vowel"))
            if "y" in labels:
                ys = self._one_filler(site.y_kind or 0, labels["y"])
            feature = labels.get("f", "")
            names = tuple(vocabulary.features(terms.PLACE if feature == "place" else [feature]))
            if xs and ys and (names in whole.features or not feature):
                yield Candidates(site, vocabulary, objective, xs, ys, [names], cost)

    def _one_filler(self, kind: int, label: str) -> Fillers | None:
        named = self.vocabulary.labelled(kind, label)
        return Fillers.of([named], self.words.holds([named.members], kind)) if named else None

    def _candidates(self, site: Site, cost: float) -> Candidates:
        vocabulary, shape, tier = self.vocabulary, site.shape, site.tier
        given = (
            one
            for name, one in self.grammar.tiers.items()
            if tier.terms
            and self.grammar.compiled.tier_members[name]
            == self.lexicon.alphabet.forms(tier.members)
        )
        allowed = next(given, self._rules).features
        longest = [math.inf, math.inf]
        features: list[tuple[str, ...]] = []
        if shape.skeleton:
            longest = [0, 0]
        elif shape.relation == "agree":
            names = (
                terms.VOWELS_AGREE
                if site.x_kind == VOWEL
                else terms.CONSONANTS_AGREE
                if site.is_distant
                else terms.NEIGHBOURS_AGREE
            )
            features = [
                (name,) for name in vocabulary.features(names) if allowed is None or name in allowed
            ]
            if (
                not site.is_distant
                and site.x_kind == CONSONANT
                and len(place := vocabulary.features(terms.PLACE)) == 2
            ):
                features.insert(0, tuple(place))
            longest = [0, 3] if shape.topic == HARMONY and site.x_kind == VOWEL else [1, 1]
        elif shape.relation != "ban":
            longest = [1 if shape.relation == "same" else 2] * 2
        elif "Y" in shape.slots:
            longest = [2, 2] if site.is_negated else [3, 3]
        xs = self._fillers(site.x_kind, tier.members, longest[0], allowed)
        ys = (
            None
            if site.y_kind is None
            else self._fillers(site.y_kind, tier.members, longest[1], allowed)
        )
        counts = self.words.counts
        words = (
            counts.sum() if site.stratum is None else counts @ (self.lexicon.strata == site.stratum)
        )
        return Candidates(
            site,
            vocabulary,
            Objective(float(words), shape.relation == "ban"),
            xs,
            ys,
            features,
            cost,
        )

    def _fillers_of(
        self, kind: int, tier: int, longest: float, features: Sequence[str] | None
    ) -> Fillers:
        """Give a kind's classes of up to so many terms. With none, that is the whole kind alone."""
        whole, *classes = self.vocabulary.classes[kind]
        allowed = None if features is None else {*map(self.vocabulary.chart.find_feature, features)}
        classes = [
            one
            for one in classes
            if one.terms <= longest
            and (allowed is None or (one.features and allowed >= {*one.features}))
        ]
        sets = [one.members & tier for one in (whole, *classes)]
        return Fillers.of([whole, *classes], self.words.holds(sets, kind))


def _fair_sample(lexicon: Corpus, counts: Floats) -> tuple[Corpus, Floats]:
    """Take so many segments' worth of words, each with a chance in proportion to its count.

    One that stands for others counts for more, but never for more than one word.
    """
    # The words are in the order of their hashes, which serve as random draws.
    draws = (1 + np.arange(len(lexicon))) / len(lexicon) / counts
    order = np.argsort(draws, kind="stable")
    size = max(1, int((np.cumsum(lexicon.words.lengths[order]) <= _MOST_SEGMENTS).sum()))
    kept = np.sort(order[:size])
    least = 0 if size == len(lexicon) else min(1.0, 1 / float(draws[order[size]]))
    return lexicon.take(kept), np.maximum(counts[kept], least)


def _allows(rules: Tier, length: int) -> bool:
    return (rules.min_length or 1) <= length <= (rules.max_length or length)
