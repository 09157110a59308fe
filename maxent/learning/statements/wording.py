"""Give a statement its pattern, its conventional name and a plain sentence."""

from __future__ import annotations

from dataclasses import replace

from maxent.learning.statements.frames import Statement
from maxent.learning.statements.vocabulary import Named, indefinite

_USUAL = {"*Coda(VoicedObstruent)": "CodaDevoicing", "*Coda(Consonant)": "NoCoda"}
_EDGES = ("end", "start")
# Measured: Finnish /i e/ have 0.93, Hungarian /i eː/ 0.82, and Turkish /a o/, with loans, 0.74.
_INDIFFERENT = 0.78
_SELDOM = 0.15  # Arbitrary: the O/E below which a tendency is worded as nearly a rule.
# By the tier and the labels of the classes: the usual name, and what words then do not do.
_CONVENTIONAL = {
    ("Segment", "# Vowel"): ("Onset", "begin with a vowel"),
    ("Segment", "Vowel #"): ("FinalC", "end in a vowel"),
    ("Segment", "Consonant #"): ("NoFinalCoda", "end in a consonant"),
    ("Segment", "Vowel Vowel"): ("*Hiatus", "have two vowels in a row"),
    ("Segment", "Vowel Vowel Vowel"): ("*VVV", "have three vowels in a row"),
    ("Segment", "Consonant Consonant"): ("*CC", "have two consonants in a row"),
    ("Segment", "Consonant Consonant Consonant"): ("*CCC", "have three consonants in a row"),
    ("Segment", "# Consonant Consonant"): ("*ComplexOnset", "begin with two consonants"),
    ("Segment", "Consonant Consonant #"): ("*ComplexCoda", "end in two consonants"),
    ("Segment", "VoicedObstruent #"): ("FinalDevoicing", ""),
    ("Segment", "VoicedObstruent Coda"): ("CodaDevoicing", ""),
    ("Segment", "Nasal VoicelessObstruent"): ("*NC̥", ""),
    ("Vowel", "# #"): ("Nucleus", "lack a vowel"),
    ("Vowel", "# Segment #"): ("MinimalWord", "have only one syllable"),
    ("Vowel", "StressedVowel StressedVowel"): ("*Clash", "stress two syllables in a row"),
    ("Vowel", "UnstressedVowel UnstressedVowel"): ("*Lapse", ""),
    ("Vowel", "StressedVowel #"): ("NonFinality", "stress their last syllable"),
    ("Vowel", "MainStressedVowel #"): ("NonFinality(main)", ""),
    ("Vowel", "# UnstressedVowel UnstressedVowel"): (
        "*InitialLapse",
        "begin with two unstressed syllables",
    ),
    ("Vowel", "UnstressedVowel UnstressedVowel #"): (
        "*FinalLapse",
        "end in two unstressed syllables",
    ),
    ("Vowel", "# UnstressedVowel"): ("InitialStress", "begin with an unstressed syllable"),
    ("MainStressedVowel", "Segment Segment"): ("Culminativity", "have two main stresses"),
    ("StressedVowel", "Segment Segment"): ("Culminativity", "have two stresses"),
    ("MainStressedVowel", "# #"): ("Obligatoriness", "lack a main stress"),
    ("StressedVowel", "# #"): ("Obligatoriness", "lack a stress"),
}


def classes_of(statement: Statement) -> list[Named]:
    """Fill the frame's open slots."""
    fillers = iter((statement.first, statement.last))
    return [slot or next(fillers) for slot in statement.frame.slots]


def pattern(statement: Statement) -> str:
    if statement.relation == "place":
        vowel, places = classes_of(statement)[1].text, statement.frame.vocabulary.places
        return " | ".join(f"{one.text}=x  {vowel}  {one.text}!=x" for one in places)
    return " | ".join(_pattern(statement, feature) for feature in statement.features or [""])


def _pattern(statement: Statement, feature: str) -> str:
    texts = [one.text for one in classes_of(statement)]
    open_slots = [at for at, slot in enumerate(statement.frame.slots) if slot is None]
    for at, sign in zip(open_slots, ("", "-" * (statement.relation == "agree")), strict=False):
        if statement.relation == "identity":
            texts[at] += "=x"
        elif feature:
            value = f"[{sign}α{feature}]"
            texts[at] = value if texts[at] == "[]" else f"{texts[at]} & {value}"
    return "  ".join(texts) if any(" " in text for text in texts) else " ".join(texts)


def _feature(statement: Statement) -> str:
    return "place" if statement.features[1:] else statement.features[0]


def tier_name(tier: Named) -> str:
    """Name a tier by its class, as in ``vowels`` or ``vowels_but_i_e``."""
    return "_".join(
        plural(tier.phrase).replace("other than", "but").replace("/", "").replace("-", " ").split()
    )


def covers(statement: Statement) -> str:
    """List the segments of the classes that are not plain from their names."""
    frame, listed = statement.frame, []
    places = frame.vocabulary.places * (statement.relation == "place")
    for one in dict.fromkeys([frame.tier, statement.first, statement.last, *places]):
        if one.terms and one.phrase not in ("vowel", "consonant", "coda") and one.text[0] != "{":
            members = one.members & frame.tier.members & frame.vocabulary.attested
            names = [own.label for own in frame.vocabulary.segments() if own.members & members]
            listed.append(f"{plural(one.phrase)}: {' '.join(names)}")
    return "; ".join(listed)


def name_and_sentence(statement: Statement) -> tuple[str, str]:
    name, sentence = _name_and_sentence(statement)
    if statement.frame.within_morpheme:
        if statement.features:
            sentence = f"Within a morpheme, {sentence[0].lower()}{sentence[1:]}"
        return f"{name}/Morpheme", sentence
    return name, sentence


def _name_and_sentence(statement: Statement) -> tuple[str, str]:
    ratio = statement.observed / statement.expected
    strength = 0 if statement.observed < 1e-6 else 1 if ratio < _SELDOM else 2
    if statement.relation in ("agree", "differ"):
        name, subject = _related(statement)
        adverb = ("always", "nearly always", "tend to")[strength]
        feature = _feature(statement).replace("_", " ")
        earlier = " with the vowel before" * _has_target(statement)
        earlier = earlier.replace("with", "from") if statement.relation == "differ" else earlier
        sentence = f"{subject} {adverb} {statement.relation} in [{feature}]{earlier}."
        return name, sentence[0].upper() + sentence[1:] + _neutral(statement)
    on_tier = statement.frame.tier.text != "[]"
    name, predicate = (_on_tier if on_tier else _adjacent)(statement)
    if statement.relation == "ban":
        key = statement.frame.tier.label, " ".join(one.label for one in classes_of(statement))
        name, usual = _CONVENTIONAL.get(key, (name, ""))
        predicate = usual or predicate
    subject = "Morphemes" if statement.frame.within_morpheme else "Words"
    return name, f"{subject} {('never', 'seldom', 'tend not to')[strength]} {predicate}."


def plural(phrase: str) -> str:
    head, gap, rest = phrase.partition(" other than" if " other than" in phrase else " of the")
    head, with_, tone = head.partition(" with " if " with " in head else " in ")
    return phrase if phrase[0] == "/" else f"{head}s{with_}{tone}{gap}{rest}"


def _has_target(statement: Statement) -> bool:
    return statement.frame.tier.text != "[]" and statement.first != statement.last


def _related(statement: Statement) -> tuple[str, str]:
    first, last, tier = statement.first, statement.last, statement.frame.tier
    kind = "Agree" if statement.relation == "agree" else "OCP"
    if tier.text == "[]":
        if first == last:
            return (
                f"{kind}({_feature(statement)})/{first.label}",
                f"adjacent {plural(first.phrase)}",
            )
        subject = f"{indefinite(first.phrase)} and a following {last.phrase}"
        return f"{kind}({_feature(statement)})/{first.label}{last.label}", subject
    of_vowels = not tier.members & ~statement.frame.vocabulary.alphabet.chart.vowels
    head = "Vowel" if of_vowels else tier.label
    name = f"{head}{'Harmony' if kind == 'Agree' else 'Dissimilation'}({_feature(statement)})"
    if _has_target(statement):
        return f"{name}/{last.label}", plural(last.phrase)
    return (
        name,
        f"successive {plural(tier.phrase.partition(' other than /')[0])}"
        + ", at any distance," * (not of_vowels),
    )


def _neutral(statement: Statement) -> str:
    """Say which vowels stand outside a harmony."""
    tier, vocabulary = statement.frame.tier, statement.frame.vocabulary
    vowel = vocabulary.nouns.get("Vowel")
    if vowel is None or tier.members & ~vowel.members:
        return ""
    outside = [
        one.label
        for one in vocabulary.segments()
        if one.members & vowel.members and not one.members & tier.members
    ]
    inside = sum(bool(one.members & tier.members) for one in vocabulary.segments())
    if len(outside) > inside:
        return " Other vowels are passed over."
    if outside and statement.relation == "agree" and statement.neutrality < _INDIFFERENT:
        return f" Agreement with /{' '.join(outside)}/ is weaker, and is left out."
    return f" /{' '.join(outside)}/ {'are' if outside[1:] else 'is'} neutral." if outside else ""


def _adjacent(statement: Statement) -> tuple[str, str]:
    classes = classes_of(statement)
    if len(classes) == 1:
        phrase, _, place = statement.first.phrase.rpartition(" in ")
        label = replace(statement.first, phrase=phrase).label
        name = f"*{place.split()[1].title()}({label})"
        return _USUAL.get(name, name), f"have {indefinite(phrase)} in {place}"
    if statement.relation == "place":
        return "OCP(place)", "have two different consonants of one place on either side of a vowel"
    if statement.relation == "identity":
        one = statement.first
        if len(classes) == 2:
            return "*Geminate" + f"({one.label})" * bool(
                one.terms
            ), f"have two identical {plural(one.phrase)} in a row"
        return f"OCP(identical {one.label})", f"repeat {indefinite(one.phrase)} across a vowel"
    inner = [one for one in classes if (one.terms and one.phrase != "coda") or one.text == "[]"]
    labels = "+".join(one.label for one in inner)
    if len(classes) == len(inner) == 2 and [one.text for one in inner].count("[]") == 1:
        late = inner[0].text == "[]"
        name = f"*Non{'Initial' if late else 'Final'}({inner[late].label})"
        return name, f"have {indefinite(inner[late].phrase)} except at the {_EDGES[late]}"
    sequence = " followed by ".join(indefinite(one.phrase) for one in inner)
    if len(inner) == 2 and inner[0] == inner[1] and inner[0].phrase[0] != "/":
        sequence = f"two {plural(inner[0].phrase)} in a row"
    elif len(inner) == 3 and inner[1].phrase == "vowel":
        left, right = (indefinite(one.phrase) for one in inner[::2])
        sequence = f"{left}, then a vowel, then {'another' if left == right else right}"
    initial, final = classes[0].text == "#", classes[-1].text == "#"
    if classes[-1].phrase == "coda":
        is_vowel = not inner[-1].members & ~statement.frame.vocabulary.alphabet.chart.vowels
        name = f"*{'NonPrevocalic' if is_vowel else 'Coda'}({labels})"
        return name, f"have {sequence} unless a vowel follows"
    if initial and final:
        return f"*Word({labels})", f"consist of {sequence} alone"
    if initial or final:
        edge = "Initial" if initial else "Final"
        name = (
            f"SonoritySequencing({edge})" if _against_sonority(statement) else f"*{edge}({labels})"
        )
        return name, f"{'begin with' if initial else 'end in'} {sequence}"
    same = (len(inner) == 2 and inner[0] == inner[1]) or (len(inner) == 3 and inner[0] == inner[2])
    return f"OCP({inner[0].label})" if same else f"*{labels}", f"have {sequence}"


def _against_sonority(statement: Statement) -> bool:
    """Say if a cluster at an edge has sonorants outside and other consonants inside."""
    nouns, classes = statement.frame.vocabulary.nouns, classes_of(statement)
    if len(classes) < 3 or "Sonorant" not in nouns or "Obstruent" not in nouns:
        return False
    outer, inner = classes[1], classes[2 if classes[0].text == "#" else 0]
    vowels = statement.frame.vocabulary.alphabet.chart.vowels
    general = outer.terms == 1 and not inner.members & vowels
    return (
        general
        and not outer.members & ~nouns["Sonorant"].members
        and bool(inner.members & nouns["Obstruent"].members)
    )


def _on_tier(statement: Statement) -> tuple[str, str]:
    tier, classes = statement.frame.tier, classes_of(statement)
    kind, where = tier.phrase, f"/{tier.label}" * (tier.label != "Vowel")
    inner = [tier if one.text == "[]" else one for one in classes if one.text != "#"]
    phrases, labels = (
        [indefinite(one.phrase) for one in inner],
        "…".join(one.label for one in inner),
    )
    initial, final = classes[0].text == "#", classes[-1].text == "#"
    if statement.relation == "identity":
        return f"OCP(identical {inner[0].label}){where}", f"repeat {phrases[0]} as the next {kind}"
    if not inner:
        return f"Obligatory({tier.label})", f"lack {indefinite(kind)}"
    if initial and final:
        return f"*Only({labels}){where}", f"have {phrases[0]} as their only {kind}"
    if initial or final:
        edge = "first" if initial else "last"
        place = f"{edge} two {plural(kind)}" if inner[1:] else f"{edge} {kind}"
        return f"*{edge.title()}({labels}){where}", f"have {' and '.join(phrases)} as their {place}"
    if inner[0] == inner[1] == tier:
        return f"OCP({tier.label})", f"have two {plural(kind)}, at any distance"
    if inner[0] == tier:
        return (
            f"*NonInitial({inner[1].label}){where}",
            f"have {phrases[1]} anywhere after {phrases[0]}",
        )
    if inner[1] == tier:
        return (
            f"*NonFinal({inner[0].label}){where}",
            f"have {phrases[0]} anywhere before {phrases[1]}",
        )
    name = f"OCP({inner[0].label})" if inner[0] == inner[1] else f"*{labels}"
    return name + where, f"have {phrases[0]} with {phrases[1]} as the next {kind}"
