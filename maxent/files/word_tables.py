"""Decide, from all its rows, what a table of words holds. Every reader of words comes here.

The result always has a header. Its ``word`` column is the transcription, or the spelling where
there is nothing else, and a spelling beside a transcription is ``spelling``:

    word,ipa,rating      ->   spelling,word,rating
    ship → SH IH1 P      ->   spelling,word

Names are trusted first and contents second. Where both leave it open, the user is asked.
"""

from __future__ import annotations

import logging
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from maxent.errors import InputError, Location, Option
from maxent.files import dictionaries
from maxent.files.asides import instruction_rows
from maxent.files.cells import (
    CLEAR,
    could_transcribe,
    has_vowel,
    holds_numbers,
    is_arpabet,
    is_dotted,
    is_sounds,
    letters,
    sample,
    share,
    soundness,
)
from maxent.files.column_names import (
    ALL_WORD_NAMES,
    COUNT_NAMES,
    FREQUENCY_NAMES,
    LABEL_NAMES,
    SOUND_NAMES,
    SPELLING_NAMES,
    WORD_NAMES,
)
from maxent.files.recoding import Notation
from maxent.files.table_options import Where
from maxent.files.tables import Table, column_key, distinct_names, parse_table
from maxent.files.word_rows import rejoin_commas, settle_header, split_annotations

logger = logging.getLogger(__name__)

_SOUND_NAME = re.compile(r"(?:\b|_)(?:ipa|cmu|disc|klattese|pron)(?:\b|_)|transcri|pronunc"
                         r"|phon(?!e\b)|arpa|sampa")  # fmt: skip
_CODE = re.compile(r"[\d_]|\.\w{3}$")  # An item's number, or the name of its recording.


@dataclass(frozen=True)
class WordTable:
    """``published`` is whether the table is laid out as a dictionary that people download, and
    so cannot be expected to mend. ``spelled`` is
    None unless the columns show whether the words are spelling.
    """

    table: Table
    published: bool = False
    notation: Notation = "plain"
    spelled: bool | None = None


def parse_words(
    data: bytes,
    name: str,
    *,
    words: str | int | None = None,
    sheet: str | None = None,
    where: Where = None,
    keys: Collection[str] = (),
    unnamed: Sequence[str] = (),
    variants: bool = True,
) -> WordTable:
    """Read a file, and find its words as `find_words` does. ``keys`` also mark the header."""
    table = None if sheet else dictionaries.parse_spaced_dictionary(data, name)
    if table is None:
        asked = [] if words is None or str(words).isdecimal() else [str(words)]
        known = (*ALL_WORD_NAMES, *COUNT_NAMES[:2], *FREQUENCY_NAMES)
        table = parse_table(data, name, keys=(*asked, *keys, *known), sheet=sheet)
        table = rejoin_commas(settle_header(dictionaries.without_probabilities(table), words))
    return find_words(table, words=words, where=where, unnamed=unnamed, variants=variants)


def find_words(
    table: Table,
    *,
    words: str | int | None = None,
    where: Where = None,
    unnamed: Sequence[str] = (),
    variants: bool = True,
) -> WordTable:
    """Name the columns, keep the rows that have a word, and give ``variants`` a row each.

    Without a header, the columns besides words and spellings take the names in ``unnamed``.
    """
    if not table.columns:
        return WordTable(replace(table, header=("word",), columns=[[]], named=False))
    headed, table = table.header is not None, table.data_only()
    keys = [column_key(name) for name in table.header or ()]
    word = _word_column(table) if words is None else table.choose(words)
    spelling = _spelling_column(table, word)
    if spelling is None and not headed and "count" in unnamed and word + 1 < len(table.columns):
        sounds, after = table.columns[word : word + 2]
        is_spelling = share(lambda cell: letters(cell) > 2 and not is_sounds(cell), after) > 0.5
        if is_spelling and soundness(sounds) > CLEAR and could_transcribe(sounds, after):
            spelling = word + 1
    renamed = _renamed(table, word, spelling, unnamed)
    if headed and words is None and keys[word] != "word":
        logger.info(
            "%s: the words are taken from the column %r; %s chooses another",
            *(table.name or "the table", (table.header or ())[word], Option("words")),
        )
    table = replace(table, header=table.header or renamed).where(where)
    table = replace(table, header=renamed, named=headed)
    table = split_annotations(_without_markup(table, word), word)
    if "count" in unnamed and (tones := table.find("tone", "tones", "melody")) is not None:
        logger.info(
            "%s: the column %r is not part of the words; to learn tones, write each in its word",
            *(table.name or "the table", renamed[tones]),
        )
    shown = instruction_rows(keys, table.columns, table.columns[word])
    table = table.leave_out(shown, "instructions, with no word", level=logging.INFO)
    is_cldf = {"language_id", "form"} <= set(keys)
    is_pair = spelling is not None and (not headed or keys[word] == "transcription")
    if spelling is not None and not headed:
        table = dictionaries.speech_only(table, spelling, word)
    if variants:
        table = dictionaries.split_variants(table, word, bare=spelling is not None)
    notation: Notation = "plain"
    if is_cldf and keys[word] == "segments":
        notation = "cldf"
    elif _has_dots_between_segments(table.columns[word]):
        notation = "dotted"
    spelled: bool | None = None
    if spelling is not None and _repeats(table.columns[spelling], table.columns[word]):
        spelled = ("parse" in keys and table.columns[spelling] == table.columns[word]) or None
    elif spelling is not None or (headed and _SOUND_NAME.search(keys[word])):
        spelled = False
    elif headed and keys[word] in SPELLING_NAMES:
        spelled = True
    return WordTable(table, is_cldf or is_pair, notation, spelled)


def _repeats(spellings: Sequence[str], words: Sequence[str]) -> bool:
    """Tell a table in which many a ``word`` is only its ``spelling`` again, as in our results."""
    pairs = [(one, word) for one, word in zip(spellings, words, strict=True) if one]
    others = [word for one, word in pairs if one.casefold() != word.casefold()]
    repeated = len(pairs) - len(others)
    return repeated > 0 and (repeated > CLEAR * len(pairs) or share(is_arpabet, others) > 0.5)


def _without_markup(table: Table, word: int) -> Table:
    """Take the words out of ``<p>blɪk</p>``, where an experiment showed them all so."""
    if share(lambda cell: "</" in cell, table.columns[word]) < 0.8:
        return table
    columns = list(table.columns)
    columns[word] = [" ".join(re.sub("<[^<>]*>", " ", cell).split()) for cell in columns[word]]
    return replace(table, columns=columns)


def _word_column(table: Table) -> int:
    columns = table.columns
    if len(columns) == 1:
        return 0
    texts = [i for i, column in enumerate(columns) if any(column) and not holds_numbers(column)]
    scores = {index: soundness(columns[index]) for index in texts}
    if table.header is None:
        first = texts[0] if texts else 0
        better = [
            index
            for index in texts[1:]
            if scores[index] > scores[first] + CLEAR
            and could_transcribe(columns[index], columns[first])
        ]
        return _only(table, better) if better else first

    def named(names: Sequence[str]) -> list[int]:
        return [i for i in map(table.find, names) if i is not None and (i in texts or not texts)]

    generic = named(WORD_NAMES)
    exact = named(SOUND_NAMES)
    keys = [column_key(name) for name in table.header]
    hinted = exact[:1] or [index for index in texts if _SOUND_NAME.search(keys[index])]
    own = scores.get(generic[0], 0) if generic and keys[generic[0]] == "word" else 0
    if own > 0.25 and all(scores.get(index, 0) < own + 0.4 for index in hinted):
        return generic[0]
    spelled = [*named(SPELLING_NAMES), *generic]
    if spelled and not exact:
        hinted = [i for i in hinted if could_transcribe(columns[i], columns[spelled[0]])]
    if hinted:
        return _only(table, hinted)
    clear = [index for index in texts if scores[index] > CLEAR]
    if not spelled and (own_name := table.find("word")) is not None:
        return own_name
    if not spelled and not clear and len(texts) == 1 and keys[texts[0]] in LABEL_NAMES:
        raise InputError(
            ("no column seems to hold words; name one with ", Option("words")), Location(table.name)
        )
    if not spelled:
        return _only(table, clear or texts or [0])
    first = generic[0] if generic else spelled[0]
    if first in clear:
        return first
    if "spelling" in keys:  # In our own results, these only show how the words were read.
        clear = [index for index in clear if keys[index] not in ("parse", "second_reading")]
    rivals = [index for index in clear if could_transcribe(columns[index], columns[first])]
    if not rivals:
        return first
    # A column named "word" may be sounds in plain letters, so only a name overrules it.
    sure = keys[first] != "word" or all(index in generic for index in rivals)
    return _only(table, rivals if sure else [first, *rivals])


def _only(table: Table, candidates: Sequence[int]) -> int:
    if len(candidates) == 1:
        return candidates[0]
    names = [(table.header[i] if table.header else "") or str(i + 1) for i in candidates[:10]]
    raise InputError(
        (
            f"the columns {', '.join(map(repr, names))} could each hold the words; choose one, "
            "as with ",
            Option("words", names[-1]),
        ),
        Location(table.name),
    )


def _spelling_column(table: Table, word: int) -> int | None:
    columns = table.columns
    if table.header is None:
        before = [index for index in range(word) if not holds_numbers(columns[index])]
        return next((i for i in before if soundness(columns[i]) < soundness(columns[word])), None)
    if table.find("word") == word:
        return table.find(*SPELLING_NAMES)
    for name in (*SPELLING_NAMES, *WORD_NAMES[: WORD_NAMES.index("stem")]):
        index = table.find(name)
        if index is None or index == word or holds_numbers(columns[index]):
            continue
        if soundness(columns[index]) > soundness(columns[word]) + CLEAR:
            continue
        if name in (*SPELLING_NAMES, "word", "form") or share(_CODE.search, columns[index]) < 0.5:
            return index
    return None


def _renamed(
    table: Table, word: int, spelling: int | None, unnamed: Sequence[str]
) -> tuple[str, ...]:
    names = list(table.header or [""] * len(table.columns))
    names = [f"input_{name}" if column_key(name) == "word" else name for name in names]
    names[word] = "word"
    if spelling is not None:
        names[spelling] = "spelling"
    if table.header:
        return tuple(names)
    free = [index for index in range(len(names)) if not names[index]]
    for index, name in zip(sorted(free, key=lambda i: i < word), unnamed, strict=False):
        if (index > word or (spelling is not None and index > spelling)) and (
            spelling is None or name == "group" or holds_numbers(table.columns[index])
        ):
            names[index] = name
    return tuple(distinct_names(names))


def _has_dots_between_segments(words: Sequence[str]) -> bool:
    """Tell ``ts.a.m.u`` from ``tsa.mu``: a syllable has a vowel, and most segments do not."""
    if share(lambda word: "." in word and " " not in word, words) < 0.5:
        return False
    pieces = [piece for word in sample(words) for piece in re.split("[.-]", word) if piece]
    consonants = share(lambda piece: not has_vowel(piece), pieces)
    return consonants > 0.3 and share(is_dotted, words) > 0.5
