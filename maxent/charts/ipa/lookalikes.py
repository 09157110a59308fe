"""What people type in place of the IPA's own characters.

Those in `SPELL_OUT` can mean only one thing, and are read as it. The rest are guesses, which an
error or an inventory suggests and nothing applies unasked.
"""

import re
import unicodedata
from collections.abc import Collection

# The same symbol from another keyboard or font. These hold in any chart.
TYPOGRAPHIC = {
    **{"g": "ɡ", ":": "ː", "'": "ʼ", "’": "ʼ", "\u0361": "", "\u035c": ""},
    **{"ʦ": "ts", "ʣ": "dz", "ʧ": "tʃ", "ʤ": "dʒ", "ʨ": "tɕ", "ʥ": "dʑ"},
}
_VARIANTS = {
    **{"ɫ": "lˠ", "ˁ": "ˤ", "!": "ǃ", "‼": "ǃ˞", "ꞏ": "ˑ", "꞉": "ː", "∶": "ː"},
    # Marks that have a second place, above the letter or beside it.
    **{"\u030a": "\u0325", "\u030d": "\u0329", "\u0311": "\u032f", "\u0331": "\u0320"},
    **{"˔": "\u031d", "˕": "\u031e", "˖": "\u031f", "˗": "\u0320", "\u0346": "\u032a"},
    # Greek and Cyrillic letters, and the turned e.
    **{"\u03b5": "ɛ", "\u03b1": "ɑ", "\u03b3": "ɣ", "\u03c6": "ɸ", "\u04d9": "ə", "\u01dd": "ə"},
    # The Sinologists' letters.
    **{"ɿ": "ɨ̺", "ʅ": "ɨ̺˞", "ʮ": "ʉ̺", "ʯ": "ʉ̺˞", "ᴇ": "e̞", "ᴀ": "a\u0308"},
    **{"ȵ": "ɲ̟", "ȶ": "c̟", "ȡ": "ɟ̟", "ȴ": "ʎ̟"},
    # Older, Americanist and extended letters.
    **{"ɩ": "ɪ", "ɷ": "ʊ", "ᴜ": "ʊ", "ɼ": "r̝", "ʆ": "ɕ", "ʓ": "ʑ", "ł": "ɬ", "ƛ": "tɬ"},
    **{"ᴅ": "d̆", "𝼆": "ʎ̝̥", "ꞎ": "ɭ̝̥"},
}
SPELL_OUT = str.maketrans(TYPOGRAPHIC | _VARIANTS)

# Each is what was typed, then what it most often means.
_GUESSES = (
    # Practical orthographies and transliterations.
    "ƙ kʼ, ƴ ʔʲ, ƥ ɓ̥, ƭ ɗ̥, ƈ ʄ̥, ʠ ʛ̥, ƃ ɓ, ƌ ɗ, đ ɗ, ƒ ɸ, þ θ, ŧ θ, ı ɯ, ẹ ɛ, ọ ɔ, ị ɪ, ụ ʊ, "
    "ṣ ʃ, ş ʃ, ș ʃ, š ʃ, ž ʒ, č t͡ʃ, ǰ d͡ʒ, ǯ d͡ʒ, ț t͡s, ñ ɲ, ṅ ŋ, ṭ ʈ, ḍ ɖ, ṇ ɳ, ḷ ɭ, ṛ ɽ, ḥ ħ, "
    "? ʔ, ʻ ʔ, ꞌ ʔ, ɂ ʔ, ʾ ʔ, ʿ ʕ, · ˑ, "
    # Greek, Cyrillic and other letters of the same shape.
    "η ŋ, ƞ ŋ, ӈ ŋ, ҥ ŋ, ι ɪ, υ ʊ, δ ð, ο o, ν v, κ k, ϵ ɛ, ϕ ɸ, ϑ θ, ß β, ∫ ʃ, ∅ ø, "
    "а a, е e, о o, р p, с c, у y, х x, і i, ј j, ѕ s, к k, һ h, є ɛ, ԑ ɛ, з ɜ, ө ɵ, ф ɸ, ӡ ʒ"
)
_MEANT = {typed: meant for typed, meant in _VARIANTS.items() if typed.isalpha()}
_MEANT |= dict(map(str.split, unicodedata.normalize("NFD", _GUESSES).split(", ")))
# Another accent, such as the tone of ẹ́, always sorts after a dot or a cedilla.
_TYPED = re.compile("|".join(map(re.escape, _MEANT)))


def lookalike(symbol: str, known: Collection[str] = ()) -> str | None:
    """Guess the segment meant by a symbol that cannot be read: "" for none, None for no guess."""
    small = "".join(one if one.isascii() else one.lower() for one in symbol)
    meant = _TYPED.sub(lambda match: _MEANT[match[0]], unicodedata.normalize("NFD", small))
    if (meant := unicodedata.normalize("NFC", meant)) != small:
        return meant
    for guess in (symbol.lower(), symbol.upper(), unicodedata.normalize("NFKC", symbol)):
        if guess in known:
            return guess
    meaningful = ",;/()[]-."  # To delete a misplaced break everywhere would lose the good ones.
    is_noise = all(unicodedata.category(c)[0] in "PC" and c not in meaningful for c in symbol)
    return "" if symbol and is_noise else None
