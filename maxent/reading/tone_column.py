"""Join the tones of a separate column to their words: ``ka.mi`` and ``H L`` give ``kaH.miL``."""

import re
import unicodedata

from maxent.charts.ipa.tables import SYLLABIC, letters
from maxent.charts.tones import is_tone
from maxent.errors import InputError
from maxent.files.text import normalise

_MARKS = "[\u0300-\u036fːˑ:˞]*"


def with_tones(word: str, cell: str) -> str:
    """Put each tone after its syllable's vowels, or after each vowel if there are as many."""
    tones = re.split(r"[\s.,+-]+", cell.strip(" -"))
    if not cell.strip(" -"):
        return word
    if odd := [tone for tone in tones if not all(map(is_tone, tone))]:
        raise InputError(f"{odd[0]!r} is no tone; write tones as 4, 35, ˥˩ or HL")
    text = unicodedata.normalize("NFD", word)
    vowel = f"(?:[{letters('+syllabic')}]|.(?={_MARKS}{SYLLABIC})){_MARKS}"
    syllables, vowels = (
        [match.end() for match in re.finditer(pattern, text)]
        for pattern in (f"{vowel}(?: ?{vowel})*", vowel)
    )
    # One tone for a word of one syllable may be a contour, as HL is. Else it is a letter for each.
    ways = [(tones, syllables or [len(text.rstrip("/]"))]), (tones, vowels)]
    ways += [(list(cell), syllables), (list(cell), vowels)] if len(tones) == 1 else []
    for marks, places in ways:
        if len(marks) == len(places):
            for mark, place in zip(marks[::-1], places[::-1], strict=True):
                text = text[:place] + mark + text[place:]
            return normalise(text)
    raise InputError(
        f"the tones {cell!r} do not fit the {len(syllables)} syllables of {word!r}; "
        "give each syllable one, with spaces between"
    )
