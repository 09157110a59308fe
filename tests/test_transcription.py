import pickle

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from oracle import HEADER, strings, syllabify

import maxent
from maxent.charts.transcription.marks import Numbering
from maxent.charts.words import Words
from maxent.reading.corpus import Corpus
from maxent.reading.word_lists import WordList

ENGLISH = maxent.load_features("english")


def read(chart, *words):
    return Corpus.read(maxent.WordList.of(words, sounds=True), chart).words.spell(chart.segments)


def chart_of(segments):
    return maxent.FeatureChart(tuple(segments.split()), ("f",), ("+",) * len(segments.split()))


@pytest.mark.parametrize(
    ("expected", "forms"),
    [
        ("G R IH1 T", ["g r ih1 t", "GRIH1T", "Grih1t", "ˈɡɹɪt", "ˈgrɪt", "gɹˈɪt", "/ˈgrɪt/"]),
        ("G R IH1 T", ["[ ˈɡ ɹ ɪ t ]", " G  R\u00a0IH1 T ", "'grɪt", "ɡrɪt", "G R IH T"]),
        ("CH EY1 N JH", ["tʃeɪndʒ", "t͡ʃeɪnd͡ʒ", "ʧeɪnʤ", "tʃ eɪ n dʒ"]),
        ("AE2 L AH0 B AE1 M AH0", ["ˌæləˈbæmə", "ˌæ.lə.ˈbæ.mə", "ˌæ l ə b ˈæ m ə"]),
        ("B AH1 T ER0", ["ˈbʌtɚ", "ˈbʌtər", "ˈbətɚ", "B AH1 . T ER0"]),
        ("K AE1 M ER0 AH0", ["ˈkæmərə"]),
        ("M IH1 S HH AE2 P", ["ˈmɪsˌhæp", "MIH1SHHAE2P"]),
        ("N AH1 T SH EH2 L", ["ˈnʌtˌʃɛl", "ˈnʌt.ʃˌɛl"]),
        ("S IY1", ["siː", "si:", "si"]),
    ],
)
def test_arpabet_and_ipa_read_alike(expected, forms):
    assert read(ENGLISH, *forms) == [expected] * len(forms)


def test_the_bundled_lexicon_reads_back_from_ipa():
    lexicon, alphabet = maxent.load_lexicon("english"), maxent.Grammar(ENGLISH).compiled.alphabet
    assert read(ENGLISH, *alphabet.spell(Corpus.read(lexicon, ENGLISH).words, ipa=True)) == [
        *lexicon.words
    ]


@pytest.mark.parametrize(
    ("segments", "word", "expected"),
    [
        ("t s ts a", "tsats", "ts a ts"),
        ("t s ts a", "t s a", "t s a"),
        ("t ts sh a", "tsha", "t sh a"),
        ("n N a", "Nan", "N a n"),
        ("p a", "PAPA", "p a p a"),
        ("ã k", "ka\u0303", "k ã"),
        ("k' a", "k’a", "k' a"),
        ("g a:", "ɡaː", "g a:"),
        ('" ? @ . /', '/"?@./', '/ " ? @ . /'),
        ("t s t͡s a", "tsa", "t s a"),
        ("t s t͡s a", "ts a", "t͡s a"),
    ],
)
def test_segments_of_any_chart(segments, word, expected):
    assert read(chart_of(segments), word) == [expected]


@pytest.mark.parametrize(
    ("chart", "word", "message"),
    [
        (chart_of("n g a"), "ng a", "unknown segment 'ng'"),
        (chart_of("n a"), "a N a", "unknown segment 'N'; did you mean 'n'"),
        (chart_of("n N a"), "A", "unknown segment 'A'"),
        (chart_of("m a1 a2"), "m a", "unknown segment 'a'"),
        (ENGLISH, "blihk", "can be read as B L IH K or as IPA b l i h k"),
        (ENGLISH, "bɪˈk", "a stress mark has no vowel"),
        (ENGLISH, "ˈˌbɪk", "a stress mark has no vowel"),
        (ENGLISH, "B\0 IH1", "unknown segment"),
        (ENGLISH, " ", "the word is empty"),
        (ENGLISH, "B " * 1001, "past the limit of 1,000 segments"),
    ],
)
def test_unreadable_words_are_errors(chart, word, message):
    with pytest.raises(maxent.RowErrors, match=message):
        read(chart, word)


def test_carets_allow_for_diacritics():
    with pytest.raises(maxent.RowErrors) as caught:
        read(chart_of("r̞ a"), "a", "r̞ a x a")
    assert str(caught.value).splitlines()[:3:2] == [
        "word 2: unknown segment 'x'; correct it, or add it to the feature chart",
        "        ^",
    ]


@given(st.lists(st.text("bɪæəʃtrsIHB1ˈˌ.' /\n\0\u0303", max_size=6), max_size=6))
@example(["B\0", "\0"])
def test_a_word_reads_the_same_in_any_list(words):
    def outcomes(listed):
        result = Corpus.attempt(WordList.of(listed, sounds=True), ENGLISH)
        good = dict(zip(result.rows.tolist(), result.words.tuples(), strict=True))
        return [good.get(row) or result.errors[row].message for row in range(len(listed))]

    assert outcomes(words) == [outcomes([word])[0] for word in words]


@pytest.mark.parametrize("onsets", [["p"], ["pb", "b"], ["ppb", "bp", "p", "b"]])
def test_syllabification_equals_the_plain_rule(onsets):
    compiled = maxent.parse_grammar(f"{HEADER}syllabify: {onsets}").compiled
    words = strings(1) + strings(3) + strings(6)
    segments = Words.of([["pbai".index(segment) for segment in word] for word in words])
    symbols = compiled.alphabet.syllabify(segments, compiled.onsets)
    assert symbols.spell("pbaiPB", "") == [syllabify(word, onsets) for word in words]


def test_the_parse_shows_chosen_stress_and_syllables():
    scores = maxent.load_grammar("starter").score(["ɛkstɹə", "B L IH1 K"])
    assert scores.parse.tolist() == ["EH1 K . S T R AH0", "B L IH1 K"]


def test_bad_rows_can_be_reported_from_another_process():
    with pytest.raises(maxent.RowErrors) as caught:
        read(ENGLISH, "Q", "B", "X")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@given(st.lists(st.text("AH1+ \t\x1f\x7f", max_size=7) | st.just("ə"), max_size=4))
def test_packed_tokens_are_those_that_split_gives(words):
    text, numbering = " \0 ".join([*words, ""]), Numbering({"\0": 0})
    codes = numbering.spaced(text).tolist()
    assert [list(numbering)[code] for code in codes] == text.split()
