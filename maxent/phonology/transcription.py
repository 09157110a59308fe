"""Turn typed words into segment numbers, a whole list at a time.

Spaced words, the usual case, are looked up in bulk. Any other word is first respaced on its own.
A word is read the same way whatever else is in the list.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from maxent.arrays import Bools, Ints
from maxent.errors import InputError, LimitError, MaxentError
from maxent.files.text import normalise
from maxent.phonology.features import FeatureChart
from maxent.phonology.spellings import PLAIN, PRIMARY, SECONDARY, Reading, Spellings
from maxent.phonology.words import MAX_WORD_LENGTH, OpenSymbols, Words

_END = "\0"
_WORDS_AT_ONCE = 20_000  # Measured: larger batches fall out of the processor's cache.
_MAX_CHARACTERS = 50 * MAX_WORD_LENGTH
# Codes below these stand for tokens. A mark's code is _MARK plus its stress.
_MARK, _UNKNOWN, _WORD_END = 1 << 20, (1 << 20) + 3, (1 << 20) + 4


class _Codes(dict[str, int]):
    """Codes of the tokens met in one list. Unusual spellings are worked out once."""

    def __init__(self, spellings: Spellings, readings: dict[Reading, int]) -> None:
        super().__init__({mark: _MARK + stress for mark, stress in spellings.marks.items()})
        self[_END] = _WORD_END
        self._spellings, self._readings = spellings, readings

    def __missing__(self, token: str) -> int:
        reading = self._spellings.read(token)
        self[token] = _UNKNOWN if reading is None else self._readings[reading]
        return self[token]


class Transcriber:
    def __init__(self, chart: FeatureChart) -> None:
        self._chart = chart
        self.spellings = Spellings(chart)
        readings = list(dict.fromkeys(self.spellings.tokens.values()))
        self._readings = {reading: code for code, reading in enumerate(readings)}
        table = np.array(readings, dtype=np.int32)
        self._segments, self._open = table[:, :3], table[:, 3].astype(bool)
        stressable = self._segments[:, PRIMARY:].max(axis=1) >= 0
        self._takes_mark = chart.is_vowel[self._segments.max(axis=1)] | stressable
        self._stress = np.zeros(len(chart.segments), dtype=np.intp)
        for stress in (PRIMARY, SECONDARY):
            self._stress[self._segments[self._segments[:, stress] >= 0, stress]] = stress

    @property
    def stresses(self) -> Ints:
        """For each segment: 1 for main stress, 2 for secondary stress, else 0."""
        return self._stress

    @cached_property
    def unstressed(self) -> Ints:
        """For each segment, the one that stands for it and its other degrees of stress."""
        forms = np.arange(len(self._chart.segments))
        for reading in self.spellings.tokens.values():
            segments = [segment for segment in reading[:3] if segment >= 0]
            forms[segments] = forms[segments[0]]
        return forms

    @cached_property
    def ipa_names(self) -> tuple[str, ...]:
        """Each segment's usual IPA spelling, or its name if the chart gives none."""
        spelled = self._chart.ipa or [()] * len(self._chart.segments)
        pairs = zip(spelled, self._chart.segments, strict=True)
        return tuple(spellings[0] if spellings else name for spellings, name in pairs)

    def safe_in_ipa(self, words: Words) -> Bools:
        """Mark the segments that read back as themselves when their words are written in IPA.

        IPA with no stress mark leaves the stress open. So in a word with no stressed vowel, a
        vowel that would be open must keep its name in the chart: ``b IH0 t``.
        """
        read, unsettled, errors = self.read(self.ipa_names)
        rows = np.delete(np.arange(len(self.ipa_names)), list(errors))
        firsts, alone = read.symbols[read.starts], read.lengths == 1
        is_open = np.isin(np.arange(len(rows)), read.owners[unsettled.positions])
        faithful, needs_mark = np.zeros((2, len(self.ipa_names)), dtype=bool)
        faithful[rows] = alone & (firsts == rows) | is_open
        needs_mark[rows] = is_open
        marks = (faithful & (self._stress > 0))[words.symbols]
        marked = np.bincount(words.owners[marks], minlength=len(words)) > 0
        safe: Bools = faithful[words.symbols] & (marked[words.owners] | ~needs_mark[words.symbols])
        return safe

    def read(self, texts: Sequence[str]) -> tuple[Words, OpenSymbols, dict[int, MaxentError]]:
        """Give the readable words, their vowels typed without stress, and each other row's error.

        Open vowels get the default pattern: main stress on a word's first, unless it has one.
        """
        errors: dict[int, MaxentError] = {}
        batches = [
            self._codes(list(texts[start : start + _WORDS_AT_ONCE]), start, errors)
            for start in range(0, len(texts), _WORDS_AT_ONCE)
        ]
        codes = np.concatenate([np.empty(0, np.int32), *batches])
        words, stress, is_open, bad = self._apply_marks(codes)
        segments = self._segments[words.symbols, stress]
        for row in bad.tolist():
            errors.setdefault(row, InputError("a stress mark has no vowel of its own after it"))
        lacking = np.flatnonzero((segments < 0) & ~is_open)
        for row in _rows_of(words, lacking).tolist():
            errors.setdefault(
                row, InputError("the chart lacks a vowel with the stress marked here")
            )
        for row in np.flatnonzero(words.lengths == 0).tolist():
            errors.setdefault(row, InputError("the word is empty; fill it in or remove the row"))
        for row in np.flatnonzero(words.lengths > MAX_WORD_LENGTH).tolist():
            errors[row] = _too_long()
        rows = np.delete(np.arange(len(texts)), list(errors))
        if errors:
            kept = words.positions(rows)
            words, segments, is_open = words.take(rows), segments[kept], is_open[kept]
        open_positions = np.flatnonzero(is_open)
        options = self._segments[words.symbols[open_positions]]
        words = Words(segments, words.lengths)
        if len(open_positions):
            segments[open_positions] = self._default_stress(words, open_positions, options)
        return words, OpenSymbols(open_positions, options), dict(sorted(errors.items()))

    def _codes(self, texts: list[str], first_row: int, errors: dict[int, MaxentError]) -> Ints:
        """Code a batch, each word followed by _WORD_END. A bad word is left empty."""
        codes = self._look_up(texts)
        unread = codes == _UNKNOWN
        if not unread.any():
            return codes
        respace = self.spellings.respace
        for row in dict.fromkeys(np.cumsum(codes == _WORD_END)[unread].tolist()):
            try:
                if len(texts[row]) > _MAX_CHARACTERS:
                    raise _too_long()
                texts[row] = respace(normalise(texts[row]))
            except MaxentError as error:
                errors[first_row + row], texts[row] = error.with_traceback(None), ""
        return self._look_up(texts)

    def _look_up(self, texts: list[str]) -> Ints:
        try:
            text = normalise(f" {_END} ".join([*texts, ""]))
        except TypeError:
            odd = next(text for text in texts if not isinstance(text, str))
            raise InputError(
                f"words must be text, not {odd!r}; pandas needs keep_default_na=False to read 'nan'"
            ) from None
        if text.count(_END) != len(texts):
            return self._look_up([one.replace(_END, "\ufffd") for one in texts])
        for mark in self.spellings.marks:
            text = text.replace(mark, f" {mark} ")
        tokens = text.split()
        codes = _Codes(self.spellings, self._readings)
        return np.fromiter(map(codes.__getitem__, tokens), np.int32, len(tokens))

    def _apply_marks(self, codes: Ints) -> tuple[Words, Ints | int, Bools, Ints]:
        """Give the tokens, their stress, which are open, and the rows with a stray mark."""
        is_token = codes < _MARK
        is_mark = (codes > _MARK) & (codes < _UNKNOWN)
        if (codes == _MARK).any() or is_mark.any():
            ends = np.cumsum(is_token)[codes == _WORD_END]
        else:
            ends = np.flatnonzero(~is_token)
            ends -= np.arange(len(ends))
        words = Words(codes[is_token], np.diff(ends, prepend=0))
        is_open = self._open[words.symbols]
        if not is_mark.any():
            return words, PLAIN, is_open, ends[:0]
        rows = np.cumsum(codes == _WORD_END)[is_mark]
        takers = np.append(np.flatnonzero(self._takes_mark[words.symbols]), len(words.symbols))
        targets = takers[np.searchsorted(takers, np.cumsum(is_token)[is_mark])]
        stray = targets >= ends[rows]
        stray[1:] |= (targets[1:] == targets[:-1]) & (rows[1:] == rows[:-1])
        stress = np.zeros(len(words.symbols), dtype=np.intp)
        stress[targets[~stray]] = codes[is_mark][~stray] - _MARK
        is_open[words.positions(np.unique(rows))] = False
        return words, stress, is_open, rows[stray]

    def _default_stress(self, words: Words, positions: Ints, options: Ints) -> Ints:
        rows = _rows_of(words, positions)
        fixed_main = self._stress[words.symbols] == PRIMARY
        fixed_main[positions] = False
        has_main = np.zeros(len(words), dtype=bool)
        has_main[_rows_of(words, np.flatnonzero(fixed_main))] = True
        takes_main = (np.diff(rows, prepend=-1) > 0) & ~has_main[rows]
        wanted = np.where(takes_main, options[:, PRIMARY], options[:, PLAIN])
        return np.where(wanted >= 0, wanted, options.max(axis=1))


@lru_cache(maxsize=32)
def transcriber_of(chart: FeatureChart) -> Transcriber:
    return Transcriber(chart)


def _rows_of(words: Words, positions: Ints) -> Ints:
    return np.searchsorted(words.starts, positions, side="right") - 1


def _too_long() -> LimitError:
    return LimitError(
        f"the word is past the limit of {MAX_WORD_LENGTH:,} segments; put one word on each line"
    )
