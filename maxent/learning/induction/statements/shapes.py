"""The shapes that a statement can have. To teach the search another, add a row to `SHAPES`.

A shape's ``slots`` are a pattern with one or two open places:

    #  C  V  []  C|#    the word's edge, a consonant, a vowel, any segment, a consonant or the edge
    Xc  Xv  Yc  Yv      the open places, for a class of consonants or of vowels
    !Yc  !Yv            anything but such a class, be it a segment or the edge
    Xcoda  Xonset       a class of consonants in that part of a syllable
    …                   between X and Y: anything, so that they may be at any distance

In ``name`` and ``sentence``, {x} and {y} are the classes, {xs} and {ys} their plurals, and {f} the
feature. {never} and {always} give way to weaker words if there are exceptions. ``only`` says the
same of what is left over, and is used where that is shorter.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Relation = Literal["ban", "agree", "same", "distinct"]
TOPICS = ("syllables", "edges", "clusters", "harmony", "co-occurrence", "prosody")
SYLLABLES, EDGES, CLUSTERS, HARMONY, COOCCURRENCE, PROSODY = TOPICS


@dataclass(frozen=True)
class Shape:
    """The ``relation`` is what X and Y may not do: occur at all (``ban``), fail to ``agree``, be
    the ``same`` segment, or be ``distinct`` segments of one class.

    The ``tier`` is every segment, the ``vowels``, or the vowels but for some ``neutral`` ones. In a
    ``skeleton`` shape X is all consonants or all vowels.
    """

    slots: str
    topic: str
    name: str
    sentence: str
    only: str = ""
    relation: Relation = "ban"
    tier: Literal["", "vowels", "neutral"] = ""
    skeleton: bool = False


def _skeleton(slots: str, name: str, sentence: str) -> Shape:
    return Shape(slots, SYLLABLES, name, sentence, skeleton=True)


def _on_vowels(slots: str, topic: str, name: str, sentence: str, only: str = "") -> Shape:
    return Shape(slots, topic, name, sentence, only, tier="vowels")


SHAPES = (
    _skeleton("# Xv", "Onset", "Words {always} begin with a consonant."),
    _skeleton("# Xc", "InitialVowel", "Words {always} begin with a vowel."),
    _skeleton("Xc #", "NoFinalCoda", "Words {always} end in a vowel."),
    _skeleton("Xv #", "FinalC", "Words {always} end in a consonant."),
    _skeleton("V Xv", "*Hiatus", "Words {never} have two vowels in a row."),
    _skeleton("C Xc", "*CC", "Words {never} have two consonants in a row."),
    _skeleton("# C Xc", "*ComplexOnset", "Words {never} begin with two consonants."),
    _skeleton("Xc C #", "*ComplexCoda", "Words {never} end in two consonants."),
    _skeleton("V V Xv", "*VVV", "Words {never} have three vowels in a row."),
    _skeleton("C C Xc", "*CCC", "Words {never} have three consonants in a row."),
    # One class in one position.
    Shape(
        "# Xc",
        EDGES,
        "*Initial({x})",
        "Words {never} begin with {x}.",
        "Words {always} begin with a vowel or with {x}.",
    ),
    Shape(
        "# Xv",
        EDGES,
        "*Initial({x})",
        "Words {never} begin with {x}.",
        "Words {always} begin with a consonant or with {x}.",
    ),
    Shape(
        "Xc #",
        EDGES,
        "*Final({x})",
        "Words {never} end in {x}.",
        "Words {always} end in a vowel or in {x}.",
    ),
    Shape(
        "Xv #",
        EDGES,
        "*Final({x})",
        "Words {never} end in {x}.",
        "Words {always} end in a consonant or in {x}.",
    ),
    Shape("[] Xc", EDGES, "OnlyInitial({x})", "Words {never} have {x} except at the start."),
    Shape("[] Xv", EDGES, "OnlyInitial({x})", "Words {never} have {x} except at the start."),
    Shape("Xc []", EDGES, "OnlyFinal({x})", "Words {never} have {x} except at the end."),
    Shape("Xv []", EDGES, "OnlyFinal({x})", "Words {never} have {x} except at the end."),
    Shape(
        "Xcoda",
        SYLLABLES,
        "*Coda({x})",
        "A coda {never} has {x}.",
        "A consonant in a coda is {always} {x}.",
    ),
    Shape("Xonset", SYLLABLES, "*Onset({x})", "An onset {never} has {x}."),
    Shape(
        "Xc C|#",
        SYLLABLES,
        "*Coda({x})",
        "Words {never} have {x} except before a vowel.",
        "A consonant with no vowel after it is {always} {x}.",
    ),
    Shape("Xc V", SYLLABLES, "*Prevocalic({x})", "Words {never} have {x} before a vowel."),
    Shape(
        "C|# Xc", SYLLABLES, "OnlyPostvocalic({x})", "Words {never} have {x} except after a vowel."
    ),
    Shape("V Xc", SYLLABLES, "*Postvocalic({x})", "Words {never} have {x} after a vowel."),
    Shape(
        "V Xc V",
        SYLLABLES,
        "*Intervocalic({x})",
        "Words {never} have {x} alone between vowels.",
        "A lone consonant between vowels is {always} {x}.",
    ),
    Shape(
        "Xv C C|#",
        SYLLABLES,
        "*Closed({x})",
        "Words {never} have {x} before a final consonant or before two consonants.",
    ),
    Shape(
        "Xv C C", SYLLABLES, "*BeforeCluster({x})", "Words {never} have {x} before two consonants."
    ),
    Shape(
        "Xv C #", EDGES, "*BeforeFinalC({x})", "Words {never} have {x} before a final consonant."
    ),
    Shape(
        "Xv V",
        SYLLABLES,
        "*Prevocalic({x})",
        "Words {never} have {x} before a vowel.",
        "A vowel before another is {always} {x}.",
    ),
    Shape(
        "V Xv",
        SYLLABLES,
        "*Postvocalic({x})",
        "Words {never} have {x} after a vowel.",
        "A vowel after another is {always} {x}.",
    ),
    Shape(
        "Xv C|#", SYLLABLES, "OnlyPrevocalic({x})", "Words {never} have {x} except before a vowel."
    ),
    Shape(
        "Xc C",
        CLUSTERS,
        "*BeforeC({x})",
        "Words {never} have {x} before a consonant.",
        "A consonant before another is {always} {x}.",
    ),
    Shape(
        "C Xc",
        CLUSTERS,
        "*AfterC({x})",
        "Words {never} have {x} after a consonant.",
        "A consonant after another is {always} {x}.",
    ),
    Shape(
        "# Xc C",
        CLUSTERS,
        "*InitialCluster({x}+C)",
        "An initial cluster {never} begins with {x}.",
        "An initial cluster {always} begins with {x}.",
    ),
    Shape(
        "# C Xc",
        CLUSTERS,
        "*InitialCluster(C+{x})",
        "The second consonant of an initial cluster is {never} {x}.",
        "The second consonant of an initial cluster is {always} {x}.",
    ),
    Shape(
        "C Xc #",
        CLUSTERS,
        "*FinalCluster(C+{x})",
        "A final cluster {never} ends in {x}.",
        "A final cluster {always} ends in {x}.",
    ),
    Shape(
        "Xc C #",
        CLUSTERS,
        "*FinalCluster({x}+C)",
        "The last consonant but one of a final cluster is {never} {x}.",
        "The last consonant but one of a final cluster is {always} {x}.",
    ),
    Shape(
        "C Xc C",
        CLUSTERS,
        "*Interconsonantal({x})",
        "Words {never} have {x} between consonants.",
        "A consonant between two others is {always} {x}.",
    ),
    _on_vowels(
        "# Xv",
        EDGES,
        "*First({x})",
        "The first vowel of a word is {never} {x}.",
        "The first vowel of a word is {always} {x}.",
    ),
    _on_vowels(
        "Xv #",
        EDGES,
        "*Last({x})",
        "The last vowel of a word is {never} {x}.",
        "The last vowel of a word is {always} {x}.",
    ),
    _on_vowels(
        "V Xv",
        EDGES,
        "OnlyFirst({x})",
        "Words {never} have {x} except as their first vowel.",
        "A vowel after the first is {always} {x}.",
    ),
    _on_vowels(
        "Xv V",
        EDGES,
        "OnlyLast({x})",
        "Words {never} have {x} except as their last vowel.",
        "A vowel before the last is {always} {x}.",
    ),
    _on_vowels(
        "Xv V #",
        PROSODY,
        "*Penult({x})",
        "The last vowel but one is {never} {x}.",
        "The last vowel but one is {always} {x}.",
    ),
    _on_vowels(
        "Xv V V",
        PROSODY,
        "OnlyLastTwo({x})",
        "Words {never} have {x} before their last two vowels.",
    ),
    # Two classes side by side.
    Shape(
        "Xc Yc",
        CLUSTERS,
        "Agree({f})/{x}+{y}",
        "Where {x} comes just before {y}, they {always} agree in {f}.",
        relation="agree",
    ),
    Shape(
        "Xv Yv",
        SYLLABLES,
        "Agree({f})/{x}+{y}",
        "Where {x} comes just before {y}, they {always} agree in {f}.",
        relation="agree",
    ),
    Shape(
        "Xc Yc",
        CLUSTERS,
        "*Geminate({x})",
        "Words {never} have two identical {xs} in a row.",
        relation="same",
    ),
    Shape(
        "# Xc Yc",
        EDGES,
        "*InitialGeminate({x})",
        "Words {never} begin with two identical {xs}.",
        relation="same",
    ),
    Shape(
        "Xc Yc #",
        EDGES,
        "*FinalGeminate({x})",
        "Words {never} end in two identical {xs}.",
        relation="same",
    ),
    Shape(
        "Xv Yv",
        SYLLABLES,
        "*Double({x})",
        "Words {never} have two identical {xs} in a row.",
        relation="same",
    ),
    Shape("Xc Yc", CLUSTERS, "*{x}+{y}", "Words {never} have {x} just before {y}."),
    Shape("Xc Yv", COOCCURRENCE, "*{x}+{y}", "Words {never} have {x} just before {y}."),
    Shape("Xv Yc", COOCCURRENCE, "*{x}+{y}", "Words {never} have {x} just before {y}."),
    Shape("Xv Yv", SYLLABLES, "*{x}+{y}", "Words {never} have {x} just before {y}."),
    Shape("Xc !Yc", CLUSTERS, "{x}OnlyBefore{y}", "Words {never} have {x} except just before {y}."),
    Shape(
        "Xc !Yv", COOCCURRENCE, "{x}OnlyBefore{y}", "Words {never} have {x} except just before {y}."
    ),
    Shape(
        "Xv !Yc", COOCCURRENCE, "{x}OnlyBefore{y}", "Words {never} have {x} except just before {y}."
    ),
    Shape("!Yc Xc", CLUSTERS, "{x}OnlyAfter{y}", "Words {never} have {x} except just after {y}."),
    Shape(
        "!Yv Xc", COOCCURRENCE, "{x}OnlyAfter{y}", "Words {never} have {x} except just after {y}."
    ),
    Shape(
        "!Yc Xv", COOCCURRENCE, "{x}OnlyAfter{y}", "Words {never} have {x} except just after {y}."
    ),
    Shape("# Xc Yc", CLUSTERS, "*Initial({x}+{y})", "Words {never} begin with {x} and then {y}."),
    Shape("Xc Yc #", CLUSTERS, "*Final({x}+{y})", "Words {never} end in {x} and then {y}."),
    Shape("Xv Yc #", EDGES, "*Final({x}+{y})", "Words {never} end in {x} and then {y}."),
    # Two classes at a distance.
    Shape(
        "Xv Yv",
        HARMONY,
        "VowelHarmony({f})/{y}",
        "{y} {always} agrees in {f} with the vowel before it.",
        relation="agree",
        tier="neutral",
    ),
    _on_vowels("Xv Yv", HARMONY, "*{x}…{y}", "After {x}, the next vowel is {never} {y}."),
    Shape(
        "Xc V Yc",
        COOCCURRENCE,
        "OCP({x})",
        "Words {never} have two different {xs} on either side of a vowel.",
        relation="distinct",
    ),
    Shape(
        "Xc V Yc",
        COOCCURRENCE,
        "*Identical({x})",
        "Words {never} have two identical {xs} on either side of a vowel.",
        relation="same",
    ),
    Shape(
        "Xc V Yc", COOCCURRENCE, "*{x}+V+{y}", "Words {never} have {x}, a vowel and {y} in a row."
    ),
    Shape(
        "Xc … Yc",
        HARMONY,
        "{x}Harmony({f})",
        "The {xs} of a word {always} agree in {f}, at any distance.",
        relation="agree",
    ),
    Shape(
        "Xc … Yc",
        COOCCURRENCE,
        "OCP({x})/Distant",
        "Words {never} have two different {xs}, at any distance.",
        relation="distinct",
    ),
    Shape(
        "Xc … Xc", COOCCURRENCE, "AtMostOne({x})", "Words {never} have two {xs}, at any distance."
    ),
    Shape(
        "Xv … Xv", COOCCURRENCE, "AtMostOne({x})", "Words {never} have two {xs}, at any distance."
    ),
    Shape("Xc … Yc", COOCCURRENCE, "*{x}…{y}", "Words {never} have {x} anywhere before {y}."),
)

# These are tried on each tier of the grammar that is being extended.
ON_GIVEN_TIERS = tuple(
    shape
    for slots in ("Xc Yc", "Xv Yv")
    for shape in (
        Shape(slots, COOCCURRENCE, "*{x}…{y}", "Among {tier}, the next after {x} is {never} {y}."),
        Shape(
            slots,
            HARMONY,
            "Agree({f})/{x}+{y}",
            "Among {tier}, where {y} is next after {x}, they {always} agree in {f}.",
            relation="agree",
        ),
    )
)
