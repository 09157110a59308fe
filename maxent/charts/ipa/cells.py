"""Find the cell of the IPA's consonant or vowel chart in which a segment is printed.

A segment goes where its plain letter does: kʷʰ with k, and ãː with a. Only a mark that changes the
main articulation moves it, as those of t̪ and β̞ do. What has no one cell, such as ɧ, ps or a
diphthong, is given none.
"""

from collections.abc import Mapping
from typing import NamedTuple

from maxent.charts.ipa.composition import compose, plain_form
from maxent.charts.ipa.tables import Row, has

PLACES = (
    *("bilabial", "labiodental", "linguolabial", "dental", "alveolar", "postalveolar"),
    *("retroflex", "alveolo-palatal", "palatal", "labial-palatal", "velar", "labial-velar"),
    *("uvular", "pharyngeal", "epiglottal", "glottal"),
)
MANNERS = (
    *("stop", "implosive", "click", "lateral click", "affricate", "lateral affricate"),
    *("fricative", "lateral fricative", "nasal", "trill", "tap", "lateral tap"),
    *("approximant", "lateral approximant"),
)
HEIGHTS = ("close", "near-close", "close-mid", "mid", "open-mid", "near-open", "open")
BACKNESSES = ("front", "central", "back")

# In each table the first description that fits is taken.
_PLACES = {
    "+coronal +labial": "linguolabial",
    "+anterior +distributed": "dental",
    "+anterior": "alveolar",
    "+coronal +dorsal +strident": "alveolo-palatal",
    "+dorsal +front": "palatal",
    "+coronal +distributed": "postalveolar",
    "+coronal": "retroflex",
    "+labiodental": "labiodental",
    "+labial": "bilabial",
    "+dorsal +high": "velar",
    "+dorsal": "uvular",
    "+pharyngeal": "pharyngeal",
    "any": "glottal",
}
_MANNERS = {
    "+click": "click",
    "+implosive": "implosive",
    "+nasal": "nasal",
    "+trill -pharyngeal": "trill",
    "+tap": "tap",
    "+sonorant": "approximant",
    "+continuant": "fricative",
    "+delayed_release": "affricate",
    "any": "stop",
}
_HEIGHTS = {
    "+high +tense": "close",
    "+high": "near-close",
    "+low +reduced": "near-open",
    "+low +front -round": "near-open",
    "+low": "open",
    "+reduced": "mid",
    "+tense": "close-mid",
    "any": "open-mid",
}
_BACKNESSES = {"+central": "central", "+front": "front", "any": "back"}
# The places that the features do not tell, by how a segment's letters end.
_BY_LETTERS = {
    ("w", "ʍ", "kp", "ɡb", "ŋm"): "labial-velar",
    ("ɥ",): "labial-palatal",
    ("ʡ", "ʜ", "ʢ"): "epiglottal",
    ("ǃ",): "alveolar",
    ("ǂ",): "palatal",
}
_TWO_PLACES = ("+double_closure", "+retroflex_closure", "+rhotic_release", "+lateral_release")
PLACING_FEATURES = frozenset(
    value[1:]
    for table in (_PLACES, _MANNERS, _HEIGHTS, _BACKNESSES)
    for description in table
    for value in description.split()
    if value != "any"
) | {"syllabic", "lateral", "back"}


class Cell(NamedTuple):
    """A manner and a place, or a height and a backness. The voiced or rounded come ``second``."""

    row: str
    column: str
    second: bool


def cell_of(spelling: str) -> Cell | None:
    """Give the cell of a segment that is written with no stress or tone."""
    whole, (letters, row) = compose(spelling), plain_form(spelling)
    if not whole or not row or whole["syllabic"] != row["syllabic"] or has(row, "+diphthong"):
        return None
    if has(row, "+syllabic"):
        return Cell(_first(_HEIGHTS, row), _first(_BACKNESSES, row), has(row, "+round"))
    place, manner = _place(letters, row), _first(_MANNERS, row)
    manner = "lateral " * has(row, "+lateral") + manner
    return Cell(manner, place, has(whole, "+voice")) if place and manner in MANNERS else None


def _place(letters: str, row: Row) -> str | None:
    for endings, place in _BY_LETTERS.items():
        if letters.endswith(endings):
            return place
    if "ɧ" in letters or any(has(row, one) for one in _TWO_PLACES):
        return None
    place = _first(_PLACES, row)
    # The features of ɹ are those of English, which the IPA writes ɹ̠.
    is_plain_r = letters.endswith("ɹ") and place == "postalveolar" and not has(row, "+retracted")
    return "alveolar" if is_plain_r else place


def _first(names: Mapping[str, str], row: Row) -> str:
    return next(name for description, name in names.items() if has(row, description))
