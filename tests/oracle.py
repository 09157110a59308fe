"""The slow, obvious meaning of a grammar, which shares no code with the package.

Random patterns are built as trees. A tree is printed in the notation for the package to parse,
and is matched here by trying every substring under every value of its variables.
"""

import contextlib
import itertools
import json
import math
import random
import re

import pytest
from hypothesis import strategies as st

import maxent
from maxent.engine import blocks
from maxent.engine.partition import Partition

CHART = {
    "p": {"syllabic": "-", "voice": "-", "back": "0"},
    "b": {"syllabic": "-", "voice": "+", "back": "-"},
    "a": {"syllabic": "+", "voice": "+", "back": "+"},
    "i": {"syllabic": "+", "voice": "0", "back": "-"},
}
# A capital is a coda.
VALUES = {s: {**v, "rhyme": "0" if s in "ai" else "-"} for s, v in CHART.items()}
VALUES |= {s.upper(): {**CHART[s], "rhyme": "+"} for s in "pb"}
TIERS = {"default": "pbaiPB", "vowel": "ai", "voiced": "baB", "front": "biB"}
HEADER = """\
features: inline
chart: |
  segment,syllabic,voice,back
  p,-,-,0
  b,-,+,-
  a,+,+,+
  i,+,0,-
classes:
  Stop: "{p b}"
tiers:
  vowel: "[+syllabic]"
  voiced: "[+voice]"
  front: "[-back]"
"""


def random_class(rng, syllabified, plain=False):
    features = ["syllabic", "voice", "back", *(["rhyme"] * syllabified)]
    values = [(rng.choice("+-"), name) for name in rng.sample(features, rng.choice([1, 1, 2]))]
    kinds = ["matrix", "matrix", "complement", "set", "boundary", "named", "any"]
    match rng.choice(kinds if plain else [*kinds, "-", "&", *["variable", "identity"] * 2]):
        case "matrix" | "complement" as kind:
            return kind, values
        case "set":
            return "set", rng.sample("pbai", rng.randint(1, 3))
        case "any":
            return "matrix", []
        case "-" | "&" as kind:
            return kind, random_class(rng, syllabified, True), random_class(rng, syllabified, True)
        case "variable":
            return "variable", rng.choice(["α", "-α", "a:", "-a:", "β"]), rng.choice(features)
        case "identity":
            return "identity", random_class(rng, syllabified, True), rng.choice(["=x", "=x", "!=x"])
        case kind:
            return (kind,)


def random_tree(rng, syllabified, depth=0):
    def item():
        if depth == 2 or rng.random() < 0.7:
            return random_class(rng, syllabified)
        inner = random_tree(rng, syllabified, depth + 1)
        if rng.random() < 0.4:
            return "choice", inner, random_tree(rng, syllabified, depth + 1)
        counts = [(0, 1), (0, None), (1, None), (2, 2), (1, 2), (2, None), (0, 2)]
        return "repeat", inner, rng.choice(counts)

    return [item() for _ in range(rng.choice([1, 1, 2] if depth else [1, 2, 2, 3]))]


def printed(tree):
    match tree:
        case str():
            return tree
        case list():
            return " ".join(map(printed, tree))
        case ("matrix" | "complement" as kind, values):
            return "[" + "^" * (kind == "complement") + ", ".join(map("".join, values)) + "]"
        case ("set", segments):
            return "{" + " ".join(segments) + "}"
        case ("boundary",):
            return "#"
        case ("named",):
            return "Stop"
        case ("-" | "&" as operator, left, right):
            return f"({printed(left)} {operator} {printed(right)})"
        case ("variable", variable, feature):
            return f"[{variable}{feature}]"
        case ("identity", inner, mark):
            return printed(inner) + mark
        case ("choice", left, right):
            return f"({printed(left)} | {printed(right)})"
        case ("repeat", inner, (least, most)):
            short = {(0, 1): "?", (0, None): "*", (1, None): "+", (2, 2): "<2>"}
            return f"({printed(inner)})" + short.get((least, most), f"<{least},{most or ''}>")


def members(tree, binding):
    match tree:
        case ("matrix", values):
            return {s for s in VALUES if all(VALUES[s][f] == sign for sign, f in values)}
        case ("complement", values):
            return set(VALUES) - members(("matrix", values), binding)
        case ("set", segments):
            return {s for s in VALUES if s.lower() in segments}
        case ("boundary",):
            return {"#"}
        case ("named",):
            return set("pbPB")
        case ("-", left, right):
            return members(left, binding) - members(right, binding)
        case ("&", left, right):
            return members(left, binding) & members(right, binding)
        case ("variable", variable, feature):
            plus = binding["β" if "β" in variable else "α"] != variable.startswith("-")
            return members(("matrix", [("+" if plus else "-", feature)]), binding)
        case ("identity", inner, mark):
            same = mark == "=x"
            return {
                s for s in members(inner, binding) - {"#"} if (s.lower() == binding["x"]) == same
            }


def regex(tree, binding):
    match tree:
        case list():
            return "".join(regex(item, binding) for item in tree)
        case ("choice", left, right):
            return f"(?:{regex(left, binding)}|{regex(right, binding)})"
        case ("repeat", inner, (least, most)):
            return f"(?:{regex(inner, binding)}){{{least},{most or ''}}}"
    return "[~" + "".join(sorted(members(tree, binding))) + "]"


def identity_marks(tree):
    if isinstance(tree, tuple) and tree[:1] == ("identity",):
        return [tree] * (tree[2] == "=x")
    nested = tree if isinstance(tree, list | tuple) else []
    return [mark for part in nested for mark in identity_marks(part)]


def matcher(tree, tier):
    """Count the places at which a match of the tree ends."""
    marked = [members(inner, {}) & set(TIERS[tier]) for _, inner, _ in identity_marks(tree)]
    identities = {symbol.lower() for symbols in marked for symbol in symbols} or {None}
    bindings = itertools.product([True, False], [True, False], identities)
    options = {regex(tree, dict(zip("αβx", values, strict=True))) for values in bindings}
    pattern = re.compile("|".join(options))

    def count(word):
        text = "#" + "".join(symbol for symbol in word if symbol in TIERS[tier]) + "#"
        ends = range(1, len(text) + 1)
        return sum(any(pattern.fullmatch(text[a:end]) for a in range(end)) for end in ends)

    return count


def syllabify(word, onsets):
    if onsets is None or not set(word) & set("ai"):
        return word

    def medial(match):
        cluster = match[0]
        cut = next(i for i in range(len(cluster) + 1) if cluster[i:] in (*onsets, ""))
        return cluster[:cut].upper() + cluster[cut:]

    word = re.sub("(?<=[ai])[pb]+(?=[ai])", medial, word)
    return re.sub("[pb]+$", lambda match: match[0].upper(), word)


def strings(length):
    return ["".join(word) for word in itertools.product("pbai", repeat=length)]


def log_sum(values):
    top = max(values)
    return top + math.log(math.fsum(math.exp(value - top) for value in values))


class Case:
    """A random grammar as the package reads it, and its violations worked out the slow way."""

    def __init__(self, constraints, onsets):
        self.onsets, self.counters, self.lines = onsets, [], []
        self.header = HEADER + (f"syllabify: {json.dumps(onsets)}\n" if onsets else "")
        for patterns, tier, weight in constraints:
            entry = {"pattern": list(map(printed, patterns)), "tier": tier, "weight": weight}
            line = "  - " + json.dumps(entry | {"sign": "free"}, ensure_ascii=False) + "\n"
            try:
                maxent.parse_grammar(f"{self.header}constraints:\n{line}")
            except maxent.InputError as error:
                if not re.search(
                    "empty class|every item is optional|no class is marked", str(error)
                ):
                    raise
                continue
            self.lines.append(line)
            self.counters.append([matcher(tree, tier) for tree in patterns])
        self.grammar = maxent.parse_grammar(f"{self.header}constraints:\n{''.join(self.lines)}")

    def __repr__(self):
        return f"{self.onsets}\n{''.join(self.lines)}"

    def violations(self, word):
        symbols = syllabify(word, self.onsets)
        return [sum(count(symbols) for count in counters) for counters in self.counters]


def random_case(seed, weights=None):
    rng = random.Random(seed)
    onsets = rng.choice([None, rng.sample(["p", "b", "pb", "bp", "pp", "ppb"], rng.randint(1, 5))])
    constraints = [
        (
            [random_tree(rng, onsets is not None) for _ in range(rng.choice([1, 1, 2]))],
            rng.choice(["default", "default", *TIERS]),
            rng.choice(weights) if weights else rng.randint(-10, 30) / 10,
        )
        for _ in range(10)
    ]
    case = Case(constraints, onsets)
    with contextlib.suppress(maxent.LimitError):
        if case.grammar.compiled.automaton.size <= 5000:
            return case
    return random_case(seed + 1, weights)  # Now and then, repeats make a huge automaton.


def cases(weights=None):
    return st.integers(0, 2**32).map(lambda seed: random_case(seed, weights))


def in_blocks(grammar, *, sparse):
    """Lay out a small grammar's sums as a large one's are: in many blocks, perhaps sparse."""
    layout = Partition(grammar.compiled.automaton)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "_PER_BLOCK", 0)
        patch.setattr(blocks, "_PER_CELL", 100)
        patch.setattr(blocks, "_PER_SPARSE_BLOCK", 0 if sparse else math.inf)
        assert all(block.dense != sparse for block in layout.pairs.blocks)
    return layout
