"""Turn typed words into a chart's segment numbers, a whole list at a time.

A chart that is drawn from the IPA reads by its convention, and can tell a sound that it lacks from
a mistake. Any other chart reads by its own spellings. A row that cannot be read has no effect on
the others.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np

from maxent.arrays import Bools, Ints
from maxent.charts.convention import Convention
from maxent.charts.features import FeatureChart
from maxent.charts.ipa.tables import decompose
from maxent.charts.tones import PLAIN, PRIMARY, SECONDARY, take_apart
from maxent.charts.transcription import english
from maxent.charts.transcription import marks as kinds
from maxent.charts.transcription.marks import END_TOKEN, Marks, Numbering
from maxent.charts.transcription.segment_names import NOTHING, SegmentNames
from maxent.charts.transcription.segmentation import segment
from maxent.charts.words import MAX_WORD_LENGTH, OpenSymbols, Words, joined
from maxent.errors import Excerpt, InputError, MaxentError

_ACUTE = "◌́"
_ACCENT_FOR_STRESS = "the lexicon has an accent where this word has a stress mark; write á for ˈa"


@dataclass(frozen=True, eq=False)
class Transcribed:
    """A list's readable words, their vowels typed without stress, and each other row's error.

    ``notes`` has the rows of each thing that was not read just as it was typed. ``unseen`` lists
    the IPA segments that the chart lacks, whose words are among the errors.
    """

    words: Words
    open_symbols: OpenSymbols
    errors: dict[int, MaxentError]
    notes: dict[str, list[int]] = field(default_factory=dict)
    unseen: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class _Typed:
    """Rows from the ``first`` on. Each symbol indexes a table of readings, and has a ``stress``."""

    first: int
    words: Words
    stress: Ints


class Transcriber:
    def __init__(self, chart: FeatureChart) -> None:
        self._chart = chart
        self.segment_names = SegmentNames(chart)
        self.has_english_ipa = english.has_english_ipa(chart)
        table = np.array(list(self.segment_names.tokens.values()), dtype=np.int32)
        self._stress = np.zeros(len(chart.segments), dtype=np.intp)
        for stress in (PRIMARY, SECONDARY):
            self._stress[table[table[:, stress] >= 0, stress]] = stress

    @property
    def stresses(self) -> Ints:
        """For each segment: 1 for main stress, 2 for secondary stress, else 0."""
        return self._stress

    @cached_property
    def unstressed(self) -> Ints:
        """For each segment, the one that stands for it and its other degrees of stress."""
        forms = np.arange(len(self._chart.segments))
        for reading in self.segment_names.tokens.values():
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
        """Mark the segments that can be written in IPA and leave their word as it is.

        IPA with no stress mark has stress on the first vowel, so B IH0 T must be ``b IH0 t``.
        """
        size = len(self._chart.segments)
        safe = np.full(len(words.symbols), bool(self._chart.ipa))
        for named in (self._chart.is_vowel, np.ones(size, dtype=bool)) if safe.any() else ():
            codes = Words(words.symbols + size * safe, words.lengths)
            read = self.transcribe(codes.spell([*self._chart.segments, *self.ipa_names]))
            rows = np.delete(np.arange(len(words)), list(read.errors)).tolist()
            back = dict(zip(rows, read.words.tuples(), strict=False))
            wrong = np.array([back.get(row) != one for row, one in enumerate(words.tuples())])
            if not wrong.any():
                break
            safe &= ~(wrong[words.owners] & named[words.symbols])
        return safe

    def read(self, texts: Sequence[str]) -> tuple[Words, OpenSymbols, dict[int, MaxentError]]:
        read = self.transcribe(texts)
        return read.words, read.open_symbols, read.errors

    def transcribe(self, texts: Sequence[str], convention: Convention | None = None) -> Transcribed:
        """Read each word by itself, by the ``convention`` or else the chart's own.

        Open vowels get the default pattern: main stress on a word's first, unless it has one.
        """
        read = self._by_convention if self._chart.is_ipa else self._by_spellings
        return read(texts, convention or self._chart.convention)

    def _by_convention(self, texts: Sequence[str], convention: Convention) -> Transcribed:
        chart = self._chart
        cut = segment(texts, convention)
        if not chart.broad and self.segment_names.own_tones == {"", _ACUTE}:
            for row in cut.passed_over.get("stress marks", ()):
                if _ACUTE[1] not in decompose(texts[row]):
                    cut.errors[row] = InputError(_ACCENT_FOR_STRESS)
        readings = [self.segment_names.read_sound(name, convention.numbers) for name in cut.names]
        table = np.array([NOTHING, *readings], dtype=np.int32)[1:]
        stresses = np.array([take_apart(name).stress for name in cut.names], dtype=np.int8)
        typed = _Typed(0, cut.words, stresses[cut.words.symbols])
        read, lacking = self._settle(typed, table, cut.errors)
        names = [cut.names[one] for one in cut.words.symbols[lacking].tolist()]
        for row, name in zip(_rows_of(cut.words, lacking).tolist(), names, strict=True):
            problem = f"unknown segment {name!r}: it is IPA, but the lexicon has no word with it"
            read.errors[row] = InputError(self.segment_names.misfit(name) or problem)
        notes = {f"{what} passed over": rows for what, rows in cut.passed_over.items()}
        return _whole([read], read.errors, notes, tuple(sorted(set(names))))

    def _by_spellings(self, texts: Sequence[str], convention: Convention) -> Transcribed:
        errors: dict[int, MaxentError] = {}
        notes: dict[str, list[int]] = defaultdict(list)
        coder, batches = _Coder(self.segment_names, self._chart), []
        for first, batch in kinds.batches(texts, errors, self.segment_names.tokens):
            if self.has_english_ipa:
                batch, changes = english.respelled(batch)
                for note, rows in changes.items():
                    notes[note] += [first + row for row in rows]
            codes = coder.codes(batch, first, errors)
            marks = Marks(codes, coder.kinds[codes])
            symbols, table = marks.words.symbols, coder.table
            is_vowel = self._chart.is_vowel[table[:, :3].max(axis=1)]
            stress, stray = marks.stresses((is_vowel | (table[:, 1:3].max(axis=1) >= 0))[symbols])
            for row in marks.row[stray].tolist():
                errors.setdefault(first + row, InputError(kinds.STRAY_STRESS))
            stray = marks.stray_boundaries()
            for row in marks.row[stray].tolist():
                errors.setdefault(first + row, _stray_boundary(batch[row]))
            words = replace(marks.words, breaks=marks.breaks(is_vowel[symbols]))
            batches.append(_Typed(first, words, stress))
        if self.has_english_ipa and "e" in coder.tokens:
            self._read_e(coder, batches, convention.e, errors, notes)
        parts = []
        for typed in batches:
            read, lacking = self._settle(typed, coder.table, errors)
            for row in _rows_of(typed.words, lacking).tolist():
                problem = "the chart lacks a vowel with the stress marked here"
                errors[typed.first + row] = InputError(problem)
            parts.append(read)
        return _whole(parts, errors, notes)

    def _read_e(
        self,
        coder: _Coder,
        batches: list[_Typed],
        meaning: str | None,
        errors: dict[int, MaxentError],
        notes: dict[str, list[int]],
    ) -> None:
        """Read e with this meaning, or refuse its words if it has none."""
        code = coder.tokens["e"]
        found = (
            _rows_of(b.words, np.flatnonzero(b.words.symbols == code)) + b.first for b in batches
        )
        rows = sorted({row for some in found for row in some.tolist()} - errors.keys())
        if meaning is None:
            errors |= {row: InputError(english.AMBIGUOUS_E) for row in rows}
            return
        coder.table[code] = self.segment_names.tokens[meaning]
        if not self._chart.stated.e:
            notes[f"e is read as {meaning}"] = rows

    def _settle(
        self, typed: _Typed, table: Ints, errors: dict[int, MaxentError]
    ) -> tuple[Transcribed, Ints]:
        """Choose segments for the good rows. Give too the positions for which the chart has none.

        A word with no stress mark leaves its vowels open. An English word that marks only its main
        stress leaves the others open between secondary stress and none.
        """
        words, stress, first = typed.words, typed.stress, typed.first
        segments, is_open = table[words.symbols, stress], table[:, 3].astype(bool)[words.symbols]
        partly = None
        if is_open.any() and stress.any():
            strongest = np.zeros(len(words), dtype=np.int8)  # Secondary has the higher number.
            for level in (PRIMARY, SECONDARY):
                strongest[_rows_of(words, np.flatnonzero(stress == level))] = level
            strongest = np.repeat(strongest, words.lengths)
            partly = is_open & (strongest == PRIMARY) & (stress == PLAIN) & self.has_english_ipa
            is_open = (is_open & (strongest == PLAIN)) | partly
        for row in np.flatnonzero(words.lengths == 0).tolist():
            problem = "the word is empty; fill it in or remove the row"
            errors.setdefault(first + row, InputError(problem))
        for row in np.flatnonzero(words.lengths > MAX_WORD_LENGTH).tolist():
            errors[first + row] = kinds.too_long()
        good = np.ones(len(words), dtype=bool)
        good[[row - first for row in errors if 0 <= row - first < len(words)]] = False
        lacking = np.flatnonzero((segments < 0) & ~is_open)
        lacking = lacking[good[_rows_of(words, lacking)]]
        good[_rows_of(words, lacking)] = False
        if not good.all():
            kept = np.repeat(good, words.lengths)
            words = words.take(np.flatnonzero(good))
            segments, is_open = segments[kept], is_open[kept]
            partly = None if partly is None else partly[kept]
        positions = np.flatnonzero(is_open)
        options = table[words.symbols[positions], :3]
        if partly is not None:
            options[partly[positions], PRIMARY] = -1
        words = replace(words, symbols=segments)
        if len(positions):
            segments[positions] = self._default_stress(words, positions, options)
        return Transcribed(words, OpenSymbols(positions, options), errors), lacking

    def _default_stress(self, words: Words, positions: Ints, options: Ints) -> Ints:
        rows = _rows_of(words, positions)
        fixed_main = self._stress[words.symbols] == PRIMARY
        fixed_main[positions] = False
        has_main = np.zeros(len(words), dtype=bool)
        has_main[_rows_of(words, np.flatnonzero(fixed_main))] = True
        takes_main = (np.diff(rows, prepend=-1) > 0) & ~has_main[rows]
        wanted = np.where(takes_main, options[:, PRIMARY], options[:, PLAIN])
        return np.where(wanted >= 0, wanted, options.max(axis=1))


class _Coder:
    """Numbers the tokens of one list. ``kinds`` and the ``table`` of readings are by number."""

    def __init__(self, names: SegmentNames, chart: FeatureChart) -> None:
        self._names, self._chart = names, chart
        self.tokens = Numbering({END_TOKEN: 0})
        self.kinds: Ints = np.array([kinds.END], dtype=np.int8)
        self.table: Ints = np.array([NOTHING], dtype=np.int32)

    def codes(self, texts: list[str], first: int, errors: dict[int, MaxentError]) -> Ints:
        """Code words, each followed by its end. A bad word is left empty."""
        codes = self._look_up(texts, self._names.are_plain(texts))
        unread = self.kinds[codes] == kinds.UNKNOWN
        if not unread.any():
            return codes
        rows = list(dict.fromkeys(np.cumsum(codes == 0)[unread].tolist()))
        plain = self._names.are_plain(texts)
        for row, result in zip(rows, self._names.respace([texts[r] for r in rows]), strict=True):
            if isinstance(result, MaxentError):
                errors[first + row], result = result, ""
            texts[row], plain[row] = result, False
        return self._look_up(texts, plain)

    def _look_up(self, texts: list[str], plain: list[bool]) -> Ints:
        codes = kinds.coded_two_ways(texts, plain, (self._unspaced, self._spaced), 0)
        if new := list(islice(self.tokens, len(self.kinds), None)):
            marks = self._names.marks
            readings = [None if token in marks else self._names.read(token) for token in new]
            found = [
                kinds.SEGMENT if reading else marks.get(token, kinds.UNKNOWN)
                for token, reading in zip(new, readings, strict=True)
            ]
            self.kinds = np.append(self.kinds, np.array(found, dtype=np.int8))
            rows = np.array([reading or NOTHING for reading in readings], dtype=np.int32)
            self.table = np.vstack([self.table, rows])
        return codes

    def _spaced(self, texts: list[str]) -> Ints:
        text = f" {END_TOKEN} ".join([*texts, ""])
        for mark in self._names.marks:
            text = text.replace(mark, f" {mark} ")
        return self.tokens.spaced(text)

    def _unspaced(self, texts: list[str]) -> Ints:
        return self.tokens.cut(END_TOKEN.join([*texts, ""]), self._names.long_tokens)


@lru_cache(maxsize=32)
def transcriber_of(chart: FeatureChart) -> Transcriber:
    return Transcriber(chart)


def _whole(
    parts: list[Transcribed],
    errors: dict[int, MaxentError],
    notes: dict[str, list[int]],
    unseen: tuple[str, ...] = (),
) -> Transcribed:
    """Put batches end to end."""
    parts = parts or [Transcribed(Words.of([]), OpenSymbols(), {})]
    offsets = np.cumsum([0, *(len(part.words.symbols) for part in parts)])
    opens = [part.open_symbols for part in parts]
    return Transcribed(
        joined([part.words for part in parts]),
        OpenSymbols(
            np.concatenate([one.positions + at for one, at in zip(opens, offsets, strict=False)]),
            np.concatenate([one.options for one in opens]),
        ),
        dict(sorted(errors.items())),
        {
            note: kept
            for note, rows in notes.items()
            if (kept := [r for r in rows if r not in errors])
        },
        unseen,
    )


def _stray_boundary(text: str) -> InputError:
    found = re.search(r"^[\s.ˈˌ]*[-+=]|[-+=][\s.ˈˌ]*(?:[-+=]|$)", text)
    return InputError(kinds.STRAY_BOUNDARY, None, found and Excerpt(text, *found.span()))


def _rows_of(words: Words, positions: Ints) -> Ints:
    return np.searchsorted(words.starts, positions, side="right") - 1
