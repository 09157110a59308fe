"""Word lists: lexicons to learn from, and lists to score."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack, get_args

import numpy as np

from maxent.arrays import Floats
from maxent.bundled import locate
from maxent.errors import InputError, Location, Message, Option, RowErrors
from maxent.files.cells import holds_numbers, is_number, share
from maxent.files.column_names import COUNT_NAMES, FREQUENCY_NAMES
from maxent.files.dictionaries import phrases, word_by_word
from maxent.files.recoding import Notation, load_recoding
from maxent.files.table_options import Recode, TableOptions, Where, check_options
from maxent.files.tables import Table
from maxent.files.text import StrPath, read_bytes
from maxent.files.word_tables import WordTable, find_words, parse_words

if TYPE_CHECKING:
    import pandas as pd

logger = logging.getLogger(__name__)

Counts = Literal["auto", "type", "token", "log"]
COUNTS: tuple[Counts, ...] = get_args(Counts)
DEFAULT_COUNTS: Counts = "auto"
DEFAULT_LEXICON = "english"
_FEW_PHRASES = 0.01  # Arbitrary. More of a dictionary than this is too much to lose.
_LANGUAGE_NAMES = ("language_id", "doculect", "language")


@dataclass(frozen=True)
class Pronounced:
    """What came of reading a spelling: any close ``second`` reading, or else the ``problem``."""

    second: str = ""
    problem: Message = ""


@dataclass(frozen=True, eq=False)
class WordList:
    """Words to score or learn from, with the rest of their table.

    Words as typed, with the rest of their table. It belongs to no chart until it is read.

    ``counts`` has a number for each row of a lexicon that gives them. ``index`` is that of the
    Series or DataFrame that the words came from, which results keep. ``rewritten`` has `sounds`
    where they differ from `words`. ``spelled`` is None while it is open whether the words are
    spelling. A ``published`` dictionary may have a few rows that cannot be read. ``options``
    are those that it was read with. ``pronounced`` has an entry for each row whose sounds were
    sought from its spelling.
    """

    table: Table
    counts: Floats | None = None
    name: str = ""
    index: Any = field(default=None, repr=False)
    rewritten: Sequence[str] | None = field(default=None, repr=False, kw_only=True)
    spelled: bool | None = field(default=None, kw_only=True)
    pronounced: Mapping[int, Pronounced] = field(default_factory=dict, repr=False, kw_only=True)
    published: bool = field(default=False, kw_only=True)
    options: TableOptions = field(default_factory=lambda: TableOptions(), kw_only=True)

    @classmethod
    def of(cls, source: WordsLike | PathLike[str], /, **options: Unpack[TableOptions]) -> WordList:
        """Take one word, several, a DataFrame or a file.

        A string is a word, unless it ends as a table's name does, such as in ``.csv``.
        """
        check_options(options)
        if isinstance(source, PathLike) or (isinstance(source, str) and names_file(source)):
            return load_words(source, **options)
        given: Any = source
        words, where = options.get("words"), options.get("where")
        if options.get("sheet") is not None:
            raise InputError(("only a workbook has sheets; drop ", Option("sheet")))
        if hasattr(source, "iloc") and given.ndim == 2:
            cells = Table.from_frame(given)
            found = find_words(cells.as_text(), words=words, where=where, variants=False)
            index = given.index
            if len(found.table) < len(cells):
                rows = [line - 1 for line in found.table.lines]
                cells, index = cells.take(rows), index[rows]
            table = replace(cells, header=found.table.header)
            return _finish(replace(found, table=table), "", options, index=index)
        if words is not None or where:
            option = Option("where" if where else "words")
            raise InputError((option, " chooses from a table's file, and these words have none"))
        if isinstance(source, WordList):
            return source.read_as(options)
        listed = [source] if isinstance(source, str) else list(given)
        table = Table(None, ("word",), [listed], range(1, len(listed) + 1))
        return cls(table, index=given.index if hasattr(source, "iloc") else None).read_as(options)

    @classmethod
    def from_words(cls, words: WordsLike, counts: Iterable[float] | None = None) -> WordList:
        """Make a lexicon of words, or of a DataFrame, whose ``count`` column serves by default."""
        listed = replace(cls.of(words), index=None)
        numbers = _counts(listed.table) if counts is None else np.fromiter(counts, np.float64)
        if numbers is not None and (len(numbers) != len(listed) or not (numbers >= 0).all()):
            raise InputError("counts must be one number, 0 or more, for each word")
        return replace(listed, counts=numbers)

    def read_as(self, options: TableOptions, notation: Notation = "plain") -> WordList:
        """Apply the options that bear on each word: ``recode``, ``spelled`` and ``sounds``."""
        recode = options.get("recode")
        spelled, sounds = options.get("spelled"), options.get("sounds")
        if spelled and sounds:
            raise InputError(("choose ", Option("spelled", True), " or ", Option("sounds", True)))
        listed = replace(self, spelled=bool(spelled)) if spelled or sounds else self
        if recode is None and notation == "plain":
            return listed
        recoding = load_recoding(recode, notation)
        if recode is not None:
            listed = replace(listed, options={**listed.options, "recode": recode})
        return replace(listed, rewritten=recoding(list(map(str, self.sounds))))

    def __len__(self) -> int:
        return len(self.table)

    @property
    def _word_column(self) -> int:
        return self.table.require("word") if self.table.header else 0

    @property
    def words(self) -> Sequence[str]:
        return self.table.columns[self._word_column] if self.table.columns else []

    @property
    def sounds(self) -> Sequence[str]:
        """The text that a chart reads: the `words`, recoded."""
        return self.words if self.rewritten is None else self.rewritten

    @property
    def spellings(self) -> Sequence[str] | None:
        column = self.table.find("spelling")
        return None if column is None else self.table.columns[column]

    @property
    def has_frequencies(self) -> bool:
        return self.counts is not None or self.table.find(*FREQUENCY_NAMES) is not None

    def frequencies(self) -> Floats:
        """Give each row's count, or else its ``frequency``, or else 1."""
        column = self.table.find(*FREQUENCY_NAMES)
        if self.counts is None and column is not None:
            return _shared(self.table, self.table.numbers(column, "frequency", negative=False))
        return np.ones(len(self)) if self.counts is None else self.counts

    def take(self, rows: Sequence[int]) -> WordList:
        return WordList(
            self.table.take(rows),
            None if self.counts is None else self.counts[list(rows)],
            self.name,
            rewritten=self.rewritten and [self.rewritten[row] for row in rows],
            spelled=self.spelled,
            pronounced={
                at: self.pronounced[row] for at, row in enumerate(rows) if row in self.pronounced
            },
            published=self.published,
        )

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.table.named_columns(self._word_column), index=self.index)


Lexicon = WordList  # What the manual calls a word list that is learned from.
WordsLike: TypeAlias = "WordList | pd.DataFrame | str | Iterable[str]"


def names_file(text: str) -> bool:
    """Tell the name of a table's file from a word."""
    return text.casefold().endswith((".csv", ".tsv", ".txt", ".xlsx", ".dict"))


def load_words(
    path: StrPath,
    *,
    words: str | int | None = None,
    sheet: str | None = None,
    where: Where = None,
    recode: Recode = None,
    spelled: bool = False,
    sounds: bool = False,
) -> WordList:
    """Read words to score, from a file, standard input (``-``) or a bundled lexicon.

    ``words`` is the column of words, by name or by number from 1, and ``sheet`` a workbook's.
    ``where`` keeps some rows: ``{"list": 1}`` or ``"list=1"``. ``recode`` replaces segments, by a
    mapping or a file. ``spelled`` or ``sounds`` says that the words are spelling, or are not.

    Text is UTF-8 or UTF-16. A number such as ``1,046`` is refused if its column does not show which
    mark is the decimal one, and so is a workbook's formula with no stored result. A dictionary's
    comments, numbers of variants, probabilities, and entries for silence are left out.

    Without a header, the other columns are kept as ``label``, ``label_2`` and so on.
    """
    options = TableOptions(
        words=words, sheet=sheet, where=where, recode=recode, spelled=spelled, sounds=sounds
    )
    return replace(parse_word_list(*_contents(path), **options), name=str(path))


def load_lexicon(
    path: StrPath = DEFAULT_LEXICON,
    *,
    words: str | int | None = None,
    sheet: str | None = None,
    where: Where = None,
    recode: Recode = None,
    spelled: bool = False,
    sounds: bool = False,
) -> WordList:
    """Read words to learn from, with their counts and without phrases. See `load_words`."""
    options = TableOptions(
        words=words, sheet=sheet, where=where, recode=recode, spelled=spelled, sounds=sounds
    )
    return replace(parse_lexicon(*_contents(path), **options), name=str(path))


def _contents(path: StrPath) -> tuple[bytes, str]:
    found = path if path == "-" else locate(path, "corpora")
    return read_bytes(found), str(found)


def parse_word_list(
    data: bytes,
    name: str,
    *,
    keys: Collection[str] = (),
    unnamed: Sequence[str] = (),
    variants: bool = True,
    **options: Unpack[TableOptions],
) -> WordList:
    """Read a file's bytes. `find_words` explains ``unnamed`` and ``variants``."""
    check_options(options)
    found = parse_words(
        data,
        name,
        words=options.get("words"),
        sheet=options.get("sheet"),
        where=options.get("where"),
        keys=keys,
        unnamed=unnamed,
        variants=variants,
    )
    return _finish(found, name, options)


def _finish(found: WordTable, name: str, options: TableOptions, index: Any = None) -> WordList:
    listed = WordList(
        found.table, name=name, index=index, spelled=found.spelled, published=found.published
    )
    return replace(listed, options=options).read_as(options, found.notation)


def parse_lexicon(data: bytes, name: str, **options: Unpack[TableOptions]) -> WordList:
    lexicon = parse_word_list(data, name, unnamed=("count",), **options)
    table = lexicon.table
    if not len(table):
        raise InputError("the lexicon is empty; it needs one word on each line", Location(name))
    rows = phrases(lexicon.sounds, lexicon.spellings)
    if len(rows) > _FEW_PHRASES * len(table) and lexicon.published and lexicon.spellings:
        lexicon = replace(lexicon, table=word_by_word(table, rows), rewritten=None).read_as(options)
    elif rows:
        lexicon = lexicon.take(table.rows_but(rows, "phrases", level=logging.INFO))
    table = lexicon.table
    column = table.find(*_LANGUAGE_NAMES)
    if column is not None and len(languages := Counter(table.columns[column])) > 1:
        commonest = [f"{language} ({size:,})" for language, size in languages.most_common(12)]
        logger.warning(
            "%s: %d languages are pooled as one: %s%s. Choose one with %s",
            *(name, len(languages), ", ".join(commonest), ", ..." * (len(languages) > 12)),
            Option("where", f"{(table.header or ())[column]}={languages.most_common(1)[0][0]}"),
        )
    return replace(lexicon, counts=_counts(table))


def _counts(table: Table) -> Floats | None:
    for name in COUNT_NAMES:
        column = table.find(name)
        # "tokens" may be LingPy's segments, and "n" a part of speech.
        if column is not None and (
            name.startswith("count") or holds_numbers(table.columns[column])
        ):
            break
    else:
        return None
    if table.named:
        if name != "count":
            logger.info("%s: the column %r gives the counts", table.name or "the table", name)
        return _shared(table, table.numbers(column, "count", negative=False))
    if len(table) > 5 and share(is_number, table.columns[column]) == 0 < any(table.columns[column]):
        problem = "several columns have text, and none is named 'word'; name the words' column so"
        other = " in a header, or choose it with ", Option("words")
        raise InputError((problem, *other), Location(table.name))
    if len(table.columns) > column + 1 and table.separator == ",":
        raise InputError(
            "a lexicon with more than two columns needs a header that names 'word' and 'count'",
            table.location(next(row for row, cell in enumerate(table.columns[-1]) if cell)),
        )
    try:
        return _shared(table, table.numbers(column, "count", blank=1.0, negative=False))
    except RowErrors as error:
        remedy = "Without a header that names a 'word' column, the second column is the count."
        raise RowErrors(error.errors, remedy) from None


def _shared(table: Table, counts: Floats) -> Floats:
    """Divide a row's count among the variants that it listed."""
    _, row, variants = np.unique(table.lines, return_inverse=True, return_counts=True)
    return counts / variants[row]
