"""The sketch's consonant and vowel charts, against the IPA's own, and the sketch in a report."""

import re

import pytest

import maxent
from maxent.charts.ipa.cells import cell_of
from maxent.charts.ipa.composition import ipa_rows
from maxent.charts.ipa.tables import tables
from maxent.report.latex import escaped

CELLS = {
    "stop": "bilabial p b pʲ mb ᵐb pʼ; dental t̪ d̪ʱ n̪d̪; linguolabial t̼; postalveolar t̠; "
    "alveolar t d tʷ tˤ tʲ tː tt tw t̻; retroflex ʈ ɖ; palatal c ɟ; velar k ɡ kʲ kʷʰ kw kj ŋɡ; "
    "labial-velar k͡p ɡ͡b ŋmɡb; uvular q ɢ qʷ; epiglottal ʡ; glottal ʔ ʔʷ ʔʲ",
    "implosive": "bilabial ɓ; alveolar ɗ; retroflex ᶑ; palatal ʄ; velar ɠ; uvular ʛ",
    "click": "bilabial ʘ; dental ǀ ᵑǀ ɡǀ; alveolar ǃ ǃʰ ŋǃ; palatal ǂ",
    "lateral click": "alveolar ǁ ᶢǁʱ",
    "affricate": "bilabial p͡ɸ b͡β; labiodental p͡f b͡v; dental t͡θ d͡ð t̪s̪ t̪s; alveolar t͡s d͡z tsʼ; "
    "postalveolar t͡ʃ d͡ʒ t̠ʃ t̪ʃ ndʒ; retroflex ʈ͡ʂ ɖ͡ʐ tʂ; alveolo-palatal t͡ɕ d͡ʑ; "
    "palatal c͡ç ɟ͡ʝ; velar k͡x ɡ͡ɣ; uvular q͡χ ɢ͡ʁ",
    "lateral affricate": "alveolar t͡ɬ d͡ɮ",
    "fricative": "bilabial ɸ β; labiodental f v; dental θ ð s̪; alveolar s z sˤ s̺ s̻ ɹ̝; "
    "postalveolar ʃ ʒ ʃ̺; retroflex ʂ ʐ; alveolo-palatal ɕ ʑ; palatal ç ʝ; velar x ɣ xʷ; "
    "uvular χ ʁ; pharyngeal ħ ʕ; epiglottal ʜ ʢ; glottal h ɦ hʲ h̃",
    "lateral fricative": "alveolar ɬ ɮ",
    "nasal": "bilabial m m̥; labiodental ɱ; alveolar n nn; retroflex ɳ; palatal ɲ; velar ŋ; "
    "labial-velar ŋ͡m; uvular ɴ",
    "trill": "bilabial ʙ; alveolar r r̝; uvular ʀ",
    "tap": "labiodental ⱱ; alveolar ɾ ɾ̃; retroflex ɽ",
    "lateral tap": "alveolar ɺ",
    "approximant": "bilabial β̞; labiodental ʋ; dental ð̞; alveolar ɹ; postalveolar ɹ̠; "
    "retroflex ɻ; palatal j j̃ jj; labial-palatal ɥ; velar ɰ ɣ̞; labial-velar w ʍ wː",
    "lateral approximant": "alveolar l ɫ; retroflex ɭ; palatal ʎ; velar ʟ",
    "close": "front i y iː ii; central ɨ ʉ; back ɯ u ũ",
    "near-close": "front ɪ ʏ; central ᵻ ᵿ; back ʊ",
    "close-mid": "front e ø; central ɘ ɵ; back ɤ o",
    "mid": "central ə ɚ",
    "open-mid": "front ɛ œ; central ɜ ɞ ɝ; back ʌ ɔ",
    "near-open": "front æ; central ɐ",
    "open": "front ɶ; central a aˤ; back ɑ ɒ",
}
EXPECTED = {
    segment: (row, column)
    for row, cells in CELLS.items()
    for column, *segments in map(str.split, cells.split(";"))
    for segment in segments
}


def sketched(text, words):
    return maxent.sketch(maxent.fit(maxent.parse_grammar(text), words).grammar, words)


def cells(table):
    return {key: cell for key, cell in table.set_index(table.columns[0]).stack().items() if cell}


def printed(sketch):
    texts = [*cells(sketch.consonants).values(), *cells(sketch.vowels).values()]
    return sorted(" ".join([*texts, *sketch.uncharted["segments"]]).split())


def test_each_segment_has_the_cell_of_the_ipa():
    assert set(tables().bases) - set(EXPECTED) == {"ɧ"}
    assert {one: cell_of(one)[:2] for one in EXPECTED} == EXPECTED


@pytest.mark.parametrize("segment", ["ɧ", "p͡s", "tr", "tl", "mn", "aɪ", "i̯a", "ja", "i̯", "n̩", "Q"])
def test_what_has_no_one_cell_is_given_none(segment):
    assert cell_of(segment) is None


def test_every_segment_is_printed_once():
    segments = [one for one in ipa_rows()[1] if one[0] not in "ˈˌ"][::3]
    found = sketched("features: ipa", [f"{one} a" for one in segments])
    assert len(printed(found)) > 100
    assert printed(found) == sorted(" ".join(found.inventory["segments"]).split())
    assert len(set(printed(found))) == len(printed(found))


def test_a_cell_has_the_voiceless_and_the_unrounded_first():
    found = sketched("features: ipa", ["b y˥", "p iː˩", "m̥ aɪ˥", "m n̩˥", "pʰ y˩"])
    assert cells(found.consonants) == {("stop", "bilabial"): "p pʰ b", ("nasal", "bilabial"): "m̥ m"}
    assert cells(found.vowels) == {("close", "front"): "iː y"}
    kinds = dict(found.uncharted.to_numpy())
    assert sorted(kinds.pop("tones").split()) == ["˥", "˩"]
    assert kinds == {"syllabic consonants": "n̩", "diphthongs": "aɪ"}


def test_arpabet_is_placed_by_its_ipa():
    found = sketched("features: english", ["Y AH1 JH AH0", "R IY1 CH IY0", "R AY1"])
    assert cells(found.consonants) == {
        ("affricate", "postalveolar"): "CH JH",
        ("approximant", "alveolar"): "R",
        ("approximant", "palatal"): "Y",
    }
    assert cells(found.vowels) == {
        ("close", "front"): "IY",
        ("mid", "central"): "AH0",
        ("open-mid", "back"): "AH1",
    }
    assert dict(found.uncharted.to_numpy()) == {"diphthongs": "AY"}


@pytest.mark.parametrize(
    ("feature", "kinds"),
    [("syllabic", {"consonants": "c y", "vowels": "a"}), ("open", {"segments": "c y a"})],
)
def test_a_chart_with_no_ipa_is_listed_by_kind(write, feature, kinds):
    path = write("own.tsv", f"segment\t{feature}\tvoice\nc\t-\t-\ny\t-\t+\na\t+\t+\n")
    found = sketched(f"features: '{path}'", ["c a", "y a"])
    assert found.consonants.empty and found.vowels.empty
    assert dict(found.uncharted.to_numpy()) == kinds


def test_a_segment_that_the_grammar_redefines_is_listed_apart():
    text = 'features: ipa\nvalues: {"{v}": "+sonorant", "{t}": "+mine"}'
    found = sketched(text, ["v a", "t a"])
    assert cells(found.consonants) == {("stop", "alveolar"): "t"}
    assert dict(found.uncharted.to_numpy()) == {"other consonants": "v"}


def test_the_report_groups_statements_by_topic_in_both_formats():
    text = """
features: ipa
constraints:
  - {name: Mine, pattern: "{a} {a}", note: '<b>50% \\input{x}'}
  - {name: Late, pattern: "{n} {t}", topic: clusters, o_over_e: 0.5, covers: "nasals: n"}
  - {name: Early, pattern: "{t} #", topic: edges, o_over_e: 0.5}
"""
    words = ["t a", "t a n t a", "a n", "n a t a"]
    report = maxent.make_report(maxent.fit(maxent.parse_grammar(text), words).grammar, words)
    report.sketch.table.loc[1, "loans"] = True
    order = "Alveolar.*Central.*Edges.*Early.*Clusters.*Late.*Nasals: n.*1 exception, likely loans"
    for written in (report.to_html(), report.to_latex()):
        assert re.search(order + ".*Other constraints.*Mine", written, re.DOTALL)
        assert written.count(", likely loans") == 1
    assert "<b>50%" not in report.to_html() and "\\input" not in report.to_latex()
    assert escaped("<b>50% \\input{x}") in report.to_latex()
