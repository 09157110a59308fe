"""Spellings that differ from given ones in a few letters, and look as much like the language."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from maxent.arrays import Floats, Ints
from maxent.charts.words import Words
from maxent.engine.selection import fingerprints, firsts
from maxent.models.printed import PrintedWords
from maxent.pools.edits import replaced
from maxent.spelling.affixes import Affixes
from maxent.spelling.symbols import letters_of

_RUNS = (2, 3, 4)  # The sizes of the runs of letters whose frequencies are compared.
_UNSEEN = 1.0  # Arbitrary: the cost of a run of four letters that no other word has.


class LetterVariants:
    """Replaces vowel letters by vowel letters and others by others, outside the affixes."""

    def __init__(self, known: PrintedWords, vowels: str, texts: Sequence[str]) -> None:
        self._known, self._words = known, known.coded(texts)
        is_vowel = np.array([letters_of(letter)[0] in vowels for letter in known.letters])
        is_letter = np.array([letter.isalpha() for letter in known.letters])
        # A hyphen, or a letter that the language lacks, has no other of its shape.
        own = 2 + np.arange(len(is_vowel) + 1)
        self._shapes = np.append(np.where(is_letter, is_vowel, own[:-1]), own[-1])
        affixes = Affixes(known.spellings, "".join(np.array(list(known.letters))[is_vowel]))
        self._affixes = np.array([affixes.of(text) for text in texts])
        self._pairs = np.sqrt(known.pairs())
        # A word is no evidence for its own runs, as a nonword cannot be for its.
        is_known = np.isin(texts, known.spellings)[:, None]
        self._wanted = np.column_stack(
            [
                _mean_logs(counts, np.repeat(is_known, counts.lengths))
                for counts in (known.counts(self._words, size) for size in _RUNS)
            ]
        )

    def draw(
        self, owners: Ints, changes: Ints, rng: np.random.Generator
    ) -> tuple[Words, Ints, Floats]:
        """Give distinct variants, their owners, and how unlike those they are in their runs.

        A variant has no run of three letters that is rare in the language, unless its word has.
        """
        old, known = self._words.take(owners), self._known
        prefix, suffix = self._affixes[owners][old.owners].T
        fixed = (old.places < prefix) | (old.places >= old.lengths[old.owners] - suffix)
        new = replaced(old, changes, self._shapes, self._pairs, rng, fixed)
        rows = firsts(fingerprints(new, len(self._shapes)) + owners)
        new, owners = new.take(rows), owners[rows]
        triples, own = known.counts(new, 3), known.counts(self._words, 3).take(owners)
        is_odd = (triples.symbols <= known.rare) & (triples.symbols < own.symbols)
        rows = np.flatnonzero(~np.logical_or.reduceat(is_odd, triples.starts))
        new, owners = new.take(rows), owners[rows]
        if not len(rows):
            return new, owners, np.empty(0)
        counts = [known.counts(new, size) for size in _RUNS]
        found = np.column_stack([_mean_logs(one, 0) for one in counts])
        gaps = (found - self._wanted[owners]) ** 2 / (found.var(axis=0) + 1e-12)
        unseen = np.add.reduceat(counts[-1].symbols == 0, counts[-1].starts, dtype=np.intp)
        return new, owners, gaps.sum(axis=1) + _UNSEEN * unseen

    def texts(self, variants: Words) -> list[str]:
        return ["".join(one.split(" ")) for one in variants.spell([*self._known.letters, "?"])]


def _mean_logs(counts: Words, less: Ints | int) -> Floats:
    logs = np.log1p(counts.symbols - less)
    return np.asarray(np.add.reduceat(logs, counts.starts) / counts.lengths)
