"""Give the spelled words of a list their sounds, before any chart reads them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from maxent.charts.features import FeatureChart
from maxent.charts.transcription.transcriber import transcriber_of
from maxent.errors import InputError, Location, Message, Option
from maxent.files.cells import is_sounds, share
from maxent.files.recoding import load_recoding
from maxent.files.tables import Table
from maxent.reading.spelled import (
    Spelled,
    has_glosses,
    is_english,
    may_be_spelled,
    spelled_in_english,
    spelled_like,
)
from maxent.reading.word_lists import Pronounced, WordList
from maxent.spelling.english import english_orthography
from maxent.spelling.learning import learn_orthography
from maxent.spelling.orthography import LONGEST, Orthography
from maxent.spelling.symbols import Sounds, letters_of, stressless

# Finds the language's lexicon, if there is one. It is called only when spelling may be at hand.
LexiconFinder = Callable[[], WordList | None]
_Pairs = tuple[tuple[str, Sounds], ...]

_NO_SPELLINGS = (
    "only English spelling is built in; to learn this language's, give a lexicon that has both "
    "spellings and transcriptions with ",
    Option("lexicon"),
)


def no_lexicon() -> None:
    return None


def orthography_of(chart: FeatureChart, lexicon: LexiconFinder = no_lexicon) -> Orthography:
    """Give English spelling for an English chart. For another, learn from the lexicon's."""
    if is_english(chart):
        return english_orthography()
    if pairs := _pairs(lexicon(), chart):
        return _learned(pairs)
    raise InputError(_NO_SPELLINGS)


@lru_cache(2)
def _learned(pairs: _Pairs) -> Orthography:
    return learn_orthography(pairs)


@lru_cache(2)
def _pairs(lexicon: WordList | None, chart: FeatureChart) -> _Pairs:
    if lexicon is None or (spellings := lexicon.spellings) is None or lexicon.spelled:
        return ()
    words, _, errors = transcriber_of(chart).read(lexicon.sounds)
    read = (spelling for row, spelling in enumerate(spellings) if row not in errors)
    pairs = sorted(  # Their rows' order must not change what is learned.
        (spelling, tuple(chart.segments[segment] for segment in word))
        for spelling, word in zip(read, words.tuples(), strict=True)
        if spelling and isinstance(spelling, str)
    )
    return tuple(pairs)


def pronounce(
    source: WordList, chart: FeatureChart, lexicon: LexiconFinder = no_lexicon
) -> WordList:
    """Give the list with sounds in place of its spelled words, and a ``spelling`` column.

    A word that cannot be pronounced has no sounds, and its problem is kept. If no word is surely
    spelling or surely sounds, the list is refused.
    """
    if has_glosses(source):
        problem = (
            f"rows such as {source.words[0]!r} seem to end in an English gloss; put a tab before "
            "it, or if it is part of the word, give "
        )
        raise InputError((problem, Option("sounds", True)), source.table.location(0))
    found = Spelled(range(len(source))) if source.spelled else _spelled(source, chart, lexicon)
    if not (found.sure or found.unsure):
        return source
    if len(found.unsure) == len(source):
        where = Location(source.table.name)
        raise InputError(_either(source.words[0], others=len(source) > 1), where)
    sounds, pronounced = list(source.sounds), dict[int, Pronounced]()
    for row in found.unsure:
        sounds[row], pronounced[row] = "", Pronounced(problem=_either(source.words[row]))
    table, typed = source.table, _spellings(source)
    if spelt := {row: typed[row] for row in found.sure if isinstance(typed[row], str)}:
        said = _read(list(spelt.values()), orthography_of(chart, lexicon), _writer(source, chart))
        for row, (text, outcome) in zip(spelt, said, strict=True):
            sounds[row], pronounced[row] = text, outcome
        if source.spellings is None:
            table = _with_spellings(
                table, [spelt.get(row, "").strip() for row in range(len(source))]
            )
    return replace(source, table=table, rewritten=sounds, spelled=False, pronounced=pronounced)


def _spelled(source: WordList, chart: FeatureChart, lexicon: LexiconFinder) -> Spelled:
    if is_english(chart):
        return spelled_in_english(source)
    if may_be_spelled(source):
        with suppress(InputError):  # Transcriptions need no lexicon.
            return spelled_like(source, _pairs(lexicon(), chart))
    return Spelled()


def _spellings(source: WordList) -> Sequence[str]:
    """Choose the ``spelling`` column if the words beside it are plainly transcriptions."""
    if source.spelled and source.spellings and share(is_sounds, source.words) > 0.5:
        return source.spellings
    return source.words


def _with_spellings(table: Table, spellings: list[str]) -> Table:
    header = (*(table.header or ("word",)), "spelling")
    return replace(table, header=header, columns=[*table.columns, spellings])


def _writer(source: WordList, chart: FeatureChart) -> Callable[[Sounds], str]:
    """Write sounds as the chart reads them. A learned orthography already has the chart's own."""
    if not is_english(chart):
        return " ".join
    has_stress = any(name != stressless(name) for name in chart.segments)
    recoding = load_recoding(source.options["recode"]) if source.options.get("recode") else None

    def written(sounds: Sounds) -> str:
        text = " ".join(sounds if has_stress else map(stressless, sounds))
        return recoding([text])[0] if recoding else text

    return written


def _read(
    spellings: Sequence[str], orthography: Orthography, written: Callable[[Sounds], str]
) -> list[tuple[str, Pronounced]]:
    words = [spelling.strip().rstrip(".!?") for spelling in spellings]
    readings = orthography.read(words)
    said = []
    for word, reading in zip(words, readings, strict=True):
        if reading is None:
            said.append(("", Pronounced(problem=_unreadable(word, orthography))))
        else:
            first, second = written(reading.sounds), written(reading.second or ())
            said.append((first, Pronounced("" if second == first else second)))
    return said


def _unreadable(word: str, orthography: Orthography) -> Message:
    if not word:
        return "the word is empty"
    known = orthography.reader.transducer.alphabets.symbols
    strange = next((one for one in word if not set(letters_of(one)) <= set(known)), None)
    if strange is None:
        cause = f"has more than {LONGEST} letters" if len(word) > LONGEST else "is all silent"
    elif strange.isspace():
        cause = "is more than one word"
    else:
        cause = f"has {strange!r}, which the language's spellings lack"
    return f"{word[:40]!r} is taken for spelling, but {cause}; mend it, or give its sounds"


def _either(word: str, *, others: bool = False) -> Message:
    return (
        f"{word[:40]!r}{' and the other words' * others} could be either spelling or IPA; "
        "say which with ",
        Option("spelled", True),
        " or ",
        Option("sounds", True),
    )
