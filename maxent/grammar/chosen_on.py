"""Remember which words a constraint was chosen on, so that they are not used to test it.

A chosen entry has the fact ``chosen``. After `induce` it names one of ``fitted.searches``. A
suggestion is pasted without that list, so its ``chosen`` ends with a short signature of its own.

A signature keeps the lowest few hashes of a lexicon's words (Broder 1997). Another lexicon's words
that hash as low are among those kept if and only if the two share them. So a lexicon is known
again when it is renamed, reordered, cut down or added to.
"""

from __future__ import annotations

import base64
import hashlib
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from maxent.arrays import Bools
from maxent.charts.features import FeatureChart
from maxent.charts.words import Words
from maxent.grammar.entries import Entry, Written
from maxent.grammar.model import Grammar
from maxent.reading.corpus import Corpus

CHOSEN = "chosen"
FULL, BRIEF = 240, 24  # The hashes kept for a search, and for a suggestion.
_SHARED = 0.05  # Arbitrary: two samples of one language share a few words by chance.
_SIGNATURE = re.compile(r"([0-9]{1,4})/([0-9a-f]{8})/((?:[\w-]{3})+)", re.ASCII)


class Forms(NamedTuple):
    """Words that are not a lexicon, such as the inputs of some pairs."""

    chart: FeatureChart
    segments: Words

    @property
    def words(self) -> Words:
        return self.segments


def _hashes(corpus: Corpus | Forms, shortest: int) -> Any:
    """Hash each distinct word, stress and tone aside, and sort the hashes."""
    prosody, words = corpus.chart.prosody, corpus.segments
    return np.unique(
        words.recode(prosody.bare).hashes(prosody.bare_names)[words.lengths >= shortest]
    )


def _prints(hashes: Any) -> list[str]:
    return [base64.urlsafe_b64encode(int(one).to_bytes(8, "little")).decode()[:3] for one in hashes]


def signature_of(corpus: Corpus | Forms, size: int) -> str:
    """Sign the longer half of the words, which two samples seldom share by chance."""
    shortest = int(np.median(corpus.words.lengths))
    hashes = _hashes(corpus, shortest)
    highest = int(hashes[size - 1]) >> 32 if len(hashes) > size else 0xFFFFFFFF
    return f"{shortest}/{highest:08x}/{''.join(_prints(hashes[:size]))}"


def _is_other_lexicon(signature: str, corpus: Corpus | Forms) -> bool:
    """Say whether the signature shows that its words are not these. If it cannot tell, say no."""
    if not (parts := _SIGNATURE.fullmatch(signature)):
        return False
    hashes, kept = _hashes(corpus, int(parts[1])), set(re.findall("...", parts[3]))
    low = _prints(hashes[hashes >> np.uint64(32) <= int(parts[2], 16)])
    return len(kept.intersection(low)) < _SHARED * min(len(low), len(kept))


def origin(entry: Entry) -> str | None:
    """Give an entry's ``chosen``, or None if its author wrote it.

    It is empty if the entry has only the other facts that a search leaves.
    """
    return str(entry.facts.get(CHOSEN, "")) if {CHOSEN, "gain", "covers"} & {*entry.facts} else None


def chosen_entries(grammar: Written, corpus: Corpus | Forms) -> Bools:
    """Mark the entries that were chosen on these words, or may have been."""
    origins, spent = [origin(entry) for entry in grammar.entries], set()
    for name in {one for one in origins if one is not None}:
        search = grammar.fitted.searches.get(name, {"words": name.rpartition(" ")[2]})
        if not _is_other_lexicon(str(search.get("words")), corpus):
            spent.add(name)
    return np.array([one in spent for one in origins], dtype=bool)


def chosen_constraints(grammar: Grammar, corpus: Corpus | Forms) -> Bools:
    return chosen_entries(grammar, corpus)[[one.entry for one in grammar.compiled.members]]


def digest_of(entries: Iterable[Entry]) -> str:
    """Identify what some entries forbid, whatever their order, names and weights."""
    lines = sorted(" | ".join(entry.patterns) + entry.scope for entry in entries)
    return "sha256:" + hashlib.sha256("\n".join(lines).encode()).hexdigest()[:8]
