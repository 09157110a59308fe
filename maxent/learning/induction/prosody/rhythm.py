"""Bans on sequences of syllables. To teach the search a familiar one, add a row to `FAMILIAR`."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np

from maxent.arrays import Floats
from maxent.learning.induction.prosody.rule import Rule
from maxent.learning.induction.prosody.stressings import CODES, LONGEST, Stressings, codes_of

_LIGHTS = "(σ[light] σ[light])*"
_IN_RUN = (
    "In a run of light syllables, counted from its {}, an {} one {{never}} has the main stress."
)
FAMILIAR = (
    Rule(
        "*Clash", "σ[stressed] σ[stressed]", "Words {never} have two stressed syllables in a row."
    ),
    Rule("*Lapse", "σ[unstressed]<2>", "Words {never} have two unstressed syllables in a row."),
    Rule(
        "*Lapse/Nonfinal",
        "σ[unstressed]<2> σ",
        "Words {never} have two unstressed syllables in a row, except at the end.",
        3,
    ),
    Rule(
        "*LongLapse",
        "σ[unstressed]<3>",
        "Words {never} have three unstressed syllables in a row.",
        3,
    ),
    Rule(
        "NonFinality", "σ σ[stressed] #", "The last of two or more syllables is {never} stressed."
    ),
    Rule(
        "InitialStress",
        "# σ[unstressed] σ",
        "The first of two or more syllables is {always} stressed.",
    ),
    Rule("WeightToStress", "σ[heavy, unstressed]", "A heavy syllable is {always} stressed.", 1),
    Rule(
        "StressWindow(Right)",
        "σ[main] σ<3,> #",
        "The main stress is {always} on one of the last three syllables.",
        4,
    ),
    Rule(
        "StressWindow(Left)",
        "# σ<3,> σ[main] σ* #",
        "The main stress is {always} on one of the first three syllables.",
        4,
    ),
)
# These are tried only where stress is predictable.
FAMILIAR_IF_REGULAR = (
    Rule(
        "MainFirst", "σ[secondary] σ* σ[main]", "A secondary stress {never} precedes the main one."
    ),
    Rule("MainLast", "σ[main] σ* σ[secondary]", "A secondary stress {never} follows the main one."),
    *(
        Rule(
            f"*Secondary({parity.title()}From{edge.title()})",
            pattern,
            f"Counting from the {edge}, an {parity} syllable {{never}} has secondary stress.",
        )
        for parity, edge, pattern in (
            ("odd", "left", "# (σ σ)* σ[secondary]"),
            ("even", "left", "# (σ σ)* σ σ[secondary]"),
            ("odd", "right", "σ[secondary] (σ σ)* #"),
            ("even", "right", "σ[secondary] σ (σ σ)* #"),
        )
    ),
    *(
        Rule(
            f"*Main({parity.title()}LightFrom{edge.title()})",
            pattern,
            _IN_RUN.format(edge, parity),
            1,
        )
        for parity, edge, pattern in (
            ("odd", "left", f"(# | σ[heavy]) {_LIGHTS} σ[light, main]"),
            ("even", "left", f"(# | σ[heavy]) {_LIGHTS} σ[light] σ[light, main]"),
            ("odd", "right", f"σ[light, main] {_LIGHTS} (σ[heavy] | #)"),
            ("even", "right", f"σ[light, main] σ[light] {_LIGHTS} (σ[heavy] | #)"),
        )
    ),
)

_PHRASES = {
    "": "{}syllable",
    "unstressed": "unstressed {}syllable",
    "stressed": "stressed {}syllable",
    "main": "{}syllable with the main stress",
    "-main": "{}syllable without the main stress",
    "secondary": "{}syllable with secondary stress",
}
_VERBS = {(0, 0): "have", (1, 0): "begin with", (0, 1): "end in", (1, 1): "consist of"}
_MOST_SEQUENCES = 120_000  # Of one length: four syllables with weight, and six without.
_LONGEST_SEQUENCE = 6


class Sequences:
    """Every short sequence of syllables, at either edge of the word, at both or anywhere."""

    def __init__(self, words: Stressings) -> None:
        weights = ("", "light", "heavy") if words.has_weight else ("",)
        stresses = list(_PHRASES) if words.has_secondary else ["", "main", "-main"]
        self._classes = list(product(weights, stresses))
        self._texts = [", ".join(filter(None, one)) for one in self._classes]
        holds = [[code in codes_of(one) for code in CODES] for one in self._texts]
        self._holds = np.array(holds, np.float32)
        own_terms = np.array([0.5 + len([*filter(None, one)]) / 2 for one in self._classes])
        sizes, self._sites = (words.codes >= 0).sum(axis=1), []
        terms: Any = np.zeros(())
        for length in range(1, _LONGEST_SEQUENCE + 1):
            if len(self._classes) ** length > _MOST_SEQUENCES:
                break
            terms = np.add.outer(terms, own_terms)
            rows, starts = np.nonzero(np.arange(LONGEST) + length <= sizes[:, None])
            codes = [words.codes[rows, starts + one] for one in range(length)]
            cells = np.ravel_multi_index(codes, (len(CODES),) * length)
            for left, right in _VERBS:
                fits = (starts * left == 0) & ((sizes[rows] - starts - length) * right == 0)
                site = rows[fits], cells[fits], length
                seen = self._counts(words.observed, *site), self._counts(words.settled, *site)
                self._sites.append((site, left, right, terms + (left + right) / 2, *seen))

    def _counts(self, counts: Floats, rows: Any, cells: Any, length: int) -> Any:
        table = np.bincount(cells, counts[rows], len(CODES) ** length).astype(np.float32)
        table = table.reshape((len(CODES),) * length)
        for _ in range(length):
            table = np.tensordot(table, self._holds, (0, 1))
        return table

    def best(self, expected: Floats, judge: Callable[..., Any]) -> tuple[float, Rule]:
        """``judge`` gives worths, from observed, settled and expected counts, and terms."""
        found = []
        for site, left, right, terms, observed, settled in self._sites:
            worth = judge(observed, settled, self._counts(expected, *site), terms)
            at = np.unravel_index(worth.argmax(), worth.shape)
            found.append((float(worth[at]), self._rule([*map(int, at)], left, right)))
        return max(found, key=lambda pair: pair[0])

    def _rule(self, numbers: list[int], left: int, right: int) -> Rule:
        units = [f"σ[{self._texts[one]}]" if self._texts[one] else "σ" for one in numbers]
        pattern = " ".join(["#"] * left + units + ["#"] * right)
        kinds = (self._classes[one] for one in numbers)
        nouns = [_PHRASES[stress].format(weight and f"{weight} ") for weight, stress in kinds]
        listed = ", then ".join(f"{'an' if one[0] == 'u' else 'a'} {one}" for one in nouns)
        sentence = f"Words {{never}} {_VERBS[left, right]} {listed}."
        most = len(units) if left and right else None
        return Rule("*" + pattern.replace(" ", ""), pattern, sentence, len(units), most)
