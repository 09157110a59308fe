"""Choose statements one at a time, the best of any frame first, each allowing for those before it.

Each kind of statement is measured against a `chance` lexicon that keeps all that is simpler:

    shapes, such as *CC                   segments drawn alone, or after their neighbour
    a class beside another or an edge     the word's shape kept
    three in a row, and tiers             its shape kept, and segments drawn after their neighbour
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from maxent import progress
from maxent.arrays import Bools, Floats
from maxent.charts.classes import enumerate_classes
from maxent.charts.syllables import RHYME
from maxent.charts.words import MORPHEME
from maxent.engine.automaton import DEFAULT_TIER
from maxent.grammar.entries import Tier
from maxent.grammar.model import Grammar
from maxent.learning.statements.chance import redrawn
from maxent.learning.statements.frames import Frame, Sample, Statement
from maxent.learning.statements.neighbours import InContext, Neighbours
from maxent.learning.statements.vocabulary import Named, Vocabulary
from maxent.reading.corpus import Corpus

_FULL_EVIDENCE = 30_000  # Arbitrary: a lexicon of more segments asks more of each statement.
_MOST_DETAIL = 10  # Arbitrary: past a few, odd pairs of neighbours are a table and not statements.
_MOST_UNSAID = 100  # Statements that are passed over before the search ends.
_PLAIN = 0.3
_IMPLIED = 0.99
_FEW_PAIRS = 3
_NEUTRAL = 0.65  # Arbitrary: below this, the vowels left out are part of the harmony.
_NEUTRAL_SETS = 120
# Kinds of agreement and dissimilation that recur across languages, and so cost less to state.
_HARMONIES = (
    *(("Sibilant", "anterior"), ("Liquid", "lateral"), ("Sonorant", "nasal"), ("Dorsal", "high")),
    *(("Occlusive", feature) for feature in ("voice", "spread", "constricted")),
    *(("Vowel", feature) for feature in ("back", "round", "high", "tense", "nasal")),
)
_PAIR = None, None
_EDGE = 1.5  # Arbitrary: how much more a reader cares for the clusters at a word's edges.
_CONFINED = 0.85  # Arbitrary: a limit to morphemes must earn its place, as a term must.
_KNOWN = 1.2  # Arbitrary: enough to settle a near tie in their favour.


class StatementSearch:
    """``find_tiers`` allows other tiers than the grammar's own."""

    def __init__(
        self, grammar: Grammar, lexicon: Corpus, rng: np.random.Generator, *, find_tiers: bool
    ) -> None:
        self._grammar, self._find_tiers = grammar, find_tiers
        self.vocabulary = Vocabulary(lexicon, grammar.compiled.scope.classes)
        self._lexicon = Sample(lexicon)
        self._violators: dict[Statement, Bools] = {}
        self._unit = max(1.0, float(lexicon.counts @ lexicon.words.lengths) / _FULL_EVIDENCE)
        self._chance = {
            (shape, neighbours): self._allowing_for_grammar(
                Sample(redrawn(grammar, lexicon, rng, shape=shape, neighbours=neighbours))
            )
            for shape in (False, True)
            for neighbours in (False, True)
        }

    def _allowing_for_grammar(self, sample: Sample) -> Sample:
        """Let the grammar's own constraints explain what they can, so that none is said again."""
        if self._grammar.constraints:
            real, drawn = (self._grammar.violations(one.corpus) for one in (self._lexicon, sample))
            observed = self._lexicon.masses @ real
            for index in np.argsort(observed - sample.masses @ drawn, kind="stable").tolist():
                if sample.masses @ drawn[:, index] > 1.5 * observed[index]:
                    sample.explain(drawn[:, index].astype(np.float64), observed[index])
        return sample

    def statements(self, accept: Callable[[Statement], bool]) -> Iterator[Statement]:
        """Give statements while any pays its cost. A frame ends with one that is not accepted."""
        frames = list(self._frames())
        words = self._lexicon.corpus.words
        if parsed := words.count_broken(MORPHEME) / len(words):
            frames += filter(None, [_within_morphemes(frame, parsed) for frame in frames])
        # Each of these has a table of its own, in which the other's statements must be allowed for.
        twins = [frame for frame in frames if type(frame) is Neighbours]
        heap: list[tuple[float, int, int, Statement | None]] = []
        heap += [(-np.inf, number, -1, None) for number in range(len(frames))]
        taken, said, spent = 0, list[Statement](), set[object]()
        while heap and taken - len(said) < _MOST_UNSAID:
            _, number, when, statement = heapq.heappop(heap)
            progress.report("looking for statements: %d so far", len(said))
            # A merit seldom rises, so an old one need be worked out again only once it leads.
            if statement is not None and when == taken:
                if self._misleads(statement, said):
                    continue
                enough = statement.is_detail and sum(one.is_detail for one in said) >= _MOST_DETAIL
                if not enough and self._is_plain(statement) and self._is_new(statement, said):
                    if not accept(statement):
                        continue
                    said.append(statement)
                    yield statement
                statement.frame.take(statement)
                for twin in twins * (statement.frame in twins):
                    if twin is not statement.frame:
                        twin.take(replace(statement, frame=twin))
                taken += 1
                spent.add(statement.key)
            if (statement := frames[number].best()) and statement.key not in spent:
                heapq.heappush(heap, (-statement.merit, number, taken, statement))

    def _misleads(self, statement: Statement, said: Sequence[Statement]) -> bool:
        """Say if a harmony has the right figures and is yet the wrong account of them."""
        frame, vowel = statement.frame, self.vocabulary.nouns.get("Vowel")
        if statement.relation != "agree" or frame.tier.text == "[]" or vowel is None:
            return False
        if frame.tier.members & ~vowel.members:
            # Where likes avoid each other unless identical, few pairs disagree, but few agree.
            unlike, concerned = statement.cells
            like, expected = concerned & ~unlike, frame.expected()
            if expected[like & ~frame.identical].sum() > _FEW_PAIRS:
                like &= ~frame.identical
            return not frame.is_known and bool(frame.observed[like].sum() < expected[like].sum())
        if any(
            (one.relation, one.features, one.last) == ("agree", statement.features, statement.last)
            and not one.frame.tier.members & ~vowel.members
            for one in said
        ):
            return True
        return statement.neutrality < _NEUTRAL

    def _is_plain(self, statement: Statement) -> bool:
        """Say if a ban shows in the O/E that the reader sees, and not only given all the others."""
        sample, frame = self._chance[True, False], statement.frame
        if statement.relation != "ban" or frame.chance not in (sample, self._chance[True, True]):
            return True
        return bool(
            statement.observed
            < _PLAIN * (sample.corpus.counts @ frame.violations(statement, sample))
        )

    def _is_new(self, statement: Statement, said: Sequence[Statement]) -> bool:
        return not self._follows(statement, said) and not self._is_written(statement)

    @cached_property
    def _written(self) -> tuple[Bools, Floats]:
        """Mark the drawn words that violate each of the grammar's constraints, and give its O/E."""
        real, drawn = self._lexicon.corpus, self._chance[False, False].corpus
        observed, counts = (
            real.counts @ self._grammar.violations(real),
            self._grammar.violations(drawn),
        )
        return counts > 0, observed / np.maximum(drawn.counts @ counts, 1e-9)

    def _is_written(self, statement: Statement) -> bool:
        """Say if the grammar has it already, or has a restriction as strict from which it follows.

        Allowing for a constraint leaves a remnant, which leads once the large gains are taken.
        """
        if not self._grammar.constraints:
            return False
        sample, (violators, ratios) = self._chance[False, False], self._written
        counts = statement.frame.violations(statement, sample)
        if not (own := counts > 0).any():
            return False
        ratio = statement.observed / float(sample.corpus.counts @ counts)
        shared = violators[own].sum(axis=0)
        same = shared > _IMPLIED * violators.sum(axis=0)
        as_strict = ratios <= min(2 * ratio + 0.02, _PLAIN)
        return bool(((shared > _IMPLIED * own.sum()) & (same | as_strict)).any())

    def _follows(self, statement: Statement, said: Sequence[Statement]) -> bool:
        """Say if whatever violates it also violates an earlier statement that is as strict."""
        sample = self._chance[False, False]
        for one in (*said, statement):
            if one not in self._violators:
                self._violators[one] = one.frame.violations(one, sample) > 0
        own = self._violators[statement]
        ratio = statement.observed / statement.expected
        return bool(own.any()) and any(
            one.observed <= (2 * ratio + 0.02) * one.expected
            and self._violators[one][own].mean() > _IMPLIED
            for one in said
        )

    def _frames(self) -> Iterator[Frame]:
        words, grammar = self.vocabulary, self._grammar
        yield from self._local_frames(grammar.tiers.get(DEFAULT_TIER, Tier()))
        for name, members in grammar.compiled.tier_members.items():
            if name != DEFAULT_TIER and _allows(grammar.tiers[name], 2):
                classes, features = self._allowed(grammar.tiers[name])
                tier = Named(members, name, f"segment of the tier {name}", 0)
                tier = next((one for one in words.classes if one.members == members), tier)
                yield self._frame(
                    tier,
                    _PAIR,
                    [words.any, words.boundary, *classes],
                    features=words.agreeing(features, adjacent=False),
                )
        if self._find_tiers:
            yield from self._tier_frames()

    def _frame(
        self,
        tier: Named,
        slots: tuple[Named | None, ...],
        classes: Sequence[Named],
        *,
        kind: type[Frame] = Frame,
        shape: bool = True,
        neighbours: bool = True,
        cost: float = 0.0,
        **options: Any,
    ) -> Frame:
        chance = self._chance[shape, neighbours]
        return kind(
            self.vocabulary,
            tier,
            slots,
            classes,
            self._lexicon,
            chance,
            cost,
            self._unit,
            **options,
        )

    def _local_frames(self, rules: Tier) -> Iterator[Frame]:
        words, (classes, features) = self.vocabulary, self._allowed(rules)
        vowel, consonant, edge = *map(words.nouns.get, ("Vowel", "Consonant")), words.boundary
        frame = partial(self._frame, words.any, relations=("ban",))
        kinds, codas = [], []
        if vowel and consonant:
            kinds = [vowel, consonant]
        if vowel and consonant and not words.alphabet.syllabified:
            codas = [Named(consonant.members | edge.members, f"({consonant.text} | #)", "coda", 1)]
        if _allows(rules, 2):
            yield frame(_PAIR, [*kinds, edge], shape=False, neighbours=False)
            yield frame(
                _PAIR,
                [edge, *codas, *classes],
                kind=Neighbours,
                neighbours=False,
                features=words.agreeing(features, adjacent=True),
                relations=("ban", "agree"),
            )
            if words.alphabet.chart.convention.geminates != "long":  # Else mː stands for m m.
                yield frame(_PAIR, classes, neighbours=False, relations=("identity",))
        if words.alphabet.syllabified and consonant and _allows(rules, 1):
            plain = (one for one in classes if one.terms < 3 and RHYME not in one.features)
            placed = [
                two
                for one in plain
                if not one.members & ~consonant.members
                for two in words.placed(one)
            ]
            yield frame((None,), [edge, *placed], neighbours=False, interest=_EDGE)
        if _allows(rules, 3):
            simple = [one for one in classes if one.terms < 3]
            for kind in kinds:
                yield frame((None, kind, None), [kind, edge], shape=False)
            for slots in ((edge, None, None), (None, None, edge)):
                yield frame(slots, simple, kind=InContext, cost=1.0, interest=_EDGE)
            for coda in codas:
                yield frame((None, None, coda), simple, kind=InContext, cost=1.0)
            for kind in kinds[:1]:
                yield frame((None, kind, None), simple, cost=1.0, relations=("ban", "identity"))
                if len(words.places) > 1:
                    yield frame(
                        (None, kind, None), kinds[1:], relations=("place",), interest=_KNOWN
                    )

    def _allowed(self, rules: Tier) -> tuple[list[Named], Sequence[str]]:
        words, chart = self.vocabulary, self._grammar.compiled.alphabet.symbols
        if rules.features is None:
            return words.classes, words.features
        allowed = {chart.find_feature(name) for name in rules.features}
        classes = [
            one
            for one in words.classes
            if one.terms <= 1 or (one.features and allowed.issuperset(one.features))
        ]
        return classes, [name for name in words.features if name in allowed]

    def _tier_frames(self) -> Iterator[Frame]:
        words, given = self.vocabulary, self._grammar.compiled.tier_members.values()
        vowel, classes = words.nouns.get("Vowel"), [words.any, words.boundary, *words.classes]
        simple = [one for one in classes if one.terms < 3]
        tiers = [
            one
            for one in words.classes
            if one.members not in given
            and all(map(words.is_familiar, one.features))
            and (
                one.terms == 1
                or (
                    2 <= one.terms < 2.5
                    and one.text.startswith(("Vowel & ", "Consonant & [+", "[+", "Obstruent & [+"))
                )
            )
        ]
        for tier in tiers:
            cost = np.log(sum(one.terms <= tier.terms for one in tiers)) * (tier != vowel)
            yield self._frame(
                tier,
                _PAIR,
                classes if tier == vowel else simple,
                cost=cost,
                features=words.agreeing(words.features, adjacent=False),
            )
        for noun, name in _HARMONIES:
            if noun in words.nouns and (feature := words.feature(name)):
                yield self._frame(
                    words.nouns[noun],
                    _PAIR,
                    [words.any],
                    cost=np.log(len(_HARMONIES)),
                    features=[(feature,)],
                    relations=("agree", "differ"),
                    interest=_KNOWN,
                    is_known=True,
                )
        if vowel is None:
            return
        yield self._frame(vowel, _PAIR, [words.boundary], shape=False, relations=("ban",))
        of_stress = [
            one
            for one in simple
            if one.terms < 1 or (one.features and words.is_prosodic(one.features))
        ]
        for slots in ((words.boundary, None, None), (None, None, words.boundary)):
            yield self._frame(vowel, slots, of_stress, cost=1, relations=("ban",))
        qualities = [name for name in words.features if not words.is_prosodic([name])]
        neutral = self._neutral_sets(vowel, qualities, {tier.members for tier in tiers})
        for members in neutral:
            yield self._frame(
                words.less(vowel, members),
                _PAIR,
                [words.any],
                cost=np.log(len(neutral)),
                features=words.agreeing(qualities, adjacent=False),
                relations=("agree",),
            )

    def _neutral_sets(self, vowel: Named, features: Sequence[str], known: set[int]) -> list[int]:
        """List the natural classes of whole vowels that have at most half of them."""
        words = self.vocabulary
        vowels = [one.members for one in words.segments() if one.members & vowel.members]
        found = []
        within = vowel.members & words.attested
        for members in enumerate_classes(
            words.alphabet.symbols, within=within, features=features, max_features=3
        ):
            inside = [one for one in vowels if one & members]
            whole = sum(inside)
            if (
                whole & within == members
                and 2 * len(inside) <= len(vowels)
                and vowel.members & ~whole not in known
            ):
                found.append(whole)
        return found[:_NEUTRAL_SETS]


def _within_morphemes(frame: Frame, parsed: float) -> Frame | None:
    """Confine a frame that does not involve the word's edge, if this share of words is ``parsed``.

    Where many words cross morphemes, a distant restriction that gains nothing by reaching across
    them is not shown to do so, and is stated within them.
    """
    classes = [one for one in frame.classes if not one.members & frame.vocabulary.boundary.members]
    if (
        (len(frame.classes) <= 3 and frame.relations == ("ban",))
        or len(frame.slots) == 1
        or any(slot and not slot.terms for slot in frame.slots)
        or isinstance(frame, InContext)
    ):
        return None
    factor = _CONFINED**2 if frame.tier.text == "[]" else _CONFINED if parsed < 0.5 else _KNOWN
    return replace(frame, classes=classes, within_morpheme=True, interest=frame.interest * factor)


def _allows(rules: Tier, length: int) -> bool:
    return (rules.min_length or 1) <= length <= (rules.max_length or length)
