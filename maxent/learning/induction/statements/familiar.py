"""Statements that the literature knows from many languages. To add one, add its name here.

The search would find any of these by itself, given enough words. Being familiar makes one cheap to
say, so that it needs less evidence and is preferred to a class that is cut to fit one dictionary.
A name is that of a shape in `SHAPES`, with classes as the vocabulary labels them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from maxent.learning.induction.statements.shapes import Shape

_NAMES = """
    *Initial(DorsalNasal) *Initial(Retroflex) *Initial(Rhotic) *Initial(Liquid)
    *Initial(VoicedObstruent) *Initial(VoicedFricative) *Initial(LongConsonant)
    *InitialGeminate(Consonant) *FinalGeminate(Consonant) *Geminate(Consonant) *Final(Obstruent)
    *Final(Stop) *Final(VoicedObstruent) *Final(VoicedStop) *Final(Aspirate) *Final(Ejective)
    *Final(Glottal) *Final(Palatal) *Final(LongConsonant) *Final(LaxVowel) *Final(ShortVowel)
    *Final(LongVowel) *Final(MidVowel) *Coda(Obstruent) *Coda(VoicedObstruent) *Coda(Aspirate)
    *Coda(Ejective) *Intervocalic(VoicelessStop) *Intervocalic(VoicedStop) *Closed(LongVowel)
    *BeforeCluster(LongVowel)

    *InitialCluster(Sonorant+C) *InitialCluster(Sibilant+C) *FinalCluster(C+Sonorant)
    *Interconsonantal(Sonorant) *Initial(CoronalStop+Lateral) Agree(voice)/Obstruent+Obstruent
    Agree(place)/Nasal+Stop Agree(place)/Nasal+Obstruent Agree(anterior)/Sibilant+Sibilant
    *VoicedObstruent+VoicelessObstruent *VoicelessObstruent+VoicedObstruent *Nasal+VoicelessStop
    *Nasal+VoicelessObstruent *Nasal+Fricative *Nasal+Liquid *Nasal+Aspirate *Labial+w
    *Sibilant+Sibilant

    *Velar+FrontVowel *Uvular+FrontVowel *Uvular+HighVowel *FrontVowel+Uvular *HighVowel+Uvular
    *w+RoundedVowel *j+HighFrontVowel *CoronalStop+HighFrontVowel *AnteriorSibilant+HighFrontVowel
    *Retroflex+FrontVowel *Nasal+OralVowel

    *First(ReducedVowel) OnlyFirst(MidVowel) OnlyFirst(ShortMidVowel) OnlyFirst(LongVowel)
    OnlyFirst(RoundedVowel) OnlyFirst(RoundedMidVowel) *Last(LongVowel)
    *UnroundedVowel…RoundedVowel *UnroundedVowel…RoundedMidVowel *RoundedVowel…HighUnroundedVowel
    *MidVowel…HighVowel *HighVowel…MidVowel VowelHarmony(back)/Vowel VowelHarmony(round)/Vowel
    VowelHarmony(tense)/Vowel VowelHarmony(round)/HighVowel VowelHarmony(round)/MidVowel

    OCP(Labial) OCP(LabialButGlide) OCP(Dorsal) OCP(Guttural) OCP(Liquid) OCP(Sibilant)
    OCP(CoronalFricative) OCP(Click)/Distant OCP(Ejective)/Distant SibilantHarmony(anterior)
    AtMostOne(Aspirate) AtMostOne(Ejective) AtMostOne(VoicedObstruent) AtMostOne(LongVowel)
    AtMostOne(LaxMidVowel) AtMostOne(LongConsonant)
"""
FAMILIAR = _NAMES.split()

# Names that the literature has for what a shape's own name would spell out.
USUAL_NAMES = {
    "*Final(VoicedObstruent)": "FinalDevoicing",
    "*Coda(VoicedObstruent)": "CodaDevoicing",
    "*Nasal+VoicelessObstruent": "*NC̥",
    "*Nasal+VoicelessStop": "*NC̥",
    "*Geminate(Consonant)": "*Geminate",
    "*InitialGeminate(Consonant)": "*InitialGeminate",
    "*FinalGeminate(Consonant)": "*FinalGeminate",
    "Agree(voice)/Obstruent+Obstruent": "Agree(voice)",
    "*InitialCluster(Sonorant+C)": "SonoritySequencing(Initial)",
    "*FinalCluster(C+Sonorant)": "SonoritySequencing(Final)",
    "*StressedVowel…StressedVowel": "*Clash",
    "*UnstressedVowel…UnstressedVowel": "*Lapse",
    "*Last(StressedVowel)": "NonFinality",
    "*First(UnstressedVowel)": "InitialStress",
    "AtMostOne(StressedVowel)": "Culminativity",
    "AtMostOne(MainStressedVowel)": "Culminativity",
}


def familiar_fillers(shape: Shape) -> Iterator[dict[str, str]]:
    """Give the labels ``x`` and ``y``, and the feature ``f``, of each familiar use of a shape."""
    pattern = re.compile(re.sub(r"\\\{(\w)\\\}", r"(?P<\1>\\w+)", re.escape(shape.name)))
    return (found.groupdict() for name in FAMILIAR if (found := pattern.fullmatch(name)))
