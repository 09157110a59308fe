"""Stimuli for languages unlike English: no stress, no vowels, onsets only, outright bans."""

from itertools import product

import pytest

CONSONANTS, VOWELS = "ptkmns", "aiu"
SYLLABLES = [c + v for c, v in product(CONSONANTS, VOWELS)]
WORDS = ["".join(parts) for size in (2, 3) for parts in product(SYLLABLES, repeat=size)][::7]
ONSETS = [*CONSONANTS, "sp", "st", "sk", "pn"]
ALTERNATING = {"[αsyllabic][αsyllabic]": 10, "[-syllabic]#": 9, "{s}{i}": 9.5}
CLUSTERS = {"[+syllabic]": 11, "{m n}[]": 6, "{p t k}{p t k}": 5}


@pytest.fixture
def language(write):
    def language(constraints, words, lengths, feature="syllabic", more=""):
        rows = [f"{c},-" for c in CONSONANTS] + [f"{v},+" for v in VOWELS] + more.split()
        text = "features: inline\nchart: |\n  segment,syllabic\n  " + "\n  ".join(rows)
        text += "\nconstraints:\n"
        for index, (pattern, weight) in enumerate(constraints.items()):
            text += f'  - {{name: C{index}, pattern: "{pattern}", weight: {weight}}}\n'
        text += f"fitted:\n  length_counts: {lengths}\n"
        grammar = write("grammar.yaml", text.replace("syllabic", feature))
        return "-g", grammar, "--lexicon", write("words.txt", "\n".join(words))

    return language


@pytest.mark.parametrize("feature", ["syllabic", "vowel"])
@pytest.mark.parametrize(
    "design", [[], ["--isolates"], ["--minimal-pairs", "C2"], ["--disagree", "penalty", "bigram"]]
)
def test_every_design_works_without_stress_or_syllabic(run, language, feature, design):
    files = language(ALTERNATING, WORDS, {4: 100, 6: 900}, feature)
    assert run("match", "-n", 5, *files, *design).table()["item"].nunique() == 5


@pytest.mark.parametrize("by", ["item", "group"])
def test_banned_words_stay_out_of_the_low_set(run, language, by):
    files = language(ALTERNATING, WORDS[:46] + WORDS[46::8], {4: 400, 6: 600})
    result = run("match", "-n", 60, "--by", by, *files)
    penalties = result.table().groupby("set").penalty
    assert penalties.max()["low"] == 0
    assert penalties.min()["high"] >= 9
    assert "warning" not in result.stderr


def test_it_is_said_when_only_bad_words_can_be_matched(run, language):
    files = language(ALTERNATING, WORDS, {4: 400, 6: 600})  # All good words have neighbours.
    assert "worse than nearly all" in run("match", "-n", 60, *files).stderr


def test_overlap_that_cannot_be_avoided_is_reported(run, write):
    pool = write("pool.tsv", "word\tx\nB AA1\t1\nD AA1\t2\nK AA1 T\t3\nF AA1 T\t4\n")
    assert "overlap" in run("match", "-i", pool, "--differ", "x", "--on", "length", "-n", 2).stderr


@pytest.mark.parametrize("asked", [[], ["--length", "2-3"], ["--minimal-pairs", "C1"]])
def test_onsets_are_not_given_vowels_or_held_to_one_segment(run, language, asked):
    files = language(CLUSTERS, ONSETS, {1: 800, 2: 150, 3: 50})
    table = run("match", "-n", 8, *files, *asked).table()
    assert not table.word[table["set"].isin(["low", "obeys"])].str.contains("[aiu]").any()


def test_equal_syllable_counts_give_way_if_they_are_the_obstacle(run, language):
    files = language({"[+syllabic]": 3}, ONSETS, {3: 100})
    table = run("match", "-n", 5, "--length", 3, *files).table()
    assert table.penalty[table["set"] == "low"].max() < table.penalty[table["set"] == "high"].min()


def test_a_failure_blames_only_what_was_asked_for(run, language):
    files = language(ALTERNATING, WORDS, {4: 400, 6: 600})
    message = run("match", "-n", 50, "--length", 2, *files, status=1).stderr
    assert "the length 2" in message
    assert "vowel" not in message


@pytest.mark.parametrize("command", ["generate", "match"])
@pytest.mark.parametrize(("more", "said"), [("N,-", True), ("sh,-", True), ("ʃ,-", False)])
def test_ipa_says_when_the_chart_has_none(run, language, command, more, said):
    files = language(ALTERNATING, WORDS, {4: 400, 6: 600}, more=more)
    assert ("own names" in run(command, "-n", 3, "--ipa", *files).stderr) == said


def test_generate_says_when_real_words_are_not_excluded(run, language):
    files = language(ALTERNATING, WORDS, {4: 400, 6: 600})
    (line,) = run("generate", *files[:2]).stderr.splitlines()
    assert "not being excluded" in line
    assert "--lexicon" in line
    for quiet in (files, [*files[:2], "--keep-real"], ["-g", "starter", "--ipa"]):
        assert not run("generate", *quiet).stderr
