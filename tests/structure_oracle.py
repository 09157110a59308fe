"""The slow, obvious meaning of syllables, morphemes and strata, on top of `oracle`.

A word is its symbols, and the breaks in each gap between them. A pattern is matched by trying
every way through its tree. In a tree, "." and "+" are edges.
"""

import itertools
import json
import random
import re

import oracle

import maxent

STRATA = ("native", "loan")


class Word:
    """``typed`` has a break, or "", after each segment but the last."""

    def __init__(self, segments, typed, onsets, diphthongs=False):
        marks = [*typed, ""]
        self.text = " ".join(
            f"{s} {' '.join(m)}".strip() for s, m in zip(segments, marks, strict=True)
        )
        symbols, gaps = list(oracle.syllabify(segments, onsets)), [set(m) for m in typed]
        self.usual, self.legal = True, True
        if onsets is not None:
            dotted = "".join(s + "." * ("." in m) for s, m in zip(segments, marks, strict=True))
            self.legal = "." not in dotted or all(set(s) & set("ai") for s in dotted.split("."))
            for found in re.finditer("(?<=[ai])[pb]*(?=[ai])", segments):
                start, end = found.span()
                default = start + sum(symbol.isupper() for symbol in symbols[start:end])
                cut = next((at for at in range(start, end + 1) if "." in typed[at - 1]), default)
                symbols[start:end] = segments[start:cut].upper() + segments[cut:end]
                self.usual &= cut == default
                if start < end or not diphthongs:
                    gaps[cut - 1].add(".")
        else:
            gaps = [gap - {"."} for gap in gaps]
        self.symbols, self.gaps = symbols, gaps
        self.is_whole = gaps == [set(m) for m in typed]
        marks = ["".join(f" {m}" for m in ".+" if m in gap) for gap in [*gaps, ()]]
        self.parse = " ".join(s + m for s, m in zip(segments, marks, strict=True))

    def on(self, tier):
        """Give a tier's symbols, and the breaks in the gap before each and after the last."""
        symbols, gaps = ["#"], [set(), {"#"}]
        for symbol, gap in zip(self.symbols, [*self.gaps, set()], strict=True):
            if symbol in oracle.TIERS[tier]:
                symbols.append(symbol)
                gaps.append(set())
            gaps[-1] |= gap
        gaps[-1].add("#")
        return [*symbols, "#"], [*gaps, set()]


def words(length, onsets, kinds, diphthongs=False):
    """List every word of a length once, with all its breaks written."""
    for segments in oracle.strings(length):
        for typed in itertools.product(kinds, repeat=length - 1):
            word = Word(segments, typed, onsets, diphthongs)
            if word.legal and word.is_whole:
                yield word


def ends(tree, states, symbols, gaps, binding):
    """Move states (place, whether an edge came last) through a tree."""
    match tree:
        case list():
            for item in tree:
                states = ends(item, states, symbols, gaps, binding)
            return states
        case "." | "+":
            return {(at, True) for at, _ in states if gaps[at] & {tree, "#"}}
        case ("choice", *options):
            return set().union(*(ends(one, states, symbols, gaps, binding) for one in options))
        case ("repeat", inner, (least, most)):
            found = set()
            for copies in range((most or len(symbols)) + 1):
                found |= states if copies >= least else set()
                states = ends(inner, states, symbols, gaps, binding)
            return found
    members = oracle.members(tree, binding)
    return {(at + 1, False) for at, _ in states if at < len(symbols) and symbols[at] in members}


def count(tree, word, tier, within, across):
    symbols, gaps = word.on(tier)
    marked = [
        oracle.members(one[1], {}) & set(oracle.TIERS[tier]) for one in oracle.identity_marks(tree)
    ]
    identities = {symbol.lower() for some in marked for symbol in some} or {None}
    text, found = oracle.printed(tree), set()
    signs = [[True, False] if re.search(name, text) else [True] for name in ("α|a:", "β")]
    for values in itertools.product(*signs, identities):
        binding = dict(zip("αβx", values, strict=True))
        for start in range(len(symbols)):
            for end, edge in ends(tree, {(start, False)}, symbols, gaps, binding):
                inside = set().union(*gaps[start + 1 : end])
                if within not in inside and (across is None or across in inside):
                    found.add((end, edge))
    return len(found)


def with_edges(tree, rng, marks):
    if isinstance(tree, list):
        items = [with_edges(item, rng, marks) for item in tree]
        for _ in range(rng.choice([0, 0, 1, 1, 2]) if marks else 0):
            items.insert(rng.randint(0, len(items)), rng.choice(marks))
        return items
    if tree[0] == "choice":
        return "choice", with_edges(tree[1], rng, marks), with_edges(tree[2], rng, marks)
    return ("repeat", with_edges(tree[1], rng, marks), tree[2]) if tree[0] == "repeat" else tree


class Case:
    """A random grammar that mentions breaks, and perhaps has strata."""

    def __init__(self, seed, *, syllables=None, morphemes=True, strata=False):
        rng = random.Random(seed)
        self.onsets = rng.sample(["p", "b", "pb", "bp", "pp"], 3) if syllables else None
        self.free, self.diphthongs = syllables in ("free", "diphthongs"), syllables == "diphthongs"
        marks = ["."] * bool(syllables) + ["+"] * morphemes
        self.kinds = ["".join(some) for n in range(3) for some in itertools.combinations(marks, n)]
        self.header = oracle.HEADER + f"syllabify: {json.dumps(self.onsets or False)}\n"
        self.header += f"strata: {{origin: {json.dumps(STRATA)}}}\n" * strata
        self.header += (
            f"fitted: {json.dumps({'free_breaks': self.free, 'diphthongs': self.diphthongs})}\n"
        )
        self.lines, self.constraints = [], []
        if morphemes:
            self._add([("matrix", []), "+", ("matrix", [])], "default", None, None, 1.0, None)
        while len(self.lines) < 7:
            tree = with_edges(
                oracle.random_tree(rng, bool(syllables), depth=rng.choice([0, 1, 2, 2])), rng, marks
            )
            tree += [oracle.random_class(rng, bool(syllables), plain=True)] * (rng.random() < 0.5)
            domains = [rng.choice([None, None, None, *marks]) for _ in range(2)]
            scales = rng.choice([None, {"loan": 1}, {"native": 2, "loan": 0.5}]) if strata else None
            self._add(
                tree, rng.choice(list(oracle.TIERS)), *domains, rng.randint(-10, 20) / 10, scales
            )
        self.grammar = self._parse(self.lines)

    def _parse(self, lines):
        return maxent.parse_grammar(f"{self.header}constraints:\n{''.join(lines)}")

    def _add(self, tree, tier, within, across, weight, scales):
        names = {".": "syllable", "+": "morpheme", None: None}
        entry = {"pattern": oracle.printed(tree), "tier": tier, "weight": weight, "sign": "free"}
        entry |= {"within": names[within], "across": names[across], "in": scales}
        line = "  - " + json.dumps(entry, ensure_ascii=False) + "\n"
        try:
            small = self._parse([*self.lines, line]).compiled.automaton.size < 3000
        except maxent.MaxentError as error:
            allowed = "empty class|every item is|no class is marked|"
            allowed += "needs a class|no word can match|only group|past the limit"
            if not re.search(allowed, str(error)):
                raise
        else:
            self.lines += [line] * small
            self.constraints += [(tree, tier, within, across, weight, scales)] * small

    def __repr__(self):
        return f"{self.header}{''.join(self.lines)}"

    def words(self, longest):
        return [
            w
            for n in range(1, longest + 1)
            for w in words(n, self.onsets, self.kinds, self.diphthongs)
        ]

    def violations(self, word):
        return [count(tree, word, *rest[:3]) for tree, *rest in self.constraints]

    def scales(self, stratum):
        return [1 if one[-1] is None else one[-1].get(stratum, 0) for one in self.constraints]
