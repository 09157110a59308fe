"""The inventory of a lexicon, and leaving out the words that are foreign to it."""

from collections import Counter
from itertools import product

import pytest

import maxent

NATIVE = [" ".join(word) for word in product("ptkr", "aie", ["t͡s", "m", "n"], "aie")]


def test_each_segment_is_counted_in_its_words():
    table = maxent.inventory(NATIVE).table.set_index("segment")
    assert table["count"].to_dict() == Counter(" ".join(NATIVE).split())
    assert table["words"].to_dict() == Counter(s for word in NATIVE for s in set(word.split()))
    assert all("t͡s" in word for word in table.loc["t͡s", "examples"].split(", "))
    assert set(table["note"]) == {""}


def test_a_vowel_is_one_segment_in_every_stress():
    table = maxent.inventory(["AE1 T AE2", "T AE0"]).table
    assert table[["segment", "kind", "count"]].to_numpy().tolist() == [
        *(["T", "consonant", 2], ["AE", "vowel", 3], ["ˈ", "stress", 1], ["ˌ", "stress", 1])
    ]


@pytest.mark.parametrize(
    ("odd", "old", "new"),
    [(["ɾ a m a"], "ɾ", "r"), (["t s a m a"], "t s", "t͡s"), (["p а m i"], "а", "a")],
)
def test_a_drafted_recoding_mends_the_list(run, write, tmp_path, odd, old, new):
    lexicon, draft = write("l.txt", "\n".join(NATIVE + odd)), tmp_path / "recode.tsv"
    run("inventory", lexicon, "--draft-recode", draft)
    assert draft.read_text("utf-8").splitlines()[1].split("\t")[:2] == [old, new]
    mended = maxent.inventory(lexicon, recode=draft)
    assert (mended.words, len(mended.table), len(mended.recode)) == (len(NATIVE) + 1, 10, 0)
    assert "replaces no file" in run("inventory", lexicon, "--draft-recode", draft, status=1).stderr


def test_three_loans_make_no_tone_language(write):
    lexicon = write("l.txt", "\n".join([*NATIVE, "r a m é", "k a n é", "p i r é"]))
    grammar = maxent.induce(lexicon, n=0, method="gain").grammar
    assert (grammar.chart.prosody.tones, grammar.fitted.record["words"]) == (("",), len(NATIVE) + 3)
    assert "tone" not in grammar.chart.features
    assert "r a m é" in maxent.inventory(lexicon).table["examples"].iloc[-1]


def test_a_fit_says_what_it_read_and_can_drop_rare_segments(run, write, tmp_path):
    words = [*NATIVE, "ʃ a x a", "x a m a"]
    lexicon = write("l.csv", "word,frequency\n" + "".join(f"{word},2\n" for word in words))
    grammar = write("g.yaml", 'features: ipa\nconstraints: ["[+nasal]"]')
    said = run("fit", grammar, lexicon, "-o", tmp_path / "o.yaml").stderr
    assert "read 110 words with 9 consonants, 3 vowels" in said
    assert "'frequency' is not used; --counts token would" in said
    assert "in fewer than 3 words each: ʃ x" in said
    said = run("fit", grammar, lexicon, "-o", tmp_path / "o.yaml", "--drop-rare", 2).stderr
    assert "left out 2 words (ʃ a x a, x a m a) for the rare ʃ x" in said
    fitted = maxent.load_grammar(tmp_path / "o.yaml")
    assert len(maxent.Scorer(grammar=fitted).language.corpus) == len(NATIVE)
    assert "x" not in maxent.fit(fitted, lexicon).grammar.chart.segments


def test_two_letters_that_seldom_share_a_word_are_probably_one_sound():
    words = [" ".join(one) for one in product("ptkr", "e", "mnsl", "e")]
    mixed = [word.replace("e", "ɛ", 1) for word in words]
    apart = [word.replace("e", "ɛ") for word in words[:10]]
    assert maxent.inventory(words + apart).recode.to_numpy()[:, :2].tolist() == [["ɛ", "e"]]
    assert maxent.inventory(words + apart + mixed).recode.empty


def test_a_misplaced_boundary_does_not_draft_the_others_away():
    found = maxent.inventory([*NATIVE, "p a - m i", "- m i"])
    assert "-" in set(found.table["segment"]) and found.recode.empty
