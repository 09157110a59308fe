"""Find segments that are probably one sound, written in two ways.

Only the linguist can know, so each finding has its reason, and none is applied unasked.
"""

from __future__ import annotations

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise

from maxent.charts.features import FeatureChart
from maxent.charts.transcription.tidying import DENTAL
from maxent.reading.cells import letters
from maxent.reading.corpus import Corpus
from maxent.reading.evidence import MANY, SELDOM
from maxent.reading.rare import rare_below
from maxent.reading.splits import INTERCHANGED, LOW, splits

_MOST_VARIANTS = 20  # Of one entry, so that comparing each with each is quick.
_AS_LETTERS = str.maketrans(
    {"ʰ": " h", "ʷ": " w", "ʲ": " j", "ʼ": " ʔ", "\u0361": " ", "\u035c": " "}
)

Word = tuple[str, ...]


@dataclass(frozen=True)
class Duplicate:
    """``old`` may be a way of writing ``new``. One of them may be several segments, with spaces."""

    old: str
    new: str
    why: str

    @property
    def segment(self) -> str:
        return self.new if " " in self.old else self.old

    def note(self, name: str) -> str:
        return f"probably {self.new}: {self.why}" if name == self.old else self.why


def probable_duplicates(corpus: Corpus) -> list[Duplicate]:
    chart, prosody = corpus.chart, corpus.chart.prosody
    names = [prosody.bare_names[bare] for bare in prosody.bare.tolist()]
    words = [tuple(names[segment] for segment in word) for word in corpus.segments.tuples()]
    having = Counter(name for word in words for name in set(word))
    rare = rare_below(len(words))
    twins: dict[str, list[str]] = defaultdict(list)
    for name, row in zip(names, chart.rows, strict=True):
        twins[row] += [name] * (name in having)
    plain = [name * (len(name.replace(DENTAL, "")) == 1) for name in names]  # Not aː with a.
    found = [
        *_variants(corpus, words, having),
        *(
            Duplicate(one, main, f"it has the features of {main}")
            for group in twins.values()
            if chart.features and group and (main := max(group, key=having.__getitem__))
            for one in group
            if one != main
        ),
        *_sequences(words, having, rare),
        *_strays(chart, names, having, rare),
        *(
            Duplicate(one.old, one.new, f"seldom in a word with {one.new}")
            for one in splits(plain, corpus.segments)
            if one.old in LOW or not one.is_harmony
        ),
    ]
    chosen: dict[str, Duplicate] = {}
    for one in found:
        chosen.setdefault(one.old, one)
    # The pairs are applied at once, so none may lead to a segment that is itself replaced.
    return [one for one in chosen.values() if chosen.keys().isdisjoint(one.new.split())]


def _variants(corpus: Corpus, words: list[Word], having: Counter[str]) -> Iterator[Duplicate]:
    """Find pairs such as r and ʁ, by the entries that are listed once with each."""
    entries = defaultdict(set)
    if spellings := corpus.source.spellings:
        for row, word in zip(corpus.rows.tolist(), words, strict=True):
            entries[spellings[row], len(word)].add(word)
    pairs: Counter[tuple[str, str]] = Counter()
    for (spelling, _), variants in entries.items():
        for one, other in combinations(sorted(variants)[: _MOST_VARIANTS * bool(spelling)], 2):
            differences = {pair for pair in zip(one, other, strict=True) if len(set(pair)) > 1}
            if len(differences) == 1:
                rarer, commoner = sorted(differences.pop(), key=lambda name: (having[name], name))
                pairs[rarer, commoner] += 1
    for (rarer, commoner), count in pairs.most_common():
        if count > 1 and count >= MANY * having[rarer]:
            yield Duplicate(rarer, commoner, f"{count} words are listed with each")


def _sequences(words: list[Word], having: Counter[str], rare: int) -> Iterator[Duplicate]:
    """Find a segment that is also written as two: t͡s and t s, aː and a a, kʼ and k ʔ."""
    pairs = Counter(" ".join(pair) for word in words for pair in set(pairwise(word)))
    initial = {" ".join(word[:2]) for word in words}
    for name, count in having.items():
        parts = tuple(name.translate(_AS_LETTERS).split())
        if name.endswith("ː"):
            parts = (name[:-1],) * 2
        elif len(parts) == 1 and len(name) == letters(name) == 2 and name.islower():
            parts = tuple(name)
        text = " ".join(parts)
        # A few such pairs inside words are likely two sounds that meet in a compound.
        is_usual = pairs[text] > max(1, MANY * count) or (text in initial and pairs[text] > 0)
        if pairs[text] > count and count < rare:
            yield Duplicate(name, text, f"rare beside {text}, which is in {pairs[text]:,} words")
        elif is_usual and count >= rare:
            yield Duplicate(text, name, f"also written {text}, in {pairs[text]:,} of the words")


def _strays(
    chart: FeatureChart, names: list[str], having: Counter[str], rare: int
) -> Iterator[Duplicate]:
    """Find a rare segment beside a common one with the same letters, or with interchanged ones."""
    for name, count in having.items():
        if count >= rare:
            continue
        own = _letters(name)
        kin = {
            own,
            *(c for group in INTERCHANGED if len(own) == 1 and own in group for c in group),
        }
        near = [one for one in having if _letters(one) in kin and count <= SELDOM * having[one]]
        # Length, aspiration and the like make sounds of their own, if other segments have them.
        marks = _marks(name) - {"\u0361", "\u035c"}
        series = {mark for one in having if having[one] >= rare for mark in _marks(one)}
        if near := [one for one in near if _marks(one) == marks or not marks & series]:
            near = [one for one in near if _letters(one) == own] or near
            near.sort(key=lambda one: (-having[one], one))
            new = names[chart.nearest([names.index(name)], map(names.index, near))[0][0]]
            if _marks(new) <= _marks(name) or _letters(new) == own:
                yield Duplicate(name, new, f"rare beside {new}, which is in {having[new]:,} words")


def _letters(name: str) -> str:
    return "".join(filter(letters, unicodedata.normalize("NFD", name))).replace("g", "ɡ")


def _marks(name: str) -> set[str]:
    return {c for c in unicodedata.normalize("NFD", name) if not letters(c)}
