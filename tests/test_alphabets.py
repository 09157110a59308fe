"""The field's ASCII alphabets, read and written."""

import random
import subprocess
import sys

import pytest

from maxent import InputError, load_features
from maxent.bundled import bundled_path
from maxent.charts.convention import Convention
from maxent.charts.ipa.composition import compose
from maxent.charts.ipa.tables import tables
from maxent.charts.transcription.segmentation import segment
from maxent.charts.transcription.transcriber import transcriber_of
from maxent.reading.alphabets import ALPHABETS, from_ipa, to_ipa

ENGLISH = load_features("english")


def rows_of(alphabet):
    text = bundled_path("features", "alphabets", f"{alphabet}.tsv").read_text("utf-8")
    return [line.split("\t") for line in text.splitlines()[1:]]


def segments(word, alphabet):
    read, errors = to_ipa([word], alphabet)
    cut = segment(read, Convention())
    assert not errors and not cut.errors
    return " ".join(cut.tuples()[0])


def in_english(words, alphabet):
    texts, errors = to_ipa(words, alphabet)
    read = transcriber_of(ENGLISH).transcribe(texts)
    assert not errors and not read.errors
    return read.words.spell(ENGLISH.segments)


@pytest.mark.parametrize(
    ("alphabet", "word", "expected"),
    [
        ("disc", "@-'b{k", "ə b ˈæ k"),
        ("disc", "\"1-'1z", "ˌe͡ɪ ˈe͡ɪ z"),
        ("disc", "'ax-j@", "ˈaː x j ə"),
        ("disc", "'=al", "t͡s ˈaː l"),
        ("disc", "'plats", "p l ˈaː t s"),
        ("disc", "'g/-t@r", "ɡ ˈœ t ə r"),
        ("disc", "'r7R", "r ˈɪ͡ə ɹ"),
        ("disc", "2", "a͡ɪ"),
        ("disc", "['b3-dH]", "b ˈɜː d n̩"),
        ("klattese", "b'^FX", "b ˈʌ ɾ ɚ"),
        ("klattese", "@ˌ-d^-lEˈ-s^nt", "ˌæ d ʌ l ˈɛ s ʌ n t"),
        ("klattese", "x'bWt", "ə b ˈa͡ʊ t"),
        ("klattese", "/ C O s | z /", "t͡ʃ ɔ͡ɪ s ᵻ z"),
        ("lexique", "b§-ZuR", "b ɔ̃ ʒ u ʁ"),
        ("lexique", "1@5N8i", "œ̃ ɑ̃ ɛ̃ ɲ ɥ i"),
        ("lexique", "p°t3", "p ə t ə"),
        ("x-sampa", '/"k_hr\\`a~:t_>/', "kʰ ɻ ˈãː tʼ"),
        ("x-sampa", "t_sa_Hb_<a_L", "t͡s á ɓ à"),
        ("x-sampa", "man<T><B>", "m a˥˩ n"),
        ("x-sampa", "ma_4", "m a4"),
        ("x-sampa", "t'a|\\|\\a", "tʲ a ǁ a"),
        ("x-sampa", "t-S1tSaI", "t ʃ ɨ tʃ aɪ"),
        ("x-sampa", "ts a t-s", "ts a t s"),
        ("arpabet", "CH ER1 CH AH0 Z", "t͡ʃ ˈɝ t͡ʃ ə z"),
        ("arpabet", "g.aa1.f", "ɡ ˈɑ f"),
    ],
)
def test_words_are_read_as_their_segments(alphabet, word, expected):
    assert segments(word, alphabet) == expected


@pytest.mark.parametrize(
    ("parse", "disc", "klattese", "sampa"),
    [
        ("CH IH1 P", "'JIp", "CIp", '"tSIp'),
        ("N AH1 T SH EH2 L", "'nVt-\"SEl", "n'^tS`El", '"nVt-S%El'),
        ("AH0 B AW1 T", "@-'b6t", "xbWt", '@"baUt'),
        ("F AA1 DH ER0", "'f#-D@R", "f'aDX", '"fA:D@`'),
        ("B AH1 T AH0 N", "'bV-tH", "b'^tN", '"bVtn='),
        ("JH OW1 K", "'_5k", "Jok", "dZoUk"),
        ("N IH1 R", "'n7R", "nIr", "nIr\\"),
        ("EH1 R", "8R", "Er", "Er\\"),
        ("TH IH1 AH0 T ER0", "'T7-t@R", "T'IxtX", '"TI@t@`'),
    ],
)
def test_the_english_chart_reads_a_word_alike_in_each_alphabet(parse, disc, klattese, sampa):
    typed = {"arpabet": parse, "disc": disc, "klattese": klattese, "x-sampa": sampa}
    assert {name: in_english([word], name)[0] for name, word in typed.items()} == dict.fromkeys(
        typed, parse
    )


@pytest.mark.parametrize(
    ("alphabet", "word", "marked"),
    [
        ("lexique", "mars-05", "r"),
        ("klattese", "/k'@tj/", "j"),
        ("disc", "'b{%k", "%"),
        ("arpabet", "B.L.IH4.K", "4"),
        ("x-sampa", "blɪk", "ɪ"),
        ("x-sampa", "@'baUt", "'"),
        ("x-sampa", "'blIk", "'"),
    ],
)
def test_an_unknown_symbol_is_underlined_and_spoils_only_its_row(alphabet, word, marked):
    read, errors = to_ipa(["b", word, "d"], alphabet)
    assert (read, list(errors)) == (["b", "", "d"], [1])
    excerpt = errors[1].excerpt
    assert excerpt.text in word and excerpt.text[excerpt.start : excerpt.end] == marked


@pytest.mark.parametrize(
    ("alphabet", "ipa", "expected"),
    [
        ("disc", "ə . b ˈæ k", "@-'b{k"),
        ("disc", "ə b ˈæ k", "@b'{k"),
        ("disc", "ts ˈaː t + s", "'=ats"),
        ("disc", "t u l i", None),
        ("klattese", "ə . b ˈaʊ t", "x-b'Wt"),
        ("klattese", "b ˈa x", None),
        ("lexique", "b ɔ̃ . ʒ ˈu ʁ", "b§-ZuR"),
        ("lexique", "θ i", None),
        ("x-sampa", "n ˈʌ t ʃ ɛ l", '"nVt-SEl'),
        ("x-sampa", "tʃ á . ts ãː . kʷʰ a˥˩", "tSa_H.t_sa~:.k_w_ha<T><B>"),
        ("x-sampa", "t ie", "tie"),
        ("x-sampa", "a ᵐb a", None),
        ("x-sampa", "b IH0 t", "bIt"),
        ("arpabet", "b IH0 t", "B IH0 T"),
        ("arpabet", "b l ɪ . k ə", "B L IH . K AH0"),
        ("arpabet", "g ˈɑ . l ɪ", "G AA1 . L IH0"),
        ("arpabet", "y", None),
    ],
)
def test_words_are_written_by_the_alphabets_convention_or_not_at_all(alphabet, ipa, expected):
    assert from_ipa([ipa], alphabet) == [expected]


def test_american_vowels_take_the_symbols_of_english_celex():
    assert from_ipa(["f ˈɑ . ð ɚ", "ɡ ˈoʊ"], "disc", american=True) == ["'f#-D@r", "'g5"]


@pytest.mark.parametrize("alphabet", ["arpabet", "x-sampa", "disc", "klattese"])
def test_english_words_come_back_the_same(alphabet):
    rng, transcriber = random.Random(1), transcriber_of(ENGLISH)
    ipa = dict(zip(ENGLISH.segments, transcriber.ipa_names, strict=True))
    consonants = [one for one in ipa if one.isalpha()]
    vowels = [one[:-1] for one in ipa if one.endswith("1")]
    words = [
        [*rng.sample(consonants, 2), rng.choice(vowels) + "1", "T", ".", rng.choice(consonants),
         rng.choice(vowels) + rng.choice("02"), rng.choice(["T SH", "D ZH", "CH", "T S"])]
        for _ in range(1000)
    ]  # fmt: skip
    words = [" ".join(word).split() for word in words]
    spelled = [" ".join(ipa.get(one, one) for one in word) for word in words]
    written = from_ipa(spelled, alphabet, american=True)
    assert in_english(written, alphabet) == [" ".join(word).replace(" .", "") for word in words]


@pytest.mark.parametrize("alphabet", ["disc", "klattese", "lexique", "x-sampa"])
def test_any_run_of_an_alphabets_segments_comes_back_the_same(alphabet):
    # DISC's linking r is written as r, and X-SAMPA spells two dental clicks as it does ǁ.
    lost = {"disc": "R", "x-sampa": "|\\"}.get(alphabet)
    sounds = [ipa.partition(" ")[0] for symbol, ipa in rows_of(alphabet) if symbol != lost]
    sounds = list(filter(compose, sounds))
    rng = random.Random(2)
    words = [" ".join(rng.choices(sounds, k=6)) for _ in range(500)]
    assert [segments(one, alphabet) for one in from_ipa(words, alphabet)] == words


@pytest.mark.parametrize("alphabet", ALPHABETS[1:])
def test_a_table_has_each_symbol_once(alphabet):
    symbols = [symbol for symbol, _ in rows_of(alphabet)]
    assert len(set(symbols)) == len(symbols)


def test_x_sampa_writes_the_letters_of_the_ipa_chart():
    letters = [one for one in tables().bases if len(one) == 1]
    written = dict(zip(letters, from_ipa(letters, "x-sampa"), strict=True))
    assert [one for one in letters if written[one] is None] == ["ⱱ"]


def test_an_unknown_alphabet_is_refused():
    with pytest.raises(InputError, match="did you mean 'x-sampa'"):
        to_ipa(["a"], "xsampa")


def test_the_tables_are_not_charts():
    with pytest.raises(InputError, match="neither a file nor a bundled name"):
        load_features("disc")


def test_the_names_need_no_numpy():
    code = "import sys, maxent.reading.alphabets; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
