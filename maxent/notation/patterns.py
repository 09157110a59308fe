"""The pattern notation, parsed against an alphabet.

::

    pattern  = series ("|" series)*
    series   = item+
    item     = "." | " + " | class (("=" | "!=") variable)? ("?" | "*" | "+" | "<n>" | "<m,n>")?
    class    = atom (("&" | "-") atom)*
    atom     = "[" values "]" | "{" segments "}" | "#" | name | "(" pattern ")" | syllable | "μ"
    syllable = ("σ" | "φ") ("[" properties and values "]")?

Variables are expanded here: ``[αback][-αback]`` becomes ``[+back][-back] | [-back][+back]``, so the
engine sees only sets of symbols. The edge of a syllable or morpheme stands as a symbol past the
boundary, until `maxent.engine.edges` takes it out. A ``+`` that touches the item before it repeats.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import product
from typing import TypeAlias

from maxent.charts.features import BOUNDARY_FEATURES, indices
from maxent.charts.ipa.composition import is_ipa_feature
from maxent.charts.syllables import RHYME, Alphabet
from maxent.charts.tones import is_tone
from maxent.charts.transcription.transcriber import transcriber_of
from maxent.errors import (
    Excerpt,
    InputError,
    LimitError,
    Location,
    MaxentError,
    location_of,
    unknown,
)
from maxent.files.text import normalise
from maxent.notation.expressions import (
    Expression,
    Series,
    can_be_empty,
    either,
    repeated,
    series,
    size,
)
from maxent.notation.syllable_terms import OPPOSITES, PROPERTIES, SyllableTerms
from maxent.notation.tokens import (
    EDGES,
    LIKE_AN_EDGE,
    NAME,
    UNITS,
    edges_in,
    names_units,
    tokens_of,
)

MAX_PATTERN_CHARACTERS = 10_000
MAX_PATTERN_NESTING = 20
MAX_PATTERN_SIZE = 20_000  # Classes, once repeats and variables are written out.
_SYLLABLE_SIZE = 10  # About as many classes as a syllable is written out in.

_VALUE = re.compile(r"[^\s,](?:(?!\s+(?:[-+−–α-ω]|\w:))[^,])*")
_SIGNED = re.compile(r"([-+−–]?)\s*(?:([α-ω])|([a-z]):)?\s*(.*)", re.DOTALL)
_COUNTED = re.compile(r"<\s*([0-9]{1,6})\s*(?:(,)\s*([0-9]{1,6})?\s*)?>")
_REPEATS = {"?": (0, 1), "*": (0, None), "+": (1, None)}
_GREEK = dict(zip("αβγδε", "abcde", strict=True))


class EmptyClassError(InputError):
    """A class has no segment. A family leaves such a member out; elsewhere it is a mistake."""


@dataclass(slots=True)  # Never changed, but a frozen one takes three times as long to make.
class _Term:
    """One symbol of ``members``, narrowed for each variable to ``conditions[variable][value]``.

    With a ``unit``, the symbol is a vowel, and the term is what that function builds around it.
    """

    members: int
    start: int
    end: int
    conditions: tuple[tuple[str, Mapping[int, int]], ...] = ()
    unit: Callable[[int], Expression] | None = None


# While parsing, the leaves of an expression are terms, which `_Parser.bind` makes sets, or edges.
_Tree: TypeAlias = "_Term | int | tuple[Callable[..., Expression], list[_Tree]]"


@dataclass(frozen=True)
class Scope:
    """What a pattern can mention: an alphabet and named classes of its symbols."""

    alphabet: Alphabet
    classes: Mapping[str, int] = field(default_factory=dict)
    heavy: SyllableTerms | None = None
    _brackets: dict[str, _Term] = field(default_factory=dict, compare=False, repr=False)
    _parsed: dict[str, int] = field(default_factory=dict, compare=False, repr=False)

    def naming(self, classes: Mapping[str, int]) -> Scope:
        return Scope(self.alphabet, {**self.classes, **classes}, self.heavy, self._brackets)

    def weighing(self, heavy: Sequence[str]) -> Scope:
        """Say what is heavy, as a grammar's key does."""
        return replace(self, heavy=self.syllables.weighing(heavy, self.parse_class))

    @cached_property
    def syllables(self) -> SyllableTerms:
        return self.heavy or SyllableTerms(self.alphabet)

    def names_units(self, text: str) -> bool:
        return names_units(text, self.classes)

    @property
    def boundary(self) -> int:
        return 1 << self.alphabet.size

    def parse_class(self, text: str) -> int:
        """Give the symbols of a single class, such as ``[+sonorant] - {l r}``."""
        if text in self._parsed:
            return self._parsed[text]
        parser = _Parser(text, self, -1)
        tree = parser.parse()
        if not isinstance(tree, _Term) or tree.conditions or tree.unit:
            raise parser.error(
                "one class is needed here, with no sequence or variable", 0, len(text)
            )
        return self._parsed.setdefault(text, parser.checked(tree))

    def parse_pattern(self, text: str, tier: int | None = None) -> Expression:
        """Parse a pattern whose classes range over the ``tier``'s symbols and the boundary."""
        parser = _Parser(text, self, -1 if tier is None else tier | self.boundary)
        return parser.expand(parser.parse())


class _Parser:
    def __init__(self, text: str, scope: Scope, tier: int) -> None:
        self.location, self.text = location_of(text), normalise(text)
        self.scope, self.tier = scope, tier
        if len(text) > MAX_PATTERN_CHARACTERS:
            raise LimitError(
                f"the pattern is past the limit of {MAX_PATTERN_CHARACTERS:,} characters",
                self.location,
            )
        self.tokens = [*tokens_of(self.text), ("", len(self.text), len(self.text))]
        self.at = int(self.tokens[0][0] == "*")  # The star with which a ban is often written.
        self.domains: dict[str, set[int]] = {}
        self.unequal: dict[str, tuple[int, int]] = {}

    def error(
        self, message: str, start: int, end: int, kind: type[MaxentError] = InputError
    ) -> MaxentError:
        file, line, column = self.location.file, self.location.line, self.location.column
        where = Location(file, line, None if column is None else column + start)
        return kind(message, where, Excerpt(self.text, start, end))

    @property
    def whose(self) -> str:
        chart = self.scope.alphabet.chart
        return " of the lexicon" * (chart.is_ipa and not chart.broad)

    def peek(self) -> str:
        return self.tokens[self.at][0]

    def take(self) -> tuple[str, int, int]:
        self.at += 1
        return self.tokens[self.at - 1]

    def parse(self) -> _Tree:
        tree = self.choice(0)
        if self.peek():
            raise self.error("this ')' closes nothing; remove it", *self.take()[1:])
        return tree

    def choice(self, depth: int) -> _Tree:
        options = [self.series(depth)]
        while self.peek() == "|":
            self.take()
            options.append(self.series(depth))
        if len(options) == 1:
            return options[0]
        terms = [one for one in options if isinstance(one, _Term) and not one.conditions]
        if len(terms) < len(options) or any(one.unit for one in terms):
            return either, options
        members = 0
        for term in terms:
            members |= term.members
        return _Term(members, terms[0].start, terms[-1].end)

    def series(self, depth: int) -> _Tree:
        items = [self.item(depth)]
        while self.peek() not in ("", "|", ")"):
            items.append(self.item(depth))
        return items[0] if len(items) == 1 else (series, items)

    def item(self, depth: int) -> _Tree:
        if self.peek() in EDGES:
            return self.edge()
        if self.unit_at(self.at) == "μ":
            return self.moras()
        first = self.at
        tree = self.atom(depth)
        after_atom = self.at
        while (following := self.peek()) in ("&", "-", "−", "–"):
            operator, start, end = self.take()
            left, right = tree, self.atom(depth)
            if not isinstance(left, _Term) or not isinstance(right, _Term):
                raise self.error(f"{operator!r} joins two classes, not sequences", start, end)
            if right.unit:
                raise self.error(f"put the syllable first, as in σ {operator} {{a}}", start, end)
            if operator != "&" and right.conditions:
                raise self.error("a class that is taken away can have no variable", start, end)
            members = left.members & (right.members if operator == "&" else ~right.members)
            conditions = left.conditions + right.conditions
            tree = _Term(members, left.start, right.end, conditions, left.unit)
        if following.startswith(("=", "!=", "≠")):
            tree, following = self.identity(tree), self.peek()
        if following in _REPEATS or following.startswith("<"):
            least, most = self.repeats()
            return (lambda item: repeated(item, least, most)), [tree]
        grouped = self.tokens[first][0] == "(" and self.at == after_atom
        if grouped and not {one[0] for one in self.tokens[first:after_atom]} & {*"|&-−–"}:
            # Phonologists write (C) for an optional C, so silently grouping would mislead.
            span = self.tokens[first][1], self.tokens[after_atom - 1][2]
            raise self.error("parentheses only group; for an optional item add '?'", *span)
        return tree

    def edge(self) -> int:
        text, start, end = self.take()
        alphabet = self.scope.alphabet
        if not (alphabet.syllabified if text == "." else alphabet.morphemes):
            unit = "syllables" if text == "." else "morphemes"
            raise self.error(f"there are no {unit} here; remove the {text.strip()!r}", start, end)
        return EDGES[text] << alphabet.size + 1

    def unit_at(self, at: int) -> str | None:
        text = self.tokens[at][0]
        return None if text in self.scope.classes else UNITS.get(text)

    def built(self, build: Callable[[], Expression], start: int, end: int) -> Expression:
        """Write a unit out, and underline it if that cannot be done."""
        if ~self.tier & self.scope.alphabet.symbols.everything:
            raise self.error("a syllable has all its segments; remove the tier", start, end)
        try:
            expression = build()
        except InputError as error:
            raise self.error(error.message, start, end) from None
        if expression == 0:
            problem = f"empty class: no syllable or foot{self.whose} is like this; widen it"
            raise self.error(problem, start, end, EmptyClassError)
        return expression

    def moras(self) -> _Tree:
        _, start, end = self.take()
        counted = self.peek() in _REPEATS or self.peek().startswith("<")
        least, most = self.repeats() if counted else (1, 1)
        if self.unit_at(self.at) == "μ" or (
            self.tokens[self.at][:2] == (self.peek(), end) and self.peek()[:1] == "["
        ):
            problem = "moras can only be counted, all at once, as in μ<2>"
            raise self.error(problem, start, self.tokens[self.at][2])
        run = self.built(partial(self.scope.syllables.moras, least, most), start, end)
        return (lambda: run), []

    def syllable(self, unit: str, start: int, end: int) -> _Term:
        """Read the properties, and the values of its vowel, that touch a ``σ`` or a ``φ``."""
        terms, wanted = self.scope.syllables, dict[str, bool]()
        members, conditions = terms.nuclei, _Term(0, 0, 0).conditions
        if self.tokens[self.at][1] == end and self.peek().startswith("["):
            if self.peek() == "[":
                raise self.error("this '[' is never closed", *self.take()[1:])
            _, opening, end = self.take()
            for value in _VALUE.finditer(self.text, opening + 1, end - 1):
                text = value[0].rstrip()
                word, span = text.lstrip("+-−– "), (value.start(), value.start() + len(text))
                name, holds = OPPOSITES.get(word, word), (text[0] in "-−–") == (word in OPPOSITES)
                if name in PROPERTIES[unit]:
                    if wanted.setdefault(name, holds) != holds:
                        raise self.error("this contradicts an earlier property; remove one", *span)
                elif re.match("[-+−–α-ω]|[a-z]:", text):
                    vowel = self.matrix(f"[{text}]", span[0] - 1)
                    members, conditions = members & vowel.members, conditions + vowel.conditions
                else:
                    opposites = [one for one in OPPOSITES if OPPOSITES[one] in PROPERTIES[unit]]
                    problem = unknown("property", word, (*PROPERTIES[unit], *opposites))
                    raise self.error(problem, *span)
        self.domains.update({variable: {0, 1} for variable, _ in conditions})
        build = terms.syllable if unit == "σ" else terms.foot
        return _Term(members, start, end, conditions, partial(build, wanted=wanted))

    def repeats(self) -> tuple[int, int | None]:
        text, start, end = self.take()
        if text == "+" and self.scope.alphabet.morphemes and LIKE_AN_EDGE.match(self.text, start):
            problem = "put a space before '+' for a morpheme's edge, or write <1,> for a repeat"
            raise self.error(problem, start, end)
        if text in _REPEATS:
            return _REPEATS[text]
        if match := _COUNTED.fullmatch(text):
            least = int(match[1])
            most = int(match[3]) if match[3] else None if match[2] else least
            if most is None or most >= max(least, 1):
                return least, most
        raise self.error("write a number of repeats as <2>, <1,3> or <2,>", start, end)

    def identity(self, tree: _Tree) -> _Term:
        text, start, end = self.take()
        name = text.lstrip("!=≠").strip()
        if not name or not isinstance(tree, _Term) or tree.unit:
            raise self.error("identity is a class and a variable, as in []=x []=x", start, end)
        alphabet, variable = self.scope.alphabet, f"={name}"
        segments = range(len(alphabet.chart.segments))
        narrowed = {segment: alphabet.forms(1 << segment) for segment in segments}
        if text[0] == "=":
            possible = [s for s in segments if narrowed[s] & tree.members & self.tier]
            self.domains.setdefault(variable, set()).update(possible)
        else:
            narrowed = {s: ~forms & ~self.scope.boundary for s, forms in narrowed.items()}
            self.unequal[variable] = start, end
        return _Term(tree.members, tree.start, end, (*tree.conditions, (variable, narrowed)))

    def atom(self, depth: int) -> _Tree:
        text, start, end = self.take()
        if text == "(":
            if depth >= MAX_PATTERN_NESTING:
                problem = f"parentheses are nested past the limit of {MAX_PATTERN_NESTING}"
                raise self.error(problem, start, end, LimitError)
            tree = self.choice(depth + 1)
            if self.take()[0] != ")":
                raise self.error("this '(' is never closed; add ')'", start, end)
            return tree
        if text == "#":
            return _Term(self.scope.boundary, start, end)
        if len(text) > 1 and text[0] in "[{":
            cache = self.scope._brackets
            if text not in cache:
                cache[text] = (self.matrix if text[0] == "[" else self.braces)(text, start)
            for variable, _ in cache[text].conditions:
                self.domains[variable] = {0, 1}
            return _Term(cache[text].members, start, end, cache[text].conditions)
        if text in self.scope.classes:
            return _Term(self.scope.classes[text], start, end)
        if UNITS.get(text) in PROPERTIES:
            return self.syllable(UNITS[text], start, end)
        if re.fullmatch("[HML]{1,3}", text) and text not in self.scope.alphabet.chart.segments:
            chart = self.scope.alphabet.chart
            if chart.prosody.tone.any() or chart.broad:
                toned = transcriber_of(chart).segment_names.bearers(text)
                return _Term(self.scope.alphabet.forms(toned), start, end)
        if NAME.fullmatch(text):
            problem = unknown("class", text, self.scope.classes)
            if transcriber_of(self.scope.alphabet.chart).segment_names.read(text):
                problem = f"unknown class {text!r}; for the segment, write {{{text}}}"
        elif is_tone(text):
            problem = "a tone goes in braces, as in {˥˩} or {a4}"
        elif text in ("[", "{"):
            problem = f"this {text!r} is never closed"
        else:
            found = f"not {text.strip()!r}" if text else "but the pattern ends"
            problem = f"expected [features], {{segments}}, # or a class's name, {found}"
        raise self.error(problem, start, end)

    def matrix(self, text: str, offset: int) -> _Term:
        chart, span = self.scope.alphabet.symbols, (offset, offset + len(text))
        complement = text[1:].lstrip().startswith("^")
        members, conditions = chart.everything, []
        for value in _VALUE.finditer(text, text.index("^") + 1 if complement else 1, len(text) - 1):
            start, end = offset + value.start(), offset + value.start() + len(value[0].rstrip())
            signed = _SIGNED.fullmatch(value[0].rstrip())
            assert signed is not None
            sign, greek, letter, name = signed.groups()
            if not (sign or greek or letter):
                problem = f"a feature needs a sign, as in [+{name}]; segments go in {{braces}}"
                raise self.error(problem, start, end)
            feature = chart.find_feature(name)
            if feature is None:
                problem = unknown("feature", name, chart.features)
                if name == RHYME:
                    problem = f"the feature {RHYME!r} exists only with 'syllabify: true'"
                elif self.scope.alphabet.chart.is_ipa and is_ipa_feature(name):
                    problem = f"{name!r} does no work among this lexicon's segments; leave it out"
                elif name in BOUNDARY_FEATURES:
                    problem = "write # for the word boundary, and [] for any segment"
                raise self.error(problem, end - len(name), end)
            signs = [chart.valued[f"+{feature}"], chart.valued[f"-{feature}"]]
            if sign not in ("", "+"):
                signs.reverse()
            if not (greek or letter):
                members &= signs[0]
            elif complement:
                raise self.error("a complement can have no variable; write -α instead", start, end)
            else:
                conditions.append((letter or _GREEK.get(greek, greek), dict(enumerate(signs))))
        if not members:
            problem = f"empty class: no segment{self.whose} has these values"
            raise self.error(problem, *span, EmptyClassError)
        return _Term(chart.everything & ~members if complement else members, 0, 0, (*conditions,))

    def braces(self, text: str, offset: int) -> _Term:
        alphabet = self.scope.alphabet
        segments = boundary = 0
        commas = "" if "," in "".join(alphabet.chart.segments) else ","
        names = transcriber_of(alphabet.chart).segment_names
        for token in re.compile(rf"[^\s{commas}]+").finditer(text, 1, len(text) - 1):
            if token[0] == "#":
                boundary = self.scope.boundary
                continue
            try:
                segments |= names.members(token[0])
            except InputError as error:
                span = offset + token.start(), offset + token.end()
                raise self.error(error.message, *span) from None
        return _Term(alphabet.forms(segments) | boundary, 0, 0)

    def checked(self, term: _Term) -> int:
        if not term.members & self.tier:
            where = "on this tier" if term.members else "in it"
            problem = f"empty class: there is no segment{self.whose} {where}; widen it"
            raise self.error(problem, term.start, term.end, EmptyClassError)
        return term.members & self.tier

    def bind(self, tree: _Tree, values: dict[str, int]) -> Expression:
        """Give the tree's meaning for these values of the variables; 0 matches nothing."""
        if isinstance(tree, int):
            return tree
        if not isinstance(tree, _Term):
            return tree[0](*(self.bind(part, values) for part in tree[1]))
        if tree.unit:
            self.built(partial(tree.unit, tree.members), tree.start, tree.end)
        members = self.checked(tree)
        for variable, narrowed in tree.conditions:
            members &= narrowed[values[variable]]
        return tree.unit(members) if tree.unit else members

    def expand(self, tree: _Tree) -> Expression:
        whole = 0, len(self.text)
        for variable, span in self.unequal.items():
            if variable not in self.domains:
                raise self.error(f"no class is marked {variable}, for this to differ from", *span)
        unbound = _unbound(tree)
        if size(unbound) * math.prod(map(len, self.domains.values())) > MAX_PATTERN_SIZE:
            problem = f"written out, the pattern is past the limit of {MAX_PATTERN_SIZE:,} classes"
            raise self.error(f"{problem}; use fewer variables or repeats", *whole, LimitError)
        if can_be_empty(unbound):
            problem = "every item is optional; make one of them required"
            if edges_in(self.text):
                problem = "an edge needs a class beside it, as in [+voice] . or [] + []"
            raise self.error(problem, *whole)
        bindings = product(*map(sorted, self.domains.values()))
        expression = either(
            *(self.bind(tree, dict(zip(self.domains, values, strict=True))) for values in bindings)
        )
        if expression == 0:
            problem = "empty class: no segments fit the variables"
            raise self.error(problem, *whole, EmptyClassError)
        return expression


def _unbound(tree: _Tree) -> Expression:
    """Give the tree's shape, with a different stand-in set for each term."""
    if isinstance(tree, int):
        return Series(())
    if isinstance(tree, _Term):
        return Series((tree.start + 1,) * _SYLLABLE_SIZE) if tree.unit else tree.start + 1
    return tree[0](*map(_unbound, tree[1]))


def members_named(scope: Scope, members: int) -> list[tuple[str, int]]:
    """Split a class into its segments, each with its name and its symbols in the class."""
    alphabet = scope.alphabet
    segments = sorted({int(alphabet.segment_of[s]) for s in indices(members & ~scope.boundary)})
    named = [(alphabet.chart.segments[s], alphabet.forms(1 << s) & members) for s in segments]
    return named + [("#", scope.boundary)] * bool(members & scope.boundary)
