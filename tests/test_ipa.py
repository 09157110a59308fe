"""Splitting IPA transcriptions, and composing the feature values of their segments."""

import itertools
import random
import unicodedata

import pytest

from maxent.charts.convention import Convention
from maxent.charts.ipa.composition import ipa_rows, sound_of
from maxent.charts.transcription.segmentation import segment as cut_up


def nfc(text):
    return unicodedata.normalize("NFC", text)


def split_ipa(word):
    return list(cut_up([word], Convention()).tuples()[0])


def values(segment):
    features, rows = ipa_rows([segment])
    return {sign + feature for sign, feature in zip(rows[segment], features, strict=True)}


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("ˈpa.ta", "p ˈa t a"),
        ("/ˌstɹiˈna/", "s t ɹ ˌi n ˈa"),
        ("[ tʃ aɪ . mb a ]", "tʃ aɪ mb a"),
        ("ˈ tʃ aɪ ˌn a", "tʃ ˈaɪ n ˌa"),
        ("tʃaɪ", "t ʃ a ɪ"),
        ("t͡ʃʰa͡ɪʤ", "t͡ʃʰ a͡ɪ ʤ"),
        ("t̪͡s̪a", "t̪͡s̪ a"),
        ("ga:k'ɡaːkʼ", "g a: k' ɡ aː kʼ"),
        ("ˈkr̩k", "k ˈr̩ k"),
        ("ˈi̯a", "i̯ ˈa"),
        ("ça\u0303ɫ", "ç ã ɫ"),
        ("ᵐbaⁿdadⁿ", "ᵐb a ⁿd a dⁿ"),
        ("aʰtatʰka", "a ʰt a tʰ k a"),
        ("man˥˩ma²¹⁴", "m a˥˩ n m a²¹⁴"),
        ("m a n ˧˥", "m a˧˥ n"),
        ("# p a #", "p a"),
        ("tosⁿdi", "t o s ⁿd i"),
        ("pe˦ˀ˥", "p e˦ˀ˥"),
        ("na˨ˀ˩ʔ", "n a˨ˀ˩ʔ"),
        ("pa˥ʔ", "p a˥ ʔ"),
        ("man4maHL", "m a4 n m aHL"),
        ("p iː ⁵ ¹ m ²", "p iː⁵¹ m̩²"),
        ("iᵑ ǃʱ a", "i ᵑǃʱ a"),
        ("óꜜ k ó", "ó k ꜜó"),
        ("k óꜜ", "k óꜜ"),
        ("sz̞˥", "s z̞̩˥"),
        ("ˈa\u200dɪdə\u200dl", "ˈa͡ɪ d ə l"),
        ("ˀatˢɯᵝᵑ̊ǃaʲ", "ˀa tˢ ɯᵝ ᵑ̊ǃ aʲ"),
        ("lez‿a‖mi↗", "l e z a m i"),
        ("", ""),
    ],
)
def test_words_split_into_segments(word, expected):
    assert split_ipa(word) == nfc(expected).split()


@pytest.mark.parametrize(
    ("word", "problem", "underlined"),
    [
        ("pa$a", r"is not in the IPA", "$"),
        ("ːpa", "cannot stand there", "ː"),
        ("paˈt", "stress mark has no vowel", "ˈ"),
        ("˥pa", "tone has no vowel", "˥"),
        ("pa˥t˩", "tone has no vowel", "˩"),
        ("k ã + + t a", "morpheme boundary", "+"),
        ("a|a", "write ǀ for the click", "|"),
        ("k a pa", "spaces between all the segments", "pa"),
    ],
)
def test_a_misplaced_mark_is_underlined(word, problem, underlined):
    error = cut_up(["pa", word], Convention()).errors[1]
    assert problem in error.message
    assert error.excerpt.text[error.excerpt.start : error.excerpt.end] == underlined


@pytest.mark.parametrize(
    ("segment", "expected"),
    [
        ("p", "-sonorant -continuant -voice +labial -coronal 0anterior"),
        ("ʒ", "+continuant +voice +strident -anterior +distributed"),
        ("a", "+low +back +central"),
        ("ɹ", "-anterior"),
        ("l̠", "-anterior"),
        ("a4", "+tone +tone_4"),
        ("y", "+syllabic +high +front +round +tense"),
        ("ɓ", "+voice +constricted +implosive"),
        ("kʷ'", "+dorsal +round +ejective +constricted"),
        ("bʱ", "+voice +spread"),
        ("n̪̊", "+nasal -voice +distributed"),
        ("ˈn̩", "+syllabic +consonantal +stress +main_stress"),
        ("ˌãː", "+stress -main_stress +nasal +long"),
        ("ɫ̩", "+syllabic +lateral +velarized"),
        ("β̞", "+approximant +sonorant -consonantal"),
        ("ɮ̞", "+approximant +sonorant +consonantal"),
        ("ɕ", "-anterior +distributed +dorsal"),
        ("ħ", "-dorsal +pharyngeal"),
        ("ʍ", "+sonorant +approximant -voice"),
        ("ndʒ", "+prenasalized +delayed_release -continuant +strident"),
        ("ŋmɡb", "+prenasalized +labial +dorsal -sonorant"),
        ("ps", "+labial +strident -continuant"),
        ("ŋǃ", "+click +nasal +voice"),
        ("ˈaʊ", "+stress +low +diphthong +offglide_round -offglide_tense"),
        ("i̯a", "+low +onglide +onglide_front -offglide"),
        ("iau", "+low +triphthong +onglide_front +offglide_back"),
        ("á", "+tone +tone_high -tone_rising -tone_falling"),
        ("a˥˩", "+tone_high +end_low +tone_falling -tone_rising"),
    ],
)
def test_segments_have_their_textbook_values(segment, expected):
    assert set(expected.split()) <= values(segment)


@pytest.mark.parametrize(
    "spellings",
    ["tʃ t͡ʃ t͜ʃ ʧ", "g ɡ", "aː a: aa", "ɚ ə˞", "ɫ lˠ", "mb ᵐb", "kʷʰ kʰʷ kwʰ", "â a˦˨", "ttʃ tʃː"],
)
def test_notations_for_one_sound_agree(spellings):
    first, *others = spellings.split()
    for other in others:
        assert values(other) == values(first)
        assert sound_of(other) == sound_of(first) or "â" in spellings


@pytest.mark.parametrize(
    "segments",
    [
        "t t̪ t̻ t̺ t̠ ʈ tʲ tˠ tˤ tʰ ʰt tʼ tˀ t͈ d̥ ɗ̥ t̚ tⁿ tˡ ts tθ tɬ nt tː",
        "aˀ a̰ e̘ ɛ̘ pʱ bʱ pʰ ŋb mb ʈʃ tʃ a ɑ ɨ ɿ ʅ ɹ ɻ",
        "k kʲ k̟ c q qʲ kʷ kp kpʷ kx ks",
        "e e̝ e̞ e̘ e̙ ɛ ɪ ë ẽ ḛ e̤ e̥ e̯ ĕ eˑ eː eːː ˈe ˌe",
        "a ai aɪ au aʊ ae aə aɪə ia i̯a e̯a u̯a iau ɑɹ",
        "a a̋ á ā à ȁ ǎ â a˧˥ a˩˧ a˨˩˦ a˨˦˥ a˥˩ ꜜá",
        "ǀ ɡǀ ŋǀ ŋ̊ǀ qǀ ǀʰ ǀʼ ǁ ǃ ǂ ʘ",
    ],
)
def test_contrasts_get_distinct_rows(segments):
    _, rows = ipa_rows(segments.split())
    assert set(rows) == set(segments.split())
    assert len(set(rows.values())) == len(rows)


@pytest.mark.parametrize("pair", ["t̪s t̪ʃ", "dʒ ɗʒ", "j i̯", "aːi aiː", "nt n̥t"])
def test_sounds_with_the_same_values_stay_two_sounds(pair):
    assert len({sound_of(one) for one in pair.split()}) == 2


@pytest.mark.parametrize("pair", ["v̞ ʋ", "ɣ̞ ɰ", "ɣ˕ʷ ɰʷ", "ʐ̞ ɻ", "ɮ̞ l"])
def test_a_lowered_fricative_is_the_approximant_of_its_place(pair):
    lowered, approximant = map(values, pair.split())
    assert lowered - approximant <= {"+lowered", "-rhotic", "0tense"}


def test_what_cannot_be_composed_is_left_out():
    impossible = ["", "$", "AH0", "ˈp", "aʼ", "ː", "pa", "st", "p\u0301", "t" * 2000]
    assert list(ipa_rows([*impossible, "p"])[1]) == ["p"]


def test_order_is_the_charts():
    assert list(ipa_rows(["aː", "a", "ɡ", "m", "pʰ", "p"])[1]) == ["p", "pʰ", "ɡ", "m", "a", "aː"]


def test_default_inventory_is_what_splitting_and_composing_give():
    features, rows = ipa_rows()
    assert len(rows) == 744  # Stored grammars sum over these.
    assert {"p", "ʔ", "ǂ", "k͡p", "t͡ʃʼ", "ɝ", "ˈa", "ã", "n̩", "t̪"} <= set(rows)
    assert {len(row) for row in rows.values()} == {len(features)}
    assert set("".join(rows.values())) == set("+-0")
    assert ipa_rows(rows)[1] == rows
    assert [segment for segment in rows if split_ipa(segment) != [segment]] == []


def test_features_single_out_every_default_segment():
    specified = {
        segment: {(i, sign) for i, sign in enumerate(row) if sign != "0"}
        for segment, row in ipa_rows()[1].items()
    }
    pairs = itertools.permutations(specified, 2)
    assert [(a, b) for a, b in pairs if specified[a] <= specified[b]] == []


@pytest.mark.parametrize("convention", [Convention(), Convention("syllables", joined=("ts", "ai"))])
def test_arbitrary_text_is_refused_or_loses_no_mark_in_any_list(convention):
    alphabet = "ptsmŋwjaaaiiɹɚǃʧʰⁿːˈ˥ꜜ$  \u0361\u032f\u0301"
    generator = random.Random(0)
    words = ["".join(generator.choices(alphabet, k=generator.randint(1, 7))) for _ in range(3000)]
    cut = cut_up(words, convention)
    assert 500 < len(cut.errors) < 2500
    for row, (word, segments) in enumerate(zip(words, cut.tuples(), strict=True)):
        kept = unicodedata.normalize("NFD", "".join(segments)).replace("\u0329", "")
        assert sorted(kept) == ([] if row in cut.errors else sorted(word.replace(" ", "")))
        if row < 300:
            assert cut_up([word], convention).tuples() == [segments]
