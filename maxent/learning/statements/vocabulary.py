"""The classes that a phonologist names, as far as a chart's features can express them.

A class is a noun (``Obstruent``), perhaps with one or two feature values (``Obstruent & [+voice]``)
or less another class, or else it is a segment or a set of tones.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from maxent.charts.features import as_sets, indices
from maxent.charts.syllables import RHYME
from maxent.reading.corpus import Corpus

# Our name for each feature, other charts' names for it, and the adjectives for + and for -.
_FEATURES = (
    ("syllabic syll syl", "syllabic", "non-syllabic"),
    ("main_stress main primary_stress", "main-stressed", "non-main-stressed"),
    ("stress stressed", "stressed", "unstressed"),
    ("tone", "toned", "toneless"),
    ("rhyme", "coda", "onset"),
    ("voice voiced voi", "voiced", "voiceless"),
    ("long length", "long", "short"),
    ("labial lab", "labial", "non-labial"),
    ("coronal cor", "coronal", "non-coronal"),
    ("dorsal dor dors", "dorsal", "non-dorsal"),
    ("high hi", "high", "non-high"),
    ("low lo", "low", "non-low"),
    ("back bk", "back", "non-back"),
    ("front", "front", "non-front"),
    ("round rd rnd", "round", "unrounded"),
    ("tense", "tense", "lax"),
    ("nasal nas", "nasal", "oral"),
    ("anterior ant", "anterior", "non-anterior"),
    ("spread sg spread_glottis", "aspirated", "unaspirated"),
    ("constricted cg constricted_glottis", "glottalised", "non-glottalised"),
    ("continuant cont", "continuant", "non-continuant"),
    ("sonorant son", "sonorant", "obstruent"),
    ("consonantal cons", "consonantal", "non-consonantal"),
    ("approximant approx", "approximant", "non-approximant"),
    ("delayed_release delrel del_rel", "fricated", "unfricated"),
    ("strident strid", "strident", "non-strident"),
    ("unreleased", "unreleased", "released"),
    ("lateral lat", "lateral", "non-lateral"),
)
# Classes of these alternate or cluster for reasons of sonority, which is not agreement.
_MANNER = (
    "syllabic",
    "consonantal",
    "sonorant",
    "approximant",
    "rhyme",
    "trill",
    "tap",
    "diphthong",
)
_PROSODY = ("long", "stress", "main_stress", "tone", "reduced")
_MINOR_MANNER = (
    "continuant",
    "delayed_release",
    "lateral",
    "rhotic",
    "strident",
    "labiodental",
)
_VOWEL_FEATURES = ("main_stress", "stress", "high", "low", "back", "front", "round", "tense")
# Each noun with its definitions, of which the first that the chart can express is taken.
_NOUNS = {
    "Vowel": ["+syllabic"],
    "Consonant": ["-syllabic"],
    "Obstruent": ["-sonorant"],
    "Sonorant": ["-syllabic +sonorant"],
    "Stop": ["-sonorant -continuant -delayed_release", "-sonorant -continuant"],
    "Fricative": ["-sonorant +continuant"],
    "Affricate": ["-continuant +delayed_release"],
    "Nasal": ["-syllabic +nasal"],
    "Liquid": ["-syllabic +consonantal +approximant", "+consonantal +sonorant -nasal"],
    "Glide": ["-syllabic -consonantal +sonorant"],
    "Sibilant": ["+strident +coronal", "+strident"],
    "Approximant": ["-syllabic +approximant"],
    "Occlusive": ["-sonorant -continuant"],
    "Labial": ["-syllabic +labial"],
    "Coronal": ["-syllabic +coronal"],
    "Dorsal": ["-syllabic +dorsal"],
    "Glottal": ["-syllabic -labial -coronal -dorsal -consonantal -sonorant"],
    "Diphthong": ["+syllabic +diphthong"],
}
# Each place within a manner, or without the glides.
_PLACES = (
    ("Labial", "Glide"),
    *(("Coronal", manner) for manner in ("Stop", "Fricative", "Sonorant")),
    ("Dorsal", "Obstruent"),
)
_UNUSUAL = 0.4  # Arbitrary, in terms: the price of a value that a phonologist would seldom write.
TONE = "tone"
_FEW_TONES = 7  # So few are also tried in twos and threes.
_PITCH = ("tone_", "turn_", "end_")  # A tone is named whole, not by these features.
_MOST_CLASSES = 450  # Arbitrary: the search's time grows with its square.


@dataclass(frozen=True)
class Named:
    """A class's symbols, its ``text`` in a pattern and its ``phrase`` in a sentence.

    ``terms`` counts its names, features and segments, and ``features`` are those that it mentions
    outside its nouns.
    """

    members: int
    text: str
    phrase: str
    terms: float
    features: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        """The class within a constraint's name, as in ``VoicedObstruent``."""
        if self.phrase[0] == "/":
            return self.phrase.strip("/")
        if self.features == (TONE,) and self.text[0] == "{":
            return f"Tone{self.text}"
        words = (
            self.phrase.replace("other than an ", "but ")
            .replace("other than a ", "but ")
            .replace("other than", "but")
            .replace("-", " ")
            .replace("/", "")
            .split()
        )
        return "".join(w[0].upper() + w[1:] if w.isascii() and w[1:] else w for w in words)


class Vocabulary:
    """``definitions`` has the pattern of each noun that is not among the ``taken`` names.

    ``classes`` come simplest first, and no two have the same ``attested`` symbols,
    which are all the forms of the lexicon's segments.
    """

    def __init__(self, lexicon: Corpus, taken: Mapping[str, int]) -> None:
        alphabet = lexicon.alphabet
        attested = alphabet.forms(
            sum(1 << one for one in np.unique(lexicon.segments.symbols).tolist())
        )
        self.alphabet, self.attested = alphabet, attested
        chart = self._chart = alphabet.symbols
        self._own: dict[str, str] = {}
        self._adjectives: dict[str, str] = {}
        for names, *adjectives in _FEATURES:
            if feature := chart.find_feature(*names.split()):
                self._own[names.split()[0]] = feature
                self._adjectives |= {"+" + feature: adjectives[0], "-" + feature: adjectives[1]}
        toned = len(alphabet.chart.prosody.tones) > 1
        others = (one for one in chart.features if not (toned and one.startswith(_PITCH)))
        self.features = tuple(dict.fromkeys([*self._own.values(), *others]))
        self.definitions: dict[str, str] = {}
        self.nouns = dict(self._nouns(taken))
        self.any = Named(chart.everything, "[]", "segment", 0)
        self.boundary = Named(1 << alphabet.size, "#", "#", 0)
        distinct: dict[int, Named] = {}
        for one in sorted(self._all(), key=lambda one: one.terms):
            if one.members & attested and (one.terms < 3 or len(distinct) < _MOST_CLASSES):
                distinct.setdefault(one.members & attested, one)
        self.classes = list(distinct.values())

    def feature(self, name: str) -> str | None:
        """Give the chart's own name for one of our features."""
        return self._own.get(name)

    def is_prosodic(self, features: Collection[str]) -> bool:
        return {TONE, *map(self.feature, ("stress", "main_stress", "long"))}.issuperset(features)

    def placed(self, one: Named) -> Iterator[Named]:
        """Give a class of consonants in onsets, and in codas."""
        for value, place in ((f"-{RHYME}", "an onset"), (f"+{RHYME}", "a coda")):
            members = one.members & self._chart.valued[value]
            yield Named(members, f"{one.text} & [{value}]", f"{one.phrase} in {place}", one.terms)

    def is_familiar(self, feature: str) -> bool:
        return feature in self._own.values() and feature != self.feature("unreleased")

    @cached_property
    def places(self) -> list[Named]:
        """The classes within which consonants count as homorganic, as in Arabic roots."""
        found = []
        for place, manner in _PLACES:
            if place in self.nouns and manner in self.nouns:
                one, other = self.nouns[place], self.nouns[manner]
                if manner == "Glide":
                    members, text = one.members & ~other.members, f"{one.text} - {other.text}"
                else:
                    members, text = one.members & other.members, f"{one.text} & {other.text}"
                phrase = one.phrase if manner == "Glide" else f"{one.phrase} {other.phrase}"
                found.append(Named(members, text, phrase, 2))
            elif place in self.nouns and manner == "Glide":
                found.append(self.nouns[place])
        segments = [one.members for one in self.segments()]
        return [one for one in found if sum(bool(one.members & own) for own in segments) > 1]

    def agreeing(self, features: Collection[str], *, adjacent: bool) -> list[tuple[str, ...]]:
        """List what segments may agree in: single features, and for neighbours place as a whole."""
        barred = {
            self.feature(name) or self._chart.find_feature(name)
            for name in (*_MANNER, *_PROSODY, *_MINOR_MANNER * adjacent)
        }
        kinds: list[tuple[str, ...]] = [(name,) for name in features if name not in barred]
        place = tuple(self._own.get(name, "") for name in ("labial", "dorsal"))
        return [place, *kinds] if adjacent and set(place) <= set(features) else kinds

    def _nouns(self, taken: Mapping[str, int]) -> Iterator[tuple[str, Named]]:
        chart = self._chart
        for noun, definitions in _NOUNS.items():
            for definition in definitions:
                values = definition.split()
                if not chart.vowels:  # Every segment is a consonant.
                    values = [value for value in values if value != "-syllabic"]
                names = [self._own.get(v[1:]) or chart.find_feature(v[1:]) for v in values]
                values = [value[0] + str(name) for value, name in zip(values, names, strict=True)]
                members = chart.everything
                for value in values:
                    members &= chart.valued.get(value, 0)
                if members & self.attested:
                    text = noun if taken.get(noun, members) == members else f"{noun}Class"
                    if text not in taken:
                        self.definitions[text] = f"[{', '.join(values)}]"
                    yield noun, Named(members, text, noun.lower(), 1)
                    break

    def _with(self, noun: Named, values: Collection[str]) -> Named:
        members, matrix = noun.members, f"[{', '.join(values)}]"
        for value in values:
            members &= self._chart.valued[value]
        adjectives = [self._adjectives.get(value) or _adjective(value) for value in values]
        return Named(
            members,
            f"{noun.text} & {matrix}" if noun.terms else matrix,
            " ".join([*adjectives, noun.phrase]),
            noun.terms
            + len(values)
            + _UNUSUAL * sum(self._is_unusual(noun, one) for one in values),
            tuple(value[1:] for value in values),
        )

    def _is_unusual(self, noun: Named, value: str) -> bool:
        """Say if a value is the lack of a minor property, or a vowel's feature on a consonant."""
        if not noun.members & self._chart.vowels and value[1:] in map(
            self.feature, _VOWEL_FEATURES
        ):
            return True
        return value[0] == "-" and self._adjectives.get(value, "non-").startswith("non-")

    def _values(self, noun: Named) -> list[str]:
        """List the values that split a noun, leaving those of vowels to the vowels if possible."""
        of_vowels = [self._own.get(name) for name in _VOWEL_FEATURES]
        features = self.features
        if noun.members & self._chart.vowels:
            features = tuple(sorted(features, key=lambda name: name not in of_vowels))
        else:
            features = tuple(sorted(features, key=lambda name: name in of_vowels))
        present = noun.members & self.attested
        splits: dict[int, str] = {}
        for value in (sign + feature for sign in "+-" for feature in features):
            if (part := self._chart.valued[value] & present) not in (0, present):
                splits.setdefault(part, value)
        return sorted(splits.values(), key=lambda value: features.index(value[1:]))

    def _all(self) -> Iterator[Named]:
        nouns = list(self.nouns.values())
        heads = nouns if "Consonant" in self.nouns else [*nouns, self.any]
        values = {noun: self._values(noun) for noun in heads}
        singles = self.segments()
        yield from (*nouns, self.any)
        yield from singles
        for noun in heads:
            yield from (self._with(noun, [value]) for value in values[noun] if value[0] == "+")
        for noun in heads:
            yield from (self._with(noun, [value]) for value in values[noun] if value[0] == "-")
        yield from self._tones()
        for noun in heads[:4]:
            for less in (*nouns, *singles):
                if less.members & noun.members and not less.members & ~noun.members:
                    yield Named(
                        noun.members & ~less.members,
                        f"{noun.text} - {less.text}",
                        f"{noun.phrase} other than {indefinite(less.phrase)}",
                        noun.terms + less.terms + _UNUSUAL,
                    )
        for noun in heads[:4]:  # For charts with 0 where others have -.
            for value in (value for value in values[noun] if value[0] == "+"):
                members = noun.members & ~self._chart.valued[value]
                phrase = self._with(noun, ["-" + value[1:]]).phrase
                yield Named(
                    members, f"{noun.text} - [{value}]", phrase, noun.terms + 1.5, (value[1:],)
                )
        for noun in heads:
            yield from (self._with(noun, pair) for pair in combinations(values[noun], 2))

    def segments(self) -> list[Named]:
        """Give each segment, a vowel in all its stresses and tones."""
        prosody, alphabet = self.alphabet.chart.prosody, self.alphabet
        members = [0] * len(prosody.bare_names)
        for symbol in indices(self._chart.everything):
            members[prosody.bare[alphabet.segment_of[symbol]]] |= 1 << symbol
        return [
            Named(symbols, f"{{{name}}}", f"/{name}/", 1.5)  # A segment says less than a class.
            for name, symbols in zip(prosody.bare_names, members, strict=True)
            if symbols & self.attested
        ]

    def _tones(self) -> Iterator[Named]:
        """Give the vowels of each few tones, named as the lexicon writes them."""
        prosody, alphabet = self.alphabet.chart.prosody, self.alphabet
        bearers = as_sets(
            prosody.tone[alphabet.segment_of] == np.arange(len(prosody.tones))[:, None]
        )
        tones = [
            (name, one)
            for name, one in zip(prosody.tones, bearers, strict=True)
            if name and one & self.attested
        ]
        for size in range(1, min(len(tones), 4 if len(tones) <= _FEW_TONES else 2)):
            for some in combinations(tones, size):
                names = [name for name, _ in some]
                phrase = f"vowel with tone {' or '.join(names)}"
                yield Named(
                    sum(one for _, one in some),
                    f"{{{' '.join(names)}}}",
                    phrase,
                    1 + size / 2,
                    (TONE,),
                )

    def less(self, noun: Named, members: int) -> Named:
        """Name a noun without some segments, which are listed."""
        names = " ".join(one.label for one in self.segments() if one.members & members)
        return replace(
            noun,
            members=noun.members & ~members,
            text=f"{noun.text} - {{{names}}}",
            phrase=f"{noun.phrase} other than /{names}/",
            terms=noun.terms + 1,
        )


def _adjective(value: str) -> str:
    return ("non-" if value[0] == "-" else "") + value[1:].replace("_", "-")


def indefinite(phrase: str) -> str:
    return phrase if phrase[0] == "/" else f"{'an' if phrase[0] in 'aeiou' else 'a'} {phrase}"
