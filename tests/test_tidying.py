"""Two ways of writing one thing are read as one, and real contrasts and harmonies are kept."""

import random
import re

import pytest
from test_conventions import EMPTY, fitted, invented, parses

import maxent
from maxent.charts.convention import Convention
from maxent.charts.transcription.segmentation import segment
from maxent.reading.conventions import detect_convention, explain

DIPHTHONGS = invented(*["p |t |m ", "a |i |u |a i̯ |a u̯ "] * 2, size=300)
GEMINATES = invented("p |t |m ", "a |i ", "m |mː |t |tː |s |n t |s p ", "a|i|u", size=400)
PLAIN = invented(*["t |s |n |r |k ", "a |a |e |i |u "] * 3, size=600)


def second_hand(changes, words=PLAIN):
    """Let another transcriber write two words in five."""
    table = str.maketrans(changes)
    return [word.translate(table) if row % 5 < 2 else word for row, word in enumerate(words)]


@pytest.mark.parametrize(
    ("lexicon", "nonce", "expected"),
    [
        (DIPHTHONGS, "p a i̯ t a|pai̯ta|pai̯a", "p ai̯ t a|p ai̯ t a|p ai̯ a"),
        ("u̯ita|u̯ata|au̯is|au̯rum", "tau̯is|tau̯s|tau̯.is", "t a u̯ i s|t au̯ s|t au̯ i s"),
        ("ˈmai̯˥ta˩|ˈta˥mai̯˩", "ˈt a ˥ i̯ m a ˩", "t ˈai̯˥ m a˩"),
        (GEMINATES, "pamma|p a m m a|pamːa|pam+ma", "p a mː a|p a mː a|p a mː a|p a m m a"),
        ("pamma|tatta|matːa", "pamːa|pamma", "p a m m a|p a m m a"),
        (invented("p|t", "a|aa|aː|iː|ii", "k|m", "a|i"), "paaka|pa.aka", "p aː k a|p a a k a"),
        (invented("p", "aː|iː|aa|ai|ia|ii", "k|m", "a|i"), "paaka", "p a a k a"),
        (second_hand({"t": "t̪", "s": "s̪", "n": "n̪"}), "t̪as̪an̪a", "t a s a n a"),
        (second_hand({"a": "ɑ"}), "tɑka", "t a k a"),
        (second_hand({"r": "ɾ", "e": "ɛ"}), "ɾɛka", "r e k a"),
        (second_hand({"a": "ɑ", "e": "o"}), "tɑka", "t ɑ k a"),
        (second_hand({"a": "ɑ", "t": "tˤ"}), "tˤɑkɑ", "tˤ ɑ k ɑ"),
        (second_hand({"a": "ɑ", "k": "q"}), "qɑtɑ", "q ɑ t ɑ"),
        (second_hand({"s": "ʃ"}), "ʃasa", "ʃ a s a"),
        (invented(*["r|ɾ|t̪|t|s̪|s", "a|ɑ"] * 3, size=400), "ɾart̪ɑ", "ɾ a r t̪ ɑ"),
    ],
)
def test_a_nonce_word_is_tidied_as_the_lexicon_was(lexicon, nonce, expected):
    assert parses(fitted(lexicon), nonce) == expected


@pytest.mark.parametrize(
    ("words", "artefact"),
    [
        (DIPHTHONGS, "Glide|Coda\\("),
        (invented("p |t ", "a |i ", "m |mː |t |tː |s |m t |t m ", "a|i|u", size=400), "Geminate"),
        (second_hand({"t": "t̪", "s": "s̪", "n": "n̪"}), "Harmony|Dental"),
    ],
)
def test_no_habit_of_transcription_is_stated_as_a_law(words, artefact):
    def stated(text):
        grammar = maxent.induce(words, grammar=maxent.parse_grammar(text)).grammar
        return re.search(artefact, " ".join(one.name for one in grammar.constraints))

    assert not stated(EMPTY)
    assert stated(EMPTY + "transcription: {offglides: apart, geminates: apart, merged: {}}")


def test_a_split_that_may_be_a_harmony_is_asked_about(write, caplog):
    words = second_hand({"t": "t̪", "n": "n̪"})
    with pytest.raises(maxent.InputError, match=r"two transcribers or a harmony.*\{n̪: n, t̪: t\}"):
        fitted(words)
    for answer, expected in (("{n̪: n, t̪: t}", "t a n a"), ("{}", "t̪ a n̪ a")):
        grammar = fitted(words, f"{EMPTY}transcription: {{merged: {answer}}}")
        assert parses(grammar, "t̪an̪a") == expected
    rows = (f"{word.replace(' ', '').replace('̪', 'h')}\t{word.strip()}\n" for word in words)
    published = maxent.fit(maxent.parse_grammar(EMPTY), write("l.tsv", "".join(rows))).grammar
    assert "t̪" in published.chart.segments and "seldom share a word" in caplog.text


def test_what_a_grammar_names_is_not_tidied_away():
    text = 'features: ipa\nconstraints: ["{%s} #"]'
    assert "i̯" in fitted(DIPHTHONGS, text % "i̯").chart.segments
    assert "ɑ" in fitted(second_hand({"a": "ɑ"}), text % "ɑ").chart.segments
    assert "tː" in fitted("pamma|tatta|matːa", text % "tː").chart.segments


def test_a_grammar_without_the_keys_tidies_nothing_even_when_fitted_again():
    text = re.sub(
        r"\n *(offglides|geminates): .*|transcription:",
        "",
        fitted(DIPHTHONGS, EMPTY + "transcription:\n  offglides: apart").to_yaml(),
    )
    assert "offglides" not in text
    for grammar in (maxent.parse_grammar(text), fitted(DIPHTHONGS, text)):
        assert parses(grammar, "pai̯ta") == "p a i̯ t a"


def test_a_grammar_finds_its_lexicon_without_the_rare_diphthongs(write, tmp_path):
    lexicon = write("l.txt", "\n".join([*DIPHTHONGS, "p u i̯ t a"]))
    maxent.fit(maxent.parse_grammar(EMPTY), lexicon, drop_rare=2).grammar.save(tmp_path / "g.yaml")
    assert len(maxent.Scorer(grammar=tmp_path / "g.yaml").language.corpus) == len(DIPHTHONGS)


def test_generated_words_read_back_as_themselves():
    grammar = fitted(GEMINATES)
    words = "|".join(maxent.generate(n=200, grammar=grammar, lexicon=GEMINATES)["word"])
    assert parses(grammar, words) == words


def test_each_step_is_explained_with_its_count():
    words = ["pai̯ta", "pamːa", "tamːa", "tamma", "pata"]
    assert explain(detect_convention(words, Convention()), words) == {
        "offglides": "a vowel and its off-glide are one nucleus (1 of 5 words)",
        "geminates": "a double consonant is read as one long one (1 of 5 words)",
    }


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("merged: {t: a}", "two IPA consonants or two vowels"),
        ("merged: {ɾ: r, r: ʁ}", "'r' is merged itself"),
        ("semivowels: [j]", "marked as non-syllabic"),
    ],
)
def test_a_mistake_in_the_keys_has_its_line(line, problem):
    with pytest.raises(maxent.InputError, match=f"grammar:3:.*{problem}"):
        maxent.parse_grammar(f"{EMPTY}transcription: {{{line}}}")


@pytest.mark.parametrize("geminates", ["long", "double"])
def test_tidying_a_list_equals_rewriting_each_word(geminates):
    def slowly(word):
        word = word.replace("ɾ", "r")
        if geminates == "double":
            word = word.replace("mː", "m m")
        else:
            word = re.sub(r"\b([mr]) \1(?!ː)", r"\1ː", word)
        word = re.sub("a a(?!ː)", "aː", word)
        return re.sub("(aː?) (i̯|u̯(?! a))", r"\1\2", word)

    generator, segments = random.Random(0), ["a", "aː", "i̯", "u̯", "m", "mː", "r", "ɾ"]
    words = [" ".join(generator.choices(segments, k=generator.randint(1, 7))) for _ in range(2000)]
    convention = Convention(
        "segments",
        offglides="joined",
        semivowels=("u̯",),
        geminates=geminates,
        double_vowels="long",
        merged=(("ɾ", "r"),),
    )
    assert list(map(" ".join, segment(words, convention).tuples())) == list(map(slowly, words))
