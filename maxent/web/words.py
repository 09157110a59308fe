"""A word as the page draws it: its segments with their marks, and its violations."""

from __future__ import annotations

from maxent.grammar.explanation import find_violations
from maxent.grammar.model import Grammar
from maxent.phonology.corpus import Corpus
from maxent.phonology.transcription import transcriber_of
from maxent.web.fields import Reply

_STRESS_MARKS = ("ˈ", "ˌ")


def drawn(grammar: Grammar, corpus: Corpus) -> list[Reply]:
    words = []
    found = find_violations(grammar.compiled, corpus)
    for segments, violations in zip(_segments(corpus), found, strict=True):
        marks = [(grammar.constraints[one.constraint], one.positions) for one in violations]
        costs = [
            {"name": one.name, "note": one.entry.note, "cost": one.weight, "at": positions}
            for one, positions in marks
        ]
        words.append({"segments": segments, "violations": costs})
    return words


def _segments(corpus: Corpus) -> list[list[Reply]]:
    """Spell each segment both ways. In IPA, a stress mark moves to the start of its syllable."""
    alphabet = corpus.alphabet
    names, spelled = corpus.chart.segments, transcriber_of(corpus.chart).ipa_names
    breaks = iter(alphabet.syllable_starts(corpus.words).tolist())
    words = []
    for segments in corpus.segments.tuples():
        word: list[Reply] = []
        for segment in segments:
            ipa = spelled[segment]
            word.append({"name": names[segment], "ipa": ipa, "break": next(breaks), "stress": ""})
            if alphabet.syllabified and ipa.startswith(_STRESS_MARKS) and ipa[1:]:
                start = next((one for one in reversed(word) if one["break"]), word[0])
                start["stress"], word[-1]["ipa"] = ipa[0], ipa[1:]
        words.append(word)
    return words
