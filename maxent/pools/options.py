"""The keywords that the functions which make or pick stimuli share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from inspect import cleandoc
from typing import TypeVar

from maxent.inputs import ChartLike, GrammarLike, LexiconLike
from maxent.pools.conditions import Span
from maxent.pools.real_words import Excluded
from maxent.reading.options import TableOptions

_Function = TypeVar("_Function", bound=Callable[..., object])


class PoolOptions(TableOptions, total=False):
    """``template`` is a pattern that matches the whole word, whose penalty is from ``min_penalty``
    to ``max_penalty``. A word ``violates`` each constraint so named (for a family, any member) and
    ``obeys`` the others named. It ``satisfies`` a second grammar if it violates none of that one's
    constraints, but for those of weight 0 or less.

    ``exclude`` has more words to leave out, or names a Hunspell ``.dic``, and
    ``keep_real`` lets real ones through. Words are
    spelled unless ``spelling`` is False, and with ``unambiguous`` only those are kept whose
    spelling has one likely reading. ``ipa`` writes IPA, not the chart's own symbols, and
    ``write_as`` adds the words in other alphabets, such as ``"x-sampa"``.

    ``grammar`` is by default English; if it has strata, name a ``stratum``. Rival models and
    spelling are learned from the real words of ``lexicon``, by default the grammar's. ``features``
    is the chart to use without a grammar. ``skip_unknown`` leaves out words that cannot be read.
    The same ``seed`` gives the same words.
    """

    template: str | None
    min_penalty: float | None
    max_penalty: float | None
    violates: str | Sequence[str] | None
    obeys: str | Sequence[str] | None
    satisfies: GrammarLike | None
    exclude: Excluded
    keep_real: bool
    spelling: bool | None
    unambiguous: bool
    ipa: bool
    write_as: str | Sequence[str]
    grammar: GrammarLike | None
    stratum: str | None
    lexicon: LexiconLike | None
    features: ChartLike | None
    skip_unknown: bool
    seed: int


class SizedPoolOptions(PoolOptions, total=False):
    """``length`` counts segments, and ``syllables`` vowels. Each is a number, or a range such as
    ``(3, 5)`` or ``(2, None)``.
    """

    length: Span | None
    syllables: Span | None


def explaining(*options: type) -> Callable[[_Function], _Function]:
    """End a function's help with that of the options it takes, and of those for reading."""

    def explained(function: _Function) -> _Function:
        parts = (function, *options, TableOptions)
        function.__doc__ = "\n\n".join(cleandoc(part.__doc__ or "") for part in parts)
        return function

    return explained
