"""A frame is a place for two classes, such as ``# _ _`` or ``_ _`` on the vowel tier.

Its evidence is a table of the pairs of symbols that fill it: in the lexicon, and by chance. Summing
that table over all pairs of classes is two matrix products, so the search within a frame is
complete. A ban that is observed O times where E were expected *gains* ``E − O + O·log(O/E)`` nats.
It must gain more than its description costs, which is about the log of the number of descriptions
that are as short; so the luckiest of many accidents does not pass.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from maxent.arrays import Bools, Floats, Ints, totals
from maxent.charts.features import indices, membership
from maxent.charts.words import MORPHEME
from maxent.engine.acceptors import row_kinds
from maxent.learning.induction.ngram_search import gain
from maxent.learning.statements.vocabulary import Named, Vocabulary
from maxent.reading.corpus import Corpus

Relation = Literal["ban", "agree", "differ", "identity", "place"]

# Arbitrary. They say what a reader prefers, and so they only rank statements that pay their cost.
_PER_TERM = 0.8
# Powers of 1 − O/E.
_PER_EXCEPTION = {"ban": 7.0, "identity": 5.0, "agree": 2.0, "differ": 3.0, "place": 2.0}
_AGREEMENT = 1.5
_DETAIL = 0.4
_COMMONEST = 0.25  # Violations a word. What is more common is not avoided, whatever its O/E.
_LEAST_SHARE = 0.05  # Of agreement's violations, for each of its two directions.
_WEAKEST = {"ban": 0.25, "identity": 0.3, "agree": 0.6, "differ": 0.5, "place": 0.4}  # As O/E.
_COST = {"ban": 3.0, "identity": 2.0, "agree": 1.0, "differ": 2.0, "place": 1.0}  # In nats.


@dataclass(frozen=True)
class Statement:
    """A ban on ``first`` with ``last`` in a frame, or on their standing in a ``relation``.

    It ``is_detail`` if it bans an odd pair, such as the background has anyway.
    """

    frame: Frame
    first: Named
    last: Named
    relation: Relation
    features: tuple[str, ...]
    observed: float
    expected: float
    gain: float
    merit: float
    is_detail: bool

    @property
    def key(self) -> tuple[object, ...]:
        """What it says, without its figures."""
        return self.frame, self.first, self.last, self.relation, self.features

    @cached_property
    def cells(self) -> tuple[Bools, Bools]:
        """Mark the pairs of the frame's symbols that violate it, and those that could have."""
        frame = self.frame
        both: Bools = np.outer(*frame.holds([self.first.members, self.last.members]))
        if self.relation == "ban":
            return both, both
        if not self.features:
            return both & frame.alike(self.relation), both
        rising, falling, *same = frame.contrasts(self.features)
        unlike, like = both & (rising | falling), both & (same[0] | same[1])
        return unlike if self.relation == "agree" else like, unlike | like

    @cached_property
    def neutrality(self) -> float:
        """Give the O/E of disagreement among successive vowels, where one is off its tier."""
        whole = replace(self.frame, tier=self.frame.vocabulary.nouns["Vowel"])
        inside = whole.holds([self.frame.tier.members])[0]
        contrasts = whole.contrasts(self.features)
        table = whole.observed * contrasts.any(axis=0)
        chance = np.outer(table.sum(axis=1), table.sum(axis=0)) / max(table.sum(), 1e-9)
        outside = contrasts[:2].any(axis=0) & ~np.outer(inside, inside)
        return float((table[outside].sum() + 3) / (chance[outside].sum() + 3))


class Sample:
    """A corpus with a boundary at each end of each word, whose words can be weighed anew."""

    def __init__(self, corpus: Corpus) -> None:
        words, self.size = corpus.words, corpus.alphabet.size
        ends = np.column_stack([words.starts, words.starts + words.lengths]).ravel()
        self._whole = (
            np.insert(words.symbols.astype(np.int16), ends, self.size),
            np.repeat(np.arange(len(words), dtype=np.int32), words.lengths + 2),
        )
        self._starts = np.insert(words.broken(MORPHEME), ends, False)
        self._vowels = corpus.chart.vowels
        self._on_vowels = self._keep(self._whole, self._vowels)
        self.corpus, self.masses = corpus, corpus.counts.copy()

    def _keep(self, stream: tuple[Any, Any], members: int) -> tuple[Any, Any]:
        kept = np.flatnonzero(membership([members | 1 << self.size], self.size + 1)[0][stream[0]])
        return stream[0].take(kept), stream[1].take(kept)

    def project(self, members: int) -> tuple[Ints, Ints]:
        """Give the symbols on a tier, boundaries included, and the word that each is in."""
        return self._keep(self._whole if members & ~self._vowels else self._on_vowels, members)

    def morphemes(self, members: int) -> Ints:
        """Number the morphemes of the symbols that `project` gives."""
        numbers: Ints = self._keep((self._whole[0], np.cumsum(self._starts)), members)[1]
        return numbers

    def explain(self, violations: Floats, observed: float) -> None:
        """Weigh down the words that violate a statement until it is as rare as was observed."""
        lengths = self.corpus.words.lengths
        wanted = totals(lengths, self.corpus.counts)
        for _ in range(3):
            excess = (self.masses @ violations + 0.1) / (observed + 0.1)
            spread = (self.masses @ violations**2 + 0.1) / (self.masses @ violations + 0.1)
            self.masses *= np.maximum(excess, 1.0) ** (-violations / spread)
            self.masses *= (wanted / np.maximum(totals(lengths, self.masses), 1e-300))[lengths]


@dataclass(eq=False)
class Frame:
    """``slots`` has None for each open place, and a class for any context.

    ``classes`` may fill them. ``cost`` is that of naming the frame, and ``unit`` multiplies all
    costs. Only the ``relations`` listed are searched, and in agreement only the ``features``.
    ``interest`` multiplies the merit of its statements. It ``is_known`` if it is a kind of harmony
    that recurs across languages.
    """

    vocabulary: Vocabulary
    tier: Named
    slots: tuple[Named | None, ...]
    classes: Sequence[Named]
    lexicon: Sample
    chance: Sample
    cost: float
    unit: float
    features: Sequence[tuple[str, ...]] = ()
    relations: tuple[Relation, ...] = ("ban", "agree", "differ", "identity")
    interest: float = 1.0
    within_morpheme: bool = False
    is_known: bool = False

    @cached_property
    def symbols(self) -> Ints:
        """The symbols that index its tables. The boundary is last."""
        return np.array([*indices(self.tier.members & self.vocabulary.attested), self.lexicon.size])

    def holds(self, sets: Sequence[int]) -> Bools:
        return membership(sets, self.lexicon.size + 1)[:, self.symbols]

    def contrasts(self, features: Sequence[str]) -> Bools:
        """Mark the pairs that differ in the features, in each order, or agree, in each way."""
        valued = self.vocabulary.alphabet.symbols.valued
        plus, minus = (self.holds([valued[sign + name] for name in features]) for sign in "+-")
        values, specified = 2 ** np.arange(len(features)) @ plus, (plus | minus).all(axis=0)
        left, right = values[:, None], values
        same = left == right
        masks = np.array([left < right, left > right, same & (left > 0), same & (left == 0)])
        contrasts: Bools = masks & np.outer(specified, specified)
        return contrasts

    @cached_property
    def identical(self) -> Bools:
        segments = np.append(self.vocabulary.alphabet.segment_of[self.symbols[:-1]], -1)
        same: Bools = (segments[:, None] == segments) & (segments >= 0)
        return same

    def alike(self, relation: str) -> Bools:
        """Mark the pairs that are one segment, or else two segments of one ``place``."""
        if relation == "identity":
            return self.identical
        places = self.holds([one.members for one in self.vocabulary.places])
        homorganic: Bools = (places.T @ places) & ~self.identical
        return homorganic

    def _fillers(self, sample: Sample) -> tuple[Ints, Ints]:
        """List the places where the frame fits: the cell of its table, and the word."""
        symbols, owners = sample.project(self.tier.members & self.vocabulary.attested)
        count = len(symbols) - len(self.slots) + 1
        numbers = np.zeros(sample.size + 1, dtype=np.int32)
        numbers[self.symbols] = np.arange(len(self.symbols))
        fits, cells = owners[:count] == owners[len(self.slots) - 1 :], np.zeros(count, np.int32)
        if self.within_morpheme:
            morphemes = sample.morphemes(self.tier.members & self.vocabulary.attested)
            fits &= morphemes[:count] == morphemes[len(self.slots) - 1 :]
        for at, slot in enumerate(self.slots):
            if slot is None:
                cells = cells * len(self.symbols) + numbers.take(symbols[at : at + count])
            else:
                fits &= membership([slot.members], sample.size + 1)[0].take(
                    symbols[at : at + count]
                )
        if len(self.slots) == 1:  # The other place is taken to hold the boundary.
            cells = (cells + 1) * len(self.symbols) - 1
        return cells[fits], owners[:count][fits]

    def _table(self, sample: Sample) -> Floats:
        (cells, owners), size = self._fillers(sample), len(self.symbols)
        return totals(cells, sample.masses.take(owners), size**2).reshape(size, size)

    @cached_property
    def observed(self) -> Floats:
        return self._table(self.lexicon)

    def expected(self) -> Floats:
        return self._table(self.chance)

    def take(self, statement: Statement) -> None:
        """Allow for a statement, so that others which say the same no longer gain."""
        self.chance.explain(self.violations(statement, self.chance), statement.observed)

    def violations(self, statement: Statement, sample: Sample) -> Floats:
        cells, owners = self._fillers(sample)
        return totals(owners, statement.cells[0].ravel()[cells].astype(float), len(sample.masses))

    @cached_property
    def _distinct(self) -> tuple[list[Named], Any, Any, Any]:
        """Give the classes that differ on this tier, their members, their terms and their costs."""
        holds = self.holds([one.members for one in self.classes])
        kept = [index for index in row_kinds(holds)[1].tolist() if holds[index].any()]
        terms = np.array([self.classes[index].terms for index in kept], dtype=np.float32)
        costs = np.log(np.searchsorted(np.sort(terms), terms, side="right"), dtype=np.float32)
        return [self.classes[index] for index in kept], holds[kept].astype(np.float32), terms, costs

    @cached_property
    def _single(self) -> Bools:
        return np.array([one.phrase[0] == "/" for one in self._distinct[0]])

    def best(self) -> Statement | None:
        tables = np.array([self.observed, self.expected()], dtype=np.float32)
        tables[tables < 1e-9] = 0
        # No class can gain more than its cells would apart; agreement gains at most twice that.
        if 2 * gain(*tables).sum() < self.unit * self.cost:
            return None
        found = [*self._bans(tables), *self._relations(tables)]
        return max(found, key=lambda statement: statement.merit, default=None)

    def _bans(self, tables: Any) -> Iterator[Statement]:
        if "ban" in self.relations:
            _, holds, _, costs = self._distinct
            observed, expected = holds @ tables @ holds.T
            expected[holds[:, -1] * holds.sum(axis=1) > 1] = 0  # (C | #) only follows.
            rows, columns = np.nonzero(
                observed < _WEAKEST["ban"] * (expected - self.unit * self.cost)
            )
            observed, expected = observed[rows, columns], expected[rows, columns]
            counts = observed, expected
            yield from self._pick(
                "ban", (), rows, columns, *counts, gain(*counts), costs[rows] + costs[columns]
            )

    def _relations(self, tables: Any) -> Iterator[Statement]:
        classes, holds, _, costs = self._distinct
        nouns = np.array(
            [i for i, one in enumerate(classes) if one.terms <= 1 and not holds[i, -1]], np.intp
        )
        holds = holds[nouns]
        for likeness in (one for one in ("identity", "place") if one in self.relations):
            observed, expected = (tables * self.alike(likeness)).sum(axis=2) @ holds.T
            same = observed, expected
            yield from self._pick(likeness, (), nouns, nouns, *same, gain(*same), costs[nouns])
        rows, columns, kinds = self._agreeing
        if not kinds:
            return
        cost = np.log(len(kinds)) + costs[rows] + costs[columns] * (rows != columns)
        firsts, lasts = self._distinct[1][rows], self._distinct[1][columns]
        for features, masks in kinds:
            # Shaped (observed or expected, the four contrasts, pairs of nouns).
            counts = (firsts @ (tables[:, None] * masks) * lasts).sum(axis=3) + np.float32(1e-9)
            counts[1] *= counts[0].sum(axis=0) / counts[1].sum(axis=0)
            unlike, like = counts[:, :2], counts[:, 2:]
            for relation, bad, good in (("agree", unlike, like), ("differ", like, unlike)):
                if relation in self.relations:
                    (observed, expected), others = bad.sum(axis=1), good.sum(axis=1)
                    # The total is given, so the pairs that obey are evidence too.
                    gains = observed * np.log(observed / expected)
                    gains += others[0] * np.log(others[0] / others[1])
                    both_ways = (bad[1] > _LEAST_SHARE * expected) & (bad[0] < 0.8 * bad[1])
                    both_ways &= good[1] > _LEAST_SHARE * others[1] / 2
                    gains *= both_ways.all(axis=0)
                    yield from self._pick(
                        relation, features, rows, columns, observed, expected, gains, cost
                    )

    @cached_property
    def _agreeing(self) -> tuple[Ints, Ints, list[tuple[tuple[str, ...], Bools]]]:
        """Give the pairs of classes that may agree, and the distinct contrasts of the features."""
        kinds: dict[bytes, tuple[tuple[str, ...], Bools]] = {}
        of_vowels = not self.tier.members & ~self.vocabulary.alphabet.chart.vowels
        late = {self.vocabulary.feature(name) for name in ("labial", "dorsal") if of_vowels}
        for features in sorted(self.features, key=lambda names: names[0] in late):
            if (masks := self.contrasts(features))[0].any():
                kinds.setdefault((masks[0] | masks[1]).tobytes(), (features, masks))
        pairs = np.array(self._pairs(), dtype=np.intp).reshape(-1, 2)
        return pairs[:, 0], pairs[:, 1], list(kinds.values())

    def _pairs(self) -> list[tuple[int, int]]:
        """Any two may agree; on the vowel tier, a harmony may have only high vowels as targets."""
        places = {one.phrase: at for at, one in enumerate(self._distinct[0])}
        lasts = ("segment", "high vowel") if self.tier.phrase == "vowel" else ("segment",)
        return [(places["segment"], places[one]) for one in lasts if {one, "segment"} <= {*places}]

    def _pick(
        self,
        relation: Any,
        features: tuple[str, ...],
        firsts: Ints,
        lasts: Ints,
        observed: Any,
        expected: Any,
        gains: Any,
        costs: Any,
    ) -> Iterator[Statement]:
        classes, _, terms, _ = self._distinct
        ratios = observed / np.maximum(expected, 1e-9)
        net = gains - self.unit * (costs + self.cost + _COST[relation])
        net *= ratios < _WEAKEST[relation]
        length = terms[firsts] + terms[lasts] + sum(slot.terms for slot in self.slots if slot)
        merits = net * np.maximum(1 - ratios, 0) ** _PER_EXCEPTION[relation] * self.interest
        merits *= _PER_TERM ** (length + self.tier.terms / 2) * (
            _AGREEMENT if relation == "agree" else 1
        )
        if relation == "ban":
            merits *= observed < _COMMONEST * self.lexicon.masses.sum()
            # A single segment that is merely uncommon somewhere is a matter for the background.
            merits *= (ratios < _WEAKEST["ban"] / 2) | ~(self._single[firsts] | self._single[lasts])
        detail = self._is_detail(firsts, lasts) & (relation == "ban")
        merits *= np.where(detail, _DETAIL, 1)
        if len(merits) and merits.max() > 0:
            at = int(merits.argmax())
            first, last = classes[firsts[at]], classes[lasts[at]]
            seen, by_chance, gained, merit = (
                float(one[at]) for one in (observed, expected, gains, merits)
            )
            yield Statement(
                self,
                first,
                last,
                relation,
                features,
                seen,
                by_chance,
                gained,
                merit,
                bool(detail[at]),
            )

    def _is_detail(self, firsts: Ints, lasts: Ints) -> Bools:
        """Spare what phonologists look for, and call any other pair a detail."""
        framing, prosodic, consonantal = self._sorts
        spared = (firsts == lasts) | framing[firsts] | framing[lasts]
        if self.tier.text != "[]":
            spared |= prosodic[firsts] & prosodic[lasts]
        elif not self.slots[0]:  # Weight, stress or tone, with what closes the syllable.
            spared |= prosodic[firsts] & consonantal[lasts]
        if any(slot and slot.text == "#" for slot in self.slots):
            spared |= consonantal[firsts] & consonantal[lasts]
        detail: Bools = ~spared
        return detail

    @cached_property
    def _sorts(self) -> tuple[Bools, Bools, Bools]:
        """Mark the classes that only give a position, those of prosody, and those of consonants."""
        words, (classes, holds, _, _) = self.vocabulary, self._distinct
        whole = np.array([one.text == "[]" and self.tier.text != "[]" for one in classes])
        prosodic = [bool(one.features) and words.is_prosodic(one.features) for one in classes]
        consonantal = np.array([not one.members & words.alphabet.chart.vowels for one in classes])
        framing = (holds[:, -1] > 0) | whole | (len(classes) <= 3)
        return framing, np.array(prosodic), consonantal & ~self._single
