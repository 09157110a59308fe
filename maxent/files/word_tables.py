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
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from maxent.errors import InputError, Location, Option
from maxent.files import dictionaries
from maxent.files.asides import instruction_rows
from maxent.files.cells import (
    MISSING,
    could_transcribe,
    has_vowel,
    holds_numbers,
    is_arpabet,
    is_dotted,
    is_number,
    is_prose,
    is_sounds,
    letters,
    sample,
    share,
    soundness,
)
from maxent.files.recoding import Notation
from maxent.files.table_options import Where
from maxent.files.tables import Table, column_key, distinct_names, parse_table

logger = logging.getLogger(__name__)

# Names of columns, each list in order of preference.
SOUND_NAMES = (
    *(
        "segments",
        "tokens",
        "transcription",
        "ipa",
        "pronunciation",
        "arpabet",
        "phonemes",
        "phones",
    ),
    *("transcriptions", "pronunciations", "phonemic", "phonetic", "phonology", "sounds"),
)
WORD_NAMES = (
    *("word", "words", "nonword", "nonwords", "pseudoword", "pseudowords", "nonce", "form"),
    *("forms", "wordform", "item", "items", "stimulus", "stimuli", "stim", "lemma", "lexeme"),
    *("headword", "entry", "stem", "stems", "root", "roots", "string", "target", "onset"),
    *("onsets", "cluster", "clusters", "coda", "codas", "syllable", "syllables", "morpheme"),
)
SPELLING_NAMES = ("spelling", "orthography", "orth", "ortho", "spellings", "grapheme")
COUNT_NAMES = ("count", "counts", "token_count", "n_tokens", "tokens", "n")
FREQUENCY_NAMES = ("frequency", "freq", "frequencies", "token_frequency")
REMARK_NAMES = ("note", "notes", "remark", "remarks", "comment", "comments", "gloss", "meaning")

_LABEL_NAMES = (*REMARK_NAMES, "group", "condition", "label", "set", "list", "type", "subject")
_NAMES = (*SOUND_NAMES, *WORD_NAMES, *SPELLING_NAMES)
_SOUND_NAME = re.compile(r"(?:\b|_)(?:ipa|cmu|disc|klattese|pron)(?:\b|_)|transcri|pronunc"
                         r"|phon(?!e\b)|arpa|sampa")  # fmt: skip
_CODE = re.compile(r"[\d_]|\.\w{3}$")  # An item's number, or the name of its recording.
_TITLE = re.compile(r"[^\W\d_]{4}.*[ :]|[ :].*[^\W\d_]{4}")
_CLEAR = 0.15  # The `soundness` of a column in which three words of ten can only be sounds.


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
        known = (*_NAMES, *COUNT_NAMES[:2], *FREQUENCY_NAMES)
        table = parse_table(data, name, keys=(*asked, *keys, *known), sheet=sheet)
        table = _rejoin_commas(_settle_header(dictionaries.without_probabilities(table), words))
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
        if is_spelling and soundness(sounds) > _CLEAR and could_transcribe(sounds, after):
            spelling = word + 1
    renamed = _renamed(table, word, spelling, unnamed)
    if headed and words is None and keys[word] != "word":
        logger.info(
            "%s: the words are taken from the column %r; %s chooses another",
            *(table.name or "the table", (table.header or ())[word], Option("words")),
        )
    table = replace(table, header=table.header or renamed).where(where)
    table = replace(table, header=renamed, named=headed)
    table = _without_markup(table, word)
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
    spelled = None
    if spelling is not None and _repeats(table.columns[spelling], table.columns[word]):
        spelled = ("parse" in keys and all(table.columns[spelling])) or None
    elif spelling is not None or (headed and _SOUND_NAME.search(keys[word])):
        spelled = False
    elif headed and keys[word] in SPELLING_NAMES:
        spelled = True
    return WordTable(table, is_cldf or is_pair, notation, spelled)


def _repeats(spellings: Sequence[str], words: Sequence[str]) -> bool:
    """Tell results for spelled words, whose ``word`` is no transcription of their ``spelling``."""
    pairs = zip(spellings, words, strict=True)
    return any(spellings) and all(one.casefold() in ("", word.casefold()) for one, word in pairs)


def _settle_header(table: Table, words: str | int | None) -> Table:
    """Find a header with no familiar name, and ask about a line that may be header or word."""
    if table.header:
        named = [name for name in table.header if name]
        key = column_key(named[0])
        # "form" above "pata" may well be a word, but not above "p a t a".
        if len(named) == 1 and key != "word" and len(key) < 6 and len(table):
            column = table.columns[table.header.index(named[0])]
            if str(words).isdecimal():
                return _header_as_row(table)
            if words is None and named[0].islower() and soundness(column) < _CLEAR:
                raise _header_or_word(named[0], Location(table.name, table.lines[0] - 1))
        return table
    if len(table) < 2 or str(words).isdecimal():
        return table
    top = table.take(range(min(len(table), 20))).rows()
    first = 0  # Titles may stand above a list with no header too.
    while first < len(top) - 1 and _is_title(top[first]):
        first += 1
    row, below = top[first], table.take(range(first + 1, len(table), 1 + len(table) // 2000))
    if first and max(map(soundness, below.columns)) < _CLEAR and not is_prose(top[0][0]):
        return table
    pairs = [(cell, column) for cell, column in zip(row, below.columns, strict=True) if cell]
    if not any(is_sounds(cell) or is_number(cell) or is_arpabet(cell) for cell, _ in pairs):
        plain = [(c, column) for c, column in pairs if letters(c) and c.casefold() not in MISSING]
        over_sounds = [c for c, column in plain if soundness(column) > 0.8 and column[2:]]
        if any(holds_numbers(column) for _, column in plain) or (
            len(plain) > 1 and over_sounds and min(map(letters, over_sounds)) > 3
        ):
            logger.info("%s: line %d is taken for a header", table.name, table.lines[first])
            return table.under(first)
        for cell, column in plain[:1]:
            capital = cell.istitle() and share(str.istitle, column) == 0
            unspaced = cell.isalpha() and soundness(column) > 0.95 and len(column) > 2
            over = len(column) > 1 and share(is_sounds, column) > 0.5
            if len(cell) > 2 and over and (capital or unspaced):
                raise _header_or_word(cell, table.location(first))
    return table.leave_out(range(first), "titles", level=logging.INFO).without_empty_columns()


def _is_title(row: Sequence[str]) -> bool:
    filled = [cell for cell in row if cell]
    opens = filled[0][0].isupper() or filled[0][0] in "#%"
    is_text = all(not is_sounds(cell) and not is_arpabet(cell) for cell in filled)
    return opens and is_text and bool(_TITLE.search(filled[0])) and len(filled) < max(2, len(row))


def _header_as_row(table: Table) -> Table:
    columns = [
        [name, *cells] for name, cells in zip(table.header or (), table.columns, strict=True)
    ]
    return replace(table, header=None, columns=columns, lines=[table.lines[0] - 1, *table.lines])


def _header_or_word(cell: str, where: Location) -> InputError:
    problem = f"{cell!r} may be a header or a word; say which with "
    return InputError((problem, Option("words", cell), " or ", Option("words", "1")), where)


def _without_markup(table: Table, word: int) -> Table:
    """Take the words out of ``<p>blɪk</p>``, where an experiment showed them all so."""
    if share(lambda cell: "</" in cell, table.columns[word]) < 0.8:
        return table
    columns = list(table.columns)
    columns[word] = [" ".join(re.sub("<[^<>]*>", " ", cell).split()) for cell in columns[word]]
    return replace(table, columns=columns)


def _rejoin_commas(table: Table) -> Table:
    """Put back a stray comma or tab that cut a word in two, so that the stump is never read."""
    if len(table.columns) < 2:
        return table
    names, columns = table.header, [list(column) for column in table.columns]
    at = 0
    if names:
        known = [table.find(name) for name in _NAMES]
        at = next((index for index in known if index is not None), 0)
    width = len(columns)
    while width > at + 1 and not (names and names[width - 1]):
        usual = 2 * sum(map(bool, columns[width - 1])) > len(table)
        if usual and share(lambda cell: cell[0] in "/[", columns[width - 1]) < 0.9:
            break
        if usual and share(lambda cell: cell[0] in "/[", columns[at]) < 0.9:
            break
        width -= 1
    if width == len(columns):
        return table
    labels = Counter(columns[at + 1])
    for row in (row for row, cell in enumerate(columns[width]) if cell):
        cells = [column[row] for column in columns]
        while any(cells[width:]) and cells[at + 1] and not is_number(cells[at + 1]):
            is_label = labels[cells[at + 1]] > 1 or table.separator == "\t"
            if is_label and not (is_sounds(cells[at + 1]) and is_sounds(cells[at])):
                break
            cells[at : at + 2] = [cells[at] + table.separator.replace("\t", ",") + cells[at + 1]]
            cells.append("")
        for column, cell in zip(columns, cells, strict=True):
            column[row] = cell
    return replace(table, columns=columns).without_empty_columns()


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
            if scores[index] > scores[first] + _CLEAR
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
    clear = [index for index in texts if scores[index] > _CLEAR]
    if not spelled and (own_name := table.find("word")) is not None:
        return own_name
    if not spelled and not clear and len(texts) == 1 and keys[texts[0]] in _LABEL_NAMES:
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
