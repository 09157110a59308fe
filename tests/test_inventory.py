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
